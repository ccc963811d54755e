"""A file's cells as text, from CSV or from cells pasted out of a spreadsheet."""

import csv
import io
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice

from scorekeeper.engine.errors import Unreadable
from scorekeeper.engine.wording import text
from scorekeeper.formats.cells import read_score, unguarded
from scorekeeper.tallies.words import is_heading

MAX_ROWS = 6000
MAX_COLUMNS = 1000
MAX_CELLS = 600_000
# On a tie the comma loses, since it may also sit inside "1,050".
SEPARATORS = "\t;,"
ROWS_TO_FIND_THE_SEPARATOR = 200
_THE_END = "\uffff"


@dataclass(frozen=True, slots=True)
class Grid:
    rows: dict[int, list[str]]  # those that hold anything, numbered as a spreadsheet does
    name: str = ""  # of a workbook's sheet

    @classmethod
    def of(cls, rows: Iterable[tuple[int, Sequence[str]]], name: str = "") -> "Grid":
        found: dict[int, list[str]] = {}
        widest = 0
        for number, raw in rows:
            cells = [unguarded(cell.strip()) for cell in raw[:MAX_COLUMNS]]
            while cells and not cells[-1]:
                cells.pop()
            if cells:
                found[number], widest = cells, max(widest, len(cells))
            if len(found) > MAX_ROWS or len(found) * widest > MAX_CELLS:
                raise too_large_at(number)
            if any(raw[MAX_COLUMNS:]):
                raise too_large_at(number)
        return cls(found, name)


def too_large_at(row: int) -> Unreadable:
    return Unreadable(text("Row {row}: the sheet is larger than any game.", row=row))


def column_letters(column: int) -> str:
    """As a spreadsheet names it: 0 is A, and 26 is AA."""
    before, last = divmod(column, 26)
    return (column_letters(before - 1) if before else "") + chr(ord("A") + last)


def read_text(content: str) -> Grid:
    separator = max(SEPARATORS, key=lambda separator: _clean_cells(content, separator))
    return Grid.of(_split(content, separator))


def _clean_cells(content: str, separator: str) -> int:
    """A wrong separator leaves few cells that are a number or a heading."""
    count = 0
    with suppress(Unreadable):
        for _, row in islice(_split(content, separator), ROWS_TO_FIND_THE_SEPARATOR):
            cells = [cell.strip() for cell in row[:MAX_COLUMNS] if len(row) > 1]
            count += sum(read_score(cell) is not None or is_heading(cell) for cell in cells if cell)
    return count


def _split(content: str, separator: str) -> Iterator[tuple[int, list[str]]]:
    # An open quote swallows the rest of the file without an error, and this last line with it.
    lines = io.StringIO(f"{content}\n{_THE_END}", newline=None)
    number = 0
    try:
        for row in csv.reader(lines, delimiter=separator, skipinitialspace=True):
            number += 1
            if row == [_THE_END]:
                return
            if any(row) and not row[0].lower().startswith("sep="):
                yield number, row
    except csv.Error:
        number += 1
    raise Unreadable(text("Row {row} cannot be read; a quote may be left open.", row=number))
