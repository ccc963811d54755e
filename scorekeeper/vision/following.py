"""Decides what a new look at the tray means: a throw to enter, dice only moved, or a question.

A look is a picture of the dice at rest. `follow` compares it with the `Tray` remembered from the
last one. It is a pure function; `camera.table_camera` stores its result.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import StrEnum

from scorekeeper.engine.dice import Dice, holds, without
from scorekeeper.engine.notation import STAKES, Step, Steps
from scorekeeper.engine.turn import Turn
from scorekeeper.vision.fits import Fit, all_thrown, keeps_to_roll_on, kept_dice, some_kept
from scorekeeper.vision.tray import (
    MAX_JITTER,
    CameraQuestion,
    DieRole,
    Doubt,
    SeenDie,
    Tray,
    TrayChange,
    faces_of,
    set_aside,
    unentered,
)

# How far a throw may knock a kept die, in edges. The second applies if the others were picked up.
KNOCKED, KNOCKED_FAR = 1.0, 5.0
# This many dice do not show the same faces twice by chance.
MIN_DICE_TO_RECOGNISE = 4
# A clearer look can settle these.
PASSING_DOUBTS = (Doubt.FACES, Doubt.HAND, Doubt.COUNT)


class ViewState(StrEnum):
    """The phone's judgement of the picture as a whole."""

    CLEAR = "clear"
    BLOCKED = "blocked"  # something large reaches in from the edge
    CHANGED = "changed"  # the camera is new or has moved
    LATE = "late"  # the picture has waited for the server, and others may have been dropped


@dataclass(frozen=True)
class LookResult:
    tray: Tray
    steps: Steps = ()  # to be entered
    thrown: tuple[SeenDie, ...] = ()  # the dice that those, or the question, are about


def follow(
    tray: Tray, seen: Sequence[SeenDie], view: ViewState, turn: Turn, tapped: bool
) -> LookResult:
    """Interpret a look. `tapped` says that a throw was entered by hand since the last one."""
    if view in (ViewState.CHANGED, ViewState.LATE):
        # Until its first throw, a camera whose view changes is only being aimed.
        in_play = tray.following or view == ViewState.LATE
        return _start_over(tray, seen, turn, tapped, in_play)
    change = _likeliest_change(tray, seen, turn)
    if view == ViewState.BLOCKED and not change.new:
        return LookResult(tray)
    if moved := _only_moved(tray, change, turn):
        return moved
    if tray.question and _is_abandoned(tray, change, turn):
        tray = replace(tray, question=None, missed=tray.missed or tray.question.urgent)
        change = replace(change, stayed=set_aside(change.stayed))
    now = replace(tray, dice=change.dice)
    if not (thrown := change.thrown):
        return LookResult(now)
    faces, fit = faces_of(thrown), _fit(change, turn)
    if tapped and faces == _latest_throw(turn):
        return LookResult(now.entered())
    doubt = Doubt.TAPPED if tapped else _doubt(tray, change, view, turn)
    if fit and not doubt:
        return LookResult(now.entered(), (*fit.before, Step("throw", faces)), thrown)
    # Between turns, people play with a few of the dice.
    idle = not (fit or turn.steps) and len(thrown) < turn.hand - 1
    same_question = tray.question if tray.question and tray.question.doubt == doubt else None
    urgent = same_question.urgent if same_question and not change.new else not idle
    doubt = doubt or Doubt.COUNT
    asked = CameraQuestion.from_dice(thrown, doubt, _kept(change, turn), urgent=urgent)
    # The number of dice tells the keep, even while a face is in doubt.
    counted = doubt == Doubt.FACES and not any(die.faint for die in change.new)
    return LookResult(replace(now, question=asked), fit.before if fit and counted else (), thrown)


def _kept(change: TrayChange, turn: Turn) -> Dice:
    """Return the dice still lying from the last throw, or none if it was corrected or undone."""
    lying = faces_of(die for die in change.stayed if die.role == DieRole.THROWN)
    return lying if holds(turn.waiting, lying) else ""


def _fit(change: TrayChange, turn: Turn) -> Fit | None:
    return all_thrown(turn, len(change.thrown), _kept(change, turn))


def _likeliest_change(tray: Tray, seen: Sequence[SeenDie], turn: Turn) -> TrayChange:
    """Match the dice to the last look's, letting kept ones move if that gives a legal throw.

    A die that still lay there once the others were picked up is kept, even if it is then knocked.
    """
    picked_up = any(not die.in_view for die in tray.dice)
    reaches = (KNOCKED_FAR, MAX_JITTER) if picked_up else (MAX_JITTER, KNOCKED)
    changes = (TrayChange.between(tray.dice, seen, reach) for reach in reaches)
    fitting = (change for change in changes if _fit(change, turn))
    return next(fitting, TrayChange.between(tray.dice, seen, MAX_JITTER))


def _is_abandoned(tray: Tray, change: TrayChange, turn: Turn) -> bool:
    """Tell whether play has gone on with the question unanswered."""
    if not unentered(tray.dice):
        return bool(change.new) or any(die.in_view for die in change.gone)
    gone = unentered(change.gone)
    if len(gone) == 1 and not change.new and _fit(change, turn) and tray.question:
        return tray.question.doubt != Doubt.COUNT  # there, a stray die has been taken away
    return len(gone) > 1 or any(die.sure for die in gone) or not change.thrown


def _doubt(tray: Tray, change: TrayChange, view: ViewState, turn: Turn) -> Doubt | None:
    fit, kept = _fit(change, turn), _kept(change, turn)
    earlier = tray.question.doubt if tray.question else None
    if earlier and earlier not in PASSING_DOUBTS:
        return earlier
    if tray.missed:
        return Doubt.MISSED
    if not fit or (kept and fit.keep != kept):
        return Doubt.COUNT
    if view == ViewState.BLOCKED:
        return Doubt.HAND
    recounted = earlier == Doubt.COUNT and (change.new or unentered(change.gone))
    # After a bank, the dice that were left are often thrown just to see.
    if fit.before == (STAKES,) or recounted:
        return Doubt.UNWATCHED
    just_gone = faces_of(die for die in change.gone if die.in_view and die.role == DieRole.THROWN)
    other_fits = some_kept(turn, faces_of(change.thrown), kept)
    if any(holds(just_gone, other.aside) for other in other_fits):
        return Doubt.KEEP
    unsure = any(not die.sure for die in (*change.thrown, *change.new))
    return Doubt.FACES if unsure else None


def _only_moved(tray: Tray, change: TrayChange, turn: Turn) -> LookResult | None:
    """Treat new dice that show the missing ones' faces as slid along, or put down again."""
    new = unentered(change.new)
    faces, fit = faces_of(new), _fit(change, turn)
    is_keep = faces == kept_dice(turn) or any(
        faces == without(step.keep, _kept(change, turn)) for step, _ in keeps_to_roll_on(turn)
    )
    all_counted = fit and fit.keep and fit.keep == _kept(change, turn)
    # One that was out of sight at the last rest had been picked up, and may have been thrown.
    put_down = not fit or (not all_counted and (is_keep or len(new) == turn.rules.dice))
    asking = bool(unentered(tray.dice))
    missing = [d for d in change.gone if not d.faint and (d.in_view or (put_down and not asking))]
    if not new or not holds(faces_of(missing), faces):
        return None
    moved, gone = [], list(change.gone)
    for die in new:
        same = (old for old in missing if old.face == die.face and old in gone)
        old = min(same, key=lambda old: (not old.in_view, old.distance(die)))
        gone.remove(old)
        moved.append(replace(die, role=old.role))
    now = replace(tray, dice=TrayChange((*change.stayed, *moved), (), tuple(gone)).dice)
    if asking:
        return None if unentered(gone) else LookResult(now)
    now = replace(now, question=None, missed=tray.missed or _is_urgent(tray))
    if not fit:
        return LookResult(now)
    likely = len(new) >= MIN_DICE_TO_RECOGNISE or (is_keep and not all_counted)
    doubt = Doubt.MOVED if likely else Doubt.UNWATCHED
    asked = CameraQuestion.from_dice(new, doubt, _kept(change, turn), urgent=not likely)
    return LookResult(replace(now, question=asked), thrown=new)


def _start_over(
    tray: Tray, seen: Sequence[SeenDie], turn: Turn, tapped: bool, in_play: bool
) -> LookResult:
    """Begin from this look. Nobody knows when its dice were thrown, so they are only offered."""
    now = replace(tray, dice=TrayChange((), tuple(seen), ()).dice, question=None)
    lying = unentered(now.dice)
    faces = faces_of(lying)
    known = faces_of(die for die in tray.dice if die.role != DieRole.NEW)
    if faces and (holds(known, faces) or without(faces, kept_dice(turn)) == turn.waiting != ""):
        return LookResult(replace(now.dismissed(), missed=tray.missed or _is_urgent(tray)))
    if not (all_thrown(turn, len(lying)) or some_kept(turn, faces)):
        # A table that has been tapping its throws in has missed none.
        return LookResult(replace(now.dismissed(), missed=in_play and not tapped))
    doubt = Doubt.TAPPED if tapped else Doubt.UNWATCHED
    asked = CameraQuestion.from_dice(lying, doubt, urgent=in_play)
    return LookResult(replace(now, question=asked), thrown=lying)


def _is_urgent(tray: Tray) -> bool:
    return tray.question is not None and tray.question.urgent


def _latest_throw(turn: Turn) -> Dice:
    return turn.waiting or (turn.throws[-1].dice if turn.throws else "")
