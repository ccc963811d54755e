"""Storing what a file holds: all of it or none."""

from collections.abc import Iterable, Sequence
from datetime import datetime
from enum import StrEnum
from itertools import count

from ..engine.actions import write_action
from ..engine.players import LONGEST_NAME, name_key
from ..engine.rules import read_rules
from ..sheets.game_file import NamedRules, SavedGame, new_id
from . import services
from .copies import Brings, Copy, Imported, Outline
from .models import KnownGame, SavedRules, StoredEntry, StoredGame
from .replay import history_of


class IfKnown(StrEnum):
    """What becomes of a game that the browser has already."""

    LEAVE = ""
    UPDATE = "update"
    ANOTHER = "another"


def prepared(saved: SavedGame, *, has_id: bool = True) -> Imported:
    outline = Outline.of(saved.history)
    game = services.unsaved(saved.history, file_id=saved.id)
    if saved.started:
        game.started = datetime.fromisoformat(saved.started)
    played = outline.entries[-1].at if outline.entries else None
    if latest := saved.updated or played or saved.started:
        game.updated = datetime.fromisoformat(latest)
    return Imported(game, outline, has_id)


def store(
    imported: Iterable[tuple[Imported, Copy | None]],
    browser: str,
    *,
    if_known: IfKnown = IfKnown.LEAVE,
    saved_rules: Sequence[NamedRules] = (),
    first_secret: str = "",
) -> list[StoredGame]:
    """A form that gives the first new game its secret stores nothing when it is sent again."""
    games = []
    with services.writing():
        if first_secret and (stored := StoredGame.by_secret(first_secret)):
            if stored.scoring_secret == first_secret:
                return [stored]
            first_secret = ""
        for one, copy in imported:
            if copy and _serves(copy, one, if_known):
                games.append(copy.stored)
                continue
            if copy and if_known is IfKnown.UPDATE:
                _take_the_place(one.game, copy.stored, browser)
            elif copy:
                one.game.file_id = new_id()
            one.game.scoring_secret, first_secret = first_secret or one.game.scoring_secret, ""
            games.append(_insert(one, browser))
        _restore_rules(saved_rules, browser)
    return games


def _serves(copy: Copy, one: Imported, if_known: IfKnown) -> bool:
    """Whether the stored game will do, once the file's further entries are added to it."""
    if if_known is not IfKnown.UPDATE or copy.brings is Brings.NOTHING:
        return if_known is not IfKnown.ANOTHER
    before = after = history_of(copy.stored)
    if one.outline.brings(Outline.of(before)) is not Brings.MORE:
        return False
    for entry in one.outline.entries[before.revision :]:
        after = after.enter(entry.action, entry.at)
    return services.append(copy.stored, before, after, remember=False)


def _take_the_place(game: StoredGame, old: StoredGame, browser: str) -> None:
    """A log is never rewritten, so the old version stays whole at its own links."""
    game.file_id, game.started = old.file_id, old.started
    KnownGame.objects.filter(browser=browser, game__file_id=old.file_id).delete()


def _insert(one: Imported, browser: str) -> StoredGame:
    game = one.game
    game.save()
    KnownGame.objects.create(browser=browser, game=game)
    StoredEntry.objects.bulk_create(
        StoredEntry(
            game=game, revision=number, action=write_action(entry.action), at=entry.at or ""
        )
        for number, entry in enumerate(one.outline.entries, start=1)
    )
    return game


def _restore_rules(restored: Sequence[NamedRules], browser: str) -> None:
    """Other rules of the same name stay, and the restored ones get a number."""
    rows = SavedRules.objects.filter(browser=browser) if restored else ()
    taken = {name_key(row.name): (read_rules(row.rules), row.teams) for row in rows}
    for named in restored:
        own = (named.rules, named.teams)
        names = (f"{named.name[: LONGEST_NAME - 4]} {n}" if n > 1 else named.name for n in count(1))
        name = next(name for name in names if taken.get(name_key(name), own) == own)
        if name_key(name) not in taken:
            taken[name_key(name)] = own
            rules = named.rules.as_dict()
            SavedRules.objects.create(browser=browser, name=name, rules=rules, teams=named.teams)
