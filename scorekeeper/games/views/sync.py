"""The view that a phone sends its entries to. `games/sync.py` does the work."""

import json
from typing import Any

from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_POST

from scorekeeper.engine.errors import Unreadable
from scorekeeper.engine.wording import text
from scorekeeper.games import services, sync
from scorekeeper.games.models import StoredGame
from scorekeeper.web.browsers import browser_of
from scorekeeper.web.rate_limits import count_new_game
from scorekeeper.web.tokens import new_secret


# No CSRF token is needed: the link gives access, not a cookie, and no other site can send JSON.
@csrf_exempt
@require_POST
def exchange(request: HttpRequest, secret: str) -> HttpResponse:
    if request.content_type != "application/json":
        return HttpResponse(status=415)
    try:
        batch = sync.Batch.read(_read_json(request.body))
        stored_as = secret if batch.beginning is None else _begin(request, secret, batch.beginning)
    except Unreadable as error:
        return JsonResponse({"refusal": str(error)}, status=422)
    if stored_as != secret:
        return JsonResponse({"moved": stored_as})
    if not (game := StoredGame.by_secret(secret)):
        raise Http404
    if secret != game.scoring_secret:
        raise PermissionDenied
    if batch.beginning or batch.seen is None:
        services.remember(game, browser_of(request))
    return JsonResponse(sync.exchange(game, batch))


def _read_json(body: bytes) -> object:
    try:
        return json.loads(body)
    except (ValueError, RecursionError):
        raise Unreadable(text("The request is not JSON.")) from None


def _begin(request: HttpRequest, secret: str, beginning: dict[str, Any]) -> str:
    """Store a game that the phone has begun, once. Return the secret to send its entries to."""
    game, browser = sync.read_beginning(beginning, secret), browser_of(request)
    if found := StoredGame.by_secret(secret):
        return secret if found.beginning() == game.beginning() else new_secret()
    count_new_game(request)
    rematch_of = sync.read_key(beginning.get("rematchOf"))
    if earlier := StoredGame.objects.filter(scoring_secret=rematch_of).first():
        rematch = services.start_rematch(earlier, game, browser)
        # The phone's entries name their players by seat, so they fit no other table.
        if rematch.beginning() == game.beginning():
            return rematch.scoring_secret
    club_secret = sync.read_key(beginning.get("club"))
    return services.start(game, browser, club_secret, earlier).scoring_secret
