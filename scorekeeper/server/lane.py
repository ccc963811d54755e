"""What a lane's process runs. It ends when the server does, since its input then closes."""

import os
import pickle
import signal
import sys
import time
from queue import SimpleQueue
from threading import Thread
from typing import BinaryIO

from ..games.lanes import IN_A_LANE
from .bridge import Django
from .messages import Scope

NICENESS = 5


def main() -> None:
    requests, answers = sys.stdin.buffer, sys.stdout.buffer
    sys.stdout = sys.stderr
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the server
    if sys.platform != "win32":
        os.nice(NICENESS)
    waiting: SimpleQueue[tuple[Scope, bytes]] = SimpleQueue()
    Thread(target=_listen, args=(requests, waiting), daemon=True).start()
    django = Django()
    ready = time.process_time()
    while True:
        answer = django.call(*waiting.get(), IN_A_LANE)
        pickle.dump((answer, time.process_time() - ready), answers)
        answers.flush()


def _listen(requests: BinaryIO, waiting: SimpleQueue[tuple[Scope, bytes]]) -> None:
    """Apart from the work, so that even a server that is killed takes this process with it."""
    try:
        while True:
            waiting.put(pickle.load(requests))
    finally:
        os._exit(0)


if __name__ == "__main__":
    main()
