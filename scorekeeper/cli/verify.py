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
from scorekeeper.formats.audit import Audit
from scorekeeper.tallies.worksheets import column_letters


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
            audits = load_games(path, rules, args.cells)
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
        findings = [
            {"turn": found.turn, "code": found.code, "message": plain_text(found.reason)}
            | ({"row": found.row} if found.row else {})
            | ({} if found.column is None else {"column": column_letters(found.column)})
            for found in audit.findings
        ]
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
    }


def report(path: Path, audit: Audit) -> list[str]:
    name = f"{path}, sheet {quoted(audit.sheet)}" if audit.sheet else path
    remarks = [f"  {remark}" for remark in audit.remarks]
    if audit.findings:
        lines = [
            f"  {f'row {found.row}' if found.row else f'turn {found.turn}'}: "
            f"{found.reason} ({found.code})"
            for found in audit.findings
        ]
        return [f"{name}: not legal", *lines, *remarks]
    position = audit.history.game.position
    lines = [f"  {side.name}: {number(side.total)}" for side in position.sides]
    checked = f"  Checked: {joined(', ', audit.checked)}."
    return [f"{name}: legal. {narration.result(position)}.", *lines, checked, *remarks]
