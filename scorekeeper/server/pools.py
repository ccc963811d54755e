"""The worker pools for slow requests. Each is one process, which runs a request at a time.

A thread would share Python's interpreter lock with every move, and its memory would never be
given back.
"""

import asyncio
import logging
import os
import pickle
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import replace
from math import inf
from typing import cast

from scorekeeper.server.protocol import Response, refusal
from scorekeeper.server.wsgi import Request
from scorekeeper.web.routing import Pool

MAX_WAITING = 12
logger = logging.getLogger(__name__)


def process_pools() -> dict[Pool, "ProcessPool"]:
    return {
        # After 3 s of work a process has probably grown, and starting another takes less.
        Pool.FILES: ProcessPool(max_idle_seconds=30, max_work_seconds=3),
        Pool.SHEETS: ProcessPool(max_idle_seconds=30, max_work_seconds=3),
        # What it has solved serves a whole game, and its memory is bounded.
        Pool.ODDS: ProcessPool(max_idle_seconds=600, max_work_seconds=inf),
        # A throw must not wait for a process to start.
        Pool.PICTURES: ProcessPool(max_idle_seconds=600, max_work_seconds=inf),
    }


class ProcessPool:
    """Starts its process on demand, and ends it between requests once either limit is passed."""

    def __init__(self, max_idle_seconds: float, max_work_seconds: float) -> None:
        self._max_idle_seconds, self._max_work_seconds = max_idle_seconds, max_work_seconds
        self._thread = ThreadPoolExecutor(1, "pool")
        self._process: subprocess.Popen[bytes] | None = None
        self._waiting = 0
        self._stopped = False
        self._idle_timer: asyncio.TimerHandle | None = None

    async def respond(self, request: Request) -> Response:
        if self._waiting >= MAX_WAITING:
            return _marked_refusal(429, "The server is busy. Try again shortly.")
        loop = asyncio.get_running_loop()
        self._waiting += 1
        try:
            return await loop.run_in_executor(self._thread, self._run, request)
        finally:
            self._waiting -= 1
            if self._idle_timer:
                self._idle_timer.cancel()
            self._idle_timer = loop.call_later(
                self._max_idle_seconds, self._thread.submit, self._end_process
            )

    def stop(self) -> None:
        self._stopped = True
        if process := self._process:
            process.kill()

    def _run(self, request: Request) -> Response:
        try:
            if self._stopped:
                raise EOFError
            if not self._process or self._process.poll() is not None:
                self._process = _start_process()
            requests, responses = self._process.stdin, self._process.stdout
            assert requests
            assert responses
            pickle.dump(request, requests)
            requests.flush()
            response, worked = pickle.load(responses)
        except (OSError, EOFError, pickle.UnpicklingError):
            if not self._stopped:
                logger.error("A process for slow work has ended, perhaps for want of memory.")
            self._end_process()
            return _marked_refusal(503, "The server could not finish that. Try again.")
        if worked > self._max_work_seconds:
            self._end_process()
        return cast(Response, response)

    def _end_process(self) -> None:
        if process := self._process:
            self._process = None
            process.kill()
            with suppress(OSError):
                process.communicate()


def _start_process() -> "subprocess.Popen[bytes]":
    """Start a worker on one core. It imports from the server's path, not the current folder."""
    return subprocess.Popen(
        [sys.executable, "-P", "-m", "scorekeeper.server.worker"],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        env=os.environ | {"PYTHONPATH": os.pathsep.join(sys.path), "OPENBLAS_NUM_THREADS": "1"},
    )


def _marked_refusal(status: int, reason: str) -> Response:
    """Add the header by which a page knows the server's own words from a network failure."""
    response = refusal(status, reason)
    return replace(response, headers=[*response.headers, (b"scorekeeper", b"1")])
