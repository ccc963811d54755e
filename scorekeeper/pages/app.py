"""The health check, and the manifest and service worker that let a phone install the app."""

from django.conf import settings
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.templatetags.static import static
from django.utils.translation import gettext as _

from scorekeeper.games.health import fault
from scorekeeper.web.routing import Pool, runs_in

THEME_COLOR = "#12352a"


def health(request: HttpRequest) -> HttpResponse:
    if found := fault():
        return HttpResponse(f"{found}\n", content_type="text/plain", status=503)
    return HttpResponse("ok\n", content_type="text/plain")


@runs_in(Pool.STATIC)
def manifest(request: HttpRequest) -> HttpResponse:
    icons = [
        {"src": static(f"icons/{size}.png"), "sizes": f"{size}x{size}", "purpose": "any maskable"}
        for size in (192, 512)
    ]
    content = {
        "name": "Scorekeeper",
        "short_name": "10 000",
        "description": _("Keeps score while you throw real dice."),
        "start_url": "/",
        "display": "standalone",
        "background_color": THEME_COLOR,
        "theme_color": THEME_COLOR,
        "icons": icons,
    }
    response = JsonResponse(content, content_type="application/manifest+json")
    response["Cache-Control"] = "private, max-age=86400"
    return response


@runs_in(Pool.STATIC)
def service_worker(request: HttpRequest) -> HttpResponse:
    """Serve the worker from the root, because it only controls the addresses below its own."""
    script = (settings.ASSETS_DIR / "static/dist/worker.js").read_bytes()
    return HttpResponse(script, content_type="text/javascript")
