"""Under random rules, the server's engine accepts every key that the pad offers."""

import random

import pytest

from scorekeeper.engine.notation import Step, read_steps, write_steps
from scorekeeper.games.pad import unplayed_turn
from tests.support.node import node
from tests.support.playing import played, random_histories, roll
from tests.support.seeds import seeds


@pytest.fixture(scope="module")
def pads():
    with node("pad.js") as ask:
        yield lambda turn, throws=(), totals=(): ask(
            ["pads", unplayed_turn(turn), write_steps(turn.steps), throws, totals]
        )


def throw_in(turn):
    """Raises Refusal unless another throw is allowed."""
    turn.play(Step("throw", "1" * turn.hand))


@pytest.mark.parametrize("seed", seeds(200))
def test_every_key_that_the_pad_offers_is_accepted(pads, seed):
    rng = random.Random(seed)
    for history in random_histories(seed, upsets=0.1):
        if history.game.over:
            continue
        turn = history.game.turn.without_waiting_throw()
        throws = [roll(rng, count) for count in (turn.hand, turn.hand, rng.randint(1, turn.hand))]
        throws.append("1" * turn.hand)  # hot dice, under most rules
        totals = list(map(turn.rules.scaled, [50 * rng.randint(1, 30), turn.room or 1000]))
        empty, *others = pads(turn, throws, totals)
        assert empty["takesDice"] or "bank" in empty["keys"], "the turn cannot go on"
        assert ("bank" in empty["keys"]) == turn.may_bank
        for pad in (empty, *others):
            after = {key: turn.play_all(read_steps(play)) for key, play in pad["keys"].items()}
            for key in after.keys() & {"roll", "stakes"}:
                throw_in(after[key])
            if pad["takesDice"]:
                throw_in(after["roll"] if pad["wholeThrow"] else turn)


def test_bank_stays_enabled_for_a_mistyped_total_so_that_a_tap_explains_it(pads):
    assert pads(played().game.turn, totals=[1070])[-1]["keys"]["bank"] == "total=1070"


def test_a_total_is_typed_in_the_table_s_points(pads):
    turn = played(preset="tysiac").game.turn
    assert pads(turn, totals=[35])[-1]["keys"]["bank"] == "total=350"
