"""A table's rows and columns, as far as they can be told apart without playing its games."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from enum import IntEnum
from functools import cached_property

from scorekeeper.engine.errors import Unreadable
from scorekeeper.engine.players import MAX_PLAYERS, name_key
from scorekeeper.engine.wording import quoted, text
from scorekeeper.tallies.columns import SCORING, Field, Told, read_columns
from scorekeeper.tallies.dates import date_in
from scorekeeper.tallies.tables import (
    Cells,
    Table,
    has_scores,
    keys_of,
    names_row,
    recurring_names,
    turns_heading,
)
from scorekeeper.tallies.words import (
    Column,
    Row,
    is_figure_label,
    is_game_label,
    is_heading,
    is_score,
    is_total_label,
    meaning_of,
    name_and_kind,
    round_number,
)


class Break(IntEnum):
    """What comes before a row that may begin another game, the weakest sign first."""

    PAUSE = 1  # an empty row, or another date
    TOTALS = 2
    HEADINGS = 3
    HEADINGS_APART = 4
    CERTAIN = 5


@dataclass
class Layout:
    table: Table
    told: Told
    rows: list[Row] = field(init=False)
    fields: list[Field] = field(init=False)

    def __post_init__(self) -> None:
        cells, top = self.table.rows, self._headings()
        first = top[-1] + 1 if top else 0
        repeats = {tuple(keys_of(cells[row])) for row in top}
        self.rows = [Row.HEADING if row in top else Row.LEFT_OUT for row in range(first)]
        self.rows += [
            Row.HEADING if tuple(keys_of(row)) in repeats else _by_label(row)
            for row in cells[first:]
        ]
        self._obey()
        body = [row for row, role in enumerate(self.rows) if role in (Row.TURNS, Row.NEW_GAME)]
        by_turn = turns_heading(self.table) is not None or (
            names_row(self.table) is None and recurring_names(self.table) is not None
        )
        scored = body if by_turn else [row for row in body if has_scores(cells[row])]
        self.fields = read_columns(self.table, top, scored, self.told, by_turn=by_turn)
        self._leave_out_remarks(body)
        self._settle_by_numbers(first)
        self._obey()

    @cached_property
    def by_turn(self) -> bool:
        """Whether each row is one turn, rather than a round."""
        return self.column(Column.PLAYER) is not None

    @cached_property
    def scoring(self) -> list[int]:
        stating = (*SCORING, Column.PLAY)
        return [column for column, own in enumerate(self.fields) if own.role in stating]

    @cached_property
    def _first_of_role(self) -> dict[Column, int]:
        return {own.role: column for column, own in reversed(list(enumerate(self.fields)))}

    def column(self, role: Column) -> int | None:
        return self._first_of_role.get(role)

    def cell(self, row: int, role: Column) -> str:
        column = self.column(role)
        return "" if column is None else self.table.rows[row][column]

    def round(self, row: int) -> int | None:
        return round_number(self.cell(row, Column.ROUND))

    def is_told(self, row: int) -> bool:
        return self.told.get(self.table.row_key(row)) in set(Row)

    def _obey(self) -> None:
        for row in filter(self.is_told, range(len(self.rows))):
            self.rows[row] = Row(self.told[self.table.row_key(row)])

    def _headings(self) -> list[int]:
        cells = self.table.rows
        said = [self.told.get(self.table.row_key(row)) for row in range(len(cells))]
        top = turns_heading(self.table)
        if top is None and (top := names_row(self.table)) is not None:
            # Such as "Points" and "Total" under each name, or over each group of them.
            beside = [row for row in (top - 1, top + 1) if row >= 0 and _only_kinds(cells[row])]
            found = sorted([top, *beside])
        elif top is None:
            first = next((row for row, own in enumerate(cells) if has_scores(own)), 0)
            found = [first - 1] if first and sum(map(bool, cells[first - 1])) > 1 else []
        else:
            found = [top]
        found = [row for row in found if said[row] in (None, Row.HEADING)]
        told = [row for row, role in enumerate(said) if role == Row.HEADING]
        last = max(found, default=min(told, default=0))
        return sorted({*found, *(row for row in told if row <= last + 1)})

    def _leave_out_remarks(self, body: list[int]) -> None:
        """Words among the scores are a mistake to be named; around them, they are a remark."""
        cells = self.table.rows
        last = max((row for row in body if has_scores(cells[row])), default=0)
        players = {name_key(self.cell(row, Column.PLAYER)) for row in body[:20] if row <= last}
        came_round = sum(row <= last for row in body) > len(players)
        for row in body:
            stated = [cells[row][column] for column in self.scoring if cells[row][column]]
            if self.by_turn:
                player = self.cell(row, Column.PLAYER)
                stranger = came_round and row > last and name_key(player) not in players
                remark = not stated and (not player or stranger) and not self._sets_up(row)
            else:
                wordy = not any(is_score(cell) or any(map(str.isdigit, cell)) for cell in stated)
                remark = wordy and (row > last or (not stated and self.round(row) is None))
            if remark:
                self.rows[row] = Row.LEFT_OUT

    def _settle_by_numbers(self, first: int) -> None:
        """A row of dice is a turn, whoever is named. An unnumbered one under the totals is not."""
        numbered = summed = False
        for row in range(first, len(self.rows)):
            if self.rows[row] is Row.HEADING:
                numbered = summed = False
            elif self.round(row) is not None and self.cell(row, Column.PLAY):
                self.rows[row] = Row.TURNS
            elif self.rows[row] is Row.TURNS and self.round(row) is None and numbered and summed:
                self.rows[row] = Row.TOTALS if self._goes_on_summing(row) else Row.LEFT_OUT
            elif self.rows[row] is not Row.LEFT_OUT:
                summed = self.rows[row] is Row.TOTALS
                numbered = numbered if summed else self.round(row) is not None

    def _goes_on_summing(self, row: int) -> bool:
        """In a list of turns, only the first player's total may have the label."""
        return self.by_turn and not self.cell(row, Column.ROUND)

    def _sets_up(self, row: int) -> bool:
        return bool(self.cell(row, Column.SEATING) or self.cell(row, Column.RESULT))

    def check(self) -> None:
        """Raises Unreadable unless every number has a meaning."""
        table, seen = self.table, dict[tuple[str, Column], int]()
        for column, own in enumerate(self.fields):
            if own.role is Column.UNKNOWN or (own.role in SCORING and not self._has_owner(own)):
                raise self._unknown(column)
            role = Column.POINTS if own.role is Column.SCORES else own.role
            other = seen.setdefault((name_key(own.name), role), column)
            if other != column and role is not Column.LEFT_OUT:
                raise Unreadable(
                    text(
                        "{first} and {second} mean the same. Leave one out.",
                        first=table.column_name(other),
                        second=table.column_name(column),
                    )
                )

    def _has_owner(self, own: Field) -> bool:
        return self.by_turn or bool(own.name)

    def _unknown(self, column: int) -> Unreadable:
        own, table = self.fields[column], self.table
        if heading := own.name or own.kind:
            return Unreadable(
                text(
                    "{line}, {heading}, may be a player or a sum.",
                    line=table.column_name(column),
                    heading=quoted(heading),
                )
            )
        rows = (
            r for r, cells in enumerate(table.rows) if self.rows[r] is Row.TURNS and cells[column]
        )
        return Unreadable(
            text(
                "{line} has more cells than the header, or a score under no name. A number such "
                "as 1,050 may need quotes.",
                line=table.row_name(next(rows, 0)),
            )
        )

    @property
    def is_tally(self) -> bool:
        names = {name_key(self.fields[column].name) for column in self.scoring}
        return bool(self.scoring) and (self.by_turn or len(names) > 1 or self._has_unknown(names))

    def _has_unknown(self, names: set[str]) -> bool:
        return any(names) and self.column(Column.UNKNOWN) is not None

    def breaks(self) -> Iterator[tuple[int, Break]]:
        """The rows of turns before which another game may begin."""
        last: int | None = None
        goes_round = False
        played: set[tuple[int | None, str]] = set()
        labels = dict.fromkeys((Column.GAME, Column.DATE), "")
        for row, role in enumerate(self.rows):
            if role not in (Row.TURNS, Row.NEW_GAME):
                continue
            now = {
                Column.GAME: self.cell(row, Column.GAME) or labels[Column.GAME],
                Column.DATE: _day(self.cell(row, Column.DATE)) or labels[Column.DATE],
            }
            changed = {kind for kind in labels if labels[kind] and now[kind] != labels[kind]}
            turn = (self.round(row), name_key(self.cell(row, Column.PLAYER)))
            if last is not None:
                before = self.round(last)
                # A list sorted by player starts over for each, and never changes player mid-round.
                starts_over = turn in played or (goes_round and before != 1)
                again = turn[0] == 1 and before is not None and starts_over
                again = again and self._round_after(row) != (before or 0) + 2  # or it is a slip
                goes_round = not again and (goes_round or before == turn[0])
                if sign := self._break(last, row, changed, again=again):
                    yield row, sign
                    played = set() if sign is Break.CERTAIN else played
            last, labels = row, now
            played.add(turn)

    def _round_after(self, row: int) -> int | None:
        later = map(self.round, range(row, min(row + MAX_PLAYERS + 1, len(self.rows))))
        return next((number for number in later if number != self.round(row)), None)

    @cached_property
    def turn_rows(self) -> list[int]:
        return [row for row, role in enumerate(self.rows) if role in (Row.TURNS, Row.NEW_GAME)]

    def _break(self, last: int, row: int, changed: set[Column], *, again: bool) -> Break | None:
        if self.is_told(row):
            return Break.CERTAIN if self.rows[row] is Row.NEW_GAME else None
        between = range(last + 1, row)
        titled = any(is_game_label(cell) for above in between for cell in self.table.rows[above])
        set_up = self.cell(row, Column.SEATING)
        # In a game with a `game` column, a repeated first round is a slip.
        if (
            Column.GAME in changed
            or titled
            or set_up
            or (again and not self.cell(row, Column.GAME))
        ):
            return Break.CERTAIN
        if self.round(row) is not None or self.cell(row, Column.GAME):
            return None
        roles = {self.rows[above] for above in between}
        apart = any(self.table.has_gap_before(below) for below in range(last + 1, row + 1))
        if Row.HEADING in roles:
            return Break.HEADINGS_APART if apart else Break.HEADINGS
        if Row.TOTALS in roles:
            return Break.TOTALS
        return Break.PAUSE if apart or changed else None


def _day(cell: str) -> str:
    dated = date_in(cell, month_first=False) if cell else None
    return str(dated.moment.date()) if dated else ""


def _only_kinds(row: Cells) -> bool:
    cells = [cell for cell in row if cell]
    scoring = [cell for cell in cells if meaning_of(cell) in (Column.POINTS, Column.TOTAL)]
    return len(scoring) > 1 and all(map(is_heading, cells))


def _by_label(row: Cells) -> Row:
    cells = [cell for cell in row if cell]
    if not cells or (not has_scores(row) and is_game_label(cells[0])):
        return Row.LEFT_OUT
    own_total = (parts := name_and_kind(cells[0])) and is_total_label(parts[1])
    if any(map(is_total_label, cells)) or own_total:
        return Row.TOTALS
    return Row.LEFT_OUT if is_figure_label(cells[0]) and not is_score(cells[0]) else Row.TURNS
