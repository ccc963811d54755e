"""Starting a game by tapping members. The shell holds this page too, for a phone to use alone."""

from typing import Any

from django.http import HttpRequest, HttpResponse

from ....engine.rules import read_rules_code
from ....engine.wording import text
from ....sheets.club_file import Status
from ...choices import RulesChoice, club_choices, with_played
from ...clubs.roster import Roster
from ...forms.seating import SeatingForm
from ...models import Club
from ...models.clubs import LATEST_FIRST
from ..home import SEATING_LIMITS, begin
from .access import ClubVisit, for_hosts


def start_context(club: Club) -> dict[str, Any]:
    choices = club_choices(club)
    chosen = choices[0]
    if last := club.sittings.filter(table=0).order_by(*LATEST_FIRST).first():
        rules = read_rules_code(last.rules)
        choices = with_played(choices, [RulesChoice(text("Last played"), rules)])
        chosen = next(choice for choice in choices if choice.rules == rules)
    return {
        "club_secret": club.running_secret,
        "club_name": club.name,
        "known_names": [member.name for member in Roster(club).people(Status.MEMBER)],
        "seating": SeatingForm(club=club.running_secret, teams=chosen.teams),
        "choices": choices,
        "chosen": chosen,
    }


@for_hosts
def page(request: HttpRequest, visit: ClubVisit) -> HttpResponse:
    context: dict[str, Any] = start_context(visit.club) | SEATING_LIMITS | {"team_target": True}
    if request.method != "POST":
        return visit.render("clubs/start.html", context)
    seating, chosen = SeatingForm(request.POST), RulesChoice.coded(request.POST.get("rules", ""))
    for_teams = "team_target" in request.POST
    if seating.is_valid():
        rules = chosen.for_teams if seating.in_teams and for_teams else chosen.rules
        return begin(request, seating, rules)
    same = (choice for choice in context["choices"] if choice.start_code == chosen.start_code)
    context |= {
        "seating": seating,
        "team_target": for_teams,
        "chosen": next(same, context["chosen"]),
    }
    return visit.render("clubs/start.html", context, status=422)
