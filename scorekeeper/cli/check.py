"""`scorekeeper check`: list a throw's keeps."""

import argparse

from scorekeeper.cli.inputs import add_rules_option, load_rules
from scorekeeper.cli.output import EXIT_OK, add_json_option, print_json, print_line
from scorekeeper.engine.dice import read_typed_dice, spaced
from scorekeeper.engine.wording import number
from scorekeeper.explain.referee import keeps_of


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_rules_option(parser)
    add_json_option(parser)
    parser.add_argument("throws", nargs="+", metavar="THROW")


def run(args: argparse.Namespace) -> int:
    rules = load_rules(args.rules)
    throws = [read_typed_dice(typed) for typed in args.throws]
    for throw, keeps in [(throw, keeps_of(rules, throw)) for throw in throws]:
        if args.json:
            scores = [{"dice": keep.dice, "points": keep.points} for keep in keeps]
            print_json({"dice": throw, "keeps": scores})
            continue
        print_line(f"{spaced(throw)}:" if keeps else f"{spaced(throw)}: zilch")
        for keep in keeps:
            print_line(f"  {keep.dice:<6} {number(keep.scaled_points):>7}  {keep.breakdown}")
    return EXIT_OK
