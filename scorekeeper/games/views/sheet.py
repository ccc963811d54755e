"""The score sheet, and one turn of it in full."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from ...engine.actions import Undo
from ...engine.errors import ScorekeeperError
from ...engine.notation import write_steps
from ...explain import narration
from ...explain.settings import title
from ...sheets.sheet import MARKS, Cell
from ..forms.entries import EntryForm
from .access import Visit, for_scorers, for_watchers


@for_watchers
def page(request: HttpRequest, visit: Visit) -> HttpResponse:
    return _render_sheet(request, visit)


@require_POST
@for_scorers
def undo(request: HttpRequest, visit: Visit) -> HttpResponse:
    try:
        visit.enter(EntryForm(request.POST), lambda _: [Undo()])
    except ScorekeeperError as error:
        return _render_sheet(request, visit, error)
    return redirect("sheet", visit.secret)


def _render_sheet(
    request: HttpRequest, visit: Visit, error: ScorekeeperError | None = None
) -> HttpResponse:
    history = visit.history
    context = {
        "sheet": visit.sheet,
        "marks": MARKS.values(),
        "started": visit.stored.started,
        "rules_title": title(history.game.rules),
        "to_undo": history.done and narration.told(history.done.top),
    }
    return visit.render(request, "sheet/sheet.html", context, error)


@for_watchers
def turn(request: HttpRequest, visit: Visit, number: int) -> HttpResponse:
    return render_turn(request, visit, number)


def cell_at(visit: Visit, number: int) -> Cell:
    game = visit.history.game
    if not 1 <= number <= game.position.turns:
        raise Http404
    line = game.line(number)
    return Cell(line, game.name(line.player))


def render_turn(
    request: HttpRequest, visit: Visit, number: int, error: ScorekeeperError | None = None
) -> HttpResponse:
    cell, position = cell_at(visit, number), visit.history.game.position
    line = cell.line
    context = {
        "cell": cell,
        "line": line,
        "side": position.players[line.player].side,
        "total_before": line.before.side_of(line.player).total,
        "entered": write_steps(line.record.steps),
        "amendments": [
            (narration.amendment(change, position), change, write_steps(change.old_steps))
            for change in line.record.amendments
        ],
    }
    return visit.render(request, "sheet/turn.html", context, error)
