import csv
import json
import resource
import shutil
import sqlite3
import subprocess
from contextlib import closing
from pathlib import Path

import pytest
from django.apps import apps

from scorekeeper.engine.rules import Rules
from scorekeeper.exports.csv_export import write_csv
from scorekeeper.exports.sheet import Sheet
from scorekeeper.tallies.files import read_games
from tests.support.running import COMMAND, Phone, Server, environment

RELEASES = sorted((Path(__file__).parent.parent / "releases").glob("*/"))


def command(server, *arguments):
    return subprocess.run([*COMMAND, *arguments], env=server.env, capture_output=True, text=True)


def test_a_backup_of_a_running_server_restores_whole(serve, new_database, tmp_path):
    server, backup = serve(), tmp_path / "backup.sqlite3"
    phone = Phone(server)
    game = phone.play(phone.start(), "total=1000", ">1")
    assert command(server, "backup", backup).returncode == 0
    assert "never overwrites" in command(server, "backup", backup).stderr
    assert "not empty" in command(server, "restore", backup).stderr

    restored = Server(tmp_path / "restored", new_database())
    assert "not a Scorekeeper backup" in command(restored, "restore", server.log).stderr
    assert command(restored, "restore", backup).stdout == "Games restored: 1\n"
    with restored:
        other = Phone(restored)
        assert other.get(f"{game}sheet.json").body == phone.get(f"{game}sheet.json").body
        assert game in other.get("/").text
        other.play(game, "zilch")
        other.play(other.start(), "zilch")


def check_same(sheet, released):
    """A later release may add columns, and say more in a note."""
    now, then = (csv.DictReader(s.decode("utf-8-sig").splitlines()) for s in (sheet, released))
    for row, old in zip(now, then, strict=True):
        assert old.pop("note") in row["note"]
        assert row.items() >= old.items()


@pytest.mark.parametrize("release", RELEASES, ids=lambda folder: folder.name)
def test_a_released_database_opens_with_the_same_sheets(release, new_database, tmp_path):
    database = new_database()
    server = Server(tmp_path, database)
    if database:
        restore = [*COMMAND, "restore", release / "scorekeeper.sqlite3"]
        subprocess.run(restore, env=environment(tmp_path, database), check=True)
    else:
        shutil.copy(release / "scorekeeper.sqlite3", tmp_path)
    with server:
        for name, game in json.loads((release / "games.json").read_text()).items():
            sheet = Phone(server).get(f"{game}sheet.csv").body
            check_same(sheet, (release / f"{name}.csv").read_bytes())
            assert game in Phone(server).get("/games/").text
        assert Phone(server).get("/games/records/").status == 200
        for crop in release.glob("*.jpg"):
            game = json.loads((release / "games.json").read_text())["camera"]
            assert crop.name in Phone(server).get(f"{game}turn/1/").text
            assert Phone(server).get(f"{game}camera/{crop.name}").body == crop.read_bytes()
        for folder in release.glob("club/"):
            check_club(Phone(server), folder)


def check_club(phone, folder):
    """As the database has it, and restored from its file."""
    links = json.loads((folder / "links.json").read_text())
    restored = phone.restore((folder / "club.json").read_bytes()).headers["Location"]
    for club in (links["running"], links["showing"], restored):
        standings = phone.get(f"{club}standings.csv?season=all").body
        assert standings == (folder / "standings.csv").read_bytes()
    assert phone.get(links["table"]).status == 302


@pytest.mark.parametrize(
    "sheet",
    [path for r in RELEASES for path in sorted(r.glob("*.csv"))],
    ids=lambda path: path.name,
)
def test_released_game_files_open_with_the_same_sheets(sheet):
    (whole,) = read_games(sheet.with_suffix(".json").read_bytes(), Rules())
    (from_csv,) = read_games(sheet.read_bytes(), Rules())
    assert whole.findings == from_csv.findings == []
    check_same(write_csv(Sheet(whole.history.game), ",", whole.id), sheet.read_bytes())


def test_games_from_before_ids_get_one_each(tmp_path):
    shutil.copy(RELEASES[0] / "scorekeeper.sqlite3", tmp_path)
    games = json.loads((RELEASES[0] / "games.json").read_text()).values()
    with Server(tmp_path) as server:
        ids = {json.loads(Phone(server).get(f"{game}sheet.json").body)["id"] for game in games}
    assert len(ids) == len(games)


def released_database(folder):
    return Path(shutil.copy(RELEASES[-1] / "scorekeeper.sqlite3", folder))


def test_a_damaged_database_is_not_backed_up_and_is_not_healthy(tmp_path):
    database, server = released_database(tmp_path), Server(tmp_path)
    with server:
        assert Phone(server).get("/healthz").status == 200
    with closing(sqlite3.connect(database)) as opened:
        query = "SELECT rootpage, page_size FROM sqlite_master, pragma_page_size WHERE name = ?"
        page, size = opened.execute(query, ["games_entry"]).fetchone()
    with database.open("r+b") as file:
        file.seek((page - 1) * size)
        file.write(b"\xff" * size)
    for arguments in (("backup", tmp_path / "backup"), ("restore", database)):
        done = command(server, *arguments)
        assert (done.returncode, done.stdout, "damaged" in done.stderr) == (2, "", True)
    assert not (tmp_path / "backup").exists()
    server.start(until=503).stop()


@pytest.mark.parametrize(
    "harm", ["DELETE FROM games_entry", "UPDATE games_entry SET action = '{}'"]
)
def test_a_backup_says_if_games_lack_entries(tmp_path, harm):
    with closing(sqlite3.connect(released_database(tmp_path))) as opened, opened:
        opened.execute(f"{harm} WHERE id = (SELECT min(id) FROM games_entry)")
    done = command(Server(tmp_path), "backup", tmp_path / "backup")
    assert (done.returncode, "1 lack entries" in done.stderr) == (1, True)


def test_a_backup_that_finds_no_room_says_so_in_a_line(tmp_path):
    released_database(tmp_path)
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


def test_restore_and_backup_copy_every_model(new_database, tmp_path):
    """A new model fails this until the database that it starts from has a row of it."""
    source = released_database(tmp_path)
    with closing(sqlite3.connect(source)) as opened, opened:
        opened.execute(
            "INSERT INTO games_importprogress (browser, storing, done, games, noted)"
            " VALUES ('b', 0, 0, 0, '2026-01-01 00:00:00')"
        )
    server, again = Server(tmp_path / "restored", new_database()), tmp_path / "again.sqlite3"
    assert command(server, "restore", source).returncode == 0
    assert command(server, "backup", again).returncode == 0
    before, after = rows_by_table(source), rows_by_table(again)
    assert after == before
    assert {name for name, rows in after.items() if rows} == {
        model._meta.db_table for model in apps.get_models()
    }
