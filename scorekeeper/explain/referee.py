"""Judges a claimed score for a throw or a whole turn, and gives the reasons."""

from dataclasses import dataclass, replace

from scorekeeper.engine.dice import Dice, spaced
from scorekeeper.engine.errors import Refusal
from scorekeeper.engine.notation import BANK, STAKES, Step, Steps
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


def keeps_of(rules: Rules, throw: Dice) -> tuple[Keep, ...]:
    if len(throw) > rules.dice:
        reason = text(
            "That is {count} dice; this game has {most}.", count=len(throw), most=rules.dice
        )
        raise Refusal("wrong_dice_count", reason)
    return scoring(rules).keeps(throw)


def judge_throw(situation: Situation, throw: Dice, claim: int | None = None) -> Verdict:
    """Judge a claim for one throw. It may be for a keep alone, or for the turn so far with it."""
    rules, carried = situation.rules, situation.before(throw).points
    keeps = keeps_of(rules, throw)
    if keeps:
        highest = text("The highest keep is {keep}.", keep=keep_for(keeps[0]))
    else:
        highest = text("Zilch: nothing scores.")
    claimed = next((k for extra in (0, carried) for k in keeps if k.points + extra == claim), None)
    if claim is None or (claim == 0 and not keeps):
        right = None if claim is None else True
        blank = _if_blank(situation.turn()) if not keeps and len(throw) == rules.dice else ()
        verdict = Verdict(right, highest, (*dead_dice(rules, throw), *blank), keeps)
        return _in_context(verdict, situation, throw, keeps[0]) if keeps else verdict
    if claimed:
        reasons = [text("Keep {dice}: {why}.", dice=spaced(claimed.dice), why=claimed.breakdown)]
        if claimed.points < keeps[0].points:
            reasons.append(highest)
        verdict = Verdict(True, text("{claim} is right.", claim=claim), tuple(reasons), keeps)
        return _in_context(verdict, situation, throw, claimed)

    def makes_it_right(other: Rules) -> bool:
        points = [keep.points for keep in scoring(other).keeps(throw)]
        return claim in (points or [0])

    reasons = [
        highest,
        *dead_dice(rules, throw),
        *nearest(keeps, claim),
        *with_earlier_dice(rules, throw, claim),
        *other_rules(rules, makes_it_right),
    ]
    return Verdict(False, text("{claim} is wrong.", claim=claim), tuple(reasons), keeps)


def _in_context(verdict: Verdict, situation: Situation, throw: Dice, keep: Keep) -> Verdict:
    """Add to `verdict` what the keep means for this turn: too little to bank, a win and so on."""
    before = situation.before(throw)
    carried, turn = before.points, before.play(Step("keep", throw, keep.dice))
    outcome = _turn_outcome(situation, turn) if situation.is_stated or turn.result else ()
    if carried:
        words = text("With the {old} in the turn, that makes {new}.", old=carried, new=turn.points)
        outcome = (*outcome, words)
    elif outcome and len(throw) < situation.rules.dice:
        outcome = (*outcome, text("That is with nothing else in the turn."))
    if not turn.result:
        return replace(verdict, reasons=(*outcome, *verdict.reasons))
    # The end of the turn becomes the headline. A correct claim that overshoots counts as wrong.
    banked = turn.result == "bank"
    right = verdict.right and banked
    headline = verdict.headline if banked or verdict.right is None else None
    reasons = (*outcome[1:], *filter(None, [headline]), *verdict.reasons)
    return replace(verdict, right=right, headline=outcome[0], reasons=reasons)


def judge_turn(situation: Situation, steps: Steps, claim: int | None) -> Verdict:
    """Judge a whole turn.

    A throw without a keep is given its highest keep. A first throw of as many dice as are on offer
    counts as high stakes.
    """
    turn, step, refusal = _play(situation, steps)
    if refusal:
        return _illegal(situation, turn, step, refusal)
    points, bankable = _worth(turn), bool(turn.result) or turn.may_bank
    outcome = _turn_outcome(situation, turn) or (
        text("The turn is legal and can be banked for {points}.", points=points),
    )
    if claim is None:
        return Verdict(None, outcome[0], outcome[1:], turn=turn)
    if claim == points and bankable:
        if turn.wins or (points and situation.wins_by_banking(turn)):
            return Verdict(True, outcome[0], (text("{claim} is right.", claim=claim),), turn=turn)
        return Verdict(True, text("{claim} is right.", claim=claim), outcome, turn=turn)
    if claim == turn.points and turn.result != "zilch":
        return Verdict(False, outcome[0], outcome[1:], turn=turn)

    def makes_it_right(other: Rules) -> bool:
        replayed, _, refused = _play(replace(situation, rules=other), steps)
        return not refused and _worth(replayed) == claim

    reasons = (*outcome, *across_throws(turn, claim), *other_rules(turn.rules, makes_it_right))
    return Verdict(False, text("{claim} is wrong.", claim=claim), reasons, turn=turn)


def provisional(verdict: Verdict, steps: Steps, claim: int | None) -> Verdict:
    """Withhold a verdict that more dice could change, while the user is still tapping them."""
    turn = verdict.turn
    if not turn or turn.result:
        return verdict
    if verdict.illegal_step is steps[-1] and 0 < len(steps[-1].throw) < turn.hand:
        return Verdict(None, text("Tap the rest of the throw."), turn=turn)
    if verdict.illegal_step or claim is None or claim <= turn.points:
        return verdict
    headline = text("{points} so far, of the {claim} claimed.", points=turn.points, claim=claim)
    advice = text("Tap the next throw, or Check if that was all.")
    return Verdict(None, headline, (advice,), turn=turn)


def _turn_outcome(situation: Situation, turn: Turn) -> tuple[Text, ...]:
    """Return a headline and reasons, or nothing if the turn is an ordinary legal bank."""
    if turn.result == "zilch":
        blank = _if_blank(turn) if turn.is_blank else ()
        return text("The turn ends in a zilch and scores nothing."), *blank
    if turn.result == "skip":
        return (text("The turn is skipped."),)
    if turn.result == "over":
        figures = {"name": turn.name, "room": turn.room, "points": turn.points}
        return text("It goes over."), text("{name} has room for {room}, not {points}.", **figures)
    if turn.wins:
        return (text("It wins the game."),)
    if turn.points == turn.room:
        wins = situation.wins_by_banking(turn)
        return (text("It wins the game.") if wins else text("It lands on the target."),)
    if not turn.result and (refusal := turn.refusal(BANK)):
        return _cannot_bank(refusal)
    if situation.wins_by_banking(turn):
        return (text("Banking {points} wins the game.", points=turn.points),)
    return ()


def _if_blank(turn: Turn) -> tuple[Text, ...]:
    cost = text("As the first throw of a turn, it costs {points}.", points=turn.blank_penalty)
    return (cost,) if turn.blank_penalty else ()


def _cannot_bank(refusal: Refusal) -> tuple[Text, Text]:
    headlines = {
        "below_opening": text("Too little to enter."),
        "below_minimum": text("Too little to bank."),
    }
    return headlines.get(refusal.code, text("It cannot be banked.")), refusal.reason


def _illegal(situation: Situation, turn: Turn, step: Step | None, refusal: Refusal) -> Verdict:
    is_throw = step is not None and step.kind in ("keep", "throw")
    if is_throw:
        headline = text("Throw {number} is not legal.", number=len(turn.throws) + 1)
    elif step and step.kind in ("bank", "total") and not turn.result:
        headline = _cannot_bank(refusal)[0]
    else:
        headline = text("The turn cannot go that way.")
    ended = (text("The turn had ended before that."), *_turn_outcome(situation, turn))
    reasons = ended if turn.result else (refusal.reason,)
    return Verdict(False, headline, reasons, turn=turn, illegal_step=step if is_throw else None)


def _play(situation: Situation, steps: Steps) -> tuple[Turn, Step | None, Refusal | None]:
    turn = situation.turn()
    if turn.offer and steps and len(steps[0].throw) == turn.offer.dice:
        steps = (STAKES, *steps)
    for step in steps:
        try:
            after = turn.play(step)
            if throw := after.waiting:
                after = turn.play(Step("keep", throw, scoring(turn.rules).keeps(throw)[0].dice))
        except Refusal as refusal:
            return turn, step, refusal
        turn = after
    return turn, None, None


def _worth(turn: Turn) -> int:
    return turn.points if turn.result in (None, "bank") else 0
