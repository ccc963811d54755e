"""The settings and presets of other countries' tables, each with the right value."""

from dataclasses import replace

import pytest

from scorekeeper.engine.actions import Adjust, FinishRound
from scorekeeper.engine.errors import Refusal, Unreadable
from scorekeeper.engine.prospects import beaten_sides
from scorekeeper.engine.rules import (
    PRESETS,
    REGIONAL_PRESETS,
    nearest_preset,
    read_rules,
    read_rules_code,
    rules_code,
)
from scorekeeper.engine.settings import SETTINGS
from tests.support.playing import TEAMS, correct, played, results, said, then, winner
from tests.support.short_games import scores

PIT = {"preset": "farkle", "pits": [[2000, 3000]]}


def refused(history, *entries):
    with pytest.raises(Refusal) as raised:
        then(history, *entries)
    return raised.value.code, said(raised.value)


def test_a_typed_turn_in_tenths_is_refused_in_tenths():
    assert refused(played(preset="tysiac"), "total=320") == (
        "bad_total",
        "A turn can’t score 32. Use 5, 10, 15… up to 10 000.",
    )


def test_a_set_has_to_be_confirmed_by_another_throw():
    kept = played(">444", preset="zehntausend")
    code, why = refused(kept, "bank")
    assert (code, "throw again" in why) == ("must_roll", True)
    assert scores(then(kept, ">5 bank")) == [450, 0]


@pytest.mark.parametrize(
    ("play", "may_bank"),
    [(">11", True), (">111", False), (">4445", False), (">44411", False), (">11 >1", True)],
)
def test_only_three_alike_in_the_last_keep_need_confirming(play, may_bank):
    assert played(play, preset="zehntausend").game.turn.may_bank == may_bank


def test_a_bank_needs_few_enough_dice_left():
    kept = played(">666", preset="kostky")
    code, why = refused(kept, "bank")
    assert (code, "3 dice left" in why) == ("must_roll", True)
    assert scores(then(kept, ">5 bank")) == [650, 0]
    assert scores(then(kept, ">222 bank")) == [800, 0]  # hot dice


@pytest.mark.parametrize("preset", ["zehntausend", "kostky"])
def test_typed_points_need_no_dice(preset):
    assert scores(played(">666 total=600", preset=preset)) == [600, 0]


@pytest.mark.parametrize(
    ("short", "enough"), [("total=550", "total=600"), (">4441 >5 bank", ">5551 bank")]
)
def test_only_a_turn_that_leaves_the_pit_is_banked(short, enough):
    inside = played("total=2400", "zilch", **PIT)
    why = "Åsa needs 600 to get out of the pit, but has only 550."
    assert refused(inside, short) == ("in_pit", why)
    assert scores(then(inside, enough)) == [3000, 0]


@pytest.mark.parametrize(("total", "needed"), [(1950, 0), (2000, 1000), (2950, 50), (3000, 0)])
def test_a_pit_begins_at_its_first_number_and_ends_at_its_second(total, needed):
    assert played(f"total={total}", "zilch", **PIT).game.turn.pit_points == needed


def test_a_loss_puts_a_side_into_a_pit():
    fallen = played("total=3000", *["zilch"] * 7, zilch_penalty=500, **PIT)
    assert refused(fallen, "total=450")[0] == "in_pit"


def test_a_team_shares_its_pit():
    assert refused(played("total=2400", "zilch", players=TEAMS, **PIT), "total=550")[0] == "in_pit"


def test_an_adjustment_in_the_middle_of_a_turn_moves_the_side_into_or_out_of_a_pit():
    inside = played("total=2400", "zilch", ">1", **PIT)
    assert scores(then(inside, Adjust(0, 600), "bank")) == [3100, 0]
    assert refused(played(">1", Adjust(0, 2400), **PIT), "bank")[0] == "in_pit"


def test_a_correction_strikes_out_a_turn_that_is_now_in_a_pit():
    history = played("total=1400", "zilch", "total=300", correct(1, "total=2400"), **PIT)
    assert (results(history), scores(history)) == (["bank", "zilch", "struck"], [2400, 0])


def test_refusals_come_in_order():
    rules = {"opening": 600, "minimum_bank": 700, "pits": [[0, 800]], "bank_step": 100}
    start = played(confirm_sets=True, **rules)
    plays = [">555", ">666", ">6661", ">66611 >5", ">66611"]
    assert [refused(start, f"{play} bank")[0] for play in plays] == [
        *("below_opening", "below_minimum", "in_pit", "bad_step", "must_roll")
    ]


def test_a_turn_that_ends_by_itself_is_exempt():
    rules = PIT | {"target": 2600, "ending": "exact", "confirm_sets": True, "bank_dice_left": 1}
    assert winner(played("total=2400", "zilch", ">222", **rules)) == "Åsa"


def test_high_stakes_can_be_kept_for_those_on_the_board():
    rules = {"high_stakes": 1000, "stakes_need_opening": True}
    offered = played(">111 bank", **rules)
    assert refused(offered, "stakes")[0] == "no_stakes"
    assert scores(then(offered, ">111 bank", "stakes >1 bank")) == [2100, 1000]


@pytest.mark.parametrize(("final_round_bump", "rival"), [(False, 6000), (True, 0)])
def test_the_final_round_can_be_free_of_bumps(final_round_bump, rival):
    rules = {"preset": "boxed", "bump": "all", "final_round_bump": final_round_bump}
    plays = ("total=6000", "total=10000", "total=6000")
    assert scores(played(*plays, players=("Åsa", "Bo", "Cai"), **rules)) == [rival, 10_000, 6000]
    assert scores(played("total=6000", "total=6000", **rules)) == [0, 6000]


@pytest.mark.parametrize(("final_round_bump", "beaten"), [(False, [1]), (True, [])])
def test_without_those_bumps_a_lead_in_the_final_round_is_safe(final_round_bump, beaten):
    rules = {"preset": "boxed", "bump": "all", "final_round_bump": final_round_bump}
    entries = ("total=6000", "total=500", FinishRound())
    assert beaten_sides(played(*entries, players="ABC", **rules).game.position) == beaten


@pytest.mark.parametrize(
    ("pits", "why"),
    [
        ("2000-3000", "a start and an end"),
        ([2000, 3000], "a start and an end"),
        ([[2000]], "a start and an end"),
        ([[2000, 2000]], "end higher"),
        ([[2000, 3025]], "Use 50"),
        ([[-50, 3000]], "Use 50"),
        ([[True, 3000]], "Use 50"),
        ([[6000, 7000], [2000, 3000]], "lowest pit first"),
        ([[2000, 3000], [2500, 4000]], "overlap"),
        ([[n, n + 50] for n in range(0, 500, 100)], "up to 4"),
    ],
)
def test_bad_pits_are_refused(pits, why):
    with pytest.raises(Unreadable, match=why):
        read_rules({"pits": pits})


@pytest.mark.parametrize(
    ("typed", "scale"),
    [
        ("2000-3000/6000-7000", 1),
        ("2 000 – 3 000, 6 000 – 7 000", 1),
        ("2.000-3.000 und 6.000-7.000", 1),
        ("200-300 600-700", 10),
        ("200-300,600-700", 10),
        ("600-700, 200-300", 10),
    ],
)
def test_pits_are_read_as_people_type_them(typed, scale):
    assert SETTINGS["pits"].kind.read_typed(typed, scale) == ((2000, 3000), (6000, 7000))


def test_pits_have_a_code():
    code = "tysiac,pits:2000-3000/6000-7000"
    assert rules_code(read_rules_code(code)) == code


# A game of each preset: its turns, and the totals that they give. Åsa wins each.
GAMES = {
    "zehntausend": (
        ["44446>444 15>15 11123>111 15>5 bank", "12345>15 bank", "total=8400"],
        [10_000, 150],
    ),
    "cinq_mille": (
        ["12345>12345 15234>1 bank", "total=750", "total=4200", "23466", "total=4150"],
        [5000, 750],
    ),
    "dix_mille": (
        ["23456>23456 44441>4444 bank", "total=1800", "total=10000", "total=8250"],
        [10_000, 1800],
    ),
    "diez_mil": (["12345>12345 bank", "23456>23456 bank", "22222>22222 bank"], [10_500, 500]),
    "tysiac": (
        ["15233>15 bank", "12345>12345 44442>4444 bank", "33333>33333"],
        [10_150, 2300],
    ),
    "kostky": (
        ["223366>223366 bank", "123456>123456 bank", "111116>11111 bank", "zilch", "total=5000"],
        [10_000, 1500],
    ),
    "tavern": (["123455>12345 bank", "223456>23456 bank", "555555>555555 bank"], [4500, 750]),
}


@pytest.mark.parametrize("preset", REGIONAL_PRESETS)
def test_a_game_of_each_preset(preset):
    plays, expected = GAMES[preset]
    history = played(*plays, preset=preset)
    assert (scores(history), winner(history)) == (expected, "Åsa")


@pytest.mark.parametrize("preset", PRESETS)
def test_each_preset_is_its_own_code_and_stays_so_with_a_change(preset):
    assert rules_code(PRESETS[preset]) == preset
    assert rules_code(replace(PRESETS[preset], toxic_twos=True)) == f"{preset},toxic_twos:true"


def test_a_family_s_rules_are_not_named_after_a_regional_game_that_is_only_a_little_nearer():
    rules = {"preset": "family", "opening": 0, "three_pairs": 0, "ending": "first_to_target"}
    assert nearest_preset(read_rules(rules | {"target": 5000}))[0] == "family"
