"""The chances once every side has a known number of turns left, and the highest total wins."""

from collections import Counter
from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from scorekeeper.coach.winning.side_model import CELLS, side_model
from scorekeeper.coach.winning.strategies import ENTERING, USUAL, Floats, highest, strategies_for
from scorekeeper.engine.position import Position
from scorekeeper.engine.rules import Rules
from scorekeeper.engine.settings.kinds import STEP
from scorekeeper.engine.settlement import ZILCHES_FOR_PENALTY

NEGLIGIBLE = 1e-13
TURNS_TO_ENTER = 30  # by then a side is taken to be in


@dataclass(frozen=True, eq=False)
class Gain:
    """A distribution of points gained: the chance of each number of steps, from `minimum` up."""

    minimum: int
    chances: Floats

    def plus(self, other: "Gain") -> "Gain":
        both = _convolved(self.chances, other.chances)
        first, last = np.flatnonzero(both > NEGLIGIBLE * both.max())[[0, -1]]
        return Gain(self.minimum + other.minimum + int(first), both[first : last + 1])

    def weighted(self, chance: float) -> "Gain":
        return Gain(self.minimum, chance * self.chances)

    def mixed_with(self, other: "Gain") -> "Gain":
        minimum = min(self.minimum, other.minimum)
        either = np.zeros(max(one.minimum + len(one.chances) for one in (self, other)) - minimum)
        for one in (self, other):
            either[one.minimum - minimum :][: len(one.chances)] += one.chances
        return Gain(minimum, either)


NO_GAIN = Gain(0, np.ones(1))


def _convolved(one: Floats, other: Floats) -> Floats:
    if len(one) * len(other) < 1_000_000:
        return np.convolve(one, other)
    count = len(one) + len(other) - 1
    size = 1 << count.bit_length()
    return np.maximum(np.fft.irfft(np.fft.rfft(one, size) * np.fft.rfft(other, size))[:count], 0)


def from_tail(tail: Floats) -> Gain:
    """Make a distribution from the best chances of gaining at least each number of steps.

    A side that knows what it needs does as well as one that draws from this distribution.
    """
    return Gain(0, np.maximum(tail - np.append(tail[1:], 0), 0))


@lru_cache(maxsize=256)
def gain_in(rules: Rules, turns: int, *, opened: bool = True) -> Gain:
    """Return what `turns` turns gain when played for mean points."""
    usual, entering = (strategies_for(rules).banks[row] for row in (USUAL, ENTERING))
    if not turns:
        return NO_GAIN
    if opened and turns == 1:
        return Gain(0, usual).mixed_with(_zilch(rules, 1 - usual.sum(), pays=True))
    if opened:
        return gain_in(rules, turns // 2).plus(gain_in(rules, turns - turns // 2))
    zilch = _zilch(rules, 1 - entering.sum(), pays=rules.penalty_before_opening)
    rest = gain = gain_in(rules, max(turns - TURNS_TO_ENTER, 0))
    for _ in range(min(turns, TURNS_TO_ENTER)):
        gain = Gain(0, entering).plus(rest).mixed_with(zilch.plus(gain))
        rest = rest.plus(gain_in(rules, 1))
    return gain


def _zilch(rules: Rules, chance: float, *, pays: bool) -> Gain:
    """Return the losses from a zilch, taking it to be a third one as often as in the long run."""
    strategies, zilch = strategies_for(rules), Gain(0, np.array([chance]))
    if not pays or not chance:
        return zilch
    runs = chance ** np.arange(ZILCHES_FOR_PENALTY)
    losses = (
        (strategies.penalty, runs[-1] / runs.sum()),
        (rules.blank_penalty // STEP, strategies.blank / chance),
    )
    for steps, share in losses:
        zilch = zilch.plus(Gain(-steps, np.array([share])).mixed_with(NO_GAIN.weighted(1 - share)))
    return zilch


@lru_cache(maxsize=256)
def gain_when_chasing(
    rules: Rules, turns: int, *, opened: bool = True, to_stay_ahead: bool = False
) -> Gain:
    """Return what `turns` turns gain when the last is played for the points then needed."""
    strategies = strategies_for(rules)
    if not turns:
        return NO_GAIN
    tail = strategies.chase if to_stay_ahead else strategies.reach
    if not opened and turns == 1:
        tail = np.append(1, np.minimum(tail[1:], tail[rules.opening // STEP]))
    return gain_in(rules, turns - 1, opened=opened).plus(from_tail(tail))


class FixedTurns:
    """Compares the distributions of the sides' final totals."""

    def __init__(self, position: Position) -> None:
        self.position = position
        to_come = _last_round_sides(position)
        last_turn = {side: position.turns + 1 + place for place, side in enumerate(to_come)}
        self.sides = sorted(
            position.contenders(), key=lambda side: last_turn.get(side, position.sides[side].since)
        )
        turns = _turns_left(position, to_come)
        # The later a seat is in a last round yet to come, the better it knows what it will need.
        knows = {side: place / max(len(to_come) - 1, 1) for place, side in enumerate(to_come)}
        self.gains = [
            self._gain(side, turns[side], 1 if position.final_round else knows.get(side, 1))
            for side in self.sides
        ]
        lows = [
            position.sides[side].total // STEP + gain.minimum
            for side, gain in zip(self.sides, self.gains, strict=True)
        ]
        self.minimum = min(lows) - 1
        most = max(low + len(gain.chances) for low, gain in zip(lows, self.gains, strict=True))
        self.totals = np.zeros((len(lows), most + 1 - self.minimum))
        for totals, low, gain in zip(self.totals, lows, self.gains, strict=True):
            totals[low - self.minimum :][: len(gain.chances)] = gain.chances
        self.wins = highest(self.totals, position.rules.ties)

    def chances(self) -> Floats:
        """Return each side's chance to win."""
        chances = np.zeros(len(self.position.sides))
        chances[self.sides] = (self.totals * self.wins).sum(axis=1)
        return chances

    def chance_on(self, side: int, totals: NDArray[np.int64]) -> Floats:
        """Return the chance that `side` would have with each of `totals` instead of its own."""
        gain, wins = self.gains[self.sides.index(side)], self.wins[self.sides.index(side)]
        starts = totals // STEP + gain.minimum - self.minimum
        ends = np.arange(starts.min(), starts.max() + len(gain.chances))
        won = _convolved(wins[np.clip(ends, 0, len(wins) - 1)], gain.chances[::-1])
        chances: Floats = won[len(gain.chances) - 1 + starts - starts.min()]
        return chances

    def _gain(self, side: int, turns: int, knows: float) -> Gain:
        rules, own = self.position.rules, self.position.sides[side]
        gain = gain_when_chasing(
            rules, turns, opened=own.opened, to_stay_ahead=self.position.may_restart
        )
        if knows < 1:
            for_points = gain_in(rules, turns, opened=own.opened)
            return gain.weighted(knows).mixed_with(for_points.weighted(1 - knows))
        if not turns or (room := rules.room(own.total)) is None:
            return gain
        steps = room // STEP
        lands = 1 - (1 - side_model(rules, 1).lands[min(steps, CELLS - 1)]) ** turns
        at_least = gain.chances[::-1].cumsum()[::-1][-gain.minimum :]
        tail = np.append(at_least, np.zeros(steps))[:steps]
        return from_tail(np.append(np.maximum(tail, lands), lands))


def _last_round_sides(position: Position) -> list[int]:
    """Return the side of each player who throws in the last round, in order."""
    if position.outcome:
        return []
    seats = position.seating
    if position.final_seats is not None:
        seats = (position.thrower, *position.final_seats)
    return [position.players[player].side for player in seats if position.has_turns_left(player)]


def _turns_left(position: Position, to_come: list[int]) -> Counter[int]:
    if position.outcome or position.final_round:
        return Counter(to_come)
    this_round = filter(position.has_turns_left, (position.thrower, *position.rest_of_round()))
    rounds = position.rules.rounds - position.round_of(position.thrower)
    return Counter([*(position.players[player].side for player in this_round), *to_come * rounds])
