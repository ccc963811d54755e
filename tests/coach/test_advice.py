import pytest

from scorekeeper.coach.advice import coach_for
from scorekeeper.engine.scoring import scoring
from tests.support.playing import played


def advise(history, throw):
    game = history.game
    coach = coach_for(game.position)
    keep = coach.best_keep(game.turn, scoring(game.rules).keeps(throw))
    return coach.goal, keep.dice, coach.after_keep(game.turn, keep).should_bank


def test_the_best_keep_is_often_not_the_highest():
    assert advise(played(preset="farkle"), "122345") == ("points", "1", False)
    assert advise(played(preset="farkle"), "124555") == ("points", "1555", True)


def test_the_goal_is_to_enter_when_not_yet_in():
    assert advise(played(), "111234") == ("chance", "111", True)
    assert advise(played(), "124555")[::2] == ("chance", False)


def test_never_an_overshoot_where_another_keep_stays_under():
    history = played("total=9800", "skip", ending="exact")
    assert advise(history, "234555")[1] in ("5", "55")
    assert advise(history, "112345")[1:] == ("11", True)


def test_two_zilches_make_the_player_careful():
    def roll_value(*turns):
        return coach_for(played("total=1000", "skip", *turns).game.position).roll(300, 3)

    assert roll_value("zilch", "skip", "zilch", "skip") < 300 < roll_value()


def test_high_stakes_depend_on_the_bonus():
    def worth_taking(bonus):
        game = played(">1555 bank", preset="farkle", high_stakes=bonus).game
        taken, fresh = coach_for(game.position).stakes(game.turn)
        return taken > fresh

    assert worth_taking(1000)
    assert not worth_taking(500)


@pytest.mark.parametrize(
    ("ending", "turns"),
    [
        ("first_to_target", ["total=9900", "zilch"]),
        ("finish_round", ["zilch", "total=9900", "zilch"]),
    ],
)
def test_a_bank_that_wins_is_advised(ending, turns):
    history = played(*turns, preset="farkle", ending=ending)
    assert advise(history, "123446") == ("points", "1", True)


def test_a_bonus_that_is_not_yet_earned_wins_nothing():
    game = played("total=9000", ">111 bank", "stakes", ending="exact", high_stakes=1000).game
    assert coach_for(game.position).now(game.turn).ends is None
