"""Splits a worksheet into its blocks, which may stand under or beside each other."""

from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise

from scorekeeper.engine.players import name_key
from scorekeeper.formats.cells import read_number
from scorekeeper.spreadsheets.words import (
    RowRole,
    is_figure_label,
    is_game_label,
    is_heading,
    is_total_label,
    round_number,
)
from scorekeeper.spreadsheets.worksheets import Worksheet
from scorekeeper.tallies.blocks import Block, Overrides, keys_of
from scorekeeper.tallies.contents import (
    holds_scores,
    is_label,
    is_score,
    rows_with_scores,
    running_total_fit,
)
from scorekeeper.tallies.shapes import (
    heading_rows,
    is_plain_name,
    is_transposed,
    names_row,
    over_scores,
)

JOIN = "join"  # the override of a block's "use" that makes it part of the one before


def blocks_on(worksheet: Worksheet, sheet_index: int, overrides: Overrides) -> Iterator[Block]:
    """Yield the blocks. Games under the same headings stay one, unless players have a row each."""
    groups: list[list[int]] = []
    before: list[str] = []
    for group in _row_groups(worksheet):
        block = _make_block(worksheet, sheet_index, group)
        headings = [key for row in heading_rows(block)[:1] for key in keys_of(block.rows[row])]
        same = headings and headings == before and is_transposed(block) is False
        if groups and (same or overrides.get(f"{block.key}:use") == JOIN):
            groups[-1] += group
        else:
            groups.append(group)
        before = headings
    for group in groups:
        for block in _under_chosen_headings(_make_block(worksheet, sheet_index, group), overrides):
            yield from _side_by_side(block, overrides)


def _make_block(worksheet: Worksheet, sheet_index: int, numbers: list[int]) -> Block:
    width = max(len(worksheet.rows[number]) for number in numbers)
    rows = [worksheet.rows[n] + [""] * (width - len(worksheet.rows[n])) for n in numbers]
    return Block(sheet_index, rows, numbers, range(width), worksheet.scale)


def _part(block: Block, rows: Sequence[int], columns: Sequence[int]) -> Block:
    cells = [[block.rows[row][column] for column in columns] for row in rows]
    numbers = [block.row_numbers[row] for row in rows]
    return Block(block.sheet_index, cells, numbers, columns, block.scale)


def _row_groups(worksheet: Worksheet) -> Iterator[list[int]]:
    """Group the rows: titles and headings, then scores, then whatever stands under them."""
    numbers = list(worksheet.rows)
    has_scores = rows_with_scores([*worksheet.rows.values()], numbers, worksheet.scale)
    scored = dict(zip(numbers, has_scores, strict=True))
    runs = [(scores, list(run)) for scores, run in groupby(numbers, scored.get)]
    group: list[int] = []
    headings: set[str] = set()
    for index, (scores, run) in enumerate(runs):
        if not scores and 0 < index < len(runs) - 1:
            start = _start_of_headings(worksheet, run, group[-1], runs[index + 1][1][0], headings)
            if start is not None:
                yield group + run[:start]
                group, run, headings = [], run[start:], set()
        if not scores and not group:
            headings = {name_key(cell) for number in run for cell in worksheet.rows[number] if cell}
        group += run
    if group:
        yield group


def _start_of_headings(
    worksheet: Worksheet, run: list[int], before: int, after: int, earlier: set[str]
) -> int | None:
    """Find where a new block begins, if one does, in a run of rows between two rows of scores."""
    rows = worksheet.rows
    for index, number in enumerate(run):
        cells = [cell for cell in rows[number] if cell]
        pairs = zip(rows[number], rows[after], strict=False)
        over = [cell for cell, under in pairs if cell and is_score(under, worksheet.scale)]
        if not cells or (len(over) < 2 and is_figure_label(cells[0]) and number != run[-1]):
            continue
        known = sum(name_key(cell) in earlier or is_heading(cell) for cell in cells)
        titled = any(is_game_label(rows[above][0]) for above in run[: index + 1])
        apart = number - before > index + 1 or any(map(is_total_label, rows[before]))
        in_a_turn = round_number(cells[0]) is not None and not any(map(is_heading, over))
        in_a_turn |= len(over) == 1 and read_number(over[0]) is not None  # a mistyped score
        is_headings = len(cells) > 1 and (2 * known > len(cells) or titled or apart)
        if (is_headings or not earlier) and not in_a_turn:
            footnotes = [i for i in range(index) if is_figure_label(rows[run[i]][0])]
            return max(footnotes, default=-1) + 1
    return None


def _under_chosen_headings(block: Block, overrides: Overrides) -> Iterator[Block]:
    """Begin another block wherever the user has said that a row under the scores is headings."""
    rows = range(block.first_scores + 1, len(block.rows))
    chosen = [row for row in rows if overrides.get(block.row_key(row)) == RowRole.HEADING]
    for first, end in pairwise([0, *chosen, len(block.rows)]):
        yield _part(block, range(first, end), block.column_numbers) if chosen else block


def _side_by_side(block: Block, overrides: Overrides) -> Iterator[Block]:
    """Split a block at each empty column beyond which the same players stand again."""
    columns = block.turned.rows
    by_use = groupby(block.column_numbers, lambda column: any(columns[column]))
    runs = [list(run) for used, run in by_use if used]

    def part(wanted: list[int]) -> Block:
        rows = [index for index, row in enumerate(block.rows) if any(row[c] for c in wanted)]
        return _part(block, rows, wanted)

    starts = [
        right[0]
        for left, right in pairwise(runs)
        if _share_players(part(left), beyond := part(right))
        and not _are_points_and_totals(block, left, right)
        and overrides.get(f"{beyond.key}:use") != JOIN
    ]
    for first, end in pairwise([0, *starts, len(columns)]):
        wanted = [column for run in runs if first <= run[0] < end for column in run]
        yield part(wanted) if starts else block


def _share_players(one: Block, other: Block) -> bool:
    shared = _names_in(one) & _names_in(other)
    return len(shared) > 1 or any(map(is_plain_name, shared))


def _names_in(block: Block) -> set[str]:
    for way in (block, block.turned):
        if len(names := {name_key(cell) for cell in over_scores(way) if is_label(cell)}) > 1:
            return names
    return set()


def _are_points_and_totals(block: Block, left: list[int], right: list[int]) -> bool:
    """Tell whether the columns on one side are the running totals of those on the other."""
    if (row := names_row(block)) is None:
        return False
    on_the_left = {name_key(block.rows[row][c]): block.samples[c] for c in left}
    pairs = [(block.samples[c], on_the_left.get(name_key(block.rows[row][c]), ())) for c in right]
    pairs = [pair for pair in pairs if all(holds_scores(cells, block.scale) for cells in pair)]
    fits = (sum(running_total_fit(*pair[::way]) for pair in pairs) for way in (1, -1))
    return bool(pairs) and max(fits) >= 0
