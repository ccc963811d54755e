import json
import shutil
import subprocess
from pathlib import Path

import pytest

from scorekeeper.engine.rules import Rules
from scorekeeper.sheets.csv_export import write_csv
from scorekeeper.sheets.files import read_games
from scorekeeper.sheets.sheet import Sheet
from tests.running import COMMAND, Phone, Server, environment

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


def rows(sheet):
    return sheet.decode("utf-8-sig").splitlines()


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
            assert rows(sheet) == rows((release / f"{name}.csv").read_bytes())
            assert game in Phone(server).get("/games/").text
        assert Phone(server).get("/games/records/").status == 200


@pytest.mark.parametrize(
    "sheet", [csv for r in RELEASES for csv in sorted(r.glob("*.csv"))], ids=lambda path: path.name
)
def test_released_game_files_open_with_the_same_sheets(sheet):
    (whole,) = read_games(sheet.with_suffix(".json").read_bytes(), Rules())
    (from_csv,) = read_games(sheet.read_bytes(), Rules())
    assert whole.findings == from_csv.findings == []
    assert rows(write_csv(Sheet(whole.history.game))) == rows(sheet.read_bytes())


def test_games_from_before_ids_get_one_each(tmp_path):
    shutil.copy(RELEASES[0] / "scorekeeper.sqlite3", tmp_path)
    games = json.loads((RELEASES[0] / "games.json").read_text()).values()
    with Server(tmp_path) as server:
        ids = {json.loads(Phone(server).get(f"{game}sheet.json").body)["id"] for game in games}
    assert len(ids) == len(games)
