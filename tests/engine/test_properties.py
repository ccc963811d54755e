"""Seeded properties over random rules, tables and entries."""

import random
from contextlib import suppress
from dataclasses import replace
from itertools import pairwise

import pytest

from scorekeeper.engine import corrections
from scorekeeper.engine.actions import (
    Correct,
    LetStand,
    Play,
    Redo,
    Rename,
    Undo,
    read_action,
    write_action,
)
from scorekeeper.engine.corrections import turn_to_correct
from scorekeeper.engine.errors import Refusal
from scorekeeper.engine.game import Game
from scorekeeper.engine.history import History
from scorekeeper.engine.notation import STAKES, ZILCH, read_steps, write_steps
from tests.support.playing import (
    long_game,
    played,
    random_histories,
    random_history,
    random_turn,
    sheet_sums,
    state,
    then,
    thrower,
    totals,
    winner,
)
from tests.support.seeds import seeds

seeded = pytest.mark.parametrize("seed", seeds(120))


@seeded
def test_totals_are_the_sheet_s_sums_and_play_can_go_on(seed):
    for history in random_histories(seed):
        game = history.game
        assert list(totals(history).values()) == sheet_sums(history)
        assert len({(line.round, line.player) for line in game.lines()}) == game.position.turns
        if not game.over:
            assert game.position.players[game.position.thrower].present
            assert history.enter(Play((ZILCH,))).game.position.turns == game.position.turns + 1


@seeded
def test_undo_and_redo_restore_the_state(seed):
    for before, after in pairwise(random_histories(seed)):
        if not isinstance(after.log.top.action, Undo):
            undone = after.enter(Undo())
            assert state(undone) == state(before)
            assert state(undone.enter(Redo())) == state(after)


@seeded
def test_the_stored_log_replays_to_the_same_game(seed):
    history = random_history(seed)
    replayed = History.start(history.first.rules, history.first.seats)
    for entry in history.entries():
        replayed = replayed.enter(read_action(write_action(entry.action)), entry.at)
    assert state(replayed) == state(history)
    for line in history.game.lines():
        assert read_steps(write_steps(line.record.steps)) == line.record.steps


@seeded
def test_working_a_game_out_again_changes_nothing(seed):
    for history in random_histories(seed):
        game = history.game
        # From the first seat on, so with every name as it is now.
        entered = corrections._records_and_changes(game, game.events())
        start = Game.start(game.rules, game.seats)
        again = corrections._recompute(start, entered, may_resume=bool(game.open_record))
        assert state(replace(history, game=again)) == state(history)
        assert [(ln.before, ln.after) for ln in again.lines()] == [
            (ln.before, ln.after) for ln in game.lines()
        ]


def test_a_rename_and_a_contest_share_the_past_instead_of_copying_it():
    history = played(*long_game(50), LetStand(50))
    assert then(history, Rename(0, "Eva")).game.past is history.game.past
    earlier = history.game.line(50).record.amendments
    assert then(history, LetStand(50)).game.line(50).record.amendments.rest is earlier


def test_a_correction_gives_the_game_entered_right_the_first_time():
    compared = 0
    for seed in seeds(400):
        rng, history = random.Random(seed), random_history(seed, upsets=0)
        lines = history.game.lines()
        number = rng.randint(1, len(lines))
        steps = random_turn(rng, turn_to_correct(history.game, number))
        corrected = history.enter(Correct(number, steps))
        right = History.start(history.game.rules, history.game.seats)
        with suppress(Refusal):  # a later turn may be illegal after the correction
            for line in lines:
                stakes = line.turn.steps[0] == STAKES and line.number == number + 1
                if right.game.open_record or thrower(right) != line.turn.name or stakes:
                    break
                right = right.enter(Play(steps if line.number == number else line.turn.steps))
            else:
                compared += 1
                assert (totals(corrected), winner(corrected)) == (totals(right), winner(right))
    assert compared > len(seeds(400)) / 4
