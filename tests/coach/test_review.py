import random
from dataclasses import replace
from statistics import mean, stdev

import pytest

from scorekeeper.coach.winning.review import chances_by_round, review
from scorekeeper.engine.actions import Play
from scorekeeper.engine.notation import ZILCH, Step
from tests.support.coached_players import for_points, take_turn
from tests.support.playing import played, random_history, then
from tests.support.seeds import seeds

LAST_TO_THROW = ("skip", "total=9000")


def test_rolling_on_for_the_win_is_no_fault():
    game = played(*LAST_TO_THROW, "total=10050", ">1115 15>15 bank").game
    own = review(game).for_player(1)
    assert (own.given_away, own.costliest) == (0, None)


def test_a_bank_that_falls_short_gives_the_game_away():
    own = review(played(*LAST_TO_THROW, "total=10100", "111523>1115 bank").game).for_player(1)
    assert (own.costliest.chosen.chance, own.costliest.best.should_bank) == (0, False)
    assert own.given_away > 0.4


def test_a_typed_total_that_falls_short_gives_the_game_away():
    own = review(played(*LAST_TO_THROW, "total=10100", "total=1050").game).for_player(1)
    assert (own.costliest.chosen.chance, own.costliest.made.keep) == (0, None)
    assert 0.1 < own.given_away < 0.4


def test_a_hopeless_last_turn_is_not_blamed():
    assert review(played("total=10000", "111236>111 bank").game).for_player(1).costliest is None


def test_a_keep_that_would_have_won_is_not_said_to_be_the_fault():
    game = played(*LAST_TO_THROW, "total=10050", "111125>1111 23").game
    decision = review(game).for_player(1).costliest
    assert (decision.best.keep.dice, decision.best.should_bank) == ("1111", True)


def without_zilch_dice(turn):
    return tuple(ZILCH if step.kind == "throw" else step for step in turn.steps)


def only_keeps(turn):
    return tuple(replace(step, throw="") for step in without_zilch_dice(turn))


def only_totals(turn):
    return (Step("total", points=turn.points),) if turn.result == "bank" else (ZILCH,)


def luck_by_way_of_entry(seed, **rules):
    rng, ways = (
        random.Random(seed),
        (lambda t: t.steps, without_zilch_dice, only_keeps, only_totals),
    )
    histories = [played(**rules)] * len(ways)
    while not histories[0].game.over:
        turn = take_turn(rng, histories[0].game.position, for_points)
        histories = [then(one, Play(way(turn))) for one, way in zip(histories, ways, strict=True)]
    return [review(history.game).luck / 2 for history in histories]


@pytest.mark.slow
def test_luck_is_near_0_on_average_however_the_games_were_entered():
    games = [luck_by_way_of_entry(seed, target=3000) for seed in range(60)]
    whole, *others = zip(*games, strict=True)
    assert others[0] == whole
    for luck in (whole, *others):
        assert abs(mean(luck)) < 3 * stdev(luck) / len(luck) ** 0.5
    for luck in others:
        assert abs(mean(luck) - mean(whole)) < 100


@pytest.mark.parametrize("seed", seeds(16))
def test_any_game_can_be_reviewed(seed):
    game = random_history(seed).game
    reviewed = review(game)
    assert reviewed.given_away >= (reviewed.costliest.cost if reviewed.costliest else 0)
    assert all(0 <= turn.before <= 1 and 0 <= turn.after <= 1 for turn in reviewed.turns)
    assert all(len(chances) == len(game.position.sides) for _, chances in chances_by_round(game))
