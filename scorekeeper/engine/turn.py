"""One turn, step by step. With banking.py, it alone decides whether a player may throw or bank.

`Turn.play` refuses an illegal step. `may_throw` and `may_bank` run the same checks, and the pad,
the referee, the camera and the coach ask those instead of repeating the rules.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal

from scorekeeper.engine.banking import dice_refusal, points_refusal
from scorekeeper.engine.dice import Dice, faces_in_words, holds, spaced
from scorekeeper.engine.errors import Refusal
from scorekeeper.engine.notation import BANK, ZILCH, Step, Steps, bad_total
from scorekeeper.engine.rules import Rules
from scorekeeper.engine.scoring import Keep, scoring
from scorekeeper.engine.settings.kinds import STEP, is_points
from scorekeeper.engine.wording import Text, plural, text

MAX_THROWS = 200
THROW_STEPS = ("keep", "throw", "zilch", "later_zilch")  # the kinds of step that record a throw
Result = Literal["bank", "zilch", "skip", "over"]


@dataclass(frozen=True, slots=True)
class Offer:
    """High stakes: the dice that the last player left, and the bonus for scoring with them."""

    dice: int
    bonus: int

    @classmethod
    def from_last_bank(
        cls, rules: Rules, bank: int, dice_left: int, *, opened: bool
    ) -> "Offer | None":
        if rules.stakes_need_opening and not opened:
            return None
        if not (rules.high_stakes and bank and 0 < dice_left < rules.dice):
            return None
        return cls(dice_left, rules.high_stakes if isinstance(rules.high_stakes, int) else bank)


@dataclass(frozen=True, slots=True)
class Throw:
    """A throw as it was played. `dice` is empty if unrecorded; `keep` is None for a zilch."""

    hand: int
    dice: Dice
    keep: Keep | None
    bonus: int
    points: int  # the turn points after it


@dataclass(frozen=True, slots=True)
class Turn:
    rules: Rules
    name: str  # the thrower's, for messages
    hand: int
    opened: bool = True
    room: int | None = None  # points up to an exact target
    offer: Offer | None = None
    pit_points: int = 0  # points up to the end of the pit that the thrower is in
    steps: Steps = ()
    throws: tuple[Throw, ...] = ()
    points: int = 0
    bonus: int = 0  # a high-stakes bonus, which the next keep earns
    waiting: Dice = ""  # a scoring throw whose keep is not yet entered
    result: Result | None = None
    wins: bool = False

    @property
    def may_throw(self) -> bool:
        return self._passes_checks(ZILCH)  # a zilch stands for any throw, as it names no dice

    @property
    def may_bank(self) -> bool:
        return self._passes_checks(BANK)

    @property
    def hot_dice(self) -> bool:
        return bool(self.throws) and self.hand == self.rules.dice and not self.result

    @property
    def kept_dice(self) -> Dice:
        """The dice that lie aside: those kept since all were last in hand."""
        firsts = (at for at, throw in enumerate(self.throws) if throw.hand == self.rules.dice)
        since = () if self.hand == self.rules.dice else self.throws[max(firsts, default=0) :]
        return "".join(sorted("".join(throw.keep.dice for throw in since if throw.keep)))

    @property
    def threshold(self) -> int:
        """The fewest turn points that may be banked."""
        opening = 0 if self.opened else self.rules.opening
        return max(self.rules.minimum_bank, opening, self.pit_points)

    def smallest_bank(self, points: int) -> int:
        """Return the smallest legal bank of at least `points`."""
        least = max(points, self.threshold, STEP)
        return least + -least % self.rules.bank_step

    @property
    def pays_penalties(self) -> bool:
        return self.opened or self.rules.penalty_before_opening

    @property
    def blank_penalty(self) -> int:
        return self.rules.blank_penalty if self.pays_penalties else 0

    @property
    def is_blank(self) -> bool:
        """Whether it ended in a zilch on its first throw, of all the dice."""
        return self.result == "zilch" and self.steps[0].kind in ("throw", "zilch")

    @property
    def open_offer(self) -> Offer | None:
        """The high-stakes offer, while it can still be taken."""
        return None if self.steps else self.offer

    @property
    def typed(self) -> bool:
        """Whether the points are a typed total, and so not checked against dice."""
        return bool(self.steps) and self.steps[-1].kind == "total"

    def play_all(self, steps: Steps) -> "Turn":
        turn = self
        for step in steps:
            turn = turn.play(step)
        return turn

    def refusal(self, step: Step) -> Refusal | None:
        try:
            self.play(step)
        except Refusal as refusal:
            return refusal
        return None

    def play(self, step: Step) -> "Turn":
        self._check(step)
        steps = (*self.steps, step)
        match step.kind:
            case "keep":
                return self._keep(step.throw, step.keep, steps)
            case "throw":
                self._check_count(step.throw)
                if scoring(self.rules).keeps(step.throw):
                    return replace(self, steps=steps, waiting=step.throw)
                return self._zilch(step.throw, steps)
            case "zilch" | "later_zilch":
                return self._zilch("", steps)
            case "bank":
                return replace(self, steps=steps, result="bank")
            case "total":
                return self._total(step.points, steps)
            case "skip":
                return replace(self, steps=steps, result="skip")
            case "stakes":
                if not self.offer:
                    raise Refusal("no_stakes", self._why_no_stakes())
                return replace(self, steps=steps, hand=self.offer.dice, bonus=self.offer.bonus)

    def without_waiting_throw(self) -> "Turn":
        return replace(self, steps=self.steps[:-1], waiting="") if self.waiting else self

    def preferred_keep(self, keeps: Sequence[Keep]) -> Keep | None:
        """Pick the keep to take when the player has named none. `keeps` has the highest first.

        That is one that wins or lands on an exact target, or else the highest that does not go
        over it.
        """
        order = ("bank", None, "over")
        return min(keeps, key=lambda keep: order.index(self._result_of(keep)), default=None)

    def _why_no_stakes(self) -> Text:
        if self.rules.high_stakes and self.rules.stakes_need_opening and not self.opened:
            return text("You can’t take high stakes until you’re on the board.")
        return text("There are no dice to take over for high stakes.")

    def _result_of(self, keep: Keep) -> Result | None:
        points = self.points + self.bonus + keep.points
        return "bank" if keep.wins else self._result_at_target(points)

    def _keep(self, throw: Dice, dice: Dice, steps: Steps) -> "Turn":
        keep = self._legal_keep(throw, dice)
        points, result = self.points + self.bonus + keep.points, self._result_of(keep)
        return replace(
            self,
            steps=steps,
            throws=(*self.throws, Throw(self.hand, throw, keep, self.bonus, points)),
            hand=self.rules.hand_after(self.hand, len(dice)),
            points=points,
            bonus=0,
            result=result,
            wins=keep.wins or self._wins_by_landing(result),
        )

    def _zilch(self, throw: Dice, steps: Steps) -> "Turn":
        throws = (*self.throws, Throw(self.hand, throw, None, 0, 0))
        return replace(self, steps=steps, throws=throws, result="zilch")

    def _total(self, points: int, steps: Steps) -> "Turn":
        if not points or not is_points(points):
            scale = self.rules.point_scale
            # Only notation, which is full-size, can hold points that the table could not type.
            raise bad_total(points) if points % scale else bad_total(points // scale, scale)
        result = self._result_at_target(points)
        if not result:
            self._check_points(points)
        wins = self._wins_by_landing(result)
        return replace(self, steps=steps, points=points, result=result or "bank", wins=wins)

    def _wins_by_landing(self, result: Result | None) -> bool:
        return result == "bank" and not self.rules.ending.final_round

    def _result_at_target(self, points: int) -> Result | None:
        if self.room is None or points < self.room:
            return None
        return "bank" if points == self.room else "over"

    def _passes_checks(self, step: Step) -> bool:
        try:
            self._check(step)
        except Refusal:
            return False
        return True

    def _check(self, step: Step) -> None:
        """Refuse a step of this kind if the turn cannot take one now, whatever its dice."""
        self._check_order(step)
        if step.kind in THROW_STEPS:
            self._check_throw(step)
        elif step.kind == "bank":
            self._check_bank()

    def _check_order(self, step: Step) -> None:
        if self.result:
            raise Refusal("turn_over", text("That turn is already over."))
        if self.waiting:
            reason = text("{dice} scores. Choose which dice to keep.", dice=spaced(self.waiting))
            raise Refusal("keep_required", reason)
        if self.steps and step.kind in ("skip", "stakes"):
            reason = text("You can only skip or take high stakes before your first throw.")
            raise Refusal("turn_started", reason)

    def _check_throw(self, step: Step) -> None:
        """Every rule about whether the player may throw belongs here."""
        # This limits only what is recorded: the player may throw on, and enter a zilch or a total.
        if len(self.throws) >= MAX_THROWS and step.kind == "keep":
            reason = text(
                "A turn can have up to {most} throws. Type its points instead.", most=MAX_THROWS
            )
            raise Refusal("too_long", reason)

    def _check_count(self, dice: Dice, *, whole_throw: bool = True) -> None:
        if len(dice) > self.hand or (whole_throw and len(dice) < self.hand):
            reason = plural(
                "There is {n} die to throw, not {count}.",
                "There are {n} dice to throw, not {count}.",
                self.hand,
                count=len(dice),
            )
            raise Refusal("wrong_dice_count", reason)

    def _legal_keep(self, throw: Dice, dice: Dice) -> Keep:
        self._check_count(throw or dice, whole_throw=bool(throw))
        if throw and not holds(throw, dice):
            reason = text(
                "You can’t keep {dice}: the throw was {throw}.",
                dice=spaced(dice[:12]),
                throw=spaced(throw),
            )
            raise Refusal("not_in_throw", reason)
        if keep := scoring(self.rules).keep(throw or dice, dice):
            return keep
        raise _why_no_keep(self.rules, throw or dice, dice)

    def _check_bank(self) -> None:
        if not (self.throws and (keep := self.throws[-1].keep)):
            raise Refusal("keep_required", text("Keep some dice that score before you bank."))
        self._check_points(self.points)
        if refusal := dice_refusal(self.rules, keep.dice, self.hand):
            raise refusal

    def _check_points(self, points: int) -> None:
        rules, pit = self.rules, self.pit_points
        if refusal := points_refusal(rules, points, self.name, opened=self.opened, pit_points=pit):
            raise refusal


def _why_no_keep(rules: Rules, throw: Dice, dice: Dice) -> Refusal:
    scores = scoring(rules)
    if scores.is_toxic(throw):
        reason = text("Four or more 2s in one throw are a zilch in this game.")
    elif dead := scores.dead_dice(dice):
        reason = plural(
            "The {dice} doesn’t score, so you can’t keep it.",
            "The {dice} don’t score, so you can’t keep them.",
            len(dead),
            dice=faces_in_words(dead),
        )
    else:
        whole = next(keep.dice for keep in scores.keeps(throw) if holds(keep.dice, dice))
        reason = text("You have to keep every die that scores: {dice}.", dice=spaced(whole))
        return Refusal("must_keep_all", reason)
    return Refusal("not_scoring", reason)
