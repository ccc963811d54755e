"""Choosing among the ways to read a table, by how surprising each makes its numbers.

Only what the layout leaves open is tried: whether cells are points or running totals, whether a
break begins another game, and whether rows without a label are totals. Where the runner-up is
plausible too and comes to other totals, somebody must say which is meant.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise, product
from math import inf
from operator import add

from scorekeeper.engine.errors import Unreadable
from scorekeeper.engine.players import name_key
from scorekeeper.engine.rules import Rules
from scorekeeper.engine.wording import Text, text
from scorekeeper.formats.cells import read_number
from scorekeeper.tallies.checking import check
from scorekeeper.tallies.context import in_context
from scorekeeper.tallies.layout import Break, Layout
from scorekeeper.tallies.stated import AtCell, Tally, TallyReader
from scorekeeper.tallies.version import Version
from scorekeeper.tallies.words import Column, Row, says_points

# All in the units of `Version.surprise`. This is odds of about 1 to 50.
PLAUSIBLE_WITHIN = 4.0
AGAINST_THE_HEADING = 10.0
ROUNDS_TO_DOUBT_A_HEADING = 3
TURNS_TO_A_SLIP = 4
TOTALS_WITHOUT_A_LABEL = 2.0
TOTALS_IN_A_LIST_OF_TURNS = 8.0
A_ROUND_WITHOUT_ITS_NUMBER = 4.0
# The surprise of a new game after each kind of break, and of the same game going on.
AFTER_A_BREAK = {
    Break.PAUSE: (8.0, 0.0),
    Break.TOTALS: (0.0, 0.0),
    Break.HEADINGS: (0.0, 0.0),
    Break.HEADINGS_APART: (0.0, 8.0),
}
# Empty rows that part stretches of this length may as well part games.
ROUNDS_OF_A_GAME, A_FEW_PAUSES = 3, 2.0
CELLS = {"points": Column.POINTS, "totals": Column.TOTAL}


class Question(Unreadable):
    """Two readings are plausible. Each answer is something to be told, and its words."""

    def __init__(self, reason: Text, key: str, answers: dict[str, Text]) -> None:
        super().__init__(reason)
        self.key, self.answers = key, answers


class PointsOrTotals(Question):
    pass


@dataclass(frozen=True, slots=True)
class GameReading:
    rows: Sequence[int]
    sums: str  # which unlabelled rows are its totals, by the name of their pattern
    totals: frozenset[int]
    tally: Tally
    version: Version
    surprise: float

    @property
    def outcome(self) -> list[int]:
        return [side.total for side in self.version.position.sides]


@dataclass(frozen=True, slots=True)
class Choice:
    cells: str
    new_games: bool
    games: list[list[GameReading]]  # each game's readings, the best first
    prior: float

    @property
    def surprise(self) -> float:
        return self.prior + sum(readings[0].surprise for readings in self.games)

    @property
    def outcome(self) -> list[tuple[list[int], frozenset[int]]]:
        return [(readings[0].outcome, readings[0].totals) for readings in self.games]

    @property
    def faults(self) -> int:
        return sum(readings[0].version.faults for readings in self.games)

    def rivals(self, best: "Choice") -> bool:
        """It must come to something else, and not by calling much of the sheet a slip."""
        tallies = [readings[0].tally for readings in self.games]
        after_round_one = sum(len(tally.stated) - len(tally.seats) for tally in tallies)
        credible = self.faults <= max(best.faults, after_round_one / TURNS_TO_A_SLIP)
        return credible and self.outcome != best.outcome


class Chooser:
    def __init__(self, layout: Layout, rules: Rules) -> None:
        self.layout, self.rules = layout, rules
        self.key, self.told = layout.table.key, layout.told
        breaks = dict(layout.breaks())
        self.certain = {row for row, sign in breaks.items() if sign is Break.CERTAIN}
        self.sign = max(set(breaks.values()) - {Break.CERTAIN}, default=None)
        self.doubtful = {row for row, sign in breaks.items() if sign is self.sign}

    def choose(self) -> tuple[Choice, Question | None]:
        """The likeliest reading, and the question to ask if it is not the only plausible one."""
        choices = sorted(self._choices(give_up=True), key=lambda choice: choice.surprise)
        best = choices[0] if choices else next(self._choices(give_up=False))
        rivals = [choice for choice in choices if choice.rivals(best)]
        plausible = [one for one in rivals if one.surprise < best.surprise + PLAUSIBLE_WITHIN]
        # Numbers that merely rise never prove that they are running totals.
        unproven = best.cells == "totals" and self._cells().get("points") == 0 and not self._summed
        if any(one.cells != best.cells for one in (rivals if unproven else plausible)):
            return best, self._points_or_totals()
        if any(one.new_games != best.new_games for one in plausible):
            return best, self._one_game_or_more()
        return best, next(filter(None, map(self._round_or_totals, best.games)), None)

    @property
    def _summed(self) -> bool:
        layout = self.layout
        rows = (layout.table.rows[r] for r, role in enumerate(layout.rows) if role is Row.TOTALS)
        return any(read_number(row[column]) for row in rows for column in layout.scoring)

    def _choices(self, *, give_up: bool) -> Iterator[Choice]:
        errors, found = [], False
        for (cells, first), (new_games, second) in product(
            self._cells().items(), self._splits().items()
        ):
            reader = TallyReader(self.layout, CELLS[cells], self.rules)
            starts = self.certain | (self.doubtful if new_games else set())
            try:
                games = [self._readings(reader, rows, give_up) for rows in self._games(starts)]
            except Unreadable as error:
                errors.append(error)
                continue
            found = True
            if all(games):
                yield Choice(cells, new_games, games, first + second)
        if not found:
            raise next((error for error in errors if isinstance(error, AtCell)), errors[0])

    def _cells(self) -> dict[str, float]:
        """Each thing that undecided cells may be, with its surprise given their heading."""
        undecided = [own for own in self.layout.fields if own.role is Column.SCORES]
        said = self.told.get(f"{self.key}:cells", self.told.get("cells"))
        if said in CELLS or not undecided:
            return {said if said in CELLS else "points": 0}
        if all(own.meaning is Column.TOTAL for own in undecided):
            return {"totals": 0, "points": AGAINST_THE_HEADING}
        rounds = self._rounds()
        if rounds > 1 and not all(says_points(own.kind) for own in undecided):
            return {"points": 0, "totals": 0}
        if rounds < ROUNDS_TO_DOUBT_A_HEADING:
            return {"points": 0}
        return {"points": 0, "totals": AGAINST_THE_HEADING}

    def _rounds(self) -> float:
        players = {name_key(self.layout.cell(row, Column.PLAYER)) for row in self.layout.turn_rows}
        return len(self.layout.turn_rows) / max(len(players), 1)

    def _splits(self) -> dict[bool, float]:
        said = self.told.get(f"{self.key}:breaks")
        if not self.sign or said in ("new", "on"):
            return {said == "new": 0}
        new, on = AFTER_A_BREAK[self.sign]
        if self.sign is Break.PAUSE and self._rounds() >= ROUNDS_OF_A_GAME * (
            len(self.doubtful) + 1
        ):
            return {False: 0, True: A_FEW_PAUSES}
        return {False: on * len(self.doubtful), True: new * len(self.doubtful)}

    def _games(self, starts: set[int]) -> Iterator[list[int]]:
        """Each game's rows of turns and totals. Totals just under the names are the next game's."""
        roles, edges = self.layout.rows, [0]
        for start in sorted(starts):
            above = start
            while roles[above - 1] not in (Row.TURNS, Row.NEW_GAME, Row.HEADING):
                above -= 1
            edges.append(above if roles[above - 1] is Row.HEADING else start)
        for first, end in pairwise([*edges, len(roles)]):
            yield [r for r in range(first, end) if roles[r] not in (Row.HEADING, Row.LEFT_OUT)]

    def _readings(self, reader: TallyReader, rows: list[int], give_up: bool) -> list[GameReading]:
        readings = []
        for sums, totals, prior in self._patterns(rows):
            tally = in_context(reader.read(rows, totals))
            if version := check(tally, give_up=give_up):
                surprise = prior + version.surprise
                readings.append(GameReading(rows, sums, totals, tally, version, surprise))
                if not give_up:
                    break
        return sorted(readings, key=lambda reading: reading.surprise)

    def _sums_key(self, rows: Sequence[int]) -> str:
        return f"{self.layout.table.row_key(rows[0])}:sums"

    def _patterns(self, rows: list[int]) -> Iterator[tuple[str, frozenset[int], float]]:
        """The rows that could be totals without saying so, each way with its surprise."""
        layout = self.layout
        turns = [row for row in rows if layout.rows[row] is not Row.TOTALS]
        free = {row for row in turns if layout.round(row) is None and not layout.is_told(row)}
        numbered = len(free) < len(turns) and layout.column(Column.ROUND) is not None
        found = {"none": list[int]()} | {
            name: totals
            for name, totals in self._usual_places(turns).items()
            if free.issuperset(totals) and self._has_points(totals)
        }
        summing = self._summing([row for row in turns if not layout.is_told(row)])
        for name, totals in (("sums", summing), ("unnumbered", sorted(free) if numbered else [])):
            if self._has_points(totals) and not layout.by_turn and totals not in found.values():
                found[name] = totals
        said = self.told.get(self._sums_key(rows)) if rows else None
        unusual = TOTALS_IN_A_LIST_OF_TURNS if layout.by_turn else TOTALS_WITHOUT_A_LABEL
        for name, totals in found.items():
            if said in found and said != name:
                continue
            prior = A_ROUND_WITHOUT_ITS_NUMBER * bool(free - {*totals}) if numbered else 0
            yield name, frozenset(totals), prior + (unusual if totals else 0)

    def _usual_places(self, turns: list[int]) -> dict[str, list[int]]:
        if self.layout.column(Column.PLAY) is not None:
            return {}
        if self.layout.by_turn:
            names = [name_key(self.layout.cell(row, Column.PLAYER)) for row in turns]
            size = len(set(names))
            whole = len(set(names[:-size])) == len(set(names[-size:])) == size
            cells, scoring = self.layout.table.rows, self.layout.scoring
            bare = all(sum(bool(cells[row][c]) for c in scoring) == 1 for row in turns[-size:])
            return {"last": turns[-size:]} if turns and whole and bare else {}
        places = {"last": turns[-1:], "first": turns[:1]} if len(turns) > 1 else {}
        # In pencil, each turn is written under the total so far, and a new total under that.
        return places | ({"even": turns[1::2], "odd": turns[2::2]} if len(turns) > 3 else {})

    def _summing(self, turns: list[int]) -> list[int]:
        """The rows in which every player has the sum of several turns above."""
        cells, found = self.layout.table.rows, []
        sums, scored = [0] * len(self.layout.scoring), 0
        for row in turns:
            points = [read_number(cells[row][column]) or 0 for column in self.layout.scoring]
            if points == sums and scored > len(sums) + 1:
                found.append(row)
            else:
                sums = list(map(add, sums, points))
                scored += sum(map(bool, points))
        return found

    def _has_points(self, rows: list[int]) -> bool:
        cells = self.layout.table.rows
        return any(read_number(cells[row][c]) for row in rows for c in self.layout.scoring)

    def _points_or_totals(self) -> Question:
        table, rows = self.layout.table, self.layout.turn_rows
        return PointsOrTotals(
            text(
                "{first} to {last}: the numbers may be running totals, or each turn's points.",
                first=table.row_name(rows[0]),
                last=table.row_name(rows[-1]),
            ),
            f"{self.key}:cells",
            {
                "totals": text("They are running totals"),
                "points": text("They are each turn’s points"),
            },
        )

    def _one_game_or_more(self) -> Question:
        return Question(
            text(
                "{line} may begin another game, or go on with the one above. Number the rounds.",
                line=self.layout.table.row_name(min(self.doubtful)),
            ),
            f"{self.key}:breaks",
            {"new": text("Another game begins"), "on": text("The same game goes on")},
        )

    def _round_or_totals(self, readings: list[GameReading]) -> Question | None:
        best = readings[0]
        rivals = (one for one in readings if one.outcome != best.outcome)
        numbered = any(self.layout.round(row) is not None for row in best.totals)
        within = inf if numbered else PLAUSIBLE_WITHIN
        if not (rival := next(rivals, None)) or rival.surprise >= best.surprise + within:
            return None
        row = min(best.totals ^ rival.totals)
        answers = {
            one.sums: text("It is the totals") if row in one.totals else text("It is a round")
            for one in (best, rival)
        }
        reason = text(
            "{line} may be a round or the totals. Give it its number, or write “Total” beside it.",
            line=self.layout.table.row_name(row),
        )
        return Question(reason, self._sums_key(best.rows), answers)
