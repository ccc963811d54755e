"""The role of each row and column of a block, as far as it shows without playing the games."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from enum import IntEnum
from functools import cached_property

from scorekeeper.engine.errors import Unreadable
from scorekeeper.engine.players import MAX_PLAYERS, name_key
from scorekeeper.engine.wording import quoted, text
from scorekeeper.formats.cells import read_score
from scorekeeper.spreadsheets.dates import find_date
from scorekeeper.spreadsheets.text_tables import is_rule
from scorekeeper.spreadsheets.words import (
    ColumnRole,
    RowRole,
    is_figure_label,
    is_game_label,
    is_heading,
    is_total_label,
    name_and_kind,
    round_number,
)
from scorekeeper.tallies.blocks import Block, Overrides, keys_of
from scorekeeper.tallies.columns import SCORING, TallyColumn, read_columns
from scorekeeper.tallies.contents import Cells, is_label, is_score, regular_names
from scorekeeper.tallies.shapes import heading_rows, is_turn_list

TURN_ROWS = (RowRole.TURNS, RowRole.NEW_GAME)
MIN_WORDS_IN_A_REMARK = 2


class Break(IntEnum):
    """A sign that a row may begin another game, from the weakest to the strongest."""

    PAUSE = 1  # an empty row, or another date
    TOTALS = 2
    HEADINGS = 3
    HEADINGS_APART = 4
    CERTAIN = 5


@dataclass
class Layout:
    block: Block
    overrides: Overrides
    rows: list[RowRole] = field(init=False)
    columns: list[TallyColumn] = field(init=False)

    def __post_init__(self) -> None:
        block, top = self.block, self._heading_rows()
        first, row_per_turn = max(top, default=-1) + 1, is_turn_list(block)
        repeats = {tuple(keys_of(block.rows[row])) for row in top}
        self.rows = [RowRole.HEADING if row in top else RowRole.LEFT_OUT for row in range(first)]
        self.rows += [
            RowRole.HEADING
            if tuple(keys_of(block.rows[row])) in repeats
            else _role_by_label(labels, block.scale)
            for row, labels in enumerate(self._without_names(top, first), start=first)
        ]
        self._apply_overrides()
        body = [row for row, role in enumerate(self.rows) if role in TURN_ROWS]
        scored = [row for row in body if row_per_turn or block.has_scores[row]]
        self.columns = read_columns(block, top, scored, self.overrides, row_per_turn=row_per_turn)
        self._leave_out_remarks(body)
        self._refine_by_round_numbers(first)
        self._apply_overrides()

    @cached_property
    def row_per_turn(self) -> bool:
        """Whether each row is one turn, rather than a round."""
        return self.column(ColumnRole.PLAYER) is not None

    @cached_property
    def scoring(self) -> list[int]:
        stating = (*SCORING, ColumnRole.PLAY)
        return [index for index, column in enumerate(self.columns) if column.role in stating]

    @cached_property
    def _first_of_role(self) -> dict[ColumnRole, int]:
        return {column.role: index for index, column in reversed(list(enumerate(self.columns)))}

    def column(self, role: ColumnRole) -> int | None:
        return self._first_of_role.get(role)

    def cell(self, row: int, role: ColumnRole) -> str:
        column = self.column(role)
        return "" if column is None else self.block.rows[row][column]

    def round(self, row: int) -> int | None:
        return round_number(self.cell(row, ColumnRole.ROUND))

    def player_key(self, row: int) -> str:
        return name_key(self.cell(row, ColumnRole.PLAYER))

    def is_overridden(self, row: int) -> bool:
        return self.overrides.get(self.block.row_key(row)) in set(RowRole)

    def _apply_overrides(self) -> None:
        for row in filter(self.is_overridden, range(len(self.rows))):
            self.rows[row] = RowRole(self.overrides[self.block.row_key(row)])

    def _heading_rows(self) -> list[int]:
        """List the rows of headings, the one with the names first. The user's choice leads."""
        block = self.block
        override = [self.overrides.get(block.row_key(row)) for row in range(len(block.rows))]
        found = [row for row in heading_rows(block) if override[row] in (None, RowRole.HEADING)]
        chosen = [row for row, role in enumerate(override) if role == RowRole.HEADING]
        last = max(found, default=min(chosen, default=0))
        return list(dict.fromkeys([*(row for row in chosen if row <= last + 1), *found]))

    def _without_names(self, top: list[int], first: int) -> Iterator[Cells]:
        """Yield the rows from `first` on with players' names masked, since one may be "Total"."""
        block, names = self.block, list[set[str]]()
        headings = {name_key(cell) for row in top for cell in block.rows[row]}
        for sample, column in zip(block.samples, block.turned.rows, strict=True):
            is_text = 2 * sum(map(is_label, sample)) > len(sample)
            names.append((regular_names(column[first:]) | headings) - {""} if is_text else set())
        for row in block.rows[first:]:
            yield [
                "?" if own and name_key(c) in own else c for c, own in zip(row, names, strict=True)
            ]

    def _leave_out_remarks(self, body: list[int]) -> None:
        """Leave out rows of words around the scores. Words among them stay, to be reported."""
        cells = self.block.rows
        scored = (row for row in body if any(cells[row][column] for column in self.scoring))
        last = max((row for row in scored if self.block.has_scores[row]), default=0)
        players = {self.player_key(row) for row in body[:20] if row <= last}
        all_have_played = sum(row <= last for row in body) > len(players)
        for row in body:
            stated = [cells[row][column] for column in self.scoring if cells[row][column]]
            if self.row_per_turn:
                player = self.cell(row, ColumnRole.PLAYER)
                stranger = all_have_played and row > last and name_key(player) not in players
                sets_up = self.cell(row, ColumnRole.SEATING) or self.cell(row, ColumnRole.RESULT)
                remark = not stated and (not player or stranger) and not sets_up
            else:
                wordy = not any(map(_may_be_a_score, stated))
                remark = wordy and (row > last or (not stated and self.round(row) is None))
            if remark:
                self.rows[row] = RowRole.LEFT_OUT

    def _refine_by_round_numbers(self, first: int) -> None:
        """Take a numbered row of dice for a turn, but no unnumbered row under the totals."""
        numbered = summed = False
        for row, role in enumerate(self.rows[first:], start=first):
            if role is RowRole.HEADING:
                numbered = summed = False
            elif self.round(row) is not None and self.cell(row, ColumnRole.PLAY):
                self.rows[row] = RowRole.TURNS
            elif role is RowRole.TURNS and self.round(row) is None and numbered and summed:
                # In a list of turns, only the first of the totals may have a label.
                more_totals = self.row_per_turn and not self.cell(row, ColumnRole.ROUND)
                self.rows[row] = RowRole.TOTALS if more_totals else RowRole.LEFT_OUT
            elif role is not RowRole.LEFT_OUT:
                summed = role is RowRole.TOTALS
                numbered = numbered if summed else self.round(row) is not None

    def check(self) -> None:
        """Raise Unreadable unless every number has a meaning."""
        block, seen = self.block, dict[tuple[str, ColumnRole], int]()
        for index, column in enumerate(self.columns):
            has_owner = self.row_per_turn or column.name
            if column.role is ColumnRole.UNKNOWN or (column.role in SCORING and not has_owner):
                raise self._unknown_column_error(index)
            role = ColumnRole.POINTS if column.role is ColumnRole.SCORES else column.role
            other = seen.setdefault((name_key(column.name), role), index)
            if other != index and role is not ColumnRole.LEFT_OUT:
                both = {"first": block.column_name(other), "second": block.column_name(index)}
                if not column.name:
                    raise Unreadable(
                        text("{first} and {second} mean the same. Leave one out.", **both)
                    )
                reason = text(
                    "{first} and {second} are both for {name}. Change one name, or leave one out.",
                    name=quoted(column.name),
                    **both,
                )
                raise Unreadable(reason)

    def _unknown_column_error(self, index: int) -> Unreadable:
        column, block = self.columns[index], self.block
        if heading := column.heading or column.kind:
            reason = text(
                "{line}: is {heading} a player or a total?",
                line=block.column_name(index),
                heading=quoted(heading),
            )
            return Unreadable(reason)
        rows = (
            r for r, role in enumerate(self.rows) if role is RowRole.TURNS and block.rows[r][index]
        )
        reason = text(
            "{line} has more cells than the top row, or a score with no name above it. A "
            "number such as 1,050 may need quotes.",
            line=block.row_name(next(rows, 0)),
        )
        return Unreadable(reason)

    @property
    def is_tally(self) -> bool:
        names = {self.columns[column].name for column in self.scoring}
        # Too little tells players called Points and Total from a table without names.
        unnamed = all(map(is_heading, names)) and self.is_inconclusive
        return bool(self.scoring) and not unnamed

    @property
    def cells_override(self) -> str | None:
        """What the user has said that the scores are: "points", "totals" or "results"."""
        said = self.overrides.get(f"{self.block.key}:cells", self.overrides.get("cells"))
        return said if said in ("points", "totals", "results") else None

    @property
    def is_inconclusive(self) -> bool:
        """Whether it has one player or one unnumbered round, as a summary or a price list has."""
        if self.row_per_turn:
            players = list(map(self.player_key, self.turn_rows))
            one_round = len(players) == len(set(players))
        elif len({self.columns[column].name for column in self.scoring}) == 1:
            return True
        else:
            one_round = len(self.turn_rows) <= 1
        bare = self.column(ColumnRole.ROUND) is None and self.column(ColumnRole.PLAY) is None
        return bare and one_round

    def breaks(self) -> Iterator[tuple[int, Break]]:
        """Yield the rows of turns that may begin another game, each with its sign."""
        last: int | None = None
        goes_round = False
        played: set[tuple[int | None, str]] = set()
        labels = dict.fromkeys((ColumnRole.GAME, ColumnRole.DATE), "")
        for row in self.turn_rows:
            now = {
                ColumnRole.GAME: self.cell(row, ColumnRole.GAME) or labels[ColumnRole.GAME],
                ColumnRole.DATE: _day(self.cell(row, ColumnRole.DATE)) or labels[ColumnRole.DATE],
            }
            changed = {kind for kind in labels if labels[kind] and now[kind] != labels[kind]}
            turn = (self.round(row), self.player_key(row))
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
        return [row for row, role in enumerate(self.rows) if role in TURN_ROWS]

    def _break(self, last: int, row: int, changed: set[ColumnRole], *, again: bool) -> Break | None:
        if self.is_overridden(row):
            return Break.CERTAIN if self.rows[row] is RowRole.NEW_GAME else None
        between = range(last + 1, row)
        titled = any(is_game_label(cell) for above in between for cell in self.block.rows[above])
        set_up = self.cell(row, ColumnRole.SEATING)
        # In a game with a `game` column, a repeated first round is a slip.
        restarts = again and not self.cell(row, ColumnRole.GAME)
        if ColumnRole.GAME in changed or titled or set_up or restarts:
            return Break.CERTAIN
        if self.round(row) is not None or self.cell(row, ColumnRole.GAME):
            return None
        roles = {self.rows[above] for above in between}
        apart = any(self.block.has_gap_before(below) for below in range(last + 1, row + 1))
        if RowRole.HEADING in roles:
            return Break.HEADINGS_APART if apart else Break.HEADINGS
        if RowRole.TOTALS in roles:
            return Break.TOTALS
        return Break.PAUSE if apart or changed else None


def _may_be_a_score(cell: str) -> bool:
    """Tell a score, even one mistyped as "6OO", from a remark such as "Åsa won with 10 100"."""
    words = sum(word.isalpha() for word in cell.split())
    mistyped = words < MIN_WORDS_IN_A_REMARK and any(map(str.isdigit, cell))
    return mistyped or read_score(cell) is not None


def _day(cell: str) -> str:
    sheet_date = find_date(cell, month_first=False) if cell else None
    return str(sheet_date.moment.date()) if sheet_date else ""


def _role_by_label(row: Cells, scale: int) -> RowRole:
    cells = [cell for cell in row if cell]
    scores = (is_score(cell, scale) for cell in cells)
    if all(map(is_rule, cells)) or (is_game_label(cells[0]) and not any(scores)):
        return RowRole.LEFT_OUT
    own_total = (parts := name_and_kind(cells[0])) and is_total_label(parts[1])
    if any(map(is_total_label, cells)) or own_total:
        return RowRole.TOTALS
    is_figure = is_figure_label(cells[0]) and not is_score(cells[0], scale)
    return RowRole.LEFT_OUT if is_figure else RowRole.TURNS
