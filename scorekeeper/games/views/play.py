"""The play screen and the watch screen."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from ...engine.history import History
from .. import rematches, services, sync
from ..browsers import browser_of
from ..limits import count_new_game
from ..network import public_origin
from ..pad import PAD_KEYS
from ..scoreboard import board_context
from .access import Visit, for_scorers, for_watchers, speak_as_asked


@for_watchers
def screen(request: HttpRequest, visit: Visit) -> HttpResponse:
    if not visit.can_score:
        context = _watched_board(visit) | {"origin": public_origin(request)[0]}
        return visit.render(request, "play/watch.html", context)
    services.remember(visit.stored, browser_of(request))
    context = _board(visit) | PAD_KEYS
    context["watching_secret"] = visit.stored.watching_secret
    context["news"] = sync.news(visit.stored, visit.history, since=None)
    return visit.render(request, "play/play.html", context)


@for_watchers
def scoreboard(request: HttpRequest, visit: Visit) -> HttpResponse:
    if request.GET.get("seen") == visit.stamp:
        return HttpResponse(status=204)
    speak_as_asked(request)
    return visit.render(request, "play/board.html", _watched_board(visit))


def _board(visit: Visit) -> dict[str, Any]:
    game = visit.history.game
    earlier = rematches.earlier_winners(visit.stored) if game.over else []
    return board_context(visit.history, earlier) | {"teams": game.position.teams}


def _watched_board(visit: Visit) -> dict[str, Any]:
    watched = rematches.watched(visit.stored)
    return _board(visit) | {
        "watching": True,
        "stamp": visit.stamp,
        "coach": visit.stored.coach,
        "keeps_pictures": visit.stored.keeps_pictures,
        "next_game": watched != visit.stored and watched.watching_secret,
    }


@require_POST
@for_scorers
def rematch(request: HttpRequest, visit: Visit) -> HttpResponse:
    """The phone begins a rematch by itself. This is for a page whose script has not come."""
    position = visit.history.game.position
    if not position.outcome:
        return visit.leave_for(request, "game")
    count_new_game(request)
    game = services.unsaved(History.start(position.rules, position.rematch_seats()))
    begun = services.start_rematch(visit.stored, game, browser_of(request))
    return redirect("game", secret=rematches.latest(begun).scoring_secret)
