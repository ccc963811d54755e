"""Stores what the table camera sees, and enters the throws that it is sure of.

A "look" is one picture, sent when the dice have come to rest. `vision.following` decides what it
means. This module keeps the tray between looks, and allows for what was entered by hand meanwhile.
"""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import asdict, replace
from itertools import islice, takewhile

from django.db.models import F
from django.utils import timezone

from scorekeeper.camera.models import TableCamera
from scorekeeper.engine.actions import Play, Undo
from scorekeeper.engine.errors import Refusal
from scorekeeper.engine.history import Done, Entry, History
from scorekeeper.engine.stack import newest_first
from scorekeeper.engine.wording import text
from scorekeeper.games import services
from scorekeeper.games.models import StoredGame
from scorekeeper.games.replay import newest_history
from scorekeeper.games.signals import game_changed
from scorekeeper.vision.following import LookResult, ViewState, follow
from scorekeeper.vision.tray import MAX_JITTER, CameraQuestion, Doubt, SeenDie, Tray, unentered
from scorekeeper.web.database import writing
from scorekeeper.web.tokens import new_secret

# How many of the latest entries are searched for an undone throw.
UNDO_LOOKBACK = 12


class CameraReplaced(Refusal):
    """Another phone has taken over. Only one may be the camera, or each throw would count twice."""

    def __init__(self) -> None:
        super().__init__("relieved", text("Another phone is the table camera now."))


class _StaleState(Exception):
    """The game or its camera has changed since it was read, so the look must be redone."""


def take_over(game: StoredGame, phone: str) -> None:
    with writing():
        _notify_pads(game)
        first = {"phone": phone, "revision": game.revision}
        TableCamera.objects.update_or_create({"phone": phone}, first, game=game)


def look(
    game: StoredGame, phone: str, seen: Sequence[SeenDie], view: ViewState
) -> tuple[LookResult, str]:
    """Process a look. Return its result and the throw's key.

    Sending the same look again is harmless, since no die will have moved.
    """
    while True:
        with suppress(_StaleState):
            return _look_once(game, phone, seen, view)


def _look_once(
    game: StoredGame, phone: str, seen: Sequence[SeenDie], view: ViewState
) -> tuple[LookResult, str]:
    if not (camera := TableCamera.objects.filter(game=game, phone=phone).first()):
        raise CameraReplaced
    history = after = newest_history(game)
    before, tapped = current_tray(camera, history)
    if history.game.over or history.stopped:
        result = LookResult(Tray(tuple(seen)).dismissed())
    else:
        result = follow(before, seen, view, history.game.turn, tapped)
    # The same throw keeps its key, since a pad may be correcting its dice under that key.
    key = (_are_unentered_dice(result.thrown, before) and camera.picture) or new_secret()

    def store() -> None:
        if (result.tray.question, result.tray.missed) != (before.question, before.missed):
            _notify_pads(game)
        if not _is_unchanged(camera):
            raise _StaleState
        _store(camera, result.tray, after.revision, key)

    if result.steps:
        at = timezone.now().isoformat(timespec="seconds")
        after = history.enter(Play(result.steps, camera=key), at, key)
        if not services.append(game, history, after, along=store):
            raise _StaleState
    else:
        with writing():
            store()
    return result, key


def dismiss(game: StoredGame, key: str) -> None:
    """Record a player's answer that the dice in question were no throw."""
    history = newest_history(game)
    with writing():
        _notify_pads(game)
        if camera := TableCamera.objects.select_for_update().filter(game=game, picture=key).first():
            _store(camera, current_tray(camera, history)[0].dismissed(), history.revision, key)


def _is_unchanged(camera: TableCamera) -> bool:
    now = TableCamera.objects.select_for_update().filter(pk=camera.pk).first()
    fields = ("phone", "tray", "revision")
    return now is not None and all(getattr(now, f) == getattr(camera, f) for f in fields)


def _store(camera: TableCamera, tray: Tray, revision: int, key: str) -> None:
    row = TableCamera.objects.filter(pk=camera.pk)
    row.update(tray=asdict(tray), revision=revision, picture=key)


def _are_unentered_dice(dice: Sequence[SeenDie], before: Tray) -> bool:
    waiting = unentered(before.dice)
    return all(any(old.distance(die) < MAX_JITTER for old in waiting) for die in dice)


def _notify_pads(game: StoredGame) -> None:
    """Wake the pads. This also locks the game, which must always be locked before its camera."""
    StoredGame.objects.filter(pk=game.pk).update(camera_news=F("camera_news") + 1)
    game_changed.send(game)


def current_tray(camera: TableCamera, history: History) -> tuple[Tray, bool]:
    """Bring the stored tray up to date with what was entered since the last look.

    Also return whether those entries hold a throw that the camera has not seen.
    """
    asked = CameraQuestion(**stored) if (stored := camera.tray.get("question")) else None
    dice = tuple(SeenDie(**die) for die in camera.tray.get("dice", ()))
    tray = Tray(**camera.tray | {"dice": dice, "question": asked})
    entries = history.entries(since=camera.revision)
    since = set(map(id, entries))
    in_effect = list(takewhile(lambda done: id(done.entry) in since, newest_first(history.done)))
    by_hand, waiting = sum(map(_new_throws, in_effect)), history.game.turn.waiting
    if not by_hand:
        undone = any(isinstance(entry.action, Undo) for entry in entries)
        return tray.undone() if undone and _is_undone(camera, history) else tray, False
    used = any(_is_read_from(done.entry, camera) for done in in_effect)
    if not asked:
        return replace(tray, missed=False), by_hand > tray.missed + used
    if asked.doubt == Doubt.MISSED and by_hand == 1 and not used:
        return replace(tray, missed=False, question=replace(asked, doubt=Doubt.UNWATCHED)), False
    return tray.entered(waiting), by_hand > 1 + tray.missed


def _is_read_from(entry: Entry, camera: TableCamera) -> bool:
    return isinstance(entry.action, Play) and entry.action.camera == camera.picture != ""


def _is_undone(camera: TableCamera, history: History) -> bool:
    logged = islice(newest_first(history.log), UNDO_LOOKBACK)
    in_effect = (done.entry for done in islice(newest_first(history.done), UNDO_LOOKBACK))
    was, still_is = (any(_is_read_from(e, camera) for e in some) for some in (logged, in_effect))
    return was and not still_is


def _new_throws(done: Done) -> int:
    """Count an entry's throws. Keeping from the waiting throw, or correcting it, is no new one."""
    if not isinstance(action := done.entry.action, Play):
        return 0
    kinds = [step.kind for step in action.play if step.kind not in ("bank", "skip", "stakes")]
    about_the_waiting = done.before.turn.waiting and kinds[:1] in (["keep"], ["throw"], ["total"])
    return len(kinds) - bool(about_the_waiting)
