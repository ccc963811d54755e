"""The rules that forbid a bank: those about the turn's points, and those about its last keep.

They take plain values instead of a `Turn`, because the solver asks about every state of a turn.
"""

from scorekeeper.engine.dice import Dice
from scorekeeper.engine.errors import Refusal
from scorekeeper.engine.rules import Rules
from scorekeeper.engine.wording import plural, text


def points_refusal(
    rules: Rules, points: int, name: str = "", *, opened: bool = True, pit_points: int = 0
) -> Refusal | None:
    """Return why `name` may not bank these points, whether they were thrown or typed."""

    def figures(needed: int) -> dict[str, object]:
        return {"name": name, "needed": rules.scaled(needed), "points": rules.scaled(points)}

    if not opened and points < rules.opening:
        reason = text(
            "{name} needs {needed} to get on the board, but has only {points}.",
            **figures(rules.opening),
        )
        return Refusal("below_opening", reason)
    if points < rules.minimum_bank:
        reason = text(
            "{name} needs {needed} to bank, but has only {points}.", **figures(rules.minimum_bank)
        )
        return Refusal("below_minimum", reason)
    if points < pit_points:
        reason = text(
            "{name} needs {needed} to get out of the pit, but has only {points}.",
            **figures(pit_points),
        )
        return Refusal("in_pit", reason)
    if not rules.fits_bank_step(points):
        shown = rules.scaled(points)
        if rules.point_scale > 1:
            reason = text("You can only bank whole tens, not {points}.", points=shown)
        else:
            reason = text("You can only bank whole hundreds, not {points}.", points=shown)
        return Refusal("bad_step", reason)
    return None


def dice_refusal(rules: Rules, kept: Dice, hand: int) -> Refusal | None:
    """Return why a player who has just kept these dice must throw the `hand` that follows."""
    hot_dice = hand == rules.dice
    if hot_dice and rules.must_roll_hot_dice:
        reason = text("Hot dice! Throw all {count} again before you bank.", count=hand)
    elif rules.confirm_sets and any(kept.count(face) >= 3 for face in kept):
        reason = text("After three or more of a kind, you have to throw again before you bank.")
    elif not hot_dice and 0 < rules.bank_dice_left < hand:
        reason = plural(
            "You have {count} dice left, so throw again. You can only bank with {n} die left.",
            "You have {count} dice left, so throw again. You can only bank with {n} or fewer.",
            rules.bank_dice_left,
            count=hand,
        )
    else:
        return None
    return Refusal("must_roll", reason)
