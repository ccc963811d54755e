import os
import signal
import socket
import subprocess
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from threading import Event, Thread
from urllib.parse import urlsplit

import pytest

from tests.support import heavy
from tests.support.running import Phone, Server


def children(server):
    listed = subprocess.check_output(["ps", "-A", "-o", "pid=,ppid="], text=True)
    pairs = [list(map(int, line.split())) for line in listed.splitlines()]
    return [pid for pid, parent in pairs if parent == server.process.pid]


def until_it_stores(server):
    phone, deadline = Phone(server), time.monotonic() + 100
    while "Storing game" not in phone.get("/import/progress/").text:
        assert time.monotonic() < deadline
        time.sleep(0.02)


def test_a_long_import_shows_its_progress_and_is_all_or_nothing(serve):
    server, content = serve(), heavy.archive(3000, turns=2)
    game = Phone(server).start()
    with ThreadPoolExecutor() as pool:
        restoring = pool.submit(Phone(server).restore, content)
        until_it_stores(server)
        assert "An import is under way" in Phone(server).get("/games/").text
        (worker,) = children(server)
        os.kill(worker, signal.SIGKILL)
        assert restoring.result().status == 503
    phone = Phone(server)
    phone.play(game, "zilch")
    assert phone.get("/games/").text.count('href="/g/') == 1
    assert phone.restore(heavy.archive(30, turns=8)).status == 302
    assert "1 / 2" in phone.get("/games/").text


def test_an_import_ends_with_a_server_that_is_killed(serve):
    server = serve()
    with ThreadPoolExecutor() as pool:
        pool.submit(Phone(server).restore, heavy.archive(3000, turns=2))
        until_it_stores(server)
        (worker,) = children(server)
        server.stop(signal.SIGKILL)
    state = ["ps", "-o", "stat=", "-p", str(worker)]
    while subprocess.run(state, capture_output=True, text=True).stdout.strip()[:1] not in ("", "Z"):
        time.sleep(0.05)
    assert 'href="/g/' not in Phone(server.start()).get("/games/").text


def test_limits_count_what_goes_to_a_worker_once(serve):
    phone = Phone(serve(PDFS_PER_MINUTE=2))
    statuses = [phone.get("/rules/blank.pdf").status for _ in range(5)]
    assert (statuses[:2], 429 in statuses) == ([200, 200], True)


@pytest.mark.parametrize(
    ("path", "headers", "status"),
    [
        ("sheet/", {"Cookie": "zone=__init__/x"}, 200),
        ("sheet/", {"Cookie": "zone=" + "a/" * 2000}, 200),
        ("sheet/", {"Content-Type": "text/plain; a*=bogus''%41"}, 400),
        ("players/", {"Content-Type": "application/x-www-form-urlencoded; charset=utf-16"}, 400),
        ("share/", {"Host": "[1:2]"}, 200),
    ],
)
def test_odd_headers_are_no_error_of_the_server_s(serve, path, headers, status):
    phone = Phone(serve())
    method, body = ("POST", b"a=b") if path == "players/" else ("GET", None)
    answer = phone.request(method, phone.start() + path, body, headers)
    assert answer.status == status


def relay(listener, upstream, flowing):
    """Passes bytes on, or holds them, as a database that hangs does."""

    def pipe(source, target):
        with suppress(OSError), source:
            while (data := source.recv(65536)) and flowing.wait():
                target.sendall(data)

    with suppress(OSError):
        while True:
            near, far = listener.accept()[0], socket.create_connection(upstream)
            for ends in ((near, far), (far, near)):
                Thread(target=pipe, args=ends, daemon=True).start()


def test_a_postgres_that_hangs_takes_no_thread_for_good(new_database, tmp_path):
    if not (database := urlsplit(new_database())).port:
        pytest.skip("It needs TEST_DATABASE_URL.")
    flowing = Event()
    flowing.set()
    with socket.create_server(("127.0.0.1", 0)) as listener:
        upstream = (database.hostname, database.port)
        Thread(target=relay, args=(listener, upstream, flowing), daemon=True).start()
        relayed = database._replace(netloc=f"postgres@127.0.0.1:{listener.getsockname()[1]}")
        with Server(tmp_path, relayed.geturl()) as server, ThreadPoolExecutor(20) as pool:
            game = Phone(server).start()
            flowing.clear()
            waiting = [pool.submit(Phone(server).get, "/games/") for _ in range(20)]
            time.sleep(0.5)
            assert Phone(server).get("/sw.js").status == 200
            assert not all(request.done() for request in waiting)
            assert {request.result().status for request in waiting} == {503}
            flowing.set()
            deadline = time.monotonic() + 60
            while Phone(server).get(game).status != 200:
                assert time.monotonic() < deadline
                time.sleep(0.5)
