"""Strategies for one turn, from careful to reckless, each with the distribution of its banks.

Points are counted in steps of 50.
"""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from scorekeeper.coach.solver import (
    PointGrid,
    Solution,
    grid_up_to,
    keep_sets,
    solve,
    zilch_chances,
)
from scorekeeper.engine.rules import Rules
from scorekeeper.engine.settings.endings import Ending
from scorekeeper.engine.settings.kinds import MAX_POINTS, STEP

Floats = NDArray[np.float64]
# A turn is followed to this many mean throws past its threshold. Larger ones count as that.
THROWS_FOLLOWED = 24
EVERY_GOAL_UP_TO = 60
GOAL_RATIO = 1.15
USUAL, ENTERING = 0, 1  # the strategies for the most points, and for a side that is not in


@dataclass(frozen=True, eq=False)
class Strategies:
    banks: Floats  # [strategy, steps banked]; what a row lacks of 1 is a zilch
    reach: Floats  # [steps]: the best chance of banking at least that
    chase: Floats  # the same, and of then staying ahead if the ending gives another turn
    penalty: int  # of a third zilch, on average
    blank: float  # the chance of a zilch on the first throw

    @property
    def mean(self) -> float:
        return max(float(self.banks[USUAL] @ np.arange(self.banks.shape[1])), 1)


def max_bank(rules: Rules) -> int:
    throws = THROWS_FOLLOWED * keep_sets(rules, all_keeps=False).mean_throw
    points = max(rules.opening, rules.minimum_bank) + min(throws, MAX_POINTS)
    return 100 * int(max(points, 1000) // 100)


@lru_cache(maxsize=32)
def strategies_for(rules: Rules) -> Strategies:
    grid = grid_up_to(rules, max_bank(rules), exact=False)
    steps = (grid.points // STEP)[:, None]
    goals, throw = _goals(len(steps) - 2), keep_sets(rules, all_keeps=False).mean_throw / STEP
    near = goals[: EVERY_GOAL_UP_TO // 2]
    worths = [
        steps,
        np.where(steps * STEP >= rules.opening, steps + 4 * throw, -np.inf),
        steps + throw * np.array([0.5, 2, 8]),  # with ever more to lose by a zilch
        steps ** np.array([1.2, 1.5, 2, 3]),  # with ever more to gain by a large bank
        np.minimum(steps, near) + throw * (steps >= near),  # for a goal, but content with less
        (steps >= goals) + 1e-9 * steps,
    ]
    solution = solve(rules, grid, np.hstack(worths) + 0j, max(rules.minimum_bank, STEP))
    banks = bank_distribution(rules, grid, solution)
    reached = np.log(np.maximum(solution.rolls[0, rules.dice - 1, -len(goals) :].real, 1e-300))
    reach = np.minimum(np.exp(np.interp(steps[:, 0], [0, *goals], [0, *reached])), 1)
    restarts = rules.ending is Ending.UNTIL_UNBEATEN and not rules.rounds
    mean_bank = banks[USUAL] @ steps[:, 0] / (banks[USUAL].sum() or 1)  # some rules allow none
    penalty = rules.zilch_penalty // STEP if isinstance(rules.zilch_penalty, int) else mean_bank
    chase = _chance_to_stay_ahead(banks) if restarts else reach
    return Strategies(banks, reach, chase, round(penalty), zilch_chances(rules)[rules.dice])


def _goals(most: int) -> NDArray[np.int64]:
    far = EVERY_GOAL_UP_TO * GOAL_RATIO ** np.arange(40)
    goals = np.append(np.arange(1, EVERY_GOAL_UP_TO), far).astype(np.int64)
    return np.append(goals[goals < most], most)


def _chance_to_stay_ahead(banks: Floats) -> Floats:
    """Return the chance of taking the lead for good, when two sides trade it until one fails."""
    count = banks.shape[1]
    lead = np.arange(count)[:, None] - np.arange(count) + 1  # [banked, needed]
    chase = np.zeros(count + 2)
    for _ in range(40):
        holds = np.where(lead > 0, 1 - chase[np.maximum(lead, 0) + 1], 0)
        chase[:count] = (banks @ holds).max(axis=0)
    return np.append(1, chase[1:count])


def bank_distribution(rules: Rules, grid: PointGrid, solution: Solution) -> Floats:
    """Return [column, grid point]: the chance that playing by `solution` stops there."""
    options, best = keep_sets(rules, all_keeps=grid.exact), solution.best
    rows, _, columns = best.shape
    offers = np.repeat(options.members[: options.ranks[0], None], len(options.ranks), axis=1)
    for rank, members in enumerate(np.split(options.members, np.cumsum(options.ranks)[:-1])):
        offers[: len(members), rank] = members
    worth = np.ascontiguousarray(best.real).reshape(-1, columns)
    mass = np.zeros(best.shape)
    mass[0, rules.dice - 1] = 1
    for row in range(rows - 2):
        rolling = np.where(best[row] == solution.rolls[row], mass[row], 0)
        if not len(live := np.flatnonzero(rolling.any(axis=0))):
            continue
        mass[row] -= rolling
        after = worth[grid.states[row][:, None], live]
        kept = np.take_along_axis(offers, after[offers].argmax(axis=1), axis=1)
        thrown = options.chances.T @ rolling[:, live]
        reached = grid.states[row][kept] * columns + live
        np.add.at(mass.reshape(-1), reached.ravel(), thrown.ravel())
    stops: Floats = mass.sum(axis=1).T
    return stops


def chance_of_at_least(tail: Floats, steps: NDArray[np.int64]) -> Floats:
    return np.where(steps < len(tail), tail[np.clip(steps, 0, len(tail) - 1)], 0)


def highest(distributions: Floats, ties: str) -> Floats:
    """Return the chance that each total would be the highest, for each side.

    The axes are [..., side, total], with the sides in the order in which they got their totals.
    """
    at_most = distributions.cumsum(axis=-1)
    below = at_most - distributions
    if ties == "shared":
        earlier = later = at_most - distributions / 2
    else:
        earlier, later = (below, at_most) if ties == "first" else (at_most, below)
    wins, product = np.empty_like(distributions), np.ones_like(distributions[..., 0, :])
    sides = range(distributions.shape[-2])
    for side in sides:
        wins[..., side, :] = product
        product *= earlier[..., side, :]
    product[:] = 1
    for side in reversed(sides):
        wins[..., side, :] *= product
        product *= later[..., side, :]
    return np.maximum(wins, 0, out=wins)
