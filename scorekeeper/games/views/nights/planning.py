"""A club's nights, and the plan of one."""

from typing import Any

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_POST

from ....engine.rules import PRESETS, Rules, read_rules, rules_code
from ....engine.wording import text
from ....explain.records import RankBy
from ....explain.settings import title
from ....sheets.club_file import Status
from ...choices import RulesChoice, club_choices, with_played
from ...clubs import members
from ...forms.fields import cleaned
from ...forms.nights import GAMES, TABLE_SIZES, NightForm, PlanForm
from ...limits import count_new_game
from ...models import Night
from ...nights import hosting
from ..clubs.access import ClubVisit, for_hosts, for_members
from ..history import GAMES_PER_PAGE

USUAL = Night(
    rules=PRESETS["ten_rounds"].as_dict(), table_size=4, games=3, rank_by=RankBy.POINTS.value
)


@for_members
def every(request: HttpRequest, visit: ClubVisit) -> HttpResponse:
    page = Paginator(visit.club.nights.all(), GAMES_PER_PAGE).get_page(request.GET.get("page"))
    return visit.render("nights/nights.html", {"page": page})


def plan_context(visit: ClubVisit, night: Night) -> dict[str, Any]:
    rules: Rules = read_rules(night.rules)
    choices = with_played(club_choices(visit.club), [RulesChoice(title(rules), rules)])
    return {
        "plan": night,
        "choices": choices,
        "chosen": rules_code(rules),
        "rules_name": next(choice.name for choice in choices if choice.rules == rules),
        "table_sizes": TABLE_SIZES,
        "game_counts": GAMES,
    }


@for_hosts
def new(request: HttpRequest, visit: ClubVisit) -> HttpResponse:
    club = visit.club
    if request.method != "POST":
        context = plan_context(visit, club.nights.first() or USUAL)
        context |= {"day": club.today(), "members": visit.roster.people(Status.MEMBER)}
        return visit.render("nights/new.html", context)
    sent = cleaned(form := NightForm(request.POST, visit.roster))
    count_new_game(request)
    people = dict.fromkeys(one.pk for one in [*sent["member"], *members.admit(club, sent["names"])])
    return visit.to("night", hosting.open_night(club, sent["key"], list(people), **form.plan()).pk)


@require_POST
@for_hosts
def replan(request: HttpRequest, visit: ClubVisit, night: int) -> HttpResponse:
    cleaned(form := PlanForm(request.POST))
    hosting.replan(visit.club, night, **form.plan())
    return visit.to(
        "night", night, saying=text("The plan is saved. A new table size takes a new draw.")
    )


@require_POST
@for_hosts
def delete(request: HttpRequest, visit: ClubVisit, night: int) -> HttpResponse:
    hosting.delete(visit.club, night)
    return visit.to("nights", saying=text("The night is deleted. Its games stay in the club."))
