"""Finding the turns in a spreadsheet: a row per turn, or on paper a column per player."""

from dataclasses import dataclass, field
from itertools import pairwise
from typing import Literal

from ..engine.errors import Unreadable
from ..engine.players import MOST_PLAYERS, name_key
from ..engine.rules import Rules
from ..engine.wording import Text, quoted, text
from .cells import HEADERS, SEPARATORS, Row, is_total_label, plain, read_number, read_score, split

Cells = Literal["points", "totals"]
ROUNDS_TO_SUSPECT_TOTALS = 4
MOST_TITLE_ROWS = 30


class PointsOrTotals(Unreadable):
    """The paper layout can be read two ways, and somebody must say which."""


@dataclass(slots=True)
class Tally:
    """What a sheet states: its turns, each a row number and its cells by column name."""

    turns: list[tuple[int, dict[str, str]]] = field(default_factory=list)
    closing: list[tuple[int, str, str]] = field(default_factory=list)  # row, player, total
    names: list[str] = field(default_factory=list)  # where a header gives the players
    remarks: list[Text] = field(default_factory=list)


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
    found = [(rows, top) for rows in grids if (top := _names_row(rows)) is not None]
    if found:
        # A comma may also sit inside "1,050", so it is the last separator to be believed.
        rows, index = found[-1]
        return _column_per_player(rows[index], rows[index + 1 :], rules, cells)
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
        _check_width(row, header)
        if list(map(plain, row.cells)) != list(map(plain, header.cells)):
            tally.turns.append((row.number, {name: row[i] for name, i in columns.items()}))
    labels = {row.number: next(cell for cell in row.cells if cell) for row in rows}
    while tally.turns and is_total_label(labels[tally.turns[-1][0]]):
        number, stated = tally.turns[-1]
        player = stated["player"]
        if is_total_label(player):
            if any(name_key(s["player"]) == name_key(player) for _, s in tally.turns[:-1]):
                break  # somebody plays under that name
            player = ""
        tally.turns.pop()
        tally.closing.insert(0, (number, player, stated.get("points") or stated.get("total", "")))
    return tally


def _check_width(row: Row, header: Row) -> None:
    if any(row.cells[len(header.cells) :]):
        raise Unreadable(
            text(
                "Row {row} has more cells than the header. A number such as 1,050 may need quotes.",
                row=row.number,
            )
        )


def _player_columns(header: Row) -> list[int]:
    meanings = {index: HEADERS.get(plain(cell)) for index, cell in enumerate(header.cells) if cell}
    if "points" in meanings.values():
        return []  # a row per turn that lacks its players, not somebody called Points
    return [index for index, word in meanings.items() if word not in ("round", "player", "note")]


def _names_row(rows: list[Row]) -> int | None:
    """The row of names: the last one that has no scores, above the first that has."""
    for index, (header, below) in enumerate(pairwise(rows[:MOST_TITLE_ROWS])):
        columns = _player_columns(header)
        scores = sum(read_score(below[column]) is not None for column in columns)
        words = sum(read_number(header[column]) is None for column in columns)
        if len(columns) >= 2 and scores and 2 * words > len(columns):
            return index
    return None


def _column_per_player(header: Row, rows: list[Row], rules: Rules, cells: Cells | None) -> Tally:
    columns = _player_columns(header)[: MOST_PLAYERS + 1]
    tally = Tally(names=[header[column] for column in columns])
    for row in rows:
        _check_width(row, header)
        for column in range(columns[0], len(header.cells)):
            if row[column] and not header[column]:
                raise Unreadable(text("Row {row} has a score under no name.", row=row.number))
    rows = [row for row in rows if row.cells != header.cells]
    labelled = any(map(is_total_label, rows[-1].cells))
    numbered = columns[0] or "round" in (HEADERS.get(plain(cell)) for cell in header.cells)
    if labelled or (not numbered and cells != "totals" and _adds_up(rows, columns)):
        closing = rows.pop()
        tally.closing = [
            (closing.number, header[c], closing[c])
            for c in columns
            if not is_total_label(closing[c])
        ]
        if not labelled:
            tally.remarks.append(
                text(
                    "Row {row} is the sum of the rows above, so it was read as the totals.",
                    row=closing.number,
                )
            )
    if cells is None and _look_like_totals(rows, columns, rules):
        raise PointsOrTotals(
            text(
                "Rows {first} to {last}: no column ever falls, so these may be running totals "
                "rather than each turn's points.",
                first=rows[0].number,
                last=rows[-1].number,
            )
        )
    totals = dict.fromkeys(columns, 0)
    for row in rows:
        for column in columns:
            points = row[column]
            if cells == "totals" and (total := read_number(points)) is not None:
                points, totals[column] = str(total - totals[column]), total
            tally.turns.append((row.number, {"player": header[column], "points": points}))
    while tally.turns and not tally.turns[-1][1]["points"]:
        tally.turns.pop()
    for _, stated in tally.turns:
        stated["points"] = stated["points"] or "skip"
    return tally


def _numbers(rows: list[Row], column: int) -> list[int]:
    return [value for row in rows if (value := read_number(row[column])) is not None]


def _adds_up(rows: list[Row], columns: list[int]) -> bool:
    """Whether an unlabelled last row is the totals. If only some columns say so, ask."""
    above = [[value for value in _numbers(rows[:-1], column) if value] for column in columns]
    sums = [sum(a) == read_number(rows[-1][c]) for a, c in zip(above, columns, strict=True)]
    if all(sums):
        return any(len(values) > 1 for values in above)
    if any(fits and len(values) > 2 for fits, values in zip(sums, above, strict=True)):
        raise Unreadable(
            text(
                "Row {row} may be a round or the totals. Add a first column “Round” that "
                "numbers the rounds and says “Total” for the totals.",
                row=rows[-1].number,
            )
        )
    return False


def _look_like_totals(rows: list[Row], columns: list[int], rules: Rules) -> bool:
    numbers = [_numbers(rows, column) for column in columns]

    def falls(before: int, after: int) -> bool:
        penalised = before - rules.zilch_penalty
        return after < before and after != (
            penalised if rules.negative_totals else max(penalised, 0)
        )

    return (
        len(rows) >= ROUNDS_TO_SUSPECT_TOTALS
        and any(any(values[:-1]) for values in numbers)  # or both readings agree
        and not any(falls(*pair) for values in numbers for pair in pairwise([0, *values]))
    )
