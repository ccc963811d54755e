"""What a lane's process runs. It ends when the server does, since its input then closes."""

import os
import pickle
import signal
import sys
import time
from contextlib import suppress

from ..games.lanes import IN_A_LANE
from .bridge import Django

NICENESS = 5


def main() -> None:
    requests, answers = sys.stdin.buffer, sys.stdout.buffer
    sys.stdout = sys.stderr
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the server
    if sys.platform != "win32":
        os.nice(NICENESS)
    django = Django()
    ready = time.process_time()
    with suppress(EOFError, BrokenPipeError):
        while True:
            scope, body = pickle.load(requests)
            answer = django.call(scope, body, IN_A_LANE)
            pickle.dump((answer, time.process_time() - ready), answers)
            answers.flush()


if __name__ == "__main__":
    main()
