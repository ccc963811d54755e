"""The rules of one game, written out from its settings, for the rules page and the PDF."""

from collections.abc import Iterator
from dataclasses import dataclass

from scorekeeper.engine.dice import FACES, Dice, throws_of
from scorekeeper.engine.rules import Rules
from scorekeeper.engine.scoring import Combination, scoring
from scorekeeper.engine.settings import SETTINGS
from scorekeeper.engine.settings.declaration import RulebookText
from scorekeeper.engine.wording import Text, number, text
from scorekeeper.explain.settings import value_label, worth_label


@dataclass(frozen=True, slots=True)
class ScoringRow:
    dice: Dice
    name: Text
    points: Text | str
    remark: Text | None = None


def scoring_rows(rules: Rules) -> Iterator[ScoringRow]:
    scores, own = scoring(rules), dict(rules.own_scores)
    points = {part.dice: part.points for part in scores.combinations if part.kind != "single"}
    for face in FACES:
        if keep := scores.keep(face, face):
            yield _as_scored(rules, face, text("Each {face}", face=face), keep.points)
    for face in FACES:
        name = text("Three {face}s", face=face)
        yield _as_scored(rules, face * 3, name, points.get(face * 3, 0))
    for setting, declared in SETTINGS.items():
        if setting == "no_score" and rules.no_score and (blank := blank_throw(rules)):
            yield ScoringRow(blank, declared.label, number(rules.no_score), declared.hint)
        elif setting == "six_ones" and declared.example in set(scores.winning) - set(own):
            yield ScoringRow(declared.example, declared.label, text("Wins at once"))
        elif declared.example and (part := _example(rules, setting)):
            remark = _how_it_is_worked_out(setting, getattr(rules, setting))
            yield _as_scored(rules, part.dice, declared.label, part.points, remark)
    for dice in own:
        if dice not in (dice[0], dice[0] * 3) and len(dice) <= rules.dice:
            yield _as_scored(rules, dice, text("The table’s own"), points.get(dice, 0))


def blank_throw(rules: Rules) -> Dice | None:
    """Find a throw of all the dice in which no combination scores."""
    scores = scoring(rules)
    for throw in (SETTINGS["no_score"].example[: rules.dice], *throws_of(rules.dice)):
        kinds = {keep.parts[0].kind for keep in scores.keeps(throw)}
        if kinds <= {"no_score"} and not scores.is_toxic(throw):
            return throw
    return None


def _example(rules: Rules, setting: str) -> Combination | None:
    """Find the setting's example combination, or another if `own_scores` has replaced it."""
    scores = scoring(rules)
    parts = [p for p in scores.combinations if p.kind == setting and not scores.is_toxic(p.dice)]
    return min(parts, key=lambda part: part.dice != SETTINGS[setting].example, default=None)


def _how_it_is_worked_out(setting: str, value: object) -> Text | None:
    if not isinstance(value, str) or value[0] not in "x+":
        return None
    if value[0] == "x":
        return text("{times} the three of a kind", times=value_label(setting, value))
    return text("the three of a kind {extra}", extra=value)


def _as_scored(
    rules: Rules, dice: Dice, name: Text, stated: int, remark: Text | None = None
) -> ScoringRow:
    """Make a row with what `dice` really score, which other combinations may put above `stated`."""
    if not (keep := scoring(rules).keep(dice, dice)):
        return ScoringRow(dice, name, worth_label(0))
    if keep.wins:
        return ScoringRow(dice, name, text("Wins at once"))
    if keep.points != stated:
        remark = text(
            "{points} by itself, but these make {more}", points=stated, more=keep.breakdown
        )
    return ScoringRow(dice, name, number(keep.points), remark)


def how_to_play(rules: Rules) -> Iterator[Text]:
    yield text("Take turns. Start by throwing all {count} dice.", count=rules.dice)
    yield text(
        "Keep at least one scoring die or combination. Then throw the rest for more, "
        "or bank the turn's points."
    )
    yield text("A throw where nothing scores is a zilch: the turn ends and its points are lost.")
    for rulebook_text, values in _in_force(rules):
        if rulebook_text.sentence:
            yield Text(rulebook_text.sentence.template, values)


def rulings(rules: Rules) -> Iterator[Text]:
    """Yield answers to what players argue about, where the settings make it matter."""
    if dict(rules.own_scores).keys() & {"1", "11", "111"}:
        yield text("Combinations count only within one throw.")
    else:
        yield text("Combinations count only within one throw. A 1, and then two more 1s, is 300.")
    yield text("Kept dice are worth the most that they can be split into.")
    ruled = {r.template: values for words, values in _in_force(rules) for r in words.rulings}
    yield from (Text(template, values) for template, values in ruled.items())
    yield text("Team-mates share a total and enter together; each counts their own zilches.")


def _in_force(rules: Rules) -> Iterator[tuple[RulebookText, dict[str, object]]]:
    for name, setting in SETTINGS.items():
        if not setting.why_inapplicable(rules):
            value = getattr(rules, name)
            yield setting.rulebook_text(value), {"points": value, "target": rules.target}
