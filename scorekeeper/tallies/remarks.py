"""Names whatever part of a block no game has used, so that no number is dropped in silence."""

from collections.abc import Collection, Iterator, Sequence

from scorekeeper.engine.wording import Text, joined, quoted, shortened, text
from scorekeeper.formats.audit import UNLIKELY, Audit, Finding
from scorekeeper.formats.cells import read_number
from scorekeeper.spreadsheets.words import ColumnRole, RowRole
from scorekeeper.spreadsheets.worksheets import column_letters
from scorekeeper.tallies.blocks import Block, Place
from scorekeeper.tallies.contents import is_score, without_counts
from scorekeeper.tallies.layout import TURN_ROWS

MAX_NAMED = 40


def unused_parts(
    block: Block, rows: Sequence[RowRole], columns: Sequence[ColumnRole], used: Collection[Place]
) -> Iterator[Text]:
    """Name the columns and rows that are left out, and any other score that is not in `used`."""
    for column, column_role in enumerate(columns):
        cells = list(zip(block.turned.rows[column], rows, strict=True))
        only_labels = all(
            role not in TURN_ROWS and not is_score(c, block.scale) for c, role in cells if c
        )
        if column_role is ColumnRole.LEFT_OUT and not only_labels:
            yield from _with_first_cell(block.column_name(column), block.turned.rows[column])
    uncounted = without_counts(block.rows)
    for row, row_role in enumerate(rows):
        if row_role is RowRole.LEFT_OUT:
            yield from _with_first_cell(block.row_name(row), block.rows[row])
            continue
        for column, cell in enumerate(uncounted[row]):
            named = columns[column] is ColumnRole.LEFT_OUT
            place = block.place(row, column)
            if (
                read_number(cell)
                and is_score(cell, block.scale)
                and not named
                and place not in used
            ):
                yield from _with_first_cell(f"{column_letters(place[1])}{place[0]}", [cell])


def _with_first_cell(name: Text | str, cells: Sequence[str]) -> Iterator[Text]:
    if first := next(filter(None, cells), None):
        yield text("{what} ({detail})", what=name, detail=quoted(shortened(first, 20)))


def note_left_out(audit: Audit, parts: list[Text]) -> None:
    """Name the parts in the game's verdict. With too many to name, the game gets no tick."""
    if parts:
        audit.remarks.append(text("Left out: {lines}.", lines=short_list(parts)))
    if len(parts) > MAX_NAMED:
        reason = text("A lot of the file was left out. Does this look right?")
        audit.doubts.append(Finding(0, UNLIKELY, reason))


def short_list(parts: list[Text]) -> object:
    more = len(parts) - MAX_NAMED
    return joined(", ", [*parts[:MAX_NAMED], *([text("{n} more", n=more)] if more > 0 else [])])
