"""The games that a browser lists, and the date that each is listed under."""

from datetime import date

from django.db.models import QuerySet
from django.http import HttpRequest

from scorekeeper.games.models import StoredGame
from scorekeeper.web.browsers import browser_of, local_time

GAMES_PER_PAGE = 20


def games_of(request: HttpRequest) -> QuerySet[StoredGame]:
    known = StoredGame.objects.filter(known_by__browser=browser_of(request), arriving=None)
    return known.order_by("-updated", "-pk")


def day_of(request: HttpRequest, game: StoredGame) -> date:
    """The date that the table has set, or else the reader's own at the start."""
    own = game.summary.date
    return date.fromisoformat(own) if own else local_time(request, game.started).date()
