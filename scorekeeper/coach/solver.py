"""Finds the best play in one turn, by dynamic programming over turn points and the hand.

A hand is the dice left to throw, and whether the keep that left them allows a bank. Every keep adds
points, so one pass from high points down to 0 solves the turn. Each state holds its value, and the
slope at which that grows with the points at stake, which is the chance of getting them banked.
docs/odds.md explains the method.
"""

from collections import Counter
from dataclasses import dataclass
from functools import lru_cache
from math import ceil, log
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from scorekeeper.engine.banking import dice_refusal, points_refusal
from scorekeeper.engine.dice import outcome_count, throws_of
from scorekeeper.engine.errors import Unreadable
from scorekeeper.engine.rules import Rules
from scorekeeper.engine.scoring import Keep, scoring
from scorekeeper.engine.settings.kinds import STEP
from scorekeeper.engine.wording import text

EVERY_STEP_UP_TO = 30_000
GROWTH = 1.02  # the ratio between grid points above that
# Nobody rolls on with this many throws' worth at stake, unless forced or risking nothing.
MAX_STAKE_IN_THROWS = 2000
MAX_SWEEPS = 2000

# A value and its slope are stored as one complex number, value + slope·i. Numpy orders those by
# their real part, so taking the best value carries its slope along.
SlopedValues = NDArray[np.complex128]


class Hand(NamedTuple):
    """What a keep leaves a player with, apart from its points."""

    dice: int
    may_bank: bool  # as far as the dice go


@dataclass(frozen=True, eq=False)
class KeepSets:
    """The distinct sets of keeps that a throw can offer, and how likely each is."""

    hands: tuple[Hand, ...]  # a hand of n dice is at n − 1; a second one of as many comes later
    points: NDArray[np.int64]  # per distinct keep
    hand: NDArray[np.int64]  # per distinct keep: which of the hands it leaves
    members: NDArray[np.int64]  # every set's first keep, then every second keep, and so on
    ranks: tuple[int, ...]  # how many sets have a first keep, a second, ...; large sets lead
    chances: NDArray[np.float64]  # [hand thrown, set]
    mean_throw: float


@dataclass(frozen=True, eq=False)
class PointGrid:
    """The turn points that are solved for, and where each keep leads from each of them."""

    points: NDArray[np.int64]
    exact: bool  # if so, the last two points are an exact target and an overshoot
    step: int  # points this far apart are alike in whether they can be banked
    may_bank: NDArray[np.bool_]  # [grid point, hand], for a side that is in, and in no pit
    states: NDArray[np.int64]  # [grid point, keep]
    gaps: list[NDArray[np.float64] | None]  # where keeps land between grid points: by how much


@dataclass(frozen=True, eq=False)
class Solution:
    """The value of throwing again in each state, counting a zilch as 0."""

    grid: NDArray[np.int64]
    step: int
    rolls: SlopedValues  # [grid point, hand, column], with the hands of `KeepSets`
    best: SlopedValues  # the same axes, for the better of throwing and stopping

    def roll(self, points: int, hand: int, column: int = 0) -> tuple[float, float]:
        """Return the value of throwing `hand` dice, and the chance that no zilch follows."""
        row = points // STEP
        if row >= len(self.grid) or self.grid[row] != points:  # past where every step is solved
            row = int(_rows(self.grid, self.step, np.array(points)))
        sloped = complex(self.rolls[row, hand - 1, column])
        return sloped.real + sloped.imag * (points - int(self.grid[row])), sloped.imag


def _rows(grid: NDArray[np.int64], step: int, points: NDArray[np.int64]) -> NDArray[np.int64]:
    """Find the next grid row with the same remainder by `step`, or else the last such row."""
    past, each = points % step, step // STEP
    multiples = grid[::each]
    at = np.minimum(multiples.searchsorted(points - past), len(multiples) - 1)
    rows: NDArray[np.int64] = at * each + past // STEP
    return rows


@lru_cache(maxsize=64)
def zilch_chances(rules: Rules) -> dict[int, float]:
    keeps = scoring(rules).keeps
    return {
        hand: sum(outcome_count(throw) for throw in throws_of(hand) if not keeps(throw)) / 6**hand
        for hand in range(1, rules.dice + 1)
    }


def hand_left(rules: Rules, thrown: int, keep: Keep) -> Hand:
    """Return the hand after this keep from `thrown` dice. Nothing forbids a keep that wins."""
    dice = rules.hand_after(thrown, len(keep.dice))
    return Hand(dice, keep.wins or not dice_refusal(rules, keep.dice, dice))


@lru_cache(maxsize=64)
def keep_sets(rules: Rules, *, all_keeps: bool) -> KeepSets:
    """Group all throws by the keeps that they offer.

    Of keeps that leave the same hand and the same remainder by the bank step, only the highest can
    matter. `all_keeps` includes the others too, for an exact target, where more points can hurt.
    """
    sets: dict[tuple[tuple[Hand, int], ...], Counter[int]] = {}
    keeps_of, mean_throw = scoring(rules).keeps, 0.0
    for thrown in range(1, rules.dice + 1):
        offered = {throw: keeps_of(throw) for throw in throws_of(thrown)}
        distinct = {keep.dice: keep for keeps in offered.values() for keep in keeps}
        left = {dice: hand_left(rules, thrown, keep) for dice, keep in distinct.items()}
        for throw, keeps in offered.items():
            options = {(left[keep.dice], keep.points) for keep in keeps}
            if not all_keeps:
                alike = {
                    (h, points % rules.bank_step): (h, points) for h, points in sorted(options)
                }
                options = set(alike.values())
            if options:
                count = outcome_count(throw)
                sets.setdefault(tuple(sorted(options)), Counter())[thrown] += count
                mean_throw += (thrown == rules.dice) * keeps[0].points * count / 6**thrown
    sets = dict(sorted(sets.items(), key=lambda item: -len(item[0])))
    ranks = [[one[rank] for one in sets if rank < len(one)] for rank in range(max(map(len, sets)))]
    index = {option: i for i, option in enumerate(sorted({o for one in sets for o in one}))}
    hands = _in_order(rules, {hand for hand, _ in index})
    return KeepSets(
        hands=hands,
        points=np.array([points for _, points in index]),
        hand=np.array([hands.index(hand) for hand, _ in index]),
        members=np.array([index[option] for rank in ranks for option in rank]),
        ranks=tuple(map(len, ranks)),
        chances=np.array([[n[dice] / 6**dice for n in sets.values()] for dice, _ in hands]),
        mean_throw=mean_throw,
    )


def _in_order(rules: Rules, left: set[Hand]) -> tuple[Hand, ...]:
    """List a hand for each number of dice, and then the others that a keep can leave.

    So only rules under which the keep itself decides about a bank pay for more states.
    """
    firsts = [Hand(dice, Hand(dice, may_bank=True) in left) for dice in range(1, rules.dice + 1)]
    return (*firsts, *sorted(left.difference(firsts)))


def solve_for_points(
    rules: Rules, threshold: int, costs: tuple[float, ...], room: int | None = None
) -> Solution:
    """Solve for mean points, with a column for each cost of a zilch. Values include the cost."""
    if room is None:
        grid = grid_up_to(rules, max(EVERY_STEP_UP_TO, threshold), exact=False, far=True)
    else:
        grid = grid_up_to(rules, room + STEP, exact=True)
    stop = grid.points[:, None] + np.array(costs) + 1j
    if grid.exact:
        stop[-1] = 0 if rules.overshoot_is_zilch else costs  # over the target
    return solve(rules, grid, stop, threshold)


def solve_for_chance(rules: Rules, threshold: int, room: int | None = None) -> Solution:
    """Solve for the chance of banking at least `threshold`."""
    grid = grid_up_to(rules, (room or threshold) + STEP, exact=room is not None)
    stop = np.ones((len(grid.points), 1), complex)
    if grid.exact:
        stop[-1] = 0
    return solve(rules, grid, stop, threshold)


@lru_cache(maxsize=2)  # for the rounds of one policy iteration
def grid_up_to(rules: Rules, top: int, *, exact: bool, far: bool = False) -> PointGrid:
    """Make a grid of every step up to `top`. With `far`, widely spaced points follow."""
    options, step = keep_sets(rules, all_keeps=exact), STEP if exact else rules.bank_step
    points = np.arange(0, top + step, step)
    if far:
        count = max(1, ceil(log(options.mean_throw * MAX_STAKE_IN_THROWS / top, GROWTH)))
        spaced = (top * GROWTH ** np.arange(1, count + 1)).astype(np.int64)
        points = np.append(points, spaced - spaced % step)
    points = (points[:, None] + np.arange(0, step, STEP)).ravel()
    reached = options.points[:, None] + points
    rows = _rows(points, step, reached)
    gaps = np.ascontiguousarray((reached - points[rows]).T, float)[:, :, None]
    bankable = [not points_refusal(rules, at_stake) for at_stake in points.tolist()]
    return PointGrid(
        points,
        exact,
        step,
        may_bank=np.outer(bankable, [hand.may_bank for hand in options.hands]),
        states=np.ascontiguousarray(rows.T) * len(options.hands) + options.hand,
        gaps=[gap if far and gap.any() else None for gap in gaps],
    )


def solve(
    rules: Rules,
    grid: PointGrid,
    stop: SlopedValues,
    threshold: int,
    ends: NDArray[np.bool_] | None = None,
) -> Solution:
    """Solve a turn for several payoffs at once, one in each column.

    `stop` is the payoff for ending the turn at each grid point, and `ends` marks where it must end.
    No bank is below `threshold`, which is how the thrower's opening or pit comes in.
    """
    options, last = keep_sets(rules, all_keeps=grid.exact), len(grid.points) - 1
    banks = np.repeat(stop[:, None, :], len(options.hands), axis=1)
    banks[~grid.may_bank | (grid.points < threshold)[:, None]] = -np.inf
    rolls, best = np.zeros_like(banks), np.zeros_like(banks)
    best_by_state = best.reshape(-1, stop.shape[1])
    members = np.zeros((len(options.members), stop.shape[1]), complex)
    chosen, *rivals = np.split(members, np.cumsum(options.ranks)[:-1])
    contests = [(chosen[: len(rival)], rival) for rival in rivals]
    chosen_parts, rolls_parts = chosen.view(float), rolls.view(float)

    def solve_row(row: int) -> None:
        after = best_by_state.take(grid.states[row], axis=0)
        if (gap := grid.gaps[row]) is not None:
            after.real += after.imag * gap
        after.take(options.members, axis=0, out=members, mode="clip")
        for holder, rival in contests:
            np.maximum(holder, rival, out=holder)
        options.chances.dot(chosen_parts, out=rolls_parts[row])
        if ends is not None:
            banks[row][:, ends[row]], rolls[row][:, ends[row]] = stop[row, ends[row]], -np.inf
        np.maximum(rolls[row], banks[row], out=best[row])

    if grid.exact:
        # On the target and past it, the turn is over whatever the thresholds say.
        best[-2:] = stop[-2:, None, :]
        first = last - 2
    else:
        # The last rows lead only to each other, so they are repeated until they settle.
        first = last - grid.step // STEP
        for _ in range(MAX_SWEEPS):
            before = best[first + 1 :].copy()
            for row in range(last, first, -1):
                solve_row(row)
            if np.abs(best[first + 1 :] - before).max() <= 1e-14 * np.abs(before).max():
                break
        else:
            raise Unreadable(
                text("With these rules a turn could go on for ever, so there are no odds.")
            )
    for row in range(first, -1, -1):
        solve_row(row)
    return Solution(grid.points, grid.step, rolls, best)
