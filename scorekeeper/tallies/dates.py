"""Dates as people and spreadsheets write them."""

import re
from dataclasses import dataclass
from datetime import UTC, date, datetime, time

from scorekeeper.formats.cells import plain

LONGEST = 120
_MONTHS = [
    "jan",
    "feb",
    "mar",
    "apr",
    "may|maj|mai",
    "jun",
    "jul",
    "aug",
    "sep",
    "oct|okt",
    "nov",
    "dec|des",
]
_MONTH = rf"(?P<month>{'|'.join(_MONTHS)})[a-z]{{0,6}}\.?"
_DAY = r"(?P<day>\d{1,2})(?:st|nd|rd|th|\.)?"
_WRITINGS = [
    re.compile(rf"(?<![\d./-]){writing}(?![\d/])")
    for writing in (
        r"(?P<year>\d{4})[-/.](?P<month>\d{1,2})[-/.](?P<day>\d{1,2})",
        r"(?P<day>\d{1,2})(?P<between>[-/.])(?P<month>\d{1,2})(?P=between)(?P<year>\d{4}|\d\d)",
        rf"{_DAY}[ -]{_MONTH}(?:,?[ -](?P<year>\d{{4}}|\d\d))?",
        rf"\b{_MONTH}[ -]{_DAY}(?:,? (?P<year>\d{{4}}))?",
    )
]


@dataclass(frozen=True, slots=True)
class Dated:
    written: str
    moment: datetime
    guessed: bool = False  # whether day and month could change places


def is_date(cell: str) -> bool:
    """With or without its year, and perhaps with a time."""
    words = plain(cell[:LONGEST])
    matches = (writing.match(words) for writing in _WRITINGS)
    return any(m and re.fullmatch(r"([t, ]+\d[\d:.+z apm-]*)?", words[m.end() :]) for m in matches)


def date_in(cell: str, *, month_first: bool) -> Dated | None:
    """A date without a time is taken at noon, which is that day nearly all round the world."""
    if exact := _with_zone(cell):
        return Dated(cell, exact)
    match = next(filter(None, (w.search(plain(cell[:LONGEST])) for w in _WRITINGS)), None)
    if not match or not match["year"]:
        return None
    year, day, month = int(match["year"]), int(match["day"]), _month(match["month"])
    year += 0 if year > 99 else 2000 if year < 70 else 1900
    between = match.groupdict().get("between")
    guessed = between in ("/", "-") and day != month and max(day, month) <= 12
    if between and (month > 12 or (guessed and month_first)):
        day, month = month, day
    try:
        noon = datetime.combine(date(year, month, day), time(12), UTC)
    except ValueError:
        return None
    return Dated(match[0], noon, guessed) if 1970 < year < 9000 else None


def _with_zone(cell: str) -> datetime | None:
    try:
        moment = datetime.fromisoformat(cell)
    except ValueError:
        return None
    return moment if moment.tzinfo and 1970 < moment.year < 9000 else None


def _month(word: str) -> int:
    if word.isdigit():
        return int(word)
    return next(number for number, names in enumerate(_MONTHS, start=1) if word in names)
