"""Calls Django as WSGI, in one trip to a thread for each request.

Django's own ASGI handler and the general adapters cross between the event loop and the thread
several times, which costs as much as the move itself. Nothing here streams, so once is enough.
"""

import asyncio
import io
from concurrent.futures import ThreadPoolExecutor
from typing import Any

from a2wsgi.wsgi import build_environ
from django.core.wsgi import get_wsgi_application

from .messages import Answer, Scope

THREADS = 8


class Django:
    def __init__(self) -> None:
        self._application: Any = get_wsgi_application()
        self._threads = ThreadPoolExecutor(THREADS, "django")

    async def answer(self, scope: Scope, body: bytes = b"") -> Answer:
        environ = build_environ(scope, io.BytesIO(body))  # type: ignore[arg-type]
        environ["CONTENT_LENGTH"] = str(len(body))  # a chunked request does not state it
        return await asyncio.get_running_loop().run_in_executor(self._threads, self._call, environ)

    def _call(self, environ: Any) -> Answer:
        started: list[Any] = []
        response = self._application(environ, lambda *arguments: started.extend(arguments))
        try:
            body = b"".join(response)
        finally:
            getattr(response, "close", lambda: None)()
        status, headers = started
        encoded = [(name.encode(), value.strip().encode("latin-1")) for name, value in headers]
        return Answer(int(status[:3]), encoded, body)
