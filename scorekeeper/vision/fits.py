"""The ways in which some dice can be a turn's next throw. The engine's turn says what is legal."""

from collections.abc import Iterator
from dataclasses import dataclass

from scorekeeper.engine.dice import Dice, holds, without
from scorekeeper.engine.notation import STAKES, Step, Steps
from scorekeeper.engine.scoring import scoring
from scorekeeper.engine.turn import Turn


@dataclass(frozen=True)
class Fit:
    before: Steps  # the keep, or high stakes
    aside: Dice = ""  # those of the dice that were not thrown, but kept

    @property
    def keep(self) -> Dice:
        return self.before[0].keep if self.before else ""


def keeps_to_roll_on(turn: Turn) -> Iterator[tuple[Step, int]]:
    """Of the throw that waits, best first, each with the number of dice that it leaves."""
    before = turn.without_waiting_throw()
    for keep in scoring(turn.rules).keeps(turn.waiting) if turn.waiting else ():
        step = Step("keep", turn.waiting, keep.dice)
        if not before.refusal(step) and not (after := before.play(step)).result:
            yield step, after.hand


def all_thrown(turn: Turn, count: int, kept: Dice = "") -> Fit | None:
    """`kept` is known to be in the keep."""
    if turn.waiting:
        keeps = keeps_to_roll_on(turn)
        return next((Fit((s,)) for s, hand in keeps if hand == count and holds(s.keep, kept)), None)
    if count == turn.hand:
        return Fit(())
    return Fit((STAKES,)) if turn.open_offer and turn.open_offer.dice == count else None


def some_kept(turn: Turn, dice: Dice, kept: Dice = "") -> list[Fit]:
    """Where dice that were slid aside are among them. Best first."""
    earlier = lying_aside(turn)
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


def lying_aside(turn: Turn) -> Dice:
    """The dice kept since all were last in hand."""
    kept = "".join(throw.keep.dice for throw in turn.throws if throw.keep)
    out_of_hand = turn.rules.dice - turn.hand
    return "".join(sorted(kept[-out_of_hand:])) if out_of_hand else ""
