"""A worksheet's cells as text, and the reader of CSV and of cells pasted from a spreadsheet."""

import csv
import io
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice

from scorekeeper.engine.errors import Unreadable
from scorekeeper.engine.wording import text
from scorekeeper.formats.cells import read_score, unescape_formula
from scorekeeper.tallies.words import is_heading

MAX_ROWS = 6000
MAX_COLUMNS = 1000
MAX_CELLS = 600_000
# On a tie the comma loses, since it may also sit inside "1,050".
SEPARATORS = "\t;,"
SAMPLE_ROWS = 200
_END_MARKER = "\uffff"


@dataclass(frozen=True, slots=True)
class Worksheet:
    rows: dict[int, list[str]]  # the rows that are not empty, by their number from 1
    name: str = ""  # only in a workbook

    @classmethod
    def from_rows(cls, rows: Iterable[tuple[int, Sequence[str]]], name: str = "") -> "Worksheet":
        found: dict[int, list[str]] = {}
        widest = 0
        for number, raw in rows:
            cells = [unescape_formula(cell.strip()) for cell in raw[:MAX_COLUMNS]]
            while cells and not cells[-1]:
                cells.pop()
            if cells:
                found[number], widest = cells, max(widest, len(cells))
            if len(found) > MAX_ROWS or len(found) * widest > MAX_CELLS or any(raw[MAX_COLUMNS:]):
                raise too_large_at(number)
        return cls(found, name)


def too_large_at(row: int) -> Unreadable:
    return Unreadable(text("Row {row}: the sheet is larger than any game.", row=row))


def column_letters(column: int) -> str:
    """Name a column as a spreadsheet does: 0 is A, and 26 is AA."""
    before, last = divmod(column, 26)
    return (column_letters(before - 1) if before else "") + chr(ord("A") + last)


def read_csv(content: str) -> Worksheet:
    separator = max(SEPARATORS, key=lambda separator: _count_recognised_cells(content, separator))
    return Worksheet.from_rows(_split(content, separator))


def _count_recognised_cells(content: str, separator: str) -> int:
    """Count the scores and headings that this separator gives. A wrong one gives few."""
    count = 0
    with suppress(Unreadable):
        for _, row in islice(_split(content, separator), SAMPLE_ROWS):
            cells = [cell.strip() for cell in row[:MAX_COLUMNS] if len(row) > 1]
            count += sum(read_score(cell) is not None or is_heading(cell) for cell in cells if cell)
    return count


def _split(content: str, separator: str) -> Iterator[tuple[int, list[str]]]:
    # An open quote swallows the rest of the file without an error, and this last line with it.
    lines = io.StringIO(f"{content}\n{_END_MARKER}", newline=None)
    number = 0
    try:
        for row in csv.reader(lines, delimiter=separator, skipinitialspace=True):
            number += 1
            if row == [_END_MARKER]:
                return
            if any(row) and not row[0].lower().startswith("sep="):
                yield number, row
    except csv.Error:
        number += 1
    raise Unreadable(text("Row {row} cannot be read; a quote may be left open.", row=number))
