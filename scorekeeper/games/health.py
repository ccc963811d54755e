"""Whether games can be played, for /healthz."""

import logging
import time
from sqlite3 import SQLITE_CORRUPT, SQLITE_FULL, SQLITE_IOERR, SQLITE_NOTADB

from django.db import DatabaseError

from .models import KnownGame, StoredEntry, StoredGame

SECONDS_REMEMBERED = 60
_SQLITE_FAULTS = (SQLITE_CORRUPT, SQLITE_FULL, SQLITE_IOERR, SQLITE_NOTADB)
_POSTGRES_FAULTS = ("53100", "58", "XX")  # a full disk; the system's errors; corruption
logger = logging.getLogger(__name__)
_last_fault: tuple[float, str] | None = None


def note(error: DatabaseError) -> None:
    """A damaged page or a full disk does not mend itself, and `fault` may not touch it."""
    global _last_fault
    cause = error.__cause__
    in_sqlite = getattr(cause, "sqlite_errorcode", 0) & 0xFF in _SQLITE_FAULTS
    if in_sqlite or (getattr(cause, "sqlstate", None) or "").startswith(_POSTGRES_FAULTS):
        _last_fault = time.monotonic(), str(error)


def fault() -> str | None:
    try:
        _read_the_newest_game()
    except DatabaseError as error:
        logger.error("The database failed: %s", error)
        return "The database cannot be read."
    if _last_fault and time.monotonic() < _last_fault[0] + SECONDS_REMEMBERED:
        return _last_fault[1]
    return None


def _read_the_newest_game() -> None:
    if game := StoredGame.objects.order_by("-pk").first():
        StoredGame.by_secret(game.scoring_secret)
        StoredEntry.objects.filter(game__lte=game.pk).order_by("-game", "-revision").first()
        KnownGame.objects.filter(game=game).first()
