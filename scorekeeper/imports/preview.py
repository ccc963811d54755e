"""What an import would come to, for the page that asks before anything is stored."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace

from scorekeeper.engine.history import History
from scorekeeper.engine.wording import Text
from scorekeeper.explain.settings import title
from scorekeeper.exports.sheet import MARKS, Sheet
from scorekeeper.formats.audit import Audit
from scorekeeper.formats.game_file import saved_game
from scorekeeper.games.models import StoredGame
from scorekeeper.imports.duplicates import Copy, Difference, Imported, recognise
from scorekeeper.imports.progress import Progress
from scorekeeper.imports.storing import prepared
from scorekeeper.tallies.files import Contents

MAX_LISTED = 30
MAX_LISTED_OF_AN_ARCHIVE = 3  # nothing about those was guessed


@dataclass(frozen=True, slots=True)
class Listed:
    number: int  # in the file, from 1
    game: StoredGame
    audit: Audit  # without its entries, which would not all fit in memory
    sheet: Sheet | None  # of a file's only game

    @classmethod
    def of(cls, number: int, game: StoredGame, audit: Audit, *, alone: bool) -> "Listed":
        played = audit.history.game
        bare = replace(audit, history=History.start(played.rules, played.seats))
        return cls(number, game, bare, Sheet(played) if alone else None)

    @property
    def rules(self) -> Text | str:
        return title(self.audit.history.game.rules)


@dataclass(slots=True)
class Preview:
    imported: list[Imported] = field(default_factory=list)
    copies: list[Copy | None] = field(default_factory=list)
    listed: list[Listed] = field(default_factory=list)  # the first games, and those with faults
    faults: int = 0
    playable: bool = True
    saved_rules: int = 0
    marks = MARKS.values()

    @classmethod
    def of(cls, contents: Contents, known: Iterable[StoredGame], progress: Progress) -> "Preview":
        preview = cls(saved_rules=len(contents.saved_rules))
        most = MAX_LISTED if contents.readings else MAX_LISTED_OF_AN_ARCHIVE
        for number, audit in enumerate(contents.games(), start=1):
            one = prepared(saved_game(audit), has_id=audit.id is not None)
            preview.imported.append(one)
            first_to_stop_it = preview.playable and not audit.playable
            if first_to_stop_it or len(preview.listed) < most + MAX_LISTED * bool(audit.findings):
                preview.listed.append(Listed.of(number, one.game, audit, alone=contents.count == 1))
            progress.note(number, games=contents.count)
            preview.faults += len(audit.findings)
            preview.playable &= audit.playable
        if preview.playable:
            preview.copies = recognise(preview.imported, known)
        return preview

    @property
    def only(self) -> Listed | None:
        return self.listed[0] if len(self.imported) == 1 else None

    @property
    def unlisted(self) -> int:
        return len(self.imported) - len(self.listed)

    @property
    def new(self) -> int:
        return self.copies.count(None)

    @property
    def known(self) -> list[StoredGame]:
        return [copy.stored for copy in self.copies if copy]

    @property
    def changed(self) -> int:
        return sum(copy.brings is not Difference.NOTHING for copy in self.copies if copy)
