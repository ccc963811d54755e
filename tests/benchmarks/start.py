"""How long `scorekeeper serve` takes from its launch until it answers /healthz."""

from statistics import median
from tempfile import TemporaryDirectory

from tests.benchmarks.report import milliseconds, report
from tests.support.running import Server

RUNS = 5


def time_to_answer(folder):
    server = Server(folder)
    taken = milliseconds(server.start)
    server.stop()
    return taken


def run():
    firsts, seconds = [], []
    for _ in range(RUNS):
        with TemporaryDirectory() as folder:
            firsts.append(time_to_answer(folder))
            seconds.append(time_to_answer(folder))
    report("First start in an empty data folder, median", median(firsts), "ms")
    report("Second start, median", median(seconds), "ms", 1000)
