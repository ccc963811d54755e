"""Verdicts on a throw or a whole turn, with the reasons that settle an argument."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

from ..engine.dice import Dice, holds, spaced, throws_of
from ..engine.errors import Refusal
from ..engine.notation import BANK, Step, Steps
from ..engine.rules import PRESETS, STEP, Rules, Value, read_rules
from ..engine.scoring import Combination, Keep, scoring
from ..engine.turn import Turn
from ..engine.wording import Text, joined, plural, text
from .settings import BY_NAME, PRESET_TITLES, value_label

MOST_RULES_NAMED = 3
_SCORING = [name for name, setting in BY_NAME.items() if setting.example]


@dataclass(frozen=True, slots=True)
class Verdict:
    right: bool | None  # None where nothing was claimed and nothing is wrong
    headline: Text
    reasons: tuple[Text, ...] = ()
    keeps: tuple[Keep, ...] = ()
    turn: Turn | None = None  # as far as it was legal
    illegal_step: Step | None = None


def keeps_of(rules: Rules, throw: Dice) -> tuple[Keep, ...]:
    if len(throw) > rules.dice:
        raise Refusal(
            "wrong_dice_count",
            text("That is {count} dice; this game has {most}.", count=len(throw), most=rules.dice),
        )
    return scoring(rules).keeps(throw)


def judge_throw(rules: Rules, throw: Dice, claim: int | None = None) -> Verdict:
    keeps = keeps_of(rules, throw)
    if keeps:
        best = text("The best keep is {keep}.", keep=_keep_for(keeps[0]))
    else:
        best = text("Zilch: nothing scores.")
    if claim is None or (claim == 0 and not keeps):
        right = None if claim is None else True
        return Verdict(right, best, tuple(_dead_dice(rules, throw)), keeps)
    if claimed := next((keep for keep in keeps if keep.points == claim), None):
        reasons = [text("Keep {dice}: {why}.", dice=spaced(claimed.dice), why=claimed.breakdown)]
        if claim < keeps[0].points:
            reasons.append(best)
        return Verdict(True, text("{claim} is right.", claim=claim), tuple(reasons), keeps)

    def makes_it_right(other: Rules) -> bool:
        points = [keep.points for keep in scoring(other).keeps(throw)]
        return claim in (points or [0])

    reasons = [
        best,
        *_dead_dice(rules, throw),
        *_nearest(keeps, claim),
        *_with_earlier_dice(rules, throw, claim),
        *_other_rules(rules, makes_it_right),
    ]
    return Verdict(False, text("{claim} is wrong.", claim=claim), tuple(reasons), keeps)


def judge_turn(rules: Rules, steps: Steps, claim: int | None, *, opened: bool) -> Verdict:
    """A throw given without a keep is taken at its highest keep."""
    turn, step, refusal = _play(rules, steps, opened)
    if refusal:
        if step and step.kind in ("keep", "throw"):
            headline = text("Throw {number} is not legal.", number=len(turn.throws) + 1)
        else:
            headline = text("The turn cannot end that way.")
        return Verdict(False, headline, (refusal.reason,), turn=turn, illegal_step=step)
    points = _worth(turn)
    cannot_bank = None if turn.result else turn.refusal(BANK)
    if turn.result == "zilch":
        outcome = text("The turn ends in a zilch and scores nothing.")
    elif cannot_bank:
        outcome = text("The turn has {points}, but cannot be banked yet.", points=points)
    else:
        outcome = text("The turn is legal and can be banked for {points}.", points=points)
    why = (cannot_bank.reason,) if cannot_bank else ()
    if claim is None:
        return Verdict(None, outcome, why, turn=turn)
    if claim == points:
        if cannot_bank:
            return Verdict(False, outcome, why, turn=turn)
        return Verdict(True, text("{claim} is right.", claim=claim), (outcome,), turn=turn)

    def makes_it_right(other: Rules) -> bool:
        replayed, _, refused = _play(other, steps, opened)
        return not refused and _worth(replayed) == claim

    reasons = (outcome, *why, *_across_throws(turn, claim), *_other_rules(rules, makes_it_right))
    return Verdict(False, text("{claim} is wrong.", claim=claim), reasons, turn=turn)


def _play(rules: Rules, steps: Steps, opened: bool) -> tuple[Turn, Step | None, Refusal | None]:
    turn = Turn(rules, str(text("The player")), rules.dice, opened)
    for step in steps:
        try:
            after = turn.play(step)
            if throw := after.waiting:
                after = turn.play(Step("keep", throw, scoring(rules).keeps(throw)[0].dice))
        except Refusal as refusal:
            return turn, step, refusal
        turn = after
    return turn, None, None


def _worth(turn: Turn) -> int:
    return 0 if turn.result == "zilch" else turn.points


def _keep_for(keep: Keep) -> Text:
    return text("{dice} for {points}", dice=spaced(keep.dice), points=keep.points)


def _dead_dice(rules: Rules, throw: Dice) -> Iterator[Text]:
    table = scoring(rules)
    if table.is_toxic(throw):
        yield text("Four or more 2s in one throw are a zilch in this game.")
    elif dead := table.dead_dice(throw):
        yield plural(
            "The {dice} does not score: only 1s and 5s count outside a combination.",
            "{dice} do not score: only 1s and 5s count outside a combination.",
            len(dead),
            dice=spaced(dead),
        )


def _nearest(keeps: tuple[Keep, ...], claim: int) -> Iterator[Text]:
    if claim % STEP:
        yield text("Every score is a multiple of 50.")
    above = [keep for keep in keeps if keep.points > claim][-1:]
    below = [keep for keep in keeps if keep.points < claim][:1]
    if (nearest := below + above) and nearest != [keeps[0]]:
        yield text(
            "Nearest to {claim}: {keeps}.", claim=claim, keeps=joined("; ", map(_keep_for, nearest))
        )


def _with_earlier_dice(rules: Rules, throw: Dice, claim: int) -> Iterator[Text]:
    """The claim may be counting dice that were set aside earlier in the turn."""
    table = scoring(rules)
    for count in range(1, rules.dice - len(throw) + 1):
        for earlier in (dice for dice in throws_of(count) if table.keep(dice, dice)):
            for keep in table.keeps("".join(sorted(throw + earlier))):
                part = _spanning(keep, [throw, earlier])
                if part and keep.points == claim and holds(part.dice, earlier):
                    yield _only_in_one_throw(part)
                    return


def _across_throws(turn: Turn, claim: int) -> Iterator[Text]:
    """The claim may be pooling the dice of consecutive keeps."""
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
    for part in keep.parts:
        if part.kind != "single" and not any(holds(throw, part.dice) for throw in throws):
            return part
    return None


def _only_in_one_throw(part: Combination) -> Text:
    name = str(part.name)
    return text("{combination} count only in one throw.", combination=name[0].upper() + name[1:])


def _other_rules(rules: Rules, makes_it_right: Callable[[Rules], bool]) -> list[Text]:
    """Scoring rules that other tables play and that would make the claim right."""

    def right_with(changes: dict[str, Value]) -> bool:
        return makes_it_right(read_rules(rules.as_dict() | changes))

    found: dict[tuple[str, Value], str | None] = {}
    for preset, its_rules in PRESETS.items():
        changes = {name: getattr(its_rules, name) for name in _SCORING}
        if right_with(changes):
            for name, value in changes.items():
                own = getattr(rules, name)
                if value != own and not right_with(changes | {name: own}):
                    found.setdefault((name, value), preset)
    for name in _SCORING:
        for value in BY_NAME[name].usual:
            if right_with({name: value}):
                found.setdefault((name, value), None)
    named = list(found.items())[:MOST_RULES_NAMED]
    return [_elsewhere(rules, name, value, preset) for (name, value), preset in named]


def _elsewhere(rules: Rules, name: str, value: Value, preset: str | None) -> Text:
    here, there = value_label(getattr(rules, name)), value_label(value)
    words = {"rule": BY_NAME[name].label, "here": here, "there": there}
    if not preset:
        return text("{rule}: {here} in this game; some tables play {there}.", **words)
    return text(
        "{rule}: {here} in this game; {there} is the {preset} value.",
        preset=PRESET_TITLES[preset],
        **words,
    )
