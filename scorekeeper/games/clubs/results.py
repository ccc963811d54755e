"""Keeping the rows that standings are summed from true to the games. All of it within `writing`."""

from collections.abc import Sequence
from datetime import date
from zoneinfo import ZoneInfo

from ...engine.players import name_key
from ...explain.figures import Figures
from ...explain.records import counted, typed_in
from ...sheets.club_file import Status
from ..models import Club, Result, Sitting, StoredGame
from .roster import STRANGER, Roster

KEPT = ("place", "won", "total", "turns", "points", "best_turn", "zilches", "rounds_alone")


def names_in(game: StoredGame) -> list[str]:
    """By player. An older summary has them only once the game is finished."""
    if "players" in game.summary:
        return [name for name, _ in game.summary["players"]]
    return [player["name"] for player in game.summary.get("figures", ())]


def members_at(sitting: Sitting, roster: Roster) -> list[int | None]:
    """Who each player of its game is, as the game stands now."""
    if not sitting.game:
        return []
    tables = sitting.night.seatings[sitting.number - 1] if sitting.night else []
    others = (table for number, table in enumerate(tables, start=1) if number != sitting.table)
    elsewhere = {roster[member].pk for table in others for member in table}
    names, starters = names_in(sitting.game), len(sitting.game.seats)
    return roster.who_is_who(names, sitting.people, starters, elsewhere)


def people_of_a_rematch(game: StoredGame) -> list[tuple[str, int | None]]:
    """Its names stand for the members that they stood for in the game before."""
    before = Sitting.objects.filter(game=game.rematch_of).first() if game.rematch_of else None
    members = {name_key(name): member for name, member in before.people} if before else {}
    keys = map(name_key, names_in(game))
    return [(key, members[key]) if key in members else ("", None) for key in keys]


def outcome(sitting: Sitting, members: Sequence[int | None]) -> list[tuple[int, Figures]]:
    """Of a finished game, for each member that it counts for."""
    if sitting.typed:
        totals = typed_in([(str(member), total) for member, total in sitting.typed])
        return [(int(player.name), player) for player in counted(totals)]
    if not (sitting.game and sitting.game.finished):
        return []
    players = [Figures(**player) for player in sitting.game.summary["figures"]]
    by_name = {player.name: member for player, member in zip(players, members, strict=True)}
    return [(member, one) for one in counted(players) if (member := by_name[one.name])]


def count(sittings: Sequence[Sitting], roster: Roster, strangers: Status = Status.GUEST) -> None:
    results = []
    for sitting in sittings:
        members = members_at(sitting, roster)
        if game := sitting.game:
            names = names_in(game)
            members = [
                roster.add(name, strangers).pk if member == STRANGER else member
                for name, member in zip(names, members, strict=True)
            ]
            sitting.people = list(zip(names, members, strict=True))
            sitting.rules = game.summary["rules"]
            sitting.day = day_in(roster.club, game) if not sitting.table else sitting.day
        sitting.save()
        for member, player in outcome(sitting, members):
            kept = {name: int(getattr(player, name)) for name in KEPT}
            own = {"member_id": member, "day": sitting.day, "typed_in": player.typed_in}
            results.append(Result(sitting=sitting, **own, **kept))
    Result.objects.filter(sitting__in=sittings).delete()
    Result.objects.bulk_create(results)


def day_in(club: Club, game: StoredGame) -> date:
    own = game.summary.get("date")
    return date.fromisoformat(own) if own else game.started.astimezone(ZoneInfo(club.zone)).date()


def locked(**which: object) -> list[Sitting]:
    """Locked before their games are read, so that of two writers the later sees both changes."""
    ids = Sitting.objects.select_for_update(of=["self"]).filter(**which).order_by("pk")
    if not (found := list(ids.values_list("pk", flat=True))):
        return []
    return list(Sitting.objects.filter(pk__in=found).select_related("club", "game", "night"))


def follow(game: StoredGame) -> None:
    """The game has ended, has changed since, or has been taken up again."""
    for sitting in locked(game=game):
        count([sitting], Roster(sitting.club))


def hand_over(old: StoredGame, new: StoredGame) -> None:
    """Another version of the game takes its place."""
    Sitting.objects.filter(game=old).update(game=new)
    follow(new)


def forget(game: StoredGame) -> None:
    """What the host has typed outlives a table's own game."""
    Sitting.objects.filter(game=game, typed__isnull=True).delete()
