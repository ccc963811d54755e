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
from .access import Table, for_scorers, for_watchers


@for_watchers
def screen(request: HttpRequest, table: Table) -> HttpResponse:
    return _screen(request, table)


@for_watchers
def board(request: HttpRequest, table: Table) -> HttpResponse:
    if request.GET.get("seen") == table.stamp:
        return HttpResponse(status=204)
    # With the language in the address, watchers can share one answer: see server/boards.py.
    if (language := request.GET.get("language")) in dict(settings.LANGUAGES):
        translation.activate(language)
    return _board(request, table)


@require_POST
@for_scorers
def move(request: HttpRequest, table: Table) -> HttpResponse:
    error = None
    try:
        action = read_action(
            {"do": request.POST.get("do", "play"), "play": request.POST.get("play", "")}
        )
        if not isinstance(action, Play | Undo | Redo):
            raise Unreadable(text("A move is a play, an undo or a redo."))
        table.enter(request, action)
    except ScorekeeperError as refused:
        error = refused
    if request.htmx:  # type: ignore[attr-defined]
        return _board(request, table, error)
    return _screen(request, table, error) if error else table.redirect()


@require_POST
@for_scorers
def rematch(request: HttpRequest, table: Table) -> HttpResponse:
    if not table.history.game.over:
        return table.redirect()
    count_new_game(request)
    return redirect(
        "game", secret=services.rematch(table.stored, browser_of(request)).scoring_secret
    )


def _screen(
    request: HttpRequest, table: Table, error: ScorekeeperError | None = None
) -> HttpResponse:
    context = board_context(table.history, table.stored)
    context["watching_secret"] = table.stored.watching_secret
    if not table.can_score:
        context["origin"] = public_origin(request)[0]
        return table.render(request, "play/watch.html", context)
    services.remember(table.stored, browser_of(request))
    context |= pad_context(table.history.game.rules)
    return table.render(request, "play/screen.html", context, error)


def _board(
    request: HttpRequest, table: Table, error: ScorekeeperError | None = None
) -> HttpResponse:
    context = board_context(table.history, table.stored)
    return table.render(request, "play/board.html", context, error)
