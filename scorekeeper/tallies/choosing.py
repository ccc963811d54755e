"""Chooses the interpretation of a block that makes its numbers least surprising.

Only what the layout leaves open is tried: whether cells are points or running totals, whether a
break begins another game, and whether rows without a label are totals. If the runner-up is
plausible too and gives other totals, the user is asked.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise, product
from math import inf
from operator import add

from scorekeeper.engine.errors import Unreadable
from scorekeeper.engine.rules import Rules
from scorekeeper.engine.wording import Text, text
from scorekeeper.formats.cells import read_number
from scorekeeper.spreadsheets.words import ColumnRole, RowRole, says_points
from scorekeeper.tallies.budget import Budget, OverBudget
from scorekeeper.tallies.checking import Pace, check
from scorekeeper.tallies.context import in_context
from scorekeeper.tallies.hypotheses import Hypothesis
from scorekeeper.tallies.layout import Break, Layout
from scorekeeper.tallies.stated import CellError, StatedSum, Tally, TallyReader

MIN_ROUNDS_TO_DOUBT_HEADING = 3
MIN_TURNS_PER_SLIP = 4
# The rest are surprises, as hypotheses.py defines them.
PLAUSIBLE_WITHIN = 4.0  # odds of about 1 to 50
AGAINST_THE_HEADING = 10.0
TOTALS_WITHOUT_A_LABEL = 2.0
TOTALS_IN_A_LIST_OF_TURNS = 8.0
UNNUMBERED_ROUND = 4.0
# The surprise of a new game after each kind of break, and of the same game going on.
AFTER_A_BREAK = {
    Break.PAUSE: (8.0, 0.0),
    Break.TOTALS: (0.0, 0.0),
    Break.HEADINGS: (0.0, 0.0),
    Break.HEADINGS_APART: (0.0, 8.0),
}
# Empty rows between stretches of this many rounds are not very surprising as ends of games.
MIN_GAME_ROUNDS, GAME_SIZED_PAUSES = 3, 2.0
CELL_ROLES = {"points": ColumnRole.POINTS, "totals": ColumnRole.TOTAL}


class Ambiguity(Unreadable):
    """Two interpretations are plausible. `answers` maps each override for `key` to its label."""

    def __init__(self, reason: Text, key: str, answers: dict[str, Text]) -> None:
        super().__init__(reason)
        self.key, self.answers = key, answers


class PointsOrTotals(Ambiguity):
    def __init__(self, reason: Text, layout: Layout, *answers: str) -> None:
        labels = {
            "totals": text("They are running totals"),
            "points": text("They are each turn’s points"),
            "results": text("They are final totals"),
        }
        super().__init__(reason, f"{layout.block.key}:cells", {one: labels[one] for one in answers})


@dataclass(frozen=True, slots=True)
class GameReading:
    rows: Sequence[int]
    sums: str  # which unlabelled rows are its totals, by the name of their pattern
    totals: frozenset[int]
    tally: Tally
    hypothesis: Hypothesis
    surprise: float

    @property
    def outcome(self) -> list[int]:
        return [side.total for side in self.hypothesis.position.sides]

    @property
    def cells(self) -> int:
        return len(self.tally.stated) or 1


@dataclass(frozen=True, slots=True)
class Interpretation:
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
        return sum(readings[0].hypothesis.faults for readings in self.games)

    def rivals(self, best: "Interpretation") -> bool:
        """Tell whether this gives other totals than `best`, without needing too many slips."""
        tallies = [readings[0].tally for readings in self.games]
        after_round_one = sum(len(tally.stated) - len(tally.seats) for tally in tallies)
        credible = self.faults <= max(best.faults, after_round_one / MIN_TURNS_PER_SLIP)
        return credible and self.outcome != best.outcome


class Chooser:
    """Chooses for one block. `listed` are final totals that stand in another block."""

    def __init__(
        self, layout: Layout, rules: Rules, budget: Budget, listed: Sequence[StatedSum] = ()
    ) -> None:
        self.layout, self.rules, self.budget, self.listed = layout, rules, budget, listed
        self.key, self.overrides = layout.block.key, layout.overrides
        breaks = dict(layout.breaks())
        self.certain = {row for row, sign in breaks.items() if sign is Break.CERTAIN}
        self.sign = max(set(breaks.values()) - {Break.CERTAIN}, default=None)
        self.doubtful = {row for row, sign in breaks.items() if sign is self.sign}

    def choose(self) -> tuple[Interpretation, Ambiguity | None]:
        """Return the likeliest interpretation, and a question if another is plausible too."""
        candidates = sorted(self._interpretations(give_up=True), key=lambda one: one.surprise)
        best = candidates[0] if candidates else next(self._interpretations(give_up=False))
        rivals = [candidate for candidate in candidates if candidate.rivals(best)]
        plausible = [one for one in rivals if one.surprise < best.surprise + PLAUSIBLE_WITHIN]
        # Numbers that merely rise never prove that they are running totals.
        may_be_points = best.cells == "totals" and self._cell_options().get("points") == 0
        totals_rows = [row for row, role in enumerate(self.layout.rows) if role is RowRole.TOTALS]
        unproven = may_be_points and not (self.listed or self._has_points(totals_rows))
        if any(one.cells != best.cells for one in (rivals if unproven else plausible)):
            return best, self._points_or_totals()
        if any(one.new_games != best.new_games for one in plausible):
            return best, self._one_game_or_more()
        return best, next(filter(None, map(self._round_or_totals, best.games)), None)

    def _interpretations(self, *, give_up: bool) -> Iterator[Interpretation]:
        """Yield each way to read the block. With `give_up`, leave out the hopeless ones."""
        errors, found, best = [], False, inf
        # Many games read as one soon fall behind, if they have first been read as many.
        splits = sorted(self._split_options().items(), reverse=give_up)
        for (cells, first), (new_games, second) in product(self._cell_options().items(), splits):
            reader = TallyReader(self.layout, CELL_ROLES[cells], self.rules)
            starts = self.certain | (self.doubtful if new_games else set())
            try:
                games = list(self._games(reader, starts, Pace(best) if give_up else None))
            except OverBudget:
                raise
            except Unreadable as error:
                errors.append(error)
                continue
            found = True
            if all(games):
                yield (one := Interpretation(cells, new_games, games, first + second))
                best = min(best, one.surprise / sum(readings[0].cells for readings in games))
        if not found:
            raise next((error for error in errors if isinstance(error, CellError)), errors[0])

    def _cell_options(self) -> dict[str, float]:
        """Map each possible meaning of the score cells to its surprise, given their heading."""
        undecided = [column for column in self.layout.columns if column.role is ColumnRole.SCORES]
        override = self.layout.cells_override
        if override in CELL_ROLES or not undecided:
            return {override if override in CELL_ROLES else "points": 0}
        if all(column.meaning is ColumnRole.TOTAL for column in undecided):
            return {"totals": 0, "points": AGAINST_THE_HEADING}
        rounds = self._round_count()
        if rounds > 1 and not all(
            says_points(column.kind if column.name else column.heading) for column in undecided
        ):
            return {"points": 0, "totals": 0}
        if rounds < MIN_ROUNDS_TO_DOUBT_HEADING:
            return {"points": 0}
        return {"points": 0, "totals": AGAINST_THE_HEADING}

    def _round_count(self) -> float:
        rows = self.layout.turn_rows
        return len(rows) / max(len(set(map(self.layout.player_key, rows))), 1)

    def _split_options(self) -> dict[bool, float]:
        """Map "doubtful breaks begin new games", true or false, to its surprise."""
        override = self.overrides.get(f"{self.key}:breaks")
        if not self.sign or override in ("new", "on"):
            return {override == "new": 0}
        new, on = AFTER_A_BREAK[self.sign]
        stretches = len(self.doubtful) + 1
        if self.sign is Break.PAUSE and self._round_count() >= MIN_GAME_ROUNDS * stretches:
            return {False: 0, True: GAME_SIZED_PAUSES}
        return {False: on * len(self.doubtful), True: new * len(self.doubtful)}

    def _rows_by_game(self, starts: set[int]) -> Iterator[list[int]]:
        """Yield each game's rows. Totals just under the names belong to the game below them."""
        roles, edges = self.layout.rows, [0]
        for start in sorted(starts):
            above = start
            while roles[above - 1] not in (RowRole.TURNS, RowRole.NEW_GAME, RowRole.HEADING):
                above -= 1
            edges.append(above if roles[above - 1] is RowRole.HEADING else start)
        for first, end in pairwise([*edges, len(roles)]):
            yield [
                r for r in range(first, end) if roles[r] not in (RowRole.HEADING, RowRole.LEFT_OUT)
            ]

    def _games(
        self, reader: TallyReader, starts: set[int], pace: Pace | None
    ) -> Iterator[list[GameReading]]:
        """Yield each game's readings, and stop after a game that has none."""
        for rows in self._rows_by_game(starts):
            yield (readings := self._readings(reader, rows, pace))
            if not readings:
                return
            if pace:
                gained = pace.per_cell * readings[0].cells - readings[0].surprise
                pace = Pace(pace.per_cell, pace.lead + gained)

    def _readings(
        self, reader: TallyReader, rows: list[int], pace: Pace | None
    ) -> list[GameReading]:
        readings, paces = [], [pace] if pace else None
        for sums, totals, prior in self._totals_options(rows):
            tally = reader.read(rows, totals)
            tally.stated += self.listed
            tally = in_context(tally, row_per_turn=self.layout.row_per_turn)
            if hypothesis := check(tally, self.budget, paces):
                surprise = prior + hypothesis.surprise
                readings.append(GameReading(rows, sums, totals, tally, hypothesis, surprise))
                if not paces:
                    break
                paces.append(Pace(surprise / readings[-1].cells))
        return sorted(readings, key=lambda reading: reading.surprise)

    def _sums_key(self, rows: Sequence[int]) -> str:
        return f"{self.layout.block.row_key(rows[0])}:sums"

    def _totals_options(self, rows: list[int]) -> Iterator[tuple[str, frozenset[int], float]]:
        """Yield each set of rows that may be unlabelled totals, with its name and surprise."""
        layout = self.layout
        turns = [row for row in rows if layout.rows[row] is not RowRole.TOTALS]
        free = {row for row in turns if layout.round(row) is None and not layout.is_overridden(row)}
        numbered = len(free) < len(turns) and layout.column(ColumnRole.ROUND) is not None
        found = {"none": list[int]()} | {
            name: totals
            for name, totals in self._usual_totals_rows(turns).items()
            if free.issuperset(totals) and self._has_points(totals)
        }
        summing = self._rows_that_sum([row for row in turns if not layout.is_overridden(row)])
        for name, totals in (("sums", summing), ("unnumbered", sorted(free) if numbered else [])):
            possible = self._has_points(totals) and not layout.row_per_turn
            if possible and totals not in found.values():
                found[name] = totals
        override = self.overrides.get(self._sums_key(rows)) if rows else None
        unusual = TOTALS_IN_A_LIST_OF_TURNS if layout.row_per_turn else TOTALS_WITHOUT_A_LABEL
        for name, totals in found.items():
            if override in found and override != name:
                continue
            prior = UNNUMBERED_ROUND * bool(free - {*totals}) if numbered else 0
            yield name, frozenset(totals), prior + (unusual if totals else 0)

    def _usual_totals_rows(self, turns: list[int]) -> dict[str, list[int]]:
        if self.layout.column(ColumnRole.PLAY) is not None:
            return {}
        if self.layout.row_per_turn:
            names = list(map(self.layout.player_key, turns))
            size = len(set(names))
            whole = len(set(names[:-size])) == len(set(names[-size:])) == size
            cells, scoring = self.layout.block.rows, self.layout.scoring
            bare = all(sum(bool(cells[row][c]) for c in scoring) == 1 for row in turns[-size:])
            return {"last": turns[-size:]} if turns and whole and bare else {}
        places = {"last": turns[-1:], "first": turns[:1]} if len(turns) > 1 else {}
        # On paper, each turn is written under the total so far, and a new total under that.
        for name, first in (("even", 1), ("odd", 2)) if len(turns) > 3 else ():
            if self._alternate_rows_add_up(turns, first):
                places[name] = turns[first::2]
        return places

    def _alternate_rows_add_up(self, turns: list[int], first: int) -> bool:
        """Tell whether every other row is the sum of the two above, often enough to check it."""
        cells, scoring = self.layout.block.rows, self.layout.scoring
        right = [
            total == sum(read_number(cells[row][c]) or 0 for row in turns[max(at - 2, 0) : at])
            for at in range(first, len(turns), 2)
            for c in scoring
            if (total := read_number(cells[turns[at]][c]))
        ]
        return 4 * sum(right) >= len(right)

    def _rows_that_sum(self, turns: list[int]) -> list[int]:
        """Find the rows in which every player has the sum of several turns above."""
        cells, found = self.layout.block.rows, []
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
        cells = self.layout.block.rows
        return any(read_number(cells[row][c]) for row in rows for c in self.layout.scoring)

    def _points_or_totals(self) -> Ambiguity:
        block, rows = self.layout.block, self.layout.turn_rows
        reason = text(
            "{first} to {last}: are these running totals, or each turn’s points?",
            first=block.row_name(rows[0]),
            last=block.row_name(rows[-1]),
        )
        return PointsOrTotals(reason, self.layout, "totals", "points")

    def _one_game_or_more(self) -> Ambiguity:
        reason = text(
            "{line}: does a new game begin here? Numbering the rounds would make it clear.",
            line=self.layout.block.row_name(min(self.doubtful)),
        )
        answers = {"new": text("Another game begins"), "on": text("The same game goes on")}
        return Ambiguity(reason, f"{self.key}:breaks", answers)

    def _round_or_totals(self, readings: list[GameReading]) -> Ambiguity | None:
        best = readings[0]
        rivals = (one for one in readings if one.outcome != best.outcome)
        numbered = any(self.layout.round(row) is not None for row in best.totals)
        within = inf if numbered else PLAUSIBLE_WITHIN
        if not (rival := next(rivals, None)) or rival.surprise >= best.surprise + within:
            return None
        row = min(best.totals ^ rival.totals)
        answers = {
            one.sums: text("It’s the totals") if row in one.totals else text("It’s a round")
            for one in (best, rival)
        }
        reason = text(
            "{line}: is this a round, or the totals? Write its number or “Total” beside it.",
            line=self.layout.block.row_name(row),
        )
        return Ambiguity(reason, self._sums_key(best.rows), answers)
