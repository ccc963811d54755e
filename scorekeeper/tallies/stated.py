"""Turns one game's rows, in any layout, into a list of the turns and sums that they state."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from difflib import get_close_matches

from scorekeeper.engine.actions import TableChange, read_action
from scorekeeper.engine.errors import Refusal, Unreadable
from scorekeeper.engine.players import MAX_PLAYERS, Seat, name_key, read_name, read_seats
from scorekeeper.engine.rules import Rules, read_rules_code
from scorekeeper.engine.settings.kinds import STEP
from scorekeeper.engine.wording import Text, quoted, text
from scorekeeper.formats.cells import normalized, read_number, read_score
from scorekeeper.formats.game_file import read_id, read_json
from scorekeeper.spreadsheets.dates import is_date
from scorekeeper.spreadsheets.vocabulary import YES
from scorekeeper.spreadsheets.words import (
    ColumnRole,
    RowRole,
    flags_a_zilch,
    is_error,
    is_total_label,
    name_and_kind,
)
from scorekeeper.tallies.blocks import Block, Place
from scorekeeper.tallies.columns import SCORING
from scorekeeper.tallies.layout import Layout

Score = int | str | None  # full-size points; or "zilch", "skip" or "over"; or nothing


@dataclass(frozen=True, slots=True)
class StatedTurn:
    player: str
    places: dict[ColumnRole, Place]
    points: Score = None
    total: Score = None
    penalty: Score = None
    play: str = ""
    result: str = ""
    stakes_dice: int = 0
    filler: bool = False  # a blank or a dash, which after the end is no turn
    closing: bool = False  # a blank after the last turn, which is a skip in the final round only
    row: int = field(default=0, compare=False)  # in its block
    listed_after: str = ""  # the player whose row stands, wrongly, before it
    next_total: int | None = field(default=None, compare=False)  # the same player's

    def place(self, *roles: ColumnRole) -> Place:
        """Return the cell of the first of `roles` that the sheet has, or else of the score."""
        wanted = (*roles, ColumnRole.PLAY, ColumnRole.POINTS, ColumnRole.TOTAL)
        return next(self.places[role] for role in wanted if role in self.places)

    @property
    def is_blank(self) -> bool:
        return self.points is None and not self.play and not self.result


@dataclass(frozen=True, slots=True)
class StatedSum:
    side: str  # a player or a team; blank for everyone together
    total: int
    place: Place
    unlabelled: bool = False  # so it may claim no more than that the column adds up to it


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
    places: set[Place] = field(default_factory=set)  # every cell that was read


class CellError(Unreadable):
    def __init__(self, error: Unreadable | Refusal, place: Place) -> None:
        super().__init__(text("Row {row}: {reason}", row=place[0], reason=error.reason))
        self.place = place


@contextmanager
def at_cell(place: Place) -> Iterator[None]:
    """Add the cell's place to any refusal raised inside."""
    try:
        yield
    except (Unreadable, Refusal) as error:
        raise CellError(error, place) from None


def score_in(block: Block, row: int, column: int, most: int, scale: int) -> Score:
    """Read a cell as full-size points. Above `most`, "50 100" is taken for two numbers."""
    cell = block.rows[row][column]
    score = read_score(cell)
    score = score * scale if isinstance(score, int) else score
    two = isinstance(score, int) and score > most and _are_several_scores(cell, scale)
    if not two and (score is not None or not cell):
        return score
    with at_cell(block.place(row, column)):
        if two:
            raise Unreadable(
                text("{cell} looks like two numbers. Write just one.", cell=quoted(cell))
            )
        if cell.startswith("=") or is_error(cell):
            raise Unreadable(text("The formula {cell} has no value.", cell=quoted(cell)))
        raise Unreadable(
            text(
                "{cell} isn’t a score. Write a whole number, “zilch”, “over” or “skip”.",
                cell=quoted(cell),
            )
        )


def _are_several_scores(cell: str, scale: int) -> bool:
    parts = re.split(r"[\s,]+", cell)
    numbers = len(parts) > 1 and all(re.fullmatch("[1-9][0-9]*", part) for part in parts)
    return numbers and not any(int(part) * scale % STEP for part in parts)


def rules_in(layout: Layout, rows: Sequence[int], chosen: Rules) -> Rules:
    """Return the rules that a game's rows name in a `rules` column, or else the chosen ones."""
    column = layout.column(ColumnRole.RULES)
    for row in rows:
        if column is not None and (code := layout.block.rows[row][column]):
            with at_cell(layout.block.place(row, column)):
                return read_rules_code(code)
    return chosen


class TallyReader:
    """Reads games out of a layout. `scores` is the role given to undecided score columns."""

    def __init__(self, layout: Layout, scores: ColumnRole, rules: Rules) -> None:
        self.layout, self.block, self.chosen_rules = layout, layout.block, rules
        self.rules = rules  # of the game being read
        self.roles = [
            scores if column.role is ColumnRole.SCORES else column.role for column in layout.columns
        ]
        self.respellings: dict[str, str] = {}
        self.players: set[str] = set()  # the keys of the names in the game being read
        self.columns_by_player: dict[str, dict[ColumnRole, int]] = {}
        for index, column in enumerate(layout.columns):
            role = self.roles[index]
            if role in SCORING or (layout.row_per_turn and role != ColumnRole.LEFT_OUT):
                self.columns_by_player.setdefault(name_key(column.name), {})[role] = index

    def read(self, rows: Sequence[int], totals: frozenset[int]) -> Tally:
        """Read one game. `totals` are rows to read as totals, besides those labelled so."""
        totals |= {row for row in rows if self.layout.rows[row] is RowRole.TOTALS}
        turns = [row for row in rows if row not in totals]
        if self.layout.column(ColumnRole.SEATING) is None:
            names = [self.layout.cell(row, ColumnRole.PLAYER) for row in turns]
            self.respellings = _find_misspellings(names)
        self.rules = rules_in(self.layout, turns, self.chosen_rules)
        playing = self._playing(turns, totals)
        tally = self._read_setup(turns, playing)
        tally.guesses = [
            text("{name} has no turns, and is left out.", name=self._name(0, columns))
            for columns in self.columns_by_player.values()
            if columns not in playing
        ]
        tally.guesses += [
            text("{written} was read as {name}.", written=quoted(written), name=name)
            for written, name in self.respellings.items()
        ]
        self.players = {name_key(seat.name) for seat in tally.seats}
        above: list[Stated] = []
        finals: dict[str, StatedSum] = {}
        for row in self._in_order(rows, totals):
            for columns in playing:
                name = self._name(row, columns)
                if row in totals:
                    begun = any(isinstance(one, StatedTurn) for one in tally.stated[:MAX_PLAYERS])
                    sums = self._sum(row, columns, name, ColumnRole.TOTAL, ColumnRole.POINTS)
                    (tally.stated if begun else above).extend(sums)
                    continue
                tally.stated += self._changes(row, ColumnRole.BEFORE)
                tally.stated.append(self._turn(row, columns, name))
                tally.stated += self._changes(row, ColumnRole.AFTER)
                for final in self._sum(row, columns, name, ColumnRole.FINAL):
                    finals[name] = final
        tally.stated += [*above, *finals.values()]
        for one in tally.stated:
            tally.places.update(one.places.values() if isinstance(one, StatedTurn) else [one.place])
        return tally

    def _playing(self, turns: Sequence[int], totals: frozenset[int]) -> list[dict[ColumnRole, int]]:
        """List each player's columns, without those who were passed over and never wrote a turn."""
        everyone = list(self.columns_by_player.values())
        rows = [row for row in turns if self.block.has_scores[row]]

        def wrote(columns: dict[ColumnRole, int]) -> bool:
            # A template's formulas put zeros beside points that are blank.
            nothing = {ColumnRole.TOTAL: "0"} if len(columns) > 1 else {}
            cells = ((self.block.rows[row][c], role) for role, c in columns.items() for row in rows)
            sums = (
                read_number(self.block.rows[row][c]) for c in columns.values() for row in totals
            )
            return any(cell not in ("", nothing.get(role)) for cell, role in cells) or any(sums)

        if self.layout.row_per_turn or not (writers := list(filter(wrote, everyone))):
            return everyone
        yet_to_throw = everyone[everyone.index(writers[-1]) + 1 :] if len(rows) == 1 else []
        return writers + yet_to_throw

    def _in_order(self, rows: Sequence[int], totals: frozenset[int]) -> Sequence[int]:
        """Sort the rows by round, since a list of turns may be sorted by player."""
        turns = [row for row in rows if row not in totals]
        rounds = [self.layout.round(row) or 0 for row in turns]
        places = {(r, self.layout.cell(row, ColumnRole.PLAYER)) for r, row in zip(rounds, turns)}  # noqa: B905
        one_each = all(rounds) and len(places) == len(turns)
        if not one_each or rounds == sorted(rounds) or not self.layout.row_per_turn:
            return rows
        return sorted(rows, key=lambda row: (row in totals, self.layout.round(row) or 0))

    def _name(self, row: int, columns: dict[ColumnRole, int]) -> str:
        if self.layout.row_per_turn:
            name = self.block.rows[row][columns[ColumnRole.PLAYER]]
            return self.respellings.get(name, name)
        return self.layout.columns[next(iter(columns.values()))].name

    def _read_setup(self, rows: Sequence[int], playing: list[dict[ColumnRole, int]]) -> Tally:
        layout, tally = self.layout, Tally(self.rules)
        seats: dict[str, dict[str, str]] = {}
        for row in rows if layout.row_per_turn else [0]:
            for columns in playing:
                column = columns.get(ColumnRole.PLAYER, next(iter(columns.values())))
                with at_cell(self.block.place(row, column)):
                    if layout.row_per_turn:
                        self._read_exported_setup(tally, row)
                    if not tally.seats and (name := self._name(row, columns)):
                        team = layout.cell(row, ColumnRole.TEAM) if layout.row_per_turn else ""
                        _add_seat(seats, name, team)
        if not (tally.seats or seats):
            raise Unreadable(text("The player’s name is missing."))
        tally.seats = tally.seats or read_seats(list(seats.values()))
        return tally

    def _read_exported_setup(self, tally: Tally, row: int) -> None:
        if seating := self.layout.cell(row, ColumnRole.SEATING):
            tally.seats = read_seats(read_json(seating))
            if stated := self.layout.cell(row, ColumnRole.ID):
                tally.id = read_id(stated.removeprefix("#"))

    def _score(self, row: int, column: int | None, *, is_sum: bool = False) -> Score:
        if column is None:
            return None
        most = (
            0 if self.roles[column] is ColumnRole.POINTS and not is_sum else 2 * self.rules.target
        )
        return score_in(self.block, row, column, most, self.rules.point_scale)

    def _turn(self, row: int, columns: dict[ColumnRole, int], name: str) -> StatedTurn:
        cells = {role: self.block.rows[row][column] for role, column in columns.items()}
        places = {role: self.block.place(row, column) for role, column in columns.items()}
        result = normalized(cells.get(ColumnRole.RESULT, ""))
        result_column = columns.get(ColumnRole.RESULT)
        if result_column is not None and flags_a_zilch(self.layout.columns[result_column].heading):
            result = "zilch" if result in YES else ""
            if result and (read_number(cells.get(ColumnRole.POINTS, "")) or 0) > 0:
                # Beside such a flag stand the points that were lost.
                columns = {r: c for r, c in columns.items() if r is not ColumnRole.POINTS}
        written = cells.get(ColumnRole.POINTS, cells.get(ColumnRole.TOTAL, ""))
        return StatedTurn(
            name,
            places,
            points=self._score(row, columns.get(ColumnRole.POINTS)),
            total=self._score(row, columns.get(ColumnRole.TOTAL)),
            penalty=self._score(row, columns.get(ColumnRole.PENALTY)),
            row=row,
            play=" ".join(cells.get(ColumnRole.PLAY, "").lower().split()),
            result=result,
            stakes_dice=read_number(cells.get(ColumnRole.STAKES_DICE, "")) or 0,
            filler=not any(map(str.isalnum, written + cells.get(ColumnRole.PLAY, ""))),
        )

    def _sum(
        self, row: int, columns: dict[ColumnRole, int], name: str, *roles: ColumnRole
    ) -> Iterator[StatedSum]:
        if self.layout.row_per_turn and name_key(name) not in self.players:
            parts = name_and_kind(name)
            name = "" if is_total_label(name) else parts[0] if parts and len(roles) > 1 else name
        for column in (columns[role] for role in roles if role in columns):
            if is_total_label(self.block.rows[row][column]):
                continue
            if isinstance(total := self._score(row, column, is_sum=True), int):
                unlabelled = self.layout.rows[row] is not RowRole.TOTALS
                unlabelled &= self.roles[column] is ColumnRole.POINTS
                yield StatedSum(name, total, self.block.place(row, column), unlabelled)
                if self.layout.row_per_turn:
                    return

    def _changes(self, row: int, role: ColumnRole) -> Iterator[StatedChange]:
        column = self.layout.column(role)
        if column is None or not (packed := self.block.rows[row][column]):
            return
        with at_cell(place := self.block.place(row, column)):
            changes = read_json(packed)
            actions = list(map(read_action, changes if isinstance(changes, list) else [changes]))
            if not all(isinstance(action, TableChange) for action in actions):
                raise Unreadable(
                    text("Only changes such as someone joining can come between turns.")
                )
        yield from (StatedChange(a, place) for a in actions if isinstance(a, TableChange))


def _find_misspellings(names: list[str]) -> dict[str, str]:
    """Map each name that appears once, in the turn of a similar name, to that name."""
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


def _add_seat(seats: dict[str, dict[str, str]], name: str, team: str) -> None:
    if name_key(name) not in seats:
        seated = [seat["name"] for seat in seats.values()]
        twin = read_number(name) is not None and match_name(name, seated)
        if is_date(name) or is_error(name) or twin:
            raise rewritten_name_error(name)
        if len(seats) > MAX_PLAYERS:
            read_seats(list(seats.values()))  # refuses so many players
        seats[name_key(name)] = {"name": read_name(name)}
    if team and name_key(seats[name_key(name)].setdefault("team", team)) != name_key(team):
        raise Unreadable(text("{name} is in two teams.", name=quoted(name)))


def match_name(cell: str, names: Sequence[str]) -> str | None:
    """Find the name that `cell` stands for. A spreadsheet saves the name 007 as 7."""
    if cell in names:
        return cell
    same = [name for name in names if name_key(name) == name_key(cell)]
    if not same and (number := read_number(cell)) is not None:
        same = [name for name in names if read_number(name) == number]
    return same[0] if len(same) == 1 else None


def rewritten_name_error(name: str) -> Unreadable:
    reason = text(
        "{name} looks like a name that a spreadsheet has turned into a number or a date. "
        "Type it again, with an apostrophe first.",
        name=quoted(name),
    )
    return Unreadable(reason)
