"""The rules that tables add, each with the right value."""

import pytest

from scorekeeper.engine.actions import ComeBack, EndEarly, Join, Leave, Remove
from scorekeeper.engine.rules import read_rules
from scorekeeper.engine.scoring import scoring
from tests.support.playing import TEAMS, correct, played, results, then, thrower, winner
from tests.support.short_games import THREE, game, refusal, scores


@pytest.mark.parametrize(
    ("rules", "throw", "keeps"),
    [
        ({"four_of_a_kind": "+100"}, "6666", {"6666": 700, "666": 600}),
        ({"own_scores": {"1": 0}}, "11", {}),
        ({"own_scores": {"1": 0}}, "1112", {"111": 1000}),
        ({"own_scores": {"222": 50}}, "2222", {"2222": 400, "222": 50}),
        ({"own_scores": {"11": 50}}, "11", {"11": 200, "1": 100}),
        ({"own_scores": {"223466": 0}, "no_score": 500}, "223466", {"223466": 500}),
        ({"own_scores": {"64321": 500}}, "12346", {"12346": 500, "1": 100}),
        (
            {"four_and_pair": 1500, "three_pairs": 750},
            "222233",
            {"222233": 1500, "2222": 400, "222": 200},
        ),
        ({"keep_all": True}, "112555", {"11555": 700}),
        ({"keep_all": True, "own_scores": {"23": 50, "34": 100}}, "234", {"34": 100, "23": 50}),
    ],
)
def test_what_a_throw_offers(rules, throw, keeps):
    assert {keep.dice: keep.points for keep in scoring(read_rules(rules)).keeps(throw)} == keeps


def test_an_own_win_wins_whatever_else_holds():
    rules = {"own_scores": {"11111": "win"}, "rounds": 5, "bank_step": 100, "opening": 1000}
    won = played("111115>111115", **rules)
    assert (winner(won), scores(won)) == ("Åsa", [10_050, 0])
    assert results(played("222221", own_scores={"22222": "win"}, toxic_twos=True)) == ["zilch"]
    assert not played(">111111", six_ones="win", own_scores={"111111": 4000}).game.over


def test_every_scoring_die_must_be_kept_of_a_recorded_throw():
    assert refusal(game("", keep_all=True), "112346>1") == "must_keep_all"
    assert refusal(game("", keep_all=True), "112346>12") == "not_scoring"
    assert scores(then(game("", keep_all=True), ">1 bank")) == [100, 0]


def test_refusals_of_a_bank_come_in_order():
    rules = {"bank_step": 100, "must_roll_hot_dice": True}
    assert refusal(played(**rules), ">15 bank") == "below_opening"
    assert refusal(played(**rules, opening=0), ">15 bank") == "below_minimum"
    assert refusal(played(**rules), ">111 >115 bank") == "bad_step"
    assert refusal(played(**rules), "total=1050") == "bad_step"
    assert refusal(played(**rules), ">123456 bank") == "must_roll"
    assert winner(played(">1115", **rules, ending="exact", target=1050)) == "Åsa"


@pytest.mark.parametrize(
    ("plays", "rules", "expected"),
    [
        ("300 S 500 S Z S Z S Z", {"zilch_penalty": "last_bank"}, [300, 0]),
        ("300 S 500 S" + " Z S" * 9, {"zilch_penalty": "last_bank"}, [0, 0]),
        ("300 S 500 S Z S Z S Z", {"zilch_penalty": "all"}, [0, 0]),
        (
            "Z Z Z Z Z Z",
            {"zilch_penalty": 500, "opening": 500, "penalty_before_opening": False},
            [0, 0],
        ),
        ("Z L", {"blank_penalty": 1000}, [-1000, 0]),
        ("700 S L S L S Z", {"blank_penalty": 500, "zilch_penalty": "all"}, [-500, 0]),
        ("700 S Z", {"blank_penalty": 1000, "negative_totals": False}, [0, 0]),
        ("300 100 200 400", {"bump": "last_bank"}, [300, 500]),
        ("300 100 200 400", {"bump": "all"}, [0, 500]),
        ("1000 1000", {"bump": "all", "target": 1000}, [1000, 1000]),
        ("1000 1000", {"bump": "all", "target": 1000, "rounds": 3}, [0, 1000]),
        (
            "900 S 200 S 200 S 200",
            {"ending": "exact", "target": 1000, "zilch_penalty": 500},
            [900, 0],
        ),
    ],
)
def test_what_a_turn_costs(plays, rules, expected):
    assert scores(game(plays, **rules)) == expected


def test_an_overshoot_can_count_as_a_zilch_but_is_never_a_blank():
    rules = {"ending": "exact", "target": 1000, "zilch_penalty": 500, "blank_penalty": 50}
    assert scores(game("900 S 200 S 200 S 200", **rules, overshoot_is_zilch=True)) == [400, 0]


def test_only_a_first_throw_of_all_the_dice_is_a_blank():
    table = game("", blank_penalty=500, high_stakes=1000)
    assert scores(then(table, ">1 22346", ">1 bank", "stakes zilch", "223466")) == [0, -400]


def test_a_bump_hits_everyone_on_the_total_and_sets_off_no_other():
    table = game("200 500 200", players=(*THREE, "Dag"), bump="last_bank")
    assert scores(table) == [0, 500, 200, 0]
    table = then(table, "skip", Leave(1), "total=500")
    assert scores(table) == [500, 0, 200, 0]
    assert scores(then(table, correct(1, "total=250"))) == [750, 500, 200, 0]


def test_beating_the_leader_gives_everyone_another_turn():
    rules = {"players": THREE, "ending": "until_unbeaten", "target": 1000}
    assert winner(game("1000 1000 Z", **rules)) == "Åsa"
    table = game("1000 Z 1100 Z", **rules)
    assert (thrower(table), winner(then(table, "zilch"))) == ("Bo", "Cai")
    back = then(game("1000", **rules), Leave(1), ComeBack(1), "total=1100", "zilch")
    assert thrower(back) == "Bo"


@pytest.mark.parametrize(
    ("ending", "plays", "ties", "winners"),
    [
        ("exact_finish_round", "Z 1000 1000", "shared", "Bo and Cai"),
        ("exact_finish_round", "Z 1000 1000", "first", "Bo"),
        ("exact_finish_round", "Z 1000 1050", "shared", "Bo"),
        ("exact_one_more_turn", "Z 1000 1000 1000", "last", "Åsa"),
        ("exact_one_more_turn", "Z 1000 Z 1000", "shared", "Åsa and Bo"),
    ],
)
def test_an_exact_landing_can_start_a_final_round(ending, plays, ties, winners):
    assert winner(game(plays, players=THREE, ending=ending, ties=ties, target=1000)) == winners


def test_a_team_that_has_landed_throws_no_more():
    table = game("1000 Z", players=TEAMS, ending="exact_finish_round", target=1000)
    assert thrower(table) == "Dag"


def test_a_game_of_rounds_ignores_the_target():
    table = game("20000 100", rounds=2, ending="exact")
    assert table.game.position.final_round
    assert winner(then(table, "zilch", "total=20000")) == "Bo"
    assert game("", rounds=1).game.position.final_round


def test_a_latecomer_can_join_until_the_last_round_s_first_throw():
    table = game("100 100", rounds=2)
    assert winner(then(table, Join("Cai", 2), "zilch", "zilch", "total=500")) == "Cai"
    assert refusal(table, ">1", Join("Cai", 2)) == refusal(table, "skip", Join("Cai", 2))
    assert refusal(table, ">1", Join("Cai", 2)) == "final_round"


def test_only_who_has_had_the_last_turn_can_win_while_absent():
    table = game("500 Z Z", players=THREE, rounds=2)
    assert winner(then(table, "zilch", Leave(0), "total=100", "zilch")) == "Åsa"
    assert winner(then(table, Leave(0), "total=100", "zilch")) == "Bo"


def test_a_struck_out_turn_uses_up_its_round():
    table = then(game("500 Z 100 Z", rounds=2, opening=500), correct(1, "zilch"))
    assert (results(table), table.game.over) == (["zilch", "zilch", "struck", "zilch"], True)
    assert thrower(then(table, Remove(4))) == "Bo"


@pytest.mark.parametrize(
    ("plays", "ties", "winners"),
    [
        ("500 500", "first", "Åsa"),
        ("500 500", "last", "Bo"),
        ("500 500", "shared", "Åsa and Bo"),
        ("Z Z", "last", None),
        ("Z Z", "shared", None),
    ],
)
def test_the_tie_rule_governs_an_early_end(plays, ties, winners):
    assert winner(then(game(plays, ties=ties), EndEarly())) == winners
