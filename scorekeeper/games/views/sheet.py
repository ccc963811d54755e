"""The score sheet, and one turn of it in full."""

from django.http import Http404, HttpRequest, HttpResponse

from ...engine.errors import ScorekeeperError
from ...engine.notation import write_steps
from ...explain import narration
from ...explain.settings import title
from ...sheets.sheet import MARKS, Cell, Sheet
from .access import Table, for_watchers


@for_watchers
def page(request: HttpRequest, table: Table) -> HttpResponse:
    history = table.history
    context = {
        "sheet": Sheet(history.game),
        "marks": MARKS.values(),
        "started": table.stored.started,
        "rules_title": title(history.game.rules),
        "latest": history.done and narration.latest(history),
        "lost_entries": history.revision - len(history.entries()),
    }
    return table.render(request, "sheet/sheet.html", context)


@for_watchers
def turn(request: HttpRequest, table: Table, number: int) -> HttpResponse:
    return render_turn(request, table, number)


def cell_at(table: Table, number: int) -> Cell:
    game = table.history.game
    if not 1 <= number <= game.position.turns:
        raise Http404
    line = game.line(number)
    return Cell(line, game.name(line.player))


def render_turn(
    request: HttpRequest, table: Table, number: int, error: ScorekeeperError | None = None
) -> HttpResponse:
    cell, position = cell_at(table, number), table.history.game.position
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
    return table.render(request, "sheet/turn.html", context, error)
