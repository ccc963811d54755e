"""Finding a spreadsheet's separator and header, and reading it if it has a row per turn."""

from ..engine.errors import Unreadable
from ..engine.players import name_key
from ..engine.rules import Rules
from ..engine.wording import quoted, text
from .cells import HEADERS, SEPARATORS, Row, is_total_label, plain, read_number, split
from .paper_layout import Cells, names_row, read_paper
from .tally import MOST_TITLE_ROWS, Tally, after_the_totals, check_width


def read_tally(content: str, rules: Rules, cells: Cells | None) -> Tally:
    grids, errors = [], []
    for separator in SEPARATORS:
        try:
            grids.append(split(content, separator))
        except Unreadable as error:
            errors.append(error)
    for rows in grids:
        for index, row in enumerate(rows[:MOST_TITLE_ROWS]):
            meanings = {HEADERS.get(plain(cell)) for cell in row.cells}
            if "player" in meanings and meanings & {"points", "play"}:
                return _row_per_turn(row, rows[index + 1 :])
    found = [(rows, top) for rows in grids if (top := names_row(rows)) is not None]
    if found:
        # A comma may also sit inside "1,050", so it is the last separator to be believed.
        rows, index = found[-1]
        return read_paper(rows[index], rows[index + 1 :], rules, cells)
    raise (
        errors[0]
        if errors
        else Unreadable(
            text(
                "No header row was found. A sheet needs the columns “player” and “points”, or a "
                "column per player with the names on top."
            )
        )
    )


def _row_per_turn(header: Row, rows: list[Row]) -> Tally:
    columns: dict[str, int] = {}
    for index, cell in enumerate(header.cells):
        if meaning := HEADERS.get(plain(cell)):
            if meaning in columns:
                raise Unreadable(
                    text(
                        "Row {row}: the columns {first} and {second} mean the same. Remove one.",
                        row=header.number,
                        first=quoted(header[columns[meaning]]),
                        second=quoted(cell),
                    )
                )
            columns[meaning] = index
    tally = Tally()
    for row in rows:
        check_width(row, header)
        if list(map(plain, row.cells)) == list(map(plain, header.cells)):
            continue
        stated = {name: row[index] for name, index in columns.items()}
        player, label = stated["player"], next(cell for cell in row.cells if cell)
        if not tally.closing and not is_total_label(label):
            tally.turns.append((row.number, stated))
            continue
        player = "" if is_total_label(player) else player
        total = stated.get("points") or stated.get("total", "")
        again = any(name_key(player) == name_key(other) for _, other, _ in tally.closing)
        if total and (again or read_number(stated.get("round", "")) is not None):
            raise after_the_totals(row.number)
        tally.closing.append((row.number, player, total))
    return tally
