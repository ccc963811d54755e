"""`scorekeeper backup`: copy the server's database to a new file."""

import argparse
from pathlib import Path

from scorekeeper.cli.output import EXIT_ILLEGAL, EXIT_OK, print_error, print_line


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", type=Path)


def run(args: argparse.Namespace) -> int:
    from scorekeeper.server.backup import back_up

    return report_games(f"Games saved to {args.file}", *back_up(args.file))


def report_games(what: str, games: int, incomplete: int) -> int:
    print_line(f"{what}: {games}")
    if not incomplete:
        return EXIT_OK
    print_error(f"Of these, {incomplete} lack entries, or have unreadable ones, and stop there.")
    return EXIT_ILLEGAL
