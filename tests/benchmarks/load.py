"""One server process on 127.0.0.1: 500 tables, 2 000 watchers, 50 moves a second, for 30 s."""

import asyncio
import json
import random
import re
import resource
import time
from statistics import median
from tempfile import TemporaryDirectory

import uvloop

from tests.benchmarks.report import megabytes, report
from tests.support.playing import long_game
from tests.support.running import ApiClient, Server

TABLES, WATCHERS_EACH, MOVES_A_SECOND, SECONDS, TURNS_BEFORE = 500, 4, 50, 30, 20
PLAYS = long_game(1000)
errors, delays, chances = [], [], []


class Connection:
    """A kept-alive connection. Far lighter than an HTTP library, which would hog the two cores."""

    def __init__(self, port):
        self.port, self.writer = port, None

    async def send(self, method, path, body="", *, may_be_busy=False):
        if not self.writer or self.reader.at_eof():
            self.reader, self.writer = await asyncio.open_connection("127.0.0.1", self.port)
        self.writer.write(
            f"{method} {path} HTTP/1.1\r\nHost: 127.0.0.1\r\nAccept-Encoding: gzip\r\n"
            "Content-Type: application/json\r\n"
            f"Content-Length: {len(body)}\r\n\r\n{body}".encode()
        )
        head = await self.reader.readuntil(b"\r\n\r\n")
        if length := re.search(rb"(?i)content-length: (\d+)", head):
            await self.reader.readexactly(int(length[1]))
        if not (head.startswith(b"HTTP/1.1 200") or (may_be_busy and b" 429 " in head[:14])):
            errors.append(head)
        return head.startswith(b"HTTP/1.1 200")


class Table:
    def __init__(self, server):
        phone = ApiClient(server)
        self.game = phone.play(phone.start("Åsa", "Bo", "Cai", "Dag"), *PLAYS[:TURNS_BEFORE])
        self.watching, self.port = phone.watch_link(self.game), server.port
        self.revision, self.sent, self.connection = TURNS_BEFORE, {}, Connection(server.port)

    async def move(self):
        entry = {"do": "play", "play": PLAYS[self.revision], "key": f"k{self.revision}"}
        body = json.dumps(
            {"seen": self.revision, "last": f"k{self.revision - 1}", "entries": [entry]}
        )
        self.revision += 1
        start = self.sent[self.revision] = time.perf_counter()
        await self.connection.send("POST", f"{self.game}sync/", body)
        return 1000 * (time.perf_counter() - start)

    async def watch(self, stream):
        """Fetch the board and then the chances on each event, as the watch screen does."""
        fetching, seen = Connection(self.port), self.revision
        while line := await stream.reader.readline():
            if line.startswith(b"data: ") and int(line[6:]) > seen:
                query = f"seen={seen:06}&language=en&announced={int(line[6:]):06}"
                seen = int(line[6:])
                await fetching.send("GET", f"{self.watching}scoreboard/?{query}")
                delays.append(1000 * (time.perf_counter() - self.sent[seen]))
                chances.append(asyncio.create_task(self.ask_for_chances(seen)))
        errors.append("a stream ended")

    async def ask_for_chances(self, seen):
        """Return the milliseconds since the move, or None if the server was too busy."""
        connection, path = (
            Connection(self.port),
            f"{self.watching}chances/?language=en&announced={seen:06}",
        )
        came = await connection.send("GET", path, may_be_busy=True)
        connection.writer.close()
        return 1000 * (time.perf_counter() - self.sent[seen]) if came else None


async def play(tables, count, rate):
    """Moves arrive at random moments, as they do from independent tables."""
    rng, moves, due = random.Random(1), [], time.perf_counter()
    for number in range(count):
        due += rng.expovariate(rate)
        await asyncio.sleep(max(0, due - time.perf_counter()))
        moves.append(asyncio.create_task(tables[number % len(tables)].move()))
    return sorted(await asyncio.gather(*moves))


async def measure(server, tables):
    idle = median([await table.move() for table in tables])
    watchers = []
    for table in tables * WATCHERS_EACH:
        stream = Connection(server.port)
        await stream.send("GET", f"{table.watching}events/")
        watchers.append(asyncio.create_task(table.watch(stream)))
    moves = await play(tables, MOVES_A_SECOND * SECONDS, MOVES_A_SECOND)
    await asyncio.sleep(2)
    failed = len(errors) + len(moves) * WATCHERS_EACH - len(delays)
    report("Move on an idle server, median", idle, "ms")
    report("Move under load, median", median(moves), "ms")
    report("  against the idle server", median(moves) / idle, "×", 3)
    report("  99th percentile", moves[len(moves) * 99 // 100], "ms", 60)
    report("From a move to a watcher's new board, median", median(delays), "ms", 100)
    came = list(filter(None, await asyncio.gather(*chances)))
    report("  to its chances, median", median(came), "ms")
    report("  chances that were left out for load", 100 - 100 * len(came) / len(chances), "%")
    report("Errors and missed updates", failed, "", 0)
    report("Server memory", megabytes(server), "MB", 300)
    for watcher in watchers:
        watcher.cancel()


def run():
    hard = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(10_000, hard), hard))
    with TemporaryDirectory() as folder, Server(folder) as server:
        tables = [Table(server) for _ in range(TABLES)]
        uvloop.run(asyncio.wait_for(measure(server, tables), 10 * SECONDS))
