"""The table camera's looks: what they enter in the game, and what they ask the pads."""

from collections.abc import Sequence
from dataclasses import asdict
from itertools import takewhile
from typing import Any

from django.db.models import F
from django.utils import timezone

from ...engine.actions import Play
from ...engine.dice import read_dice, spaced
from ...engine.errors import Refusal
from ...engine.history import Done, History
from ...engine.notation import write_steps
from ...engine.stack import newest_first
from ...engine.wording import Text, text
from ...reader.tray import STILL, Doubt, Lying, Outcome, Question, Role, Tray, View, follow, lead_in
from .. import services
from ..models import StoredGame, TableCamera, new_secret
from ..replay import newest_history


class Relieved(Refusal):
    """Two cameras would each enter every throw."""

    def __init__(self) -> None:
        super().__init__("relieved", text("Another phone is the table camera now."))


def take_over(game: StoredGame, phone: str) -> None:
    with services.writing():
        blank = {"phone": phone, "tray": {}, "revision": game.revision}
        TableCamera.objects.update_or_create(game=game, defaults=blank)
        _tell_the_pads(game)


def look(game: StoredGame, phone: str, seen: Sequence[Lying], view: View) -> tuple[Outcome, str]:
    """Also gives the key of the throw. The same look again finds that no die has moved."""
    while True:
        history = newest_history(game)
        camera = TableCamera.objects.filter(game=game, phone=phone).first()
        if not camera:
            raise Relieved
        before = _tray_of(camera)
        outcome = _outcome(before, camera.revision, seen, view, history)
        # While it is the same question, a pad may be mending its dice.
        waited = before.question and _lay_there(outcome.thrown, before)
        key = camera.picture if waited else new_secret()
        after, at = history, timezone.now().isoformat(timespec="seconds")
        if outcome.steps:
            after = history.enter(Play(outcome.steps, camera=key), at, key)
        with services.writing():
            as_read = TableCamera.objects.filter(game=game, phone=phone, revision=camera.revision)
            unchanged = as_read.select_for_update().first()
            if not unchanged or unchanged.tray != camera.tray:
                continue
            if after is not history and not services.append(game, history, after):
                continue
            as_read.update(tray=asdict(outcome.tray), revision=after.revision, picture=key)
            if outcome.tray.question != before.question:
                _tell_the_pads(game)
        return outcome, key


def _outcome(
    tray: Tray, revision: int, seen: Sequence[Lying], view: View, history: History
) -> Outcome:
    if history.game.over or history.stopped:
        return Outcome(Tray(tuple(seen)).answered())
    by_hand = _throws_since(history, revision)
    if tray.question and by_hand:
        tray, by_hand = tray.answered(), by_hand - 1
    return follow(tray, seen, view, history.game.turn, tapped=by_hand > 0)


def _lay_there(dice: Sequence[Lying], before: Tray) -> bool:
    waiting = [die for die in before.dice if die.role == Role.NEW]
    return all(any(old.distance(die) < STILL for old in waiting) for die in dice)


def _tell_the_pads(game: StoredGame) -> None:
    StoredGame.objects.filter(pk=game.pk).update(camera_news=F("camera_news") + 1)


def _tray_of(camera: TableCamera) -> Tray:
    asked = camera.tray.get("question")
    dice = tuple(Lying(**die) for die in camera.tray.get("dice", ()))
    return Tray(dice, Question(**asked) if asked else None)


def _throws_since(history: History, revision: int) -> int:
    since = {id(entry) for entry in history.entries(since=revision)}
    standing = takewhile(lambda done: id(done.entry) in since, newest_first(history.done))
    return sum(map(_new_throws, standing))


def _new_throws(done: Done) -> int:
    """Keeping or mending a throw that waits is no new one."""
    if not isinstance(action := done.entry.action, Play):
        return 0
    kinds = [step.kind for step in action.play if step.kind not in ("bank", "skip", "stakes")]
    about_the_waiting = done.before.turn.waiting and kinds[:1] in (["keep"], ["throw"], ["total"])
    return len(kinds) - bool(about_the_waiting)


def question_for_pads(game: StoredGame, history: History) -> dict[str, Any] | None:
    """As the game stands now: a bank can make a throw fit that did not."""
    camera = TableCamera.objects.filter(game=game).first()
    asked = camera and _tray_of(camera).question
    if not camera or not asked or history.game.over or _throws_since(history, camera.revision):
        return None
    turn, count = history.game.turn, len(asked.faces)
    steps = lead_in(turn, count, asked.kept if turn.waiting else "")
    in_part = steps is None and not turn.waiting and count < turn.hand
    if steps is None and asked.doubt == Doubt.MOVED:
        return None
    return {
        "camera": camera.picture,
        "revision": history.revision,
        "words": str(_words(asked, history, fits=steps is not None)),
        "dice": asked.faces,
        "doubtful": asked.doubtful,
        "before": "" if in_part else steps if steps is None else write_steps(steps),
        "onPad": asked.doubt == Doubt.FACES and steps == (),
    }


def _words(asked: Question, history: History, *, fits: bool) -> Text:
    dice, turn = spaced(read_dice(asked.faces)), history.game.turn
    if not fits and turn.waiting:
        if len(asked.faces) == turn.rules.dice:
            return text("The camera sees {dice}. Did {name} bank?", dice=dice, name=turn.name)
        return text("The camera sees {dice}, but no keep leaves that many.", dice=dice)
    if not fits:
        return text("The camera sees {dice}, but the throw has {n}.", dice=dice, n=turn.hand)
    match asked.doubt:
        case Doubt.FACES:
            return text("The camera is not sure of {dice}.", dice=dice)
        case Doubt.HAND:
            return text("The camera sees {dice}, but something is in its way.", dice=dice)
        case Doubt.MOVED:
            return text("The camera takes {dice} as moved, not thrown.", dice=dice)
        case Doubt.TAPPED:
            return text("The camera sees {dice}. It may have been entered already.", dice=dice)
    return text("The camera sees {dice}. Is that {name}’s throw?", dice=dice, name=turn.name)
