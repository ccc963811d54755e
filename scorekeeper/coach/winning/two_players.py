"""Corrects two players' chances for taking more risk when behind, and less when ahead."""

from functools import lru_cache

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from scorekeeper.coach.winning.side_model import CELLS, END_CHANCE, side_model, towards_exact
from scorekeeper.coach.winning.strategies import Floats, chance_of_at_least, strategies_for
from scorekeeper.engine.rules import Rules
from scorekeeper.engine.settings.endings import FinalRound
from scorekeeper.engine.settings.kinds import STEP

BELOW_ZERO = 20  # steps
REPLY_ITERATIONS = 3
END_CHANCES = (END_CHANCE, 0.02, 0.35, 0.8)  # each gives one strategy for an exact target
Floats32 = NDArray[np.float32]


@lru_cache(maxsize=12)
def two_player_correction(rules: Rules) -> Floats32:
    """Return what adapting adds to the thrower's chance, ignoring penalties.

    The axes are [seat to throw, its distance, the other's distance].
    """
    if rules.exact:
        banks = np.stack([towards_exact(rules, end_chance) for end_chance in END_CHANCES], axis=1)
        fixed = np.zeros(CELLS, np.int64)
    else:
        banks, fixed = strategies_for(rules).banks[None], side_model(rules, 1).strategy
    most_first = banks[..., :0:-1].astype(np.float32)
    return _chances(rules, most_first, None) - _chances(rules, most_first, fixed)


def _chances(rules: Rules, banks: Floats32, fixed: NDArray[np.int64] | None) -> Floats32:
    """Solve backward from the end, with the best strategy in each turn or with the `fixed` one."""
    far, (distances, count, most) = min(rules.target // STEP + BELOW_ZERO, CELLS), banks.shape
    zilches = np.broadcast_to(np.minimum(1 - banks.sum(axis=-1), 1 - 1e-5), (CELLS, count))
    # [seat that has thrown, the other's distance, `most` more than its own]
    after = np.zeros((2, far, most + far), np.float32)
    after[..., : most + 1] = _chance_to_hold_lead(rules, far, most)
    results = sliding_window_view(after, most, axis=-1)
    chances, seats = np.zeros((2, far, far), np.float32), np.array([[0], [1]])
    for both in range(2, 2 * far - 1):
        first = np.arange(max(1, both - far + 1), min(both, far))
        own, places = np.stack([first, both - first]), np.arange(len(first))
        afters, zilch = results[seats, own[::-1], own], zilches[own]
        banked = afters @ banks[0].T if distances == 1 else (banks[own] @ afters[..., None])[..., 0]
        chance = np.full(own.shape, 0.5, np.float32)
        for _ in range(REPLY_ITERATIONS if fixed is None else 1):
            if fixed is None:
                strategy = (banked + zilch * (1 - chance[::-1, :, None])).argmax(axis=-1)
            else:
                strategy = fixed[own]
            wins, passes = banked[seats, places, strategy], zilch[seats, places, strategy]
            # Two zilches lead back to the same position.
            chance = (wins + passes * (1 - wins[::-1] - passes[::-1])) / (1 - passes * passes[::-1])
        chances[seats, own, own[::-1]] = chance
        after[seats, own[::-1], most + own] = 1 - chance[::-1]
    return chances


def _chance_to_hold_lead(rules: Rules, far: int, most: int) -> Floats:
    """Return the chance that reaching the target wins, after the other's last turn."""
    chase, behind = strategies_for(rules).chase, np.arange(far)[:, None] + np.arange(most, -1, -1)
    level, ahead = (chance_of_at_least(chase, behind + more) for more in (0, 1))
    if rules.exact:
        level, ahead = side_model(rules, 1).lands[:far, None], np.zeros(1)
    caught = {"first": ahead, "last": level, "shared": (level + ahead) / 2}[rules.ties]
    final_round = rules.ending.final_round
    answered = [final_round is not None, final_round is FinalRound.OPPONENTS]
    holds: Floats = 1 - np.array(answered)[:, None, None] * caught
    return holds
