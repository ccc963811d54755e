"""What the words around a sheet's numbers say. They are hints, which the numbers can overrule."""

import re
from enum import StrEnum
from functools import lru_cache

from scorekeeper.formats.cells import plain, read_number, read_score
from scorekeeper.tallies.dates import is_date


class Row(StrEnum):
    """What a row holds."""

    HEADING = "heading"
    TURNS = "turns"
    NEW_GAME = "new_game"  # turns, and the first of another game
    TOTALS = "totals"
    LEFT_OUT = "left_out"


class Column(StrEnum):
    """What a column holds."""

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
    Column.RULES,
    Column.SEATING,
    Column.BEFORE,
    Column.AFTER,
    Column.STAKES_DICE,
    Column.ID,
)
LONGEST_HEADING = 60
YEARS = range(1970, 2100)

_TOTAL = (
    "total totals totalt totalsumma sum summa slutsumma sluttsum subtotal tot σ ∑ = gesamt summe"
)
_RUNNING = "running cumulative cum accumulated balance far löpande løpende ställning stilling"
_PLAIN_POINTS = "points pts pt poäng poeng punkte pisteet puntos point + added gain gained"
_SCORE = "score scores scored banked bank"
_ROUND = (
    "round rounds rnd rd turn turns runda omgång varv runde omgang tur ronde manche roll slag kast"
)
_GAME = "game match parti omgångsspel spiel"
_ZILCH = "zilch zilched farkle farkled bust busted bom"
_WINNER = "winner won wins vinnare vinner vann vant"
_FIGURES = (
    "average avg mean median snitt medel gjennomsnitt best highest high place rank pos "
    "position placering plassering plats plass diff difference lead margin behind remaining needed "
    "target goal mål lost before previous prev start zilches farkles busts dice rolls throws count"
)
_REMARKS = "note notes comment comments remark remarks anteckning anteckningar notat notater"
_REMARKS += " kommentar kommentarer merknad merknader gift"
# The first that has one of a heading's words decides: "total after round" is a total.
_MEANINGS = [
    (meaning, frozenset(words.split()))
    for meaning, words in (
        (Column.LEFT_OUT, f"{_FIGURES} {_WINNER} {_REMARKS}"),
        (Column.RESULT, f"result resultat outcome {_ZILCH}"),
        (Column.PENALTY, "penalty penalties straff avdrag"),
        (Column.TOTAL, f"{_TOTAL} {_RUNNING}"),
        (Column.POINTS, f"{_PLAIN_POINTS} {_SCORE}"),
        (Column.DATE, "date datum dato time timestamp entered played when tid"),
        (Column.PLAYER, "player players name names who spelare namn spiller navn spieler joueur"),
        (Column.TEAM, "team lag"),
        (Column.PLAY, "play spel spill"),
        (Column.GAME, _GAME),
        (Column.ROUND, f"{_ROUND} # no nr number"),
    )
]
_FILLER = frozenset(
    [
        "after",
        "so",
        "this",
        "of",
        "the",
        "to",
        "per",
        "grand",
        "final",
        "new",
        "current",
        "end",
        "is",
        "id",
        "at",
        "num",
    ]
)
_KNOWN = _FILLER.union(*(words for _, words in _MEANINGS))


def _any_of(words: str) -> str:
    return "|".join(map(re.escape, words.split()))


_KIND = (
    rf"(?:(?:{_any_of(f'{_TOTAL} {_RUNNING} {_PLAIN_POINTS} {_SCORE} {_ROUND}')}|so|final)\b[ _]?)+"
)
_NAME_THEN_KIND = re.compile(rf"(?P<name>.+?)(?:['’]s)?[ :(\-]+(?P<kind>{_KIND}|[+=∑])[).:]?", re.I)
_KIND_THEN_NAME = re.compile(rf"(?P<kind>{_KIND})(?:for |för )?[ :(\-]*(?P<name>.+?)\)?", re.I)
_ORDINAL = r"(?!00)[0-9]{1,4}(?:st|nd|rd|th|:a|:e|\.)?"
_ROUND_LABEL = re.compile(
    rf"(?:{_any_of(_ROUND)}|r|t|#)?[ .#]*({_ORDINAL})(?: (?:{_any_of(_ROUND)}))?"
)
_GAME_LABEL = re.compile(rf"(?:{_any_of(_GAME)}|spel|spill)[ .#]*(?:no |nr )?[0-9]+\b.*")


def words_in(cell: str) -> list[str]:
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", cell[:LONGEST_HEADING])
    return re.findall(r"[^\W\d_]+|\d+|[#+=∑]", spaced.casefold())


@lru_cache(maxsize=16_384)
def meaning_of(cell: str) -> Column | None:
    if plain(cell) in EXPORTED:
        return Column(plain(cell))
    words = set(words_in(cell))
    return next((meaning for meaning, known in _MEANINGS if words & known), None)


@lru_cache(maxsize=16_384)
def is_heading(cell: str) -> bool:
    """Whether it is nothing but words of a heading, and so no name."""
    meaning = None if is_error(cell) else meaning_of(cell)
    return meaning is not None and (meaning in EXPORTED or _KNOWN.issuperset(words_in(cell)))


def is_error(cell: str) -> bool:
    """Such as #NAME?, which a spreadsheet makes of a name that begins like a formula."""
    return bool(re.fullmatch(r"#[A-Z/0]+[?!]|#N/A", cell))


def says_points(heading: str) -> bool:
    """A "score" may as well be a running total."""
    words = set(words_in(heading))
    plainly = words & set(f"{_PLAIN_POINTS} {_ROUND}".split())
    return meaning_of(heading) is Column.POINTS and bool(plainly) and "after" not in words


def flags_a_zilch(heading: str) -> bool:
    return bool(set(words_in(heading)) & set(_ZILCH.split()))


def is_total_label(cell: str) -> bool:
    final_score = plain(cell) in ("final", "final score", "slutresultat", "sluttresultat")
    return final_score or (is_heading(cell) and meaning_of(cell) is Column.TOTAL)


def is_figure_label(cell: str) -> bool:
    """Such as "Average" or "Winner: Åsa", which head a row that holds no turns."""
    first = cell.partition(":")[0]
    return is_heading(first) and (meaning_of(first) is Column.LEFT_OUT or flags_a_zilch(first))


def name_and_kind(cell: str) -> tuple[str, str] | None:
    """The two parts of "Åsa's total" or "Points (Åsa)"."""
    spaced = cell.replace("_", " ")
    if len(cell) > LONGEST_HEADING or is_heading(cell):
        return None
    match = _NAME_THEN_KIND.fullmatch(spaced) or _KIND_THEN_NAME.fullmatch(spaced)
    if match and meaning_of(match["kind"]) in (Column.POINTS, Column.TOTAL):
        return match["name"].strip(), match["kind"]
    return None


@lru_cache(maxsize=16_384)
def round_number(cell: str) -> int | None:
    """Of "3", "R3" or "Round 3"."""
    match = _ROUND_LABEL.fullmatch(plain(cell)) if len(cell) < LONGEST_HEADING else None
    return int(re.sub(r"\D", "", match[1])) if match else None


def is_game_label(cell: str) -> bool:
    return bool(_GAME_LABEL.fullmatch(plain(cell)))


def is_placeholder(name: str) -> bool:
    """Such as "Player 5", in a template's unused column."""
    *words, last = words_in(name) or [""]
    return last.isdigit() and meaning_of(" ".join(words)) is Column.PLAYER


@lru_cache(maxsize=16_384)
def is_score(cell: str) -> bool:
    """Rounds, counts and years are numbers too, but neither multiples of 50 nor large."""
    if not isinstance(score := read_score(cell), int):
        return score is not None
    return score % 50 == 0 or (100 < abs(score) < 100_000 and score not in YEARS)


@lru_cache(maxsize=16_384)
def is_name(cell: str) -> bool:
    labels = is_heading(cell) or is_game_label(cell) or is_date(cell)
    numeric = read_number(cell) is not None or round_number(cell) is not None
    return bool(cell) and not (labels or numeric or is_score(cell))
