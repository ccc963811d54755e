"""The limits on a worker's time and memory, and how addresses share a pool."""

import asyncio
import os
import sys
from dataclasses import replace

import pytest

from scorekeeper.server import pools
from scorekeeper.server.dispatch import Dispatcher, match_path
from scorekeeper.server.protocol import DROPPED
from scorekeeper.server.shared_responses import SharedResponses
from scorekeeper.web.routing import Pool
from tests.support.requests import request_for

pytestmark = [pytest.mark.slow, pytest.mark.django_db]
QUICK = "/allocate/?megabytes=0"


class Visit:
    def __init__(self, respond, address, client):
        request, self._gone = request_for(address, client=client), asyncio.Event()
        match = match_path(request.scope["path"])
        self.response = asyncio.create_task(respond(request, match, self._gone.wait))

    def hang_up(self):
        self._gone.set()


@pytest.fixture
def run(settings, monkeypatch):
    """Run a test's coroutine, which gets a function that makes a `Visit`."""
    settings.ROOT_URLCONF = "tests.support.endless_urls"
    settings.WORKERS_BYTES = 300_000_000
    monkeypatch.setenv("DJANGO_SETTINGS_MODULE", "tests.support.endless_settings")

    def run(test, shared=False, **limits):
        monkeypatch.setitem(pools.LIMITS, Pool.SHEETS, replace(pools.LIMITS[Pool.SHEETS], **limits))

        async def with_a_dispatcher():
            dispatcher = Dispatcher()
            respond = (SharedResponses(dispatcher) if shared else dispatcher).respond
            try:
                async with asyncio.timeout(90):
                    await test(lambda address, client="192.0.2.1": Visit(respond, address, client))
            finally:
                dispatcher.stop()

        asyncio.run(with_a_dispatcher())

    return run


async def until_there(file):
    while not file.exists():
        await asyncio.sleep(0.01)


def is_refusal(response):
    return response.status == 413 and b"too big a job for this server" in response.body


def test_a_request_that_never_returns_is_refused(run, tmp_path):
    async def test(visit):
        assert is_refusal(await visit(f"/wait/?file={tmp_path}/1").response)

    run(test, request=1)


@pytest.mark.parametrize("measured_as", ["linux", "darwin"])
def test_a_request_that_allocates_without_end_is_refused(run, monkeypatch, measured_as):
    if measured_as == "linux" != sys.platform:
        pytest.skip("It reads /proc.")
    other_system = type("sys", (), vars(sys) | {"platform": measured_as})
    monkeypatch.setattr("scorekeeper.server.processes.sys", other_system)

    async def test(visit):
        assert is_refusal(await visit("/allocate/").response)
        assert (await visit(QUICK).response).status == 200

    run(test)


def test_an_idle_worker_is_ended_to_make_room_for_a_busy_one(run, tmp_path):
    async def test(visit):
        idle = await visit("/allocate/odds/?megabytes=140").response
        await visit("/allocate/?megabytes=140").response
        waiting = visit(f"/wait/?file={tmp_path}/1")
        await until_there(tmp_path / "1")
        await asyncio.sleep(0.2)
        (tmp_path / "1").unlink()
        assert (await waiting.response).body == b"released"
        assert (await visit("/allocate/odds/?megabytes=0").response).body != idle.body

    run(test)


def test_no_worker_outlives_a_stop(run):
    pids = []

    async def test(visit):
        pids.append(int((await visit("/allocate/?megabytes=140").response).body))

    run(test)
    with pytest.raises(ProcessLookupError):
        os.kill(pids[0], 0)


def test_one_address_cannot_fill_a_pool(run, tmp_path):
    async def test(visit):
        visits = [visit(f"/wait/?file={tmp_path}/{n}") for n in range(13)]
        refused, _ = await asyncio.wait([v.response for v in visits], return_when="FIRST_COMPLETED")
        assert [one.result().status for one in refused] == [429]
        assert (await visit(QUICK, "192.0.2.2").response).status == 200
        assert len(list(tmp_path.iterdir())) <= 1

    run(test)


def test_requests_are_dropped_once_their_clients_have_gone(run, tmp_path):
    async def test(visit):
        running = visit(f"/wait/?file={tmp_path}/running")
        await until_there(tmp_path / "running")
        waiting = visit(f"/wait/?file={tmp_path}/waiting")
        for one in (waiting, running):
            one.hang_up()
            assert await one.response is DROPPED
        assert (await visit(QUICK).response).status == 200
        assert not (tmp_path / "waiting").exists()

    run(test, after_hang_up=0)


def test_a_request_that_must_finish_goes_on_without_its_client(run, tmp_path):
    async def test(visit):
        (confirmed := visit(f"/wait/?finish&file={tmp_path}/1")).hang_up()
        await until_there(tmp_path / "1")
        (tmp_path / "1").unlink()
        assert (await confirmed.response).body == b"released"

    run(test, after_hang_up=0)


def test_a_shared_request_is_dropped_only_when_every_watcher_has_gone(run, tmp_path):
    async def test(visit):
        watchers = [visit(f"/wait/?file={tmp_path}/1") for _ in range(2)]
        watchers[0].hang_up()
        await until_there(tmp_path / "1")
        (tmp_path / "1").unlink()
        assert (await watchers[1].response).body == b"released"
        watchers = [visit(f"/wait/?file={tmp_path}/2") for _ in range(2)]
        await until_there(tmp_path / "2")
        for one in watchers:
            one.hang_up()
        assert [await one.response for one in watchers] == [DROPPED, DROPPED]

    run(test, shared=True, after_hang_up=0)
