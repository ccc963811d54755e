"""What a table camera remembers of the tray, and what has changed there since.

A `Tray` is stored as JSON, so its field names, and those of its dice and question, must stay.
"""

from __future__ import annotations

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum

from scorekeeper.engine.dice import Dice, without

# How far a die may seem to shift while it lies still, in edges.
MAX_JITTER = 0.3


class DieRole(StrEnum):
    NEW = "new"  # not entered
    THROWN = "thrown"  # of the latest throw
    ASIDE = "aside"


class Doubt(StrEnum):
    """Why the camera asks about a throw instead of entering it."""

    FACES = "faces"  # a face is unclear
    HAND = "hand"  # something is in the way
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
    role: DieRole = DieRole.NEW
    in_view: bool = True

    def distance(self, other: SeenDie) -> float:
        return math.hypot(self.x - other.x, self.y - other.y) / self.edge


@dataclass(frozen=True)
class CameraQuestion:
    doubt: Doubt
    faces: str  # in the picture's order
    doubtful: Sequence[int] = ()  # indexes into `faces`
    kept: Dice = ""  # what still lies there of the throw before
    urgent: bool = True  # if nobody answers, the game may lack a throw

    @classmethod
    def from_dice(
        cls, dice: Sequence[SeenDie], doubt: Doubt, kept: Dice = "", *, urgent: bool = True
    ) -> CameraQuestion:
        doubtful = [place for place, die in enumerate(dice) if not die.sure]
        return cls(doubt, "".join(die.face for die in dice), doubtful, kept, urgent)


@dataclass(frozen=True)
class Tray:
    dice: tuple[SeenDie, ...] = ()
    question: CameraQuestion | None = None
    following: bool = False  # the camera has seen a throw entered
    missed: bool = False  # the game may lack a throw, so enter none until a player has

    def entered(self, throw: Dice = "") -> Tray:
        """Mark the new dice as entered in the game. Any that are not in `throw` were set aside."""
        new = unentered(self.dice)
        aside = without(faces_of(new), throw) if throw and len(throw) < len(new) else ""
        thrown = list(new)
        for face in aside:
            thrown.remove(next(die for die in thrown if die.face == face))
        dice = (
            replace(die, role=DieRole.THROWN if die in thrown else DieRole.ASIDE)
            for die in self.dice
            if die.in_view
        )
        return Tray(tuple(dice), following=True)

    def dismissed(self) -> Tray:
        """Set the new dice aside, because they were no throw."""
        return replace(self, dice=set_aside(self.dice), question=None, missed=False)

    def undone(self) -> Tray:
        """Offer an undone throw again, since it may have gone to the wrong player."""
        if self.question:
            return replace(self, question=replace(self.question, doubt=Doubt.UNWATCHED))
        roles = {DieRole.THROWN: DieRole.NEW}
        dice = tuple(replace(die, role=roles.get(die.role, die.role)) for die in self.dice)
        if not (again := unentered(dice)) or not all(die.in_view for die in again):
            return replace(self, missed=True)
        return replace(self, dice=dice, question=CameraQuestion.from_dice(again, Doubt.UNWATCHED))


@dataclass(frozen=True)
class TrayChange:
    stayed: tuple[SeenDie, ...]
    new: tuple[SeenDie, ...]
    gone: tuple[SeenDie, ...]

    @classmethod
    def between(cls, known: Sequence[SeenDie], seen: Sequence[SeenDie], reach: float) -> TrayChange:
        """Match two looks. A die within `reach` of its place, with its face, has stayed.

        An entered die that has stayed keeps the face that it was read with.
        """

        def is_same(old: SeenDie, new: SeenDie) -> bool:
            if old.distance(new) < MAX_JITTER:
                return old.face == new.face or not (old.sure and new.sure)
            may_be_kept = old.in_view and old.role != DieRole.NEW
            return may_be_kept and old.distance(new) < reach and old.face == new.face

        pairs = [(old, new) for old in known for new in seen if is_same(old, new)]
        stayed, unmatched, gone = [], list(seen), list(known)
        for old, new in sorted(pairs, key=lambda pair: pair[0].distance(pair[1])):
            if old in gone and new in unmatched:
                gone.remove(old)
                unmatched.remove(new)
                unsettled = old.role == DieRole.NEW or (old.faint and new.sure)
                stayed.append(new if unsettled else replace(old, x=new.x, y=new.y, in_view=True))
        return cls(tuple(stayed), tuple(unmatched), tuple(gone))

    @property
    def thrown(self) -> tuple[SeenDie, ...]:
        return unentered((*self.stayed, *self.new))

    @property
    def dice(self) -> tuple[SeenDie, ...]:
        """The dice to remember. Gone ones stay until the next throw, as a hand may hide them."""
        hidden = (replace(die, in_view=False) for die in self.gone if die.role != DieRole.NEW)
        there = (*self.stayed, *self.new)
        return (*(replace(d, role=DieRole.ASIDE) if d.faint else d for d in there), *hidden)


def unentered(dice: Iterable[SeenDie]) -> tuple[SeenDie, ...]:
    new = (die for die in dice if die.role == DieRole.NEW and not die.faint)
    return tuple(sorted(new, key=lambda die: die.x))


def set_aside(dice: Iterable[SeenDie]) -> tuple[SeenDie, ...]:
    return tuple(
        replace(die, role=DieRole.ASIDE) if die.role == DieRole.NEW else die for die in dice
    )


def faces_of(dice: Iterable[SeenDie]) -> Dice:
    return "".join(sorted(die.face for die in dice))
