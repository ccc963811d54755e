"""The grid of turns on a game's PDF, as the data that sheet.typ draws."""

from collections.abc import Iterator
from itertools import groupby
from math import ceil
from typing import Any

from scorekeeper.engine.wording import Text, number, signed, text
from scorekeeper.explain.looks import Looks
from scorekeeper.exports.paper import person
from scorekeeper.exports.sheet import Cell, PlayerColumn, Sheet

MAX_COLUMNS = 8  # further players go on in a grid of their own


def printed_columns(sheet: Sheet) -> list[PlayerColumn]:
    """Order the players as they sit, but with team-mates together over their one total."""
    sides = sheet.game.position.seated_sides()
    return sorted(sheet.columns, key=lambda column: sides.index(column.side))


def grids(sheet: Sheet, looks: Looks) -> Iterator[dict[str, Any]]:
    columns = printed_columns(sheet)
    width = ceil(len(columns) / ceil(len(columns) / MAX_COLUMNS))
    for start in range(0, len(columns), width):
        yield _grid(sheet, looks, columns[start : start + width])


def _grid(sheet: Sheet, looks: Looks, columns: list[PlayerColumn]) -> dict[str, Any]:
    seats = [sheet.columns.index(column) for column in columns]
    rows = ([cells[seat] for seat in seats] for cells in sheet.rounds)
    sides = (list(own) for _, own in groupby(columns, lambda column: column.side))
    return {
        "players": [
            person(looks, column.name, under=None if column.present else text("left the game"))
            for column in columns
        ],
        "sides": [
            person(looks, one.team or one.name, figure=number(one.total), won=one.won)
            | {"span": 1 + len(mates)}
            for one, *mates in sides
        ],
        "rounds": [
            (count, [cell and _cell(cell) for cell in cells])
            for count, cells in enumerate(rows, start=1)
            if any(cells)
        ],
        "digits": max(len(number(cell.total)) for cell in sheet.cells),
    }


def _cell(cell: Cell) -> dict[str, Any]:
    line = cell.line
    return {
        "points": turn_in_words(cell),
        "total": number(cell.total),
        "banked": line.result == "bank",
        "penalty": bool(line.settlement.penalty),
        "final": is_in_final_round(cell),
        "edited": bool(line.record.amendments),
        "was": cell.was[-1] if cell.was else None,  # the notes have every earlier value
        "before": text("{by} before the turn", by=signed(cell.carried)) if cell.carried else None,
    }


def is_in_final_round(cell: Cell) -> bool:
    return cell.line.before.final_round


def turn_in_words(cell: Cell) -> Text | str:
    settled = cell.line.settlement
    points, penalty = map(cell.line.turn.rules.scaled, (settled.points, settled.penalty))
    if settled.third:
        return text("3rd zilch, {penalty}", penalty=penalty)
    if penalty:
        return text("zilch, {penalty}", penalty=penalty)
    return signed(points) if cell.line.result == "bank" else cell.points
