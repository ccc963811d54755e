"""A club's name, seasons and rules, its file, and its end."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from ....engine.players import read_name
from ....engine.wording import text
from ...browsers import browser_of
from ...choices import club_choices, rules_choices
from ...clubs import changes, files, links
from ...forms.clubs import SeasonForm, read_id
from ...forms.fields import cleaned
from ...lanes import Lane, step_aside
from ...limits import count_download
from ..downloads import file_name, game_file
from .access import ClubVisit, for_hosts

GAMES_IN_AN_UPLOAD = 1500


@for_hosts
def page(request: HttpRequest, visit: ClubVisit) -> HttpResponse:
    club = visit.club
    if request.method == "POST":
        changes.rename(club, read_name(request.POST.get("name")))
        return visit.to("club_settings", saying=text("The name is saved."))
    own = [choice for choice in club_choices(club) if choice.saved]
    context = {
        "seasons": club.seasons.all(),
        "year": str(club.today().year),
        "saved": list(zip(club.saved_rules.all(), own, strict=False)),
        "offered": [one for one in rules_choices(request) if one.saved and one not in own],
        "is_large": club.sittings.count() > GAMES_IN_AN_UPLOAD,
    }
    return visit.render("clubs/settings.html", context)


@require_POST
@for_hosts
def seasons(request: HttpRequest, visit: ClubVisit) -> HttpResponse:
    if "remove" in request.POST:
        changes.remove_season(visit.club, read_id(request.POST["remove"]))
        return visit.to("club_settings", saying=text("The season is removed. Its games stay."))
    changes.save_season(visit.club, **cleaned(SeasonForm(request.POST)))
    return visit.to("club_settings", saying=text("The season is saved."))


@require_POST
@for_hosts
def rules(request: HttpRequest, visit: ClubVisit) -> HttpResponse:
    changes.remove_rules(visit.club, read_id(request.POST.get("remove", "")))
    wanted = request.POST.get("add")
    changes.save_rules(
        visit.club, [c for c in rules_choices(request) if c.saved and c.name == wanted]
    )
    return visit.to("club_settings", saying=text("Saved."))


@require_POST
@for_hosts
def recount(request: HttpRequest, visit: ClubVisit) -> HttpResponse:
    count_download(request)
    step_aside(request, Lane.FILES)
    changes.recount(visit.club)
    return visit.to("club_settings", saying=text("Every result is counted anew from its game."))


@for_hosts
def download(request: HttpRequest, visit: ClubVisit) -> HttpResponse:
    count_download(request)
    step_aside(request, Lane.FILES)
    return game_file(files.write_club(visit.club), file_name(visit.club.name, visit.club.today()))


@require_POST
@for_hosts
def dissolve(request: HttpRequest, visit: ClubVisit) -> HttpResponse:
    changes.dissolve(visit.club, browser_of(request))
    response = redirect("games")
    links.let_go(request, response, visit.club)
    return response
