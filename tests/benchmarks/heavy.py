"""One table plays while a heavy file is imported, opened by eight watchers and printed."""

import signal
import time
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from statistics import median
from tempfile import TemporaryDirectory
from threading import Event

from scorekeeper.engine.actions import Rename
from tests.benchmarks.report import megabytes, milliseconds, report
from tests.support import heavy
from tests.support.playing import long_game, played
from tests.support.running import ApiClient, Server

WATCHERS, SECONDS_BETWEEN_MOVES, SECONDS_TO_SETTLE = 8, 0.03, 2
PLAYS = long_game(4000)


def play_on(server, game, done):
    phone, times = ApiClient(server), []
    for revision in range(phone.revision(game), len(PLAYS)):
        times.append(milliseconds(partial(phone.move, game, revision, PLAYS[revision])))
        if done.wait(SECONDS_BETWEEN_MOVES):
            break
    return times


def peak_memory(server, done):
    peak = 0
    while not done.wait(0.1):
        peak = max(peak, megabytes(server))
    return peak


class Trial:
    def __init__(self, server):
        self.server, self.table = server, ApiClient(server).start(*heavy.FOUR)
        self.moves, self.peak = [], 0

    def beside_a_table(self, what, work):
        done = Event()
        with ThreadPoolExecutor() as pool:
            moves = pool.submit(play_on, self.server, self.table, done)
            memory = pool.submit(peak_memory, self.server, done)
            start = time.perf_counter()
            try:
                result = work()
            finally:
                done.set()
            report(f"  {what}", time.perf_counter() - start, "s")
        self.moves += moves.result()
        self.peak = max(self.peak, memory.result())
        return result

    def get(self, path):
        assert ApiClient(self.server).get(path).status == 200, path

    def watch(self, link):
        with ThreadPoolExecutor(WATCHERS) as pool:
            list(pool.map(self.get, [link] * WATCHERS))


def try_out(server, content):
    trial = Trial(server)
    answer = trial.beside_a_table(
        "Previewed and stored, or refused", lambda: ApiClient(server).restore(content)
    )
    assert answer.status in (200, 302, 422)
    if (game := answer.headers.get("Location", "")).startswith("/g/"):
        link = ApiClient(server).watch_link(game)
        # Restart, so that the watchers find the game in no cache.
        server.stop(signal.SIGTERM)
        server.start()
        trial.beside_a_table("Opened by eight watchers", partial(trial.watch, link))
        for page in ("sheet/", "story/", "sheet.pdf"):
            trial.beside_a_table(page, partial(trial.get, link + page))
    moves = sorted(trial.moves)
    report("  The other table's moves, 99th percentile", moves[len(moves) * 99 // 100], "ms", 250)
    report("  Memory, highest", trial.peak, "MB", 600)
    time.sleep(SECONDS_TO_SETTLE)
    report("  Memory afterwards", megabytes(server), "MB", 250)


def rename_time(turns):
    history = played(*long_game(turns), players=heavy.FOUR)
    return median(milliseconds(partial(history.enter, Rename(0, "Eva"))) for _ in range(200))


def run():
    report("A rename at turn 4 000 against turn 10", rename_time(4000) / rename_time(10), "×", 2)
    for make in heavy.FILES:
        print(make.__name__, flush=True)
        content = make()
        with TemporaryDirectory() as folder, Server(folder) as server:
            try_out(server, content)
