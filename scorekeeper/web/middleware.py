import re
from collections.abc import Callable

from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.middleware.gzip import GZipMiddleware
from django.middleware.locale import LocaleMiddleware

from scorekeeper.web.browsers import keep_cookie
from scorekeeper.web.inline_style import base_style_hash

Respond = Callable[[HttpRequest], HttpResponse]
ONE_PACKET = 1300
POLICY = (
    "default-src 'self'; style-src 'self' '{style}'; img-src 'self' blob:; base-uri 'none'; "
    "object-src 'none'; form-action 'self'; frame-ancestors 'none'"
)


def own_answers(respond: Respond) -> Respond:
    """So that a phone can tell this server's answer from a proxy's or a Wi-Fi login page's."""

    def middleware(request: HttpRequest) -> HttpResponse:
        response = respond(request)
        response["Scorekeeper"] = "1"
        return response

    return middleware


def private_pages(respond: Respond) -> Respond:
    policy = POLICY.format(style=base_style_hash())

    def middleware(request: HttpRequest) -> HttpResponse:
        response = respond(request)
        response["Content-Security-Policy"] = policy
        # Back must show the game as it is now, and no shared cache may keep a secret.
        response.setdefault("Cache-Control", "no-store")
        keep_cookie(request, response)
        return response

    return middleware


class GZipWhenWorthIt(GZipMiddleware):
    """A move's answer fits one packet as it is."""

    def process_response(
        self, request: HttpRequest, response: HttpResponseBase
    ) -> HttpResponseBase:
        if isinstance(response, HttpResponse) and len(response.content) < ONE_PACKET:
            return response
        return super().process_response(request, response)


class NorwegianAwareLocale(LocaleMiddleware):
    """Phones ask for Norwegian as nb, nn or no, and all get Bokmål."""

    def process_request(self, request: HttpRequest) -> None:
        asked = request.META.get("HTTP_ACCEPT_LANGUAGE", "")
        request.META["HTTP_ACCEPT_LANGUAGE"] = re.sub(r"(?i)(?<![\w-])n[no]\b", "nb", asked)
        super().process_request(request)
