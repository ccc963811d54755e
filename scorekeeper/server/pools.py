"""The worker pools for slow requests, with their queues and their limits on time.

A thread would share Python's interpreter lock with every move, could not be stopped, and would
never give its memory back.
"""

import asyncio
import logging
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from math import inf

from scorekeeper.server.processes import Ending, MemoryLimit, Worker
from scorekeeper.server.protocol import DROPPED, HangUp, Request, Response, refusal
from scorekeeper.server.quotas import Quotas
from scorekeeper.server.turns import Turns
from scorekeeper.web.metering import Meter
from scorekeeper.web.routing import Overload, Pool

# An address has one request running in a pool, so the other process is there for everyone else.
PROCESSES = 2
MAX_REQUESTS, MAX_REQUESTS_PER_ADDRESS = 120, 12  # running or waiting
logger = logging.getLogger(__name__)


@dataclass(frozen=True, slots=True)
class Limits:
    """A pool's limits, in seconds."""

    request: float
    after_hang_up: float  # how long a request that is running goes on for without its client
    idle: float
    work: float = inf  # a process that has worked for this long is replaced


LIMITS = {
    # After 3 s of work a process has probably grown, and starting another takes less.
    Pool.FILES: Limits(request=600, after_hang_up=1, idle=30, work=3),
    Pool.SHEETS: Limits(request=100, after_hang_up=1, idle=30, work=3),
    # What it has solved serves a whole game, so it is not ended for a page that has moved on.
    Pool.ODDS: Limits(request=60, after_hang_up=3, idle=600),
    # A throw must not wait for a process to start.
    Pool.PICTURES: Limits(request=30, after_hang_up=3, idle=600),
    # A phone gives up after 10 s and asks again, and the game that it asked for is then in memory.
    Pool.LARGE: Limits(request=100, after_hang_up=30, idle=600),
}


class ProcessPool:
    """Runs requests in processes that it starts on demand. Addresses take turns."""

    def __init__(self, limits: Limits, memory: MemoryLimit, quotas: Quotas) -> None:
        self._limits, self._memory, self._quotas = limits, memory, quotas
        self._threads = ThreadPoolExecutor(PROCESSES, "pool")
        self._requests: Counter[str] = Counter()  # by address
        self._turns, self._free = Turns(1), asyncio.Semaphore(PROCESSES)
        self._busy: set[Worker] = set()
        self._idle: dict[Worker, asyncio.TimerHandle] = {}  # each with the timer that will end it
        self._stopped = False

    async def respond(self, request: Request, hang_up: HangUp) -> Response | Overload:
        """Run a request, unless the queue is full or its client goes."""
        own, everyone = self._requests[request.address], self._requests.total()
        if own >= MAX_REQUESTS_PER_ADDRESS or everyone >= MAX_REQUESTS:
            return Overload.BUSY
        self._requests[request.address] += 1
        job, gone = (
            asyncio.create_task(self._wait_and_run(request)),
            asyncio.ensure_future(hang_up()),
        )
        gone.add_done_callback(lambda _: request.must_finish or job.cancel())
        try:
            await asyncio.wait([job])
        finally:
            gone.cancel()
            self._requests -= Counter([request.address])
        return DROPPED if job.cancelled() else job.result()

    def stop(self) -> None:
        """End the workers, and wait: SQLite keeps its log while any of them has the database."""
        self._stopped = True
        for worker in (*self._busy, *self._idle):
            worker.end()
            worker.wait()

    async def _wait_and_run(self, request: Request) -> Response | Overload:
        async with self._turns.of(request.address), self._free:
            if self._stopped:
                return _could_not_finish()
            worker = self._take_worker()
            try:
                with self._quotas.meter_for(request.address) as meter:
                    response = await self._run(worker, request, meter)
            finally:
                ending = worker.ending
                self._put_back(worker)
        if response:
            return response
        if ending in (Ending.TIME, Ending.MEMORY):
            logger.warning("A request was refused for the %s that it took.", ending.name.lower())
            return Overload.TOO_MUCH_WORK
        if not ending:
            logger.error("A process for slow work has ended, perhaps for want of memory.")
        return DROPPED if ending and not self._stopped else _could_not_finish()

    async def _run(self, worker: Worker, request: Request, meter: Meter) -> Response | None:
        """Run a request within its time. Cancelling this shortens that time."""
        loop = asyncio.get_running_loop()
        running = loop.run_in_executor(self._threads, worker.run, request, meter)
        timers = [loop.call_later(self._limits.request, worker.end, Ending.TIME)]
        try:
            return await asyncio.shield(running)
        except asyncio.CancelledError:
            timers.append(loop.call_later(self._limits.after_hang_up, worker.end))
            return await running
        finally:
            for timer in timers:
                timer.cancel()

    def _take_worker(self) -> Worker:
        """Take the worker that was last used, since it has loaded the most."""
        for ended in [worker for worker in self._idle if not worker.is_alive]:
            self._retire(ended)
        if self._idle:
            worker, timer = self._idle.popitem()
            timer.cancel()
        else:
            worker = Worker()
        worker.busy = True
        self._busy.add(worker)
        self._memory.watch(worker)
        return worker

    def _put_back(self, worker: Worker) -> None:
        worker.busy = False
        self._busy.remove(worker)
        if worker.is_alive and worker.seconds_worked <= self._limits.work:
            later = asyncio.get_running_loop().call_later
            self._idle[worker] = later(self._limits.idle, self._retire, worker)
        else:
            self._retire(worker)

    def _retire(self, worker: Worker) -> None:
        if timer := self._idle.pop(worker, None):
            timer.cancel()
        worker.end()
        asyncio.get_running_loop().run_in_executor(None, worker.close)


def _could_not_finish() -> Response:
    return refusal(503, "The server could not finish that. Try again.")
