"""The chances while nobody has reached the target.

Sides progress independently until one does. Each turn at which that can happen is a separate case,
which compares that side's total with what the others can make of their last turns.
"""

from collections import Counter
from functools import cached_property, lru_cache

import numpy as np
from numpy.typing import NDArray

from scorekeeper.coach.winning.fixed_turns import gain_when_chasing
from scorekeeper.coach.winning.side_model import CELLS, side_model
from scorekeeper.coach.winning.strategies import Floats, chance_of_at_least, highest, strategies_for
from scorekeeper.coach.winning.two_players import two_player_correction
from scorekeeper.engine.position import Position
from scorekeeper.engine.rules import Rules
from scorekeeper.engine.settings.endings import FinalRound
from scorekeeper.engine.settings.kinds import STEP
from scorekeeper.engine.settlement import ZILCHES_FOR_PENALTY

MAX_UNDECIDED = 1e-4
MAX_TURNS = 2000
MAX_TURNS_BEHIND = 20  # mean turns behind the leader; a greater distance is not modelled


class Race:
    """Every way in which the race to the target can end, with its chance."""

    def __init__(self, position: Position) -> None:
        self.position, rules = position, position.rules
        seats = [p for p in position.seats_after(position.thrower) if position.players[p].present]
        self.seats = [seats[-1], *seats[:-1]]
        turns = [position.players[player].side for player in self.seats]
        self.sides = list(dict.fromkeys(turns))
        self.model = side_model(rules, self._cell())
        order = [self.sides.index(side) for side in turns]
        each = np.bincount(order)
        distributions = self._run(each)
        # Each of these has the axes [round, seat that reaches the target, side from that one on].
        self.side = np.array(
            [list(dict.fromkeys(order[at:] + order[:at])) for at in range(len(order))]
        )
        taken = np.array([np.bincount(order[:at], minlength=len(each)) for at in range(len(order))])
        rounds = np.arange(len(distributions) // each.max() - 1)[:, None, None]
        self.turn = rounds * each[self.side] + np.take_along_axis(taken, self.side, axis=1)
        last_turns = [self._last_turns(at) for at in range(len(order))]
        kinds = sorted({n for some in last_turns for n in some})
        self.kind = np.array([[0, *(kinds.index(n) + 1 for n in some)] for some in last_turns])
        self.chases = [_last_turn_totals(rules, self.model.cell, n) for n in kinds]
        on_the_way = np.add(distributions[:, 0], distributions[:, 1]).reshape(-1, CELLS)
        arrivals = sum(
            distributions[:, i].reshape(-1, CELLS) @ self.model.arrives[i] for i in (0, 1)
        )
        totals = np.stack([arrivals, *(on_the_way @ chase for chase in self.chases)])
        totals = totals.reshape(len(totals), len(distributions), len(each), -1).astype(np.float32)
        self.totals = totals[self.kind, self.turn, self.side]
        self.wins = highest(self.totals, rules.ties)

    def chances(self) -> Floats:
        """Return each side's chance to win."""
        won = np.einsum("rsil,rsil->si", self.totals, self.wins)
        chances = np.zeros(len(self.position.sides))
        chances[self.sides] = np.bincount(self.side.ravel(), won.ravel()) + 1e-300
        if self._has_two_players:
            total = self.position.sides[self.sides[1]].total
            chance = self._corrected(chances[self.sides[1:]] / chances.sum(), np.array([total]))
            chances[self.sides] = 1 - chance[0], chance[0]
        return chances

    def chance_on(self, totals: NDArray[np.int64], opened: bool, zilches: int) -> Floats:
        """Return the chance that the last thrower's side would have with each of `totals`."""
        worth = self._values_by_state
        cells = (self.position.rules.target - totals) / (STEP * self.model.cell)
        chances = np.interp(cells, np.arange(1, CELLS), worth[int(opened), zilches, 1:])
        return self._corrected(chances, totals) if self._has_two_players else chances

    @cached_property
    def _has_two_players(self) -> bool:
        return len(self.seats) == 2 and self.model.cell == 1

    def _corrected(self, chances: Floats, totals: NDArray[np.int64]) -> Floats:
        """Apply the two-player correction to the chances of the player who is not to throw."""
        position, target = self.position, self.position.rules.target
        seat = position.seating.index
        throws_second = seat(self.seats[0]) > seat(self.seats[1])
        corrections = two_player_correction(position.rules)[int(throws_second)]
        farthest = len(corrections) - 1
        thrower = min((target - position.sides[position.own].total) // STEP, farthest)
        gain = corrections[thrower, np.clip((target - totals) // STEP, 1, farthest)]
        adapted: Floats = np.clip(chances - gain, chances / 4, 1 - (1 - chances) / 4)
        return adapted

    def _cell(self) -> int:
        """Return the steps in a cell: the smallest power of two at which the distances fit."""
        rules = self.position.rules
        steps = [(rules.target - self.position.sides[side].total) // STEP for side in self.sides]
        most_behind = round(MAX_TURNS_BEHIND * strategies_for(rules).mean)
        farthest = min(max(steps), min(steps) + most_behind)
        return 1 << (farthest // (CELLS - 30)).bit_length()

    def _run(self, each: NDArray[np.int64]) -> Floats:
        """Advance all sides until the game is almost surely over.

        The result has the axes [turns taken, in or not, side, distance].
        """
        position, model = self.position, self.model
        distribution = np.zeros((2, ZILCHES_FOR_PENALTY, len(each), CELLS))
        for player in reversed(self.seats):  # a team goes by the count of its next to throw
            side = position.side_of(player)
            index = self.sides.index(position.players[player].side)
            cells = (position.rules.target - side.total) / (STEP * model.cell)
            near, share = divmod(min(max(cells, 1), CELLS - 2), 1)
            distribution[:, :, index] = 0
            at = distribution[int(side.opened), position.players[player].zilches, index]
            at[int(near) : int(near) + 2] = 1 - share, share
        distributions: list[Floats] = []
        left = []
        while True:
            for _ in range(each.max()):
                distributions.append(distribution.sum(axis=1))
                distribution = model.after_a_turn(distribution)
                left.append(distributions[-1].sum(axis=(0, 2)))
            taken = (len(distributions) // each.max() - 1) * each
            undecided = np.prod([left[turns][side] for side, turns in enumerate(taken)])
            if undecided < MAX_UNDECIDED or len(distributions) >= MAX_TURNS:
                return np.stack(distributions)

    def _last_turns(self, at: int) -> list[int]:
        """Count the turns that each other side gets if the seat `at` reaches the target."""
        position, final_round = self.position, self.position.rules.ending.final_round
        later = self.seats[at + 1 :] + self.seats[:at]
        if final_round is not FinalRound.OPPONENTS:
            seat = position.seating.index
            later = [p for p in later if final_round and seat(p) > seat(self.seats[at])]
        turns = Counter(position.players[player].side for player in later)
        return [turns[self.sides[side]] for side in self.side[at, 1:]]

    @cached_property
    def _values_by_state(self) -> Floats:
        """The chance to win from each state of the side that threw last, solved backward."""
        model, own = self.model, self.side == self.side[-1, 0]
        wins = np.zeros((len(self.chases) + 1, self.turn.max() + 1, self.wins.shape[-1]))
        np.add.at(wins, (self.kind[own], self.turn[:, own]), self.wins[:, own])
        chased = sum(won @ chase.T for won, chase in zip(wins[1:], self.chases, strict=True))
        now = model.arrives @ wins[0].T + np.transpose(chased)
        worth = np.zeros((2, ZILCHES_FOR_PENALTY, CELLS))
        for turn in reversed(range(now.shape[-1])):
            worth = model.before_a_turn(worth) + now[:, None, :, turn]
        return worth


@lru_cache(maxsize=32)
def _last_turn_totals(rules: Rules, cell: int, turns: int) -> Floats:
    """Return the chances of where a side's last turns take it.

    The axes are [distance, 0 if short of the target or else one more than the cells past it].
    """
    model = side_model(rules, cell)
    levels = model.arrives.shape[-1] - 1
    if rules.exact:
        lands = model.lands if cell == 1 else model.arrives[1, :, 1]
        at_least = (1 - (1 - lands) ** turns)[:, None]
    else:
        gain = gain_when_chasing(rules, turns, to_stay_ahead=True)
        needed = (np.arange(CELLS)[:, None] + np.arange(levels)) * cell - gain.minimum
        at_least = chance_of_at_least(gain.chances[::-1].cumsum()[::-1], needed)
    return -np.diff(at_least, prepend=1, append=0, axis=1)
