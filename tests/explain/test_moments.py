"""What the play screen says of a turn, of the end, and of a finished game."""

from dataclasses import replace

import pytest

from scorekeeper.engine import prospects
from scorekeeper.engine.actions import Undo
from scorekeeper.engine.notation import read_steps
from scorekeeper.explain.awards import awards
from scorekeeper.explain.moments import moment
from scorekeeper.explain.warnings import warnings
from tests.support.playing import TEAMS, played, said

THREE = ("Åsa", "Bo", "Cai")


@pytest.mark.parametrize(
    ("plays", "shown"),
    [
        ([">555 >15 >1 zilch"], "Zilch! Åsa misses out on 750"),
        (["zilch", "skip"] * 2 + ["zilch"], "Third zilch: −500 Nothing for Åsa"),
        ([">123456"], "Hot dice! Throw all 6 again"),
        (["total=1000"], "Åsa is on the board! +1 000"),
        (["total=1000", "total=1100"], "Bo is on the board! +1 100 · in the lead"),
        (["total=1000", "total=1100", "total=300"], "Åsa takes the lead +300"),
        (["total=10000"], "Final round! Åsa has 10 000"),
        (["total=1300", "total=1000", "skip", "total=300"], None),
        (["zilch", "zilch", Undo()], None),
        ([">1"], None),
    ],
)
def test_the_big_moments(plays, shown):
    found = moment(played(*plays))
    assert (found and said(f"{found.title} {found.detail}")) == shown


@pytest.mark.parametrize(
    ("plays", "points", "shown"),
    [
        (["total=7500", "skip", "skip"], 550, "1 950 more to reach 10 000"),
        (["total=7500", "skip", "skip"], 2500, "Enough to reach 10 000"),
        (["skip", "total=7500", "skip", "total=10000"], 550, "2 000 more to pass Åsa"),
        (["skip", "total=7500", "skip", "total=10000"], 2550, "Enough to pass Åsa"),
        (["skip", "skip", "total=7500", "total=10000", "skip"], 2550, "Enough to win"),
    ],
)
def test_the_end_counts_down(plays, points, shown):
    game = played(*plays, players=THREE).game
    assert said(warnings(replace(game, turn=replace(game.turn, points=points)))) == shown


@pytest.mark.parametrize(
    ("points", "shown"),
    [(50, "350 more to reach 10 000"), (100, None), (400, "Enough to reach 10 000")],
)
def test_no_countdown_is_shown_beside_a_sum_that_has_reached_the_target(points, shown):
    game = played("total=9900", "skip", preset="kostky").game
    found = warnings(replace(game, turn=replace(game.turn, points=points)))
    assert (found and said(found)) == shown


@pytest.mark.parametrize(
    ("players", "plays", "bank", "expected"),
    [
        (THREE, [], 1000, None),
        (THREE, ["total=10000"], 10_000, "loses"),
        (THREE, ["total=10000"], 10_050, None),
        (THREE, ["total=10000", "skip"], 10_050, "wins"),
        (TEAMS, ["total=10000"], 1000, None),
        (TEAMS, ["total=10000", "skip"], 1000, "loses"),
    ],
)
def test_what_a_bank_makes_certain(players, plays, bank, expected):
    game = played(*plays, players=players).game
    assert (
        prospects.certain_result(game.position, game.turn.play_all(read_steps(f"total={bank}")))
        == expected
    )


def test_awards_match_the_sheet():
    def given(*plays):
        return [said(f"{a.title}: {a.name} {a.figure}") for a in awards(played(*plays).game)]

    assert given(">555 >15 zilch", "total=3000", "total=10000", "zilch") == [
        "Biggest turn: Åsa 10 000",
        "Most painful zilch: Åsa −650",
        "Comeback: Åsa from 3 000 behind",
    ]
    assert given("total=9000", "total=10000", "zilch") == ["Biggest turn: Bo 10 000"]
