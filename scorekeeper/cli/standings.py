"""`scorekeeper standings`: rank the players of many games."""

import argparse
import sys

from scorekeeper.cli.inputs import add_game_options, in_file, load_file, load_rules
from scorekeeper.cli.output import EXIT_ILLEGAL, EXIT_OK, plain_text, print_json, print_line
from scorekeeper.cli.verify import report
from scorekeeper.engine.wording import number
from scorekeeper.explain.records import RankBy, RankingRow
from scorekeeper.exports.standings import (
    COLUMNS,
    GamesInFiles,
    per_game,
    per_game_heading,
    place_of,
)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_game_options(parser)
    parser.add_argument("--by", choices=[by.value for by in RankBy], default="wins")


def run(args: argparse.Namespace) -> int:
    """Print the standings. An illegal game is left out, and reported on standard error."""
    rules, found, status = load_rules(args.rules), GamesInFiles(), EXIT_OK
    for path in args.files:
        with in_file(path):
            contents = load_file(path, rules, args)
            audits = list(contents.games())
        found.add((audit for audit in audits if not audit.findings), contents.club)
        for audit in (audit for audit in audits if audit.findings):
            print(plain_text("\n".join(report(path, audit))), file=sys.stderr)
            status = EXIT_ILLEGAL
    rows = found.standings(by := RankBy(args.by))
    if args.json:
        print_json({"standings": [{name: getattr(row, name) for name in COLUMNS} for row in rows]})
    elif rows:
        _print_table(rows, by)
    else:
        print_line("No game is finished.")
    return status


def _print_table(rows: list[RankingRow], by: RankBy) -> None:
    added = per_game_heading(by)
    print_line(f"Place  Games  Wins     Points{f' {added!s:>9}' if added else ''}  Name")
    for row in rows:
        sums = f"{place_of(row):>5} {row.games:>6} {row.wins:>5} {number(row.points):>10}"
        print_line(f"{sums}{f' {per_game(row, by):>9}' if added else ''}  {row.name}")
