"""The score sheet."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from ...engine.actions import Undo
from ...engine.errors import ScorekeeperError
from ...explain import narration
from ...explain.settings import title
from ...sheets.sheet import MARKS
from ..forms.entries import EntryForm
from ..lanes import step_aside_if_long
from .access import Visit, for_scorers, for_watchers


@for_watchers
def page(request: HttpRequest, visit: Visit) -> HttpResponse:
    step_aside_if_long(request, visit.history.revision)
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
