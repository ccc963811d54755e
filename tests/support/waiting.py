"""Waiting for a condition, so that no test sleeps for a guessed time."""

import time
from collections.abc import Callable

# Only a failing test waits this long. A server's worker processes have a low priority, so beside
# other tests they can take ten times as long as usual.
TIMEOUT_SECONDS = 300
POLL_SECONDS = 0.03


def wait_until(
    condition: Callable[[], object], sleep: Callable[[float], None] = time.sleep
) -> None:
    deadline = time.monotonic() + TIMEOUT_SECONDS
    while not condition():
        assert time.monotonic() < deadline, f"Still waiting after {TIMEOUT_SECONDS} seconds."
        sleep(POLL_SECONDS)
