"""Server-sent events that tell a page when its game or its night has changed, and nothing else.

One query, five times a second, looks at every watched game, and another at every night. That works
the same on SQLite and PostgreSQL, with one worker or many, and a missed look is made good by the
next. A game that this worker has just written to is looked at straight away.
"""

import asyncio
import logging
import signal
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from types import FrameType
from typing import TypeVar

from django.conf import settings
from django.db import Error, connection

from ..games.models import STAMPED, StoredGame, stamp
from ..games.nights.evening import looks_at
from .messages import Receive, Send, refuse

SECONDS_BETWEEN_LOOKS = 0.2
SECONDS_BETWEEN_REPEATS = 20  # keeps proxies from closing a quiet stream
HEADERS = [
    (b"content-type", b"text/event-stream"),
    (b"cache-control", b"no-store"),
    (b"x-accel-buffering", b"no"),
]
logger = logging.getLogger(__name__)
T = TypeVar("T")
Look = tuple[str, tuple[str, ...]]  # a stamp, and the secrets that may be told of it
Looking = Callable[[list[int]], dict[int, Look]]
Subject = tuple[Looking, int]  # a game or a night: how its kind is looked at, and its id
GONE: Look = ("", ())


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
        self._followers: dict[Subject, set[Follower]] = {}
        self._told: dict[Subject, Look] = {}  # what all of its followers know
        self._by_secret: dict[str, Subject] = {}
        self._open = 0
        self._stopping = False
        self._database = ThreadPoolExecutor(1, "streams")

    def start(self, stop_all: Callable[[], None]) -> None:
        loop = asyncio.get_running_loop()
        self._looking = loop.create_task(self._keep_looking())

        # uvicorn waits for open connections before it announces a shutdown, so listen ahead of it.
        def on_signal(after: Callable[..., object], number: int, frame: FrameType | None) -> None:
            loop.call_soon_threadsafe(stop_all)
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

    async def serve(self, secret: str, night: int | None, receive: Receive, send: Send) -> None:
        """Follows the game with this secret, or a night of the club that has it."""
        if self._open >= settings.MAX_STREAMS:
            await refuse(send, 503, "Too many streams are open. The page will poll instead.")
            return
        self._open += 1
        try:
            found = await self._query(partial(_find, secret, night))
            if found and not self._stopping:
                await self._follow(found[0], Follower(secret, found[1]), receive, send)
            else:
                await refuse(send, 404, "There is no such game.")
        except Error:
            await refuse(send, 503, "The database cannot be reached.")
        finally:
            self._open -= 1

    async def _follow(
        self, subject: Subject, follower: Follower, receive: Receive, send: Send
    ) -> None:
        async def until_gone() -> None:
            while (await receive())["type"] != "http.disconnect":
                pass
            follower.tell(None)

        self._followers.setdefault(subject, set()).add(follower)
        self._told.pop(subject, None)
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
            self._followers[subject].discard(follower)
            if not self._followers[subject]:
                del self._followers[subject]

    async def look_at(self, scoring_secret: str) -> None:
        if game := self._by_secret.get(scoring_secret):
            with suppress(Error):  # the next look at them all reports it
                await self._look_at([game])

    async def _keep_looking(self) -> None:
        while not self._stopping:
            await asyncio.sleep(SECONDS_BETWEEN_LOOKS)
            try:
                looks = await self._look_at(list(self._followers)) if self._followers else {}
            except Error as error:
                logger.error("Cannot look for moves: %s", error)
                await asyncio.sleep(2)
                continue
            self._by_secret = {secrets[0]: subject for subject, (_, secrets) in looks.items()}
            for subject in self._told.keys() - self._followers.keys():
                del self._told[subject]

    async def _look_at(self, subjects: list[Subject]) -> dict[Subject, Look]:
        looks = await self._query(partial(_look, subjects))
        for subject in subjects:
            news, secrets = look = looks.get(subject, GONE)
            if look != self._told.get(subject):
                self._told[subject] = look
                for follower in self._followers.get(subject, ()):
                    follower.tell(news if follower.secret in secrets else None)
        return looks

    async def _query(self, query: Callable[[], T]) -> T:
        def run() -> T:
            try:
                return query()
            except Error:
                connection.close()  # the next query connects afresh
                raise

        return await asyncio.get_running_loop().run_in_executor(self._database, run)


def _find(secret: str, night: int | None) -> tuple[Subject, str] | None:
    if night is None:
        game = StoredGame.by_secret(secret)
        return ((_looks_at_games, game.pk), game.stamp) if game else None
    news, secrets = looks_at([night]).get(night, GONE)
    return ((looks_at, night), news) if secret in secrets else None


def _look(subjects: list[Subject]) -> dict[Subject, Look]:
    kinds: dict[Looking, list[int]] = {}
    for looking, one in subjects:
        kinds.setdefault(looking, []).append(one)
    return {(kind, one): look for kind, ids in kinds.items() for one, look in kind(ids).items()}


def _looks_at_games(games: list[int]) -> dict[int, Look]:
    """In SQL: the ORM takes longer over hundreds of ids than the database does."""
    ids = ",".join(f"{game:d}" for game in games)
    with connection.cursor() as cursor:
        cursor.execute(
            f"SELECT id, scoring_secret, watching_secret, {', '.join(STAMPED)}"
            f" FROM games_game WHERE id IN ({ids})"
        )
        return {row[0]: (stamp(*row[3:]), row[1:3]) for row in cursor.fetchall()}
