"""Splits a worksheet into blocks: rectangles of cells, each with headings and scores.

On screen a block is called a table. One with a row per player is transposed, so that all later code
finds the players across the top.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby, pairwise

from scorekeeper.engine.players import name_key
from scorekeeper.engine.wording import Text, text
from scorekeeper.formats.cells import read_number
from scorekeeper.tallies.dates import is_date
from scorekeeper.tallies.words import (
    ColumnRole,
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
from scorekeeper.tallies.worksheets import Worksheet, column_letters

MAX_TITLE_ROWS = 30
Cells = Sequence[str]
Place = tuple[int, int]  # the file's row, from 1, and column, from 0


@dataclass(frozen=True)
class Block:
    sheet_index: int
    rows: Sequence[Cells]  # all of one length
    row_numbers: Sequence[int]  # where they are in the file
    column_numbers: Sequence[int]
    transposed: bool = False

    @cached_property
    def key(self) -> str:
        """The prefix of this block's overrides: its worksheet, first row and first column."""
        row, column = min(self.row_numbers), min(self.column_numbers)
        if self.transposed:
            row, column = column, row
        return f"{self.sheet_index}.{row}.{column}"

    def place(self, row: int, column: int) -> Place:
        down, across = self.row_numbers[row], self.column_numbers[column]
        return (across, down) if self.transposed else (down, across)

    def transpose(self) -> "Block":
        rows = list(zip(*self.rows, strict=True))
        return Block(
            self.sheet_index, rows, self.column_numbers, self.row_numbers, not self.transposed
        )

    def with_rows_reversed(self, first: int, last: int) -> "Block":
        order = [*range(first), *range(last, first - 1, -1), *range(last + 1, len(self.rows))]
        rows, numbers = [self.rows[i] for i in order], [self.row_numbers[i] for i in order]
        return Block(self.sheet_index, rows, numbers, self.column_numbers, self.transposed)

    def row_key(self, row: int) -> str:
        return f"{self.key}:{'c' if self.transposed else 'r'}{self.row_numbers[row]}"

    def column_key(self, column: int) -> str:
        return f"{self.key}:{'r' if self.transposed else 'c'}{self.column_numbers[column]}"

    def row_name(self, row: int) -> Text:
        return _row_or_column_name(self.row_numbers[row], is_row=not self.transposed)

    def column_name(self, column: int) -> Text:
        return _row_or_column_name(self.column_numbers[column], is_row=self.transposed)

    def has_gap_before(self, row: int) -> bool:
        return row > 0 and abs(self.row_numbers[row] - self.row_numbers[row - 1]) > 1


def _row_or_column_name(number: int, *, is_row: bool) -> Text:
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


def heads_turn_list(row: Cells) -> bool:
    """Tell whether these are the headings of a list with a row per turn."""
    meanings = {meaning_of(cell) for cell in row if is_heading(cell) or not name_and_kind(cell)}
    rounds = any(round_number(cell) == 1 for cell in row)
    headings = {meaning_of(cell) for cell in row if is_heading(cell)}
    scores = headings & {ColumnRole.POINTS, ColumnRole.PLAY}
    only_totals = ColumnRole.TOTAL in meanings and not _names(row)
    return ColumnRole.PLAYER in headings and not rounds and (bool(scores) or only_totals)


def names_row(block: Block) -> int | None:
    """Find the last row above the scores that names two players or more."""
    top = block.rows[:MAX_TITLE_ROWS]
    for first, row in enumerate(top):
        if first and has_scores(row):
            found = [above for above in range(first) if _names_players(block, above, first)]
            if found:
                return found[-1]
    return None


def _names_players(block: Block, row: int, first: int) -> bool:
    cells, below = block.rows[row], block.rows[first : first + MAX_TITLE_ROWS]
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


def turn_list_heading(block: Block) -> int | None:
    top = block.rows[:MAX_TITLE_ROWS]
    return next((index for index, row in enumerate(top) if heads_turn_list(row)), None)


def player_column(block: Block) -> int | None:
    """Find the column in which a few names keep recurring, as they do in a list of turns."""
    rows = [row for row in block.rows if has_scores(row)]
    above = {name_key(cell) for row in block.rows if not has_scores(row) for cell in row}
    for column in range(len(block.column_numbers)):
        cells = [row[column] for row in rows if not is_total_label(row[column])]
        turns = [name for name, _ in groupby(map(name_key, cells))]
        comes_round = 1 < len(set(turns)) < len(turns) and above.isdisjoint(turns)
        if comes_round and all(map(is_name, cells)):
            return column
    return None


def is_transposed(block: Block) -> bool | None:
    """Tell whether each player has a row. Return None if names run both across and down."""
    if turn_list_heading(block) is not None:
        return False
    if turn_list_heading(transposed := block.transpose()) is not None:
        return True
    across, down = names_row(block), names_row(transposed)
    if down is None:
        return False
    if across is None:
        return player_column(block) is None
    corner = block.rows[across][down]
    if is_heading(corner):
        return meaning_of(corner) in (ColumnRole.PLAYER, ColumnRole.TEAM)
    return None


def blocks_on(worksheet: Worksheet, sheet_index: int) -> Iterator[Block]:
    """Yield the blocks. Games under the same headings stay one, unless players have a row each."""
    groups: list[list[int]] = []
    before: Cells | None = None
    for group in _row_groups(worksheet):
        block = _make_block(worksheet, sheet_index, group)
        top = turn_list_heading(block)
        top = names_row(block) if top is None else top
        headings = None if top is None else keys_of(block.rows[top])
        if headings and headings == before and is_transposed(block) is False:
            groups[-1] += group
        else:
            groups.append(group)
        before = headings
    for group in groups:
        yield from _side_by_side(_make_block(worksheet, sheet_index, group))


def keys_of(row: Cells) -> list[str]:
    keys = list(map(name_key, row))
    while keys and not keys[-1]:
        keys.pop()
    return keys


def _make_block(worksheet: Worksheet, sheet_index: int, numbers: list[int]) -> Block:
    width = max(len(worksheet.rows[number]) for number in numbers)
    rows = [worksheet.rows[n] + [""] * (width - len(worksheet.rows[n])) for n in numbers]
    return Block(sheet_index, rows, numbers, range(width))


def _row_groups(worksheet: Worksheet) -> Iterator[list[int]]:
    """Group the rows: titles and headings, then scores, then whatever stands under them."""
    group: list[int] = []
    headings: set[str] = set()
    by_scores = groupby(worksheet.rows, lambda number: has_scores(worksheet.rows[number]))
    runs = [(scores, list(run)) for scores, run in by_scores]
    for index, (scores, run) in enumerate(runs):
        between = not scores and 0 < index < len(runs) - 1
        start = _start_of_headings(worksheet, run, group[-1], headings) if between else None
        if start is not None:
            yield group + run[:start]
            group, run, headings = [], run[start:], set()
        if not scores and not group:
            headings = {name_key(cell) for number in run for cell in worksheet.rows[number] if cell}
        group += run
    if group:
        yield group


def _start_of_headings(
    worksheet: Worksheet, run: list[int], last: int, earlier: set[str]
) -> int | None:
    """Find where a new block begins in a run of rows without scores, if one does."""
    for index, number in enumerate(run):
        cells = [cell for cell in worksheet.rows[number] if cell]
        if len(cells) < 2 or is_figure_label(cells[0]):
            continue
        known = sum(name_key(cell) in earlier or is_heading(cell) for cell in cells)
        titled = any(is_game_label(worksheet.rows[above][0]) for above in run[: index + 1])
        apart = number - last > index + 1 or any(map(is_total_label, worksheet.rows[last]))
        words = [cell for cell in cells if not is_score(cell)]
        in_a_turn = round_number(cells[0]) is not None or any(map(is_score, cells[1:]))
        in_a_turn = in_a_turn and not any(map(is_heading, words))
        if (2 * known > len(cells) or titled or apart or not earlier) and not in_a_turn:
            footnotes = [i for i in range(index) if is_figure_label(worksheet.rows[run[i]][0])]
            return max(footnotes, default=-1) + 1
    return None


def _side_by_side(block: Block) -> Iterator[Block]:
    """Split games that stand side by side, with an empty column between and a player in common."""
    transposed, top = block.transpose(), names_row(block)
    runs = groupby(range(len(transposed.rows)), key=lambda column: any(transposed.rows[column]))
    parts = [list(run) for used, run in runs if used]
    if top is not None and len(parts) > 1:
        names = [{name_key(n) for n in _names([block.rows[top][c] for c in p])} for p in parts]
        if all(len(one) > 1 and one & other for one, other in pairwise(names)):
            for part in parts:
                rows = [i for i, row in enumerate(block.rows) if any(row[c] for c in part)]
                cells = [[block.rows[row][column] for column in part] for row in rows]
                numbers = [block.row_numbers[row] for row in rows]
                yield Block(block.sheet_index, cells, numbers, part)
            return
    yield block
