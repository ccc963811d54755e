"""Processes for slow requests. Each runs the same Django, one request at a time.

A thread would share Python's one lock with every move, and its memory would never be given back.
"""

import asyncio
import logging
import os
import pickle
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from math import inf
from typing import cast

from ..games.lanes import Lane
from .messages import Answer, Scope, refusal

MOST_WAITING = 12
SECONDS_KEPT_IDLE = 30
SECONDS_BETWEEN_TURNS = 600
# A process that has worked this long has probably grown, and starting another takes less.
SECONDS_OF_WORK = 3
logger = logging.getLogger(__name__)


class Lanes:
    def __init__(self) -> None:
        self._lanes: dict[str, _Lane] = {
            Lane.FILES: _Lane(SECONDS_KEPT_IDLE, SECONDS_OF_WORK),
            Lane.SHEETS: _Lane(SECONDS_KEPT_IDLE, SECONDS_OF_WORK),
            # What it has solved serves a whole game, and its memory is bounded.
            Lane.ODDS: _Lane(SECONDS_BETWEEN_TURNS, inf),
            # A throw must not wait for a process to start.
            Lane.PICTURES: _Lane(SECONDS_BETWEEN_TURNS, inf),
        }

    async def answer(self, lane: str, scope: Scope, body: bytes) -> Answer:
        return await self._lanes[lane].answer(scope, body)

    def stop(self) -> None:
        for lane in self._lanes.values():
            lane.stop()


class _Lane:
    def __init__(self, seconds_idle: float, seconds_of_work: float) -> None:
        self._seconds_idle, self._seconds_of_work = seconds_idle, seconds_of_work
        self._thread = ThreadPoolExecutor(1, "lane")
        self._process: subprocess.Popen[bytes] | None = None
        self._waiting = 0
        self._stopped = False
        self._idle: asyncio.TimerHandle | None = None

    async def answer(self, scope: Scope, body: bytes) -> Answer:
        if self._waiting >= MOST_WAITING:
            return _own(refusal(429, "The server is busy. Try again shortly."))
        loop = asyncio.get_running_loop()
        plain = {key: value for key, value in scope.items() if key not in ("state", "extensions")}
        self._waiting += 1
        try:
            return await loop.run_in_executor(self._thread, self._ask, plain, body)
        finally:
            self._waiting -= 1
            if self._idle:
                self._idle.cancel()
            self._idle = loop.call_later(self._seconds_idle, self._thread.submit, self._retire)

    def stop(self) -> None:
        self._stopped = True
        if process := self._process:
            process.kill()

    def _ask(self, scope: Scope, body: bytes) -> Answer:
        try:
            if self._stopped:
                raise EOFError
            if not self._process or self._process.poll() is not None:
                self._process = _started()
            requests, answers = self._process.stdin, self._process.stdout
            assert requests
            assert answers
            pickle.dump((scope, body), requests)
            requests.flush()
            answer, worked = pickle.load(answers)
        except (OSError, EOFError, pickle.UnpicklingError):
            if not self._stopped:
                logger.error("A process for slow work has ended, perhaps for want of memory.")
            self._retire()
            return _own(refusal(503, "The server could not finish that. Try again."))
        if worked > self._seconds_of_work:
            self._retire()
        return cast(Answer, answer)

    def _retire(self) -> None:
        if process := self._process:
            self._process = None
            process.kill()
            with suppress(OSError):
                process.communicate()


def _started() -> "subprocess.Popen[bytes]":
    """It imports from where the server does, not from the current folder, and uses one core."""
    return subprocess.Popen(
        [sys.executable, "-P", "-m", "scorekeeper.server.lane"],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        env=os.environ | {"PYTHONPATH": os.pathsep.join(sys.path), "OPENBLAS_NUM_THREADS": "1"},
    )


def _own(answer: Answer) -> Answer:
    """Marked, so that a page shows its words and does not take it for a bad line."""
    return Answer(answer.status, [*answer.headers, (b"scorekeeper", b"1")], answer.body)
