"""A whole club as one file, and a new club out of such a file."""

from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import asdict
from datetime import date
from itertools import islice

from django.db import DatabaseError

from ...engine.errors import Unreadable
from ...engine.players import name_key
from ...engine.rules import read_rules, read_rules_code, rules_code
from ...engine.wording import quoted, text
from ...explain.records import RankBy
from ...sheets.club_file import (
    SavedClub,
    SavedMember,
    SavedNight,
    SavedSeason,
    SavedSitting,
    Status,
)
from ...sheets.game_file import NamedRules, SavedGame, write_archive
from .. import importing, services
from ..browsers import known_zone
from ..copies import Imported
from ..models import Club, Member, Night, NightTable, Sitting, StoredGame
from ..replay import histories_of
from . import changes, results
from .links import club_with
from .roster import Roster

GAMES_IN_MEMORY = 200


def write_club(club: Club) -> bytes:
    # What is referred to is read after what refers to it, as the club may change meanwhile.
    sittings = list(club.sittings.select_related("game").order_by("pk"))
    nights = list(club.nights.order_by("pk"))
    members = sorted(club.members.order_by("pk"), key=lambda member: bool(member.merged_into_id))
    place = {member.pk: at for at, member in enumerate(members)}
    night_place = {night.pk: at for at, night in enumerate(nights)}

    def saved_sitting(one: Sitting) -> SavedSitting:
        return SavedSitting(
            one.game.file_id if one.game else None,
            one.day.isoformat(),
            [(name, place.get(member)) for name, member in one.people],
            one.typed and [(place[member], total) for member, total in one.typed],
            read_rules_code(one.rules).as_dict() if one.typed else None,
            night_place.get(one.night_id or 0),
            one.number,
            one.table,
        )

    saved = SavedClub(
        club.name,
        club.zone,
        [SavedMember(m.name, Status(m.status), place.get(m.merged_into_id or 0)) for m in members],
        [SavedSeason(s.name, s.first.isoformat(), s.last.isoformat()) for s in club.seasons.all()],
        [_saved_night(night, place) for night in nights],
        list(map(saved_sitting, sittings)),
    )
    games = (
        SavedGame(game.file_id, game.started.isoformat(), history, game.updated.isoformat())
        for game, history in histories_of([one.game for one in sittings if one.game])
    )
    named = [NamedRules(r.name, read_rules(r.rules), r.teams) for r in club.saved_rules.all()]
    return write_archive(games, named, club=asdict(saved))


def _saved_night(night: Night, place: dict[int, int]) -> SavedNight:
    return SavedNight(
        night.day.isoformat(),
        night.rules,
        night.table_size,
        night.games,
        RankBy(night.rank_by),
        [place[member] for member in night.present],
        [[[place[member] for member in table] for table in tables] for tables in night.seatings],
        night.started,
    )


def restore(
    saved: SavedClub,
    rules: Sequence[NamedRules],
    games: Iterable[Imported],
    browser: str,
    secret: str = "",
    progress: Callable[[int], None] = lambda done: None,
) -> Club:
    """All or nothing, with new links. It gets `secret` last, so a repeat finds it only whole."""
    if secret and (club := club_with(secret)):
        if club.running_secret == secret:
            return club
        secret = ""
    club, rest = changes.found(saved.name, known_zone(saved.zone), ""), iter(games)
    stored: list[tuple[str, int]] = []
    try:
        while some := [(one, None) for one in islice(rest, GAMES_IN_MEMORY)]:
            stored += [(game.file_id, game.pk) for game in importing.store(some, browser)]
            progress(len(stored))
        _fill(club, saved, rules, dict(stored))
        with changes.changing(club):
            club.running_secret = secret or club.running_secret
            club.save(update_fields=["running_secret"])
    except BaseException:
        with suppress(DatabaseError):
            club.delete()
            importing.clear_away(StoredGame.objects.filter(pk__in=[pk for _, pk in stored]))
        raise
    return club


def _fill(club: Club, saved: SavedClub, rules: Sequence[NamedRules], games: dict[str, int]) -> None:
    if lacking := [one.game for one in saved.sittings if one.game and one.game not in games]:
        raise Unreadable(text("The file lacks the club’s game {id}.", id=quoted(lacking[0])))
    with changes.changing(club):
        members = _restore_members(club, saved.members)
        nights = [_restore_night(club, night, members) for night in saved.nights]
        for season in saved.seasons:
            club.seasons.create(**asdict(season))
        for named in {named.name: named for named in rules}.values():
            club.saved_rules.create(name=named.name, rules=named.rules.as_dict(), teams=named.teams)

    def sitting(one: SavedSitting) -> Sitting:
        return Sitting(
            club=club,
            game_id=games[one.game] if one.game else None,
            people=[(name, None if at is None else members[at]) for name, at in one.people],
            typed=one.typed and [(members[at], total) for at, total in one.typed],
            day=date.fromisoformat(one.day),
            rules=rules_code(read_rules(one.rules)) if one.rules else "",
            night=None if one.night is None else nights[one.night],
            number=one.number,
            table=one.table,
        )

    for some in changes.in_pieces(saved.sittings):
        with services.writing():
            results.count(list(map(sitting, some)), Roster(club))


def _restore_members(club: Club, saved: Sequence[SavedMember]) -> list[int]:
    made: dict[int, Member] = {}
    for at, one in sorted(enumerate(saved), key=lambda pair: pair[1].merged_into is not None):
        into = None if one.merged_into is None else made[one.merged_into]
        made[at] = club.members.create(
            name=one.name, key=name_key(one.name), status=one.status, merged_into=into
        )
    return [made[at].pk for at in range(len(saved))]


def _restore_night(club: Club, saved: SavedNight, members: Sequence[int]) -> Night:
    seatings = [[[members[at] for at in table] for table in tables] for tables in saved.seatings]
    present = [members[at] for at in saved.present]
    night = club.nights.create(**asdict(saved) | {"seatings": seatings, "present": present})
    count = max(map(len, seatings), default=0)
    NightTable.objects.bulk_create(NightTable(night=night, number=n + 1) for n in range(count))
    return night
