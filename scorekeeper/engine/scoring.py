"""Finds the legal keeps of a throw, and what each is worth.

The scoring settings compile to one list of combinations. A keep is worth its best split into them.

    scoring(Rules()).keeps("124555")[0].points  # 600, for 1555
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import combinations, permutations, product

from scorekeeper.engine.dice import (
    FACES,
    Dice,
    every_throw,
    holds,
    selections,
    spaced,
    throws_of,
    without,
)
from scorekeeper.engine.settings import Settings
from scorekeeper.engine.settings.kinds import WIN
from scorekeeper.engine.wording import Joined, Text, joined, listed, number, text

SIX_ONES = "111111"
MULTIPLES = ("four_of_a_kind", "five_of_a_kind", "six_of_a_kind")
SINGLES = {"1": 100, "5": 50}


@dataclass(frozen=True, slots=True)
class Combination:
    kind: str  # "single", "three_of_a_kind", or the setting that gives the points
    dice: Dice
    points: int
    scale: int = 1  # the rules' `point_scale`

    def __str__(self) -> str:
        # Without the brackets, "a 1 100" would read as eleven hundred.
        return f"{self.name} ({number(self.points // self.scale)})"

    @property
    def name(self) -> Text:
        if self.kind in _NAMES:
            return _NAMES[self.kind]
        face = self.dice[0]
        if self.dice.strip(face):
            return text("your own {dice}", dice=spaced(self.dice))
        return {
            1: text("a {face}", face=face),
            2: text("two {face}s", face=face),
            3: text("three {face}s", face=face),
            4: text("four {face}s", face=face),
            5: text("five {face}s", face=face),
            6: text("six {face}s", face=face),
        }[len(self.dice)]


_NAMES = {
    "straight": text("a straight"),
    "low_straight": text("a low straight"),
    "high_straight": text("a high straight"),
    "three_pairs": text("three pairs"),
    "four_and_pair": text("four and a pair"),
    "two_triplets": text("two triplets"),
    "full_house": text("a full house"),
    "no_score": text("no scoring dice"),
}


@dataclass(frozen=True, slots=True)
class Keep:
    dice: Dice
    points: int
    parts: tuple[Combination, ...]
    wins: bool = False  # it holds dice that win at once

    @property
    def scaled_points(self) -> int:
        """The points as the table sees them."""
        return self.points // self.parts[0].scale

    @property
    def breakdown(self) -> Joined:
        return joined(" + ", self.parts)

    @property
    def in_words(self) -> Text | str:
        """The dice as a player would name them: "three 2s and a 5"."""
        return listed(str(part.name) for part in self.parts)


class Scoring:
    """Every legal keep under one set of rules. Get it from `scoring(rules)`."""

    def __init__(self, rules: Settings) -> None:
        self.rules = rules
        self.combinations = tuple(
            replace(part, scale=rules.point_scale)
            for part in _combinations(rules)
            if part.points and len(part.dice) <= rules.dice
        )
        worths = {SIX_ONES: rules.six_ones} | dict(rules.own_scores)
        self.winning = tuple(
            d for d, worth in worths.items() if worth == WIN and len(d) <= rules.dice
        )
        self._best = self._best_splits()
        self._keeps: dict[Dice, tuple[Keep, ...]] = {}

    def keeps(self, throw: Dice) -> tuple[Keep, ...]:
        """Return the legal keeps, best first, of at most the game's dice. A zilch has none."""
        if throw not in self._keeps:
            self._keeps[throw] = self._find_keeps(throw)
        return self._keeps[throw]

    def keep(self, throw: Dice, dice: Dice) -> Keep | None:
        return next((keep for keep in self.keeps(throw) if keep.dice == dice), None)

    def dead_dice(self, throw: Dice) -> Dice:
        """Return the dice that are left when as many as possible are kept."""
        return without(throw, max((keep.dice for keep in self.keeps(throw)), key=len, default=""))

    def is_toxic(self, throw: Dice) -> bool:
        return self.rules.toxic_twos and "2222" in throw

    def fault(self) -> Text | None:
        """Return why no game can be played with these combinations, or None if one can."""
        throws = list(throws_of(self.rules.dice))
        if not any(map(self.keeps, throws)):
            return text("With these scores, nobody could ever get a point.")
        if not any(map(self.dead_dice, throws)):
            return text("With these scores every die scores, so a turn could go on for ever.")
        return None

    def _find_keeps(self, throw: Dice) -> tuple[Keep, ...]:
        if self.is_toxic(throw):
            return ()
        found = [self._best[dice] for dice in selections(throw) if dice in self._best]
        if not found and self.rules.no_score and len(throw) == self.rules.dice:
            part = Combination("no_score", throw, self.rules.no_score, self.rules.point_scale)
            return (Keep(throw, part.points, (part,)),)
        if self.rules.keep_all:
            found = [k for k in found if sum(holds(other.dice, k.dice) for other in found) == 1]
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
                wins = any(holds(dice, winning) for winning in self.winning)
                best[dice] = Keep(dice, part.points + rest.points, (part, *rest.parts), wins)
        del best[""]
        return best


def _split_merit(split: tuple[Combination, Keep]) -> tuple[int, int, int]:
    """Rank a split by its points, then by its largest combination, which explains a keep best."""
    part, rest = split
    return part.points + rest.points, len(part.dice), part.points


@lru_cache(maxsize=128)
def scoring(rules: Settings) -> Scoring:
    return Scoring(rules)


def _combinations(rules: Settings) -> Iterator[Combination]:
    own = {
        dice: worth if isinstance(worth, int) else rules.target for dice, worth in rules.own_scores
    }
    parts = [part for part in _ordinary(rules) if part.dice not in own]
    parts += [Combination("own_scores", dice, points) for dice, points in own.items()]
    worth = {part.dice: part.points for part in parts}
    # Listing runs of singles lets a breakdown say "two 1s (200)".
    for face, count in product(FACES, range(2, 7)):
        points = worth.get(face, 0) * count
        if count < 3 or points > worth[face * 3]:
            yield Combination("single", face * count, points)
    yield from parts


def _ordinary(rules: Settings) -> Iterator[Combination]:
    def combination(kind: str, dice: str, points: int) -> Combination:
        return Combination(kind, "".join(sorted(dice)), points)

    three = {face: three_of_a_kind(rules, face) for face in FACES}
    for face, points in SINGLES.items():
        yield combination("single", face, points)
    for face in FACES:
        yield combination("three_of_a_kind", face * 3, three[face])
        for count, setting in enumerate(MULTIPLES, start=4):
            value = getattr(rules, setting)
            if face * count == SIX_ONES and isinstance(rules.six_ones, int) and rules.six_ones:
                setting, value = "six_ones", rules.six_ones
            yield combination(setting, face * count, points_for(value, three[face]))
    yield combination("straight", "123456", rules.straight)
    yield combination("low_straight", "12345", rules.low_straight)
    yield combination("high_straight", "23456", rules.high_straight)
    for faces in combinations(FACES, 3):
        yield combination("three_pairs", "".join(faces) * 2, rules.three_pairs)
    for a, b in combinations(FACES, 2):
        yield combination("two_triplets", (a + b) * 3, rules.two_triplets)
    four_and_pair = rules.three_pairs if rules.four_and_pair is True else int(rules.four_and_pair)
    for a, b in permutations(FACES, 2):
        yield combination("four_and_pair", a * 4 + b * 2, four_and_pair)
        yield combination("full_house", a * 3 + b * 2, points_for(rules.full_house, three[a]))


def three_of_a_kind(rules: Settings, face: str) -> int:
    """Return the standard points for three of `face`, ignoring `own_scores`."""
    return rules.three_ones if face == "1" else 100 * int(face)


def points_for(value: int | str, three: int) -> int:
    """Return the points for a value: a number, or "x2" or "+100" applied to `three`."""
    if isinstance(value, int):
        return value
    return three * int(value[1:]) if value[0] == "x" else three + int(value)
