"""Calls Django as WSGI, for the server's threads and for its worker processes.

Django's own ASGI handler and the general adapters cross between the event loop and a thread
several times per request, which costs as much as a move itself. No view streams its response, so
one crossing is enough.
"""

import io
from contextvars import ContextVar
from dataclasses import dataclass, field
from typing import Any

from a2wsgi.wsgi import build_environ
from django.core.handlers.wsgi import WSGIHandler
from django.dispatch import receiver

from scorekeeper.games.models import StoredGame
from scorekeeper.games.signals import game_changed, game_deleted
from scorekeeper.server.protocol import Response, Scope

_changed_games: ContextVar[set[int]] = ContextVar("changed_games")


@receiver([game_changed, game_deleted])
def _note_change(sender: StoredGame, **_: Any) -> None:
    _changed_games.get(set()).add(sender.pk)


@dataclass(slots=True)
class Request:
    """A request that has been read whole. It can be pickled for a worker process."""

    scope: Scope
    body: bytes
    meta: dict[str, Any] = field(default_factory=dict)  # added to Django's `request.META`

    def environ(self) -> dict[str, Any]:
        environ: Any = build_environ(self.scope, io.BytesIO(self.body))  # type: ignore[arg-type]
        length = {"CONTENT_LENGTH": str(len(self.body))}  # a chunked request does not state it
        return {**environ, **length, **self.meta}


def call(django: WSGIHandler, request: Request) -> Response:
    """Run a request through Django. The response names the games that it changed."""
    started: list[Any] = []

    def start_response(*arguments: Any) -> Any:
        started.extend(arguments)

    _changed_games.set(changed := set[int]())
    response: Any = django(request.environ(), start_response)
    try:
        content = b"".join(response)
    finally:
        getattr(response, "close", lambda: None)()
    status, headers = started
    encoded = [(name.encode(), value.strip().encode("latin-1")) for name, value in headers]
    return Response(int(status[:3]), encoded, content, frozenset(changed))
