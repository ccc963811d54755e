"""The page of one turn.

A correction can renumber turns, so an address also names its turn by the revision that began it
(`?is=`).
"""

from collections.abc import Callable
from functools import wraps

from django.http import Http404, HttpRequest, HttpResponse
from django.urls import reverse

from scorekeeper.engine.errors import ScorekeeperError
from scorekeeper.engine.record import Line
from scorekeeper.engine.stack import oldest_first
from scorekeeper.explain import narration
from scorekeeper.exports.sheet import MAX_NOTES, Cell
from scorekeeper.formats.cells import read_number
from scorekeeper.games.forms.entries import EntryForm
from scorekeeper.games.signals import collect, turn_context
from scorekeeper.games.views.access import GameAccess, for_watchers
from scorekeeper.web.responses import is_swap, redirect_page

TurnView = Callable[[HttpRequest, GameAccess, int], HttpResponse]


def follows_its_turn(view: TurnView) -> TurnView:
    """Pass a view the number that the address's turn has now. Without `is`, the number stands."""

    @wraps(view)
    def followed(request: HttpRequest, access: GameAccess, number: int) -> HttpResponse:
        if "is" not in request.GET:
            return view(request, access, number)
        origin = read_number(request.GET["is"])
        if origin is not None and (now := access.history.game.number_of(origin)):
            return view(request, access, now)
        form = EntryForm(request.POST)
        if form.is_valid() and access.made_by(form):
            return access.redirect_page(request, "sheet")
        if is_swap(request):
            page = reverse("turn", args=[access.secret, number])
            return redirect_page(request, f"{page}?{request.GET.urlencode()}")
        return access.render(request, "sheet/gone.html", {})

    return followed


def turn_query(line: Line) -> str:
    """Make the query that keeps an address on this turn if the turns are renumbered."""
    return f"?is={line.record.origin}"


@for_watchers
@follows_its_turn
def page(request: HttpRequest, access: GameAccess, number: int) -> HttpResponse:
    return render_turn(request, access, number)


def cell_at(access: GameAccess, number: int) -> Cell:
    game = access.history.game
    if not 1 <= number <= game.position.turns:
        raise Http404
    line = game.line(number)
    return Cell(line, game.name(line.player))


def render_turn(
    request: HttpRequest, access: GameAccess, number: int, error: ScorekeeperError | None = None
) -> HttpResponse:
    cell, position = cell_at(access, number), access.history.game.position
    line = cell.line
    context = collect(turn_context, access.stored, history=access.history, line=line) | {
        "cell": cell,
        "line": line,
        "named": turn_query(line),
        "total_before": position.rules.scaled(line.before.side_of(line.player).total),
        "entered": narration.steps_in_words(line.record.steps, position.rules),
        "amendments": [
            (
                narration.amendment(change, position, line),
                change,
                narration.steps_in_words(change.old_steps, position.rules),
            )
            for change in oldest_first(line.record.amendments)[-MAX_NOTES:]
        ],
    }
    return access.render(request, "sheet/turn.html", context, error)
