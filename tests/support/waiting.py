"""Waiting for a condition, so that no test sleeps for a guessed time."""

import time
from collections.abc import Callable

TIMEOUT_SECONDS = 60
POLL_SECONDS = 0.03


def wait_until(
    condition: Callable[[], object], sleep: Callable[[float], None] = time.sleep
) -> None:
    deadline = time.monotonic() + TIMEOUT_SECONDS
    while not condition():
        assert time.monotonic() < deadline, f"Still waiting after {TIMEOUT_SECONDS} seconds."
        sleep(POLL_SECONDS)
