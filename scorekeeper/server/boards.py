"""After a move, every watcher asks for the same board and chances. Each is made once."""

import asyncio
import re

from .bridge import Django
from .messages import Answer, Scope, Send

# Only a request prompted by the stream: it names the stamp that it knows to exist, so an answer
# drawn for another watcher is never older than that.
_QUERY = re.compile(rb"((seen|by|show)=\w*&)*language=\w+&announced=\w+")
_SHARED = ("/scoreboard/", "/chances/", "/tv/board/")
SECONDS_SHARED = 1


class SharedBoards:
    def __init__(self, django: Django) -> None:
        self._django = django
        self._answers: dict[object, asyncio.Task[Answer]] = {}

    def wants(self, scope: Scope) -> bool:
        shared = scope["method"] == "GET" and scope["path"].endswith(_SHARED)
        return shared and bool(_QUERY.fullmatch(scope["query_string"]))

    async def serve(self, scope: Scope, send: Send) -> None:
        headers = dict(scope["headers"])
        gzip = b"gzip" in headers.get(b"accept-encoding", b"")
        key = (scope["scheme"], headers.get(b"host"), scope["path"], scope["query_string"], gzip)
        if key not in self._answers:
            task = self._answers[key] = asyncio.create_task(self._django.answer_in_a_lull(scope))
            later = asyncio.get_running_loop().call_later
            task.add_done_callback(lambda _: later(SECONDS_SHARED, self._answers.pop, key))
        await (await asyncio.shield(self._answers[key])).send(send)
