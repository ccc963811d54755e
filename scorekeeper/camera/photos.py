"""Photos of the throws that a camera has read. A game keeps them only if that is switched on."""

from scorekeeper.camera.models import Evidence
from scorekeeper.engine.actions import Play
from scorekeeper.engine.history import History
from scorekeeper.engine.record import Line
from scorekeeper.engine.stack import oldest_first
from scorekeeper.games.models import StoredGame
from scorekeeper.web.database import writing

MAX_PHOTOS = 400


def discard(game: StoredGame) -> None:
    with writing():
        game.evidence.all().delete()


def save(game: StoredGame, key: str, faces: str, jpeg: bytes) -> None:
    """Store a throw's photo in place of any earlier one of it. Past the cap, delete the oldest."""
    with writing():
        Evidence.objects.update_or_create(
            game=game, key=key, defaults={"faces": faces, "jpeg": jpeg}
        )
        too_old = game.evidence.order_by("-pk").values_list("pk", flat=True)[MAX_PHOTOS:]
        game.evidence.filter(pk__in=list(too_old)).delete()


def photo_keys(history: History, line: Line) -> list[str]:
    """List the keys of the pictures that this turn's plays were read from, in order."""
    keys = []
    for done in oldest_first(history.done):
        action, after = done.entry.action, done.after
        if isinstance(action, Play) and action.camera:
            ended = after.past.top if after.past else None
            record = after.open_record or (ended.record if isinstance(ended, Line) else None)
            if record and record.origin == line.record.origin:
                keys.append(action.camera)
    return list(dict.fromkeys(keys))


def stored_photos(game: StoredGame, keys: list[str]) -> list[Evidence]:
    found = {photo.key: photo for photo in game.evidence.filter(key__in=keys).defer("jpeg")}
    return [found[key] for key in keys if key in found]
