import random
from statistics import mean

import pytest

from scorekeeper.coach.winning.strategies import strategies_for
from scorekeeper.coach.winning.turn_solver import TurnSolver, chances_in, turn_solver_for
from scorekeeper.engine.actions import Leave
from scorekeeper.engine.players import Seat
from scorekeeper.engine.position import Position
from scorekeeper.engine.prospects import beaten_sides, certain_result
from tests.support.coached_players import take_turn, to_win
from tests.support.exact_solution import SMALL_GAMES, SMALL_REGIONAL_GAMES, errors_against_exact
from tests.support.playing import played, random_histories, random_rules
from tests.support.seeds import seeds

THREE = ("Åsa", "Bo", "Cai")


@pytest.mark.slow
@pytest.mark.parametrize("code", SMALL_GAMES + SMALL_REGIONAL_GAMES)
def test_two_players_against_the_exact_solution(code):
    errors = errors_against_exact(code, 100)
    assert mean(errors) < 0.01
    assert max(errors) < 0.03


def test_the_first_player_s_published_chance():
    plain = {"straight": 0, "three_pairs": 0, "ending": "first_to_target"}
    assert chances_in(played(preset="farkle", **plain).game)[0] == pytest.approx(0.537, abs=0.003)


def test_the_last_to_throw_has_the_chance_of_what_is_needed():
    game = played("skip", "total=9000", "total=10100").game
    assert chances_in(game)[1] == pytest.approx(strategies_for(game.rules).reach[1150 // 50])


@pytest.mark.parametrize(
    ("plays", "rules", "without_a_chance"),
    [
        (("total=10000", "zilch"), {}, [1]),
        (("total=10000", "zilch"), {"ending": "until_unbeaten"}, []),
        (("total=10000",), {"ending": "exact_one_more_turn", "ties": "first"}, [1, 2]),
        (("total=10000",), {"ending": "exact_one_more_turn", "ties": "shared"}, []),
        (("zilch", "zilch", "total=2000", "total=1000"), {"rounds": 2}, [0]),
    ],
)
def test_only_a_side_that_cannot_win_has_no_chance(plays, rules, without_a_chance):
    chances = chances_in(played(*plays, players=THREE, **rules).game)
    assert [side for side, chance in enumerate(chances) if not chance] == without_a_chance
    assert chances.sum() == pytest.approx(1)


@pytest.mark.parametrize("seed", seeds(1000))
def test_a_beaten_side_never_wins(seed):
    beaten = set()
    for history in random_histories(seed, upsets=0):
        beaten.update(beaten_sides(history.game.position))
    outcome = history.game.position.outcome
    assert not (outcome and beaten.intersection(outcome.winners))


def advise(history, throw):
    game = history.game
    choice = turn_solver_for(game.position, game.turn).best_of(game.turn, throw)
    return choice.keep.dice, choice.should_bank


def test_it_takes_more_risk_far_behind_and_less_far_ahead():
    def banks(own, other):
        return advise(played(f"total={own}", f"total={other}", preset="farkle"), "234666")[1]

    assert (banks(1000, 9800), banks(8000, 1000)) == (False, True)


def test_it_builds_a_margin_before_a_final_round():
    assert advise(played("total=9950", "total=9900", preset="farkle"), "122346") == ("1", False)


def test_a_bank_is_advised_only_when_it_does_not_lose():
    history = played("skip", "total=9000", "total=10000")
    assert (advise(history, "111234")[1], advise(history, "111235")) == (False, ("1115", True))
    assert not advise(played("total=100000", ">111"), "123")[1]


def test_zilches_entry_and_absence_all_count():
    level = chances_in(played("total=1000", "total=1000").game)[0]
    assert chances_in(played("total=1000", "total=1000", *["zilch", "skip"] * 2).game)[0] < level
    assert chances_in(played("skip", "total=1000").game)[0] < level - 0.1
    assert chances_in(played("total=5000", Leave(0), players=THREE).game)[0] == 0


@pytest.mark.parametrize("seed", seeds(30))
def test_any_position_has_chances_that_add_up(seed):
    for history in list(random_histories(seed, upsets=0.1, entries=40))[::2]:
        chances = chances_in(history.game)
        nobody = history.game.over and not history.game.position.winners
        assert chances.min() >= 0
        assert chances.sum() == pytest.approx(0 if nobody else 1)


@pytest.mark.parametrize("seed", seeds(20))
def test_its_advice_is_legal_and_never_a_bank_that_is_certain_to_lose(seed):
    rng = random.Random(seed)
    position = Position.start(random_rules(rng), [Seat(name) for name in THREE[: 2 + seed % 2]])
    while not position.outcome and position.turns < 40:
        turn = take_turn(rng, position, to_win)
        assert turn.steps[-1].kind != "bank" or certain_result(position, turn) != "loses"
        position = position.settle(turn)[0]


def test_a_position_gives_the_same_answer_whatever_was_asked_before():
    game = played("total=1000", ">15", players=THREE, target=7000).game
    first = chances_in(game).tolist()
    strategies_for.cache_clear()
    assert TurnSolver(game.position).chances(game.turn).tolist() == first


def test_a_bank_that_wins_is_advised_even_where_rolling_would_win_too():
    history = played(*["total=500", "total=600"] * 9, "total=500", preset="ten_rounds")
    assert advise(history, "112345") == ("115", True)


def test_a_bank_counts_with_the_bump_that_it_makes():
    history = played("total=5000", "total=5350", bump="all")
    assert advise(history, "233345") == ("3335", True)
    pending = chances_in(played("total=5000", "total=5350", ">3335", bump="all").game)
    assert pending[0] > 0.9


@pytest.mark.parametrize("turn", [(), (">1",)])
def test_nothing_is_certain_while_a_rival_has_a_turn_to_come(turn):
    game = played("total=90000", "total=500", *turn, preset="ten_rounds").game
    assert 0 < chances_in(game)[1] < chances_in(game)[0] < 1
