"""Making a club, and changing what it holds."""

import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from datetime import date
from typing import TypeVar

from django.db.models import F, QuerySet

from ...engine.errors import Refusal, Unreadable
from ...engine.players import name_key
from ...engine.wording import quoted, text
from ...sheets.club_file import Status
from .. import services
from ..choices import RulesChoice
from ..importing import SECONDS_TO_LET_OTHERS_WRITE
from ..models import Club, KnownGame, Result, Sitting, StoredGame, new_secret
from ..replay import histories_of
from . import results
from .roster import Roster

T = TypeVar("T")
GAMES_AT_ONCE = 40
MOST_SEASONS = 200


@contextmanager
def changing(club: Club) -> Iterator[None]:
    """One change at a time, and none by a link that has been replaced since it was opened."""
    with services.writing():
        same_link = Club.objects.filter(pk=club.pk, running_secret=club.running_secret)
        if not same_link.update(revision=F("revision") + 1):
            raise Club.DoesNotExist
        yield


def in_pieces(many: Sequence[T]) -> Iterator[Sequence[T]]:
    """For a transaction each, with room between them for the tables' moves."""
    for start in range(0, len(many), GAMES_AT_ONCE):
        time.sleep(SECONDS_TO_LET_OTHERS_WRITE if start else 0)
        yield many[start : start + GAMES_AT_ONCE]


def found(name: str, zone: str, secret: str) -> Club:
    """Sent twice with one secret, it makes one club."""
    with services.writing():
        if not secret or Club.objects.filter(showing_secret=secret).exists():
            secret = new_secret()
        defaults = {"name": name, "zone": zone}
        return Club.objects.get_or_create(running_secret=secret, defaults=defaults)[0]


def rename(club: Club, name: str) -> None:
    with changing(club):
        Club.objects.filter(pk=club.pk).update(name=name)


def without_known_copies(club: Club, games: QuerySet[StoredGame]) -> QuerySet[StoredGame]:
    own = dict(StoredGame.objects.filter(sitting__club=club).values_list("file_id", "revision"))
    offered = games.values_list("pk", "file_id", "revision")
    return games.exclude(pk__in=[pk for pk, id, entries in offered if entries <= own.get(id, -1)])


def add_games(club: Club, games: Sequence[int], strangers: Status) -> int:
    """Those that no club has. Of copies, the club keeps the one with the most entries."""
    added = 0
    # A guest who has no games left is as new as a stranger.
    unseen = list(
        club.members.filter(status=Status.GUEST, results=None).values_list("pk", flat=True)
    )
    for some in in_pieces(games):
        with changing(club):
            locked = list(StoredGame.objects.select_for_update().filter(pk__in=some))
            taken = set(Sitting.objects.filter(game__in=locked).values_list("game", flat=True))
            free = [game for game in locked if game.pk not in taken]
            copies = results.locked(club=club, game__file_id__in=[game.file_id for game in free])
            by_id = {one.game.file_id: one for one in copies if one.game}
            changed = {}
            for game in sorted(free, key=lambda game: some.index(game.pk)):
                sitting = by_id.setdefault(game.file_id, Sitting(club=club))
                if not sitting.game or game.revision > sitting.game.revision:
                    sitting.game, changed[game.file_id] = game, sitting
            results.count(list(changed.values()), Roster(club), strangers)
            club.members.filter(pk__in=unseen, results__isnull=False).update(status=strangers)
            added += len(changed)
    return added


def take_out(club: Club, sitting: Sitting, browser: str) -> None:
    """The game is not lost: it goes to this browser's own."""
    with changing(club):
        if sitting.game_id:
            KnownGame.objects.get_or_create(browser=browser, game_id=sitting.game_id)
        sitting.delete()


def say_who_played(club: Club, sitting: Sitting, members: Sequence[int | None]) -> None:
    with changing(club):
        roster = Roster(club)
        for own in results.locked(pk=sitting.pk):
            names = results.names_in(own.game) if own.game else []
            if len(names) != len(members) or any(one and one not in roster for one in members):
                raise Unreadable(text("The game has changed meanwhile. Reload the page."))
            people = [roster[member] for member in members if member]
            if twice := [person for person in people if people.count(person) > 1]:
                raise Unreadable(text("{name} cannot have two seats.", name=twice[0].name))
            own.people = list(zip(names, members, strict=True))
            results.count([own], roster)


def recount(club: Club) -> None:
    """Every result again, from the logs."""
    for some in in_pieces(list(club.sittings.values_list("pk", flat=True))):
        replayed = list(histories_of(list(StoredGame.objects.filter(sitting__in=some))))
        with changing(club):
            for game, history in replayed:
                if not history.stopped:
                    unmoved = StoredGame.objects.filter(pk=game.pk, revision=history.revision)
                    unmoved.update(summary=services.summary_of(history), finished=history.game.over)
            results.count(results.locked(pk__in=some), Roster(club))


def save_season(club: Club, name: str, first: date, last: date) -> None:
    with changing(club):
        seasons = {name_key(season.name): season for season in club.seasons.all()}
        if same := seasons.get(name_key(name)):
            if (same.first, same.last) != (first, last):
                reason = text(
                    "There is a season {name} already. Remove it, or use another name.",
                    name=quoted(same.name),
                )
                raise Unreadable(reason)
        elif len(seasons) >= MOST_SEASONS:
            raise Refusal("too_long", text("A club can have {most} seasons.", most=MOST_SEASONS))
        else:
            club.seasons.create(name=name, first=first, last=last)


def save_rules(club: Club, choices: Sequence[RulesChoice]) -> None:
    with changing(club):
        for choice in choices:
            others = club.saved_rules.exclude(name=str(choice.name))
            if others.count() >= services.MOST_SAVED_RULES:
                reason = text(
                    "The club has no room for {name}. Remove other rules first.",
                    name=quoted(choice.name),
                )
                raise Refusal("too_long", reason)
            values = {"rules": choice.rules.as_dict(), "teams": choice.teams}
            club.saved_rules.update_or_create(name=str(choice.name), defaults=values)


def remove_season(club: Club, season: int) -> None:
    with changing(club):
        club.seasons.filter(pk=season).delete()


def remove_rules(club: Club, rules: int) -> None:
    with changing(club):
        club.saved_rules.filter(pk=rules).delete()


def dissolve(club: Club, browser: str) -> None:
    """Its games go to this browser's own."""
    with changing(club):
        games = club.sittings.exclude(game=None).values_list("game", flat=True)
        known = [KnownGame(browser=browser, game_id=game) for game in games]
        KnownGame.objects.bulk_create(known, ignore_conflicts=True)
        Result.objects.filter(member__club=club).delete()
        club.delete()
