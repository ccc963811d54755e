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
from .. import services
from ..forms.entries import EntryForm
from .access import Visit, for_scorers, for_watchers, is_swap


@for_watchers
def board(request: HttpRequest, visit: Visit) -> HttpResponse:
    return HttpResponseClientRefresh()


@require_POST
@for_scorers
def move(request: HttpRequest, visit: Visit) -> HttpResponse:
    # An entry that does not fit stays on the phone, and the new page has the table choose.
    with suppress(ScorekeeperError):
        sent, form = request.POST, EntryForm(request.POST)
        action = read_action({"do": sent.get("do", "play"), "play": sent.get("play", "")})
        if form.is_valid() and isinstance(action, Play | Undo | Redo):
            seen, key = form.cleaned_data["revision"], form.cleaned_data["key"]
            services.enter(visit.stored, seen, key, lambda _: [action])
    return HttpResponseClientRefresh() if is_swap(request) else visit.leave_for(request, "game")
