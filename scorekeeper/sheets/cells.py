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
MOST_ROWS = 6000
MOST_COLUMNS = 100
_THE_END = "\uffff"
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
    # An open quote swallows the rest of the file without an error, and this last line with it.
    lines = io.StringIO(f"{content}\n{_THE_END}", newline=None)
    rows: list[Row] = []
    number = 0
    try:
        for raw in csv.reader(lines, delimiter=separator, skipinitialspace=True):
            number += 1
            if raw == [_THE_END]:
                return rows
            if not "".join(raw).strip() or raw[0].lower().startswith("sep="):
                continue
            if len(rows) == MOST_ROWS or any(raw[MOST_COLUMNS:]):
                raise Unreadable(text("Row {row}: the sheet is larger than any game.", row=number))
            rows.append(Row(number, [_unguarded(cell.strip()) for cell in raw[:MOST_COLUMNS]]))
    except csv.Error:
        number += 1
    raise Unreadable(text("Row {row} cannot be read; a quote may be left open.", row=number))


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
