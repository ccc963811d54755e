"""Real life at the table: names, latecomers, leaving, ending early and deleting."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from ...engine.actions import Action, ComeBack, EndEarly, Join, Leave, Rename
from ...engine.errors import ScorekeeperError, Unreadable
from ...engine.players import read_name
from ...engine.wording import quoted, text
from ...explain import narration
from ...sheets.sheet import Sheet
from .. import services
from .access import Visit, for_scorers, whole_number


@for_scorers
def page(request: HttpRequest, visit: Visit) -> HttpResponse:
    error = None
    if request.method == "POST":
        try:
            visit.enter(request, _action(request))
            return visit.redirect()
        except ScorekeeperError as refused:
            error = refused
    game = visit.history.game
    context = {
        "columns": Sheet(game).columns,
        "position": game.position,
        "joining": request.POST if request.POST.get("do") == "join" else {},
    }
    return visit.render(request, "players/players.html", context, error)


def _action(request: HttpRequest) -> Action:
    form = request.POST
    match form.get("do"):
        case "join":
            team = form.get("team", "").strip()
            seat = whole_number(request, "seat")
            return Join(read_name(form.get("name")), seat, team and read_name(team))
        case "rename":
            return Rename(whole_number(request, "player"), read_name(form.get("name")))
        case "leave":
            return Leave(whole_number(request, "player"))
        case "come_back":
            return ComeBack(whole_number(request, "player"))
    raise Unreadable(text("{entry} is not an entry in a game.", entry=quoted(form.get("do", ""))))


@for_scorers
def end_early(request: HttpRequest, visit: Visit) -> HttpResponse:
    error = None
    if request.method == "POST":
        try:
            visit.enter(request, EndEarly())
            return visit.redirect()
        except ScorekeeperError as refused:
            error = refused
    result = narration.result(visit.history.game.position.ended("ended_early"))
    return visit.render(request, "players/end.html", {"result": result}, error)


@for_scorers
def delete(request: HttpRequest, visit: Visit) -> HttpResponse:
    if request.method == "POST":
        services.delete(visit.stored)
        return redirect("home")
    return visit.render(request, "players/delete.html", {"sheet": Sheet(visit.history.game)})
