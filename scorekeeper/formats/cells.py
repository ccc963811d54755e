"""What people write in a spreadsheet's cells."""

import re
import unicodedata
from decimal import Decimal
from functools import lru_cache

LONGEST_SCORE = 40
_FORMULA = re.compile(r"'*[=+\-@＝＋－＠]")
SCORE_WORDS = {
    word: meaning
    for meaning, words in {
        "zilch": "zilch|farkle|farkled|bust|bom|noll|null|f|x|×|-|--|–|—|−|/",
        "over": "over|över",
        "skip": "skip|pass|passar|passer|står över|står over",
    }.items()
    for word in words.split("|")
}


def as_text(value: str) -> str:
    """Keep a spreadsheet from taking somebody's text for a formula. `unguarded` undoes it."""
    return f"'{value}" if _FORMULA.match(value) else value


def unguarded(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and _FORMULA.match(cell) else cell


def plain(cell: str) -> str:
    return " ".join(cell.casefold().replace("_", " ").split()).rstrip(":. ")


def read_number(cell: str) -> int | None:
    """A whole number in any usual dress. Points have no decimals, so 1.050 is 1 050."""
    return _number(cell) if 0 < len(cell) <= LONGEST_SCORE else None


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


def read_score(cell: str) -> int | str | None:
    """Points, "zilch", "over" or "skip"; None for anything else."""
    return SCORE_WORDS.get(plain(cell)) or read_number(cell)
