"""Advises which keep to take and whether to bank, for the most points on average.

It serves the referee and people who play alone. coach/winning/ plays for the win instead.
"""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Literal

from scorekeeper.coach.odds import long_run
from scorekeeper.coach.solver import (
    Solution,
    keep_sets,
    solve_for_chance,
    solve_for_points,
    zilch_chances,
)
from scorekeeper.engine.notation import Step
from scorekeeper.engine.position import Position
from scorekeeper.engine.prospects import third_zilch_costs, winning_bank
from scorekeeper.engine.rules import Rules
from scorekeeper.engine.scoring import Keep
from scorekeeper.engine.settings.kinds import MAX_POINTS
from scorekeeper.engine.settlement import ZILCHES_FOR_PENALTY
from scorekeeper.engine.turn import Turn

# An exact target farther off than this makes no difference to one turn.
MAX_EXACT_DISTANCE = MAX_POINTS
THROWS_IN_REACH = 40

Goal = Literal["points", "chance"]


@dataclass(frozen=True, slots=True)
class Advice:
    """The values of banking and of throwing: mean points, or chances if the goal is "chance"."""

    bank: float | None  # None where banking is not allowed
    roll: float | None  # None where throwing is not allowed, or a bank wins
    zilch: float
    ends: Literal["win", "land", "over"] | None = None

    @property
    def should_bank(self) -> bool:
        return self.roll is None or (self.bank is not None and self.bank >= self.roll)

    @property
    def value(self) -> float:
        return (self.bank if self.should_bank else self.roll) or 0


@dataclass(frozen=True, slots=True)
class PointsCoach:
    """Advises on one turn, for mean points or for the chance of banking at least `needed`."""

    rules: Rules
    goal: Goal
    needed: int  # the least bank that meets the goal
    solution: Solution
    column: int = 0
    cost: float = 0
    winning_bank: int | None = None

    def bank_or_roll(self, turn: Turn) -> Advice:
        """Compare banking with throwing again, in a turn whose last step was a keep."""
        points = turn.points
        success = points if self.goal == "points" else 1
        if turn.wins:
            return Advice(success, None, 0, "win")
        if turn.result == "bank":
            return Advice(success, None, 0, "land")
        if turn.result == "over":
            return Advice(0, None, 0, "over")
        bank = None
        if turn.may_bank:
            if self.winning_bank is not None and points >= self.winning_bank:
                return Advice(success, None, 0, "win")
            bank = success if points >= self.needed else 0
        roll = self.roll(points, turn.hand) if turn.may_throw else None
        return Advice(bank, roll, zilch_chances(self.rules)[turn.hand])

    def now(self, turn: Turn) -> Advice:
        if turn.throws:
            return self.bank_or_roll(turn)
        roll = self.roll(turn.bonus, turn.hand) if turn.steps else self.fresh(turn)
        return Advice(None, roll, zilch_chances(self.rules)[turn.hand])

    def fresh(self, turn: Turn) -> float:
        """Return the value of a first throw of all the dice."""
        blank = zilch_chances(self.rules)[self.rules.dice] * turn.blank_penalty
        return self.roll(0, self.rules.dice) - (blank if self.goal == "points" else 0)

    def roll(self, points: int, hand: int) -> float:
        return self.solution.roll(points, hand, self.column)[0] - self.cost

    def after_keep(self, turn: Turn, keep: Keep) -> Advice:
        return self.bank_or_roll(turn.play(Step("keep", keep=keep.dice)))

    def merit(self, turn: Turn, keep: Keep) -> tuple[bool, bool, float, int]:
        """Rank a keep: a win first, an overshoot last, and more points where values are equal."""
        advice = self.after_keep(turn, keep)
        return advice.ends == "win", advice.ends != "over", round(advice.value, 9), keep.points

    def best_keep(self, turn: Turn, keeps: Iterable[Keep]) -> Keep:
        return max(keeps, key=lambda keep: self.merit(turn, keep))

    def stakes(self, turn: Turn) -> tuple[float, float] | None:
        """Return the values of taking and of declining the high-stakes offer, if there is one."""
        if not (offer := turn.open_offer):
            return None
        return self.roll(offer.bonus, offer.dice), self.fresh(turn)


def coach_for(position: Position) -> PointsCoach:
    turn = position.begin_turn()
    coach = points_coach_for(position) if turn.opened else chance_coach(turn, turn.threshold)
    return replace(coach, winning_bank=winning_bank(position))


def points_coach_for(position: Position) -> PointsCoach:
    zilches = position.players[position.thrower].zilches
    rounds, first = position.rules.rounds, position.round_of(position.thrower) - zilches
    too_late = rounds and first + ZILCHES_FOR_PENALTY - 1 > rounds  # for a third zilch
    penalty = 0 if too_late else third_zilch_costs(position)
    return points_coach(position.begin_turn(), zilches, penalty)


def points_coach(turn: Turn, zilches: int, penalty: int) -> PointsCoach:
    rules, threshold, room = turn.rules, turn.threshold, _reachable_room(turn)
    run = long_run(rules, penalty)
    cost = run.costs[zilches]
    solution, column = run.solutions[zilches]
    if room is not None or threshold != rules.minimum_bank:
        solution, column = _for_points(rules, threshold, cost, room), 0
    return PointsCoach(rules, "points", threshold, solution, column, cost)


def chance_coach(turn: Turn, needed: int) -> PointsCoach:
    solution = _for_chance(turn.rules, max(needed, turn.threshold), _reachable_room(turn))
    return PointsCoach(turn.rules, "chance", needed, solution)


def _reachable_room(turn: Turn) -> int | None:
    """Return the distance to an exact target if one turn could cover it, or else None.

    Each distance needs its own solution, so distant targets are ignored.
    """
    if turn.room is None:
        return None
    reach = turn.threshold + THROWS_IN_REACH * keep_sets(turn.rules, all_keeps=False).mean_throw
    return turn.room if turn.room <= min(reach, MAX_EXACT_DISTANCE) else None


@lru_cache(maxsize=64)
def _for_points(rules: Rules, threshold: int, cost: float, room: int | None) -> Solution:
    return solve_for_points(rules, threshold, (cost,), room)


_for_chance = lru_cache(maxsize=64)(solve_for_chance)
