"""The coach under the regional presets, and the settings that come with them."""

import json
import random

import numpy as np
import pytest

from scorekeeper.cli import main
from scorekeeper.coach.odds import odds
from scorekeeper.coach.winning.review import review
from scorekeeper.coach.winning.turn_solver import TurnSolver, chances_in, turn_solver_for
from scorekeeper.engine.actions import Adjust, Play
from scorekeeper.engine.notation import Step
from scorekeeper.engine.rules import REGIONAL_PRESETS, Rules
from scorekeeper.explain.situation import Situation
from scorekeeper.games import coaching
from scorekeeper.referee.odds import throw_odds
from tests.support.coached_players import take_turn, to_win
from tests.support.exact_solution import Exact, between_two
from tests.support.playing import played, then

ADVISERS = (coaching.advice_for_points, coaching.advice_to_win)
PIT = {"preset": "farkle", "pits": [[2000, 3000]]}
NOTE = "Later pits are left out."


def advises_a_bank(advise, history, dice):
    return advise(history.game)["keeps"][dice][2]


def assert_advice_is_legal(game):
    for advise in ADVISERS:
        for dice, (_, _, banks, _) in advise(game)["keeps"].items():
            turn = game.turn.play(Step("keep", keep=dice))
            assert turn.result or (turn.may_bank if banks else turn.may_throw)


def checked(situation, throw):
    """The Check tab's words for each keep."""
    return {keep.dice: str(said) for keep, said, _ in throw_odds(situation, throw)["keeps"]}


@pytest.mark.parametrize("preset", REGIONAL_PRESETS)
def test_a_preset_has_odds_advice_and_chances(preset):
    rng, history = random.Random(1), played(preset=preset)
    assert 200 < odds(history.game.rules).long_run_mean < 700
    assert 0.5 < chances_in(history.game)[0] < 0.6
    for _ in range(4):
        assert_advice_is_legal(history.game)
        history = then(history, Play(take_turn(rng, history.game.position, to_win).steps))
        assert chances_in(history.game).sum() == pytest.approx(1)
    assert review(history.game).given_away == pytest.approx(0, abs=1e-6)


@pytest.mark.parametrize("advise", ADVISERS)
def test_keeps_of_as_many_dice_and_points_differ_if_one_is_a_set(advise):
    history = played(">111 >55", preset="zehntausend", own_scores={"155": 600})
    assert advises_a_bank(advise, history, "155")
    assert not advises_a_bank(advise, history, "666")


def test_a_lower_keep_can_beat_a_set_of_as_many_dice():
    rules = {"preset": "zehntausend", "three_ones": 300}
    game = played(">11 >666 >11 >555", **rules).game
    best = turn_solver_for(game.position, game.turn).best_of(game.turn, "11125")
    assert best.should_bank
    assert best.keep.dice == "115"


@pytest.mark.parametrize("advise", ADVISERS)
def test_no_bank_is_advised_with_too_many_dice_left(advise):
    history = played(preset="kostky")
    assert not advises_a_bank(advise, history, "111")
    assert advises_a_bank(advise, history, "1115")


def test_rules_that_allow_no_bank_still_have_chances():
    game = played(preset="zehntausend", own_scores={"1": 0, "5": 0}, zilch_penalty="all").game
    assert odds(game.rules).turn_mean == 0
    assert chances_in(game).sum() == pytest.approx(1)
    assert_advice_is_legal(game)


@pytest.mark.parametrize("advise", ADVISERS)
def test_no_bank_is_advised_short_of_the_end_of_the_pit(advise):
    def banks(*entries):
        return advises_a_bank(advise, played(*entries, **PIT), "5666")

    assert banks("total=1950", "total=2000")
    assert not banks("total=2000", "total=2000")
    assert banks("total=2350", "total=2000")
    assert not banks("total=1950", "total=2000", Adjust(0, 50))


def test_the_last_turn_in_a_pit_has_the_exact_chance_of_getting_out():
    """With no turn after it, nothing is left out."""
    rules = {"preset": "kostky", "ending": "one_more_turn", "target": 500}
    history = played("skip", "total=400", "total=500", pits=[[400, 1700]], **rules)
    catches = Exact(played(**rules).game.rules).catches
    assert chances_in(history.game)[1] == pytest.approx(catches[1300 // 50])


def test_a_turn_in_a_pit_is_near_the_exact_solution():
    rules = played(preset="zehntausend", target=1500, pits=[[500, 900]]).game.rules
    exact = Exact(rules)
    for own in (10, 14):
        solver = TurnSolver(between_two(rules, 0, own, 20))
        rolls = exact.rolls(*np.array([[0], [own], [20]]))[..., 0]
        assert solver.fresh().chance == pytest.approx(rolls[0, -1], abs=0.03)


def test_a_pit_is_followed_to_its_end_however_long_it_is():
    game = played("total=1000", "zilch", preset="zehntausend", pits=[[1000, 9000]]).game
    assert 0 < TurnSolver(game.position).fresh().survives < 0.001


def test_landing_on_the_target_gets_out_of_any_pit():
    history = played("total=9000", "zilch", preset="farkle", ending="exact", pits=[[9000, 20_000]])
    assert TurnSolver(history.game.position).fresh().points > 50
    assert_advice_is_legal(history.game)


def test_throwing_on_in_a_pit_is_no_fault():
    game = played("total=2000", "total=2000", ">5666 23", **PIT).game
    assert review(game).for_player(0).given_away == 0


def test_the_check_tab_minds_the_pit():
    rules = played(**PIT).game.rules
    assert "stop" in checked(Situation(rules, total=1950), "235666")["5666"]
    assert "stop" not in checked(Situation(rules, total=2000), "235666")["5666"]
    enough, out = (Situation(rules, total=2000, loses_below=least) for least in (700, 1000))
    assert checked(enough, "235666") == checked(out, "235666")


def test_later_pits_are_said_to_be_left_out():
    assert "later pits" in coaching.board_chances(played(**PIT).game)["about"]
    crowded = played(**PIT, bump="all", high_stakes=1000).game
    assert NOTE in coaching.board_chances(crowded)["about"]
    alone = coaching.advice_for_points(played(players=["Åsa"], **PIT).game)
    assert NOTE in alone["now"]
    assert str(throw_odds(Situation(crowded.rules), "123446")["note"]) == NOTE
    assert not throw_odds(Situation(Rules()), "123446")["note"]


@pytest.mark.parametrize("advise", ADVISERS)
def test_high_stakes_are_not_advised_before_they_are_allowed(advise):
    def now(**rules):
        return advise(played(">1115 bank", high_stakes=1000, **rules).game)["now"]

    assert now() == "Best to go for high stakes"
    assert now(stakes_need_opening=True) == "Throw the dice"


def test_a_bump_counts_in_the_final_round_only_if_it_happens():
    def chance(**rules):
        turns = ("total=1000", "total=9000", "total=9500", "total=9000", ">555 bank")
        rules |= {"preset": "farkle", "ending": "one_more_turn", "bump": "all"}
        return chances_in(played(*turns, players=["Åsa", "Bo", "Cai"], **rules).game)[2]

    assert chance() < 0.01 < chance(final_round_bump=False)


def test_averages_are_in_the_table_s_points_with_a_decimal():
    def figures(scale):
        game = played(">1555", players=["Åsa"], preset="farkle", point_scale=scale).game
        return coaching.advice_for_points(game)["figures"]

    assert figures(1).startswith("Average points: 600 if you stop, 437 if you throw")
    assert figures(10).startswith("Average points: 60 if you stop, 43.7 if you throw")


def test_an_average_below_zero_keeps_its_sign():
    rules = Rules(point_scale=10)
    assert [coaching._average(n, rules) for n in (-4, -0.2, -125)] == ["−0.4", "0", "−12.5"]


def test_what_is_needed_and_what_was_banked_are_in_the_table_s_points():
    rules = REGIONAL_PRESETS["tysiac"]
    assert throw_odds(Situation(rules, loses_below=1050), "12346")["needed"] == 105
    (turn,) = review(played("total=4000", preset="tysiac").game).turning_points
    assert "Åsa banks 400." in str(coaching.turning_point(turn))


def test_the_command_prints_the_table_s_points_but_its_json_is_full_size(capsys):
    main(["odds", "--rules", "tysiac"])
    assert "Average of one turn: 36.16" in capsys.readouterr().out
    main(["odds", "--rules", "tysiac", "--json"])
    assert json.loads(capsys.readouterr().out)["turn_mean"] == pytest.approx(361.63, abs=0.01)
