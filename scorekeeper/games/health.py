"""The check behind /healthz."""

import logging

from django.db import DatabaseError

from scorekeeper.games.models import KnownGame, StoredEntry, StoredGame
from scorekeeper.web.database import recent_fault

logger = logging.getLogger(__name__)


def fault() -> str | None:
    """Say why games cannot be played now, or return None if they can. It reads the newest game."""
    try:
        if newest := StoredGame.objects.order_by("-pk").first():
            StoredGame.by_secret(newest.scoring_secret)
            StoredEntry.objects.filter(game__lte=newest.pk).order_by("-game", "-revision").first()
            KnownGame.objects.filter(game=newest).first()
    except DatabaseError as error:
        logger.error("The database failed: %s", error)
        return "The database cannot be read."
    return recent_fault()
