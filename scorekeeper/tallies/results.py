"""Reads a block that has only final totals: a game on each row, or a list of totals."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from scorekeeper.engine.actions import SetResult
from scorekeeper.engine.changes import is_total
from scorekeeper.engine.errors import Refusal
from scorekeeper.engine.history import History
from scorekeeper.engine.players import MAX_PLAYERS, name_key, read_seats
from scorekeeper.engine.rules import Rules
from scorekeeper.formats.audit import Audit, Finding
from scorekeeper.formats.cells import read_number
from scorekeeper.spreadsheets.words import ColumnRole
from scorekeeper.tallies.layout import Layout
from scorekeeper.tallies.stated import StatedSum, at_cell, rules_in, score_in


@dataclass(slots=True)
class StatedResult:
    """One game's final totals, and the block's rows that have them."""

    rules: Rules
    rows: list[int] = field(default_factory=list)
    totals: list[StatedSum] = field(default_factory=list)


def looks_like_results(layout: Layout, rules: Rules) -> bool:
    """Tell whether somebody reaches the target in most rows, or in most rounds of a list."""
    columns, won = _score_columns(layout), []
    for rows in _rows_by_game(layout):
        rules = rules_in(layout, rows, rules)
        numbers = (read_number(layout.block.rows[r][c]) or 0 for r in rows for c in columns)
        won.append(rules.reached(max(numbers, default=0) * rules.point_scale))
    return 2 * sum(won) > len(won)


def stated_results(layout: Layout, chosen: Rules) -> Iterator[StatedResult]:
    """Yield the games. A player with a blank or a dash did not take part."""
    block = layout.block
    for rows in _rows_by_game(layout):
        rules = rules_in(layout, rows, chosen)
        result = StatedResult(rules, rows)
        for row, column in ((row, column) for row in rows for column in _score_columns(layout)):
            name = layout.columns[column].name or layout.cell(row, ColumnRole.PLAYER)
            total = score_in(block, row, column, 2 * rules.target, rules.point_scale)
            if isinstance(total, int):
                result.totals.append(StatedSum(name, total, block.place(row, column)))
        if result.totals:
            yield result


def _score_columns(layout: Layout) -> list[int]:
    return [c for c, column in enumerate(layout.columns) if column.role is ColumnRole.SCORES]


def _rows_by_game(layout: Layout) -> Iterator[list[int]]:
    """Group the rows. In a list, a game ends before a name repeats or the date or game changes."""
    rows: list[int] = []
    for row in layout.turn_rows:
        labels = [
            (layout.cell(row, role), layout.cell(rows[0], role))
            for role in (ColumnRole.GAME, ColumnRole.DATE, ColumnRole.ROUND)
            if rows
        ]
        repeated = layout.player_key(row) in map(layout.player_key, rows)
        if (
            repeated
            or len(rows) > MAX_PLAYERS
            or any(own not in ("", first) for own, first in labels)
        ):
            yield rows
            rows = []
        rows.append(row)
    if rows:
        yield rows


def audit_of(result: StatedResult) -> Audit:
    with at_cell(place := result.totals[0].place):
        seats = read_seats([{"name": total.side} for total in result.totals])
        audit = Audit(History.start(result.rules, seats))
    try:
        audit.history = audit.history.enter(SetResult(tuple(one.total for one in result.totals)))
    except Refusal as refusal:
        place = next((one.place for one in result.totals if not is_total(one.total)), place)
        audit.findings.append(Finding(1, refusal.code, refusal.reason, *place))
    return audit


def are_totals_of(result: StatedResult, audit: Audit) -> bool:
    """Tell whether these are a game's final totals, perhaps with slips, and not other figures."""
    totals = {name_key(side.name): side.total for side in audit.history.game.position.sides}
    if not all(name_key(one.side) in totals for one in result.totals):
        return False
    off_by = [(abs(one.total - totals[name_key(one.side)]), one.total) for one in result.totals]
    return 2 * sum(bool(stated) and 10 * off <= stated for off, stated in off_by) >= len(off_by)
