"""`scorekeeper read`: read the dice in pictures."""

import argparse
from pathlib import Path

from scorekeeper import vision
from scorekeeper.cli.inputs import in_file, read_bytes
from scorekeeper.cli.output import EXIT_OK, add_json_option, print_error, print_json, print_line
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

    status = EXIT_OK
    for path in args.pictures:
        try:
            with in_file(path):
                picture = pictures.open_picture(read_bytes(path, vision.MAX_BYTES))
                found = reading.read(picture, args.dice)
        except OSError as error:
            status = print_error(f"{path}: {error.strerror}")
        except Unreadable as error:
            status = print_error(error)
        else:
            if args.json:
                print_json({"dice": found.faces, "sure": found.sure})
            else:
                doubt = "" if found.sure else ", not sure"
                print_line(f"{path}: {spaced(found.faces) or 'no dice'}{doubt}")
    return status
