"""A worksheet's cells as text, and the reader of text files and of pasted cells."""

import csv
import io
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice

from scorekeeper.engine.errors import Unreadable
from scorekeeper.engine.wording import text
from scorekeeper.formats.cells import read_score, unescape_formula
from scorekeeper.spreadsheets.text_tables import (
    has_separator,
    is_rule,
    is_spaced,
    split_at_bars,
    split_at_spaces,
)
from scorekeeper.spreadsheets.words import is_heading

MAX_ROWS = 6000
MAX_COLUMNS = 1000
MAX_CELLS = 600_000
MAX_CHARACTERS = 5 * 1024 * 1024  # a workbook can repeat a cell, but gets no more than a CSV has
# For columns set off by bars or spaces, which take longer to find.
MAX_TYPED_LINE = 1000
MAX_TYPED_CHARACTERS = 500_000
# On a tie the comma loses, since it may also sit inside "1,050".
SEPARATORS = "\t;,"
SAMPLE_ROWS = 200
SAMPLE_CHARACTERS = 50_000
_END_MARKER = "\uffff"


@dataclass(frozen=True, slots=True)
class Worksheet:
    rows: dict[int, list[str]]  # the rows that are not empty, by their number from 1
    name: str = ""  # only in a workbook
    hidden: bool = False  # if so, its rows are not read
    scale: int = 1  # the `point_scale` of its numbers

    @classmethod
    def from_rows(cls, rows: Iterable[tuple[int, Sequence[str]]], name: str = "") -> "Worksheet":
        found: dict[int, list[str]] = {}
        widest = characters = 0
        for number, raw in rows:
            cells = [unescape_formula(cell.strip()) for cell in raw[:MAX_COLUMNS]]
            while cells and not cells[-1]:
                cells.pop()
            if cells:
                found[number], widest = cells, max(widest, len(cells))
                characters += sum(map(len, cells))
            if len(found) > MAX_ROWS or len(found) * widest > MAX_CELLS:
                raise too_large_at(number)
            if characters > MAX_CHARACTERS or any(raw[MAX_COLUMNS:]):
                raise too_large_at(number)
        return cls(found, name)


def too_large_at(row: int) -> Unreadable:
    return Unreadable(text("Row {row}: this sheet is too big to be a game.", row=row))


def column_letters(column: int) -> str:
    """Name a column as a spreadsheet does: 0 is A, and 26 is AA."""
    before, last = divmod(column, 26)
    return (column_letters(before - 1) if before else "") + chr(ord("A") + last)


def read_csv(content: str, scale: int = 1) -> Worksheet:
    """Read a text file whose columns are set off by tabs, semicolons, commas, bars or spaces."""
    sample = _lines(content[:SAMPLE_CHARACTERS], SAMPLE_ROWS)
    if is_spaced(sample, scale):
        return Worksheet.from_rows(sorted(split_at_spaces(_typed_lines(content), scale).items()))
    if not any(has_separator(line, scale) for line in sample.values()):
        return Worksheet.from_rows(_split(content, "\t"))  # one column, which may hold "1,050"
    counts = {separator: _count_recognised(_split(content, separator)) for separator in SEPARATORS}
    if _count_recognised(split_at_bars(sample)) > max(counts.values()):
        return Worksheet.from_rows(split_at_bars(_typed_lines(content)))
    return Worksheet.from_rows(_split(content, max(counts, key=counts.__getitem__)))


def _lines(content: str, most: int) -> dict[int, str]:
    """Return the first lines that are neither empty nor rules, by their number."""
    file = io.StringIO(content.replace("\u00a0", " "), newline=None)
    lines = enumerate(map(str.rstrip, file), start=1)
    return dict(islice(((n, line) for n, line in lines if line and not is_rule(line)), most))


def _typed_lines(content: str) -> dict[int, str]:
    lines = _lines(content, MAX_ROWS + 1)
    characters = 0
    for number, line in lines.items():
        characters += len(line)
        if len(line) > MAX_TYPED_LINE or characters > MAX_TYPED_CHARACTERS:
            raise too_large_at(number)
    return lines


def _count_recognised(rows: Iterable[tuple[int, list[str]]]) -> int:
    """Count the scores and headings in the first rows. A wrong separator gives few."""
    count = 0
    with suppress(Unreadable):
        for _, row in islice(rows, SAMPLE_ROWS):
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
    raise Unreadable(text("Row {row} can’t be read. A closing quote may be missing.", row=number))
