import re
from collections.abc import Callable

from django.http import HttpRequest, HttpResponse
from django.middleware.locale import LocaleMiddleware

from .browsers import keep_cookie

Respond = Callable[[HttpRequest], HttpResponse]
POLICY = (
    "default-src 'self'; base-uri 'none'; object-src 'none'; form-action 'self'; "
    "frame-ancestors 'none'"
)


def private_pages(respond: Respond) -> Respond:
    def middleware(request: HttpRequest) -> HttpResponse:
        response = respond(request)
        response["Content-Security-Policy"] = POLICY
        # Back must show the game as it is now, and no shared cache may keep a secret.
        response.setdefault("Cache-Control", "no-store")
        keep_cookie(request, response)
        return response

    return middleware


class NorwegianAwareLocale(LocaleMiddleware):
    """Phones ask for Norwegian as nb, nn or no, and all get Bokmål."""

    def process_request(self, request: HttpRequest) -> None:
        asked = request.META.get("HTTP_ACCEPT_LANGUAGE", "")
        request.META["HTTP_ACCEPT_LANGUAGE"] = re.sub(r"(?i)(?<![\w-])n[no]\b", "nb", asked)
        super().process_request(request)
