import random
from collections import Counter
from dataclasses import replace
from functools import cache
from statistics import mean, stdev

import pytest

from scorekeeper.coach import solver
from scorekeeper.coach.advice import coach_for
from scorekeeper.coach.odds import odds
from scorekeeper.engine.dice import outcome_count, throws_of
from scorekeeper.engine.errors import Unreadable
from scorekeeper.engine.players import Seat
from scorekeeper.engine.position import Position
from scorekeeper.engine.rules import PRESETS, Rules
from scorekeeper.engine.scoring import scoring
from tests.support.coached_players import for_points, take_turn
from tests.support.exact_solution import must_throw
from tests.support.playing import played, random_rules
from tests.support.seeds import seeds

SEATS = [Seat("Åsa"), Seat("Bo")]


@pytest.mark.parametrize(
    ("preset", "figure", "value"),
    [
        ("zilch", "long_run_mean", "620.855"),  # published by Matt Busche
        ("classic", "turn_mean", "561.60385"),
        ("classic", "long_run_mean", "558.76441"),
        ("classic", "opening_chance", "0.327327"),
        ("farkle", "turn_mean", "576.67707"),
    ],
)
def test_known_figures(preset, figure, value):
    decimals = len(value.split(".")[1])
    assert f"{getattr(odds(PRESETS[preset]), figure):.{decimals}f}" == value


def plain_recursion(rules, horizon, least=0):
    """The mean of one turn by the definition alone, banking whatever reaches `horizon`."""
    offers = {hand: Counter() for hand in range(1, rules.dice + 1)}
    for hand, counted in offers.items():
        for throw in throws_of(hand):
            options = {
                (k.points, hand - len(k.dice) or rules.dice, must_throw(rules, k, hand))
                for k in scoring(rules).keeps(throw)
            }
            counted[frozenset(options)] += outcome_count(throw) / 6**hand

    @cache
    def rolled(points, hand):
        return sum(
            chance * max((value(points + gain, *left) for gain, *left in options), default=0)
            for options, chance in offers[hand].items()
        )

    def value(points, hand, forced):
        if points >= horizon:
            return points
        if forced or points % rules.bank_step or points < max(rules.minimum_bank, least):
            return rolled(points, hand)
        return max(points, rolled(points, hand))

    for points in range(horizon, 0, -1000):  # from the top, to keep the recursion shallow
        rolled(points, rules.dice)
    return rolled(0, rules.dice)


@pytest.mark.parametrize("seed", seeds(5))
def test_house_rules_agree_with_plain_recursion(seed):
    rules = random_rules(random.Random(seed))
    assert odds(rules).turn_mean == pytest.approx(plain_recursion(rules, 40_000), rel=1e-6)


@pytest.mark.parametrize(
    "rules",
    [
        PRESETS["zehntausend"],
        PRESETS["kostky"],
        Rules(confirm_sets=True, bank_dice_left=3, three_ones=300, zilch_penalty=0),
    ],
)
def test_rules_about_the_last_keep_agree_with_plain_recursion(rules):
    assert odds(rules).turn_mean == pytest.approx(plain_recursion(rules, 40_000), rel=1e-6)


@pytest.mark.parametrize(("total", "least"), [(1950, 0), (2000, 1000), (2400, 600), (3000, 0)])
def test_a_turn_in_a_pit_agrees_with_plain_recursion(total, least):
    game = played(f"total={total}", "zilch", preset="zehntausend", pits=[[2000, 3000]]).game
    expected = plain_recursion(game.rules, 20_000, least)
    assert coach_for(game.position).fresh(game.turn) == pytest.approx(expected, rel=1e-6)


def test_huge_scores_stay_close_to_solving_every_step(monkeypatch):
    rules = Rules(three_ones=20_000, zilch_penalty=0)
    spaced = solver.solve_for_points(rules, 300, (0,)).roll(0, 6)[0]
    monkeypatch.setattr(solver, "EVERY_STEP_UP_TO", 1_000_000)
    assert spaced == pytest.approx(
        solver.solve_for_points(rules, 300, (0,)).roll(0, 6)[0], rel=1e-6
    )


def test_a_turn_that_need_never_end_gets_a_message(monkeypatch):
    """Such rules are refused, so the choices are made up: always 50 points and hot dice."""
    real = solver.keep_sets(Rules(), all_keeps=False)
    chances = real.chances / real.chances.sum(axis=1, keepdims=True)
    endless = replace(real, hand=real.hand * 0 + 5, chances=chances)
    monkeypatch.setattr(solver, "keep_sets", lambda *_, **__: endless)
    with pytest.raises(Unreadable, match="go on for ever"):
        solver.solve_for_points(Rules(), 0, (0,))


def follow_the_coach(rng, position):
    return take_turn(rng, position, for_points)


@pytest.mark.parametrize(
    "rules",
    [
        Rules(opening=0, target=100_000, keep_all=True, bank_step=100, blank_penalty=5000),
        Rules(
            opening=0, target=100_000, must_roll_hot_dice=True, toxic_twos=True, zilch_penalty=5000
        ),
        replace(PRESETS["zehntausend"], target=100_000),
        replace(PRESETS["kostky"], target=100_000),
    ],
)
def test_following_the_advice_gives_the_predicted_mean(rules):
    rng, start, scores = random.Random(1), Position.start(rules, SEATS), []
    position = start
    for _ in seeds(25_000):
        after, settled = position.settle(follow_the_coach(rng, position))
        scores.append(settled.points + settled.penalty)
        # Only the zilch count carries over, so that the target stays far away.
        position = Position(rules, False, after.players, start.sides, start.seating)
    error = stdev(scores) / len(scores) ** 0.5
    assert mean(scores) == pytest.approx(odds(rules).long_run_mean, abs=3 * error)


@pytest.mark.parametrize("seed", seeds(25))
def test_a_game_can_be_played_by_following_the_advice(seed):
    rng = random.Random(seed)
    position = Position.start(random_rules(rng), SEATS)
    while not position.outcome and position.turns < 30:
        position, _ = position.settle(follow_the_coach(rng, position))
    assert position.turns


def test_the_odds_say_what_they_leave_out():
    assert odds(Rules(bump="all", zilch_penalty="all")).left_out == ["zilch_penalty", "bump"]


def test_following_the_advice_enters_as_often_as_predicted():
    rng, position = random.Random(2), Position.start(Rules(), SEATS)
    turns = seeds(15_000)
    entered = mean(follow_the_coach(rng, position).result == "bank" for _ in turns)
    tolerance = 0.012 * (15_000 / len(turns)) ** 0.5  # about three standard errors
    assert entered == pytest.approx(odds(Rules()).opening_chance, abs=tolerance)
