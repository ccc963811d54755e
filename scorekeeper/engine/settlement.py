"""Works out what a finished turn does to the totals: points, penalties, gifts and bumps."""

from collections.abc import Iterable
from dataclasses import dataclass

from scorekeeper.engine.settings.endings import Ending
from scorekeeper.engine.sides import Player, Side, replace_at
from scorekeeper.engine.turn import Turn

ZILCHES_FOR_PENALTY = 3
Sides = tuple[Side, ...]


@dataclass(frozen=True, slots=True)
class Gift:
    """An overshoot's points, given to `side` under the welfare ending.

    They are `lost` if they would take that side past the target.
    """

    side: int
    points: int
    lost: bool


@dataclass(frozen=True, slots=True)
class Bump:
    """What a side lost because a rival's bank landed on its total."""

    side: int
    points: int  # 0 or more


@dataclass(frozen=True, slots=True)
class Settlement:
    points: int = 0
    third: int = 0  # what a third zilch took
    blank: int = 0  # what a zilch on the first throw took
    opens: bool = False
    gift: Gift | None = None
    bumps: tuple[Bump, ...] = ()
    restarts: bool = False  # it beat the leader, so the final round starts again

    @property
    def penalty(self) -> int:
        """Both penalties together, as 0 or a negative number."""
        return -self.third - self.blank


def settle_turn(
    turn: Turn,
    player: Player,
    sides: Sides,
    when: int,
    rivals: Iterable[int],
    *,
    may_restart: bool,
    may_bump: bool,
) -> tuple[Settlement, Sides, int]:
    """Return the settlement, the sides after it, and the player's new count of zilches in a row.

    `when` is the turn's number. `rivals` are the other sides present, from the next seat on.
    """
    if turn.result == "bank":
        return *_bank(turn, player.side, sides, when, may_restart=may_restart, may_bump=may_bump), 0
    if turn.result == "skip":
        return Settlement(), sides, player.zilches
    rules, before = turn.rules, sides[player.side]
    counts = turn.result == "zilch" or rules.overshoot_is_zilch
    zilches = player.zilches + 1 if counts and turn.pays_penalties else 0
    third = before.losing(rules, rules.zilch_penalty if zilches == ZILCHES_FOR_PENALTY else 0, when)
    after = third.losing(rules, turn.blank_penalty if turn.is_blank else 0, when)
    sides = replace_at(sides, player.side, after)
    if (gift := _gift(turn, sides, rivals)) and not gift.lost:
        sides = replace_at(sides, gift.side, sides[gift.side].gaining(gift.points, when))
    settlement = Settlement(0, before.total - third.total, third.total - after.total, gift=gift)
    return settlement, sides, zilches % ZILCHES_FOR_PENALTY


def _bank(
    turn: Turn, own: int, sides: Sides, when: int, *, may_restart: bool, may_bump: bool
) -> tuple[Settlement, Sides]:
    rules = turn.rules
    banked = sides[own].banking(rules, turn.points, when)
    total, sides, bumps = banked.total, replace_at(sides, own, banked), []
    others = [(index, side) for index, side in enumerate(sides) if index != own]
    if may_bump and total > 0 and not rules.reached(total) and not turn.wins:
        for index, side in others:
            if side.total == total and (hit := side.losing(rules, rules.bump, when)).total < total:
                sides = replace_at(sides, index, hit)
                bumps.append(Bump(index, total - hit.total))
    restarts = may_restart and all(side.total < total for _, side in others)
    opens = not turn.opened
    return Settlement(turn.points, opens=opens, bumps=tuple(bumps), restarts=restarts), sides


def _gift(turn: Turn, sides: Sides, rivals: Iterable[int]) -> Gift | None:
    if turn.result != "over" or turn.rules.ending is not Ending.WELFARE:
        return None
    lowest = min(rivals, key=lambda side: sides[side].total, default=None)
    if lowest is None:
        return None
    return Gift(lowest, turn.points, lost=sides[lowest].total + turn.points > turn.rules.target)
