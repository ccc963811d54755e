"""Reading and writing single cells of a spreadsheet."""

import re
import unicodedata
from datetime import datetime
from decimal import Decimal
from functools import lru_cache

MAX_SCORE_LENGTH = 40
YEARS = range(1970, 2100)
_FORMULA = re.compile(r"'*[=+\-@＝＋－＠]")
_SPELLED_OUT = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue"})


def unaccented(word: str) -> str:
    letters = unicodedata.normalize("NFD", word.replace("ł", "l"))
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


def spellings(words: str, separator: str = " ") -> str:
    """Add how each word is typed without accents: "wurfe" and "wuerfe" for "würfe"."""
    forms = (words, unaccented(words), words.translate(_SPELLED_OUT))
    return separator.join(dict.fromkeys(separator.join(forms).split(separator)))


SCORE_WORDS = {
    word: meaning
    for meaning, words in (
        ("zilch", "zilch|farkle|farkled|bust|bom|noll|null|f|z|x|×|✗|✕|*|-|--|–|—|−|/"),
        ("zilch", "niete|macke|fehlwurf|nichts|raté|tour raté|croix|rien|nul|zéro"),
        ("zilch", "fallo|falló|cero|skucha|pudło"),
        ("over", "over|över|drüber|dépassé|trop|se pasa|se pasó|pasado|za dużo"),
        ("skip", "skip|pass|passar|passer|står över|står over"),
        ("skip", "aussetzen|ausgesetzt|setzt aus|passe|passé|saltar|saltado|salta|paso|pasa|pas"),
    )
    for word in spellings(words, "|").split("|")
}


def escape_formula(value: str) -> str:
    """Put an apostrophe before text that a spreadsheet would take for a formula."""
    return f"'{value}" if _FORMULA.match(value) else value


def unescape_formula(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and _FORMULA.match(cell) else cell


def normalized(cell: str) -> str:
    words = unicodedata.normalize("NFC", cell).casefold().replace("_", " ")
    return " ".join(words.split()).rstrip(":.! ")


def read_number(cell: str) -> int | None:
    """Read a whole number in any usual format. Points have no decimals, so 1.050 is 1 050."""
    return _number(cell) if 0 < len(cell) <= MAX_SCORE_LENGTH else None


@lru_cache(maxsize=16_384)
def _number(cell: str) -> int | None:
    word = re.sub(r"[\s'’]", "", unicodedata.normalize("NFKC", cell))
    word = re.sub(r"^[−–]", "-", re.sub(r"^\((.*)\)$|^([0-9.,]+)-$", r"-\1\2", word))
    if match := re.fullmatch(r"([-+]?[1-9][0-9]{0,2}([.,])[0-9]{3}(?:\2[0-9]{3})?)([.,]0+)?", word):
        return int(match[1].replace(match[2], ""))
    if not re.fullmatch(r"[-+]?[0-9]{1,12}([.,][0-9]{0,12})?([eE]\+?0?[0-9])?", word):
        return None
    value = Decimal(word.replace(",", "."))
    return int(value) if value == int(value) else None


def read_zoned_time(cell: str) -> datetime | None:
    """Read an ISO 8601 time, if it has a time zone and a usable year."""
    try:
        moment = datetime.fromisoformat(cell)
    except ValueError:
        return None
    return moment if moment.tzinfo and 1970 < moment.year < 9000 else None


def read_score(cell: str) -> int | str | None:
    """Read a turn's score: its points, "zilch", "over" or "skip", or else None."""
    return SCORE_WORDS.get(normalized(cell)) or read_number(cell)
