"""Finds the ways in which some dice can be a turn's next throw. The engine says what is legal."""

from collections.abc import Iterator
from dataclasses import dataclass

from scorekeeper.engine.dice import Dice, holds, without
from scorekeeper.engine.notation import STAKES, Step, Steps
from scorekeeper.engine.scoring import scoring
from scorekeeper.engine.turn import Turn


@dataclass(frozen=True)
class Fit:
    """One way to take the dice in view as the next throw."""

    before: Steps  # what must be entered first: a keep, or taking high stakes
    aside: Dice = ""  # the dice in view that were kept, not thrown

    @property
    def keep(self) -> Dice:
        return self.before[0].keep if self.before else ""


def keeps_to_roll_on(turn: Turn) -> Iterator[tuple[Step, int]]:
    """Yield the waiting throw's keeps, best first, each with the number of dice that it leaves."""
    before = turn.without_waiting_throw()
    for keep in scoring(turn.rules).keeps(turn.waiting) if turn.waiting else ():
        step = Step("keep", turn.waiting, keep.dice)
        if not before.refusal(step) and (after := before.play(step)).may_throw:
            yield step, after.hand


def all_thrown(turn: Turn, count: int, kept: Dice = "") -> Fit | None:
    """Find the fit in which all `count` dice were thrown. The keep must include `kept`."""
    if turn.waiting:
        keeps = keeps_to_roll_on(turn)
        return next((Fit((s,)) for s, hand in keeps if hand == count and holds(s.keep, kept)), None)
    if count == turn.hand:
        return Fit(())
    return Fit((STAKES,)) if turn.open_offer and turn.open_offer.dice == count else None


def some_kept(turn: Turn, dice: Dice, kept: Dice = "") -> list[Fit]:
    """List the fits in which some of the dice were only slid aside, best first."""
    earlier = kept_dice(turn)
    if not turn.waiting:
        latest = turn.throws[-1].keep.dice if turn.throws and turn.throws[-1].keep else ""
        slid = (one for one in (latest, earlier) if one and len(dice) - len(one) == turn.hand)
        return [Fit((), one) for one in slid if holds(dice, one)][:1]
    if len(dice) <= turn.hand or not holds(dice, earlier):
        earlier = ""
    rest, found = without(dice, earlier), []
    for step, hand in keeps_to_roll_on(turn):
        more = without(step.keep, kept)
        if more and holds(step.keep, kept) and holds(rest, more) and len(rest) - len(more) == hand:
            found.append(Fit((step,), earlier + more))
    return found


def kept_dice(turn: Turn) -> Dice:
    """Return the dice kept since all were last in hand."""
    kept = "".join(throw.keep.dice for throw in turn.throws if throw.keep)
    out_of_hand = turn.rules.dice - turn.hand
    return "".join(sorted(kept[-out_of_hand:])) if out_of_hand else ""
