"""What a finished turn does to the totals."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from scorekeeper.engine.settings.endings import Ending
from scorekeeper.engine.sides import Side, put
from scorekeeper.engine.turn import Turn

if TYPE_CHECKING:
    from scorekeeper.engine.position import Position

ZILCHES_FOR_PENALTY = 3
Sides = tuple[Side, ...]


@dataclass(frozen=True, slots=True)
class Gift:
    """Welfare: an overshoot's points, `lost` if they would take the side past the target."""

    side: int
    points: int
    lost: bool


@dataclass(frozen=True, slots=True)
class Bump:
    side: int
    points: int  # that it lost


@dataclass(frozen=True, slots=True)
class Settlement:
    points: int = 0
    third: int = 0  # what a third zilch took
    blank: int = 0  # what a zilch on the first throw took
    opens: bool = False
    gift: Gift | None = None
    bumps: tuple[Bump, ...] = ()
    restarts: bool = False  # the final round

    @property
    def penalty(self) -> int:
        """0 or negative."""
        return -self.third - self.blank


def settled(position: "Position", turn: Turn) -> tuple[Settlement, Sides, int]:
    """With the sides after it, and the thrower's zilches in a row."""
    if turn.result == "bank":
        return *_bank(position, turn), 0
    rules, player = position.rules, position.players[position.thrower]
    if turn.result == "skip":
        return Settlement(), position.sides, player.zilches
    when, before = position.turns + 1, position.sides[player.side]
    counts = turn.result == "zilch" or rules.overshoot_is_zilch
    zilches = player.zilches + 1 if counts and turn.pays_penalties else 0
    third = before.losing(rules, rules.zilch_penalty if zilches == ZILCHES_FOR_PENALTY else 0, when)
    after = third.losing(rules, turn.blank_penalty if turn.is_blank else 0, when)
    sides = put(position.sides, player.side, after)
    if (gift := _gift(position, turn)) and not gift.lost:
        sides = put(sides, gift.side, sides[gift.side].gaining(gift.points, when))
    settlement = Settlement(0, before.total - third.total, third.total - after.total, gift=gift)
    return settlement, sides, zilches % ZILCHES_FOR_PENALTY


def _bank(position: "Position", turn: Turn) -> tuple[Settlement, Sides]:
    rules, when, own = position.rules, position.turns + 1, position.players[position.thrower].side
    banked = position.sides[own].banking(rules, turn.points, when)
    total, sides, bumps = banked.total, put(position.sides, own, banked), []
    others = [(index, side) for index, side in enumerate(sides) if index != own]
    if rules.bump and total > 0 and not rules.reached(total) and not turn.wins:
        for index, side in others:
            if side.total == total and (hit := side.losing(rules, rules.bump, when)).total < total:
                sides = put(sides, index, hit)
                bumps.append(Bump(index, total - hit.total))
    restarts = position.may_restart and all(side.total < total for _, side in others)
    opens = not turn.opened
    return Settlement(turn.points, opens=opens, bumps=tuple(bumps), restarts=restarts), sides


def _gift(position: "Position", turn: Turn) -> Gift | None:
    if turn.result != "over" or position.rules.ending is not Ending.WELFARE:
        return None
    own = position.players[position.thrower].side
    seated = (position.players[player] for player in position.seats_after(position.thrower))
    others = [player.side for player in seated if player.present and player.side != own]
    if not others:
        return None
    lowest = min(others, key=lambda side: position.sides[side].total)
    lost = position.sides[lowest].total + turn.points > position.rules.target
    return Gift(lowest, turn.points, lost)
