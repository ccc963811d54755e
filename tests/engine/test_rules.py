import random

import pytest

from scorekeeper.engine.dice import throws_of
from scorekeeper.engine.errors import Unreadable
from scorekeeper.engine.players import Seat, read_seats, seat_alternately
from scorekeeper.engine.rules import PRESETS, read_rules, read_rules_code, rules_code
from scorekeeper.engine.settings import SETTINGS
from tests.support.playing import random_rules, said
from tests.support.seeds import seeds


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
        ("bank_step", 150),
        ("rounds", 201),
        ("rounds", True),
        ("bump", True),
        ("ties", "none"),
        ("four_of_a_kind", "+75"),
        ("own_scores", ["13456"]),
        ("own_scores", {"17": 50}),
        ("own_scores", {"1111111": 50}),
        ("own_scores", {"12": 75}),
        ("own_scores", {"12": None}),
        ("own_scores", {"12": 50, "21": 100}),
        ("own_scores", dict.fromkeys(list(throws_of(4))[:61], 50)),
        ("own_scores", dict.fromkeys("2346", 50)),
    ],
)
def test_a_bad_setting_is_named(setting, value):
    with pytest.raises(Unreadable, match=setting):
        read_rules({setting: value})


@pytest.mark.parametrize("seed", seeds(50))
def test_rules_survive_a_link(seed):
    rules = random_rules(random.Random(seed))
    assert read_rules_code(rules_code(rules)) == rules
    assert read_rules_code(rules_code(rules).replace("+", " ")) == rules


def test_rules_in_which_nothing_scores_are_refused():
    nothing = dict.fromkeys(["1", "5", *(face * 3 for face in "123456")], 0)
    with pytest.raises(Unreadable, match="nobody could ever get a point"):
        read_rules({"preset": "farkle", "dice": 5, "own_scores": nothing})


@pytest.mark.parametrize("name", SETTINGS)
def test_every_setting_is_in_the_rulebook_and_every_word_has_a_label(name):
    setting = SETTINGS[name]
    for value in setting.usual:
        if isinstance(value, str) and value[0] not in "x+":
            assert setting.rulebook_text(value).label
    if not setting.example and name not in ("dice", "point_scale", "target", "own_scores"):
        texts = [setting.rulebook_text(value) for value in setting.usual]
        assert any(rulebook_text.sentence or rulebook_text.rulings for rulebook_text in texts)


def test_the_first_presets_keep_their_meaning():
    added = {"own_scores": {}, "keep_all": False, "bank_step": 50, "blank_penalty": 0}
    added |= {"penalty_before_opening": True, "bump": False, "overshoot_is_zilch": False}
    added |= {"rounds": 0, "ties": "first"}
    for name in ("classic", "farkle", "boxed", "zilch"):
        assert PRESETS[name].as_dict().items() >= added.items()


@pytest.mark.parametrize(
    ("players", "cause"),
    [
        ([], "1 to 20"),
        ([{"name": str(n)} for n in range(21)], "not 21"),
        ([{"name": "Åsa"}, {"name": "a\u030aSA"}], "already"),
        ([{"name": "Åsa"}, {"name": " "}], "Type a name"),
        ([{"name": "Åsa"}, {"name": "x" * 41}], "41 characters"),
        ([{"name": "Åsa"}, {"name": "B\0"}], "hidden character"),
        ([{"name": "Åsa"}, {"name": "\ud800"}], "hidden character"),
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
