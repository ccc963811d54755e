import pytest

from scorekeeper.coach.advice import coach_for
from scorekeeper.coach.review import review
from scorekeeper.engine.scoring import scoring
from tests.playing import played, random_history, then


def advise(history, throw):
    game = history.game
    coach = coach_for(game.position)
    keep = coach.best_keep(game.turn, scoring(game.rules).keeps(throw))
    return coach.goal, keep.dice, coach.after_keep(game.turn, keep).should_bank


def test_the_best_keep_is_often_not_the_highest():
    assert advise(played(preset="farkle"), "122345") == ("points", "1", False)
    assert advise(played(preset="farkle"), "124555") == ("points", "1555", True)


def test_the_goal_is_to_enter_when_not_yet_in():
    assert advise(played(), "111234") == ("enter", "111", True)
    assert advise(played(), "124555")[::2] == ("enter", False)


def test_the_goal_in_the_final_round_is_to_pass():
    history = played("skip", "total=9000", "total=10000")
    assert advise(history, "111234")[::2] == ("pass", False)
    assert advise(history, "111235") == ("pass", "1115", True)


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


def test_the_review_rests_on_recorded_turns_alone():
    history = played("124555>1555 23", "total=500", ">1 bank", ">111 bank", preset="farkle")
    reviews = review(history.game)
    assert list(reviews) == [0]
    own = reviews[0]
    assert (own.turns, own.scored, own.expected) == (1, 0, pytest.approx(576.67707))
    assert (own.costliest.throw, own.costliest.banked, own.costliest.best_banks) == (
        ("124555", False, True)
    )
    assert own.given_away == pytest.approx(
        600 - coach_for(played(preset="farkle").game.position).roll(600, 2)
    )


def test_playing_to_enter_gives_nothing_away():
    assert review(played("111234>111 bank").game)[0].given_away == 0


@pytest.mark.parametrize("seed", range(12))
def test_any_game_can_be_reviewed(seed):
    for own in review(random_history(seed).game).values():
        assert own.given_away >= (own.costliest.cost if own.costliest else 0)
        assert own.expected + own.luck - own.given_away == pytest.approx(own.scored)


@pytest.mark.parametrize(
    ("ending", "turns"),
    [
        ("first_to_target", ["total=9900", "zilch"]),
        ("finish_round", ["zilch", "total=9900", "zilch"]),
    ],
)
def test_a_bank_that_wins_is_advised_and_gives_nothing_away(ending, turns):
    history = played(*turns, preset="farkle", ending=ending)
    assert advise(history, "123446") == ("points", "1", True)
    (own,) = review(then(history, "123446>1 bank").game).values()
    assert own.given_away == 0


def test_a_bonus_that_is_not_yet_earned_wins_nothing():
    game = played("total=9000", ">111 bank", "stakes", ending="exact", high_stakes=1000).game
    assert coach_for(game.position).now(game.turn).ends is None
