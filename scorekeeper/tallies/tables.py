"""The tables on a sheet, and which way each runs.

A table with a row per player is turned, so that all later code finds its players across the top.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby, pairwise

from scorekeeper.engine.players import name_key
from scorekeeper.engine.wording import Text, text
from scorekeeper.formats.cells import read_number
from scorekeeper.tallies.dates import is_date
from scorekeeper.tallies.grid import Grid, column_letters
from scorekeeper.tallies.words import (
    Column,
    is_figure_label,
    is_game_label,
    is_heading,
    is_name,
    is_score,
    is_total_label,
    meaning_of,
    name_and_kind,
    round_number,
)

MAX_TITLE_ROWS = 30
Cells = Sequence[str]
Place = tuple[int, int]  # the file's row, from 1, and column, from 0


@dataclass(frozen=True)
class Table:
    sheet: int
    rows: Sequence[Cells]  # all of one length
    row_numbers: Sequence[int]  # where they are in the file
    column_numbers: Sequence[int]
    turned: bool = False

    @cached_property
    def key(self) -> str:
        corner = min(self.row_numbers), min(self.column_numbers)
        return "{}.{}.{}".format(self.sheet, *(reversed(corner) if self.turned else corner))

    def place(self, row: int, column: int) -> Place:
        down, across = self.row_numbers[row], self.column_numbers[column]
        return (across, down) if self.turned else (down, across)

    def turn(self) -> "Table":
        rows = list(zip(*self.rows, strict=True))
        return Table(self.sheet, rows, self.column_numbers, self.row_numbers, not self.turned)

    def reversing(self, first: int, last: int) -> "Table":
        order = [*range(first), *range(last, first - 1, -1), *range(last + 1, len(self.rows))]
        rows, numbers = [self.rows[i] for i in order], [self.row_numbers[i] for i in order]
        return Table(self.sheet, rows, numbers, self.column_numbers, self.turned)

    def row_key(self, row: int) -> str:
        return f"{self.key}:{'c' if self.turned else 'r'}{self.row_numbers[row]}"

    def column_key(self, column: int) -> str:
        return f"{self.key}:{'r' if self.turned else 'c'}{self.column_numbers[column]}"

    def row_name(self, row: int) -> Text:
        return _line_name(self.row_numbers[row], is_row=not self.turned)

    def column_name(self, column: int) -> Text:
        return _line_name(self.column_numbers[column], is_row=self.turned)

    def has_gap_before(self, row: int) -> bool:
        return row > 0 and abs(self.row_numbers[row] - self.row_numbers[row - 1]) > 1


def _line_name(number: int, *, is_row: bool) -> Text:
    if is_row:
        return text("Row {row}", row=str(number))
    return text("Column {letter}", letter=column_letters(number))


def has_scores(row: Cells) -> bool:
    counts_up = any(pair == ("49", "50") for pair in pairwise(row))
    scores = [cell for cell in row if is_score(cell)]
    numeric = any(read_number(cell) is not None for cell in scores)
    # "X" marks a zilch, but may also be a name.
    return not counts_up and (numeric or len(scores) > 1 or (bool(scores) and not _names(row)))


def _names(row: Cells) -> list[str]:
    return [cell for cell in row if is_name(cell)]


def lists_turns(row: Cells) -> bool:
    """Whether these headings are those of a row per turn."""
    meanings = {meaning_of(cell) for cell in row if is_heading(cell) or not name_and_kind(cell)}
    rounds = any(round_number(cell) == 1 for cell in row)
    scores = {meaning_of(cell) for cell in row if is_heading(cell)} & {Column.POINTS, Column.PLAY}
    only_totals = Column.TOTAL in meanings and not _names(row)
    named = any(meaning_of(cell) is Column.PLAYER and is_heading(cell) for cell in row)
    return named and not rounds and (bool(scores) or only_totals)


def names_row(table: Table) -> int | None:
    """The last row above the scores that names two players or more."""
    top = table.rows[:MAX_TITLE_ROWS]
    for first, row in enumerate(top):
        if first and has_scores(row):
            found = [above for above in range(first) if _names_players(table, above, first)]
            if found:
                return found[-1]
    return None


def _names_players(table: Table, row: int, first: int) -> bool:
    cells, below = table.rows[row], table.rows[first : first + MAX_TITLE_ROWS]
    if has_scores(cells):
        return False
    names = rounds = scoring = 0
    counts_up = {1, 2} <= set(map(round_number, cells)) or not _names(cells)
    for column, cell in enumerate(cells):
        scores = any(is_score(other[column]) for other in below)
        if not cell or is_heading(cell):
            continue
        if is_date(cell) or is_game_label(cell) or (counts_up and round_number(cell) is not None):
            rounds += scores
        elif scores or not any(is_name(other[column]) for other in below):
            names += 1
            scoring += scores
    return names > 1 and scoring > 0 and scoring >= rounds


def turns_heading(table: Table) -> int | None:
    return next((i for i, row in enumerate(table.rows[:MAX_TITLE_ROWS]) if lists_turns(row)), None)


def recurring_names(table: Table) -> int | None:
    """The column in which a few names keep coming round, as they do with a row per turn."""
    rows = [row for row in table.rows if has_scores(row)]
    above = {name_key(cell) for row in table.rows if not has_scores(row) for cell in row}
    for column in range(len(table.column_numbers)):
        cells = [row[column] for row in rows if not is_total_label(row[column])]
        turns = [name for name, _ in groupby(map(name_key, cells))]
        comes_round = 1 < len(set(turns)) < len(turns) and above.isdisjoint(turns)
        if comes_round and all(map(is_name, cells)):
            return column
    return None


def is_turned(table: Table) -> bool | None:
    """Whether each player has a row. None if names stand both across the top and down the side."""
    if turns_heading(table) is not None:
        return False
    if turns_heading(turned := table.turn()) is not None:
        return True
    across, down = names_row(table), names_row(turned)
    if down is None:
        return False
    if across is None:
        return recurring_names(table) is None
    corner = table.rows[across][down]
    if is_heading(corner):
        return meaning_of(corner) in (Column.PLAYER, Column.TEAM)
    return None


def tables_on(grid: Grid, sheet: int) -> Iterator[Table]:
    """Games under the same headings stay one table, unless it has a row per player."""
    blocks: list[list[int]] = []
    before: Cells | None = None
    for block in _blocks(grid):
        table = _table(grid, sheet, block)
        top = turns_heading(table)
        top = names_row(table) if top is None else top
        headings = None if top is None else keys_of(table.rows[top])
        if headings and headings == before and is_turned(table) is False:
            blocks[-1] += block
        else:
            blocks.append(block)
        before = headings
    for block in blocks:
        yield from _side_by_side(_table(grid, sheet, block))


def keys_of(row: Cells) -> list[str]:
    keys = list(map(name_key, row))
    while keys and not keys[-1]:
        keys.pop()
    return keys


def _table(grid: Grid, sheet: int, numbers: list[int]) -> Table:
    width = max(len(grid.rows[number]) for number in numbers)
    rows = [grid.rows[n] + [""] * (width - len(grid.rows[n])) for n in numbers]
    return Table(sheet, rows, numbers, range(width))


def _blocks(grid: Grid) -> Iterator[list[int]]:
    """Runs of rows: titles and headings, then scores, then whatever stands under them."""
    block: list[int] = []
    headings: set[str] = set()
    runs = [(s, list(run)) for s, run in groupby(grid.rows, lambda n: has_scores(grid.rows[n]))]
    for index, (scores, run) in enumerate(runs):
        between = not scores and 0 < index < len(runs) - 1
        start = _start_of_headings(grid, run, block[-1], headings) if between else None
        if start is not None:
            yield block + run[:start]
            block, run, headings = [], run[start:], set()
        if not scores and not block:
            headings = {name_key(cell) for number in run for cell in grid.rows[number] if cell}
        block += run
    if block:
        yield block


def _start_of_headings(grid: Grid, run: list[int], last: int, earlier: set[str]) -> int | None:
    """Where a new table begins among rows without scores, if they are more than a remark."""
    for index, number in enumerate(run):
        cells = [cell for cell in grid.rows[number] if cell]
        if len(cells) < 2 or is_figure_label(cells[0]):
            continue
        known = sum(name_key(cell) in earlier or is_heading(cell) for cell in cells)
        titled = any(is_game_label(grid.rows[above][0]) for above in run[: index + 1])
        apart = number - last > index + 1 or any(map(is_total_label, grid.rows[last]))
        words = [cell for cell in cells if not is_score(cell)]
        in_a_turn = round_number(cells[0]) is not None or any(map(is_score, cells[1:]))
        in_a_turn = in_a_turn and not any(map(is_heading, words))
        if (2 * known > len(cells) or titled or apart or not earlier) and not in_a_turn:
            footnotes = [i for i in range(index) if is_figure_label(grid.rows[run[i]][0])]
            return max(footnotes, default=-1) + 1
    return None


def _side_by_side(table: Table) -> Iterator[Table]:
    """Games beside each other have an empty column between them, and somebody in common."""
    turned, top = table.turn(), names_row(table)
    runs = groupby(range(len(turned.rows)), key=lambda column: any(turned.rows[column]))
    parts = [list(run) for used, run in runs if used]
    if top is not None and len(parts) > 1:
        names = [{name_key(n) for n in _names([table.rows[top][c] for c in p])} for p in parts]
        if all(len(one) > 1 and one & other for one, other in pairwise(names)):
            for part in parts:
                rows = [i for i, row in enumerate(table.rows) if any(row[c] for c in part)]
                cells = [[table.rows[row][column] for column in part] for row in rows]
                yield Table(table.sheet, cells, [table.row_numbers[row] for row in rows], part)
            return
    yield table
