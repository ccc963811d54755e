"""`scorekeeper read`: read the dice in pictures."""

import argparse
from pathlib import Path

from scorekeeper import vision
from scorekeeper.cli.inputs import (
    load,
    naming,
)
from scorekeeper.cli.output import (
    FINE,
    add_json_option,
    complain,
    say,
    say_json,
)
from scorekeeper.engine.dice import MAX_DICE, spaced
from scorekeeper.engine.errors import Unreadable


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_json_option(parser)
    parser.add_argument("pictures", nargs="+", metavar="PICTURE", type=Path)
    counts = range(1, MAX_DICE + 1)
    parser.add_argument("--dice", type=int, choices=counts, metavar="N", help="how many to find")


def run(args: argparse.Namespace) -> int:
    vision.check_can_read()
    from scorekeeper.vision import pictures, reading

    status = FINE
    for path in args.pictures:
        try:
            with naming(path):
                found = reading.read(pictures.opened(load(path, vision.MAX_BYTES)), args.dice)
        except OSError as error:
            status = complain(f"{path}: {error.strerror}")
        except Unreadable as error:
            status = complain(error)
        else:
            if args.json:
                say_json({"dice": found.faces, "sure": found.sure})
            else:
                doubt = "" if found.sure else ", not sure"
                say(f"{path}: {spaced(found.faces) or 'no dice'}{doubt}")
    return status
