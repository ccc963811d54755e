"""Opening a game by one of its two secrets, and entering actions from a form."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import wraps
from typing import Any

from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from ...engine.actions import Action
from ...engine.errors import ScorekeeperError, Unreadable
from ...engine.history import History
from ...engine.wording import quoted, text
from ...sheets.sheet import Sheet
from .. import services
from ..models import StoredGame
from ..replay import history_of
from ..sync import read_key

View = Callable[..., HttpResponse]


@dataclass(slots=True)
class Visit:
    """A game as one link sees it. Templates get only this link's secret, never the stored row."""

    stored: StoredGame
    secret: str
    history: History

    @property
    def can_score(self) -> bool:
        return self.secret == self.stored.scoring_secret

    @property
    def stamp(self) -> str:
        return self.stored.stamp_at(self.history.revision)

    @property
    def sheet(self) -> Sheet:
        return Sheet(self.history.game, self.history.stopped)

    def enter(self, request: HttpRequest, action: Action) -> None:
        key = read_key(request.POST.get("key"))
        try:
            self.history = services.enter(
                self.stored, whole_number(request, "revision"), key, action
            )
        except services.Stale:
            self.history = history_of(self.stored)
            raise

    def render(
        self,
        request: HttpRequest,
        template: str,
        context: dict[str, Any],
        error: ScorekeeperError | None = None,
    ) -> HttpResponse:
        shared = {
            "secret": self.secret,
            "can_score": self.can_score,
            "revision": str(self.history.revision),
            "stopped": self.history.stopped,
            "error": error,
        }
        return render(request, template, shared | context, status=status_of(error))

    def redirect(self, name: str = "game") -> HttpResponse:
        return redirect(name, secret=self.secret)


def status_of(error: ScorekeeperError | None) -> int:
    if error is None:
        return 200
    return 409 if isinstance(error, services.Stale) else 422


def open_visit(secret: str) -> Visit:
    if not (game := StoredGame.by_secret(secret)):
        raise Http404
    return Visit(game, secret, history_of(game))


def for_watchers(view: View) -> View:
    """Either link may read the page. Only the scoring link may ever post."""

    @wraps(view)
    def opened(request: HttpRequest, secret: str, **arguments: Any) -> HttpResponse:
        visit = open_visit(secret)
        if request.method not in ("GET", "HEAD") and not visit.can_score:
            raise PermissionDenied
        return view(request, visit, **arguments)

    return opened


def for_scorers(view: View) -> View:
    @for_watchers
    @wraps(view)
    def checked(request: HttpRequest, visit: Visit, **arguments: Any) -> HttpResponse:
        if not visit.can_score:
            raise PermissionDenied
        return view(request, visit, **arguments)

    return checked


def whole_number(request: HttpRequest, field: str) -> int:
    typed = request.POST.get(field, "")
    if not re.fullmatch("[0-9]{1,9}", typed):
        raise Unreadable(text("The entry has no usable {field}.", field=quoted(field)))
    return int(typed)
