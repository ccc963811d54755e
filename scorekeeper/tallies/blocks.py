"""A block: one rectangle of a worksheet's cells, with its headings and scores.

On screen a block is called a table. One with a row per player is transposed, so that all later code
finds the players across the top.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from scorekeeper.engine.players import name_key
from scorekeeper.engine.wording import Text, text
from scorekeeper.spreadsheets.worksheets import column_letters
from scorekeeper.tallies.contents import (
    SAMPLE_ROWS,
    Cells,
    holds_scores,
    rows_with_scores,
)

Place = tuple[int, int]  # the file's row, from 1, and column, from 0
Overrides = Mapping[str, str]
"""The user's answers, which replace guesses. For example, `{"0.1.0:r5": "totals"}`."""


@dataclass(frozen=True)
class Block:
    sheet_index: int
    rows: Sequence[Cells]  # all of one length
    row_numbers: Sequence[int]  # where they are in the file
    column_numbers: Sequence[int]
    scale: int  # the `point_scale` of its numbers
    transposed: bool = False

    @cached_property
    def key(self) -> str:
        """The prefix of this block's overrides: its worksheet, first row and first column."""
        row, column = min(self.row_numbers), min(self.column_numbers)
        if self.transposed:
            row, column = column, row
        return f"{self.sheet_index}.{row}.{column}"

    @cached_property
    def has_scores(self) -> list[bool]:
        """For each row, whether it holds scores."""
        return rows_with_scores(self.rows, self.row_numbers, self.scale)

    @cached_property
    def first_scores(self) -> int:
        """The first row that holds scores, or else the number of rows."""
        return next((row for row, scores in enumerate(self.has_scores) if scores), len(self.rows))

    @cached_property
    def samples(self) -> list[Cells]:
        """For each column, its cells in the first rows that hold scores."""
        rows = [row for row, scores in zip(self.rows, self.has_scores, strict=True) if scores]
        return [[row[c] for row in rows[:SAMPLE_ROWS]] for c in range(len(self.column_numbers))]

    @cached_property
    def score_columns(self) -> list[int]:
        return [
            column for column, cells in enumerate(self.samples) if holds_scores(cells, self.scale)
        ]

    def place(self, row: int, column: int) -> Place:
        down, across = self.row_numbers[row], self.column_numbers[column]
        return (across, down) if self.transposed else (down, across)

    @cached_property
    def turned(self) -> "Block":
        """This block with its rows as columns."""
        rows = list(zip(*self.rows, strict=True))
        down, across = self.column_numbers, self.row_numbers
        return Block(self.sheet_index, rows, down, across, self.scale, not self.transposed)

    def with_rows_reversed(self, first: int, last: int) -> "Block":
        order = [*range(first), *range(last, first - 1, -1), *range(last + 1, len(self.rows))]
        rows, numbers = [self.rows[i] for i in order], [self.row_numbers[i] for i in order]
        return replace(self, rows=rows, row_numbers=numbers)

    def row_key(self, row: int) -> str:
        return f"{self.key}:{'c' if self.transposed else 'r'}{self.row_numbers[row]}"

    def column_key(self, column: int) -> str:
        return f"{self.key}:{'r' if self.transposed else 'c'}{self.column_numbers[column]}"

    def row_name(self, row: int) -> Text:
        return _row_or_column_name(self.row_numbers[row], is_row=not self.transposed)

    def column_name(self, column: int) -> Text:
        return _row_or_column_name(self.column_numbers[column], is_row=self.transposed)

    def has_gap_before(self, row: int) -> bool:
        """Tell whether the file has an empty row between this row and the one before."""
        return row > 0 and min(self.row_numbers[row - 1 : row + 1]) + 1 not in self._filled_rows

    @cached_property
    def _filled_rows(self) -> set[int]:
        return set(self.row_numbers)


def _row_or_column_name(number: int, *, is_row: bool) -> Text:
    if is_row:
        return text("Row {row}", row=str(number))
    return text("Column {letter}", letter=column_letters(number))


def keys_of(row: Cells) -> list[str]:
    """Return a row in a form that compares equal to the same headings typed again."""
    keys = list(map(name_key, row))
    while keys and not keys[-1]:
        keys.pop()
    return keys
