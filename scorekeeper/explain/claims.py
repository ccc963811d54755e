"""The referee's reasons why a claimed score is wrong, and guesses at the mistake behind it."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import Any

from scorekeeper.engine.dice import FACES, Dice, faces_in_words, holds, throws_of
from scorekeeper.engine.errors import Unreadable
from scorekeeper.engine.rules import PRESETS, Rules
from scorekeeper.engine.scoring import SINGLES, Combination, Keep, scoring
from scorekeeper.engine.settings import SETTINGS
from scorekeeper.engine.settings.kinds import STEP, Value
from scorekeeper.engine.turn import Turn
from scorekeeper.engine.wording import Text, joined, plural, text
from scorekeeper.explain.settings import PRESET_TITLES, value_label

MAX_RULES_NAMED = 3
_SCORING = [*(name for name, one in SETTINGS.items() if one.example), "own_scores", "keep_all"]


def keep_for(keep: Keep) -> Text:
    return text("{points} for {dice}", dice=keep.in_words, points=keep.scaled_points)


def score_of(keep: Keep) -> Text:
    return text("{points} points: {dice}", points=keep.scaled_points, dice=keep.in_words)


def dead_dice(rules: Rules, throw: Dice) -> Iterator[Text]:
    scores = scoring(rules)
    if scores.is_toxic(throw):
        yield text("Four or more 2s in one throw are a zilch in this game.")
    elif not (dead := scores.dead_dice(throw)):
        return
    elif {face for face in FACES if scores.keeps(face)} != set(SINGLES):
        yield plural(
            "The {dice} doesn’t score.",
            "The {dice} don’t score.",
            len(dead),
            dice=faces_in_words(dead),
        )
    else:
        yield plural(
            "The {dice} doesn’t score. Only 1s and 5s score on their own.",
            "The {dice} don’t score. Only 1s and 5s score on their own.",
            len(dead),
            dice=faces_in_words(dead),
        )


def nearest(rules: Rules, keeps: tuple[Keep, ...], claim: int) -> Iterator[Text]:
    if claim % STEP:
        yield text("Scores always go in {step}s.", step=rules.scaled(STEP))
    above = [keep for keep in keeps if keep.points > claim][-1:]
    below = [keep for keep in keeps if keep.points < claim][:1]
    if (near := below + above) and near != [keeps[0]]:
        yield text(
            "Closest to {claim}: {keeps}.",
            claim=rules.scaled(claim),
            keeps=joined("; ", map(keep_for, near)),
        )


def with_earlier_dice(rules: Rules, throw: Dice, claim: int) -> Iterator[Text]:
    """Explain a claim that wrongly combines the throw with dice kept earlier in the turn."""
    scores = scoring(rules)
    for count in range(1, rules.dice - len(throw) + 1):
        for earlier in (dice for dice in throws_of(count) if scores.keep(dice, dice)):
            for keep in scores.keeps("".join(sorted(throw + earlier))):
                part = _spanning(keep, [throw, earlier])
                if part and keep.points == claim and holds(part.dice, earlier):
                    yield _only_in_one_throw(part)
                    return


def across_throws(turn: Turn, claim: int) -> Iterator[Text]:
    """Explain a claim that wrongly combines the dice of consecutive keeps."""
    keeps = [throw.keep for throw in turn.throws if throw.keep]
    for start in range(len(keeps)):
        for stop in range(start + 2, len(keeps) + 1):
            pooled = "".join(sorted("".join(keep.dice for keep in keeps[start:stop])))
            if len(pooled) > turn.rules.dice:
                break
            rest = turn.points - sum(keep.points for keep in keeps[start:stop])
            keep = scoring(turn.rules).keep(pooled, pooled)
            part = keep and _spanning(keep, [k.dice for k in keeps[start:stop]])
            if keep and part and rest + keep.points == claim:
                yield _only_in_one_throw(part)
                return


def _spanning(keep: Keep, throws: list[Dice]) -> Combination | None:
    """Find a combination in `keep` that no single one of `throws` holds."""
    for part in keep.parts:
        if part.kind != "single" and not any(holds(throw, part.dice) for throw in throws):
            return part
    return None


def _only_in_one_throw(part: Combination) -> Text:
    name = str(part.name)
    return text("{combination} must come in one throw.", combination=name[0].upper() + name[1:])


def other_rules(rules: Rules, makes_it_right: Callable[[Rules], bool]) -> list[Text]:
    """Name scoring rules that other tables play, and that would make the claim right."""

    def right_with(changes: dict[str, Any]) -> bool:
        try:
            return makes_it_right(replace(rules, **changes))
        except Unreadable:  # together with `own_scores`, the rules are unplayable
            return False

    found: dict[tuple[str, Value], str | None] = {}
    for preset, its_rules in PRESETS.items():
        changes = {name: getattr(its_rules, name) for name in _SCORING}
        # A table with another scale would not know its own numbers in ours.
        if its_rules.point_scale == rules.point_scale and right_with(changes):
            for name, value in changes.items():
                own = getattr(rules, name)
                if value != own and not right_with(changes | {name: own}):
                    found.setdefault((name, value), preset)
    for name in _SCORING:
        for value in SETTINGS[name].usual:
            if right_with({name: value}):
                found.setdefault((name, value), None)
    named = list(found.items())[:MAX_RULES_NAMED]
    return [_describe_other_rule(rules, name, value, preset) for (name, value), preset in named]


def _describe_other_rule(rules: Rules, name: str, value: Value, preset: str | None) -> Text:
    here, there = value_label(name, getattr(rules, name), rules), value_label(name, value, rules)
    words = {"rule": SETTINGS[name].label, "here": here, "there": there}
    if not preset:
        return text("{rule}: {here} in this game, but some people play {there}.", **words)
    return text(
        "{rule}: {here} in this game, but {there} in {preset}.",
        preset=PRESET_TITLES[preset],
        **words,
    )
