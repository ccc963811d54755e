"""Sums a club's standings and its members' careers from the `Result` rows."""

from dataclasses import dataclass
from datetime import date
from functools import cache
from itertools import groupby

from django.db.models import Count, Sum

from scorekeeper.clubs.models import LATEST_FIRST, Member, Result, Season
from scorekeeper.clubs.results import RESULT_FIELDS
from scorekeeper.clubs.roster import Roster
from scorekeeper.engine.rules import read_rules_code
from scorekeeper.explain.careers import Career, FinishedGame, career
from scorekeeper.explain.figures import PlayerStats
from scorekeeper.explain.records import RankBy, RankingRow, ranked
from scorekeeper.formats.club_file import MemberStatus


@dataclass(frozen=True, slots=True)
class Period:
    first: date | None = None
    last: date | None = None
    season: Season | None = None

    @classmethod
    def from_season(cls, season: Season) -> "Period":
        return cls(season.first, season.last, season)

    @property
    def days(self) -> tuple[date, date]:
        return self.first or date.min, self.last or date.max


@dataclass(frozen=True, slots=True)
class Standings:
    rows: list[tuple[RankingRow, Member]]
    guests: list[Member]  # who played, and are not ranked
    unchecked: int  # games whose totals were typed in


def standings(roster: Roster, period: Period, by: RankBy) -> Standings:
    own = Result.objects.filter(member__in=roster.club.members.all(), day__range=period.days)
    sums = own.values_list("member").annotate(games=Count("*"), wins=Sum("won"), sum=Sum("total"))
    rows: dict[Member, RankingRow] = {}
    for member, games, wins, points in sums:
        row = rows.setdefault(roster[member], RankingRow(roster[member].name))
        row.games += games
        row.wins += wins
        row.points += int(points)
    guests = [one for one in rows if one.status == MemberStatus.GUEST]
    guests.sort(key=lambda one: one.key)
    members = {member.name: member for member in rows if member.status != MemberStatus.GUEST}
    in_order = ranked((rows[member] for member in members.values()), by)
    typed = roster.club.club_games.filter(typed__isnull=False, day__range=period.days)
    return Standings([(row, members[row.name]) for row in in_order], guests, typed.count())


def career_of(member: Member, roster: Roster, period: Period) -> Career:
    own = Result.objects.filter(member__in=roster.ids_of(member), day__range=period.days)
    everyone = Result.objects.filter(club_game__in=own.values("club_game")).order_by(
        *(f"-club_game__{field[1:]}" for field in LATEST_FIRST)
    )
    rows = everyone.values_list(
        "club_game", "day", "club_game__rules", "member", "typed_in", *RESULT_FIELDS
    )
    rules_of = cache(read_rules_code)
    games = (
        FinishedGame(
            club_game, day, rules_of(rules), [_figures(roster, *row[3:]) for row in players]
        )
        for (club_game, day, rules), players in groupby(rows, key=lambda row: row[:3])
    )
    return career(member.name, games)


def _figures(
    roster: Roster, member: int, typed: bool, place: int, won: int, *rest: int
) -> PlayerStats:
    figures = dict(zip(RESULT_FIELDS[2:], rest, strict=True))
    return PlayerStats(roster[member].name, place, bool(won), **figures, typed_in=typed)
