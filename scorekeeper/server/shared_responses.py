"""Makes one response for all the watchers who ask for the same board or chances after a move."""

import asyncio
from urllib.parse import parse_qsl

from django.conf import settings

from scorekeeper.server.dispatch import Dispatcher, Match
from scorekeeper.server.protocol import Response, Scope
from scorekeeper.server.wsgi import Request

SECONDS_SHARED = 1


def can_share(scope: Scope) -> bool:
    """Tell whether a request's address says all that its response depends on.

    It must name the language, and the stamp that the stream has `announced`. A response that was
    made for another watcher is then never older than that stamp.
    """
    query = dict(parse_qsl(scope["query_string"].decode("latin-1")))
    says_all = "announced" in query and query.get("language") in dict(settings.LANGUAGES)
    return says_all and scope["method"] == "GET"


class SharedResponses:
    def __init__(self, dispatcher: Dispatcher) -> None:
        self._dispatcher = dispatcher
        self._responses: dict[object, asyncio.Task[Response]] = {}

    async def respond(self, request: Request, match: Match) -> Response:
        scope, headers = request.scope, dict(request.scope["headers"])
        gzip = b"gzip" in headers.get(b"accept-encoding", b"")
        key = (scope["scheme"], headers.get(b"host"), scope["path"], scope["query_string"], gzip)
        if key in self._responses:
            response = await asyncio.shield(self._responses[key])
            if _is_for_anyone(response):
                return response
            return await self._dispatcher.respond_when_idle(request, match)
        task = asyncio.create_task(self._dispatcher.respond_when_idle(request, match))
        self._responses[key], later = task, asyncio.get_running_loop().call_later
        task.add_done_callback(lambda _: later(SECONDS_SHARED, self._responses.pop, key))
        return await asyncio.shield(task)


def _is_for_anyone(response: Response) -> bool:
    """Rule out a redirect or a cookie, which may hold a secret of the browser that asked."""
    return not any(name.lower() in (b"location", b"set-cookie") for name, _ in response.headers)
