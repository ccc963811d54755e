"""The exact solution of a small game for two, sharing nothing with the coach but the keeps.

It has no penalties. Totals count in steps of 50, and a turn is followed up to `TOP` of them. It has
its own wording of the rules about a bank, so that it checks the engine's too.
"""

import random
from collections import Counter
from dataclasses import replace

import numpy as np

from scorekeeper.coach.winning.turn_solver import TurnSolver
from scorekeeper.engine.dice import outcome_count, throws_of
from scorekeeper.engine.players import Seat
from scorekeeper.engine.position import Position
from scorekeeper.engine.rules import read_rules_code
from scorekeeper.engine.scoring import scoring

TOP = 200
SMALL_GAMES = [
    "farkle,target:2000,ending:first_to_target",
    "farkle,target:1500",
    "classic,zilch_penalty:0,target:2000",
    "family,target:1500,ending:exact",
]
SMALL_REGIONAL_GAMES = [
    "zehntausend,target:1500",
    "kostky,target:2000",
    "zehntausend,target:1000,ending:exact",
]


def must_throw(rules, keep, hand):
    """Whether the dice forbid a bank after this keep from `hand` dice."""
    left, most_alike = hand - len(keep.dice), max(Counter(keep.dice).values())
    return not keep.wins and (
        (rules.must_roll_hot_dice and not left)
        or (rules.confirm_sets and most_alike >= 3)
        or left > (rules.bank_dice_left or rules.dice)
    )


class Exact:
    def __init__(self, rules):
        self.rules, self.goal = rules, rules.target // 50
        self.top = TOP if rules.ending.final_round else self.goal + 1
        self.offers = {hand: self._offers(hand) for hand in range(1, rules.dice + 1)}
        needed = np.arange(self.goal + self.top + 2)
        chase = 1.0 * (np.arange(self.top + 1)[:, None] >= needed)
        self.catches = self._rolls(chase, np.zeros(len(needed)), np.zeros(len(needed)))[0, -1]
        self.wins = np.full((2, self.goal, self.goal), 0.5)  # [seat to throw, own, other's]
        for both in reversed(range(2 * self.goal - 1)):
            self._solve(both)

    def _offers(self, hand):
        offers = Counter()
        for throw in throws_of(hand):
            keeps = scoring(self.rules).keeps(throw)
            options = sorted({(self._state_after(k, hand), k.points // 50) for k in keeps})
            offers[tuple(options if self.rules.exact else dict(options).items())] += (
                outcome_count(throw) / 6**hand
            )
        zilch, width = offers.pop((), 0), max(map(len, offers))
        padded = np.array([[*offer, *offer[:1] * (width - len(offer))] for offer in offers])
        return zilch, np.array([*offers.values()]), padded[..., 0], padded[..., 1]

    def _state_after(self, keep, hand):
        """The dice in hand less one, and a whole set of dice more if they must be thrown."""
        dice = self.rules.dice
        return (hand - len(keep.dice) or dice) - 1 + dice * must_throw(self.rules, keep, hand)

    def _rolls(self, banks, zilch, totals):
        """[turn points, dice − 1, case]: the chance to win by throwing. `banks` is by stopping."""
        rules = self.rules
        rolls = np.zeros((self.top + 1, rules.dice, len(zilch)))
        best = np.repeat(banks[:, None], 2 * rules.dice, axis=1)
        least = np.maximum(rules.minimum_bank, rules.opening * (totals == 0) * (zilch > 0)) // 50
        for start, end in np.array(rules.pits, int).reshape(-1, 2) // 50:
            least = np.maximum(least, (end - totals) * (totals >= start))
        for points in reversed(range(self.top)):
            for hand, (dead, chances, hands, gains) in self.offers.items():
                after = best[np.minimum(points + gains, self.top), hands]
                rolls[points, hand - 1] = dead * zilch + chances @ after.max(axis=1)
            either = np.where(
                points >= least, np.maximum(rolls[points], banks[points]), rolls[points]
            )
            ends = rules.exact & (totals + points >= self.goal)
            best[points] = np.where(ends, banks[points], np.concatenate([either, rolls[points]]))
        return rolls

    def banks(self, seat, own, other):
        """[turn points, case]"""
        totals = own + np.arange(self.top + 1)[:, None]
        goes_on = 1 - self.wins[1 - seat, other, np.minimum(totals, self.goal - 1)]
        answered = {"one_more_turn": 1, "finish_round": seat == 0}.get(self.rules.ending, 0)
        reached = 1 - answered * self.catches[np.maximum(totals - other + 1, 0)]
        if self.rules.exact:
            reached = np.where(totals == self.goal, 1, goes_on[0])
        return np.where(totals < self.goal, goes_on, reached)

    def rolls(self, seat, own, other):
        banks = self.banks(seat, own, other)
        return self._rolls(banks, banks[0], own)

    def _solve(self, both):
        """Two zilches lead back to the same position, so this is repeated until it settles."""
        first = np.arange(max(0, both - self.goal + 1), min(both + 1, self.goal))
        own, other = np.append(first, both - first), np.append(both - first, first)
        seat = np.repeat([0, 1], len(first))
        self.wins[seat, own, other] = self.wins[seat, np.minimum(own + 1, self.goal - 1), other]
        for _ in range(100):
            before = self.wins[seat, own, other]
            self.wins[seat, own, other] = self.rolls(seat, own, other)[0, -1]
            if np.abs(self.wins[seat, own, other] - before).max() < 1e-4:
                return
        raise AssertionError("It does not settle.")


def between_two(rules, seat, own, other):
    position = replace(Position.start(rules, [Seat("Åsa"), Seat("Bo")]), thrower=seat)
    for side, steps in ((seat, own), (1 - seat, other)):
        position = position.with_side(
            side, total=50 * steps, opened=bool(steps) or not rules.opening
        )
    return position


def errors_against_exact(code, count):
    """At the start of a turn and within it, in seeded positions."""
    rules, rng = read_rules_code(code), random.Random(1)
    exact, errors = Exact(rules), []
    totals = [0, *range(max(rules.opening // 50, 1), exact.goal)]
    for _ in range(count):
        seat, own, other = rng.randrange(2), rng.choice(totals), rng.choice(totals)
        solver = TurnSolver(between_two(rules, seat, own, other))
        rolls = exact.rolls(*np.array([[seat], [own], [other]]))[..., 0]
        steps, hand = rng.randrange(exact.goal - own), rng.randint(1, rules.dice)
        errors.append(abs(solver.fresh().chance - rolls[0, -1]))
        errors.append(abs(solver.rolling(50 * steps, hand).chance - rolls[steps, hand - 1]))
    return errors
