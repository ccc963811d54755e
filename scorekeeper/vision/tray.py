"""What a table camera remembers of the tray, and what has changed there since."""

from __future__ import annotations

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum

from scorekeeper.engine.dice import Dice, without

# In edges: how far a die may seem to shift while it lies still.
STILL = 0.3


class Role(StrEnum):
    NEW = "new"  # not entered
    THROWN = "thrown"  # of the latest throw
    ASIDE = "aside"


class Doubt(StrEnum):
    FACES = "faces"
    HAND = "hand"
    COUNT = "count"  # no keep leaves so many dice
    KEEP = "keep"  # one of them may have been slid aside, not thrown
    MOVED = "moved"  # they were probably all slid aside
    TAPPED = "tapped"  # somebody may have entered it already
    MISSED = "missed"  # a throw before it may not have been entered
    UNWATCHED = "unwatched"  # it was not seen thrown in one go, or not for certain in play


@dataclass(frozen=True)
class SeenDie:
    x: float
    y: float
    edge: float
    face: str
    sure: bool = True
    faint: bool = False  # probably no die at all
    role: Role = Role.NEW
    in_view: bool = True

    def distance(self, other: SeenDie) -> float:
        return math.hypot(self.x - other.x, self.y - other.y) / self.edge


@dataclass(frozen=True)
class Question:
    doubt: Doubt
    faces: str  # in the picture's order
    doubtful: Sequence[int] = ()  # places in `faces`
    kept: Dice = ""  # what still lies there of the throw before
    urgent: bool = True  # if nobody answers, the game may lack a throw

    @classmethod
    def about(
        cls, dice: Sequence[SeenDie], doubt: Doubt, kept: Dice = "", *, urgent: bool = True
    ) -> Question:
        doubtful = [place for place, die in enumerate(dice) if not die.sure]
        return cls(doubt, "".join(die.face for die in dice), doubtful, kept, urgent)


@dataclass(frozen=True)
class Tray:
    dice: tuple[SeenDie, ...] = ()
    question: Question | None = None
    following: bool = False  # it has seen a throw entered
    missed: bool = False  # the game may lack a throw, so it enters none until the table has

    def entered(self, throw: Dice = "") -> Tray:
        """Once the new dice are in the game. Any that are not in `throw` were set aside."""
        new = unentered(self.dice)
        aside = without(faces_of(new), throw) if throw and len(throw) < len(new) else ""
        thrown = list(new)
        for face in aside:
            thrown.remove(next(die for die in thrown if die.face == face))
        dice = (
            replace(die, role=Role.THROWN if die in thrown else Role.ASIDE)
            for die in self.dice
            if die.in_view
        )
        return Tray(tuple(dice), following=True)

    def dismissed(self) -> Tray:
        """Once the table has said that the new dice were no throw."""
        return replace(self, dice=set_aside(self.dice), question=None, missed=False)

    def undone(self) -> Tray:
        """The latest throw may have gone to the wrong player, so it is offered again."""
        if self.question:
            return replace(self, question=replace(self.question, doubt=Doubt.UNWATCHED))
        roles = {Role.THROWN: Role.NEW}
        dice = tuple(replace(die, role=roles.get(die.role, die.role)) for die in self.dice)
        if not (again := unentered(dice)) or not all(die.in_view for die in again):
            return replace(self, missed=True)
        return replace(self, dice=dice, question=Question.about(again, Doubt.UNWATCHED))


@dataclass(frozen=True)
class Change:
    stayed: tuple[SeenDie, ...]
    new: tuple[SeenDie, ...]
    gone: tuple[SeenDie, ...]

    @classmethod
    def between(cls, known: Sequence[SeenDie], seen: Sequence[SeenDie], reach: float) -> Change:
        """A die within `reach` of its place, with its face, has stayed. It is not read again."""

        def is_same(old: SeenDie, new: SeenDie) -> bool:
            if old.distance(new) < STILL:
                return old.face == new.face or not (old.sure and new.sure)
            may_be_kept = old.in_view and old.role != Role.NEW
            return may_be_kept and old.distance(new) < reach and old.face == new.face

        pairs = [(old, new) for old in known for new in seen if is_same(old, new)]
        stayed, unmatched, gone = [], list(seen), list(known)
        for old, new in sorted(pairs, key=lambda pair: pair[0].distance(pair[1])):
            if old in gone and new in unmatched:
                gone.remove(old)
                unmatched.remove(new)
                unsettled = old.role == Role.NEW or (old.faint and new.sure)
                stayed.append(new if unsettled else replace(old, x=new.x, y=new.y, in_view=True))
        return cls(tuple(stayed), tuple(unmatched), tuple(gone))

    @property
    def thrown(self) -> tuple[SeenDie, ...]:
        return unentered((*self.stayed, *self.new))

    @property
    def dice(self) -> tuple[SeenDie, ...]:
        """Those that have gone are remembered until the next throw: a hand may be hiding them."""
        hidden = (replace(die, in_view=False) for die in self.gone if die.role != Role.NEW)
        there = (*self.stayed, *self.new)
        return (*(replace(d, role=Role.ASIDE) if d.faint else d for d in there), *hidden)


def unentered(dice: Iterable[SeenDie]) -> tuple[SeenDie, ...]:
    new = (die for die in dice if die.role == Role.NEW and not die.faint)
    return tuple(sorted(new, key=lambda die: die.x))


def set_aside(dice: Iterable[SeenDie]) -> tuple[SeenDie, ...]:
    return tuple(replace(die, role=Role.ASIDE) if die.role == Role.NEW else die for die in dice)


def faces_of(dice: Iterable[SeenDie]) -> Dice:
    return "".join(sorted(die.face for die in dice))
