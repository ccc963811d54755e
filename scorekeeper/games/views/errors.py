"""Pages for when something goes wrong. Each says what to do next."""

import logging

from django.core.exceptions import ObjectDoesNotExist, PermissionDenied
from django.db import DatabaseError
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.deprecation import MiddlewareMixin
from django.utils.translation import gettext as _

from ...engine.errors import ScorekeeperError
from .. import health
from ..lanes import STEP_ASIDE, SteppingAside
from ..limits import TooMany

logger = logging.getLogger(__name__)


def problem(request: HttpRequest, status: int, title: str, advice: object) -> HttpResponse:
    return render(request, "errors/problem.html", {"title": title, "advice": advice}, status=status)


def expired_form(request: HttpRequest, reason: str = "") -> HttpResponse:
    advice = _("Nothing was changed. Go back, reload and try again. Cookies must be allowed.")
    return problem(request, 403, _("That form has expired"), advice)


class ProblemPages(MiddlewareMixin):
    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if isinstance(error, SteppingAside):
            return HttpResponse(headers={STEP_ASIDE: error.lane})
        if request.path.startswith(("/c/", "/t/")):
            if isinstance(error, Http404 | ObjectDoesNotExist):
                advice = _("It has been removed, or the link replaced. Ask whoever runs the club.")
                return problem(request, 404, _("Nothing here"), advice)
            if isinstance(error, PermissionDenied):
                advice = _("That takes the club’s running link. Ask whoever runs the club.")
                return problem(request, 403, _("This link only shows the club"), advice)
        if isinstance(error, ObjectDoesNotExist):
            raise Http404  # it may have been deleted while this request was under way
        if isinstance(error, TooMany):
            response = problem(request, 429, _("Too many at once"), error)
            response["Retry-After"] = "60"
            return response
        if isinstance(error, ScorekeeperError):
            return problem(request, 422, _("That did not work"), error)
        if isinstance(error, DatabaseError):
            logger.error("The database failed: %s", error)
            health.note(error)
            advice = _("The server could not use its database. The game is as it was; try again.")
            return problem(request, 503, _("Not saved"), advice)
        return None
