"""How the browser's region writes numbers, dates and the clock, from Unicode's CLDR.

Order and separators come from the region, and words from the app's language. So a German with the
app in English reads "31 Dec 2026" and "1.050". A middleware activates each request's region.
"""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, replace
from datetime import date, datetime
from functools import cache

from babel import Locale, localedata
from babel.core import get_global
from django.conf import settings
from django.utils.translation import get_language

from scorekeeper.engine.wording import NO_BREAK_SPACE, Formats, using

_TAG = re.compile(r"(?:^|,) *([a-z]{2,3})(?:-[a-z]{4})?(?:-([a-z]{2}|[0-9]{3}))?\b", re.IGNORECASE)
_QUOTED = re.compile("'[^']*'")
_MARKS = ",.'’"  # those between thousands that a typed number may have; any other becomes a space
_FIELDS = {"d": "{day}", "M": "{month}", "y": "{year}"}
# A full date and one without the year, in each order, for a language that has another order.
_DATES = {
    "dMy": ("d MMM y", "d MMM"),
    "Mdy": ("MMM d, y", "MMM d"),
    "yMd": ("y MMM d", "MMM d"),
}


@dataclass(frozen=True, slots=True)
class Region:
    """The defaults are for a request that names no region."""

    code: str = ""  # such as "US"
    thousands: str = NO_BREAK_SPACE
    decimal: str = "."
    csv_separator: str = ","
    date_order: str = "dMy"
    clock: str = "{hour:02}:{minute:02}"
    languages: tuple[str, ...] = ()  # the browser's first, and the one that most speak there


@dataclass(frozen=True, slots=True)
class DateStyle:
    """A language's words for dates, and the templates that put them in a region's order."""

    full: str
    short: str
    with_time: str
    months: tuple[str, ...]
    half_days: tuple[str, str]


NO_REGION = Region()
_active = ContextVar("region", default=NO_REGION)


def active_region() -> Region:
    return _active.get()


@contextmanager
def in_region(region: Region) -> Iterator[None]:
    token = _active.set(region)
    try:
        with using(Formats(region.thousands, lambda iso: full_date(date.fromisoformat(iso)))):
            yield
    finally:
        _active.reset(token)


def first_choice(accept_language: str) -> tuple[str, str]:
    """Give the first language of an Accept-Language header, and the first region named for it."""
    tags = [(name.lower(), code.upper()) for name, code in _TAG.findall(accept_language[:200])]
    language = tags[0][0] if tags else ""
    return language, next((code for name, code in tags if name == language and code), "")


def region_for(accept_language: str) -> Region:
    """Find the browser's region. A pair that CLDR lacks, such as en-JP, counts as ja-JP."""
    language, code = first_choice(accept_language)
    locales = _locales()
    if code:
        usual = get_global("likely_subtags").get(f"und_{code}", "en").split("_")[0]
        if name := locales.get((language, code)) or locales.get((usual, code)):
            return replace(_region_of_locale(name), languages=(language, usual))
    if (language, "") not in locales:
        return NO_REGION
    return replace(_region_of_locale(language), languages=(language,))


@cache
def _locales() -> dict[tuple[str, str], str]:
    """Name CLDR's locale for each language and region. Of several, the shortest name counts."""
    names = sorted(set(localedata.locale_identifiers()) - {"root"}, key=lambda n: (len(n), n))
    return {first_choice(name.replace("_", "-")): name for name in reversed(names)}


@contextmanager
def _loaded(name: str) -> Iterator[Locale]:
    """Load a locale for a moment. Babel would keep each, at a megabyte, and has a thousand."""
    yield Locale.parse(name)
    localedata.clear_caches()


@cache
def _region_of_locale(name: str) -> Region:
    with _loaded(name) as locale:
        symbols = locale.number_symbols["latn"]
        # Spreadsheets split on commas only where they write 1,050.5.
        separator = "," if symbols["group"] == "," else ";"
        region = Region(decimal=symbols["decimal"], csv_separator=separator)
        if not locale.territory:
            return region
        order = _order_of(locale.datetime_skeletons["yMMMd"].pattern)
        return replace(
            region,
            code=locale.territory,
            thousands=symbols["group"] if symbols["group"] in _MARKS else NO_BREAK_SPACE,
            date_order=order if order in _DATES else region.date_order,
            clock=_clock_template(locale.time_formats["short"].pattern),
        )


def _order_of(pattern: str) -> str:
    return "".join(dict.fromkeys(re.findall("[dMy]", _QUOTED.sub("", pattern))))


def _clock_template(pattern: str) -> str:
    """Keep a CLDR pattern's hours and separator. Its words are in the region's language."""
    fields = _QUOTED.sub("", pattern)
    minutes = ("." if ".mm" in fields else ":") + "{minute:02}"
    if "H" not in fields:
        return "{hour_of_12}" + minutes + NO_BREAK_SPACE + "{half_day}"
    return ("{hour:02}" if "HH" in fields else "{hour}") + minutes


def date_style() -> DateStyle:
    language = get_language() if settings.configured else "en"  # most commands need no settings
    return _date_style(language, active_region().date_order)


@cache
def _date_style(language: str, order: str) -> DateStyle:
    with _loaded(language) as locale:
        own = [locale.datetime_skeletons[skeleton].pattern for skeleton in ("yMMMd", "MMMd")]
        full, short = (
            re.sub("d+|M+|y+", lambda field: _FIELDS[field[0][0]], pattern)
            for pattern in (own if _order_of(own[0]) == order else _DATES[order])
        )
        months = locale.months["format"]["abbreviated"]
        periods = locale.day_periods["format"]["abbreviated"]
        return DateStyle(
            full,
            short,
            with_time=str(locale.datetime_formats["medium"]),
            months=tuple(months[month] for month in range(1, 13)),
            half_days=(periods["am"], periods["pm"]),
        )


def full_date(day: date) -> str:
    """Write "31 Dec 2026" or "Dec 31, 2026"."""
    style = date_style()
    return style.full.format(day=day.day, month=style.months[day.month - 1], year=day.year)


def short_date(day: date) -> str:
    """Write "31 Dec" or "Dec 31"."""
    style = date_style()
    return style.short.format(day=day.day, month=style.months[day.month - 1])


def clock(moment: datetime) -> str:
    """Write "19:05" or "7:05 PM"."""
    return active_region().clock.format(
        hour=moment.hour,
        hour_of_12=moment.hour % 12 or 12,
        minute=moment.minute,
        half_day=date_style().half_days[moment.hour // 12],
    )


def date_and_time(moment: datetime) -> str:
    return date_style().with_time.format(clock(moment), full_date(moment))
