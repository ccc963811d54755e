"""What the camera adds to a game's sync responses and to the page of a turn."""

from typing import Any

from django.dispatch import receiver

from scorekeeper.camera import photos
from scorekeeper.camera.questions import question_for_pads
from scorekeeper.engine.history import History
from scorekeeper.engine.record import Line
from scorekeeper.games import signals
from scorekeeper.games.models import StoredGame


@receiver(signals.sync_fields)
def camera_question(sender: StoredGame, history: History, **_: Any) -> dict[str, Any]:
    was_used = sender.camera_news > 0
    return {"camera": {"question": question_for_pads(sender, history)} if was_used else None}


@receiver(signals.turn_context)
def photos_of_the_turn(
    sender: StoredGame, history: History, line: Line, **_: Any
) -> dict[str, Any]:
    keys = photos.photo_keys(history, line)
    return {"by_camera": bool(keys), "photos": photos.stored_photos(sender, keys)}
