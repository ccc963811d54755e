"""Scoring settings compile to one table of combinations; a keep is worth its best split."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from itertools import combinations, permutations

from .dice import FACES, Dice, every_throw, selections, without
from .rules import MULTIPLES, Rules
from .wording import Joined, Text, joined, number, text

SIX_ONES = "111111"


@dataclass(frozen=True, slots=True)
class Combination:
    kind: str  # "single", "three_of_a_kind", or the setting that gives the points
    dice: Dice
    points: int

    def __str__(self) -> str:
        # Without the brackets, "one 1 100" would read as eleven hundred.
        return f"{self.name} ({number(self.points)})"

    @property
    def name(self) -> Text:
        if self.kind in _NAMES:
            return _NAMES[self.kind]
        face = self.dice[0]
        return {
            1: text("one {face}", face=face),
            2: text("two {face}s", face=face),
            3: text("three {face}s", face=face),
            4: text("four {face}s", face=face),
            5: text("five {face}s", face=face),
            6: text("six {face}s", face=face),
        }[len(self.dice)]


_NAMES = {
    "straight": text("straight"),
    "low_straight": text("low straight"),
    "high_straight": text("high straight"),
    "three_pairs": text("three pairs"),
    "four_and_pair": text("four and a pair"),
    "two_triplets": text("two triplets"),
    "full_house": text("full house"),
    "no_score": text("nothing scores"),
}


@dataclass(frozen=True, slots=True)
class Keep:
    dice: Dice
    points: int
    parts: tuple[Combination, ...]
    wins: bool = False  # six 1s, where they win at once

    @property
    def breakdown(self) -> Joined:
        return joined(" + ", self.parts)


class Scoring:
    """Every legal keep under one set of rules. Get it from `scoring(rules)`."""

    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        self.combinations = tuple(
            part for part in _combinations(rules) if part.points and len(part.dice) <= rules.dice
        )
        self._best = self._best_splits()
        self._keeps: dict[Dice, tuple[Keep, ...]] = {}

    def keeps(self, throw: Dice) -> tuple[Keep, ...]:
        """The legal keeps of a throw of at most the game's dice, best first. A zilch has none."""
        if throw not in self._keeps:
            self._keeps[throw] = self._find_keeps(throw)
        return self._keeps[throw]

    def keep(self, throw: Dice, dice: Dice) -> Keep | None:
        return next((keep for keep in self.keeps(throw) if keep.dice == dice), None)

    def dead_dice(self, throw: Dice) -> Dice:
        """What is left when as many dice as possible are kept."""
        return without(throw, max((keep.dice for keep in self.keeps(throw)), key=len, default=""))

    def is_toxic(self, throw: Dice) -> bool:
        return self.rules.toxic_twos and "2222" in throw

    def _find_keeps(self, throw: Dice) -> tuple[Keep, ...]:
        if self.is_toxic(throw):
            return ()
        found = [self._best[dice] for dice in selections(throw) if dice in self._best]
        if not found and self.rules.no_score and len(throw) == self.rules.dice:
            points = self.rules.no_score
            return (Keep(throw, points, (Combination("no_score", throw, points),)),)
        return tuple(sorted(found, key=lambda k: (not k.wins, -k.points, len(k.dice), k.dice)))

    def _best_splits(self) -> dict[Dice, Keep]:
        parts = {part.dice: part for part in sorted(self.combinations, key=lambda p: p.points)}
        best = {"": Keep("", 0, ())}
        for dice in every_throw(self.rules.dice):
            splits = [
                (parts[picked], best[left])
                for picked, left in selections(dice).items()
                if picked in parts and left in best
            ]
            if splits:
                part, rest = max(splits, key=_split_merit)
                wins = dice == SIX_ONES and self.rules.six_ones == "win"
                best[dice] = Keep(dice, part.points + rest.points, (part, *rest.parts), wins)
        del best[""]
        return best


def _split_merit(split: tuple[Combination, Keep]) -> tuple[int, int, int]:
    """On equal points, the largest combination explains a keep best."""
    part, rest = split
    return part.points + rest.points, len(part.dice), part.points


@lru_cache(maxsize=128)
def scoring(rules: Rules) -> Scoring:
    return Scoring(rules)


def _combinations(rules: Rules) -> Iterator[Combination]:
    def combination(kind: str, dice: str, points: int) -> Combination:
        return Combination(kind, "".join(sorted(dice)), points)

    three = {face: 100 * int(face) for face in FACES} | {"1": rules.three_ones}
    for face, points in (("1", 100), ("5", 50)):
        # Listing runs of singles lets a breakdown say "two 1s 200".
        for count in range(1, 7):
            if count < 3 or points * count > three[face]:
                yield combination("single", face * count, points * count)
    for face in FACES:
        yield combination("three_of_a_kind", face * 3, three[face])
        for count, setting in enumerate(MULTIPLES, start=4):
            value = getattr(rules, setting)
            if face * count == SIX_ONES and isinstance(rules.six_ones, int) and rules.six_ones:
                setting, value = "six_ones", rules.six_ones
            points = three[face] * int(value[1:]) if isinstance(value, str) else value
            yield combination(setting, face * count, points)
    yield combination("straight", "123456", rules.straight)
    yield combination("low_straight", "12345", rules.low_straight)
    yield combination("high_straight", "23456", rules.high_straight)
    for faces in combinations(FACES, 3):
        yield combination("three_pairs", "".join(faces) * 2, rules.three_pairs)
    for a, b in combinations(FACES, 2):
        yield combination("two_triplets", (a + b) * 3, rules.two_triplets)
    for a, b in permutations(FACES, 2):
        if rules.four_and_pair:
            yield combination("four_and_pair", a * 4 + b * 2, rules.three_pairs)
        on_top = three[a] if isinstance(rules.full_house, str) else 0
        yield combination("full_house", a * 3 + b * 2, int(rules.full_house) + on_top)
