"""A worker process as the server sees it, and the limit on memory that all of them share."""

import asyncio
import mmap
import os
import pickle
import subprocess
import sys
from contextlib import suppress
from enum import Enum, auto
from pathlib import Path
from typing import cast

from scorekeeper.server.protocol import Request, Response
from scorekeeper.web.metering import Meter

SECONDS_BETWEEN_MEASUREMENTS = 0.02


class Ending(Enum):
    """Why the server has ended a process."""

    TIME = auto()
    MEMORY = auto()
    NOT_NEEDED = auto()


class Worker:
    """A process that runs one request at a time (see `worker.py`)."""

    def __init__(self) -> None:
        """Start it on one core. It imports from the server's path, not the current folder."""
        own = {"PYTHONPATH": os.pathsep.join(sys.path), "OPENBLAS_NUM_THREADS": "1"}
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-m", "scorekeeper.server.worker"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env=os.environ | own,
        )
        self.busy = False
        self.seconds_worked = 0.0
        self.ending: Ending | None = None

    @property
    def is_alive(self) -> bool:
        return not self.ending and self._process.poll() is None

    def run(self, request: Request, meter: Meter) -> Response | None:
        """Wait for the response to a request. Return None if the process ends first."""
        requests, responses = self._process.stdin, self._process.stdout
        assert requests
        assert responses
        try:
            pickle.dump((request, meter), requests)
            requests.flush()
            response, meter.bytes, self.seconds_worked = pickle.load(responses)
        except (OSError, EOFError, pickle.UnpicklingError):
            return None
        return cast(Response, response)

    def end(self, why: Ending = Ending.NOT_NEEDED) -> None:
        self.ending = self.ending or why
        self._process.kill()

    def wait(self) -> None:
        """Wait for an ended process to go. Until then it holds its files."""
        self._process.wait()

    def close(self) -> None:
        """Wait for an ended process to go, and close its pipes. No `run` may be under way."""
        with suppress(OSError):
            self._process.communicate()

    def resident_bytes(self) -> int:
        """Measure the process. Linux goes without psutil, which has no wheel for 32-bit Arm."""
        if sys.platform != "linux":
            import psutil

            with suppress(psutil.Error):
                own = psutil.Process(self._process.pid)
                # On Windows, a virtual environment's Python starts the real one as its child.
                return sum(one.memory_info().rss for one in (own, *own.children()))
            return 0
        pages = Path(f"/proc/{self._process.pid}/statm").read_bytes().split()[1]
        return int(pages) * mmap.PAGESIZE


class MemoryLimit:
    """Keeps the workers' memory, added up, under a limit, by ending idle ones and then the largest.

    The system's own limits would not do. They are for one process, they count address space that
    numpy and Typst reserve and never use, and only Linux enforces them.
    """

    def __init__(self, max_bytes: int) -> None:
        self._max_bytes = max_bytes
        self._workers: list[Worker] = []
        self._watching: asyncio.Task[None] | None = None

    def watch(self, worker: Worker) -> None:
        """Count a worker that has been given a request. Workers are measured while any is busy."""
        others = (other for other in self._workers if other.is_alive and other is not worker)
        self._workers = [*others, worker]
        if not self._watching or self._watching.done():
            self._watching = asyncio.create_task(self._enforce_while_busy())

    async def _enforce_while_busy(self) -> None:
        while any(worker.busy for worker in self._workers):
            await asyncio.sleep(SECONDS_BETWEEN_MEASUREMENTS)
            sizes = {one: one.resident_bytes() for one in self._workers if one.is_alive}
            for worker in sorted(sizes, key=lambda one: (one.busy, -sizes[one])):
                if sum(sizes.values()) > self._max_bytes:
                    worker.end(Ending.MEMORY)
                    del sizes[worker]
