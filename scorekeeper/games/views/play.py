"""The play screen, the watch screen, and the moves that change them."""

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils import translation
from django.views.decorators.http import require_POST

from ...engine.actions import Play, Redo, Undo, read_action
from ...engine.errors import ScorekeeperError, Unreadable
from ...engine.wording import text
from .. import services
from ..browsers import browser_of
from ..limits import count_new_game
from ..network import public_origin
from ..pad import pad_context
from ..scoreboard import board_context
from .access import Visit, for_scorers, for_watchers


@for_watchers
def screen(request: HttpRequest, visit: Visit) -> HttpResponse:
    return _screen(request, visit)


@for_watchers
def board(request: HttpRequest, visit: Visit) -> HttpResponse:
    if request.GET.get("seen") == visit.stamp:
        return HttpResponse(status=204)
    # With the language in the address, watchers can share one answer: see server/boards.py.
    if (language := request.GET.get("language")) in dict(settings.LANGUAGES):
        translation.activate(language)
    return _board(request, visit)


@require_POST
@for_scorers
def move(request: HttpRequest, visit: Visit) -> HttpResponse:
    error = None
    try:
        action = read_action(
            {"do": request.POST.get("do", "play"), "play": request.POST.get("play", "")}
        )
        if not isinstance(action, Play | Undo | Redo):
            raise Unreadable(text("A move is a play, an undo or a redo."))
        visit.enter(request, action)
    except ScorekeeperError as refused:
        error = refused
    if request.htmx:  # type: ignore[attr-defined]
        return _board(request, visit, error)
    return _screen(request, visit, error) if error else visit.redirect()


@require_POST
@for_scorers
def rematch(request: HttpRequest, visit: Visit) -> HttpResponse:
    if not visit.history.game.over:
        return visit.redirect()
    count_new_game(request)
    return redirect(
        "game", secret=services.rematch(visit.stored, browser_of(request)).scoring_secret
    )


def _screen(
    request: HttpRequest, visit: Visit, error: ScorekeeperError | None = None
) -> HttpResponse:
    context = board_context(visit.history, visit.stored)
    context["watching_secret"] = visit.stored.watching_secret
    if not visit.can_score:
        context["origin"] = public_origin(request)[0]
        return visit.render(request, "play/watch.html", context)
    services.remember(visit.stored, browser_of(request))
    context |= pad_context(visit.history.game.rules)
    return visit.render(request, "play/screen.html", context, error)


def _board(
    request: HttpRequest, visit: Visit, error: ScorekeeperError | None = None
) -> HttpResponse:
    context = board_context(visit.history, visit.stored)
    return visit.render(request, "play/board.html", context, error)
