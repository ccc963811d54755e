"""Reading a list of people that is typed, or pasted from a spreadsheet or an e-mail."""

import re

from scorekeeper.engine.errors import Unreadable
from scorekeeper.engine.players import name_key, read_name
from scorekeeper.engine.wording import quoted, text
from scorekeeper.formats.cells import spellings

E_MAIL = re.compile(r"[^\s,;@]{1,70}@[^\s,;@.]{1,70}\.[^\s,;@]+")
HEADINGS = spellings(
    "name|first name|namn|förnamn|navn|fornavn|vorname|nachname|nom|prénom|nombre"
    "|nombre y apellidos|imię|nazwisko|imię i nazwisko",
    "|",
).split("|")


def read_names(typed: str) -> list[str]:
    """Read names one to a line, or on one line with commas.

    A line may have several columns. Those with words make the name, such as a first and a last
    name. E-mail addresses, numbers and a row of headings are left out.
    """
    rows = [line for line in typed.splitlines() if line.strip()]
    if len(rows) == 1:
        rows = _names_across(rows[0])
    elif rows and name_key(_cells(rows[0])[0]) in HEADINGS:
        del rows[0]
    names = [read_name(_name_in(row)) for row in rows]
    seen: set[str] = set()
    for name in names:
        if name_key(name) in seen:
            raise listed_twice(name)
        seen.add(name_key(name))
    return names


def listed_twice(name: str) -> Unreadable:
    reason = text(
        "{name} is on the list twice. If they are two people, add a last name or an initial.",
        name=name,
    )
    return Unreadable(reason)


def _cells(row: str) -> list[str]:
    return [cell.strip(' "') for cell in re.split("[\t,;]", row)]


def _words_in(row: str) -> list[str]:
    """List the cells that have letters, without their e-mail addresses."""
    return [cell for cell in _cells(E_MAIL.sub("", row)) if any(map(str.isalpha, cell))]


def _names_across(line: str) -> list[str]:
    """Split a single line into names. A spreadsheet's row with two cells of words is one name."""
    words = _words_in(line)
    if "\t" in line or E_MAIL.search(line):
        return words if len(words) > (2 if "\t" in line else 0) else [line]
    return [cell for cell in _cells(line) if cell]


def _name_in(row: str) -> str:
    if words := _words_in(row):
        return (", " if ", " in row and "\t" not in row else " ").join(words)
    if E_MAIL.search(row):
        raise Unreadable(text("{line} has no name.", line=quoted(" ".join(row.split()))))
    return " ".join(row.split())
