"""No entry is lost or doubled by races, crashes or clients that misbehave."""

import json
import random
import signal
import socket
from concurrent.futures import ThreadPoolExecutor
from http.client import HTTPException
from threading import Barrier

import pytest

from tests.support.running import ApiClient
from tests.support.waiting import wait_until

pytestmark = pytest.mark.slow


@pytest.mark.storage
def test_50_writers_racing_for_one_revision_give_one_entry(serve):
    servers = [serve(), serve(workers=2)]
    game, barrier = ApiClient(servers[0]).start(), Barrier(50)

    def write(writer):
        api = ApiClient(servers[writer % 2])
        api.get("/healthz")
        barrier.wait(30)
        result = api.move(game, 0, f"total={1000 + 50 * writer}", key=f"writer{writer}")
        return tuple(entry["key"] for entry in result["entries"])

    with ThreadPoolExecutor(50) as pool:
        ((winner,),) = set(pool.map(write, range(50)))
    assert ApiClient(servers[1]).turns(game) == [
        f"total={1000 + 50 * int(winner.removeprefix('writer'))}"
    ]


@pytest.mark.storage
def test_kill_9_during_writes_loses_and_doubles_nothing(serve):
    server, rng = serve(), random.Random(9)
    acknowledged = {ApiClient(server).start(rules="farkle"): 0 for _ in range(4)}

    def play(revision):
        return f">{'15'[revision % 3 == 0] * (1 + revision % 2)} zilch"

    def write_until_killed(game):
        api = ApiClient(server)
        for revision in range(acknowledged[game], 4000):  # begins by retrying what got no response
            try:
                (accepted,) = api.move(game, revision, play(revision))["entries"]
                assert accepted["key"] == f"k{revision}"
            except (OSError, HTTPException):
                return
            acknowledged[game] += 1

    def wait_for_more_writes():
        goals = {game: count + rng.randint(5, 15) for game, count in acknowledged.items()}
        wait_until(lambda: all(acknowledged[game] >= goal for game, goal in goals.items()))

    for _ in range(5):
        with ThreadPoolExecutor(4) as pool:
            writers = pool.map(write_until_killed, acknowledged)
            wait_for_more_writes()
            server.stop(signal.SIGKILL)
            list(writers)
        server.start()
        for game, count in acknowledged.items():
            stored = ApiClient(server).turns(game)
            assert len(stored) in (count, count + 1)
            assert stored == [play(revision) for revision in range(len(stored))]
    assert min(acknowledged.values()) > 0


@pytest.mark.storage
def test_a_dropped_response_and_its_retry_score_once(serve):
    server = serve()
    api = ApiClient(server)
    entry = {"do": "play", "play": "total=1000", "key": "once"}
    game, body = api.start(), json.dumps({"seen": 0, "entries": [entry]})
    with socket.create_connection(("127.0.0.1", server.port)) as unread:
        unread.sendall(
            f"POST {game}sync/ HTTP/1.1\r\nHost: 127.0.0.1\r\nContent-Type: application/json\r\n"
            f"Content-Length: {len(body)}\r\n\r\n{body}".encode()
        )
        assert unread.recv(1, socket.MSG_PEEK)
    assert api.move(game, 0, "total=1000", key="once")["entries"][0]["key"] == "once"
    assert ApiClient(server).turns(game) == ["total=1000"]


def test_stalled_clients_hold_nobody_up(shared_server):
    server = shared_server
    stalled = [socket.create_connection(("127.0.0.1", server.port)) for _ in range(20)]
    for client in stalled:
        client.sendall(b"POST / HTTP/1.1\r\nHost: 127.0.0.1\r\nContent-Length: 100\r\n\r\nx")
    assert ApiClient(server).get("/").status == 200
    for client in stalled:
        client.close()
