"""Finds where a block has its players: across the top, down the side, or on a row per turn."""

from collections.abc import Sequence
from itertools import accumulate, permutations

from scorekeeper.engine.players import MAX_PLAYERS, name_key
from scorekeeper.formats.cells import read_number
from scorekeeper.spreadsheets.words import ColumnRole, is_heading, meaning_of, round_number
from scorekeeper.tallies.blocks import Block
from scorekeeper.tallies.contents import (
    SAMPLE_ROWS,
    Cells,
    holds_scores,
    is_counter,
    is_label,
    is_numbering,
    regular_names,
    running_total_fit,
)

MAX_TITLE_ROWS = 30
MAX_HEADING_ROWS = 3
MAX_SCORE_COLUMNS = 3 * MAX_PLAYERS


def is_transposed(block: Block) -> bool | None:
    """Tell whether each player has a row. Return None if names run both across and down."""
    if is_turn_list(block):
        return False
    turned = block.turned
    one_row = len(turned.score_columns) == 1
    if _worded_list_heading(turned) is not None or (one_row and player_column(turned) is not None):
        return True
    across, down = over_scores(block), over_scores(turned)
    names_across, names_down = _share_of_names(across), _share_of_names(down)
    if min(names_across, names_down) <= 0 or abs(names_across - names_down) >= 0.5:
        return names_down > max(names_across, 0)
    top, side = names_row(block), names_row(turned)
    assert top is not None
    assert side is not None
    if is_heading(corner := block.rows[top][side]):
        return meaning_of(corner) in (ColumnRole.PLAYER, ColumnRole.TEAM)
    plain_across, plain_down = (any(map(is_plain_name, cells)) for cells in (across, down))
    return None if plain_across == plain_down else plain_down


def is_plain_name(cell: str) -> bool:
    return is_label(cell) and not is_heading(cell)


def over_scores(block: Block) -> Cells:
    """Return the heading of each column of scores."""
    row = names_row(block)
    return [] if row is None else [block.rows[row][column] for column in block.score_columns]


def _share_of_names(headings: Cells) -> float:
    """Rate headings from 1, if all could be names, to -1, if all number rounds."""
    return sum(-1 if is_numbering(cell) else 1 for cell in headings if cell) / (len(headings) or 1)


def heading_rows(block: Block) -> list[int]:
    """Find the rows of headings. The one with the players' names, if any has them, comes first."""
    if (worded := _worded_list_heading(block)) is not None:
        return [worded]
    if (names := names_row(block)) is None:
        return []
    # Such as "Points" and "Total" under each name, or over each group of names.
    beside = [row for row in (names - 1, names + 1) if 0 <= row < block.first_scores]
    return [names, *(row for row in beside if _says_kinds(block, row))]


def _says_kinds(block: Block, row: int) -> bool:
    cells = [cell for column in block.score_columns if (cell := block.rows[row][column])]
    return len(cells) > 1 and all(map(is_heading, cells))


def names_row(block: Block) -> int | None:
    """Find the row above the scores that best tells their columns apart."""
    columns, first = block.score_columns[:MAX_SCORE_COLUMNS], block.first_scores
    above = range(max(first - MAX_TITLE_ROWS, 0), first)
    rows = [row for row in above if any(block.rows[row][column] for column in columns)]

    def merit(row: int) -> tuple[object, ...]:
        cells = [name_key(block.rows[row][column]) for column in columns]
        names = {cell for cell in cells if cell and not is_numbering(cell)}
        # A name over several columns is shown by their being points and their running total.
        owners = list(accumulate(cells, lambda left, own: own or left, initial=""))[1:]
        fit = sum(
            max(running_total_fit(block.samples[one], block.samples[other]), 0)
            for (one, owner), (other, same) in permutations(zip(columns, owners, strict=True), 2)
            if owner == same
        )
        plain = sum(map(is_plain_name, names)) if len(names) < len(columns) else 0
        return len(names), fit, plain, ColumnRole.PLAYER in map(meaning_of, block.rows[row]), row

    nearest = [row for row in rows[-MAX_HEADING_ROWS:] if not _is_set_apart(block, row, rows[-1])]
    return max(nearest, key=merit) if nearest[1:] else next(iter(nearest), None)


def _is_set_apart(block: Block, row: int, later: int) -> bool:
    return any(map(block.has_gap_before, range(row + 1, later + 1)))


def is_turn_list(block: Block) -> bool:
    """Tell whether each row is one turn, with its player's name in it."""
    return _worded_list_heading(block) is not None or player_column(block) is not None


def player_column(block: Block) -> int | None:
    """Find a column of names that come round, beside a score or a score and its running total."""
    headings = {name_key(cell) for cell in over_scores(block)}
    scores = [block.samples[column] for column in block.score_columns[:MAX_SCORE_COLUMNS]]
    for column, cells in enumerate(block.samples):
        if column in block.score_columns or sum(map(is_numbering, cells)) * 2 > len(cells):
            continue
        names = regular_names(cells)
        if 2 * sum(name_key(cell) in names for cell in cells) <= len(cells):
            continue
        fits = (running_total_fit(one, other, cells) > 0 for one, other in permutations(scores, 2))
        # A column of each round's leader has the names that stand over the scores.
        unnamed = len(names) > 1 and not (
            names <= headings or sum(map(is_plain_name, headings)) > 1
        )
        if len(set(cells)) > 1 and (len(scores) == 1 or any(fits) or unnamed):
            return column
    return None


def _worded_list_heading(block: Block) -> int | None:
    """Find headings such as "Player" and "Points", unless the cells under them say otherwise."""
    for index, row in enumerate(block.rows[:MAX_TITLE_ROWS]):
        meanings = {meaning_of(cell): column for column, cell in enumerate(row) if is_heading(cell)}
        numbered = sum(map(is_numbering, row)) > 1 or 1 in map(round_number, row)
        if ColumnRole.PLAYER not in meanings or numbered:
            continue
        only_totals = ColumnRole.TOTAL in meanings and not any(map(is_plain_name, row))
        if only_totals or ColumnRole.POINTS in meanings or ColumnRole.PLAY in meanings:
            below = block.rows[index + 1 :][:SAMPLE_ROWS]
            columns = (c for c, cell in enumerate(row) if meaning_of(cell) is ColumnRole.PLAYER)
            named = (_has_names(below, column, block.scale) for column in columns)
            if ColumnRole.SEATING in meanings or any(named):
                return index
    return None


def _has_names(rows: Sequence[Cells], column: int, scale: int) -> bool:
    cells = [row[column] for row in rows if row[column]]
    rounds = is_counter(cells, scale) and len(cells) == len(set(cells))
    numbers = any(read_number(cell) is not None for cell in cells)
    return not (rounds or (holds_scores(cells, scale) and (numbers or len(cells) > 1)))
