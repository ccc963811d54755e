"""A game's two links and their QR codes."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.views.decorators.http import require_POST

from .. import services
from ..browsers import browser_of
from ..network import public_origin
from .access import Visit, for_scorers, for_watchers


@for_watchers
def page(request: HttpRequest, visit: Visit) -> HttpResponse:
    origin, reachable = public_origin(request)

    def link(secret: str) -> str:
        return origin + reverse("game", args=[secret])

    context = {
        "reachable": reachable,
        "watching_link": link(visit.stored.watching_secret),
        "scoring_link": link(visit.secret) if visit.can_score else None,
        "replaced": "replaced" in request.GET,
    }
    return visit.render(request, "share/share.html", context)


@require_POST
@for_scorers
def replace(request: HttpRequest, visit: Visit) -> HttpResponse:
    if request.POST.get("link") == "scoring":
        services.replace_scoring_link(visit.stored, browser_of(request))
    else:
        services.replace_watching_link(visit.stored)
    return redirect(reverse("share", args=[visit.stored.scoring_secret]) + "?replaced")
