"""One turn of the sheet. Its address names the turn itself, since a correction can move it."""

from collections.abc import Callable
from functools import wraps

from django.http import Http404, HttpRequest, HttpResponse
from django.urls import reverse

from ...engine.errors import ScorekeeperError
from ...engine.notation import write_steps
from ...engine.record import Line
from ...engine.stack import oldest_first
from ...explain import narration
from ...sheets.cells import read_number
from ...sheets.sheet import MOST_NOTES, Cell
from ..camera import evidence
from ..forms.entries import EntryForm
from .access import Visit, for_watchers, is_swap, leave_for

TurnView = Callable[[HttpRequest, Visit, int], HttpResponse]


def about_a_turn(view: TurnView) -> TurnView:
    """Gives the view the number that the turn has now. Without `is`, the address's number holds."""

    @wraps(view)
    def followed(request: HttpRequest, visit: Visit, number: int) -> HttpResponse:
        if "is" not in request.GET:
            return view(request, visit, number)
        origin = read_number(request.GET["is"])
        if origin is not None and (now := visit.history.game.number_of(origin)):
            return view(request, visit, now)
        form = EntryForm(request.POST)
        if form.is_valid() and visit.made_by(form):
            return visit.leave_for(request, "sheet")
        if is_swap(request):
            page = reverse("turn", args=[visit.secret, number])
            return leave_for(request, f"{page}?{request.GET.urlencode()}")
        return visit.render(request, "sheet/gone.html", {})

    return followed


def naming(line: Line) -> str:
    """The query that keeps an address on this turn."""
    return f"?is={line.record.origin}"


@for_watchers
@about_a_turn
def page(request: HttpRequest, visit: Visit, number: int) -> HttpResponse:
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
    pictures = evidence.keys_of(visit.history, line)
    context = {
        "cell": cell,
        "by_camera": bool(pictures),
        "exhibits": evidence.exhibits(visit.stored, pictures),
        "line": line,
        "named": naming(line),
        "side": position.players[line.player].side,
        "total_before": line.before.side_of(line.player).total,
        "entered": write_steps(line.record.steps),
        "amendments": [
            (narration.amendment(change, position, line), change, write_steps(change.old_steps))
            for change in oldest_first(line.record.amendments)[-MOST_NOTES:]
        ],
    }
    return visit.render(request, "sheet/turn.html", context, error)
