"""Writes a sheet as CSV: a row per turn, with the rules and seating needed to read it back.

Its numbers are in the table's points. Notation, the rules code and JSON cells are full-size.
"""

import csv
import io
import json
from collections import defaultdict
from collections.abc import Iterable
from typing import Any

from scorekeeper.engine.actions import Adjust, Join, write_action
from scorekeeper.engine.notation import write_steps
from scorekeeper.engine.position import Position
from scorekeeper.engine.record import Change, Line
from scorekeeper.engine.rules import rules_code
from scorekeeper.engine.turn import Turn
from scorekeeper.engine.wording import PLAIN, shortened, using
from scorekeeper.explain.narration import to_others
from scorekeeper.exports.sheet import Note, Sheet
from scorekeeper.formats.cells import escape_formula

COLUMNS = (
    *("round", "player", "team", "play", "result", "points", "penalty", "total"),
    *("gift_to", "gift", "note", "entered", "rules", "seating", "before", "after", "stakes_dice"),
    "id",
)
MAX_NOTE_LENGTH = 30_000  # about what a spreadsheet's cell holds


def write_csv(
    sheet: Sheet, separator: str = ",", game_id: str | None = None, started: str | None = None
) -> bytes:
    """`started` stands in for a first turn without a time, so that the game keeps its date."""
    rows, entered = rows_of(sheet, game_id), COLUMNS.index("entered")
    rows[0][entered] = rows[0][entered] or started or ""
    return csv_bytes(COLUMNS, rows, separator)


def csv_bytes(headings: Iterable[str], rows: Iterable[Iterable[object]], separator: str) -> bytes:
    out = io.StringIO()
    out.write(separator.join(headings) + "\r\n")
    # Text is always quoted, since a spreadsheet may split on more separators than the one used.
    writer = csv.writer(out, delimiter=separator, quoting=csv.QUOTE_NONNUMERIC)
    for row in rows:
        writer.writerow(
            [escape_formula(value) if isinstance(value, str) else value for value in row]
        )
    return out.getvalue().encode("utf-8-sig")


@using(PLAIN)  # the notes are the same in every region
def rows_of(sheet: Sheet, game_id: str | None) -> list[list[int | str]]:
    game = sheet.game
    notes: defaultdict[int | None, list[str]] = defaultdict(list)
    for note, line in sheet.corrections:
        notes[line.number if line else None].append(_note_text(note))
    rows: list[dict[str, Any]] = []
    changes: list[dict[str, Any]] = []
    for event in game.events():
        if isinstance(event, Change):
            changes += [] if event.struck else [_change_json(event)]
            if isinstance(event.action, Adjust) and (adjustment := sheet.note_on(event)):
                last = event.after.turns == game.position.turns
                notes[None if last else event.after.turns + 1].append(_note_text(adjustment))
        else:
            rows.append(_finished_row(event, notes[event.number]) | {"before": _json_cell(changes)})
            changes = []
    if game.open_record:
        position = game.position
        row = _turn_row(position, position.thrower, game.turn) | {"result": "unfinished"}
        rows.append(row | {"before": _json_cell(changes)})
        changes = []
    rows = rows or [{}]
    rows[0]["rules"] = rules_code(game.rules)
    rows[0]["seating"] = _json_cell([seat.as_dict() for seat in game.seats])
    rows[-1]["after"] = _json_cell(changes)
    # The sign keeps a spreadsheet from taking an id for a number.
    rows[0]["id"] = f"#{game_id}" if game_id else ""
    rows[-1]["note"] = _join_notes([rows[-1].get("note"), *notes[None], sheet.stopped])
    return [[row.get(column, "") for column in COLUMNS] for row in rows]


def _note_text(note: Note) -> str:
    return f"{note.what} “{note.comment}”" if note.comment else str(note.what)


def _join_notes(notes: list[Any]) -> str:
    return shortened(" / ".join(map(str, filter(None, notes))), MAX_NOTE_LENGTH)


def _turn_row(before: Position, player: int, turn: Turn) -> dict[str, Any]:
    seat = before.seat_of(player)
    row = {
        "round": before.round_of(player),
        "player": seat.name,
        "team": seat.team,
        "play": write_steps(turn.steps),
        "points": 0,
        "penalty": 0,
        "total": before.rules.scaled(before.side_of(player).total),
    }
    if turn.offer and turn.offer.dice != before.dice_left:
        row["stakes_dice"] = turn.offer.dice
    return row


def _finished_row(line: Line, notes: list[str]) -> dict[str, Any]:
    settled, scaled = line.settlement, line.turn.rules.scaled
    row = _turn_row(line.before, line.player, line.turn) | {
        "result": line.result,
        "points": scaled(settled.points),
        "penalty": scaled(settled.penalty),
        "total": scaled(line.total),
        "note": _join_notes([*notes, line.struck, settled.bumps and to_others(line)]),
        "entered": line.record.at or "",
    }
    if settled.gift and not settled.gift.lost:
        row["gift_to"] = line.after.sides[settled.gift.side].name
        row["gift"] = scaled(settled.gift.points)
    return row


def _change_json(change: Change) -> dict[str, Any]:
    stored = write_action(change.action)
    if isinstance(change.action, Join) and (change.after.final_round or change.after.outcome):
        stored["late"] = True
    return stored


def _json_cell(items: list[dict[str, Any]]) -> str:
    return json.dumps(items, ensure_ascii=False) if items else ""
