"""The games that a browser lists, and the date that each is listed under."""

from datetime import date

from django.db.models import QuerySet
from django.http import HttpRequest

from scorekeeper.games.models import StoredGame
from scorekeeper.web.browsers import browser_of, local_time

GAMES_PER_PAGE = 20


def games_of(request: HttpRequest) -> QuerySet[StoredGame]:
    """List the games whose scoring link this browser has opened, the latest first."""
    known = StoredGame.objects.filter(known_by__browser=browser_of(request), arriving=None)
    return known.order_by("-updated", "-pk")


def day_of(request: HttpRequest, game: StoredGame) -> date:
    """Give the date that the table has set, or else the browser's date at the game's start."""
    own = game.summary.date
    return date.fromisoformat(own) if own else local_time(request, game.started).date()
