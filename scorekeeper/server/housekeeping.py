"""A full garbage collection stops every table while it looks at all the games in memory.

Games hold no cycles, so it frees almost nothing. It is left for a moment when nobody plays.
"""

import asyncio
import gc
import sys
import time

from ..games.replay import recent

SECONDS_BETWEEN_LOOKS = 30
SECONDS_OF_QUIET = 10
GROWTH_WORTH_A_LOOK = 1.2
GROWTH_THAT_CANNOT_WAIT = 10
# A move hands Python's lock over some twenty times, and must get it back soon from a long replay.
SECONDS_A_THREAD_RUNS = 0.001


class Housekeeping:
    def __init__(self) -> None:
        self.last_request = time.monotonic()

    def start(self) -> None:
        sys.setswitchinterval(SECONDS_A_THREAD_RUNS)
        gc.freeze()
        gc.set_threshold(2000, 10, 2**30)
        self._looking = asyncio.get_running_loop().create_task(self._keep_looking())

    async def _keep_looking(self) -> None:
        collected_at = sys.getallocatedblocks()
        while True:
            await asyncio.sleep(SECONDS_BETWEEN_LOOKS)
            recent.forget_unused()
            quiet = time.monotonic() > self.last_request + SECONDS_OF_QUIET
            enough = GROWTH_WORTH_A_LOOK if quiet else GROWTH_THAT_CANNOT_WAIT
            if sys.getallocatedblocks() > enough * collected_at:
                gc.collect()
                collected_at = sys.getallocatedblocks()
