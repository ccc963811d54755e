import random

import pytest

from scorekeeper.engine.errors import Unreadable
from scorekeeper.engine.players import Seat, read_seats, seat_alternately
from scorekeeper.engine.rules import SETTINGS, read_rules, read_rules_code, rules_code
from scorekeeper.explain.settings import BY_NAME
from tests.playing import random_rules, said


@pytest.mark.parametrize(
    ("setting", "value"),
    [
        ("dice", 7),
        ("dice", 6.0),
        ("three_ones", 0),
        ("target", 0),
        ("target", 100_050),
        ("straight", 137),
        ("straight", -50),
        ("straight", "x2"),
        ("straight", False),
        ("four_of_a_kind", "x0"),
        ("full_house", "+137"),
        ("six_ones", "lose"),
        ("toxic_twos", 1),
        ("ending", ["exact"]),
        ("opening", 10_050),
        ("minimum_bank", 10_050),
        ("colour", 1),
    ],
)
def test_a_bad_setting_is_named(setting, value):
    with pytest.raises(Unreadable, match=setting):
        read_rules({setting: value})


@pytest.mark.parametrize("seed", range(50))
def test_rules_survive_a_link(seed):
    rules = random_rules(random.Random(seed))
    assert read_rules_code(rules_code(rules)) == rules
    assert read_rules_code(rules_code(rules).replace("+", " ")) == rules


def test_every_setting_has_words():
    assert set(BY_NAME) == set(SETTINGS)


@pytest.mark.parametrize(
    ("players", "cause"),
    [
        ([{"name": "Åsa"}], "2 to 20"),
        ([{"name": str(n)} for n in range(21)], "not 21"),
        ([{"name": "Åsa"}, {"name": "a\u030aSA"}], "already"),
        ([{"name": "Åsa"}, {"name": " "}], "name is needed"),
        ([{"name": "Åsa"}, {"name": "x" * 41}], "41 characters"),
        ([{"name": "Åsa"}, {"name": "B\0"}], "control character"),
        ([{"name": "Åsa"}, {"name": "\ud800"}], "control character"),
        ([{"name": "Åsa", "team": "N"}, {"name": "Bo"}], "Bo has no team"),
        ([{"name": "Åsa", "team": "N"}, {"name": "Bo", "team": "n"}], "two teams"),
    ],
)
def test_bad_players_are_explained(players, cause):
    with pytest.raises(Unreadable) as error:
        read_seats(players)
    assert cause in said(error.value)


def test_teams_are_seated_alternately():
    seats = [Seat("A", "N"), Seat("B", "N"), Seat("C", "N"), Seat("D", "E"), Seat("E", "E")]
    assert [seat.name for seat in seat_alternately(seats)] == list("ADBEC")
