"""Seeded games under a camera that reads every die, at tables with different habits."""

import math
import random

import pytest

from scorekeeper.camera import table_camera as camera
from scorekeeper.camera.questions import question_for_pads
from scorekeeper.engine.dice import without
from scorekeeper.engine.notation import write_steps
from scorekeeper.vision.fits import keeps_to_roll_on
from scorekeeper.vision.following import ViewState
from scorekeeper.vision.tray import SeenDie

TURNS = 60


class Players:
    def __init__(self, table, habit):
        self.table, self.habit, self.rng = table, habit, random.Random(habit)
        self.aside, self.thrown, self.throws, self.answers = [], [], 0, 0
        camera.take_over(table.stored, "phone")

    def rest(self):
        camera.look(self.table.stored, "phone", self.aside + self.thrown, ViewState.CLEAR)

    def somewhere(self, face, left=0, right=12):
        while True:
            die = SeenDie(self.rng.uniform(left, right), self.rng.uniform(0, 10), 1, face)
            others = self.aside + self.thrown
            if all(math.dist((die.x, die.y), (other.x, other.y)) > 1.1 for other in others):
                return die

    def throw(self, before, count):
        """Throw, and answer any question truly. Return the faces."""
        for _ in range(count):
            self.thrown.append(self.somewhere(self.rng.choice("123456")))
        self.rest()
        self.throws += 1
        faces = "".join(sorted(die.face for die in self.thrown))
        if asked := question_for_pads(self.table.stored, self.table.history):
            self.answers += 1
            self.table.move(f"{before} {faces}", camera=asked["camera"])
        return faces

    def keep(self, faces):
        kept = []
        for face in faces:
            kept.append(next(die for die in self.thrown if die.face == face))
            self.thrown.remove(kept[-1])
        if self.habit == "slides":
            for die in kept:
                self.aside.append(self.somewhere(die.face, 14, 17))
            self.rest()
        elif self.habit != "takes away":
            self.aside += kept
        self.thrown = []
        if len(self.aside) == 6:
            self.aside = []
        if self.habit != "never pauses":
            self.rest()

    def turn(self):
        self.aside, self.thrown, words = [], [], []
        self.rest()
        number, faces = self.table.history.game.position.turns, self.throw("", 6)
        while (game := self.table.history.game).position.turns == number:
            assert game.turn.waiting == faces
            best_of_each_size = {hand: s for s, hand in list(keeps_to_roll_on(game.turn))[::-1]}
            hand, step = self.rng.choice(sorted(best_of_each_size.items()))
            words.append(str(step))
            if self.rng.random() < 0.35:
                self.table.play(f"{step} bank")
                return " ".join([*words, "bank"])
            self.keep(step.keep)
            assert len(without(faces, step.keep)) in (0, hand)
            faces = self.throw(step, hand)
        return " ".join([*words, faces])


@pytest.mark.parametrize(
    ("habit", "max_share_asked"),
    [
        pytest.param("leaves", 0.05, marks=pytest.mark.slow),
        pytest.param("slides", 0.05, marks=pytest.mark.slow),
        ("takes away", 0.1),
        ("never pauses", 0.25),
    ],
)
def test_the_sheet_is_right_and_few_throws_are_asked_about(start, habit, max_share_asked):
    table = start(preset="farkle", target=100_000)
    players = Players(table, habit)
    played = [players.turn() for _ in range(TURNS)]
    assert [write_steps(line.record.steps) for line in table.history.game.lines()] == played
    assert players.answers <= max_share_asked * players.throws
