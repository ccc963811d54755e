"""Opens a file from outside: checks its size, tells its kind, and passes it to its reader.

for audit in open_file(data, default_rules, {}).games():
    print(audit.history.game, audit.findings)
"""

import gzip
import io
import locale
import re
import zlib
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from scorekeeper.engine.errors import Unreadable
from scorekeeper.engine.rules import Rules, nearest_preset
from scorekeeper.engine.wording import text
from scorekeeper.explain.looks import Look
from scorekeeper.explain.settings import PRESET_ORIGINS
from scorekeeper.formats.audit import Audit
from scorekeeper.formats.club_file import SavedClub, read_club
from scorekeeper.formats.game_file import (
    NamedRules,
    count_steps,
    game_documents,
    read_game,
    read_json,
    read_saved_rules,
    too_much_to_restore,
)
from scorekeeper.formats.looks_list import read_looks
from scorekeeper.spreadsheets.workbooks import ZIP, read_workbook
from scorekeeper.spreadsheets.worksheets import read_csv
from scorekeeper.tallies.blocks import Overrides
from scorekeeper.tallies.reading import BlockReading, read_tallies

MAX_BYTES = 5 * 1024 * 1024
MAX_UNPACKED_BYTES = 50 * 1024 * 1024
MAX_GAMES = 5000
MAX_STEPS = MAX_REWORKED_IN_ALL = 1_000_000
_GZIP = b"\x1f\x8b"
_OLD_WORKBOOK = b"\xd0\xcf\x11\xe0"
_PDF = b"%PDF"
# A file does not say which of these it is in, so the user is shown which one was taken.
OLD_ENCODINGS = {"cp1252": "Windows-1252", "cp1250": "Windows-1250", "mac_roman": "MacRoman"}
# A language's code, or a locale as POSIX or Windows names it: "pl", "pl_PL", "Polish_Poland.1250".
_CENTRAL_EUROPEAN = re.compile(r"(?:pl|cs|sk|hu|sl|hr|ro)(?![a-z])|.*\.1250$")


@dataclass(frozen=True, slots=True)
class FileContents:
    """What a game file, an archive or a spreadsheet holds."""

    rules: Rules  # for games that state none
    documents: list[Any] = field(default_factory=list)
    readings: list[BlockReading] = field(default_factory=list)
    saved_rules: list[NamedRules] = field(default_factory=list)
    club: SavedClub | None = None
    looks: dict[str, Look] = field(default_factory=dict)  # by name
    encoding: str | None = None  # a tally's, if it is one of the `OLD_ENCODINGS`

    def games(self) -> Iterator[Audit]:
        """Check and yield the games. This works only once: an archive is too large to keep."""
        for reading in self.readings:
            if reading.problem:
                raise reading.problem
        for reading in self.readings:
            yield from reading.games
        steps = sum(map(count_steps, self.documents))
        if len(self.documents) > MAX_GAMES or (len(self.documents) > 1 and steps > MAX_STEPS):
            raise too_much_to_restore()
        reworked = 0
        for number, document in enumerate(self.documents, start=1):
            if reworked > MAX_REWORKED_IN_ALL:
                raise too_much_to_restore()
            audit = self._game(number, document)
            self.documents[number - 1] = None
            reworked += audit.history.reworked_steps
            yield audit

    @property
    def count(self) -> int:
        return len(self.documents) + sum(len(reading.games) for reading in self.readings)

    def _game(self, number: int, document: Any) -> Audit:
        try:
            return read_game(document, self.rules)
        except Unreadable as error:
            if len(self.documents) == 1:
                raise
            raise Unreadable(
                text("Game {number}: {reason}", number=number, reason=error.reason)
            ) from None


def open_file(data: bytes, rules: Rules, overrides: Overrides) -> FileContents:
    if len(data) > MAX_BYTES:
        raise too_large()
    if data.startswith(ZIP):
        return FileContents(rules, readings=read_tallies(read_workbook(data), rules, overrides))
    packed = data.startswith(_GZIP)
    expected = overrides.get("encoding", "")
    if expected not in OLD_ENCODINGS:
        expected = encoding_for(rules, locale.setlocale(locale.LC_CTYPE))
    content, encoding = decode(_unpacked(data) if packed else data, expected)
    if packed or re.match(r'\s*[{[]|(?s:.{0,200})\{\s*"format"', content):
        document = read_json(content)
        return FileContents(
            rules,
            game_documents(document),
            [],
            read_saved_rules(document),
            read_club(document),
            read_looks(document),
        )
    readings = read_tallies([read_csv(content, rules.point_scale)], rules, overrides)
    games = [audit for reading in readings for audit in reading.games]
    if encoding and games:
        games[0].remarks.append(
            text(
                "The text was read as {encoding}. Check that the names look right.",
                encoding=OLD_ENCODINGS[encoding],
            )
        )
    return FileContents(rules, readings=readings, encoding=encoding)


def encoding_for(rules: Rules, *languages: str) -> str:
    """Name the encoding in which Excel saves a CSV for someone with these rules and languages.

    The bytes cannot tell: “Jędrek” in Windows-1250 is “Jêdrek” in Windows-1252.
    """
    _, played_in = PRESET_ORIGINS.get(nearest_preset(rules)[0], (None, ()))
    return "cp1250" if any(map(_CENTRAL_EUROPEAN.match, (*languages, *played_in))) else "cp1252"


def decode(data: bytes, expected: str = "cp1252") -> tuple[str, str | None]:
    """Return a text file's content, and its encoding if that is one of the `OLD_ENCODINGS`.

    `expected` is the one of those to try first.
    """
    from charset_normalizer import from_bytes

    if not data.strip():
        raise Unreadable(text("The file is empty."))
    if data.startswith((_OLD_WORKBOOK, _PDF)):
        raise Unreadable(
            text("This is a PDF, or an old or locked spreadsheet. Save it as .xlsx, .ods or CSV.")
        )
    # With no sample to judge (`chunk_size=0`), the first encoding that fits the bytes wins. A few
    # names are too little to judge by: the library would take UTF-8's “★Bo★” for Windows-1252.
    match = from_bytes(
        data,
        cp_isolation=["utf_8", "utf_16", expected, "mac_roman"],
        steps=1,
        chunk_size=0,
        preemptive_behaviour=False,
    ).best()
    if match is None or "\0" in (content := str(match)):
        raise Unreadable(
            text("This file can’t be read as text. Save it as .xlsx, or as CSV in UTF-8.")
        )
    encoding = match.encoding if match.encoding in OLD_ENCODINGS else None
    return content.lstrip("\ufeff").rstrip("\x1a"), encoding


def too_large() -> Unreadable:
    return Unreadable(text("The file is over 5 MB, far more than a game needs."))


def _unpacked(data: bytes) -> bytes:
    try:
        content = gzip.GzipFile(fileobj=io.BytesIO(data)).read(MAX_UNPACKED_BYTES + 1)
    except (OSError, EOFError, zlib.error):
        raise Unreadable(text("This file is damaged and can’t be unpacked.")) from None
    if len(content) > MAX_UNPACKED_BYTES:
        raise too_much_to_restore()
    return content
