"""A sheet laid out as on paper: a column per player and a row per round."""

from itertools import pairwise
from typing import Literal

from ..engine.errors import Unreadable
from ..engine.players import MOST_PLAYERS
from ..engine.rules import Rules
from ..engine.wording import quoted, text
from .cells import HEADERS, Row, is_total_label, plain, read_number, read_score
from .tally import MOST_TITLE_ROWS, Tally, after_the_totals, check_width

Cells = Literal["points", "totals"]
ROUNDS_TO_SUSPECT_TOTALS = 4


class PointsOrTotals(Unreadable):
    """The cells can be read two ways, and somebody must say which."""


def names_row(rows: list[Row]) -> int | None:
    """The row of names: the last one that has no scores, above the first that has."""
    for index, (header, below) in enumerate(pairwise(rows[:MOST_TITLE_ROWS])):
        columns = _player_columns(header)
        scores = sum(read_score(below[column]) is not None for column in columns)
        words = sum(read_number(header[column]) is None for column in columns)
        if len(columns) >= 2 and scores and 2 * words > len(columns):
            return index
    return None


def read_paper(header: Row, rows: list[Row], rules: Rules, cells: Cells | None) -> Tally:
    columns = _player_columns(header)[: MOST_PLAYERS + 1]
    _check_columns(header, rows, columns)
    tally = Tally(names=[header[column] for column in columns])
    rows, closing = _at_the_total_row([row for row in rows if row.cells != header.cells], columns)
    if cells is None and _look_like_totals(rows, columns, rules):
        raise PointsOrTotals(
            text(
                "Rows {first} to {last}: no column ever falls, so these may be running totals "
                "rather than each turn's points.",
                first=rows[0].number,
                last=rows[-1].number,
            )
        )
    if not closing and cells != "totals" and _ends_in_sums(header, rows, columns):
        closing = rows.pop()
        tally.remarks.append(
            text(
                "Row {row} is the sum of the rows above, so it was read as the totals.",
                row=closing.number,
            )
        )
    if closing:
        stated_in = (column for column in columns if not is_total_label(closing[column]))
        tally.closing = [(closing.number, header[column], closing[column]) for column in stated_in]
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


def _player_columns(header: Row) -> list[int]:
    meanings = {index: HEADERS.get(plain(cell)) for index, cell in enumerate(header.cells) if cell}
    if "points" in meanings.values():
        return []  # a row per turn that lacks its players, not somebody called Points
    return [index for index, word in meanings.items() if word not in ("round", "player", "note")]


def _check_columns(header: Row, rows: list[Row], columns: list[int]) -> None:
    for column in columns:
        if is_total_label(header[column]):
            raise Unreadable(
                text(
                    "Row {row}: the column {name} may be a player or a sum. Rename or remove it.",
                    row=header.number,
                    name=quoted(header[column]),
                )
            )
    for row in rows:
        check_width(row, header)
        for column in range(columns[0], len(header.cells)):
            if row[column] and not header[column]:
                raise Unreadable(text("Row {row} has a score under no name.", row=row.number))


def _at_the_total_row(rows: list[Row], columns: list[int]) -> tuple[list[Row], Row | None]:
    """The rounds, and the row labelled as totals if there is one."""
    for index, row in enumerate(rows):
        if any(map(is_total_label, row.cells)):
            for below in rows[index + 1 :]:
                if any(read_score(below[column]) is not None for column in columns):
                    raise after_the_totals(below.number)
            return rows[:index], row
    while len(rows) > 1 and not any(rows[-1][column] for column in columns):
        rows.pop()
    return rows, None


def _numbers(rows: list[Row], column: int) -> list[int]:
    return [value for row in rows if (value := read_number(row[column])) is not None]


def _ends_in_sums(header: Row, rows: list[Row], columns: list[int]) -> bool:
    """Whether a last row without a label is the totals. Where signs are mixed, ask."""
    labels = [
        c
        for c in range(len(header.cells))
        if c < columns[0] or HEADERS.get(plain(header[c])) == "round"
    ]
    *earlier, last = (any(char.isdigit() for c in labels for char in row[c]) for row in rows)
    if last:
        return False
    lost_its_number = bool(earlier) and all(earlier)
    above = [[value for value in _numbers(rows[:-1], column) if value] for column in columns]
    sums = [sum(a) == read_number(rows[-1][c]) for a, c in zip(above, columns, strict=True)]
    if all(sums):
        return lost_its_number or any(len(values) > 1 for values in above)
    if lost_its_number or any(fits and len(a) > 2 for fits, a in zip(sums, above, strict=True)):
        raise Unreadable(
            text(
                "Row {row} may be a round or the totals. In a first column “Round”, give it its "
                "number or write “Total”.",
                row=rows[-1].number,
            )
        )
    return False


def _look_like_totals(rows: list[Row], columns: list[int], rules: Rules) -> bool:
    return (
        len(rows) >= ROUNDS_TO_SUSPECT_TOTALS
        and any(any(_numbers(rows, column)[:-1]) for column in columns)  # or both readings agree
        and not any(_falls(rows, column, rules) for column in columns)
    )


def _falls(rows: list[Row], column: int, rules: Rules) -> bool:
    """Other than by a penalty, which may hide behind a zilch that is written as a word."""
    total, unseen_zilch = 0, False
    for row in rows:
        score = read_score(row[column])
        if not isinstance(score, int):
            unseen_zilch |= score == "zilch"
            continue
        least = total - rules.zilch_penalty
        least = least if rules.negative_totals else max(least, 0)
        if score < total and not (score == least or (unseen_zilch and score > least)):
            return True
        total, unseen_zilch = score, False
    return False
