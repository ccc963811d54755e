"""Judges a claimed score for a throw or a whole turn, and gives the reasons."""

from dataclasses import dataclass, replace

from scorekeeper.engine.dice import Dice
from scorekeeper.engine.errors import Refusal
from scorekeeper.engine.notation import BANK, LATER_ZILCH, ZILCH, Step, Steps
from scorekeeper.engine.prospects import CertainResult
from scorekeeper.engine.rules import Rules
from scorekeeper.engine.scoring import Keep, scoring
from scorekeeper.engine.turn import Turn
from scorekeeper.engine.wording import Text, text
from scorekeeper.explain.claims import (
    across_throws,
    dead_dice,
    keep_for,
    nearest,
    other_rules,
    score_of,
    with_earlier_dice,
)
from scorekeeper.explain.situation import Situation


@dataclass(frozen=True, slots=True)
class Verdict:
    right: bool | None  # None where nothing was claimed and nothing is wrong
    headline: Text
    reasons: tuple[Text, ...] = ()
    keeps: tuple[Keep, ...] = ()
    turn: Turn | None = None  # as far as it was legal
    illegal_step: Step | None = None
    keep: Keep | None = None  # the keep that a single throw was judged by


def keeps_of(rules: Rules, throw: Dice) -> tuple[Keep, ...]:
    if len(throw) > rules.dice:
        reason = text(
            "That’s {count} dice, and you play with {most}.", count=len(throw), most=rules.dice
        )
        raise Refusal("wrong_dice_count", reason)
    return scoring(rules).keeps(throw)


def judge_throw(situation: Situation, throw: Dice, claim: int | None = None) -> Verdict:
    """Judge a claim for one throw. It may be for a keep alone, or for the turn so far with it."""
    rules, before = situation.rules, situation.before(throw)
    keeps, carried = keeps_of(rules, throw), before.points + before.bonus
    if not (keeps or claim):
        return _without_a_keep(situation, throw, claim)
    highest = _highest(before, throw, keeps)
    fitting = [keep for keep in keeps if claim in (None, keep.points, keep.points + carried)]
    if keep := before.preferred_keep(fitting):
        how = text("Keep {dice}.", dice=keep.breakdown)
        lower = (highest,) if keep.points < keeps[0].points else ()
        if claim is None:
            verdict = Verdict(None, score_of(keep), (*lower, *dead_dice(rules, throw)))
        else:
            verdict = Verdict(True, _is_right(rules, claim), (how, *lower))
        return _in_context(replace(verdict, keeps=keeps, keep=keep), situation, throw, keep)
    assert claim is not None

    def makes_it_right(other: Rules) -> bool:
        points = [keep.points for keep in scoring(other).keeps(throw)]
        return claim in (points or [0])

    reasons = [
        highest,
        *(() if keeps else _if_no_keep(situation, throw)),
        *dead_dice(rules, throw),
        *nearest(rules, keeps, claim),
        *with_earlier_dice(rules, throw, claim),
        *other_rules(rules, makes_it_right),
    ]
    return Verdict(False, _is_wrong(rules, claim), tuple(reasons), keeps)


def _is_right(rules: Rules, claim: int) -> Text:
    return text("{claim} is right.", claim=rules.scaled(claim))


def _is_wrong(rules: Rules, claim: int) -> Text:
    return text("{claim} is wrong.", claim=rules.scaled(claim))


def _is_zilch(before: Turn, dice: Dice) -> bool:
    """Return whether dice that offer no keep are a zilch, whatever others are in hand."""
    return len(dice) == before.hand or scoring(before.rules).is_toxic(dice)


def _highest(before: Turn, dice: Dice, keeps: tuple[Keep, ...]) -> Text:
    if not keeps:
        zilch = _is_zilch(before, dice)
        return text("Zilch: nothing scores.") if zilch else text("None of these dice score.")
    best = keeps[0]
    if before.preferred_keep(keeps) != best and _keeping(before, dice, best).result == "over":
        return text("The best score, {keep}, goes over the target.", keep=keep_for(best))
    return text("The best score is {keep}.", keep=keep_for(best))


def _keeping(before: Turn, dice: Dice, keep: Keep) -> Turn:
    return before.play(Step("keep", dice if len(dice) == before.hand else "", keep.dice))


def _without_a_keep(situation: Situation, dice: Dice, claim: int | None) -> Verdict:
    before = situation.before(dice)
    right = True if claim == 0 and _is_zilch(before, dice) else None
    reasons = (*_if_no_keep(situation, dice), *dead_dice(situation.rules, dice))
    return Verdict(right, _highest(before, dice, ()), reasons)


def _if_no_keep(situation: Situation, dice: Dice) -> tuple[Text, ...]:
    """Say what the zilch costs, or that dice are missing."""
    before = situation.before(dice)
    if not _is_zilch(before, dice):
        return _if_partial(before, dice)
    is_first = before.hand == before.rules.dice and not before.points
    return _consequences(situation, before.play(ZILCH if is_first else LATER_ZILCH))


def _if_partial(before: Turn, dice: Dice) -> tuple[Text, ...]:
    words = text("That’s only {count} of the {hand} dice.", count=len(dice), hand=before.hand)
    return (words,) if len(dice) < before.hand else ()


def _in_context(verdict: Verdict, situation: Situation, throw: Dice, keep: Keep) -> Verdict:
    """Add to `verdict` what the keep means for this turn: too little to bank, a win and so on."""
    before = situation.before(throw)
    carried, turn = before.points + before.bonus, _keeping(before, throw, keep)
    outcome = _turn_outcome(situation, turn) if situation.is_stated or turn.result else ()
    if carried:
        old, new = map(turn.rules.scaled, (carried, turn.points))
        words = text("With the {old} already kept, that makes {new}.", old=old, new=new)
        outcome = (*outcome, words)
    elif outcome and before.hand < situation.rules.dice:
        outcome = (*outcome, text("That’s if nothing else was kept this turn."))
    outcome = (*outcome, *_if_partial(before, throw))
    if not turn.result:
        return replace(verdict, reasons=(*outcome, *verdict.reasons))
    # The end of the turn becomes the headline. A correct claim that overshoots counts as wrong.
    banked = turn.result == "bank"
    right = verdict.right and banked
    headline = verdict.headline if banked or verdict.right is None else None
    reasons = (*outcome[1:], *filter(None, [headline]), *verdict.reasons)
    return replace(verdict, right=right, headline=outcome[0], reasons=reasons)


def judge_turn(situation: Situation, steps: Steps, claim: int | None) -> Verdict:
    """Judge a whole turn. A throw without a keep is given the one that the engine prefers."""
    turn, step, refusal = _play(situation, steps)
    if refusal:
        return _illegal(situation, turn, step, refusal)
    rules, points, bankable = turn.rules, _worth(turn), bool(turn.result) or turn.may_bank
    outcome = _turn_outcome(situation, turn) or (
        text("The turn is fine: you can bank {points}.", points=rules.scaled(points)),
    )
    if claim is None:
        return Verdict(None, outcome[0], outcome[1:], turn=turn)
    if claim == points and bankable:
        if points and situation.result_of(replace(turn, result="bank")) == "wins":
            return Verdict(True, outcome[0], (_is_right(rules, claim),), turn=turn)
        return Verdict(True, _is_right(rules, claim), outcome, turn=turn)
    if claim == turn.points and turn.result != "zilch":
        return Verdict(False, outcome[0], outcome[1:], turn=turn)

    def makes_it_right(other: Rules) -> bool:
        replayed, _, refused = _play(replace(situation, rules=other), steps)
        return not refused and _worth(replayed) == claim

    reasons = (*outcome, *across_throws(turn, claim), *other_rules(rules, makes_it_right))
    return Verdict(False, _is_wrong(rules, claim), reasons, turn=turn)


def provisional(verdict: Verdict, steps: Steps, claim: int | None) -> Verdict:
    """Withhold a verdict that more dice could change, while the user is still tapping them."""
    turn = verdict.turn
    if not turn or turn.result:
        return verdict
    if verdict.illegal_step is steps[-1] and 0 < len(steps[-1].throw) < turn.hand:
        return Verdict(None, text("Tap the rest of the throw."), turn=turn)
    if verdict.illegal_step or claim is None or claim <= turn.points:
        return verdict
    points, claimed = map(turn.rules.scaled, (turn.points, claim))
    headline = text("{points} so far, out of {claim}.", points=points, claim=claimed)
    advice = text("Tap the next throw, or Check if that was all.")
    return Verdict(None, headline, (advice,), turn=turn)


def _turn_outcome(situation: Situation, turn: Turn) -> tuple[Text, ...]:
    """Return a headline and reasons, or nothing if the turn is an ordinary legal bank."""
    scaled = turn.rules.scaled
    points = scaled(turn.points)
    if turn.result == "zilch":
        headline = text("It’s a zilch, so the turn scores nothing.")
        if cost := -situation.costs_of(turn).penalty:
            headline = text("It’s a zilch, and it costs {points}.", points=scaled(cost))
        return headline, *_consequences(situation, turn)
    if turn.result == "skip":
        return (text("The turn is skipped."),)
    if turn.result == "over":
        figures = {"name": turn.name, "room": scaled(turn.room or 0), "points": points}
        why = text("{name} needs exactly {room}, and this is {points}.", **figures)
        return text("That goes over the target."), why, *_consequences(situation, turn)
    if not turn.result and (refusal := turn.refusal(BANK)):
        return _cannot_bank(refusal)
    result = situation.result_of(replace(turn, result="bank"))
    if turn.wins or turn.points == turn.room:
        landed = () if result == "wins" else (text("That hits the target exactly."),)
        return *landed, *_if_decided(result)
    said = {
        "wins": text("Banking {points} wins the game.", points=points),
        "shares": text("Banking {points} shares the win.", points=points),
        "loses": text("Banking {points} loses the game.", points=points),
    }
    return (said[result],) if result else ()


def _consequences(situation: Situation, turn: Turn) -> tuple[Text, ...]:
    """Say what follows from a turn that ended in a zilch or went over."""
    costs, said = situation.costs_of(turn), []
    third, blank = map(turn.rules.scaled, (costs.third, costs.blank))
    if third:
        said.append(text("It’s the third zilch in a row, so it costs {points}.", points=third))
    if blank:
        said.append(text("A zilch on the first throw costs {points}.", points=blank))
    if situation.result_of(turn) == "loses":
        said.extend(_if_decided("loses"))
    return tuple(said)


def _if_decided(result: CertainResult | None) -> tuple[Text, ...]:
    said = {
        "wins": text("That wins the game."),
        "shares": text("That shares the win."),
        "loses": text("That loses the game."),
    }
    return (said[result],) if result else ()


def _cannot_bank(refusal: Refusal) -> tuple[Text, Text]:
    headlines = {
        "below_opening": text("Not enough to get on the board."),
        "below_minimum": text("Not enough to bank."),
        "in_pit": text("Not enough to get out of the pit."),
    }
    return headlines.get(refusal.code, text("You can’t bank that.")), refusal.reason


def _illegal(situation: Situation, turn: Turn, step: Step | None, refusal: Refusal) -> Verdict:
    is_throw = step is not None and step.kind in ("keep", "throw")
    if is_throw:
        headline = text("Throw {number} breaks the rules.", number=len(turn.throws) + 1)
    elif step and step.kind in ("bank", "total") and not turn.result:
        headline = _cannot_bank(refusal)[0]
    else:
        headline = text("A turn can’t go like that.")
    ended = (text("The turn was already over."), *_turn_outcome(situation, turn))
    reasons = ended if turn.result else (refusal.reason,)
    return Verdict(False, headline, reasons, turn=turn, illegal_step=step if is_throw else None)


def _play(situation: Situation, steps: Steps) -> tuple[Turn, Step | None, Refusal | None]:
    turn = situation.turn()
    for step in steps:
        try:
            after = turn.play(step)
            if keep := turn.preferred_keep(scoring(turn.rules).keeps(after.waiting)):
                after = _keeping(turn, after.waiting, keep)
        except Refusal as refusal:
            return turn, step, refusal
        turn = after
    return turn, None, None


def _worth(turn: Turn) -> int:
    return turn.points if turn.result in (None, "bank") else 0
