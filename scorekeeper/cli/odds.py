"""`scorekeeper odds`: solve a set of rules, or games."""

import argparse
from dataclasses import asdict
from pathlib import Path
from typing import Any

from scorekeeper.cli.inputs import add_game_options, load_rules
from scorekeeper.cli.output import EXIT_OK, print_json, print_line
from scorekeeper.cli.verify import run_on_games
from scorekeeper.coach import chances_caption, check_can_solve, left_out
from scorekeeper.formats.audit import Audit


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_game_options(parser, files="*")


def run(args: argparse.Namespace) -> int:
    check_can_solve()
    if args.files:
        return run_on_games(args, chances, chances_as_lines)
    from scorekeeper.coach.odds import odds

    rules = load_rules(args.rules)
    figures = odds(rules)
    if args.json:
        print_json(asdict(figures))
        return EXIT_OK
    for hand, chance in figures.zilch.items():
        print_line(f"Zilch with {hand} {'die' if hand == 1 else 'dice'}: {chance:.2%}")
    print_line(f"Average of one turn: {figures.turn_mean / rules.point_scale:.2f}")
    print_line(f"Average in the long run: {figures.long_run_mean / rules.point_scale:.2f}")
    print_line(f"Chance to get on the board in one turn: {figures.opening_chance:.2%}")
    if figures.left_out:
        print_line(f"Not counted: {', '.join(figures.left_out)}")
    return EXIT_OK


def chances(audit: Audit) -> dict[str, Any]:
    from scorekeeper.coach.winning.turn_solver import chances_in, turn_solver_for

    game, advice = audit.history.game, None
    if game.open_record and game.turn.throws and not game.turn.waiting:
        banks = turn_solver_for(game.position, game.turn).choice(game.turn).should_bank
        advice = "bank" if banks else "roll"
    sides = zip(game.position.sides, chances_in(game).tolist(), strict=True)
    win = {side.name: round(chance, 6) for side, chance in sides}
    return {"win": win, "advice": advice, "left_out": list(left_out(game.rules))}


def chances_as_lines(path: Path, audit: Audit) -> list[str]:
    found, game = chances(audit), audit.history.game
    lines = [f"  {name}: {chance:.1%}" for name, chance in found["win"].items()]
    advice = [f"  {game.turn.name} should {found['advice']}."] if found["advice"] else []
    return [f"{path}: {chances_caption(game.rules)}", *lines, *advice]
