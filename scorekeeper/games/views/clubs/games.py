"""A club's games. They are shown under the club's own link, so that showing gives no other away."""

from collections.abc import Iterable
from typing import Any

from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from ....engine.errors import Unreadable
from ....engine.rules import read_rules_code
from ....engine.wording import plural, text
from ....explain.settings import title
from ....sheets.club_file import Status
from ....sheets.sheet import Sheet
from ...browsers import browser_of
from ...clubs import changes, results
from ...forms.clubs import AddingGamesForm, read_id
from ...forms.fields import cleaned
from ...lanes import step_aside_if_long
from ...models import Sitting, StoredGame
from ...models.clubs import LATEST_FIRST
from ...replay import history_of
from ..access import Visit
from ..exports import printed
from ..history import GAMES_PER_PAGE
from .access import ClubVisit, for_hosts, for_members
from .founding import free_games, ids_of

MOST_OFFERED = 100


def typed_totals(visit: ClubVisit, sitting: Sitting) -> list[tuple[str, int]]:
    totals = ((visit.roster[member].name, total) for member, total in sitting.typed or ())
    return sorted(totals, key=lambda one: -one[1])


def listed(visit: ClubVisit, sittings: Iterable[Sitting]) -> list[tuple[Sitting, Any]]:
    """Each with its sides and their totals, the best first."""
    return [
        (one, typed_totals(visit, one) if one.typed or not one.game else one.game.summary["sides"])
        for one in sittings
    ]


@for_members
def every(request: HttpRequest, visit: ClubVisit) -> HttpResponse:
    sittings = visit.club.sittings.select_related("game").order_by(*LATEST_FIRST)
    page = Paginator(sittings, GAMES_PER_PAGE).get_page(request.GET.get("page"))
    return visit.render("clubs/games.html", {"page": page, "sittings": listed(visit, page)})


@for_hosts
def add(request: HttpRequest, visit: ClubVisit) -> HttpResponse:
    # A copy of a game that the club has is offered only if it goes further.
    games = changes.without_known_copies(visit.club, free_games(request))
    if request.method != "POST":
        return visit.render(
            "clubs/add.html", {"games": games[:MOST_OFFERED], "count": games.count()}
        )
    sent = cleaned(AddingGamesForm(request.POST))
    if not sent["every"]:
        if not sent["game"]:
            raise Unreadable(text("Tick the games to add."))
        games = games.filter(pk__in=list(map(read_id, sent["game"])))
    strangers = Status.MEMBER if sent["admit"] else Status.GUEST
    added = changes.add_games(visit.club, ids_of(request, games), strangers)
    return visit.to(
        "club_games", saying=plural("{n} game is added.", "{n} games are added.", added)
    )


def _sitting(visit: ClubVisit, sitting: int) -> Sitting:
    return visit.club.sittings.select_related("game", "night").get(pk=sitting)


@for_members
def page(request: HttpRequest, visit: ClubVisit, sitting: int) -> HttpResponse:
    own = _sitting(visit, sitting)
    context: dict[str, Any] = {
        "sitting": own,
        "typed": typed_totals(visit, own),
        "rules_title": title(read_rules_code(own.rules)),
    }
    if own.game:
        step_aside_if_long(request, own.game.revision)
        history, members = history_of(own.game), results.members_at(own, visit.roster)
        sheet, people = (
            Sheet(history.game, history.stopped),
            (m and visit.roster[m] for m in members),
        )
        context |= {
            "sheet": sheet,
            "marks": sheet.legend,
            "players": list(zip(results.names_in(own.game), people, strict=True)),
            "people": visit.roster.people(),
        }
    return visit.render("clubs/game.html", context)


@for_members
def pdf(request: HttpRequest, visit: ClubVisit, sitting: int) -> HttpResponse:
    if not (game := _sitting(visit, sitting).game):
        raise Http404
    return printed(request, Visit(game, "", history_of(game)))


@for_hosts
def open_game(request: HttpRequest, visit: ClubVisit, sitting: int) -> HttpResponse:
    """In one query, or a link replaced meanwhile would give the game's new one."""
    game = StoredGame.objects.get(sitting=sitting, sitting__club__running_secret=visit.secret)
    return redirect("game", game.scoring_secret)


@require_POST
@for_hosts
def who_played(request: HttpRequest, visit: ClubVisit, sitting: int) -> HttpResponse:
    members = [read_id(member) or None for member in request.POST.getlist("member")]
    changes.say_who_played(visit.club, _sitting(visit, sitting), members)
    return visit.to("club_game", sitting, saying=text("Saved."))


@require_POST
@for_hosts
def take_out(request: HttpRequest, visit: ClubVisit, sitting: int) -> HttpResponse:
    if own := visit.club.sittings.filter(pk=sitting).first():
        changes.take_out(visit.club, own, browser_of(request))
    return visit.to("club_games", saying=text("The game is taken out of the club."))
