"""Server-sent events that tell a page when its game has changed, and nothing else.

One query, ten times a second, looks at every watched game. That works the same on SQLite and
PostgreSQL, with one worker or many, and a missed look is made good by the next.
"""

import asyncio
import logging
import signal
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from functools import partial
from types import FrameType
from typing import TypeVar

from django.conf import settings
from django.db import Error, connection
from django.db.models import Q

from ..games.models import Game, stamp
from .messages import Receive, Send, refuse

SECONDS_BETWEEN_LOOKS = 0.1
SECONDS_BETWEEN_REPEATS = 20  # keeps proxies from closing a quiet stream
GAMES_PER_QUERY = 900
HEADERS = [
    (b"content-type", b"text/event-stream"),
    (b"cache-control", b"no-store"),
    (b"x-accel-buffering", b"no"),
]
logger = logging.getLogger(__name__)
T = TypeVar("T")
Look = tuple[str, str, str]  # a game's stamp and its two secrets


@dataclass(eq=False, slots=True)
class Follower:
    secret: str
    stamp: str | None  # None ends the stream
    changed: asyncio.Event = field(default_factory=asyncio.Event)

    def tell(self, news: str | None) -> None:
        if self.stamp not in (news, None):
            self.stamp = news
            self.changed.set()


class Streams:
    def __init__(self) -> None:
        self._followers: dict[int, set[Follower]] = {}
        self._open = 0
        self._stopping = False
        self._database = ThreadPoolExecutor(1, "streams")

    def start(self) -> None:
        loop = asyncio.get_running_loop()
        self._looking = loop.create_task(self._keep_looking())

        # uvicorn waits for open connections before it announces a shutdown, so listen ahead of it.
        def on_signal(after: Callable[..., object], number: int, frame: FrameType | None) -> None:
            loop.call_soon_threadsafe(self.stop)
            after(number, frame)

        if threading.current_thread() is threading.main_thread():
            for number in (signal.SIGINT, signal.SIGTERM):
                if callable(handler := signal.getsignal(number)):
                    signal.signal(number, partial(on_signal, handler))

    def stop(self) -> None:
        self._stopping = True
        for followers in self._followers.values():
            for follower in followers:
                follower.tell(None)

    async def serve(self, secret: str, receive: Receive, send: Send) -> None:
        if self._open >= settings.MAX_STREAMS:
            await refuse(send, 503, "Too many streams are open. The page will poll instead.")
            return
        self._open += 1
        try:
            found = await self._query(partial(_find, secret))
            if found and not self._stopping:
                await self._follow(found[0], Follower(secret, found[1]), receive, send)
            else:
                await refuse(send, 404, "There is no such game.")
        except Error:
            await refuse(send, 503, "The database cannot be reached.")
        finally:
            self._open -= 1

    async def _follow(self, game: int, follower: Follower, receive: Receive, send: Send) -> None:
        async def until_gone() -> None:
            while (await receive())["type"] != "http.disconnect":
                pass
            follower.tell(None)

        self._followers.setdefault(game, set()).add(follower)
        listening = asyncio.create_task(until_gone())
        loop = asyncio.get_running_loop()
        try:
            await send({"type": "http.response.start", "status": 200, "headers": HEADERS})
            while follower.stamp:
                follower.changed.clear()
                event = f"data: {follower.stamp}\n\n".encode()
                await send({"type": "http.response.body", "body": event, "more_body": True})
                repeat = loop.call_later(SECONDS_BETWEEN_REPEATS, follower.changed.set)
                await follower.changed.wait()
                repeat.cancel()
            await send({"type": "http.response.body"})
        finally:
            listening.cancel()
            self._followers[game].discard(follower)
            if not self._followers[game]:
                del self._followers[game]

    async def _keep_looking(self) -> None:
        while not self._stopping:
            await asyncio.sleep(SECONDS_BETWEEN_LOOKS)
            if not (games := list(self._followers)):
                continue
            try:
                looks = await self._query(partial(_look, games))
            except Error as error:
                logger.error("Cannot look for moves: %s", error)
                await asyncio.sleep(2)
                continue
            for game in games:
                news, *secrets = looks.get(game, ("",))
                for follower in self._followers.get(game, ()):
                    follower.tell(news if follower.secret in secrets else None)

    async def _query(self, query: Callable[[], T]) -> T:
        def run() -> T:
            try:
                return query()
            except Error:
                connection.close()  # the next query connects afresh
                raise

        return await asyncio.get_running_loop().run_in_executor(self._database, run)


def _find(secret: str) -> tuple[int, str] | None:
    games = Game.objects.filter(Q(scoring_secret=secret) | Q(watching_secret=secret))
    row = games.values_list("pk", "revision", "coach").first()
    return row and (row[0], stamp(row[1], row[2]))


def _look(games: list[int]) -> dict[int, Look]:
    looks = {}
    for start in range(0, len(games), GAMES_PER_QUERY):
        rows = Game.objects.filter(pk__in=games[start : start + GAMES_PER_QUERY]).values_list(
            "pk", "revision", "coach", "scoring_secret", "watching_secret"
        )
        for pk, revision, coach, scoring, watching in rows:
            looks[pk] = (stamp(revision, coach), scoring, watching)
    return looks
