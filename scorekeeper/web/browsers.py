"""What a request says about its browser: a random id from a cookie, a time zone and a region.

There are no accounts, so that id is what ties a browser to its games and saved rules.
"""

import re
from datetime import datetime, timedelta
from functools import cache
from zoneinfo import ZoneInfo, available_timezones

from django.conf import settings
from django.http import HttpRequest, HttpResponse

from scorekeeper.web.tokens import SECRET_PATTERN, new_secret

COOKIE = "browser"
LIFETIME = timedelta(days=400)  # the most that browsers allow; each visit renews it
_USED = "scorekeeper.browser"
_zones = cache(available_timezones)


def browser_of(request: HttpRequest) -> str:
    """Give the browser's id. One that has none gets a new id, which `keep_cookie` then sets."""
    if _USED not in request.META:
        sent = request.COOKIES.get(COOKIE, "")
        request.META[_USED] = sent if re.fullmatch(SECRET_PATTERN, sent) else new_secret()
    return str(request.META[_USED])


def keep_cookie(request: HttpRequest, response: HttpResponse) -> None:
    if browser := request.META.get(_USED):
        set_cookie(response, COOKIE, browser)


def set_cookie(response: HttpResponse, name: str, value: str) -> None:
    response.set_cookie(name, value, LIFETIME, secure=settings.HTTPS, httponly=True, samesite="Lax")


def local_time(request: HttpRequest, moment: datetime) -> datetime:
    """Convert to the time zone that the page's script has left in a cookie."""
    return moment.astimezone(ZoneInfo(zone_of(request)))


def zone_of(request: HttpRequest) -> str:
    return known_zone(request.COOKIES.get("zone", ""))


def known_zone(name: str) -> str:
    return name if name in _zones() else "UTC"


def region_of(request: HttpRequest) -> str:
    """Give the region of the browser's first language, such as "US"."""
    first = request.headers.get("Accept-Language", "").split(",")[0].split(";")[0]
    return first.strip().partition("-")[2].upper()
