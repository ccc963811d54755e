"""A database file that is deleted, moved or replaced under a running server loses no game."""

import shutil
import sys

import pytest

from tests.support.running import ApiClient, Server
from tests.support.waiting import wait_until

pytestmark = pytest.mark.slow
DATABASE = "scorekeeper.sqlite3"
# A server whose upkeep waits in its first round, between its look at the file and its next
# connection, for as long as the file `paused` exists. Meanwhile the games stay in the log.
PAUSING_SERVER = """
import runpy, time
from pathlib import Path
from threading import current_thread
from scorekeeper.server.addresses import AddressWatch

def pause(_):
    if current_thread().name == "upkeep":
        Path("paused").touch()
        while Path("paused").exists():
            time.sleep(0.01)

AddressWatch.check = pause
runpy.run_module("scorekeeper", run_name="__main__")
"""


@pytest.fixture(params=[1, 2], ids=["one worker", "two workers"])
def paused(request, new_data_folder):
    command = [sys.executable, "-c", PAUSING_SERVER]
    server = Server(new_data_folder(), workers=request.param, command=command).start()
    wait_until((server.folder / "paused").exists)
    yield server
    (server.folder / "paused").unlink(missing_ok=True)
    server.stop()


def go_on_until_it_stops(server):
    (server.folder / "paused").unlink()
    assert server.process.wait(20) == 0


def games_in(folder):
    with Server(folder) as server:
        return ApiClient(server).listed_games()


def rescued(server):
    (file,) = server.folder.glob("backups/rescued-*.sqlite3")
    return file


def test_a_deleted_database_is_rescued_and_can_be_restored(paused):
    game = ApiClient(paused).start()
    (paused.folder / DATABASE).unlink()
    assert ApiClient(paused).get(f"{game}sheet.pdf").status == 503  # a new process connects
    go_on_until_it_stops(paused)
    assert not (paused.folder / DATABASE).exists()
    assert paused.run_command("restore", rescued(paused), "--replace").returncode == 0
    assert games_in(paused.folder) == {game}


def test_each_start_names_the_rescued_file_until_it_is_restored(new_data_folder):
    server = Server(new_data_folder()).start()
    ApiClient(server).start()
    wait_until(lambda: list(server.folder.glob("backups/daily-*")))
    (server.folder / DATABASE).unlink()
    server.process.wait(20)
    command = f'scorekeeper restore "{rescued(server)}" --replace'
    for _ in ("with no games", "with a new game"):
        with server:
            ApiClient(server).start()
    assert server.log.read_text().count(command) == 3
    server.run_command("restore", rescued(server), "--replace")
    with server:
        assert server.log.read_text().count("scorekeeper restore") == 3


def test_a_moved_database_is_whole(paused, new_data_folder, tmp_path):
    game = ApiClient(paused).start()
    moved = (paused.folder / DATABASE).replace(tmp_path / "moved")
    go_on_until_it_stops(paused)
    assert games_in(new_data_folder(moved)) == {game}


def test_a_file_that_takes_its_place_is_left_as_it_is(paused, new_data_folder, tmp_path):
    with Server(new_data_folder()) as other:
        theirs = ApiClient(other).start()
    game = ApiClient(paused).start()
    shutil.copy(other.folder / DATABASE, tmp_path / "copy")
    database = (tmp_path / "copy").replace(paused.folder / DATABASE)
    go_on_until_it_stops(paused)
    assert database.read_bytes() == (other.folder / DATABASE).read_bytes()
    assert games_in(paused.folder) == {theirs}
    assert games_in(new_data_folder(rescued(paused))) == {game}
