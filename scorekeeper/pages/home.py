"""The Play tab: the game under way, and the form that starts another."""

from collections import Counter
from typing import Any

from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from scorekeeper.clubs.choices import club_choices
from scorekeeper.clubs.known import clubs_context, clubs_run
from scorekeeper.clubs.results import club_of_a_rematch
from scorekeeper.engine.errors import ScorekeeperError
from scorekeeper.engine.players import name_key
from scorekeeper.engine.rules import read_rules_code
from scorekeeper.games.choices import (
    RulesChoice,
    classic_among,
    matching,
    offering,
    played_in,
    rules_choices,
    with_played,
)
from scorekeeper.games.forms.seating import SeatingForm, typed_seats
from scorekeeper.games.lists import latest_started, readable_games
from scorekeeper.games.looks import store_of
from scorekeeper.games.models import StoredGame
from scorekeeper.games.views.starting import SEATING_LIMITS, begin
from scorekeeper.pages.deleted import last_deleted
from scorekeeper.people.store import LookStore

KNOWN_NAMES = 8
GAMES_FOR_NAMES = 30


def start(request: HttpRequest) -> HttpResponse:
    posted = request.method == "POST"
    recent, choices = recent_games(request), home_choices(request)
    chosen = last_rules(recent, choices)
    choices, error = offering(choices, chosen), None
    try:
        if "rules" in request.GET:
            chosen = matching(choices, _linked(request))
            choices = offering(choices, chosen)
        if posted:
            sent = RulesChoice.coded(request.POST.get("rules", "classic"))
            chosen = matching([chosen, *choices], sent)
    except ScorekeeperError as unreadable:
        error = unreadable

    if posted:
        seating, team_target = SeatingForm(request.POST), "team_target" in request.POST
        if not error and seating.is_valid():
            rules = chosen.for_teams if seating.in_teams and team_target else chosen.rules
            return begin(request, seating, rules, chosen.own_name)
    else:
        seating, team_target = _first_seating(request, recent, chosen)

    context = SEATING_LIMITS | clubs_context(request) | _people(request, recent, seating)
    context |= {
        "choices": offering(choices, chosen),
        "chosen": chosen,
        "seating": seating,
        "team_target": team_target,
        "error": error,
        "just_deleted": last_deleted(request, request.GET.get("deleted", "")),
        "in_club": seating.in_club if posted else request.GET.get("club", last_club(recent)),
        "newcomer": not (recent or context["clubs"] or readable_games(request).exists()),
    }
    return render(request, "home/start.html", context, status=422 if posted or error else 200)


def _linked(request: HttpRequest) -> RulesChoice:
    query = request.GET
    return RulesChoice.coded(query["rules"], query.get("name", ""), teams="teams" in query)


def _first_seating(
    request: HttpRequest, recent: list[StoredGame], chosen: RulesChoice
) -> tuple[SeatingForm, bool]:
    """Fill in the players that the address asks for, and say if teams get their usual target."""
    query, last = request.GET, recent[0].summary if recent else None
    were_teams = bool(last and last.seats[0].team)
    if last and "again" in query:
        kept_target = were_teams and chosen.rules == read_rules_code(last.rules)
        return SeatingForm(seats=last.present, teams=were_teams), not kept_target
    teams = "teams" in query or (chosen.teams and were_teams)
    return SeatingForm(seats=typed_seats(query), teams=teams), True


def _people(request: HttpRequest, recent: list[StoredGame], seating: SeatingForm) -> dict[str, Any]:
    known, game = known_names(recent), _under_way(request)
    looks = LookStore.of_household(request).get([*(seat.name for seat in seating.typed), *known])
    return {
        "known_names": known,
        "last_seats": recent[0].summary.present if recent and not seating.typed else [],
        "looks": looks,
        "under_way": game,
        "game_looks": game and store_of(game).get(side.name for side in game.summary.sides),
    }


def recent_games(request: HttpRequest) -> list[StoredGame]:
    return list(latest_started(request)[:GAMES_FOR_NAMES])


def last_rules(recent: list[StoredGame], choices: list[RulesChoice]) -> RulesChoice:
    return played_in(recent[0], choices) if recent else classic_among(choices)


def home_choices(request: HttpRequest) -> list[RulesChoice]:
    """List the browser's choices of rules, with those of the clubs that it runs."""
    theirs = [choice for club in clubs_run(request) for choice in club_choices(club)]
    return with_played(rules_choices(request), theirs)


def last_club(recent: list[StoredGame]) -> str:
    """Give the running secret of the latest game's club, or a blank.

    It is only compared with the browser's own secrets, and must never be shown.
    """
    club = club_of_a_rematch(recent[0]) if recent else None
    return club.running_secret if club else ""


def known_names(games: list[StoredGame]) -> list[str]:
    """List those who play most, as their names were last spelled."""
    names = [seat.name for game in games for seat in game.summary.seats]
    spelled = {name_key(name): name for name in reversed(names)}
    return [spelled[key] for key, _ in Counter(map(name_key, names)).most_common(KNOWN_NAMES)]


def _under_way(request: HttpRequest) -> StoredGame | None:
    """Find the unfinished game that was played last."""
    abandoned = Q(revision=0) & ~Q(next_watching_secret="")  # a rematch that was never played
    games = readable_games(request).exclude(abandoned).filter(finished=False)
    return games.order_by("-updated", "-pk").first()
