"""Follows the dice in a tray from one rest to the next, and tells a throw from dice that are moved.

It knows no rule itself: a throw fits if the engine's turn takes it.
"""

from __future__ import annotations

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum

from ..engine.dice import Dice, holds, without
from ..engine.notation import STAKES, Step, Steps
from ..engine.scoring import scoring
from ..engine.turn import Turn

# In edges: how far a die may seem to shift while lying still, and how far a throw may knock it.
STILL, KNOCKED = 0.3, 1.0
# Once the dice to throw have been picked up, those that lie there are known to be kept.
KNOCKED_FAR = 5.0


class Role(StrEnum):
    NEW = "new"  # not entered
    THROWN = "thrown"  # of the latest throw
    ASIDE = "aside"


class View(StrEnum):
    """What the phone makes of the picture as a whole."""

    CLEAR = "clear"
    BLOCKED = "blocked"  # something large reaches in from the edge
    CHANGED = "changed"  # the camera is new or has moved, or has missed something


class Doubt(StrEnum):
    FACES = "faces"
    HAND = "hand"
    COUNT = "count"  # no keep leaves so many dice
    MOVED = "moved"  # they show what they showed before
    TAPPED = "tapped"  # somebody may have entered it already
    UNWATCHED = "unwatched"  # the camera did not see it thrown in one go, or from what


# A clearer look can settle the others.
LASTING = (Doubt.TAPPED, Doubt.UNWATCHED)


@dataclass(frozen=True)
class Lying:
    x: float
    y: float
    edge: float
    face: str
    sure: bool = True
    faint: bool = False  # probably no die at all
    role: Role = Role.NEW
    in_view: bool = True

    def distance(self, other: Lying) -> float:
        return math.hypot(self.x - other.x, self.y - other.y) / self.edge


@dataclass(frozen=True)
class Question:
    doubt: Doubt
    faces: str  # in the picture's order
    doubtful: Sequence[int] = ()  # places in `faces`
    kept: Dice = ""  # what still lies there of the throw before


@dataclass(frozen=True)
class Tray:
    dice: tuple[Lying, ...] = ()
    question: Question | None = None

    def answered(self) -> Tray:
        """Once the table has entered a throw for the question."""
        return Tray(_after_a_throw(self.dice))


@dataclass(frozen=True)
class Outcome:
    tray: Tray
    steps: Steps = ()  # to be entered
    thrown: tuple[Lying, ...] = ()  # the dice that those, or the question, are about


@dataclass(frozen=True)
class _Change:
    stayed: tuple[Lying, ...]
    new: tuple[Lying, ...]
    gone: tuple[Lying, ...]

    @property
    def thrown(self) -> tuple[Lying, ...]:
        waiting = (die for die in (*self.stayed, *self.new) if die.role == Role.NEW)
        return tuple(sorted((die for die in waiting if not die.faint), key=lambda die: die.x))

    def kept(self, turn: Turn) -> Dice:
        """Nothing, if the table has mended or undone the throw that these dice were part of."""
        lying = _faces(die for die in self.stayed if die.role == Role.THROWN)
        return lying if holds(turn.waiting, lying) else ""

    def lead_in(self, turn: Turn) -> Steps | None:
        return lead_in(turn, len(self.thrown), self.kept(turn))


def lead_in(turn: Turn, count: int, kept: Dice = "") -> Steps | None:
    """What must be entered before a throw of `count` dice. None if there can be no such throw."""
    if not turn.waiting:
        if count == turn.hand:
            return ()
        return (STAKES,) if turn.open_offer and turn.open_offer.dice == count else None
    before = turn.without_waiting_throw()
    for keep in scoring(turn.rules).keeps(turn.waiting):
        step = Step("keep", turn.waiting, keep.dice)
        if holds(keep.dice, kept) and not before.refusal(step):
            after = before.play(step)
            if after.hand == count and not after.result:
                return (step,)
    return None


def follow(tray: Tray, seen: Sequence[Lying], view: View, turn: Turn, tapped: bool) -> Outcome:
    """`tapped` says that a throw was entered by hand since the last look."""
    if view == View.CHANGED:
        return _afresh(tray, seen, turn)
    change = _likeliest_change(tray, seen, turn)
    if moved := _only_moved(tray, change, turn):
        return moved
    dice = (*change.stayed, *change.new, *_out_of_view(change.gone))
    if not (thrown := change.thrown):
        still_asked = tray.question if not change.gone else None
        return Outcome(Tray(_set_aside_if_faint(dice), still_asked))
    faces, steps = _faces(thrown), change.lead_in(turn)
    if tapped and faces == _latest_throw(turn):
        return Outcome(Tray(_after_a_throw(dice)))
    doubt = Doubt.TAPPED if tapped else _doubt(tray, change, view, turn)
    if not doubt and steps is not None:
        return Outcome(Tray(_after_a_throw(dice)), (*steps, Step("throw", faces)), thrown)
    asked = _question(doubt or Doubt.COUNT, thrown, change.kept(turn))
    # The number of dice tells the keep, even while a face is in doubt.
    counted = doubt == Doubt.FACES and not any(die.faint for die in change.new)
    return Outcome(Tray(_set_aside_if_faint(dice), asked), (counted and steps) or (), thrown)


def _doubt(tray: Tray, change: _Change, view: View, turn: Turn) -> Doubt | None:
    steps, kept = change.lead_in(turn), change.kept(turn)
    waited = tray.question and any(die.role == Role.NEW for die in change.stayed)
    earlier = tray.question.doubt if waited and tray.question else None
    if earlier in LASTING:
        return earlier
    if steps is None:
        return Doubt.COUNT
    if view == View.BLOCKED:
        return Doubt.HAND
    in_parts = earlier == Doubt.COUNT and bool(change.new)
    # After a bank, the dice that were left are often thrown just to see.
    if in_parts or steps == (STAKES,):
        return Doubt.UNWATCHED
    if kept and steps and steps[0].keep != kept:
        return Doubt.COUNT  # a die has left the picture
    unsure = any(not die.sure for die in (*change.thrown, *change.new))
    return Doubt.FACES if unsure else None


def _likeliest_change(tray: Tray, seen: Sequence[Lying], turn: Turn) -> _Change:
    """A throw knocks a kept die far more often than it lands the same face in that one's place."""
    picked_up = any(not die.in_view for die in tray.dice)
    knocked = _compared(tray.dice, seen, KNOCKED_FAR if picked_up else KNOCKED)
    fits = knocked.lead_in(turn) is not None
    return knocked if fits else _compared(tray.dice, seen, STILL)


def _compared(known: Sequence[Lying], seen: Sequence[Lying], reach: float) -> _Change:
    """A die that lies where one lay is not read again, once it has been entered."""

    def is_same(old: Lying, new: Lying) -> bool:
        if old.distance(new) < STILL:
            return old.face == new.face or not (old.sure and new.sure)
        return old.distance(new) < reach and old.face == new.face and old.in_view

    pairs = [(old, new) for old in known for new in seen if is_same(old, new)]
    stayed, unmatched, gone = [], list(seen), list(known)
    for old, new in sorted(pairs, key=lambda pair: pair[0].distance(pair[1])):
        if old in gone and new in unmatched:
            gone.remove(old)
            unmatched.remove(new)
            read_again = old.role == Role.NEW or (old.faint and new.sure)
            stayed.append(new if read_again else replace(old, x=new.x, y=new.y, in_view=True))
    return _Change(tuple(stayed), tuple(unmatched), tuple(gone))


def _only_moved(tray: Tray, change: _Change, turn: Turn) -> Outcome | None:
    """Dice that show what the missing ones showed were slid along, as to set them aside."""
    new = [die for die in change.new if not die.faint]
    fits = change.lead_in(turn) is not None
    # One that was out of sight at the last rest had been picked up, and may have been thrown.
    missing = [die for die in change.gone if not die.faint and (die.in_view or not fits)]
    if not new or not holds(_faces(missing), _faces(new)):
        return None
    moved, gone = [], list(change.gone)
    for die in new:
        same = (old for old in missing if old.face == die.face and old in gone)
        old = min(same, key=lambda old: (not old.in_view, old.distance(die)))
        gone.remove(old)
        moved.append(replace(die, role=old.role))
    dice = (*change.stayed, *moved, *_out_of_view(gone))
    if any(die.role == Role.NEW for die in dice):
        return Outcome(Tray(dice, tray.question))
    asked = _question(Doubt.MOVED, change.thrown, change.kept(turn)) if fits else None
    return Outcome(Tray(dice, asked), thrown=change.thrown if fits else ())


def _afresh(tray: Tray, seen: Sequence[Lying], turn: Turn) -> Outcome:
    """Nobody knows when these dice were thrown, so they are only offered."""
    lying = tuple(sorted((die for die in seen if not die.faint), key=lambda die: die.x))
    dice = tuple(replace(die, role=Role.ASIDE) for die in seen)
    familiar = holds(_faces(die for die in tray.dice if die.role != Role.NEW), _faces(lying))
    kept = "".join(throw.keep.dice for throw in turn.throws if throw.keep)
    entered = without(_faces(lying), kept) == turn.waiting
    if familiar or entered or lead_in(turn, len(lying)) is None:
        return Outcome(Tray(dice))
    return Outcome(Tray(dice, _question(Doubt.UNWATCHED, lying, "")), thrown=lying)


def _question(doubt: Doubt, dice: Sequence[Lying], kept: Dice) -> Question:
    doubtful = [place for place, die in enumerate(dice) if not die.sure]
    return Question(doubt, "".join(die.face for die in dice), doubtful, kept)


def _latest_throw(turn: Turn) -> Dice:
    return turn.waiting or (turn.throws[-1].dice if turn.throws else "")


def _faces(dice: Iterable[Lying]) -> Dice:
    return "".join(sorted(die.face for die in dice))


def _out_of_view(gone: Iterable[Lying]) -> list[Lying]:
    """They are remembered until the next throw, since a hand may only be hiding them."""
    return [replace(die, in_view=False) for die in gone if die.role != Role.NEW]


def _set_aside_if_faint(dice: Iterable[Lying]) -> tuple[Lying, ...]:
    return tuple(replace(die, role=Role.ASIDE) if die.faint else die for die in dice)


def _after_a_throw(dice: Iterable[Lying]) -> tuple[Lying, ...]:
    return tuple(
        replace(die, role=Role.THROWN if die.role == Role.NEW and not die.faint else Role.ASIDE)
        for die in dice
        if die.in_view
    )
