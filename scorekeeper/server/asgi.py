"""The ASGI entry: live streams are served here, and everything else goes to Django's threads.

A stream from a Django view would pin a thread and a database connection for each watcher.
"""

import asyncio
import os
import re
import time

from django.conf import settings

from . import tls
from .boards import SharedBoards
from .bridge import Django
from .messages import Receive, Scope, Send, refuse
from .start import server_options

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "scorekeeper.settings")
django = Django()

from ..games.models import SECRET_PATTERN  # noqa: E402 - models need Django set up
from .housekeeping import Housekeeping  # noqa: E402
from .stream import Streams  # noqa: E402

GAME_PATH = re.compile(rf"/g/({SECRET_PATTERN})/")
GAME_STREAM = re.compile(f"{GAME_PATH.pattern}events/")
NIGHT_STREAM = re.compile(f"/c/({SECRET_PATTERN})/nights/([0-9]{{1,15}})/events/")
PICTURE_PATH = re.compile(".*/camera/(read|look)/")
MOST_FORM_BYTES, MOST_PICTURE_BYTES = 256 * 1024, 1024 * 1024  # only an import needs more
SECONDS_TO_SEND = 60
streams = Streams()
housekeeping = Housekeeping()
boards = SharedBoards(django)


async def application(scope: Scope, receive: Receive, send: Send) -> None:
    if scope["type"] == "lifespan":
        await _lifespan(receive, send)
    elif scope["method"] == "GET" and (match := GAME_STREAM.fullmatch(scope["path"])):
        await streams.serve(match[1], None, receive, send)
    elif scope["method"] == "GET" and (match := NIGHT_STREAM.fullmatch(scope["path"])):
        await streams.serve(match[1], int(match[2]), receive, send)
    elif boards.wants(scope):
        await boards.serve(scope, send)
    else:
        await _buffered(scope, receive, send)
        if scope["method"] == "POST" and (match := GAME_PATH.match(scope["path"])):
            await streams.look_at(match[1])


async def _lifespan(receive: Receive, send: Send) -> None:
    await receive()
    housekeeping.start()
    streams.start(_stop)
    async with tls.beside(application, **server_options()):
        await send({"type": "lifespan.startup.complete"})
        await receive()
        _stop()
    await send({"type": "lifespan.shutdown.complete"})


def _stop() -> None:
    streams.stop()
    django.lanes.stop()


async def _buffered(scope: Scope, receive: Receive, send: Send) -> None:
    """Read the whole request first, so that a stalled client never holds one of the threads."""
    housekeeping.last_request = time.monotonic()
    limit = settings.MAX_REQUEST_BYTES
    if scope["path"] != "/import/":
        limit = min(
            limit, MOST_PICTURE_BYTES if PICTURE_PATH.match(scope["path"]) else MOST_FORM_BYTES
        )
    announced = int(dict(scope["headers"]).get(b"content-length", 0))
    body, more = bytearray(), True
    try:
        async with asyncio.timeout(SECONDS_TO_SEND):
            while more and max(announced, len(body)) <= limit:
                message = await receive()
                if message["type"] == "http.disconnect":
                    return
                body += message.get("body", b"")
                more = message.get("more_body", False)
    except TimeoutError:
        await refuse(send, 408, "The request took too long to arrive. Try again.")
        return
    if max(announced, len(body)) > limit:
        await refuse(send, 413, f"The request is too large: the limit is {limit // 1024} kB.")
        return
    await (await django.answer(scope, bytes(body))).send(send)
