"""A file's bytes as text. Spreadsheets save in several encodings, and never say which."""

import codecs
import re
import unicodedata

from scorekeeper.engine.errors import Unreadable
from scorekeeper.engine.wording import text

ONE_BYTE = {"cp1252": "Windows-1252", "mac_roman": "MacRoman"}
ENOUGH_TO_TELL = 20_000
_USUAL_SIGNS = "\u00a0–—×‘’“”…"
_VOWELS = "aeiouy"


def decode(data: bytes) -> tuple[str, str | None]:
    """The text, and the name of its encoding where that had to be guessed."""
    if not data.strip():
        raise Unreadable(text("The file is empty."))
    if data.startswith((b"\xd0\xcf\x11\xe0", b"%PDF")):
        raise Unreadable(
            text("This is an old or locked workbook, or a PDF. Save it as .xlsx, .ods or CSV.")
        )
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        unicode = "utf-16"
    elif b"\0" in data:
        unicode = "utf-16-be" if data[::2].count(0) > data[1::2].count(0) else "utf-16-le"
    else:
        unicode = "utf-8"
    if (content := _decoded(data, unicode)) is not None:
        return content, None
    readings = [(_decoded(data, codec), name) for codec, name in ONE_BYTE.items()]
    # Only a Mac ends its lines with a bare return.
    if re.search(b"\r(?!\n)", data):
        readings.reverse()
    if readable := [(content, name) for content, name in readings if content is not None]:
        return min(readable, key=lambda reading: _oddities(reading[0]))
    raise Unreadable(text("The file is not text in UTF-8, UTF-16, Windows-1252 or MacRoman."))


def _decoded(data: bytes, codec: str) -> str | None:
    try:
        content = data.decode(codec)
    except UnicodeDecodeError:
        return None
    return None if "\0" in content else content.lstrip("\ufeff").rstrip("\x1a")


def _oddities(content: str) -> int:
    """The wrong encoding makes Pär "PŠr" or "P‰r", and Björn "Bjšrn"."""
    padded = f" {content[:ENOUGH_TO_TELL]} "
    places = (match.start() for match in re.finditer(r"[^\x00-\x7f]", padded))
    return sum(_is_odd(*padded[at - 1 : at + 2]) for at in places)


def _is_odd(before: str, letter: str, after: str) -> bool:
    if unicodedata.category(letter) not in ("Ll", "Lu"):
        if letter not in _USUAL_SIGNS or (letter in "‘“" and before.isalpha()):
            return True
        return letter not in "\u00a0’" and (
            after.isalpha() or (before.isalpha() and letter in "–—×")
        )
    if not (before.isalpha() or after.isalpha()):
        return True
    if letter in "šžŠŽ" and not {before.lower(), after.lower()} & set(_VOWELS):
        return True
    if letter.isupper():
        return before.islower() or (before.isupper() and after.islower())
    return not before.isalpha() and before in ' ,;\t\r\n"' and letter not in "åäöøæ"
