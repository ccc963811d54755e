"""The page that starts a game by tapping members. The offline shell holds a copy of it."""

from collections import Counter
from typing import Any

from django.db.models import Count
from django.http import HttpRequest, HttpResponse

from scorekeeper.clubs.choices import club_choices
from scorekeeper.clubs.looks import store_of
from scorekeeper.clubs.models import Club, Result
from scorekeeper.clubs.order import LATEST_FIRST
from scorekeeper.clubs.roster import Roster
from scorekeeper.clubs.views.access import ClubAccess, for_hosts
from scorekeeper.clubs.views.pools import sums_many_games
from scorekeeper.formats.club_file import MemberStatus
from scorekeeper.games.choices import RulesChoice, classic_among, matching, offering, played_in
from scorekeeper.games.forms.seating import SeatingForm
from scorekeeper.games.views.starting import SEATING_LIMITS, begin
from scorekeeper.web.routing import Pool, runs_in

MOST_MEMBERS_SHOWN = 12  # the others are found by searching
GAMES_FOR_REGULARS = 200


def start_context(club: Club) -> dict[str, Any]:
    choices = club_choices(club)
    played = club.club_games.filter(table=0, game__isnull=False).select_related("game")
    last = played.order_by(*LATEST_FIRST).first()
    at_first = choices[0] if choices[0].saved else classic_among(choices)
    chosen = played_in(last.game, choices) if last and last.game else at_first
    return {
        "club_secret": club.running_secret,
        "club_name": club.name,
        "known_names": _regulars_first(club),
        "seating": SeatingForm(club=club.running_secret, teams=chosen.teams),
        "choices": offering(choices, chosen),
        "chosen": chosen,
    }


def _regulars_first(club: Club) -> list[str]:
    """List the members by how many of the club's latest games they played, and then by name."""
    roster, latest = Roster(club), club.club_games.order_by("-pk")[:GAMES_FOR_REGULARS]
    results = Result.objects.filter(club_game__in=latest.values("pk"))
    games: Counter[int] = Counter()
    for member, count in results.values_list("member").annotate(Count("pk")):
        games[roster[member].pk] += count
    members = sorted(roster.people(MemberStatus.MEMBER), key=lambda member: -games[member.pk])
    return [member.name for member in members]


@for_hosts
@runs_in(Pool.LARGE, when=sums_many_games)
def page(request: HttpRequest, access: ClubAccess) -> HttpResponse:
    context: dict[str, Any] = start_context(access.club) | SEATING_LIMITS
    context |= {
        "team_target": True,
        "most_members_shown": MOST_MEMBERS_SHOWN,
        "looks": store_of(access.club).get(context["known_names"][:MOST_MEMBERS_SHOWN]),
    }
    if request.method != "POST":
        return access.render("clubs/start.html", context)
    seating, for_teams = SeatingForm(request.POST), "team_target" in request.POST
    chosen = matching(context["choices"], RulesChoice.coded(request.POST.get("rules", "")))
    if seating.is_valid():
        rules = chosen.for_teams if seating.in_teams and for_teams else chosen.rules
        return begin(request, seating, rules, chosen.own_name)
    context |= {"seating": seating, "team_target": for_teams, "chosen": chosen}
    context["choices"] = offering(context["choices"], chosen)
    return access.render("clubs/start.html", context, status=422)
