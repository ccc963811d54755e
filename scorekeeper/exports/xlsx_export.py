"""Writes many games as one workbook: a sheet of results, and one of turns that can be read back."""

import io
from collections.abc import Callable, Iterable, Sequence
from datetime import date, datetime
from typing import Any

from scorekeeper.engine.wording import PLAIN, text, using
from scorekeeper.explain.settings import title
from scorekeeper.exports.csv_export import COLUMNS, rows_of
from scorekeeper.exports.sheet import Sheet
from scorekeeper.exports.xml_text import for_xml
from scorekeeper.formats.cells import escape_formula
from scorekeeper.formats.game_file import SavedGame

XLSX = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"


@using(PLAIN)  # the file is the same in every region
def write_workbook(
    games: Iterable[SavedGame], to_local_time: Callable[[datetime], datetime]
) -> bytes:
    from openpyxl import Workbook

    book = Workbook(write_only=True)
    headings = ["#", *map(str, (text("Date"), text("Rules"), text("Result"), text("Totals")))]
    results = _add_worksheet(book, str(text("Games")), headings, [6, 12, 16, 32, 60])
    columns = ["game", "date", *COLUMNS]
    turns = _add_worksheet(book, str(text("Turns")), columns, [7, 12, 7, 16, 10, 30])
    for number, saved in enumerate(games, start=1):
        sheet = Sheet(saved.history.game, saved.history.stopped)
        day = to_local_time(datetime.fromisoformat(saved.started)).date() if saved.started else ""
        day = date.fromisoformat(own) if (own := sheet.game.position.date) else day
        scaled = sheet.game.rules.scaled
        totals = " · ".join(f"{side.name} {scaled(side.total)}" for _, side in sheet.standings)
        rules = saved.rules_name or str(title(sheet.game.rules))
        _append(results, [number, day, rules, str(sheet.result), totals])
        for row in rows_of(sheet, saved.id):
            _append(turns, [number, day, *row])
    out = io.BytesIO()
    book.save(out)
    return out.getvalue()


def _add_worksheet(book: Any, name: str, headings: Sequence[str], widths: Sequence[int]) -> Any:
    sheet = book.create_sheet(name)
    sheet.freeze_panes = "A2"
    for letter, width in zip("ABCDEF", widths, strict=False):
        sheet.column_dimensions[letter].width = width
    _append(sheet, headings)
    return sheet


def _append(sheet: Any, values: Sequence[object]) -> None:
    sheet.append([escape_formula(for_xml(v)) or None if isinstance(v, str) else v for v in values])
