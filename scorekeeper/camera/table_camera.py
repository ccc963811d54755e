"""The table camera's looks, and what the table has entered between them."""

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
from scorekeeper.vision.following import Outcome, View, follow
from scorekeeper.vision.tray import STILL, Doubt, Question, SeenDie, Tray, unentered
from scorekeeper.web.database import writing
from scorekeeper.web.tokens import new_secret

# An entry that has been undone is looked for among so many.
LATEST_ENTRIES = 12


class Relieved(Refusal):
    """Two cameras would each enter every throw."""

    def __init__(self) -> None:
        super().__init__("relieved", text("Another phone is the table camera now."))


class _Overtaken(Exception):
    """The camera's row has changed since it was read."""


def take_over(game: StoredGame, phone: str) -> None:
    with writing():
        _tell_the_pads(game)
        first = {"phone": phone, "revision": game.revision}
        TableCamera.objects.update_or_create({"phone": phone}, first, game=game)


def look(game: StoredGame, phone: str, seen: Sequence[SeenDie], view: View) -> tuple[Outcome, str]:
    """Also gives the key of the throw. The same look again finds that no die has moved."""
    while True:
        with suppress(_Overtaken):
            return _look_once(game, phone, seen, view)


def _look_once(
    game: StoredGame, phone: str, seen: Sequence[SeenDie], view: View
) -> tuple[Outcome, str]:
    if not (camera := TableCamera.objects.filter(game=game, phone=phone).first()):
        raise Relieved
    history = after = newest_history(game)
    before, tapped = tray_now(camera, history)
    if history.game.over or history.stopped:
        outcome = Outcome(Tray(tuple(seen)).dismissed())
    else:
        outcome = follow(before, seen, view, history.game.turn, tapped)
    # While it is the same throw, a pad may be mending its dice.
    key = (_lay_there(outcome.thrown, before) and camera.picture) or new_secret()

    def store() -> None:
        if (outcome.tray.question, outcome.tray.missed) != (before.question, before.missed):
            _tell_the_pads(game)
        if not _is_as_read(camera):
            raise _Overtaken
        _store(camera, outcome.tray, after.revision, key)

    if outcome.steps:
        at = timezone.now().isoformat(timespec="seconds")
        after = history.enter(Play(outcome.steps, camera=key), at, key)
        if not services.append(game, history, after, along=store):
            raise _Overtaken
    else:
        with writing():
            store()
    return outcome, key


def dismiss(game: StoredGame, key: str) -> None:
    """The table says that the dice in question were no throw."""
    history = newest_history(game)
    with writing():
        _tell_the_pads(game)
        if camera := TableCamera.objects.select_for_update().filter(game=game, picture=key).first():
            _store(camera, tray_now(camera, history)[0].dismissed(), history.revision, key)


def _is_as_read(camera: TableCamera) -> bool:
    now = TableCamera.objects.select_for_update().filter(pk=camera.pk).first()
    fields = ("phone", "tray", "revision")
    return now is not None and all(getattr(now, f) == getattr(camera, f) for f in fields)


def _store(camera: TableCamera, tray: Tray, revision: int, key: str) -> None:
    TableCamera.objects.filter(pk=camera.pk).update(
        tray=asdict(tray), revision=revision, picture=key
    )


def _lay_there(dice: Sequence[SeenDie], before: Tray) -> bool:
    waiting = unentered(before.dice)
    return all(any(old.distance(die) < STILL for old in waiting) for die in dice)


def _tell_the_pads(game: StoredGame) -> None:
    """It locks the game, which is always done before its camera."""
    StoredGame.objects.filter(pk=game.pk).update(camera_news=F("camera_news") + 1)
    game_changed.send(game)


def tray_now(camera: TableCamera, history: History) -> tuple[Tray, bool]:
    """With what the table has entered since the last look, and if that has a throw unseen."""
    asked = Question(**stored) if (stored := camera.tray.get("question")) else None
    dice = tuple(SeenDie(**die) for die in camera.tray.get("dice", ()))
    tray = Tray(**camera.tray | {"dice": dice, "question": asked})
    entries = history.entries(since=camera.revision)
    since = set(map(id, entries))
    standing = list(takewhile(lambda done: id(done.entry) in since, newest_first(history.done)))
    by_hand, waiting = sum(map(_new_throws, standing)), history.game.turn.waiting
    if not by_hand:
        undone = any(isinstance(entry.action, Undo) for entry in entries)
        return tray.undone() if undone and _is_undone(camera, history) else tray, False
    used = any(_is_read_from(done.entry, camera) for done in standing)
    if not asked:
        return replace(tray, missed=False), by_hand > tray.missed + used
    if asked.doubt == Doubt.MISSED and by_hand == 1 and not used:
        return replace(tray, missed=False, question=replace(asked, doubt=Doubt.UNWATCHED)), False
    return tray.entered(waiting), by_hand > 1 + tray.missed


def _is_read_from(entry: Entry, camera: TableCamera) -> bool:
    return isinstance(entry.action, Play) and entry.action.camera == camera.picture != ""


def _is_undone(camera: TableCamera, history: History) -> bool:
    logged = islice(newest_first(history.log), LATEST_ENTRIES)
    standing = (done.entry for done in islice(newest_first(history.done), LATEST_ENTRIES))
    was, still_is = (any(_is_read_from(e, camera) for e in some) for some in (logged, standing))
    return was and not still_is


def _new_throws(done: Done) -> int:
    """Keeping or mending a throw that waits is no new one."""
    if not isinstance(action := done.entry.action, Play):
        return 0
    kinds = [step.kind for step in action.play if step.kind not in ("bank", "skip", "stakes")]
    about_the_waiting = done.before.turn.waiting and kinds[:1] in (["keep"], ["throw"], ["total"])
    return len(kinds) - bool(about_the_waiting)
