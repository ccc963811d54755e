"""Solves the current turn for the chance to win.

This is the entry point of the package:

    chances_in(game)  # each side's chance
    turn_solver_for(game.position, game.turn).best_of(game.turn, "124555").should_bank
"""

from dataclasses import dataclass, replace
from functools import cached_property, lru_cache

import numpy as np
from numpy.typing import NDArray

from scorekeeper.coach.solver import grid_up_to, solve, zilch_chances
from scorekeeper.coach.winning.fixed_turns import FixedTurns
from scorekeeper.coach.winning.race import Race
from scorekeeper.coach.winning.strategies import Floats, max_bank
from scorekeeper.engine.dice import Dice
from scorekeeper.engine.game import Game
from scorekeeper.engine.notation import BANK, LATER_ZILCH, ZILCH, Step
from scorekeeper.engine.position import Position
from scorekeeper.engine.prospects import beaten_sides, certain_result, points_to_lead, zilch_costs
from scorekeeper.engine.scoring import Keep, scoring
from scorekeeper.engine.settings.kinds import MAX_POINTS, STEP
from scorekeeper.engine.sides import replace_at
from scorekeeper.engine.turn import Turn

# Within this of an exact target, a lower keep of as many dice can be the better.
MAX_EXACT_DISTANCE = 4000
# This tiny weight makes more points win a tie. No real difference in chance is as small.
POINT_WEIGHT = 1e-13
# This weight makes a certain win outrank any points.
SURE_WIN_WEIGHT = 1e-8
# A side that is still to throw keeps this chance, even if it needs more than is modelled.
MIN_CHANCE = 1e-9


@dataclass(frozen=True, slots=True)
class Expectation:
    """What best play from a state yields."""

    chance: float
    points: float  # on average, less penalties
    survives: float  # the chance that it ends in no zilch


@dataclass(frozen=True, slots=True)
class KeepOption:
    """A keep, with the expectations of banking after it and of throwing on."""

    turn: Turn  # after a keep
    stop: Expectation | None  # None where it cannot be banked
    roll: Expectation | None  # None where throwing is not allowed

    @property
    def keep(self) -> Keep | None:
        """The keep, or None for a typed total."""
        return self.turn.throws[-1].keep if self.turn.throws else None

    @property
    def is_sure(self) -> bool:
        return bool(self.stop and self.stop.chance == 1)

    @property
    def should_bank(self) -> bool:
        if not (self.stop and self.roll):
            return not self.roll
        return self.is_sure or (self.stop.chance > 0 and _merit(self.stop) >= _merit(self.roll))

    @property
    def best(self) -> Expectation:
        best = self.stop if self.should_bank else self.roll
        assert best
        return best

    @property
    def merit(self) -> tuple[bool, bool, float, bool]:
        return self.turn.wins, self.is_sure, _merit(self.best), self.turn.result != "over"


def _merit(state: Expectation) -> float:
    return state.chance * (1 + POINT_WEIGHT * state.points) + POINT_WEIGHT**3 * state.points


def chances_between_turns(position: Position) -> Floats:
    """Return each side's chance without solving the next turn. A shared win counts as a share."""
    if position.outcome or position.alone:
        winners = position.outcome.winners if position.outcome else (0,)
        return np.isin(np.arange(len(position.sides)), winners) / max(len(winners), 1)
    chances = (Race(position) if _is_a_race(position) else FixedTurns(position)).chances()
    chances /= chances.sum()
    return chances


def _is_a_race(position: Position) -> bool:
    return not (position.rules.rounds or position.final_round or position.outcome)


class TurnSolver:
    """Solves the thrower's turn, with the chance to win after each result as the payoff.

    For someone who plays alone, the payoff is the points.
    """

    def __init__(self, position: Position, reach: int = 0) -> None:
        """Solve the turn up to well past `reach` turn points, and past the end of its pit."""
        self.position, self.rules, self.start = position, position.rules, position.begin_turn()
        self.own, self.total = position.own, position.sides[position.own].total
        room, reach = self.start.room, max(reach, self.start.pit_points)
        top = max_bank(self.rules) + reach
        if position.final_round:
            top = max(top, min(points_to_lead(position), MAX_POINTS) + 1000)
        aiming = room is not None and room <= reach + MAX_EXACT_DISTANCE
        grid = grid_up_to(self.rules, room + STEP if room and aiming else top, exact=aiming)
        self.zilch, self.blank = (self._ending(self.start.play(s)) for s in (LATER_ZILCH, ZILCH))
        self.over = self._ending(replace(self.start, result="over")) if room else self.zilch
        self.banks = self._after_banks(grid.points)
        stops = np.stack([self.banks, grid.points, np.ones(len(self.banks))], axis=1)
        if room:
            stops[grid.points > room] = self.over.chance, self.over.points, 1
        gains = stops - [self.zilch.chance, self.zilch.points, 0]
        merits = gains[:, 0] + POINT_WEIGHT * gains[:, 1] * (stops[:, 0] + POINT_WEIGHT**2)
        merits += SURE_WIN_WEIGHT * (stops[:, 0] == 1)
        payoffs = merits[:, None] + 1j * gains[:, 1:]
        self._side_effects_cache: dict[tuple[int, object], Floats | None] = {}
        self._solution = solve(self.rules, grid, payoffs, self.start.smallest_bank(0))

    def rolling(self, points: int, hand: int) -> Expectation:
        gain, survives = self._solution.rolls[self._row(points), hand - 1]
        chance = float(min(max(self.zilch.chance + gain.real, 0), 1))
        return Expectation(chance, self.zilch.points + float(gain.imag), float(survives.imag))

    def _row(self, points: int) -> int:
        return min(points // STEP, len(self.banks) - 1)

    def fresh(self) -> Expectation:
        """Return the expectation of a first throw of all the dice."""
        later, blank = self.rolling(0, self.rules.dice), zilch_chances(self.rules)[self.rules.dice]
        chance = later.chance + blank * (self.blank.chance - self.zilch.chance)
        points = later.points + blank * (self.blank.points - self.zilch.points)
        return Expectation(chance, points, later.survives)

    def stakes(self, turn: Turn) -> Expectation | None:
        offer = turn.open_offer
        return self.rolling(offer.bonus, offer.dice) if offer else None

    def result(self, turn: Turn) -> Expectation:
        """Return the expectation after a turn that has ended."""
        if turn.result == "zilch":
            return self.blank if turn.is_blank else self.zilch
        banked = Expectation(float(self.banks[self._row(turn.points)]), turn.points, 1)
        expectation = self.over if turn.result == "over" else banked
        # The payoffs ignore bumps, gifts and certain results, so ask the engine about those.
        may_affect_others = self.position.may_bump or turn.result == "over"
        if may_affect_others and (changed := self._side_effects(turn)) is not None:
            expectation = replace(expectation, chance=float(changed[self.own]))
        position, total = self.position, self.total + turn.points
        may_decide = position.final_round or turn.wins or self.rules.reached(total)
        certain = may_decide and not position.alone and certain_result(position, turn)
        if certain in ("wins", "loses"):
            return replace(expectation, chance=float(certain == "wins"))
        return expectation

    def _side_effects(self, turn: Turn) -> Floats | None:
        """Return each side's chance after a finished turn, if it changes another side's total."""
        if (key := (turn.points, turn.result)) not in self._side_effects_cache:
            after, settled = self.position.settle(turn)
            changed = settled.bumps or (settled.gift and not settled.gift.lost)
            self._side_effects_cache[key] = chances_between_turns(after) if changed else None
        return self._side_effects_cache[key]

    def choice(self, turn: Turn) -> KeepOption:
        """Compare banking with throwing on, in a turn whose last step was a keep."""
        if turn.result:
            return KeepOption(turn, self.result(turn), None)
        stop = self.result(turn.play(BANK)) if turn.may_bank else None
        roll = self.rolling(turn.points, turn.hand) if turn.may_throw else None
        return KeepOption(turn, stop, roll)

    def keeping(self, turn: Turn, keep: Keep) -> KeepOption:
        return self.choice(turn.play(Step("keep", keep=keep.dice)))

    def best_of(self, turn: Turn, throw: Dice) -> KeepOption:
        choices = (self.keeping(turn, keep) for keep in scoring(self.rules).keeps(throw))
        return max(choices, key=lambda choice: choice.merit)

    def expectation(self, turn: Turn) -> Expectation:
        """Return the expectation of a turn that is under way."""
        if turn.waiting:
            return self.best_of(turn.without_waiting_throw(), turn.waiting).best
        if turn.throws:
            return self.choice(turn).best
        if turn.steps:
            return self.rolling(turn.bonus, turn.hand)
        return max(filter(None, [self.fresh(), self.stakes(turn)]), key=_merit)

    def chances(self, turn: Turn) -> Floats:
        """Return each side's chance.

        The rivals share what the thrower leaves as they would after a zilch or a typical bank.
        """
        expectation = self.expectation(turn)
        chances = np.zeros(len(self.position.sides))
        if len(rivals := [s for s in self.position.contenders() if s != self.own]) > 1:
            banked = (expectation.points - self.zilch.points) / max(expectation.survives, 1e-12)
            points = max(STEP * round((banked + self.zilch.points) / STEP), STEP)
            chances += expectation.survives * self._others_after(points)
            chances += (1 - expectation.survives) * self._others_after(0)
        chances[rivals] += 1e-200
        chances[beaten := beaten_sides(self.position)] = 0
        chances *= (1 - expectation.chance) / (chances.sum() or 1)
        chances[self.own] = expectation.chance if rivals else 1
        if self.own in beaten:
            chances[self.own] = 0
        if not self.position.final_round:
            chances[[self.own, *rivals]] = chances[[self.own, *rivals]].clip(MIN_CHANCE, None)
        chances /= chances.sum() or 1
        return chances

    def _others_after(self, points: int) -> Floats:
        bank = replace(self.start, points=min(points, self.start.room or points), result="bank")
        if points and self.position.may_bump and (changed := self._side_effects(bank)) is not None:
            return np.where(np.arange(len(changed)) == self.own, 0, changed)
        # Short of the target, any other bank hardly changes how the others stand to each other.
        if _is_a_race(self._after_a_zilch) and not self.rules.reached(self.total + points):
            chances = self._race.chances()
        elif points:
            chances = chances_between_turns(self.position.settle(bank)[0])
        else:
            chances = chances_between_turns(self._after_a_zilch)
        rest = np.where(np.arange(len(chances)) == self.own, 0, chances)
        own = self.banks[self._row(points)] if points else self.zilch.chance
        shares: Floats = rest * max(1 - own, 0) / (rest.sum() or 1)
        return shares

    @cached_property
    def _after_a_zilch(self) -> Position:
        return self.position.settle(self.start.play(LATER_ZILCH))[0]

    @cached_property
    def _race(self) -> Race:
        return Race(self._after_a_zilch)

    def _ending(self, turn: Turn) -> Expectation:
        after = self._after_own_result(turn)
        end = after.sides[self.own].total
        return Expectation(float(self._chance_on(after, np.array([end]))[0]), end - self.total, 0)

    def _after_banks(self, points: NDArray[np.int64]) -> Floats:
        """Return the chance after each bank. Banks that leave the same turns share one position."""
        position, total = self.position, self.total
        turning = MAX_POINTS**2
        if position.may_restart:
            rivals = (side.total for i, side in enumerate(position.sides) if i != self.own)
            turning = max(rivals) + STEP - total
        elif not self.rules.rounds and total < self.rules.target:
            turning = self.rules.target - total
        chances = np.zeros(len(points))
        for some in ((points > 0) & (points < turning), points >= max(turning, STEP)):
            if some.any():
                bank = replace(self.start, points=int(points[some][0]), result="bank")
                chances[some] = self._chance_on(self._after_own_result(bank), total + points[some])
        return chances

    def _after_own_result(self, turn: Turn) -> Position:
        """Return the position after `turn`, without its bumps and gifts to other sides."""
        after = self.position.settle(turn)[0]
        sides = replace_at(self.position.sides, self.own, after.sides[self.own])
        return replace(after, sides=sides)

    def _chance_on(self, after: Position, totals: NDArray[np.int64]) -> Floats:
        if after.alone:
            return 0.5 + totals * 1e-8
        if after.outcome and after.outcome.reason == "target":
            return np.ones(len(totals))
        most = 1 if after.outcome else 1 - MIN_CHANCE
        if not _is_a_race(after):
            return np.minimum(FixedTurns(after).chance_on(self.own, totals), most)
        zilches = after.players[self.position.thrower].zilches
        return np.minimum(self._race.chance_on(totals, after.sides[self.own].opened, zilches), most)


def turn_solver_for(position: Position, turn: Turn) -> TurnSolver:
    half = max_bank(position.rules) // 200 * 100
    # The third-zilch cost is part of the cache key: it can depend on earlier banks, which comparing
    # positions ignores.
    third_zilch = zilch_costs(position).third
    return _cached_solver(position, (turn.points + turn.bonus) // half * half, third_zilch)


@lru_cache(maxsize=8)
def _cached_solver(position: Position, reach: int, third_zilch: int) -> TurnSolver:
    return TurnSolver(position, reach)


def chances_in(game: Game) -> Floats:
    """Return each side's chance to win, counting the turn under way."""
    if game.over:
        return chances_between_turns(game.position)
    return turn_solver_for(game.position, game.turn).chances(game.turn)
