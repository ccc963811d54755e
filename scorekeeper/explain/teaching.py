"""Sets rules by example: suggests settings that make some dice worth what the players say."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from scorekeeper.engine.dice import Dice, holds, spaced, without
from scorekeeper.engine.errors import Unreadable
from scorekeeper.engine.rules import ANY_FIVE_WIN, Rules
from scorekeeper.engine.scoring import (
    MULTIPLES,
    SIX_ONES,
    Combination,
    points_for,
    scoring,
    three_of_a_kind,
)
from scorekeeper.engine.settings import SETTINGS
from scorekeeper.engine.settings.keeps import POINT_SCALES
from scorekeeper.engine.settings.kinds import WIN, Points, Value
from scorekeeper.engine.wording import Text, text
from scorekeeper.explain.referee import keeps_of
from scorekeeper.explain.settings import stated, worth_label

Worth = int | str
# Rules in which every kind of combination scores.
_ALL_COMBINATIONS = Rules(
    low_straight=50, high_straight=50, four_and_pair=50, two_triplets=50, full_house=50
)


@dataclass(frozen=True, slots=True)
class Suggestion:
    """The settings that one button changes. An own score of None is removed."""

    words: Text
    values: Mapping[str, Value] = field(default_factory=dict)
    own: Mapping[Dice, Worth | None] = field(default_factory=dict)
    example: Text | None = None

    def applied_to(self, rules: Rules) -> Rules:
        own = {**dict(rules.own_scores), **self.own}
        changes: dict[str, Any] = {"own_scores": {d: w for d, w in own.items() if w is not None}}
        return replace(rules, **{**changes, **self.values})


# What tables give for four, five and six of a kind.
_EXTRA_DICE: tuple[tuple[Worth, ...], ...] = (
    ("x2", "x4", "x8"),
    ("x2", "x3", "x4"),
    ("+100", "+200", "+300"),
    ("+1000", "+2000", "+3000"),
    (1000, 2000, 3000),
    (0, 0, 0),
)
INSTANT_WINS = (
    Suggestion(text("Five 1s win"), own={"11111": WIN}),
    Suggestion(text("Any five of a kind wins"), own=dict(ANY_FIVE_WIN)),
)


def extra_dice(rules: Rules) -> Iterator[Suggestion]:
    """Suggest values for four, five and six of a kind, and name them by an example."""
    three = three_of_a_kind(rules, "4")
    for values in _EXTRA_DICE:
        four, five = (rules.scaled(points_for(value, three)) for value in values[:2])
        words = text("Four 4s are {four}, five are {five}", four=four, five=five)
        settings = dict(zip(MULTIPLES, values, strict=True))
        yield Suggestion(words if four else text("Nothing extra"), settings)


def other_scale(rules: Rules, dice: Dice, typed: object) -> Suggestion | None:
    """Suggest the other `point_scale`, if the dice are then worth just what the players typed."""
    keep = len(dice) <= rules.dice and scoring(rules).keep(dice, dice)
    for scale in POINT_SCALES:
        if keep and scale != rules.point_scale and keep.points // scale == typed:
            return Suggestion(stated("point_scale", scale, rules), {"point_scale": scale})
    return None


def lesson(rules: Rules, dice: Dice, worth: Worth | None) -> tuple[Text, list[Suggestion]]:
    """Say what the dice are worth now, and suggest changes that would make them worth `worth`."""
    keeps_of(rules, dice)  # raises if there are too many dice
    if worth is None:
        return _current_worth(rules, dice), []
    label = worth_label(Points().scaled(worth, rules.point_scale))
    own = Suggestion(text("Only these dice: {worth}", worth=label), own={dice: worth})
    if _gives(rules, dice, worth):
        return text("✓ {sentence}", sentence=_current_worth(rules, dice)), []
    found = [
        replace(one, example=_another_example(taught, one, dice))
        for one in (*_by_a_setting(rules, dice, worth), own)
        if (taught := _if_playable(one, rules)) and _gives(taught, dice, worth)
    ]
    if found:
        return _current_worth(rules, dice), found
    now = _current_worth(own.applied_to(rules), dice)  # raises if those rules are unplayable
    return text("Your dice always get their best score. {now}", now=now), []


def _current_worth(rules: Rules, dice: Dice) -> Text:
    if not (keep := scoring(rules).keep(dice, dice)):
        return text("You can’t keep all of {dice}.", dice=spaced(dice))
    if keep.wins:
        return text("{dice} wins the game.", dice=spaced(dice))
    return text(
        "{dice} scores {points}: {why}.",
        dice=spaced(dice),
        points=keep.scaled_points,
        why=keep.breakdown,
    )


def _gives(rules: Rules, dice: Dice, worth: Worth) -> bool:
    keep = scoring(rules).keep(dice, dice)
    if worth == 0:  # no combination, although its 1s and 5s may still count
        return not keep or (len(dice) > 2 and all(part.dice != dice for part in keep.parts))
    return keep is not None and worth == (WIN if keep.wins else keep.points)


def _if_playable(suggestion: Suggestion, rules: Rules) -> Rules | None:
    try:
        return suggestion.applied_to(rules)
    except Unreadable:
        return None


def _by_a_setting(rules: Rules, dice: Dice, worth: Worth) -> Iterator[Suggestion]:
    own = {dice: None} if dice in dict(rules.own_scores) else {}
    if own:
        yield Suggestion(text("Remove your own score"), own=own)
    combinations = scoring(_ALL_COMBINATIONS).combinations
    parts = [part for part in combinations if part.kind in SETTINGS and holds(dice, part.dice)]
    longest = [part for part in parts if len(part.dice) == max(len(p.dice) for p in parts)]
    if any(part.kind in MULTIPLES for part in longest):
        yield from (replace(one, own=own) for one in extra_dice(rules))
    named = [(part.kind, value) for part in longest for value in _values(rules, dice, part, worth)]
    named += [("six_ones", worth)] if dice == SIX_ONES else []
    named += [("three_ones", worth)] if dice == "111" else []
    named += [("no_score", worth)] if len(dice) == rules.dice else []
    for name, value in dict.fromkeys(named):
        if not SETTINGS[name].kind.fault(value, SETTINGS[name].usual):
            yield Suggestion(stated(name, value, rules), {name: value}, own)


def _values(rules: Rules, dice: Dice, part: Combination, worth: Worth) -> Iterator[Value]:
    """Yield values to try for the setting behind `part`, with the other dice scoring as before."""
    rest = without(dice, part.dice)
    if isinstance(worth, str) or (rest and not scoring(rules).keep(rest, rest)):
        return
    points = worth and worth - sum(keep.points for keep in scoring(rules).keeps(rest)[:1])
    three = three_of_a_kind(rules, max(part.dice, key=part.dice.count))
    yield from (f"x{points // three}", f"+{points - three}", points)


def _another_example(rules: Rules, suggestion: Suggestion, dice: Dice) -> Text | None:
    """Score other dice, to tell apart suggestions that agree on the players' own example."""
    if not suggestion.values.keys() & {*MULTIPLES, "full_house"}:
        return None
    face = max(dice, key=dice.count)
    other = "".join(sorted(dice.replace(face, next(f for f in "3462" if f not in dice))))
    if not (keep := scoring(rules).keep(other, other)):
        return None
    return text("{dice} would score {points}", dice=spaced(other), points=keep.scaled_points)
