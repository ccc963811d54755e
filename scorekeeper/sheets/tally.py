"""What a spreadsheet states, whichever way it is laid out."""

from dataclasses import dataclass, field

from ..engine.errors import Unreadable
from ..engine.wording import Text, text
from .cells import Row

MOST_TITLE_ROWS = 30


@dataclass(slots=True)
class Tally:
    """What a sheet states: its turns, each a row number and its cells by column name."""

    turns: list[tuple[int, dict[str, str]]] = field(default_factory=list)
    closing: list[tuple[int, str, str]] = field(default_factory=list)  # row, player, total
    names: list[str] = field(default_factory=list)  # where a header gives the players
    remarks: list[Text] = field(default_factory=list)


def check_width(row: Row, header: Row) -> None:
    if any(row.cells[len(header.cells) :]):
        raise Unreadable(
            text(
                "Row {row} has more cells than the header. A number such as 1,050 may need quotes.",
                row=row.number,
            )
        )


def after_the_totals(row: int) -> Unreadable:
    return Unreadable(
        text("Row {row} has scores below the totals. Remove it, or the total row.", row=row)
    )
