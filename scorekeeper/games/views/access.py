"""Opening a game by one of its two secrets, and entering actions from a form."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import wraps
from typing import Any

from django.conf import settings
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import translation
from django_htmx.http import HttpResponseClientRedirect

from ...engine.actions import Action
from ...engine.errors import ScorekeeperError
from ...engine.history import Done, History
from ...engine.stack import oldest_first
from ...sheets.sheet import Sheet
from .. import services
from ..forms.entries import EntryForm
from ..forms.fields import cleaned
from ..models import StoredGame
from ..replay import history_of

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

    def made_by(self, form: EntryForm) -> list[Done]:
        """What stands of this form's entries, if it has been sent before."""
        key = form.entry_key()
        return [done for done in oldest_first(self.history.done) if done.entry.key == key]

    def enter(
        self,
        form: EntryForm,
        propose: Callable[[History], Iterable[Action]],
        tolerance: services.Tolerance = services.nothing_happened,
    ) -> None:
        seen, key = cleaned(form)["revision"], form.entry_key()
        try:
            self.history = services.enter(self.stored, seen, key, propose, tolerance)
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

    def leave_for(self, request: HttpRequest, name: str) -> HttpResponse:
        return leave_for(request, reverse(name, args=[self.secret]))


def is_swap(request: HttpRequest) -> bool:
    return bool(request.htmx)  # type: ignore[attr-defined]


def speak_as_asked(request: HttpRequest) -> None:
    """With the language in the address, watchers can share one answer: see server/boards.py."""
    if (language := request.GET.get("language")) in dict(settings.LANGUAGES):
        translation.activate(language)


def leave_for(request: HttpRequest, address: str) -> HttpResponse:
    """A redirect that htmx does not swap in."""
    return HttpResponseClientRedirect(address) if is_swap(request) else redirect(address)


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
