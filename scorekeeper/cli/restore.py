"""`scorekeeper restore`: load a backup, or add a club from its file."""

import argparse
from pathlib import Path

from scorekeeper.cli.backup import report_games
from scorekeeper.cli.output import EXIT_OK, print_line


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", type=Path)


def run(args: argparse.Namespace) -> int:
    from scorekeeper.server.backup import is_a_club, restore, restore_club

    if is_a_club(args.file):
        print_line(f"The club is restored. The link that runs it: {restore_club(args.file)}")
        return EXIT_OK
    return report_games("Games restored", *restore(args.file))
