"""Reading the rules and the files that a command names."""

import argparse
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from scorekeeper.cli.output import add_json_option
from scorekeeper.engine.errors import Unreadable
from scorekeeper.engine.rules import PRESETS, Rules, read_rules
from scorekeeper.engine.wording import quoted, text
from scorekeeper.formats.audit import Audit
from scorekeeper.formats.cells import unaccented
from scorekeeper.formats.game_file import read_json
from scorekeeper.tallies.choosing import PointsOrTotals
from scorekeeper.tallies.files import MAX_BYTES, OLD_ENCODINGS, FileContents, decode, open_file

ENCODINGS = {name.lower(): encoding for encoding, name in OLD_ENCODINGS.items()}


def add_rules_option(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--rules", default="classic", help="a preset, or a JSON file of settings")


def add_tally_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--cells",
        choices=["points", "totals", "results"],
        help="what a tally's numbers are, if it leaves that open",
    )
    parser.add_argument(
        "--encoding",
        type=str.lower,
        choices=ENCODINGS,
        help="of a tally that is not in UTF-8 or UTF-16 (default: by the rules and the locale)",
    )


def add_game_options(parser: argparse.ArgumentParser, *, files: str = "+") -> None:
    """Add the arguments of a command that reports on files of games. `files` is their `nargs`."""
    add_rules_option(parser)
    add_json_option(parser)
    add_tally_options(parser)
    parser.add_argument("files", nargs=files, metavar="FILE", type=Path)


def load_rules(name: str) -> Rules:
    if (preset := unaccented(name.lower())) in PRESETS:
        return PRESETS[preset]
    if not Path(name).exists():
        words = {"name": quoted(name), "choices": ", ".join(PRESETS)}
        raise Unreadable(text("{name} is neither a file nor a preset ({choices}).", **words))
    return read_rules(read_json(decode(read_bytes(Path(name)))[0]))


def load_games(path: Path, rules: Rules, args: argparse.Namespace) -> list[Audit]:
    with in_file(path):
        return list(load_file(path, rules, args).games())


def load_file(path: Path, rules: Rules, args: argparse.Namespace) -> FileContents:
    """Open a file as the tally options say. An assumed encoding is named on standard error."""
    overrides = {"cells": args.cells or "", "encoding": ENCODINGS.get(args.encoding, "")}
    contents = open_file(read_bytes(path), rules, overrides)
    if contents.encoding and not args.encoding:
        others = [name for name, encoding in ENCODINGS.items() if encoding != contents.encoding]
        hint = f"If names look wrong, give --encoding {' or '.join(others)}."
        name = OLD_ENCODINGS[contents.encoding]
        print(f"scorekeeper: {path} was read as {name}. {hint}", file=sys.stderr)
    return contents


@contextmanager
def in_file(path: Path) -> Iterator[None]:
    """Add the file's name to any refusal raised inside."""
    try:
        yield
    except Unreadable as error:
        answers = error.answers if isinstance(error, PointsOrTotals) else ()
        options = " or ".join(f"--cells {answer}" for answer in answers)
        hint = f" Say which: {options}." if options else ""
        raise Unreadable(text("{what}: {detail}", what=path, detail=str(error) + hint)) from None


def read_bytes(path: Path, max_bytes: int = MAX_BYTES) -> bytes:
    """Read one byte past the limit, so that the caller can refuse a file that is too large."""
    with path.open("rb") as file:
        return file.read(max_bytes + 1)
