"""Players, and the sides that own the totals."""

from dataclasses import dataclass, field, replace
from typing import TypeVar

from scorekeeper.engine.rules import Rules
from scorekeeper.engine.settings.turns import ALL
from scorekeeper.engine.stack import Stack

T = TypeVar("T")


@dataclass(frozen=True, slots=True)
class Player:
    name: str
    side: int
    zilches: int = 0
    present: bool = True


@dataclass(frozen=True, slots=True)
class Side:
    name: str
    opened: bool
    since: float  # the turn that gave it this total, which settles a tie
    total: int = 0
    # Whether it has reached the target or had its last turn, and so can win while absent.
    finished: bool = False
    # The banks that have not been cancelled. Kept only if a rule can cancel them.
    banks: Stack[int] | None = field(default=None, compare=False)

    def gaining(self, points: int, when: float) -> "Side":
        return replace(self, total=self.total + points, since=when) if points else self

    def banking(self, rules: Rules, points: int, when: int) -> "Side":
        banks = Stack(points, self.banks) if rules.cancels_banks else None
        return replace(self.gaining(points, when), opened=True, banks=banks)

    def losing(self, rules: Rules, loss: int | str, when: float) -> "Side":
        """Return the side after a loss, which is a number of points, LAST_BANK or ALL."""
        if isinstance(loss, int):
            return self.gaining(-rules.loss(loss, self.total), when)
        if loss == ALL:
            return replace(self.gaining(-max(self.total, 0), when), banks=None)
        if not self.banks:
            return self
        return replace(self.losing(rules, self.banks.top, when), banks=self.banks.rest)


def replace_at(items: tuple[T, ...], index: int, item: T) -> tuple[T, ...]:
    return (*items[:index], item, *items[index + 1 :])
