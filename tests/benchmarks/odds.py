"""Times solving rules that the process has never seen, and giving one piece of advice."""

import random
from dataclasses import replace
from functools import partial
from statistics import median

from scorekeeper.coach.advice import coach_for
from scorekeeper.coach.odds import odds
from scorekeeper.engine.dice import throws_of
from scorekeeper.engine.rules import PRESETS, Rules
from scorekeeper.engine.scoring import scoring
from tests.benchmarks.report import milliseconds, report
from tests.support.playing import played, random_rules

# The most keeps to choose from, and the longest way to a bank, that the settings allow.
HARDEST = Rules(
    three_ones=100_000,
    four_of_a_kind="x99",
    low_straight=500,
    high_straight=750,
    full_house="+250",
    two_triplets=2500,
    no_score=100_000,
    minimum_bank=100_000,
    zilch_penalty=100_000,
    target=100_000,
)


def run():
    usual = [*PRESETS.values(), *(random_rules(random.Random(seed)) for seed in range(40))]
    times = [milliseconds(partial(odds, rules)) for rules in usual]
    report(f"Solving cold, median of {len(usual)} rule sets", median(times), "ms", 300)
    report("  slowest", max(times), "ms", 300)
    # Three rule sets a hair apart, so that each is cold and one slow moment does not decide.
    extremes = [
        median(
            milliseconds(partial(odds, replace(HARDEST, three_ones=points - less)))
            for less in (0, 50, 100)
        )
        for points in (100_000, 30_000, 5000, 1000)
    ]
    report("  slowest of 4 extremes", max(extremes), "ms", 300)

    game = played("total=1000", "zilch").game

    def advise(throw):
        coach = coach_for(game.position)
        return coach.after_keep(
            game.turn, coach.best_keep(game.turn, scoring(game.rules).keeps(throw))
        )

    advise("111111")
    throws = [throw for throw in throws_of(6) if scoring(game.rules).keeps(throw)]
    times = sorted(milliseconds(partial(advise, throw)) for throw in throws)
    report("One piece of advice, 99th percentile", times[len(times) * 99 // 100], "ms", 1)
