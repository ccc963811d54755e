"""The score sheet."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from ...engine.actions import SetDate, Undo
from ...engine.errors import ScorekeeperError
from ...engine.history import History
from ...explain import narration
from ...explain.settings import title
from .. import services
from ..browsers import day_of
from ..forms.entries import DateForm, EntryForm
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


@require_POST
@for_scorers
def set_date(request: HttpRequest, visit: Visit) -> HttpResponse:
    form, shown = DateForm(request.POST), day_of(request, visit.stored).isoformat()

    def propose(_: History) -> list[SetDate]:
        date = form.cleaned_data["date"]
        return [] if date == shown else [SetDate(date)]

    try:
        visit.enter(form, propose, services.whatever_happened)
    except ScorekeeperError as error:
        return _render_sheet(request, visit, error)
    return redirect("sheet", visit.secret)


def _render_sheet(
    request: HttpRequest, visit: Visit, error: ScorekeeperError | None = None
) -> HttpResponse:
    history, sheet = visit.history, visit.sheet
    context = {
        "sheet": sheet,
        "marks": sheet.legend,
        "date": day_of(request, visit.stored),
        "rules_title": title(history.game.rules),
        "to_undo": history.done and narration.told(history.done.top),
    }
    return visit.render(request, "sheet/sheet.html", context, error)
