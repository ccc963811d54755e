"""Reads dates as people and spreadsheets write them."""

import re
from dataclasses import dataclass
from datetime import UTC, date, datetime, time

from scorekeeper.formats.cells import normalized, read_zoned_time

MAX_DATE_LENGTH = 120
_MONTH_NAMES = "jan feb mar apr may|maj|mai jun jul aug sep oct|okt nov dec|des"
_MONTHS = _MONTH_NAMES.split()
_MONTH = rf"(?P<month>{'|'.join(_MONTHS)})[a-z]{{0,6}}\.?"
_DAY = r"(?P<day>\d{1,2})(?:st|nd|rd|th|\.)?"
_PATTERNS = [
    re.compile(rf"(?<![\d./-]){pattern}(?![\d/])")
    for pattern in (
        r"(?P<year>\d{4})[-/.](?P<month>\d{1,2})[-/.](?P<day>\d{1,2})",
        r"(?P<day>\d{1,2})(?P<between>[-/.])(?P<month>\d{1,2})(?P=between)(?P<year>\d{4}|\d\d)",
        rf"{_DAY}[ -]{_MONTH}(?:,?[ -](?P<year>\d{{4}}|\d\d))?",
        rf"\b{_MONTH}[ -]{_DAY}(?:,? (?P<year>\d{{4}}))?",
    )
]


@dataclass(frozen=True, slots=True)
class SheetDate:
    written: str
    moment: datetime
    guessed: bool = False  # whether day and month could change places


def is_date(cell: str) -> bool:
    """Tell whether the cell is a date. It may lack its year, and may have a time."""
    words = normalized(cell[:MAX_DATE_LENGTH])
    matches = (pattern.match(words) for pattern in _PATTERNS)
    return any(m and re.fullmatch(r"([t, ]+\d[\d:.+z apm-]*)?", words[m.end() :]) for m in matches)


def find_date(cell: str, *, month_first: bool) -> SheetDate | None:
    """Find a date in the cell. One without a time gets noon UTC, the same day nearly everywhere."""
    if exact := read_zoned_time(cell):
        return SheetDate(cell, exact)
    words = normalized(cell[:MAX_DATE_LENGTH])
    match = next(filter(None, (pattern.search(words) for pattern in _PATTERNS)), None)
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
    return SheetDate(match[0], noon, guessed) if 1970 < year < 9000 else None


def _month(word: str) -> int:
    if word.isdigit():
        return int(word)
    return next(number for number, names in enumerate(_MONTHS, start=1) if word in names)
