"""Recognises the words in a tally's headings and labels. They only break ties."""

import re
import unicodedata
from enum import StrEnum
from functools import lru_cache

from scorekeeper.formats.cells import normalized
from scorekeeper.spreadsheets.vocabulary import (
    AFTER,
    ALSO_NAMES,
    DATE,
    FIGURES,
    FILLER,
    FINAL_SCORE,
    GAME,
    PENALTY,
    PLAIN_POINTS,
    PLAYER,
    REMARKS,
    RESULT,
    ROUND,
    RUNNING,
    SCORE,
    TEAM,
    TOTAL,
    WINNER,
    ZILCH,
)


class RowRole(StrEnum):
    HEADING = "heading"
    TURNS = "turns"
    NEW_GAME = "new_game"  # turns, and the first of another game
    TOTALS = "totals"
    LEFT_OUT = "left_out"


class ColumnRole(StrEnum):
    POINTS = "points"
    TOTAL = "total"
    SCORES = "scores"  # one of those two, as the numbers will tell
    FINAL = "final"
    PLAYER = "player"
    TEAM = "team"
    PLAY = "play"
    RESULT = "result"
    PENALTY = "penalty"
    ROUND = "round"
    GAME = "game"
    DATE = "date"
    LEFT_OUT = "left_out"
    UNKNOWN = "unknown"
    # Only in our own exports.
    RULES = "rules"
    SEATING = "seating"
    BEFORE = "before"
    AFTER = "after"
    STAKES_DICE = "stakes dice"
    ID = "id"


EXPORTED = (
    ColumnRole.RULES,
    ColumnRole.SEATING,
    ColumnRole.BEFORE,
    ColumnRole.AFTER,
    ColumnRole.STAKES_DICE,
    ColumnRole.ID,
)
MAX_HEADING_LENGTH = 60

# The first that has one of a heading's words decides: "total after round" is a total.
_MEANINGS = [
    (meaning, frozenset(words.split()))
    for meaning, words in (
        (ColumnRole.LEFT_OUT, f"{FIGURES} {WINNER} {REMARKS}"),
        (ColumnRole.RESULT, f"{RESULT} {ZILCH}"),
        (ColumnRole.PENALTY, PENALTY),
        (ColumnRole.TOTAL, f"{TOTAL} {RUNNING}"),
        (ColumnRole.POINTS, f"{PLAIN_POINTS} {SCORE}"),
        (ColumnRole.DATE, DATE),
        (ColumnRole.PLAYER, PLAYER),
        (ColumnRole.TEAM, TEAM),
        (ColumnRole.PLAY, "play spel spill"),
        (ColumnRole.GAME, GAME),
        (ColumnRole.ROUND, f"{ROUND} # no nr number nº lp"),
    )
]
_KNOWN = frozenset(f"{FILLER} {AFTER}".split()).union(*(words for _, words in _MEANINGS))
_KNOWN -= ALSO_NAMES


def _any_of(words: str) -> str:
    return "|".join(map(re.escape, words.split()))


_KIND_WORD = _any_of(f"{TOTAL} {RUNNING} {PLAIN_POINTS} {SCORE} {ROUND}")
_KIND = rf"(?:(?:{_KIND_WORD}|so[ _]far|final)\b[ _]?)+"
_NAME_THEN_KIND = re.compile(rf"(?P<name>.+?)(?:['’]s)?[ :(\-]+(?P<kind>{_KIND}|[+=∑])[).:]?", re.I)
_OF = "for |för |(?-i:von |für |de |d['’])"  # with a capital, these begin a name
_KIND_THEN_NAME = re.compile(rf"(?P<kind>{_KIND})(?:{_OF})?[ :(\-]*(?P<name>.+?)\)?", re.I)
_ORDINAL = r"(?!00)[0-9]{1,4}(?:st|nd|rd|th|:a|:e|er|[eè]?re|e|[eè]me|\.?[ºª°]|\.)?"
_ROUND_LABEL = re.compile(
    rf"(?:{_any_of(ROUND)}|r|t|#)?[ .#]*({_ORDINAL})(?: (?:{_any_of(ROUND)}))?"
)
_GAME_LABEL = re.compile(
    rf"(?:{_any_of(GAME)}|spel|spill)[ .#]*(?:(?:no|nr\.?) |n[º°] ?)?[0-9]+\b.*"
)


def split_words(cell: str) -> list[str]:
    spaced = re.sub(
        r"(?<=[a-z])(?=[A-Z])", " ", unicodedata.normalize("NFC", cell[:MAX_HEADING_LENGTH])
    )
    return re.findall(r"[^\W\d_]+|\d+|[#+=∑]", spaced.casefold().replace("so far", "sofar"))


@lru_cache(maxsize=16_384)
def meaning_of(cell: str) -> ColumnRole | None:
    if normalized(cell) in EXPORTED:
        return ColumnRole(normalized(cell))
    words = set(split_words(cell))
    return next((meaning for meaning, known in _MEANINGS if words & known), None)


@lru_cache(maxsize=16_384)
def is_heading(cell: str) -> bool:
    """Tell whether the cell has only the words of a heading, and so is no name."""
    meaning = None if is_error(cell) else meaning_of(cell)
    return meaning is not None and (meaning in EXPORTED or _KNOWN.issuperset(split_words(cell)))


def is_error(cell: str) -> bool:
    """Recognise an error such as #NAME?, which a spreadsheet makes of a name like a formula."""
    return bool(re.fullmatch(r"#[A-Z/0]+[?!]|#N/A", cell))


def says_points(heading: str) -> bool:
    """Tell whether a heading clearly means a turn's points. "Score" may mean a running total."""
    words = set(split_words(heading))
    plainly = words & set(f"{PLAIN_POINTS} {ROUND}".split())
    return (
        meaning_of(heading) is ColumnRole.POINTS
        and bool(plainly)
        and words.isdisjoint(AFTER.split())
    )


def flags_a_zilch(heading: str) -> bool:
    return bool(set(split_words(heading)) & set(ZILCH.split()))


def is_total_label(cell: str) -> bool:
    is_total = is_heading(cell) and meaning_of(cell) is ColumnRole.TOTAL
    return is_total or normalized(cell) in FINAL_SCORE


def is_figure_label(cell: str) -> bool:
    """Recognise a label such as "Average" or "Winner: Åsa", whose row holds no turns."""
    first = cell.partition(":")[0]
    return is_heading(first) and (meaning_of(first) is ColumnRole.LEFT_OUT or flags_a_zilch(first))


@lru_cache(maxsize=16_384)
def name_and_kind(cell: str) -> tuple[str, str] | None:
    """Split a heading such as "Åsa's total" or "Points (Åsa)" into the name and the rest."""
    if len(cell) > MAX_HEADING_LENGTH:
        return None
    spaced = unicodedata.normalize("NFC", cell).replace("_", " ")
    match = _NAME_THEN_KIND.fullmatch(spaced) or _KIND_THEN_NAME.fullmatch(spaced)
    if match and meaning_of(match["kind"]) in (ColumnRole.POINTS, ColumnRole.TOTAL):
        return match["name"].strip(), match["kind"]
    return None


@lru_cache(maxsize=16_384)
def round_number(cell: str) -> int | None:
    """Read "3", "R3" or "Round 3" as 3."""
    match = _ROUND_LABEL.fullmatch(normalized(cell)) if len(cell) < MAX_HEADING_LENGTH else None
    return int(re.sub(r"\D", "", match[1])) if match else None


def is_game_label(cell: str) -> bool:
    return bool(_GAME_LABEL.fullmatch(normalized(cell)))
