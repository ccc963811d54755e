"""Keeps the `Result` rows, which standings are summed from, in step with a club's games.

The functions that write must be called inside `writing`.
"""

from collections.abc import Sequence
from datetime import date
from zoneinfo import ZoneInfo

from scorekeeper.clubs.models import Club, ClubGame, Result
from scorekeeper.clubs.roster import STRANGER, Roster
from scorekeeper.engine.players import name_key
from scorekeeper.explain.figures import PlayerStats
from scorekeeper.explain.records import counted, typed_in
from scorekeeper.formats.club_file import MemberStatus
from scorekeeper.games.models import StoredGame

RESULT_FIELDS = ("place", "won", "total", "turns", "points", "best_turn", "zilches", "rounds_alone")


def names_in(game: StoredGame) -> list[str]:
    """List the players' names by player index."""
    return [player.name for player in game.summary.players]


def club_of_a_rematch(previous: StoredGame) -> Club | None:
    """Find the club that a rematch belongs to. A night's has none: only the host starts those."""
    return Club.objects.filter(club_games__game=previous, club_games__table=0).first()


def members_at(club_game: ClubGame, roster: Roster) -> list[int | None]:
    """List the member that each player of a club's game is now, by player index."""
    if not club_game.game:
        return []
    tables = club_game.night.seatings[club_game.number - 1] if club_game.night else []
    others = (table for number, table in enumerate(tables, start=1) if number != club_game.table)
    elsewhere = {roster[member].pk for table in others for member in table}
    names, starters = names_in(club_game.game), len(club_game.game.seats)
    return roster.match_members(names, club_game.people, starters, elsewhere)


def people_of_a_rematch(game: StoredGame) -> list[tuple[str, int | None]]:
    """Give a rematch's names the members that they stood for in the game before."""
    before = ClubGame.objects.filter(game=game.rematch_of).first() if game.rematch_of else None
    members = {name_key(name): member for name, member in before.people} if before else {}
    keys = map(name_key, names_in(game))
    return [(key, members[key]) if key in members else ("", None) for key in keys]


def stats_by_member(
    club_game: ClubGame, members: Sequence[int | None]
) -> list[tuple[int, PlayerStats]]:
    """List each member's figures in a finished game. An unfinished game gives none."""
    if club_game.typed:
        totals = typed_in([(str(member), total) for member, total in club_game.typed])
        return [(int(player.name), player) for player in counted(totals)]
    if not (club_game.game and club_game.game.finished):
        return []
    players = club_game.game.summary.figures
    by_name = {player.name: member for player, member in zip(players, members, strict=True)}
    return [(member, one) for one in counted(players) if (member := by_name[one.name])]


def save_with_results(
    club_games: Sequence[ClubGame], roster: Roster, strangers: MemberStatus = MemberStatus.GUEST
) -> None:
    """Save club games, and rewrite their `Result` rows. New names get the status `strangers`."""
    results = []
    for club_game in club_games:
        members = members_at(club_game, roster)
        if game := club_game.game:
            names = names_in(game)
            members = [
                roster.add(name, strangers).pk if member == STRANGER else member
                for name, member in zip(names, members, strict=True)
            ]
            club_game.people = list(zip(names, members, strict=True))
            club_game.rules = game.summary.rules
            club_game.day = day_in(roster.club, game) if not club_game.table else club_game.day
        club_game.save()
        for member, player in stats_by_member(club_game, members):
            kept = {name: int(getattr(player, name)) for name in RESULT_FIELDS}
            own = {"member_id": member, "day": club_game.day, "typed_in": player.typed_in}
            results.append(Result(club_game=club_game, **own, **kept))
    Result.objects.filter(club_game__in=club_games).delete()
    Result.objects.bulk_create(results)


def day_in(club: Club, game: StoredGame) -> date:
    own = game.summary.date
    return date.fromisoformat(own) if own else game.started.astimezone(ZoneInfo(club.zone)).date()


def lock_and_read(**which: object) -> list[ClubGame]:
    """Lock the club games that match, and then read them.

    In that order, the later of two writers sees the changes of both.
    """
    ids = ClubGame.objects.select_for_update(of=["self"]).filter(**which).order_by("pk")
    if not (found := list(ids.values_list("pk", flat=True))):
        return []
    return list(ClubGame.objects.filter(pk__in=found).select_related("club", "game", "night"))


def update_for(game: StoredGame) -> None:
    """Rewrite a game's results after it has ended, changed since, or been taken up again."""
    for club_game in lock_and_read(game=game):
        save_with_results([club_game], Roster(club_game.club))


def hand_over(old: StoredGame, new: StoredGame) -> None:
    """Put another version of a game in its place in its club."""
    ClubGame.objects.filter(game=old).update(game=new)
    update_for(new)
