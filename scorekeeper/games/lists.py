"""The games that a household lists, and the date that each is listed under."""

from datetime import date
from zoneinfo import ZoneInfo

from django.db.models import DateField, Exists, F, OuterRef, Q, QuerySet, TextField, Value
from django.db.models.fields.json import KT
from django.db.models.functions import Cast, Coalesce, NullIf, TruncDate
from django.http import HttpRequest
from django.urls import reverse

from scorekeeper.games.models import Access, KnownGame, StoredGame
from scorekeeper.games.order import latest_first
from scorekeeper.households.membership import browsers_of
from scorekeeper.web.browsers import local_time, zone_of

GAMES_PER_PAGE = 20


def games_known_to(browsers: list[str], access: Access) -> QuerySet[StoredGame]:
    """List the games that any of these browsers has at least this access to, in no order."""
    return StoredGame.objects.filter(pk__in=_known(browsers, access).values("game"), arriving=None)


def games_of(request: HttpRequest) -> QuerySet[StoredGame]:
    """List the games whose scoring link the household has, the last played first."""
    games = games_known_to(browsers_of(request), Access.SCORE).annotate(has_link=Value(True))
    return _in_order(request, games)


def latest_started(request: HttpRequest) -> QuerySet[StoredGame]:
    """List the same games as `games_of`, the last started first."""
    return games_of(request).order_by("-started", "-pk")


def readable_games(request: HttpRequest) -> QuerySet[StoredGame]:
    """List those games, and the ones that it may only read. Link to them with `address_of`."""
    browsers = browsers_of(request)
    has_link = Exists(_known(browsers, Access.SCORE).filter(game=OuterRef("pk")))
    return _in_order(request, games_known_to(browsers, Access.READ).annotate(has_link=has_link))


def with_words(games: QuerySet[StoredGame], words: list[str]) -> QuerySet[StoredGame]:
    """Keep the games that have each of these `search_words` in a name or in their title."""
    for word in words:
        games = games.filter(Q(folded_names__contains=word) | Q(folded_title__contains=word))
    return games


def address_of(game: StoredGame) -> str:
    """Give the address of a listed game. It has the secret only if the household does."""
    if game.has_link:  # type: ignore[attr-defined]
        return reverse("game", args=[game.scoring_secret])
    return reverse("past_game", args=[game.pk])


def deleted_games(request: HttpRequest) -> QuerySet[StoredGame]:
    """List the household's games that can still be brought back."""
    known = _known(browsers_of(request), Access.SCORE)
    return StoredGame.recently_deleted().filter(pk__in=known.values("game"))


def _known(browsers: list[str], access: Access) -> QuerySet[KnownGame]:
    return KnownGame.objects.filter(browser__in=browsers, access__gte=access)


def day_of(request: HttpRequest, game: StoredGame) -> date:
    """Give the date that the table has set, or else the browser's date at the game's start."""
    own = game.summary.date
    return date.fromisoformat(own) if own else local_time(request, game.started).date()


def _in_order(request: HttpRequest, games: QuerySet[StoredGame]) -> QuerySet[StoredGame]:
    """Sort games by their order of play. The day is that of `day_of`, found by the database."""
    own = Cast(NullIf(KT("summary__date"), Value(""), output_field=TextField()), DateField())
    day = Coalesce(own, TruncDate("started", tzinfo=ZoneInfo(zone_of(request))))
    return games.order_by(*latest_first(day, F("started"), "pk"))
