"""Which is newer, a file's game or the stored one, and what the page then offers."""

import random
import re

import pytest
from django.test import Client
from django.utils.html import strip_tags

from scorekeeper.engine.actions import Adjust, EndEarly, Remove, SetDate, Undo
from scorekeeper.engine.rules import Rules
from scorekeeper.exports.csv_export import write_csv
from scorekeeper.exports.sheet import Sheet
from scorekeeper.imports.versions import Outline, Version, compare
from tests.imports.test_imports import GAME, ROUNDS, listed, tally
from tests.support.pages import Table, words
from tests.support.playing import correct, played, random_histories, then, totals
from tests.support.seeds import seeds
from tests.support.tallies import read_games
from tests.support.uploads import stored, upload

EXPORTS = ["sheet.json", "sheet.csv", "/games/download/", "/games/download.xlsx"]
CHANGES = {
    "correction": {"do": "correct", "turn": 2, "play": "total=2000"},
    "removal": {"do": "remove", "turn": 4},
    "undo": {"do": "undo"},
    "rename": {"do": "rename", "player": 0, "name": "Eva"},
}


def export(table, kind):
    return table.client.get(kind if kind.startswith("/") else table.url + kind).content


def main_buttons(preview):
    found = re.findall(
        r'<button\s+class="primary"\s+name="confirm"[^>]*>(.*?)</button>', preview.text, re.S
    )
    return [strip_tags(label).strip() for label in found]


def as_csv(history):
    (audit,) = read_games(write_csv(Sheet(history.game)), Rules())
    return audit.history


def version(file, game):
    return compare(Outline.from_history(file), Outline.from_history(game))


@pytest.mark.parametrize("seed", seeds(300))
def test_an_earlier_export_of_a_game_never_takes_its_place(seed):
    histories = list(random_histories(seed))
    earlier, now = random.Random(seed).choice(histories), histories[-1]
    assert version(earlier, now) in (Version.SAME, Version.OLDER)
    if earlier.game.position.turns:
        assert version(as_csv(earlier), now) in (Version.SAME, Version.OLDER)
        assert version(as_csv(earlier), earlier) is Version.SAME
    assert version(now, earlier) is (Version.SAME if now is earlier else Version.NEWER)


@pytest.mark.parametrize("more", ["zilch", ">1", Adjust(0, 500), SetDate("2025-12-24"), EndEarly()])
def test_a_sheet_that_goes_on_from_a_game_played_throw_by_throw_is_newer(more):
    game = played(">111", "bank", "zilch")
    assert version(as_csv(then(game, more)), game) is Version.NEWER


@pytest.mark.parametrize("change", [correct(1, "total=1200"), Remove(2), Undo()])
def test_a_sheet_that_goes_on_without_a_change_made_here_is_not_known_to_be_newer(change):
    game = played("total=1000", "total=1500")
    assert version(as_csv(then(game, "total=300")), then(game, change)) is Version.UNKNOWN


@pytest.mark.parametrize("change", [correct(1, "total=1200"), Undo()])
def test_a_log_is_newer_than_a_game_that_came_from_its_earlier_sheet(change):
    game = played(">111", "bank", "total=1500")
    assert version(then(game, change), as_csv(game)) is Version.NEWER
    assert version(game, as_csv(then(game, "zilch"))) is Version.OLDER


@pytest.mark.parametrize("change", CHANGES)
@pytest.mark.parametrize("kind", EXPORTS)
def test_an_export_from_before_a_change_is_older_and_cannot_take_it_away(start, kind, change):
    table = start(*GAME)
    content, client = export(table, kind), table.client
    assert table.move(**CHANGES[change]).json()["refusal"] is None
    preview = upload(client, content)
    assert "You have a newer version of this game" in words(preview)
    assert main_buttons(preview) == ["Keep my version"]
    assert (stored(client, content, "update"), listed(client)) == (table.url, [table.url])
    assert table.stored.revision == len(GAME) + 1


@pytest.mark.parametrize("kind", EXPORTS)
def test_a_correction_made_elsewhere_is_newer_if_the_file_has_a_log(start, kind):
    table, other = start(*GAME), Client()
    stored(other, export(table, "sheet.json"))
    table.move(**CHANGES["correction"])
    content, has_log = export(table, kind), kind in ("sheet.json", "/games/download/")
    preview = upload(other, content)
    assert ("the file goes further" if has_log else "could be the newer") in words(preview)
    assert main_buttons(preview) == (["Update the game"] if has_log else [])
    assert totals(Table(other, stored(other, content, "update")).history)["Bo"] == 2400


def test_of_two_logs_with_changes_of_their_own_the_one_changed_last_is_newer(start):
    early, other = start(*GAME), Client()
    late = Table(other, stored(other, export(early, "sheet.json")))
    for table, change, year in ((early, "rename", 2100), (late, "correction", 2101)):
        table.move(**CHANGES[change])
        table.stored.entries.filter(revision=5).update(at=f"{year}-01-01T00:00:00+00:00")
    files = [export(table, "/games/download/") for table in (early, late)]
    older, newer = upload(other, files[0]), upload(early.client, files[1])
    assert "yours was edited last" in words(older)
    assert "missing some of your edits" in words(newer)
    assert main_buttons(older) + main_buttons(newer) == ["Keep my version", "Update the game"]


def test_an_edited_tally_has_no_main_button(client):
    stored(client, tally(ROUNDS))
    preview = upload(client, tally(["1050,1200", *ROUNDS[1:]]))
    assert ("could be the newer" in words(preview), main_buttons(preview)) == (True, [])


def test_a_tally_without_the_correction_made_here_is_older(client):
    Table(client, stored(client, tally(ROUNDS))).move(**CHANGES["correction"])
    assert main_buttons(upload(client, tally(ROUNDS))) == ["Keep my version"]


@pytest.mark.storage
@pytest.mark.parametrize(("answer", "last"), [("newer", 1000), ("update", 1300)])
def test_each_game_of_a_workbook_is_judged_by_itself(start, client, answer, last):
    tables, other = [start("total=1000", players=(name, "Bo")) for name in "ACD"], Client()
    stored(other, export(tables[0], "/games/download/"))
    tables[0].play("total=1100")
    Table(other, listed(other)[1]).move(do="correct", turn=1, play="total=1200")
    tables[2].move(do="correct", turn=1, play="total=1300")
    content = export(tables[0], "/games/download.xlsx")
    preview = upload(other, content)
    for said in ("file has a newer version of 1", "You have a newer version of 1", "either one"):
        assert said in words(preview)
    assert main_buttons(preview) == ["Import and update"]
    stored(other, content, answer)
    assert [totals(Table(other, url).history) for url in listed(other)] == [
        {"D": last, "Bo": 0},
        {"C": 1200, "Bo": 0},
        {"A": 1000, "Bo": 1100},
    ]


@pytest.mark.storage
@pytest.mark.parametrize("plays", [(), GAME[:2], (*GAME[:2], ">1"), GAME])
@pytest.mark.parametrize("kind", EXPORTS)
def test_a_date_set_on_a_game_comes_with_its_export(start, kind, plays):
    table, other = start(*plays), Client()
    table.post("date/", date="2025-12-24")
    today = stored(other, tally(ROUNDS))
    dated = stored(other, export(table, kind))
    assert listed(other) == [today, dated]
    assert "24 Dec 2025" in words(other.get("/games/"))


@pytest.mark.storage
def test_an_updated_game_keeps_its_date(client):
    Table(client, stored(client, tally(ROUNDS))).post("date/", date="2025-12-24")
    new = Table(client, stored(client, tally(["1050,1200", *ROUNDS[1:]]), "update"))
    assert new.history.game.position.date == new.stored.summary.date == "2025-12-24"
    assert totals(new.history)["Åsa"] == 2750


@pytest.mark.storage
def test_an_updated_tally_keeps_its_place_among_those_of_its_day(client):
    def dated(rounds):
        return b"2025-12-24\n" + tally(rounds)

    stored(client, dated(ROUNDS))
    second = stored(client, dated(["2000,0", "0,3000"]))
    first = stored(client, dated(["1050,1200", *ROUNDS[1:]]), "update")
    assert listed(client) == [second, first]
