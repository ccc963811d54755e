"""Reads dates as people and spreadsheets write them."""

import re
from dataclasses import dataclass, replace
from datetime import UTC, date, datetime, time, timedelta

from scorekeeper.formats.cells import normalized, read_zoned_time, spellings
from scorekeeper.spreadsheets.vocabulary import GAME, MONTHS, ROUND, WEEKDAYS
from scorekeeper.spreadsheets.words import ColumnRole, is_heading, meaning_of
from scorekeeper.spreadsheets.worksheets import Worksheet

MAX_DATE_LENGTH = 120
_MONTH_NAMES = "jan feb mar apr may|maj|mai jun jul aug sep oct|okt nov dec|des"
_MONTHS = _MONTH_NAMES.split()
_MONTH = rf"(?P<month>{'|'.join(_MONTHS)})[a-z]{{0,6}}\.?"
# These are read only after a day, and only as whole words. Many names begin like one of them.
_WHOLE_MONTHS = {
    word: number for number, words in enumerate(MONTHS, 1) for word in spellings(words).split()
}
_WHOLE_MONTH = rf"(?P<month>{'|'.join(_WHOLE_MONTHS)})\b\.?"
_ROMAN_MONTHS = ["i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix", "x", "xi", "xii"]
_DAY = r"(?P<day>\d{1,2})(?:st|nd|rd|th|er|º|\.)?"
_YEAR = r"(?:,?[ -](?:del? )?(?P<year>\d{4}|\d\d))?"
_PATTERNS = [
    re.compile(rf"(?<![\d./-]){pattern}(?![\d/])")
    for pattern in (
        r"(?P<year>\d{4})[-/.](?P<month>\d{1,2})[-/.](?P<day>\d{1,2})",
        r"(?P<day>\d{1,2})(?P<between>[-/.])(?P<month>\d{1,2})(?P=between)(?P<year>\d{4}|\d\d)",
        rf"{_DAY}[ -](?:de )?{_WHOLE_MONTH}{_YEAR}",
        rf"{_DAY}[ -]{_MONTH}{_YEAR}",
        rf"(?P<day>\d{{1,2}})[ .](?P<month>{'|'.join(_ROMAN_MONTHS)})[ .](?P<year>\d{{4}})",
        rf"\b{_MONTH}[ -]{_DAY}(?:,? (?P<year>\d{{4}}))?",
        r"(?P<day>\d{1,2})(?P<between>/)(?P<month>\d{1,2})(?: (?P<year>\d{4}))?",
        r"(?P<day>\d{1,2})(?P<between>\.)(?P<month>0[1-9]|1[0-2])\.?(?P<year>)",
    )
]
_WEEKDAYS = [
    re.compile(rf"\b(?:(?:{stems})(?:day|dag(?:en)?)?|{spellings(whole, '|')})\b")
    for stems, whole in WEEKDAYS
]
# "Game 1/3" is no date.
_COUNTED = f"{GAME} {ROUND} spel spill page sida side seite página pagina strona"
_COUNTING = re.compile(rf"\b(?:{'|'.join(_COUNTED.split())}) \d+/\d+")
MAX_YEARS_BACK = 12  # by then a date has fallen on every day of the week
# A spreadsheet counts days from this one. The pattern has the years from 1982 to 2064.
DAY_ZERO, _DAY_COUNT = date(1899, 12, 30), re.compile(r"([3-5][0-9]{4})(?:[.,][0-9]+)?")


@dataclass(frozen=True, slots=True)
class SheetDate:
    written: str
    moment: datetime
    guessed: bool = False  # whether day and month could change places
    lacks_year: bool = False


def is_date(cell: str) -> bool:
    """Tell whether the cell is a date. It may lack its year, and have a time or a Polish "r."."""
    words = normalized(cell[:MAX_DATE_LENGTH])
    matches = (pattern.match(words) for pattern in _PATTERNS)
    return any(
        m and re.fullmatch(r"( ?r)?([t, ]+\d[\d:.+z apm-]*)?", words[m.end() :]) for m in matches
    )


def find_date(cell: str, *, month_first: bool) -> SheetDate | None:
    """Find a date in the cell. One without a time gets noon UTC, the same day nearly everywhere."""
    if exact := read_zoned_time(cell):
        return SheetDate(cell, exact)
    words = _COUNTING.sub("", normalized(cell[:MAX_DATE_LENGTH]))
    if not (match := next(filter(None, (pattern.search(words) for pattern in _PATTERNS)), None)):
        return None
    day, month = int(match["day"]), _month(match["month"])
    between = match.groupdict().get("between")
    guessed = between in ("/", "-") and day != month and max(day, month) <= 12
    if between and (month > 12 or (guessed and month_first)):
        day, month = month, day
    if match["year"]:
        year = int(match["year"])
        year += 0 if year > 99 else 2000 if year < 70 else 1900
        found = _date(year, month, day) if 1970 < year < 9000 else None
    else:
        found = _latest(month, day, words)
    if not found:
        return None
    return SheetDate(match[0], datetime.combine(found, time(12), UTC), guessed, not match["year"])


def with_dates(worksheet: Worksheet) -> Worksheet:
    """Under a heading such as "Date", read a date that has lost its format and shows as 46041."""
    rows, dated = {number: list(row) for number, row in worksheet.rows.items()}, set[int]()
    for row in rows.values():
        for column, cell in enumerate(row):
            if column in dated and (days := _DAY_COUNT.fullmatch(cell)):
                row[column] = str(DAY_ZERO + timedelta(int(days[1])))
            elif meaning_of(cell) is ColumnRole.DATE and is_heading(cell):
                dated.add(column)
            elif cell and not is_date(cell):
                dated.discard(column)
    return replace(worksheet, rows=rows)


def _latest(month: int, day: int, words: str) -> date | None:
    """Find the last time that this day came, on the day of the week that `words` name, if any."""
    tomorrow = _today() + timedelta(days=1)  # it is that already somewhere
    years = range(tomorrow.year, tomorrow.year - MAX_YEARS_BACK, -1)
    past = [one for year in years if (one := _date(year, month, day)) and one <= tomorrow]
    on_that_day = (one for one in past if _WEEKDAYS[one.weekday()].search(words))
    return next(on_that_day, past[0] if past else None)


def _today() -> date:
    return datetime.now(UTC).date()


def _date(year: int, month: int, day: int) -> date | None:
    try:
        return date(year, month, day)
    except ValueError:
        return None


def _month(word: str) -> int:
    if word.isdigit():
        return int(word)
    if word in _ROMAN_MONTHS:
        return _ROMAN_MONTHS.index(word) + 1
    if word in _WHOLE_MONTHS:
        return _WHOLE_MONTHS[word]
    return next(number for number, names in enumerate(_MONTHS, start=1) if word in names)
