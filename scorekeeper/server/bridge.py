"""Calls Django as WSGI, in one trip to a thread for each request.

Django's own ASGI handler and the general adapters cross between the event loop and the thread
several times, which costs as much as the move itself. Nothing here streams, so once is enough.
"""

import asyncio
import io
import re
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import Any
from weakref import WeakValueDictionary

from a2wsgi.wsgi import build_environ
from django.core.wsgi import get_wsgi_application
from django.utils.http import parse_header_parameters

from ..games.lanes import STEP_ASIDE
from .lanes import Lanes
from .messages import Answer, Scope, refusal

THREADS = 8
SECONDS_FOR_A_LULL = 0.2
# These need no database, so they are served even while every thread waits for it.
_FIXED = re.compile(r"/(static/|sw\.js$|manifest\.json$)")
_LINK = re.compile(r"/[gct]/[^/]+/")  # a game's, a club's or a table's


class Django:
    def __init__(self) -> None:
        self._application: Any = get_wsgi_application()
        self._threads = ThreadPoolExecutor(THREADS, "django")
        self._file_threads = ThreadPoolExecutor(2, "files")
        self._queues: WeakValueDictionary[object, asyncio.Lock] = WeakValueDictionary()
        self._busy, self._lull = 0, asyncio.Event()
        self.lanes = Lanes()

    async def answer(self, scope: Scope, body: bytes = b"") -> Answer:
        async with self._queue_for(scope):
            answer = await self._in_a_thread(scope, body)
        lane = dict(answer.headers).get(STEP_ASIDE.encode())
        return await self.lanes.answer(lane.decode(), scope, body) if lane else answer

    async def answer_in_a_lull(self, scope: Scope) -> Answer:
        """For what can wait a moment. Threads share one core, so it would slow a move beside it."""
        with suppress(TimeoutError):
            async with asyncio.timeout(SECONDS_FOR_A_LULL):
                while self._busy:
                    self._lull.clear()
                    await self._lull.wait()
        return await self.answer(scope)

    async def _in_a_thread(self, scope: Scope, body: bytes) -> Answer:
        threads = self._file_threads if _FIXED.match(scope["path"]) else self._threads
        self._busy += 1
        try:
            loop = asyncio.get_running_loop()
            return await loop.run_in_executor(threads, self.call, scope, body, STEP_ASIDE)
        finally:
            self._busy -= 1
            self._lull.set()

    def _queue_for(self, scope: Scope) -> asyncio.Lock:
        """A link gets one thread to read and one to write, however many phones have it."""
        if not (link := _LINK.match(scope["path"])):
            return asyncio.Lock()
        return self._queues.setdefault((link[0], scope["method"] == "POST"), asyncio.Lock())

    def call(self, scope: Scope, body: bytes, mark: str) -> Answer:
        environ: Any = build_environ(scope, io.BytesIO(body))  # type: ignore[arg-type]
        environ["CONTENT_LENGTH"] = str(len(body))  # a chunked request does not state it
        environ[mark] = True
        if not _is_utf8(environ.get("CONTENT_TYPE", "")):
            return refusal(400, "The request's Content-Type must be readable, and in UTF-8.")
        started: list[Any] = []
        response = self._application(environ, lambda *arguments: started.extend(arguments))
        try:
            content = b"".join(response)
        finally:
            getattr(response, "close", lambda: None)()
        status, headers = started
        encoded = [(name.encode(), value.strip().encode("latin-1")) for name, value in headers]
        return Answer(int(status[:3]), encoded, content)


def _is_utf8(content_type: str) -> bool:
    """Django fails on any other before it can say so."""
    try:
        charset = parse_header_parameters(content_type)[1].get("charset", "utf-8")
    except (LookupError, ValueError):
        return False
    return charset.lower() in ("utf-8", "utf8")
