"""Best play in one turn, by dynamic programming over turn points and dice in hand.

Every keep adds points, so one pass from high points down to 0 solves the turn. Each state holds
a line: its value, and the slope at which that grows with the points at stake, which is the chance
of getting them banked. docs/odds.md explains the method.
"""

from collections import Counter
from dataclasses import dataclass
from functools import lru_cache
from math import ceil, log

import numpy as np
from numpy.typing import NDArray

from ..engine.dice import throws_of, ways
from ..engine.errors import Unreadable
from ..engine.rules import STEP, Rules
from ..engine.scoring import scoring
from ..engine.wording import text

EVERY_STEP_UP_TO = 30_000
GROWTH = 1.02  # between solved points above that
# Nobody rolls on with this many throws' worth at stake, unless forced or risking nothing.
FARTHEST_IN_THROWS = 2000
MOST_SWEEPS = 2000

# A line is one complex number, value + slope·i, because numpy orders those by their real part:
# taking the best value then carries its slope along.
Lines = NDArray[np.complex128]


@dataclass(frozen=True, eq=False)
class Choices:
    """The distinct sets of keeps that a throw can offer, and how likely each is."""

    points: NDArray[np.int64]  # per distinct keep
    hand: NDArray[np.int64]  # per distinct keep: dice in hand after it, less one
    members: NDArray[np.int64]  # every set's first keep, then every second keep, and so on
    ranks: tuple[int, ...]  # how many sets have a first keep, a second, ...; large sets lead
    chances: NDArray[np.float64]  # [dice thrown − 1, set]
    mean_throw: float


@dataclass(frozen=True, eq=False)
class Solution:
    """What throwing again is worth in each state, where a zilch is worth 0."""

    grid: NDArray[np.int64]
    rolls: Lines  # [grid point, dice in hand − 1, column]

    def roll(self, points: int, hand: int, column: int = 0) -> tuple[float, float]:
        """The value of throwing `hand` dice, and the chance that the turn then ends well."""
        row = min(int(self.grid.searchsorted(points)), len(self.grid) - 1)
        line = complex(self.rolls[row, hand - 1, column])
        return line.real + line.imag * (points - int(self.grid[row])), line.imag


@lru_cache(maxsize=64)
def zilch_chances(rules: Rules) -> dict[int, float]:
    keeps = scoring(rules).keeps
    return {
        hand: sum(ways(throw) for throw in throws_of(hand) if not keeps(throw)) / 6**hand
        for hand in range(1, rules.dice + 1)
    }


@lru_cache(maxsize=64)
def choices(rules: Rules, *, all_keeps: bool) -> Choices:
    """Unless an exact target punishes points, only the best keep of each size can matter."""
    sets: dict[tuple[tuple[int, int], ...], Counter[int]] = {}
    mean_throw = 0.0
    for hand in range(1, rules.dice + 1):
        for throw in throws_of(hand):
            keeps = scoring(rules).keeps(throw)
            options = {(hand - len(keep.dice) or rules.dice, keep.points) for keep in keeps}
            if not all_keeps:
                options = set(dict(sorted(options)).items())
            if options:
                sets.setdefault(tuple(sorted(options)), Counter())[hand] += ways(throw)
                mean_throw += (hand == rules.dice) * keeps[0].points * ways(throw) / 6**hand
    sets = dict(sorted(sets.items(), key=lambda item: -len(item[0])))
    ranks = [[one[rank] for one in sets if rank < len(one)] for rank in range(max(map(len, sets)))]
    index = {option: i for i, option in enumerate(sorted({o for one in sets for o in one}))}
    hands = range(1, rules.dice + 1)
    return Choices(
        points=np.array([points for _, points in index]),
        hand=np.array([hand - 1 for hand, _ in index]),
        members=np.array([index[option] for rank in ranks for option in rank]),
        ranks=tuple(map(len, ranks)),
        chances=np.array([[n[hand] / 6**hand for n in sets.values()] for hand in hands]),
        mean_throw=mean_throw,
    )


def solve_for_points(
    rules: Rules, threshold: int, costs: tuple[float, ...], room: int | None = None
) -> Solution:
    """The most points on average, a column for each cost of a zilch. Values include the cost."""
    grid = _open_grid(rules, threshold) if room is None else _grid_past(room)
    stop = grid[:, None] + np.array(costs) + 1j
    if room is not None:
        stop[-1] = costs  # over the target: the points are lost, but it is no zilch
    return _solve(rules, grid, stop, threshold, exact=room is not None)


def solve_for_chance(rules: Rules, threshold: int, room: int | None = None) -> Solution:
    """The best chance of banking at least `threshold`."""
    grid = _grid_past(threshold if room is None else room)
    stop = np.ones((len(grid), 1), complex)
    if room is not None:
        stop[-1] = 0
    return _solve(rules, grid, stop, threshold, exact=room is not None)


def _grid_past(points: int) -> NDArray[np.int64]:
    return np.arange(0, points + 2 * STEP, STEP)


def _open_grid(rules: Rules, threshold: int) -> NDArray[np.int64]:
    even_top = max(EVERY_STEP_UP_TO, threshold)
    farthest = choices(rules, all_keeps=False).mean_throw * FARTHEST_IN_THROWS
    count = max(1, ceil(log(farthest / even_top, GROWTH)))
    far = even_top * GROWTH ** np.arange(1, count + 1)
    return np.concatenate([np.arange(0, even_top + STEP, STEP), far.astype(np.int64)])


def _solve(
    rules: Rules, grid: NDArray[np.int64], stop: Lines, threshold: int, *, exact: bool
) -> Solution:
    """`stop` is what ending the turn at each grid point is worth."""
    table, last = choices(rules, all_keeps=exact), len(grid) - 1
    reached = table.points[:, None] + grid
    rows = np.minimum(grid.searchsorted(reached), last)
    gaps = np.ascontiguousarray((reached - grid[rows]).T, float)[:, :, None]
    off_grid = (np.count_nonzero(gaps, axis=(1, 2)) * (not exact)).tolist()
    states = np.ascontiguousarray(rows.T) * rules.dice + table.hand

    banks = np.repeat(stop[:, None, :], rules.dice, axis=1)
    banks[grid < threshold] = -np.inf
    if rules.must_roll_hot_dice:
        banks[:, -1] = -np.inf
    rolls, best = np.zeros_like(banks), np.zeros_like(banks)
    best_by_state = best.reshape(-1, stop.shape[1])
    members = np.zeros((len(table.members), stop.shape[1]), complex)
    chosen, *rivals = np.split(members, np.cumsum(table.ranks)[:-1])
    contests = [(chosen[: len(rival)], rival) for rival in rivals]

    def solve_row(row: int) -> None:
        after = best_by_state.take(states[row], axis=0)
        if off_grid[row]:
            after.real += after.imag * gaps[row]
        after.take(table.members, axis=0, out=members, mode="clip")
        for holder, rival in contests:
            np.maximum(holder, rival, out=holder)
        np.dot(table.chances, chosen.view(float), out=rolls[row].view(float))
        np.maximum(rolls[row], banks[row], out=best[row])

    if exact:
        # On the target and past it, the turn is over whatever the thresholds say.
        best[-2:] = stop[-2:, None, :]
        first = last - 2
    else:
        # The last row leads only to itself, so it is repeated until it settles.
        first = last - 1
        for _ in range(MOST_SWEEPS):
            before = best[last].copy()
            solve_row(last)
            if np.abs(best[last] - before).max() <= 1e-14 * np.abs(before).max():
                break
        else:
            raise Unreadable(text("Under these rules a turn need never end, so it has no odds."))
    for row in range(first, -1, -1):
        solve_row(row)
    return Solution(grid, rolls)
