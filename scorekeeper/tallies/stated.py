"""What the rows of one game state, whichever way they are laid out."""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from difflib import get_close_matches

from scorekeeper.engine.actions import TableChange, read_action
from scorekeeper.engine.errors import Refusal, Unreadable
from scorekeeper.engine.players import MAX_PLAYERS, Seat, name_key, read_name, read_seats
from scorekeeper.engine.rules import Rules, read_rules_code
from scorekeeper.engine.wording import Text, quoted, text
from scorekeeper.formats.cells import plain, read_number, read_score
from scorekeeper.formats.game_file import read_id, read_json
from scorekeeper.tallies.columns import SCORING
from scorekeeper.tallies.dates import is_date
from scorekeeper.tallies.layout import Layout
from scorekeeper.tallies.tables import Place
from scorekeeper.tallies.words import (
    Column,
    Row,
    flags_a_zilch,
    is_error,
    is_total_label,
    name_and_kind,
)
from scorekeeper.tallies.workbooks import NO_VALUE

Score = int | str | None  # points; or "zilch", "skip" or "over"; or nothing
_YES = ("1", "true", "yes", "y", "x", "ja", "sant")


@dataclass(frozen=True, slots=True)
class StatedTurn:
    player: str
    places: dict[Column, Place]
    points: Score = None
    total: Score = None
    penalty: Score = None
    play: str = ""
    result: str = ""
    stakes_dice: int = 0
    filler: bool = False  # a blank or a dash, which after the end is no turn
    row: int = field(default=0, compare=False)  # in its table
    listed_after: str = ""  # the player whose row stands, wrongly, before it
    next_total: int | None = field(default=None, compare=False)  # the same player's

    def place(self, *roles: Column) -> Place:
        """Of the first of `roles` that the sheet has."""
        wanted = (*roles, Column.PLAY, Column.POINTS, Column.TOTAL)
        return next(self.places[role] for role in wanted if role in self.places)

    @property
    def is_blank(self) -> bool:
        return self.points is None and not self.play and not self.result


@dataclass(frozen=True, slots=True)
class StatedSum:
    side: str  # a player or a team; blank for everyone together
    total: int
    place: Place


@dataclass(frozen=True, slots=True)
class StatedChange:
    action: TableChange
    place: Place


Stated = StatedTurn | StatedSum | StatedChange


@dataclass(slots=True)
class Tally:
    rules: Rules
    seats: tuple[Seat, ...] = ()
    stated: list[Stated] = field(default_factory=list)
    id: str | None = None
    guesses: list[Text] = field(default_factory=list)


class AtCell(Unreadable):
    def __init__(self, error: Unreadable | Refusal, place: Place) -> None:
        super().__init__(text("Row {row}: {reason}", row=place[0], reason=error.reason))
        self.place, self.cause = place, error.reason


@contextmanager
def naming(place: Place) -> Iterator[None]:
    try:
        yield
    except (Unreadable, Refusal) as error:
        raise AtCell(error, place) from None


class TallyReader:
    """`scores` is what the columns hold that could be either points or totals."""

    def __init__(self, layout: Layout, scores: Column, rules: Rules) -> None:
        self.layout, self.table, self.rules = layout, layout.table, rules
        self.roles = [scores if own.role is Column.SCORES else own.role for own in layout.fields]
        self.meant: dict[str, str] = {}
        self.owned: dict[str, dict[Column, int]] = {}
        for column, own in enumerate(layout.fields):
            if self.roles[column] in SCORING or (layout.by_turn and own.role != Column.LEFT_OUT):
                self.owned.setdefault(name_key(own.name), {})[self.roles[column]] = column

    def read(self, rows: Sequence[int], totals: frozenset[int]) -> Tally:
        """`totals` are the rows to be read as totals, besides those that say so."""
        totals |= {row for row in rows if self.layout.rows[row] is Row.TOTALS}
        turns = [row for row in rows if row not in totals]
        if self.layout.column(Column.SEATING) is None:
            self.meant = _misspelt([self.layout.cell(row, Column.PLAYER) for row in turns])
        tally = self._seated(turns)
        tally.guesses = [
            text("{written} was read as {name}.", written=quoted(written), name=name)
            for written, name in self.meant.items()
        ]
        above: list[Stated] = []
        finals: dict[str, StatedSum] = {}
        for row in self._in_order(rows, totals):
            for columns in self.owned.values():
                name = self._name(row, columns)
                if row in totals:
                    begun = any(isinstance(one, StatedTurn) for one in tally.stated[:MAX_PLAYERS])
                    sums = self._sum(row, columns, name, Column.TOTAL, Column.POINTS)
                    (tally.stated if begun else above).extend(sums)
                    continue
                tally.stated += self._changes(row, Column.BEFORE)
                tally.stated.append(self._turn(row, columns, name))
                tally.stated += self._changes(row, Column.AFTER)
                for final in self._sum(row, columns, name, Column.FINAL):
                    finals[name] = final
        tally.stated = [*self._played(tally.stated), *above, *finals.values()]
        return tally

    def _in_order(self, rows: Sequence[int], totals: frozenset[int]) -> Sequence[int]:
        """A list may be sorted by player."""
        turns = [row for row in rows if row not in totals]
        rounds = [self.layout.round(row) or 0 for row in turns]
        places = {(r, self.layout.cell(row, Column.PLAYER)) for r, row in zip(rounds, turns)}  # noqa: B905
        one_each = all(rounds) and len(places) == len(turns)
        if not one_each or rounds == sorted(rounds) or not self.layout.by_turn:
            return rows
        return sorted(rows, key=lambda row: (row in totals, self.layout.round(row) or 0))

    def _name(self, row: int, columns: dict[Column, int]) -> str:
        if self.layout.by_turn:
            name = self.table.rows[row][columns[Column.PLAYER]]
            return self.meant.get(name, name)
        return self.layout.fields[next(iter(columns.values()))].name

    def _seated(self, rows: Sequence[int]) -> Tally:
        layout, tally = self.layout, Tally(self.rules)
        seats: dict[str, dict[str, str]] = {}
        for row in rows if layout.by_turn else [0]:
            for columns in self.owned.values():
                column = columns.get(Column.PLAYER, next(iter(columns.values())))
                with naming(self.table.place(row, column)):
                    if layout.by_turn:
                        self._set_up(tally, row)
                    if not tally.seats and (name := self._name(row, columns)):
                        _seat(seats, name, layout.cell(row, Column.TEAM) if layout.by_turn else "")
        tally.seats = tally.seats or read_seats(list(seats.values()))
        return tally

    def _set_up(self, tally: Tally, row: int) -> None:
        if code := self.layout.cell(row, Column.RULES):
            tally.rules = read_rules_code(code)
        if seating := self.layout.cell(row, Column.SEATING):
            tally.seats = read_seats(read_json(seating))
            if stated := self.layout.cell(row, Column.ID):
                tally.id = read_id(stated.removeprefix("#"))

    def _score(self, row: int, column: int | None) -> Score:
        cell = "" if column is None else self.table.rows[row][column]
        if (score := read_score(cell)) is not None or not cell:
            return score
        assert column is not None
        with naming(self.table.place(row, column)):
            if cell == NO_VALUE:
                raise Unreadable(text("A formula has no value yet. Open the file and save it."))
            raise Unreadable(
                text("{cell} is not a whole number, “zilch”, “over” or “skip”.", cell=quoted(cell))
            )

    def _turn(self, row: int, columns: dict[Column, int], name: str) -> StatedTurn:
        cells = {role: self.table.rows[row][column] for role, column in columns.items()}
        places = {role: self.table.place(row, column) for role, column in columns.items()}
        result = plain(cells.get(Column.RESULT, ""))
        if Column.RESULT in columns and flags_a_zilch(
            self.layout.fields[columns[Column.RESULT]].kind
        ):
            result = "zilch" if result in _YES else ""
            if result and (read_number(cells.get(Column.POINTS, "")) or 0) > 0:
                # Beside such a flag stand the points that were lost.
                columns = {r: c for r, c in columns.items() if r is not Column.POINTS}
        written = cells.get(Column.POINTS, cells.get(Column.TOTAL, ""))
        return StatedTurn(
            name,
            places,
            points=self._score(row, columns.get(Column.POINTS)),
            total=self._score(row, columns.get(Column.TOTAL)),
            penalty=self._score(row, columns.get(Column.PENALTY)),
            row=row,
            play=" ".join(cells.get(Column.PLAY, "").lower().split()),
            result=result,
            stakes_dice=read_number(cells.get(Column.STAKES_DICE, "")) or 0,
            filler=not any(map(str.isalnum, written + cells.get(Column.PLAY, ""))),
        )

    def _sum(
        self, row: int, columns: dict[Column, int], name: str, *roles: Column
    ) -> Iterator[StatedSum]:
        if self.layout.by_turn:
            parts = name_and_kind(name)
            name = "" if is_total_label(name) else parts[0] if parts and len(roles) > 1 else name
        for column in (columns[role] for role in roles if role in columns):
            if is_total_label(self.table.rows[row][column]):
                continue
            if isinstance(total := self._score(row, column), int):
                yield StatedSum(name, total, self.table.place(row, column))
                if self.layout.by_turn:
                    return

    def _changes(self, row: int, role: Column) -> Iterator[StatedChange]:
        column = self.layout.column(role)
        if column is None or not (packed := self.table.rows[row][column]):
            return
        with naming(place := self.table.place(row, column)):
            changes = read_json(packed)
            actions = list(map(read_action, changes if isinstance(changes, list) else [changes]))
            if not all(isinstance(action, TableChange) for action in actions):
                raise Unreadable(
                    text("Only changes to the table, such as a join, can stand between turns.")
                )
        yield from (StatedChange(a, place) for a in actions if isinstance(a, TableChange))

    def _played(self, stated: list[Stated]) -> Iterator[Stated]:
        """Blanks at the end are unplayed, even where a formula has carried the total down."""
        turns = [one for one in stated if isinstance(one, StatedTurn)]
        before: dict[str, Score] = {}
        last = None
        for turn in turns:
            moved = turn.total not in (None, before.get(turn.player, 0))
            only_totals = turn.places.keys().isdisjoint((Column.POINTS, Column.PLAY))
            if not turn.is_blank or moved or (only_totals and turn.total is not None):
                last = turn
            before[turn.player] = before.get(turn.player, 0) if turn.total is None else turn.total
        for one in stated:
            if not isinstance(one, StatedTurn):
                yield one
            elif last:
                if self.layout.by_turn:
                    _check_whole(one)
                yield one
                last = None if one is last else last


def _misspelt(names: list[str]) -> dict[str, str]:
    """A name that stands once, in the place of one much like it, is that one."""
    keys = list(map(name_key, names))
    times = Counter(keys)
    usual = {name_key(name): name for name in reversed(names) if times[name_key(name)] > 2}
    once = [row for row, key in enumerate(keys) if times[key] == 1][:MAX_PLAYERS]

    def absent_around(row: int) -> list[str]:
        near = keys[max(row - len(usual) + 1, 0) : row + len(usual)]
        return [key for key in usual if key not in near]

    return {
        names[row]: usual[like]
        for row in (once if len(usual) <= MAX_PLAYERS else ())
        for like in get_close_matches(keys[row], absent_around(row), 1, 0.7)
    }


def _check_whole(turn: StatedTurn) -> None:
    with naming(turn.place()):
        if not turn.player:
            raise Unreadable(text("No player is named."))
        if turn.is_blank and turn.total is None:
            raise Unreadable(text("The points are blank. Write 0 for a zilch, or “skip”."))


def _seat(seats: dict[str, dict[str, str]], name: str, team: str) -> None:
    if name_key(name) not in seats:
        twin = read_number(name) is not None and as_written(
            name, [s["name"] for s in seats.values()]
        )
        if is_date(name) or is_error(name) or twin:
            raise rewritten(name)
        if len(seats) > MAX_PLAYERS:
            read_seats(list(seats.values()))
        seats[name_key(name)] = {"name": read_name(name)}
    if team and name_key(seats[name_key(name)].setdefault("team", team)) != name_key(team):
        raise Unreadable(text("{name} is in two teams.", name=quoted(name)))


def as_written(cell: str, names: Sequence[str]) -> str | None:
    """The name that `cell` stands for: a spreadsheet saves 007 as 7."""
    same = [name for name in names if name_key(name) == name_key(cell)]
    if not same and (number := read_number(cell)) is not None:
        same = [name for name in names if read_number(name) == number]
    return same[0] if len(same) == 1 else None


def rewritten(name: str) -> Unreadable:
    return Unreadable(
        text(
            "{name} looks like a name that a spreadsheet has turned into a number or a date. "
            "Type it again, with an apostrophe first.",
            name=quoted(name),
        )
    )
