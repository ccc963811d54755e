"""The chances once every side has a known number of turns left, and the highest total wins."""

from collections import Counter
from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from scorekeeper.coach.winning.course import CELLS, course_of
from scorekeeper.coach.winning.spreads import Floats, highest, ways_to_play
from scorekeeper.engine.position import Position
from scorekeeper.engine.rules import Rules
from scorekeeper.engine.settings.kinds import STEP
from scorekeeper.engine.settlement import ZILCHES_FOR_PENALTY

NEGLIGIBLE = 1e-13
TURNS_TO_ENTER = 30  # by then a side is taken to be in


@dataclass(frozen=True, eq=False)
class Gain:
    """A distribution of points gained: the chance of each number of steps, from `least` up."""

    least: int
    chances: Floats

    def then(self, other: "Gain") -> "Gain":
        both = _convolved(self.chances, other.chances)
        first, last = np.flatnonzero(both > NEGLIGIBLE * both.max())[[0, -1]]
        return Gain(self.least + other.least + int(first), both[first : last + 1])

    def by(self, chance: float) -> "Gain":
        return Gain(self.least, chance * self.chances)

    def or_else(self, other: "Gain") -> "Gain":
        least = min(self.least, other.least)
        either = np.zeros(max(one.least + len(one.chances) for one in (self, other)) - least)
        for one in (self, other):
            either[one.least - least :][: len(one.chances)] += one.chances
        return Gain(least, either)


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
    ways = ways_to_play(rules)
    if not turns:
        return NO_GAIN
    if opened and turns == 1:
        return Gain(0, ways.usual).or_else(_zilch(rules, 1 - ways.usual.sum(), pays=True))
    if opened:
        return gain_in(rules, turns // 2).then(gain_in(rules, turns - turns // 2))
    zilch = _zilch(rules, 1 - ways.entering.sum(), pays=rules.penalty_before_opening)
    rest = gain = gain_in(rules, max(turns - TURNS_TO_ENTER, 0))
    for _ in range(min(turns, TURNS_TO_ENTER)):
        gain = Gain(0, ways.entering).then(rest).or_else(zilch.then(gain))
        rest = rest.then(gain_in(rules, 1))
    return gain


def _zilch(rules: Rules, chance: float, *, pays: bool) -> Gain:
    """Return the losses from a zilch, taking it to be a third one as often as in the long run."""
    ways, zilch = ways_to_play(rules), Gain(0, np.array([chance]))
    if not pays or not chance:
        return zilch
    runs = chance ** np.arange(ZILCHES_FOR_PENALTY)
    losses = (
        (ways.penalty, runs[-1] / runs.sum()),
        (rules.blank_penalty // STEP, ways.blank / chance),
    )
    for steps, share in losses:
        zilch = zilch.then(Gain(-steps, np.array([share])).or_else(NO_GAIN.by(1 - share)))
    return zilch


@lru_cache(maxsize=256)
def chase_in(rules: Rules, turns: int, *, opened: bool = True, for_good: bool = False) -> Gain:
    """Return what `turns` turns gain when the last is played for the points then needed."""
    ways = ways_to_play(rules)
    if not turns:
        return NO_GAIN
    tail = ways.chase if for_good else ways.reach
    if not opened and turns == 1:
        tail = np.append(1, np.minimum(tail[1:], tail[rules.opening // STEP]))
    return gain_in(rules, turns - 1, opened=opened).then(from_tail(tail))


class Finish:
    def __init__(self, position: Position) -> None:
        self.position = position
        to_come = _to_come(position)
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
            position.sides[side].total // STEP + gain.least
            for side, gain in zip(self.sides, self.gains, strict=True)
        ]
        self.least = min(lows) - 1
        most = max(low + len(gain.chances) for low, gain in zip(lows, self.gains, strict=True))
        self.totals = np.zeros((len(lows), most + 1 - self.least))
        for totals, low, gain in zip(self.totals, lows, self.gains, strict=True):
            totals[low - self.least :][: len(gain.chances)] = gain.chances
        self.wins = highest(self.totals, position.rules.ties)

    def chances(self) -> Floats:
        """Return each side's chance to win."""
        chances = np.zeros(len(self.position.sides))
        chances[self.sides] = (self.totals * self.wins).sum(axis=1)
        return chances

    def chance_on(self, side: int, totals: NDArray[np.int64]) -> Floats:
        """Return the chance that `side` would have with each of `totals` instead of its own."""
        gain, wins = self.gains[self.sides.index(side)], self.wins[self.sides.index(side)]
        starts = totals // STEP + gain.least - self.least
        ends = np.arange(starts.min(), starts.max() + len(gain.chances))
        won = _convolved(wins[np.clip(ends, 0, len(wins) - 1)], gain.chances[::-1])
        chances: Floats = won[len(gain.chances) - 1 + starts - starts.min()]
        return chances

    def _gain(self, side: int, turns: int, knows: float) -> Gain:
        rules, own = self.position.rules, self.position.sides[side]
        gain = chase_in(rules, turns, opened=own.opened, for_good=self.position.may_restart)
        if knows < 1:
            return gain.by(knows).or_else(gain_in(rules, turns, opened=own.opened).by(1 - knows))
        if not turns or (room := rules.room(own.total)) is None:
            return gain
        steps = room // STEP
        lands = 1 - (1 - course_of(rules, 1).lands[min(steps, CELLS - 1)]) ** turns
        tail = np.append(gain.chances[::-1].cumsum()[::-1][-gain.least :], np.zeros(steps))[:steps]
        return from_tail(np.append(np.maximum(tail, lands), lands))


def _to_come(position: Position) -> list[int]:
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
