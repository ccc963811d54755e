"""`restore --replace`: going back to a backup, without making a dead link work."""

import json
import re
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from tests.support.releases import RELEASES
from tests.support.running import ApiClient, Server, refused_start

pytestmark = pytest.mark.slow
DATABASE = "scorekeeper.sqlite3"
WITH_A_CLUB = next(release for release in RELEASES if release.name == "format-1-with-clubs")


def replace(server, backup):
    """Restore a backup. Return what the command says, and where the old database is saved."""
    done = server.run_command("restore", backup, "--replace")
    assert (done.returncode, done.stderr) == (0, "")
    saved = re.search(r"saved as (.*)", done.stdout)
    return done.stdout, saved and Path(saved[1])


def is_unknown(api, game):
    return json.loads(api.sync(game).body)["unknown"]


@pytest.mark.storage
def test_it_works_under_a_running_server_and_can_be_undone(serve, tmp_path):
    server = serve()
    api = ApiClient(server)
    game = api.play(api.start(), "total=1000")
    server.run_command("backup", tmp_path / "backup")
    later = api.start()
    api.play(game, "total=2000")
    said, saved = replace(server, tmp_path / "backup")
    assert said.endswith("from the phones that hold them: 1\nGames restored: 1\n")
    assert (api.listed_games(), is_unknown(api, later)) == ({game}, True)
    assert api.turns(api.play(game, "zilch")) == ["total=1000", "zilch"]
    assert api.start() not in (game, later)
    replace(server, saved)
    assert api.listed_games() == {game, later}
    assert api.turns(game) == ["total=1000", "total=2000"]


@pytest.mark.storage
def test_links_that_were_replaced_since_stay_dead_and_the_new_ones_work(serve, tmp_path):
    server = serve()
    own, stranger, joined = (ApiClient(server, name) for name in "osj")
    game, erased = own.start(), own.start()
    club = own.create_club()
    night = own.create_night(club, "ABCD")
    own.send(f"{night}start/", number=1)
    dead = [game, own.watch_link(game), erased, club, own.read_only_link(club)]
    dead += [own.table_card_link(night, 1), own.game_at_table(night, 1), own.household_link()]
    for link in dead[:-1]:
        stranger.get(link)
    joined.send(dead[-1])
    server.run_command("backup", tmp_path / "backup")

    own.send("/household/replace/")
    own.send(f"{game}share/replace/", link="watching")
    game, erased = (own.send(f"{one}share/replace/", link="scoring")[:26] for one in dead[0:3:2])
    club = own.send(f"{club}share/replace/", link="running").removesuffix("share/")
    night = night.replace(dead[3], club)
    deleted = own.start()
    own.send(f"{erased}delete/")
    own.send(re.search(r"/games/deleted/game/\d+/", own.get("/games/deleted/").text)[0], erase="")
    own.send(f"{deleted}delete/")
    working = [game, own.watch_link(game), club, own.table_card_link(night, 1)]
    working += [own.read_only_link(club), own.household_link()]

    said, saved = replace(server, tmp_path / "backup")
    assert "deleted since, and are back: 1\n" in said
    assert erased in own.listed_games()
    for backup in (saved, tmp_path / "backup", None):
        assert [stranger.get(link).status for link in dead] == [404] * len(dead)
        assert all(ApiClient(server, "n").get(link).status < 400 for link in working)
        for other in (stranger, joined):
            assert not re.findall(r'"/[gc]/', other.get("/").text)
            assert other.household_link() != working[-1]
        assert game in own.listed_games()
        assert club in own.get("/").text
        assert not any(is_unknown(own, one) for one in (dead[0], deleted))
        if backup:
            replace(server, backup)


@pytest.mark.storage
def test_a_club_s_later_game_is_kept_if_no_phone_has_its_new_link(serve, tmp_path):
    server = serve()
    api = ApiClient(server)
    club = api.create_club("Åsa", "Bo")
    server.run_command("backup", tmp_path / "backup")
    api.play(api.start(club=club.split("/")[2]), "total=10000", "zilch")
    club = api.send(f"{club}share/replace/", link="running").removesuffix("share/")
    api.create_club()
    before = api.listed_games(), api.get(f"{club}standings.csv").text
    said, saved = replace(server, tmp_path / "backup")
    assert ("Later games" in said, "only in that file: 1" in said) == (False, True)
    for backup in (saved, tmp_path / "backup", None):
        assert (api.listed_games(), api.get(f"{club}standings.csv").text) == before
        if backup:
            replace(server, backup)


@pytest.mark.storage
def test_restoring_too_old_a_backup_first_costs_no_link(serve, tmp_path):
    server = serve()
    api, stranger = ApiClient(server), ApiClient(server, "s")
    api.start()
    server.run_command("backup", tmp_path / "monday")
    old = [api.start(), api.create_club()]
    stranger.get(old[0])
    server.run_command("backup", tmp_path / "tuesday")
    game = api.send(f"{old[0]}share/replace/", link="scoring")[:26]
    game = api.send(f"{game}share/replace/", link="scoring")[:26]
    club = api.send(f"{old[1]}share/replace/", link="running")[:26]
    _, saved = replace(server, tmp_path / "monday")
    for backup in (tmp_path / "tuesday", saved):
        replace(server, backup)
        assert (game in api.listed_games(), club in api.get("/").text) == (True, True)
        assert not stranger.listed_games()
        assert [stranger.get(link).status for link in old] == [404, 404]


def test_a_lost_database_is_noticed_and_its_links_come_from_the_last_backup(
    new_data_folder, tmp_path
):
    with Server(new_data_folder()) as server:
        old = ApiClient(server).start()
        server.run_command("backup", tmp_path / "backup")
        new = ApiClient(server).send(f"{old}share/replace/", link="scoring")[:26]
    (server.folder / DATABASE).unlink()
    with server:
        assert "A backup has games that the database lacks" in server.log.read_text()
        said, _ = replace(server, tmp_path / "backup")
        assert "replaced after the automatic backup" in said
        assert ApiClient(server).listed_games() == {new}
        assert ApiClient(server).get(old).status == 404


def test_a_backup_from_before_an_upgrade_keeps_later_links_too(new_data_folder):
    release = WITH_A_CLUB
    links = json.loads((release / "club/links.json").read_text())
    with Server(new_data_folder(release / DATABASE)) as server:
        api = ApiClient(server)
        new = api.send(f"{links['running']}share/replace/", link="running")
        replace(server, next(server.folder.glob("backups/before-upgrade-*")))
        other = ApiClient(server, "s")
        assert [other.get(link).status for link in (*links.values(), new)] == [404, 404, 404, 200]


def test_another_server_s_backup_gets_none_of_this_one_s_links(new_data_folder):
    release = WITH_A_CLUB
    theirs = json.loads((release / "club/links.json").read_text())["running"]
    with Server(new_data_folder()) as server:
        api = ApiClient(server, "o")
        own = [api.create_club(), api.start()]
        replace(server, release / DATABASE)
        assert [api.get(link).status for link in (*own, theirs)] == [404, 404, 200]
        assert not api.listed_games()


def overwrite_table(database, table):
    with closing(sqlite3.connect(database)) as opened:
        query = "SELECT rootpage, page_size FROM sqlite_master, pragma_page_size WHERE name = ?"
        page, size = opened.execute(query, [table]).fetchone()
    with database.open("r+b") as file:
        file.seek((page - 1) * size)
        file.write(b"\xff" * size)


@pytest.mark.parametrize("damaged", ["games_evidence", "games_game", "everything"])
def test_a_damaged_database_is_saved_and_replaced(new_data_folder, tmp_path, damaged):
    server = Server(new_data_folder())
    database = server.folder / DATABASE
    with server:
        api = ApiClient(server)
        old = api.play(api.start(), "total=1000")
        server.run_command("backup", tmp_path / "backup")
        new = api.send(f"{old}share/replace/", link="scoring").removesuffix(
            "share/?replaced=scoring"
        )
    if damaged == "everything":
        database.write_bytes(b"\xff" * 10_000)
        assert "restore FILE --replace" in refused_start(server.folder)
    else:
        overwrite_table(database, damaged)
        server.start(until=503)
        refused = server.run_command("restore", tmp_path / "backup", "--replace")
        server.stop()
        assert (refused.returncode, "Stop the server" in refused.stderr) == (2, True)
        assert "restore FILE --replace" in server.log.read_text()
    before = database.read_bytes()
    said, saved = replace(server, tmp_path / "backup")
    assert saved.read_bytes() == before
    links_can_be_read = damaged == "games_evidence"
    assert ("work again" in said) != links_can_be_read
    with server:  # the day's backup has the new link too
        assert ApiClient(server).turns(new) == ["total=1000"]


def test_a_bad_backup_changes_nothing(new_data_folder):
    with Server(new_data_folder()) as server:
        game = ApiClient(server).start()
        assert server.run_command("restore", server.log, "--replace").returncode == 2
        assert ApiClient(server).listed_games() == {game}
