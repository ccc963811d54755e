"""The cells of a spreadsheet: splitting a file into them, and what people write in them."""

import csv
import io
import re
import unicodedata
from dataclasses import dataclass
from decimal import Decimal

from ..engine.errors import Unreadable
from ..engine.wording import text

SEPARATORS = ",;\t"
_FORMULA = re.compile(r"'*[=+\-@＝＋－＠]")


def _words(**spellings: str) -> dict[str, str]:
    return {word: meaning for meaning, words in spellings.items() for word in words.split("|")}


HEADERS = _words(
    round="round|rounds|rnd|#|no|nr|runda|omgång|runde|omgang",
    player="player|players|name|spelare|namn|spiller|navn",
    team="team|lag",
    play="play|spel|spill",
    result="result|resultat",
    points="points|score|poäng|poeng",
    penalty="penalty|straff|avdrag",
    total="total|running total|totalt|summa|sum",
    note="note|notes|comment|comments|anteckning|anteckningar|notat|notater|kommentar",
    rules="rules",
    seating="seating",
    before="before",
    after="after",
    stakes_dice="stakes dice",
)
SCORE_WORDS = _words(
    zilch="zilch|farkle|bust|bom|noll|null|x|×|-|–|—|−",
    over="over|över",
    skip="skip|pass|passar|passer|står över|står over",
)
_TOTAL_LABEL = re.compile(r"(grand |final )?(totals?|totalt|sum|summa|slutsumma|sluttsum)")


@dataclass(frozen=True, slots=True)
class Row:
    number: int  # as a spreadsheet shows it
    cells: list[str]

    def __getitem__(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""


def as_text(value: str) -> str:
    """Keep a spreadsheet from taking somebody's text for a formula. `split` undoes it."""
    return f"'{value}" if _FORMULA.match(value) else value


def split(content: str, separator: str) -> list[Row]:
    """The rows that hold anything."""
    rows, number = [], 0
    reader = csv.reader(
        io.StringIO(content, newline=None), delimiter=separator, skipinitialspace=True
    )
    try:
        for number, raw in enumerate(reader, start=1):
            cells = [_unguarded(cell.strip()) for cell in raw]
            if any(cells) and not cells[0].lower().startswith("sep="):
                rows.append(Row(number, cells))
    except csv.Error:
        raise Unreadable(
            text("Row {row} cannot be read; a quote may be left open.", row=number + 1)
        ) from None
    return rows


def _unguarded(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and _FORMULA.match(cell) else cell


def plain(cell: str) -> str:
    return " ".join(cell.casefold().replace("_", " ").split()).rstrip(":. ")


def is_total_label(cell: str) -> bool:
    return bool(_TOTAL_LABEL.fullmatch(plain(cell)))


def read_number(cell: str) -> int | None:
    """A whole number in any usual dress. Points have no decimals, so 1.050 is 1 050."""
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
