"""Models one side's progress to the target, turn by turn, as if it ignored the other sides.

The distance to the target is counted in cells. A cell is one step of 50, or several while the
target is far off.
"""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from scorekeeper.coach.solver import PointGrid, Solution, grid_up_to, solve
from scorekeeper.coach.winning.strategies import (
    ENTERING,
    Floats,
    bank_distribution,
    chance_of_at_least,
    strategies_for,
)
from scorekeeper.engine.rules import Rules
from scorekeeper.engine.settings.kinds import STEP
from scorekeeper.engine.settings.turns import ALL

CELLS = 280
CELLS_PAST_TARGET = 48  # cells at and past the target that are told apart
# The side plays as if its rivals end the game with this chance each round, and are this many turns
# behind.
END_CHANCE, TURNS_BEHIND = 0.1, 3
MAX_EXACT_STEPS = 50  # within this many steps of an exact target, each distance is solved apart
EXACT_ITERATIONS = 3


@dataclass(frozen=True, eq=False)
class SideModel:
    """One turn as a Markov step.

    A distribution over a side's state has the axes [in or not, zilches, side, distance].
    """

    cell: int  # in steps
    moves: Floats  # [in or not, distance, distance after a bank]
    arrives: Floats  # [in or not, distance, 0 or one more than the cells past the target]
    zilch: Floats  # [in or not, distance]
    lands: Floats  # [distance]: the best chance to land on an exact target in one turn
    strategy: NDArray[np.int64]  # [distance]: which strategy it plays, once in
    floor: int  # the farthest that a loss can set it back
    penalty: int
    blank_penalty: int
    blank: float
    pays_from: int  # 1 if only a side that is in pays penalties

    def after_a_turn(self, distribution: Floats) -> Floats:
        """Advance a distribution by one turn. The share that reaches the target is dropped."""
        zilched, paying = distribution * self.zilch[:, None, None], slice(self.pays_from, None)
        if self.blank_penalty:
            blank = self.blank * distribution[paying]
            zilched[paying] += self._set_back(blank, self.blank_penalty) - blank
        if self.penalty:
            third = self._set_back(zilched[paying, -1], self.penalty)
            zilched[paying, 1:], zilched[paying, 0] = zilched[paying, :-1].copy(), third
        zilched[1, 0] += np.add(*(distribution.sum(axis=1) @ self.moves))
        return zilched

    def before_a_turn(self, worth: Floats) -> Floats:
        """Return each state's value before a turn, given the values after it.

        The arrays have no side axis. Reaching the target counts as 0.
        """
        zilched, paying = worth.copy(), slice(self.pays_from, None)
        if self.penalty:
            zilched[paying, :-1] = worth[paying, 1:]
            zilched[paying, -1] = worth[paying, 0][:, self._back(self.penalty)]
        before: Floats = zilched * self.zilch[:, None] + (self.moves @ worth[1, 0])[:, None]
        if self.blank_penalty:
            blank = zilched[paying][..., self._back(self.blank_penalty)]
            before[paying] += self.blank * (blank - zilched[paying])
        return before

    def _back(self, cells: int) -> NDArray[np.int64]:
        return np.minimum(np.arange(CELLS) + cells, self.floor)

    def _set_back(self, distribution: Floats, cells: int) -> Floats:
        after, clear = np.zeros_like(distribution), max(self.floor - cells, 0)
        after[..., cells : cells + clear] = distribution[..., :clear]
        after[..., self.floor] = distribution[..., clear:].sum(axis=-1)
        return after


@lru_cache(maxsize=12)
def side_model(rules: Rules, cell: int) -> SideModel:
    strategies, exact = strategies_for(rules), rules.exact and cell == 1
    banks = _in_cells(strategies.banks, cell)
    strategy = _best_strategies(rules, banks, cell, END_CHANCE)
    played = np.stack([np.tile(banks[ENTERING], (CELLS, 1)), banks[strategy]])
    lands = np.zeros(CELLS)
    if exact:
        lands[1 : MAX_EXACT_STEPS + 1] = _landing(rules)
        played = np.stack(
            [towards_exact(rules, END_CHANCE, opened=opened) for opened in (False, True)]
        )
    levels = CELLS_PAST_TARGET if rules.ending.final_round and not rules.exact else 1
    distance = np.arange(CELLS)[:, None]
    ends = np.zeros((2, CELLS, levels - 1 + CELLS))  # from the last level to the farthest distance
    end = np.maximum(distance - np.arange(played.shape[-1]) + levels - 1, 0)
    for entered in (0, 1):
        np.add.at(ends[entered], (distance, end), played[entered])
    nothing = np.zeros((2, CELLS, 1))
    unfloored = rules.negative_totals and rules.zilch_penalty != ALL
    return SideModel(
        cell,
        moves=np.concatenate([nothing, ends[..., levels:]], axis=-1),
        arrives=np.concatenate([nothing, ends[..., levels - 1 :: -1]], axis=-1),
        zilch=1 - played.sum(axis=-1),
        lands=lands,
        strategy=strategy,
        floor=CELLS - 1 if unfloored else min(-(-rules.target // (STEP * cell)), CELLS - 1),
        penalty=CELLS if rules.zilch_penalty == ALL else round(strategies.penalty / cell),
        blank_penalty=round(rules.blank_penalty / STEP / cell),
        blank=strategies.blank,
        pays_from=int(not rules.penalty_before_opening),
    )


def _in_cells(banks: Floats, cell: int) -> Floats:
    """Convert steps to cells. A bank between two cells is split, which preserves the mean."""
    steps = np.arange(banks.shape[1]) / cell
    shares = 1 - np.abs(steps[:, None] - np.arange(int(steps[-1]) + 2))
    in_cells: Floats = banks @ np.maximum(shares, 0)
    return in_cells


def _best_strategies(
    rules: Rules, banks: Floats, cell: int, end_chance: float
) -> NDArray[np.int64]:
    """Return the index of the best strategy at each distance."""
    strategies, count = strategies_for(rules), banks.shape[1]
    worth, strategy = np.ones(count + CELLS), np.zeros(CELLS, np.int64)
    if rules.ending.final_round and not rules.exact:
        lead = np.arange(count, -1, -1) * cell + round(TURNS_BEHIND * strategies.mean)
        worth[: count + 1] -= chance_of_at_least(strategies.chase, lead)
    again = (1 - end_chance) * (1 - banks[:, 1:].sum(axis=1))
    for distance in range(1, CELLS):
        after = worth[count + distance - 1 : distance : -1]
        worths = (1 - end_chance) * (banks[:, 1:] @ after) / (1 - again)
        strategy[distance], worth[count + distance] = worths.argmax(), worths.max()
    return strategy


def towards_exact(rules: Rules, end_chance: float, *, opened: bool = True) -> Floats:
    """Return [distance, steps banked]: the chance of each bank, playing for an exact target."""
    banks, aimed = strategies_for(rules).banks, _exact_banks(rules, end_chance)[opened]
    strategy = _best_strategies(rules, banks, 1, end_chance) if opened else [ENTERING] * CELLS
    played = np.pad(banks[strategy], [(0, 0), (0, aimed.shape[1])])
    played[1 : MAX_EXACT_STEPS + 1] = np.pad(aimed, [(0, 0), (0, banks.shape[1])])
    over = np.arange(played.shape[1]) > np.arange(CELLS)[:, None]
    kept = np.where(over, 0, played)
    kept[:, 0] = 0 if rules.overshoot_is_zilch else (played * over).sum(axis=1)
    return kept


def _near_exact(rules: Rules, worth: Floats, least: int = 0) -> tuple[PointGrid, Solution]:
    """Solve a turn with a column for each distance, given the value of ending at each."""
    grid = grid_up_to(rules, (MAX_EXACT_STEPS + 1) * STEP, exact=True)
    left = np.arange(1, MAX_EXACT_STEPS + 1) - (grid.points // STEP)[:, None]
    gain = np.where(left < 0, 0, worth[np.maximum(left, 0)] - worth[1:])
    return grid, solve(rules, grid, gain + 0j, max(rules.minimum_bank, least, STEP), ends=left <= 0)


def _landing(rules: Rules) -> Floats:
    _, solution = _near_exact(rules, np.append(1, np.zeros(MAX_EXACT_STEPS)))
    chances: Floats = solution.rolls[0, rules.dice - 1].real
    return chances


@lru_cache(maxsize=4)
def _exact_banks(rules: Rules, end_chance: float) -> tuple[Floats, Floats]:
    """Return the bank distributions near an exact target, for a side not yet in and one that is."""
    turns = 2 + np.arange(1, MAX_EXACT_STEPS + 1) / strategies_for(rules).mean
    worth = np.append(1, (1 - end_chance) ** turns)
    for _ in range(EXACT_ITERATIONS):
        distribution = bank_distribution(rules, *_near_exact(rules, worth))
        for distance, results in enumerate(distribution, start=1):
            nearer = results[1 : distance + 1]
            again = (1 - end_chance) * (1 - nearer.sum())
            worth[distance] = (1 - end_chance) * (nearer @ worth[distance - 1 :: -1]) / (1 - again)
    return bank_distribution(rules, *_near_exact(rules, worth, rules.opening)), distribution
