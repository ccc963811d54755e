"""`scorekeeper verify`: check games."""

import argparse
from collections.abc import Callable
from pathlib import Path
from typing import Any

from scorekeeper.cli.inputs import add_game_options, load_games, load_rules
from scorekeeper.cli.output import (
    EXIT_ILLEGAL,
    EXIT_OK,
    plain_text,
    print_error,
    print_json,
    print_line,
)
from scorekeeper.engine.errors import Unreadable
from scorekeeper.engine.wording import joined, number, quoted
from scorekeeper.explain import narration
from scorekeeper.formats.audit import Audit, Finding
from scorekeeper.spreadsheets.worksheets import column_letters


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_game_options(parser)


def run(args: argparse.Namespace) -> int:
    return run_on_games(args, verdict, report)


def run_on_games(
    args: argparse.Namespace,
    as_json: Callable[[Audit], dict[str, Any]],
    as_lines: Callable[[Path, Audit], list[str]],
) -> int:
    """Print a result for each game in the files. An illegal game gets its findings instead."""
    rules, status = load_rules(args.rules), EXIT_OK
    for path in args.files:
        try:
            audits = load_games(path, rules, args)
        except OSError as error:
            status = print_error(f"{path}: {error.strerror}")
        except Unreadable as error:
            status = print_error(error)
        else:
            for audit in audits:
                status = max(status, EXIT_ILLEGAL if audit.findings else EXIT_OK)
                if args.json:
                    print_json((verdict if audit.findings else as_json)(audit))
                else:
                    print_line("\n".join((report if audit.findings else as_lines)(path, audit)))
    return status


def verdict(audit: Audit) -> dict[str, Any]:
    if audit.findings:
        findings = list(map(_as_json, audit.findings))
        return {"legal": False, **findings[0], "findings": findings}
    game = audit.history.game
    position = game.position
    winners = [side.name for side in position.winners]
    return {
        "legal": True,
        "totals": {side.name: side.total for side in position.sides},
        "next": None if game.over else game.turn.name,
        "final_round": position.final_round,
        "winner": winners[0] if winners else None,
        "winners": winners,
        **({"checked": False} if position.is_unchecked else {}),
        **({"doubts": list(map(_as_json, audit.doubts))} if audit.doubts else {}),
    }


def _as_json(found: Finding) -> dict[str, Any]:
    column = None if found.column is None else column_letters(found.column)
    where = {"row": found.row, "column": column, "round": found.round, "player": found.player}
    stated = {"turn": found.turn, "code": found.code, "message": plain_text(found.reason)}
    return stated | {name: value for name, value in where.items() if value}


def report(path: Path, audit: Audit) -> list[str]:
    name = f"{path}, sheet {quoted(audit.sheet)}" if audit.sheet else path
    position = audit.history.game.position
    notes = [f"{found} ({found.code})" for found in [*audit.findings, *audit.doubts]]
    totals = [
        f"{side.name}: {number(position.rules.scaled(side.total))}" for side in position.sides
    ]
    if audit.findings:
        first, lines = "not legal", notes
    elif position.is_unchecked:
        first, lines = f"not checked. {narration.result(position)}.", totals
    else:
        legal = "legal, but look again" if audit.doubts else "legal"
        first = f"{legal}. {narration.result(position)}."
        lines = [*notes, *totals, f"Checked: {joined(', ', audit.checked)}."]
    return [f"{name}: {first}", *(f"  {line}" for line in [*lines, *audit.remarks])]
