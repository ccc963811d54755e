"""The one address that a phone sends its entries to."""

from typing import Any

from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_POST

from ...engine.errors import Unreadable
from ...engine.wording import text
from ...sheets.encodings import decode
from ...sheets.game_file import read_json
from .. import services, sync
from ..browsers import browser_of
from ..clubs.links import club_run_by
from ..limits import count_new_game
from ..models import StoredGame, new_secret


# The secret is the authority, not a cookie, and no other site can send JSON unasked.
@csrf_exempt
@require_POST
def exchange(request: HttpRequest, secret: str) -> HttpResponse:
    if request.content_type != "application/json":
        return HttpResponse(status=415)
    try:
        batch = sync.Batch.read(read_json(decode(request.body)[0]))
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
    news = sync.exchange(game, batch)
    if batch.beginning and batch.beginning.get("club") and not news.get("club"):
        news["leftOut"] = str(text("Not in the club: its link has been replaced"))
    return JsonResponse(news)


def _begin(request: HttpRequest, secret: str, beginning: dict[str, Any]) -> str:
    """Store a game that the phone began, once. Returns the secret to send its entries to."""
    game, browser = sync.read_beginning(beginning, secret), browser_of(request)
    if found := StoredGame.by_secret(secret):
        return secret if found.beginning() == game.beginning() else new_secret()
    count_new_game(request)
    previous = StoredGame.objects.filter(scoring_secret=sync.read_key(beginning.get("rematchOf")))
    club = club_run_by(beginning.get("club"))
    if earlier := previous.first():
        club = services.club_of_a_rematch(earlier)
        rematch = services.start_rematch(earlier, game, browser)
        # The phone's entries name their players by seat, so they fit no other table.
        if rematch.beginning() == game.beginning():
            return rematch.scoring_secret
    return services.start(game, browser, club).scoring_secret
