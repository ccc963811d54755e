"""Corrections and changes to the table, through their pages."""

from scorekeeper.games.models import StoredEntry, StoredGame
from tests.games.conftest import words
from tests.playing import results, thrower, totals, winner


def test_a_turn_shows_its_dice_its_rules_and_when(start):
    table = start("111246>111 bank", "total=1000")
    assert 'aria-label="Round 1, Åsa: 1\u00a0000, entered the game' in table.get("sheet/").text
    assert "three 1s (1 000)" in words(table.get("turn/1/"))
    assert "Entered " in words(table.get("turn/1/"))
    assert "not checked against dice" in words(table.get("turn/2/"))
    assert table.get("turn/3/").status_code == 404


def test_a_correction_is_previewed_confirmed_shown_and_undone(start):
    table = start("zilch", "skip", "zilch", "skip", "zilch")
    assert "Åsa −500 → 1 500" in words(table.get("turn/5/correct/", play="total=1500"))
    assert table.stored.revision == 5
    for _ in range(2):
        form = {"play": "total=1500", "note": "misread", "revision": 5, "key": "once"}
        assert table.post("turn/5/correct/", confirm="", **form).status_code == 302
    assert "corrected, was zilch" in words(table.get("sheet/"))
    assert "“misread”" in words(table.get("sheet/"))
    table.post("undo/")
    assert totals(table.history)["Åsa"] == -500


def test_a_correction_to_a_game_that_has_moved_on_is_previewed_again(start):
    table = start("total=1000", "zilch", "total=350")
    response = table.post("turn/1/correct/", confirm="", play="zilch", revision=2, note="mine")
    assert response.status_code == 409
    assert "Round 2, Åsa is struck out" in words(response)
    assert 'value="mine"' in response.text


def test_standing_inserting_removing_and_changing_rules(start):
    table = start(">123456 bank", "total=1200")
    table.post("turn/1/stand/", note="we all saw it")
    table.post("turn/2/insert/", confirm="", play="zilch")
    assert totals(table.history) == {"Åsa": 2700, "Bo": 0}
    assert "Bo 0 → 1 200" in words(table.get("turn/2/remove/"))
    table.post("turn/2/remove/", confirm="")
    assert "Åsa 1 500 → 3 000" in words(table.post("rules/change/", edited="", rules="farkle"))
    table.post("rules/change/", confirm="", rules="farkle")
    assert totals(table.history) == {"Åsa": 3000, "Bo": 1200}
    sheet = words(table.get("sheet/"))
    for note in ("contested, and 1 500 stands", "inserted", "removed, was zilch", "Rules changed"):
        assert note in sheet


def test_real_life_at_the_table(start):
    table = start("total=1000")
    table.post("players/", do="join", name="Cai", seat=2)
    table.post("players/", do="rename", player=0, name="Eva")
    table.post("players/", do="leave", player=1)
    assert thrower(table.history) == "Cai"
    table.post("players/", do="come_back", player=1)
    assert "already at the table" in words(table.post("players/", do="join", name="eva", seat=0))
    assert "not in this game" in words(table.post("players/", do="leave", player=9))
    assert "Eva wins with 1 000" in words(table.get("end/"))
    table.post("end/")
    assert (winner(table.history), results(table.history)) == ("Eva", ["bank"])
    assert "ended early" in words(table.get("sheet/"))


def test_deleting_takes_a_confirmation(start):
    table = start("zilch")
    assert "cannot be undone" in words(table.get("delete/"))
    assert StoredGame.objects.exists()
    table.post("delete/")
    assert (table.get().status_code, StoredEntry.objects.count()) == (404, 0)
