"""No ordinary habit gives a wrong score: each turn is stored as it was, or the scorer is asked."""

from collections import Counter
from dataclasses import replace

import pytest

from scorekeeper.engine.rules import PRESETS
from scorekeeper.games.rule_packs import rule_pack
from tests.support.node import node
from tests.support.seeds import seeds

CAREFUL = ["whole_throws", "kept_dice", "points"]
GAMES = list(seeds(1000))
# The keypad has no minus sign, so a table that types totals is given none below 0.
RULES = {**PRESETS, "never_below_0": replace(PRESETS["classic"], negative_totals=False)}
pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def play():
    with node("habits.js") as ask:
        yield lambda how, habit, preset: ask([how, rule_pack(RULES[preset]), habit, GAMES])


def added_up(games):
    return sum(map(Counter, games), Counter())


@pytest.mark.parametrize("preset", ["classic", "farkle"])
def test_careful_scorers_get_the_true_score_and_are_seldom_asked(play, preset):
    counts = added_up(game for habit in CAREFUL for game in play("alone", habit, preset))
    assert counts["wrong"] == 0
    assert counts["asked"] < counts["turns"] / 100


@pytest.mark.parametrize("preset", ["classic", "farkle"])
def test_one_who_never_taps_next_throw_is_asked_whenever_it_matters(play, preset):
    counts = added_up(play("alone", "no_next_throw", preset))
    assert counts["wrongUnasked"] == 0
    # An answer is right unless a hesitation within a throw has made a third reading.
    assert counts["wrong"] < counts["asked"] / 10


@pytest.mark.parametrize("preset", ["never_below_0", "farkle"])
def test_one_who_types_running_totals_is_asked_once_and_gets_the_true_score(play, preset):
    games = play("alone", "running_totals", preset)
    assert {(game["asked"], game["isTrue"]) for game in games} == {(1, True)}


@pytest.mark.parametrize(
    "habits",
    [
        *([first, second] for first in CAREFUL[:2] for second in CAREFUL),
        ["points", "points"],
        ["running_totals", "running_totals"],
    ],
    ids="+".join,
)
def test_a_second_scorer_adds_nothing(play, habits):
    games = play("inPairs", habits, "never_below_0")
    assert [seed for seed, game in zip(GAMES, games, strict=True) if not game["isTrue"]] == []
    assert added_up(games)["asked"] > 0


def test_a_second_phone_does_not_read_the_first_one_s_points_as_totals_again():
    with node("habits.js") as ask:
        pack, habits = rule_pack(RULES["never_below_0"]), ["running_totals"] * 2
        assert ask(["inPairs", pack, habits, [230]])[0]["isTrue"]
