"""Short games for the tests of house rules and table changes."""

import pytest

from scorekeeper.engine.errors import Refusal
from tests.support.playing import played, then, totals

THREE = ("Åsa", "Bo", "Cai")


def game(plays, players=("Åsa", "Bo"), **rules):
    """From `farkle`. A number is a typed total, Z a zilch and S a skip."""
    words = {"Z": "zilch", "S": "skip", "L": "later_zilch"}
    entries = [words.get(play, f"total={play}") for play in plays.split()]
    return played(*entries, players=players, **{"preset": "farkle"} | rules)


def refusal(history, *entries):
    with pytest.raises(Refusal) as refused:
        then(history, *entries)
    return refused.value.code


def scores(history):
    return list(totals(history).values())
