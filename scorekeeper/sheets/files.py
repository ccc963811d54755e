"""The one door for files from outside: their size, their encoding and which kind they are."""

import codecs
import gzip
import io
import re
import zlib
from collections.abc import Iterator

from ..engine.errors import Unreadable
from ..engine.history import MOST_REWORKED_STEPS
from ..engine.rules import Rules
from ..engine.wording import text
from .audit import Audit
from .csv_import import read_csv
from .game_file import games_in, read_game, read_json, too_much
from .paper_layout import Cells

MOST_BYTES = 5 * 1024 * 1024
MOST_UNPACKED_BYTES = 50 * 1024 * 1024
MOST_GAMES = 5000
_GZIP = b"\x1f\x8b"


def read_games(data: bytes, rules: Rules, cells: Cells | None = None) -> Iterator[Audit]:
    """The games in a JSON game, a CSV sheet or an archive. `rules` apply if it states none."""
    if len(data) > MOST_BYTES:
        raise too_large()
    packed = data.startswith(_GZIP)
    content = decode(_unpacked(data) if packed else data)
    if not packed and not re.match(r'\s*[{[]|(?s:.{0,200})\{\s*"format"', content):
        yield read_csv(content, rules, cells)
        return
    games, reworked = games_in(read_json(content)), 0
    for number, document in enumerate(games, start=1):
        if number > MOST_GAMES or reworked > MOST_REWORKED_STEPS:
            raise too_much()
        try:
            audit = read_game(document, rules)
        except Unreadable as error:
            if len(games) == 1:
                raise
            raise Unreadable(
                text("Game {number}: {reason}", number=number, reason=error.reason)
            ) from None
        reworked += audit.history.reworked_steps
        yield audit


def too_large() -> Unreadable:
    return Unreadable(text("The file is over 5 MB, far more than a game needs."))


def decode(data: bytes) -> str:
    if not data.strip():
        raise Unreadable(text("The file is empty."))
    if data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0", b"%PDF")):
        raise Unreadable(text("This is a workbook or a PDF. Save the sheet as CSV and try again."))
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        encodings = ["utf-16"]
    elif b"\0" in data:
        encodings = ["utf-16-be" if data[::2].count(0) > data[1::2].count(0) else "utf-16-le"]
    else:
        encodings = ["utf-8", "cp1252"]
    for encoding in encodings:
        try:
            content = data.decode(encoding)
        except UnicodeDecodeError:
            continue
        if "\0" not in content:
            return content.lstrip("\ufeff").rstrip("\x1a")
    raise Unreadable(text("The file is not text in UTF-8, UTF-16 or Windows-1252."))


def _unpacked(data: bytes) -> bytes:
    try:
        content = gzip.GzipFile(fileobj=io.BytesIO(data)).read(MOST_UNPACKED_BYTES + 1)
    except (OSError, EOFError, zlib.error):
        raise Unreadable(text("The packed file is damaged.")) from None
    if len(content) > MOST_UNPACKED_BYTES:
        raise too_much()
    return content
