import pytest
from django.db import OperationalError, connection
from django.test import Client

from scorekeeper.games import replay
from scorekeeper.games.models import StoredEntry, StoredGame
from tests.games.conftest import Table, words
from tests.playing import long_game, results, totals


@pytest.fixture
def restart():
    return replay.recent.__init__


def test_a_game_resumes_mid_turn_after_a_restart(start, restart):
    table = start("124555>1555")
    restart()
    assert "600 this turn · 2 dice left" in words(table.get())


def test_a_repeated_request_scores_once_even_after_later_moves(start):
    table = start("total=1000", "zilch")
    assert table.move("total=1000", revision=0, key="k0").status_code == 200
    assert results(table.history) == ["bank", "zilch"]


@pytest.mark.parametrize(("play", "key"), [("total=1000", "another"), ("zilch", "k0")])
def test_a_stale_tab_is_shown_the_game_and_told_why(start, play, key):
    table = start("total=1000")
    response = table.move(play, revision=0, key=key)
    assert response.status_code == 409
    assert "already moved on (Åsa +1 000)" in words(response)
    assert "Bo throw 6 dice" in words(response)
    assert table.stored.revision == 1


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"play": "total=950"}, "Åsa needs 1 000 to enter; this turn has 950."),
        ({"play": ">111 bank bank"}, "has ended"),
        ({"play": ""}, "Nothing was entered"),
        ({"play": "\0<b>"}, "not part of a turn"),
        ({"play": "zilch", "revision": "9" * 30}, "revision"),
        ({"play": "zilch", "revision": "²"}, "revision"),
        ({"do": "dance"}, "dance"),
        ({"do": "end_early"}, "A move is"),
        ({"do": "undo"}, "nothing to undo"),
    ],
)
def test_a_bad_entry_names_its_cause_and_changes_nothing(start, fields, cause):
    table = start()
    response = table.move(**fields)
    assert response.status_code == 422
    assert cause in words(response)
    assert not StoredEntry.objects.exists()


def test_a_failed_write_says_so_and_leaves_the_game_whole(start):
    table = start("total=1000")

    def full_disk(execute, sql, *rest):
        if sql.startswith("INSERT"):
            raise OperationalError("database or disk is full")
        return execute(sql, *rest)

    with connection.execute_wrapper(full_disk):
        response = table.move("total=2000")
    assert (response.status_code, "Not saved" in words(response)) == (503, True)
    assert totals(table.history) == {"Åsa": 1000, "Bo": 0}
    assert table.move("total=2000").status_code == 200


def test_a_move_takes_the_same_queries_however_long_the_game(start, django_assert_max_num_queries):
    table = start(*long_game(60, ("Åsa", "Bo")))
    with django_assert_max_num_queries(6):  # one is the test's own, and two are savepoints
        assert table.move("zilch").status_code == 200


def test_an_entry_that_cannot_be_replayed_does_not_lock_the_game(start, restart):
    table = start("total=1000", "zilch")
    StoredEntry.objects.filter(revision=2).update(action={"do": "unheard of"})
    restart()
    assert "could not be replayed" in words(table.get("sheet/"))
    assert table.move("zilch").status_code == 200


def test_remembered_games_are_bounded(start, monkeypatch, restart):
    restart()
    monkeypatch.setattr(replay, "MOST_REMEMBERED", 30)
    tables = [start("zilch") for _ in range(5)]
    assert [bool(replay.recent.get(table.stored)) for table in tables] == [0, 0, 0, 1, 1]


def test_a_rematch_starts_with_the_next_player_and_only_once(start, client):
    table = start("total=5000", "zilch", "zilch", players=("Åsa", "Bo", "Cai"), target=5000)
    first, second = (table.post("rematch/")["Location"] for _ in range(2))
    assert first == second
    game = Table(client, first).history.game
    assert ([seat.name for seat in game.seats], game.rules.target) == (["Bo", "Cai", "Åsa"], 5000)


def test_the_board_answers_only_when_it_has_changed(start):
    table = start("zilch")
    assert table.get("board/", seen="000001").status_code == 204
    table.post("coach/switch/", coach="on")
    assert "The coach is on" in words(table.client.get(table.watching + "board/?seen=000001"))


def test_a_post_needs_its_csrf_token():
    response = Client(enforce_csrf_checks=True).post("/", {"player": ["A", "B"]})
    assert (response.status_code, StoredGame.objects.count()) == (403, 0)
    assert "form has expired" in words(response)


def test_the_error_pages_say_what_to_do_next(start, monkeypatch):
    table = start()
    assert "Ask the table for the current link" in words(Client().get(f"/g/{'x' * 22}/"))
    monkeypatch.setattr("scorekeeper.games.views.play.board_context", None)
    response = Client(raise_request_exception=False).get(table.url)
    assert (response.status_code, "Reload the page" in words(response)) == (500, True)
