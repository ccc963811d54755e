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
from .access import Table, for_scorers, whole_number


@for_scorers
def page(request: HttpRequest, table: Table) -> HttpResponse:
    error = None
    if request.method == "POST":
        try:
            table.enter(request, _action(request))
            return table.redirect()
        except ScorekeeperError as refused:
            error = refused
    game = table.history.game
    context = {
        "columns": Sheet(game).columns,
        "position": game.position,
        "joining": request.POST if request.POST.get("do") == "join" else {},
    }
    return table.render(request, "players/players.html", context, error)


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
def end_early(request: HttpRequest, table: Table) -> HttpResponse:
    error = None
    if request.method == "POST":
        try:
            table.enter(request, EndEarly())
            return table.redirect()
        except ScorekeeperError as refused:
            error = refused
    result = narration.result(table.history.game.position.ended("ended_early"))
    return table.render(request, "players/end.html", {"result": result}, error)


@for_scorers
def delete(request: HttpRequest, table: Table) -> HttpResponse:
    if request.method == "POST":
        services.delete(table.stored)
        return redirect("home")
    return table.render(request, "players/delete.html", {"sheet": Sheet(table.history.game)})
