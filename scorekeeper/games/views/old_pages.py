"""The addresses that a page calls if it has been open since before phones kept their own games.

Such a page is told to reload. It keeps its unsent entries in the phone's storage, where the new
page finds them (static/js/sync/old-outbox.js).
"""

from contextlib import suppress

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_POST
from django_htmx.http import HttpResponseClientRefresh

from ...engine.actions import Play, Redo, Undo, read_action
from ...engine.errors import ScorekeeperError
from .access import Visit, for_scorers, for_watchers


@for_watchers
def board(request: HttpRequest, visit: Visit) -> HttpResponse:
    return HttpResponseClientRefresh()


@require_POST
@for_scorers
def move(request: HttpRequest, visit: Visit) -> HttpResponse:
    # An entry that does not fit stays on the phone, and the new page has the table choose.
    with suppress(ScorekeeperError):
        form = request.POST
        action = read_action({"do": form.get("do", "play"), "play": form.get("play", "")})
        if isinstance(action, Play | Undo | Redo):
            visit.enter(request, action)
    if request.htmx:  # type: ignore[attr-defined]
        return HttpResponseClientRefresh()
    return visit.redirect()
