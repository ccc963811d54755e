"""A club's two links: finding a club by one, keeping them in a cookie, and replacing them.

The running link can change the club. The showing link can only read it.
"""

import re
from base64 import urlsafe_b64encode
from typing import Any

from django.db import connection
from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.utils.crypto import salted_hmac

from scorekeeper.clubs.changes import changing
from scorekeeper.clubs.models import Club, NightTable
from scorekeeper.games.models import KnownGame, StoredGame
from scorekeeper.web.browsers import browser_of, set_cookie
from scorekeeper.web.tokens import SECRET_PATTERN, new_secret

# The browser keeps the secrets themselves. So a replaced link goes from every phone's Home, and
# opening a showing link stores nothing on the server.
COOKIE = "clubs"
MAX_KEPT = 12


def club_with(secret: object) -> Club | None:
    if not (isinstance(secret, str) and re.fullmatch(SECRET_PATTERN, secret)):
        return None
    return Club.objects.filter(Q(running_secret=secret) | Q(showing_secret=secret)).first()


def club_run_by(secret: object) -> Club | None:
    club = club_with(secret)
    return club if club and club.running_secret == secret else None


def successor(request: HttpRequest, secret: str) -> str:
    """Derive the secret that this browser, and no other, replaces a running secret with.

    It can be derived again, so a lost response cannot leave the club with nobody to run it.
    """
    digest = salted_hmac("club link", browser_of(request) + secret, algorithm="sha256").digest()
    return urlsafe_b64encode(digest).decode()[:22]


def _kept(request: HttpRequest) -> list[str]:
    return re.findall(SECRET_PATTERN, request.COOKIES.get(COOKIE, ""))[:MAX_KEPT]


def clubs_of(request: HttpRequest) -> list[tuple[Club, str]]:
    """List a browser's clubs, each with the running secret if it has that, or the showing one."""
    kept = [one for secret in _kept(request) for one in (secret, successor(request, secret))]
    clubs = Club.objects.filter(Q(running_secret__in=kept) | Q(showing_secret__in=kept))
    return [
        (club, club.running_secret if club.running_secret in kept else club.showing_secret)
        for club in clubs.order_by("name", "pk")
    ]


def clubs_run(request: HttpRequest) -> list[Club]:
    return [club for club, secret in clubs_of(request) if secret == club.running_secret]


def keep(request: HttpRequest, response: HttpResponse, secret: str) -> None:
    """Put a club's secret first in the browser's cookie."""
    others = (one for one in _kept(request) if secret not in (one, successor(request, one)))
    _set_cookie(response, [secret, *others])


def forget(request: HttpRequest, response: HttpResponse, club: Club) -> None:
    """Remove a club's secrets from the browser's cookie."""
    own = {club.running_secret, club.showing_secret}
    others = [one for one in _kept(request) if own.isdisjoint((one, successor(request, one)))]
    _set_cookie(response, others)


def _set_cookie(response: HttpResponse, secrets: list[str]) -> None:
    set_cookie(response, COOKIE, ".".join(secrets[:MAX_KEPT]))


def replace_showing_link(club: Club, secret: str) -> None:
    with changing(club):
        Club.objects.filter(pk=club.pk).update(showing_secret=secret)


def replace_running_link(club: Club, secret: str, browser: str) -> None:
    """Replace the running link, and all that it gave: the showing link, games' and tables'."""
    with changing(club):
        games = StoredGame.objects.filter(club_game__club=club)
        with connection.cursor() as cursor:  # the ORM would take seconds over 10 000
            cursor.executemany(
                "UPDATE games_game SET scoring_secret = %s, watching_secret = %s,"
                " rematch_scoring_secret = '', next_watching_secret = '' WHERE id = %s",
                [(new_secret(), new_secret(), game) for game in games.values_list("pk", flat=True)],
            )
        KnownGame.objects.filter(game__in=games).exclude(browser=browser).delete()
        tables = list(NightTable.objects.filter(night__club=club))
        for table in tables:
            table.secret = new_secret()
        NightTable.objects.bulk_update(tables, ["secret"])
        # Last, since on PostgreSQL this makes every game's result wait.
        Club.objects.filter(pk=club.pk).update(running_secret=secret, showing_secret=new_secret())


def clubs_context(request: HttpRequest) -> dict[str, Any]:
    """List a browser's clubs for a template: each one's name and secret, and whether it runs it."""
    clubs = [(club.name, own, own == club.running_secret) for club, own in clubs_of(request)]
    return {"clubs": clubs, "clubs_run": [(name, own) for name, own, runs in clubs if runs]}
