"""Backups, restores, and the databases and files of earlier releases."""

import csv
import json
import resource
import shutil
import sqlite3
import subprocess
from contextlib import closing

import pytest
from django.apps import apps

from scorekeeper.engine.rules import Rules
from scorekeeper.exports.csv_export import write_csv
from scorekeeper.exports.sheet import Sheet
from tests.support.releases import RELEASES
from tests.support.running import COMMAND, ApiClient, Server, environment
from tests.support.tallies import read_games

DATABASE = "scorekeeper.sqlite3"
LATEST_DATABASE = RELEASES[-1] / DATABASE
# A note is a sentence for people. These are an earlier release's words in one, and today's.
REWORDED = {
    ": corrected,": ": edited,",
    " to enter; this turn has ": " to get on the board, but has only ",
    " is adjusted by ": "’s score is adjusted by ",
}


@pytest.mark.slow
@pytest.mark.storage
def test_a_backup_of_a_running_server_restores_whole(
    serve, new_data_folder, new_database, tmp_path
):
    server, backup = serve(), tmp_path / "backup.sqlite3"
    api = ApiClient(server)
    game = api.play(api.start(), "total=1000", ">1")
    assert server.run_command("backup", backup).returncode == 0
    assert "never overwrites" in server.run_command("backup", backup).stderr
    assert "not empty" in server.run_command("restore", backup).stderr

    restored = Server(new_data_folder(), new_database())
    assert "not a Scorekeeper backup" in restored.run_command("restore", server.log).stderr
    assert restored.run_command("restore", backup).stdout == "Games restored: 1\n"
    with restored:
        other = ApiClient(restored)
        assert other.get(f"{game}sheet.json").body == api.get(f"{game}sheet.json").body
        assert game in other.get("/").text
        other.play(game, "zilch")
        other.play(other.start(), "zilch")


def check_same_sheet(sheet, released):
    """Compare two CSV sheets. A later release may add columns, and say more in a note."""
    now, then = (csv.DictReader(s.decode("utf-8-sig").splitlines()) for s in (sheet, released))
    for row, old in zip(now, then, strict=True):
        note = old.pop("note")
        for before, today in REWORDED.items():
            note = note.replace(before, today)
        assert note in row["note"]
        assert row.items() >= old.items()


@pytest.mark.parametrize("release", RELEASES, ids=lambda folder: folder.name)
@pytest.mark.slow
@pytest.mark.storage
def test_a_released_database_opens_with_the_same_sheets(release, new_data_folder, new_database):
    if database := new_database():
        server = Server(new_data_folder(), database)
        assert server.run_command("restore", release / DATABASE).returncode == 0
    else:
        server = Server(new_data_folder(release / DATABASE))
    with server:
        for name, game in json.loads((release / "games.json").read_text()).items():
            sheet = ApiClient(server).get(f"{game}sheet.csv").body
            check_same_sheet(sheet, (release / f"{name}.csv").read_bytes())
            assert game in ApiClient(server).get("/games/").text
        assert ApiClient(server).get("/games/records/").status == 200
        assert ApiClient(server).household_link() in server.run_command("links").stdout
        for crop in release.glob("*.jpg"):
            game = json.loads((release / "games.json").read_text())["camera"]
            assert crop.name in ApiClient(server).get(f"{game}turn/1/").text
            assert ApiClient(server).get(f"{game}camera/{crop.name}").body == crop.read_bytes()
        if game := json.loads((release / "games.json").read_text()).get("proposed"):
            assert ApiClient(server).proposal(game)["steps"] == "124555>1555"
            assert ".jpg" in ApiClient(server).get(f"{game}turn/1/").text
        for folder in release.glob("club/"):
            check_club(ApiClient(server), folder)
        for file in release.glob("household.json"):
            check_household(server, json.loads(file.read_text()))
        if game := json.loads((release / "games.json").read_text()).get("titled"):
            sheet = ApiClient(server).get(f"{game}sheet/").text
            assert all(chosen in sheet for chosen in ("New Year’s Eve", "Cabin", "🦊"))


def check_household(server, stored):
    """Check that each link of a merged household gives its games, its club and what it deleted."""
    for browser, link in zip("xy", stored["links"], strict=True):
        api = ApiClient(server, browser)
        api.send(link)
        assert api.listed_games() == ApiClient(server).listed_games()
        assert stored["club"] in api.get("/").text
    for dead in (stored["deleted"], stored["replaced"].replace("/c/", "/g/")):
        assert json.loads(api.sync(dead).body) == {"unknown": False}


def check_club(api, folder):
    """Check the club in the database, and a copy that is restored from its file."""
    links = json.loads((folder / "links.json").read_text())
    restored = api.restore((folder / "club.json").read_bytes()).headers["Location"]
    for club in (links["running"], links["showing"], restored):
        standings = api.get(f"{club}standings.csv?season=all").body
        assert standings == (folder / "standings.csv").read_bytes()
    assert api.get(links["table"]).status == 302


@pytest.mark.parametrize(
    "sheet",
    [path for r in RELEASES for path in sorted(r.glob("*.csv"))],
    ids=lambda path: path.name,
)
def test_released_game_files_open_with_the_same_sheets(sheet):
    (whole,) = read_games(sheet.with_suffix(".json").read_bytes(), Rules())
    (from_csv,) = read_games(sheet.read_bytes(), Rules())
    assert whole.findings == from_csv.findings == []
    check_same_sheet(write_csv(Sheet(whole.history.game), ",", whole.id), sheet.read_bytes())


@pytest.mark.slow
def test_games_from_before_ids_get_one_each(new_data_folder):
    games = json.loads((RELEASES[0] / "games.json").read_text()).values()
    with Server(new_data_folder(RELEASES[0] / DATABASE)) as server:
        ids = {ApiClient(server).sheet(game)["id"] for game in games}
    assert len(ids) == len(games)


@pytest.mark.slow
def test_a_damaged_database_is_not_backed_up_and_is_not_healthy(new_data_folder, tmp_path):
    server = Server(new_data_folder(LATEST_DATABASE))
    database = server.folder / DATABASE
    with server:
        assert ApiClient(server).get("/healthz").status == 200
    with closing(sqlite3.connect(database)) as opened:
        query = "SELECT rootpage, page_size FROM sqlite_master, pragma_page_size WHERE name = ?"
        page, size = opened.execute(query, ["games_entry"]).fetchone()
    with database.open("r+b") as file:
        file.seek((page - 1) * size)
        file.write(b"\xff" * size)
    for arguments in (("backup", tmp_path / "backup"), ("restore", database)):
        done = server.run_command(*arguments)
        assert (done.returncode, done.stdout, "damaged" in done.stderr) == (2, "", True)
    assert not (tmp_path / "backup").exists()
    server.start(until=503).stop()


@pytest.mark.parametrize(
    "damage", ["DELETE FROM games_entry", "UPDATE games_entry SET action = '{}'"]
)
@pytest.mark.slow
def test_a_backup_says_if_games_lack_entries(tmp_path, damage):
    with closing(sqlite3.connect(shutil.copy(LATEST_DATABASE, tmp_path))) as opened, opened:
        opened.execute(f"{damage} WHERE id = (SELECT min(id) FROM games_entry)")
    done = Server(tmp_path).run_command("backup", tmp_path / "backup")
    assert (done.returncode, "1 lack entries" in done.stderr) == (1, True)


@pytest.mark.slow
def test_a_backup_that_runs_out_of_space_says_so_in_one_line(tmp_path):
    shutil.copy(LATEST_DATABASE, tmp_path)
    done = subprocess.run(
        [*COMMAND, "backup", tmp_path / "backup"],
        env=environment(tmp_path),
        capture_output=True,
        text=True,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (40_000, 40_000)),
    )
    assert (done.returncode, done.stderr.count("\n")) == (2, 1)
    assert not (tmp_path / "backup").exists()


def rows_by_table(path):
    with closing(sqlite3.connect(path)) as opened:
        query = "SELECT name FROM sqlite_master WHERE type = 'table' AND name NOT LIKE 'sqlite%'"
        tables = {name for (name,) in opened.execute(query)} - {"django_migrations"}
        return {
            name: opened.execute(f"SELECT count(*) FROM {name}").fetchone()[0] for name in tables
        }


@pytest.mark.storage
@pytest.mark.slow
def test_restore_and_backup_copy_every_model(new_data_folder, new_database, tmp_path):
    """A new model fails this test until the source database is given a row of it here."""
    source = tmp_path / "source.sqlite3"
    first = Server(new_data_folder(LATEST_DATABASE))
    assert first.run_command("links").returncode == 0  # migrates it
    assert first.run_command("backup", source).returncode == 0
    with closing(sqlite3.connect(source)) as opened, opened:
        opened.execute(
            "INSERT INTO games_importprogress (browser, storing, done, games, noted)"
            " VALUES ('b', 0, 0, 0, '2026-01-01 00:00:00')"
        )
    server, again = Server(tmp_path / "restored", new_database()), tmp_path / "again.sqlite3"
    assert server.run_command("restore", source).returncode == 0
    assert server.run_command("backup", again).returncode == 0
    before, after = rows_by_table(source), rows_by_table(again)
    assert after == before
    assert {name for name, rows in after.items() if rows} == {
        model._meta.db_table for model in apps.get_models()
    }
