"""The odds of a set of rules, and what a zilch costs when a third in a row has a penalty."""

from dataclasses import dataclass
from functools import lru_cache

from scorekeeper.coach import left_out
from scorekeeper.coach.solver import Solution, solve_for_chance, solve_for_points, zilch_chances
from scorekeeper.engine.rules import Rules

MAX_ROUNDS = 12
TOLERANCE = 1e-6  # each round squares the relative error, so another would change nothing


@dataclass(frozen=True, slots=True)
class Odds:
    zilch: dict[int, float]
    turn_mean: float
    long_run_mean: float
    opening_chance: float
    left_out: list[str]


@dataclass(frozen=True, slots=True)
class LongRun:
    """Best play for points over many turns."""

    turn_mean: float
    mean: float
    costs: tuple[float, float, float]  # of a zilch, after none, one and two in a row
    solutions: tuple[tuple[Solution, int], ...]  # for each cost: a solution and its column


def odds(rules: Rules) -> Odds:
    run = long_run(rules, usual_penalty(rules))
    entry = solve_for_chance(rules, max(rules.opening, rules.minimum_bank))
    zilch = zilch_chances(rules)
    # No decision affects the first throw, so its penalty can be subtracted afterwards.
    mean = run.mean - zilch[rules.dice] * rules.blank_penalty
    return Odds(zilch, run.turn_mean, mean, entry.roll(0, rules.dice)[0], list(left_out(rules)))


def usual_penalty(rules: Rules) -> int:
    """Return the third-zilch penalty, or 0 if it depends on earlier banks in a game."""
    return rules.zilch_penalty if isinstance(rules.zilch_penalty, int) else 0


@lru_cache(maxsize=16)
def long_run(rules: Rules, penalty: int) -> LongRun:
    """Solve for the zilch costs by policy iteration over the count of zilches in a row.

    A first or second zilch costs a share of the third one's penalty.
    """

    def play(solution: Solution, column: int, cost: float) -> tuple[float, float]:
        value, banked = solution.roll(0, rules.dice, column)
        return value - banked * cost, 1 - banked  # mean points, chance of a zilch

    known = solve_for_points(rules, rules.minimum_bank, (0, penalty) if penalty else (0,))
    turn_mean = known.roll(0, rules.dice)[0]
    if not penalty:
        return LongRun(turn_mean, turn_mean, (0, 0, 0), ((known, 0),) * 3)
    m2, z2 = play(known, 1, penalty)
    m0, z0 = m1, z1 = play(known, 0, 0)
    mean, costs, early = None, (0.0, 0.0), known
    for _ in range(MAX_ROUNDS):
        # The counts 0, 1 and 2 are visited in the proportions 1 : z0 : z0·z1.
        third = m2 - z2 * penalty
        previous, mean = mean, (m0 + z0 * m1 + z0 * z1 * third) / (1 + z0 + z0 * z1)
        if previous is not None and abs(mean - previous) <= TOLERANCE * max(1, abs(mean)):
            break
        second_cost = mean - third
        costs = (mean - (m1 - z1 * second_cost), second_cost)
        early = solve_for_points(rules, rules.minimum_bank, costs)
        (m0, z0), (m1, z1) = play(early, 0, costs[0]), play(early, 1, costs[1])
    assert mean is not None
    return LongRun(turn_mean, mean, (*costs, penalty), ((early, 0), (early, 1), (known, 1)))
