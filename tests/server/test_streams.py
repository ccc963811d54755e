import signal
import time

import pytest

from tests.support.running import Phone, next_event


def test_a_move_on_one_server_reaches_a_watcher_on_another(serve):
    scorer, watcher = Phone(serve()), Phone(serve())
    game = scorer.start()
    stream = watcher.follow(scorer.watch_link(game))
    assert next_event(stream) == "000000"
    scorer.play(game, "total=1000")
    assert next_event(stream) == "000001"
    scorer.post(f"{game}coach/switch/", coach="on")
    assert next_event(stream) == "000001c"
    scorer.post(f"{game}share/replace/", link="watching")
    assert next_event(stream) is None


def test_limits_are_refused_plainly(serve):
    server = serve(MAX_STREAMS=1, MAX_REQUEST_KB=10)
    game = Phone(server).start()
    assert Phone(server).follow(f"/g/{'x' * 22}/").status == 404
    first = Phone(server).follow(game)
    second = Phone(server).follow(game)
    assert (first.status, second.status) == (200, 503)
    assert b"Too many streams" in second.read()
    answer = Phone(server).post("/import/", content="x" * 11_000)
    assert (answer.status, "10 kB" in answer.text) == (413, True)


@pytest.mark.parametrize("workers", [1, 2])
def test_ctrl_c_with_open_streams_ends_within_2_seconds(serve, workers):
    server = serve(workers=workers)
    game = Phone(server).start()
    streams = [Phone(server).follow(game) for _ in range(20)]
    assert all(map(next_event, streams))
    pressed = time.monotonic()
    assert server.stop(signal.SIGINT) == 0
    assert time.monotonic() - pressed < 2
    assert not any(map(next_event, streams))
    assert "Traceback" not in server.log.read_text()
    assert game.split("/")[2] not in server.log.read_text()
