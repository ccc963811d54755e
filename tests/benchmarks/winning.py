"""Measures the chance to win: its accuracy, whether its coach wins more, and its speed."""

import random
import resource
import sys
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace
from functools import partial
from statistics import mean, median, stdev

from scorekeeper.coach.winning.turn_solver import TurnSolver, chances_between_turns, chances_in
from scorekeeper.engine.players import Seat
from scorekeeper.engine.position import Position
from scorekeeper.engine.rules import PRESETS, Rules
from tests.benchmarks.odds import HARDEST
from tests.benchmarks.report import milliseconds, report
from tests.support.coached_players import for_points, take_turn, to_win
from tests.support.exact_solution import SMALL_GAMES, errors_against_exact
from tests.support.playing import played, random_rules

GAMES, DUELS = 5000, 3000
SHORT_GAME = Rules(target=4000)


def table(rules, count):
    return Position.start(rules, [Seat(str(seat)) for seat in range(count)])


def played_out(rng, position, players):
    """Play to the end, and yield every position, the last included."""
    yield position
    while not position.outcome:
        position = position.settle(take_turn(rng, position, players[position.thrower]))[0]
        yield position


def forecasts(seed):
    """Each side's chance at about two positions of a game, and whether it won."""
    rng, count = random.Random(seed), (2, 4, 8)[seed % 3]
    *positions, end = played_out(rng, table(Rules(), count), [for_points] * count)
    # Whether a position is picked must not depend on how long its game went on.
    picked = [one for one in positions if rng.random() < 1 / (10 * count)]
    chances = [TurnSolver(one).chances(one.begin_turn()) for one in picked]
    return [
        (chance, side in end.outcome.winners)
        for some in chances
        for side, chance in enumerate(some)
    ]


def calibration(games):
    """Each tenth's miss, and twice its standard error. A game's forecasts are one sample."""
    for tenth in range(10):
        inside = [[won - p for p, won in game if min(int(10 * p), 9) == tenth] for game in games]
        count = sum(map(len, inside))
        miss = sum(map(sum, inside)) / count
        spread = sum((sum(misses) - miss * len(misses)) ** 2 for misses in inside) ** 0.5
        yield 100 * abs(miss), 200 * spread / count


def duel(seed):
    """Return the winning coach's share of two games with the same dice, one from each seat."""
    lead = 0
    for seat in (0, 1):
        position, players = table(SHORT_GAME, 2), [to_win, for_points][:: 1 - 2 * seat]
        while not position.outcome:
            rng = random.Random(f"{seed} {position.turns}")
            position = position.settle(take_turn(rng, position, players[position.thrower]))[0]
        lead += seat in position.outcome.winners
    return lead / 2


def speed():
    def first(rules):
        return milliseconds(partial(chances_in, played(**rules.as_dict()).game)) / 1000

    mixed = (replace(random_rules(random.Random(seed)), target=10_000) for seed in range(24))
    firsts = list(map(first, [*PRESETS.values(), *mixed]))
    report(f"New rules to a first answer, median of {len(firsts)}", median(firsts), "s", 2)
    report("  slowest", max(firsts), "s", 2)
    report("  the most extreme rules", first(HARDEST), "s", 2)
    for count, rules in [*((n, Rules()) for n in (2, 4, 8, 20)), (4, Rules(target=100_000))]:
        positions = list(
            played_out(random.Random(count), table(rules, count), [for_points] * count)
        )
        chances_between_turns(positions[0])
        some = positions[: -1 : max(len(positions) // 60, 1)]
        times = sorted(
            milliseconds(lambda p=p: TurnSolver(p).chances(p.begin_turn())) for p in some
        )
        report(f"A position of {count} players to {rules.target}, median", median(times), "ms", 30)
        report("  95th percentile", times[len(times) * 95 // 100], "ms", 30)
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    report("Highest memory over all that", peak / (1e6 if sys.platform == "darwin" else 1e3), "MB")


def run():
    speed()
    with ProcessPoolExecutor() as pool:
        errors = [
            e
            for some in pool.map(partial(errors_against_exact, count=100), SMALL_GAMES)
            for e in some
        ]
        report("Against the exact solution, mean", 100 * mean(errors), "pts", 1)
        report("  worst", 100 * max(errors), "pts", 3)
        games = list(pool.map(forecasts, range(GAMES), chunksize=50))
        for start, count in enumerate((2, 4, 8)):
            miss, error = max(calibration(games[start::3]), key=lambda one: one[0] / max(3, one[1]))
            report(
                f"Worst tenth of forecasts, {count} players", miss, "pts", max(3, round(error, 1))
            )
        shares = list(pool.map(duel, range(DUELS), chunksize=50))
    error = 200 * stdev(shares) / len(shares) ** 0.5
    report(f"The coach against play for points, {2 * DUELS} games", 100 * mean(shares), "%")
    report(
        "  twice the standard error, against its lead",
        error,
        "pts",
        round(100 * mean(shares) - 50, 2),
    )
