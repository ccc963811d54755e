"""Whole turns as a camera sees them. A rest is written as face@place, with ? for a doubtful one."""

import re

import pytest

from scorekeeper.engine.notation import write_steps
from scorekeeper.vision.fits import some_kept
from scorekeeper.vision.following import ViewState, follow
from scorekeeper.vision.tray import Doubt, SeenDie, Tray
from tests.support.playing import played

FIRST = "1@0 2@1 4@2 5@3 5@4 5@5"


def seen(rest):
    dice = re.findall(r"(\d)@([\d.]+)(\??)", rest)
    return [SeenDie(float(place) * 3, 0, 1, face, not doubt) for face, place, doubt in dice]


class Camera:
    def __init__(self, *plays, **rules):
        self.plays, self.rules, self.tray = list(plays), {"preset": "farkle"} | rules, Tray()

    def rest(self, dice, view=ViewState.CLEAR, tapped=False):
        """Look at these dice. Return the steps that the camera enters, and its doubt."""
        turn = played(*self.plays, **self.rules).game.turn
        outcome = follow(self.tray, seen(dice), view, turn, tapped)
        self.tray, entered = outcome.tray, write_steps(outcome.steps)
        self.plays += [entered] * bool(entered)
        return entered, self.tray.question and self.tray.question.doubt


@pytest.fixture
def after_a_throw():
    camera = Camera()
    assert camera.rest(FIRST) == ("124555", None)
    return camera


NOTHING = ("", None)


@pytest.mark.parametrize(
    ("rests", "entered"),
    [
        pytest.param(["1@0 5@3 5@4 5@5 1@7 3@8"], "124555>1555 13", id="the keep left lying"),
        pytest.param(["5@3", "5@3 1@7 3@8 3@9 4@10 6@11"], "124555>5 13346", id="a lesser keep"),
        pytest.param(["", "1@7 3@8 3@9"], "124555>555 133", id="the keep taken out of view"),
        pytest.param(
            ["2@1 4@2 1@20 5@21 5@22 5@23", "1@20 5@21 5@22 5@23 1@7 3@8"],
            "124555>1555 13",
            id="the keep slid aside",
        ),
        pytest.param(["1@20", "1@20 2@7 2@8 3@9 4@10 6@11"], "124555>1 22346", id="a zilch"),
        pytest.param(
            ["1@0 5@3 5@4 5@5", "1@1 5@3 5@4 5@5 1@7 3@8"], "124555>1555 13", id="knocked far"
        ),
        pytest.param(["1@0? 6@3? 5@4 5@5 1@7 3@8"], "124555>1555 13", id="not read again"),
        pytest.param(
            ["1@0 5@3 5@4 5@5", "1@0 5@3 5@4 5@5 2@7 4@8"], "124555>1555 24", id="the same again"
        ),
    ],
)
def test_the_next_throw_tells_the_keep(after_a_throw, rests, entered):
    *before, last = rests
    assert [after_a_throw.rest(rest) for rest in before] == [NOTHING] * len(before)
    assert after_a_throw.rest(last) == (entered, None)
    assert after_a_throw.rest(last) == NOTHING


def test_dice_that_a_hand_has_hidden_are_no_new_throw(after_a_throw):
    for rest in ("1@0", "", "5@3 5@4", FIRST):
        assert after_a_throw.rest(rest) == NOTHING


def test_hot_dice_and_the_next_player():
    camera = Camera()
    camera.rest("1@0 1@1 1@2 5@3 5@4 5@5")
    assert camera.rest("2@7 2@8 3@9 3@10 4@11 6@12") == ("111555>111555 223346", None)
    assert camera.rest(FIRST) == ("124555", None)


def test_dice_slid_aside_that_could_be_a_throw_are_offered(after_a_throw):
    assert after_a_throw.rest("1@20 5@21 5@22 5@23") == ("", Doubt.MOVED)
    assert after_a_throw.rest("1@20 5@21 5@22 5@23 1@7 3@8") == ("124555>1555 13", None)


def test_a_doubtful_face_is_asked_about_until_a_look_is_sure(after_a_throw):
    assert after_a_throw.rest("1@0 5@3 5@4 5@5 1@7 2@8?") == ("124555>1555", Doubt.FACES)
    assert (after_a_throw.tray.question.faces, after_a_throw.tray.question.doubtful) == ("12", [1])
    assert after_a_throw.rest("1@0 5@3 5@4 5@5 1@7 3@8") == ("13", None)


def test_a_hand_in_view_is_waited_out(after_a_throw):
    assert after_a_throw.rest("1@7 3@8", ViewState.BLOCKED) == ("", Doubt.HAND)
    assert after_a_throw.rest("1@7 3@8 6@9") == ("124555>555 136", None)


@pytest.mark.parametrize(
    "rest",
    [
        pytest.param("2@1 1@7 3@8 3@9 4@10 6@11", id="a die kept that does not score"),
        pytest.param("1@7 1@8 3@9 3@10 4@11 6@12", id="six without hot dice"),
        pytest.param("5@3 1@7 3@8 3@9 6@10", id="a die out of the picture"),
    ],
)
def test_what_the_rules_do_not_allow_is_asked_about(after_a_throw, rest):
    assert after_a_throw.rest(rest) == ("", Doubt.COUNT)


def test_a_throw_in_two_parts_is_offered_whole():
    camera = Camera()
    assert camera.rest("1@0 2@1 4@2 5@3 5@4") == ("", Doubt.COUNT)
    for _ in range(2):
        assert camera.rest(FIRST) == ("", Doubt.UNWATCHED)
    assert camera.tray.question.faces == "124555"


def test_dice_that_lay_there_when_the_camera_came_are_only_offered():
    camera = Camera()
    assert camera.rest(FIRST, ViewState.CHANGED) == ("", Doubt.UNWATCHED)
    assert camera.rest(FIRST) == ("", Doubt.UNWATCHED)
    assert camera.rest("") == NOTHING


def test_a_bumped_camera_sees_no_new_throw(after_a_throw):
    shifted = "1@10 2@11 4@12 5@13 5@14 5@15"
    assert after_a_throw.rest(shifted) == NOTHING
    assert after_a_throw.rest(FIRST, ViewState.CHANGED) == NOTHING


def test_a_throw_that_was_tapped_in_first_is_not_entered_again():
    assert Camera("124555>1555").rest(FIRST, tapped=True) == NOTHING
    assert Camera("zilch").rest("2@0 2@1 3@2 3@3 4@4 6@5", tapped=True) == ("", Doubt.TAPPED)


def test_high_stakes_are_never_taken_unasked():
    camera = Camera("124555>1555 bank", high_stakes=1000)
    assert camera.rest("1@7 3@8") == ("", Doubt.UNWATCHED)


@pytest.mark.parametrize(
    ("dice", "view", "doubt"),
    [
        ("2@0 2@1 3@2 3@3 4@4 6@5", ViewState.BLOCKED, Doubt.HAND),
        ("2@0 2@1 3@2 3@3 4@4 6@5?", ViewState.CLEAR, Doubt.FACES),
        ("2@0 2@1 3@2 3@3 4@4", ViewState.CLEAR, Doubt.COUNT),
    ],
)
def test_after_an_unanswered_question_no_throw_goes_to_the_wrong_player(dice, view, doubt):
    camera = Camera()
    assert camera.rest(dice, view) == ("", doubt)
    assert camera.rest("") == NOTHING
    assert camera.rest("1@7 1@8 1@9 2@10 3@11 6@12") == ("", Doubt.MISSED)


def test_a_new_throw_is_not_taken_for_unentered_dice_that_were_knocked():
    camera = Camera()
    camera.rest("2@20 2@21 3@22 4@23 4@24 6@25")
    camera.rest("2@0 2@1 3@2 3@3 4@4 6@5", ViewState.BLOCKED)
    assert camera.rest("2@0.5 1@1.5 3@2.5 1@3.5 1@4.5 6@5.5") == ("", Doubt.MISSED)
    assert sorted(camera.tray.question.faces) == list("111236")


def test_a_few_dice_thrown_between_turns_are_forgotten():
    camera = Camera("124555>1555 bank")
    assert camera.rest("1@7 3@8") == ("", Doubt.COUNT)
    assert camera.rest(FIRST) == ("124555", None)


@pytest.mark.parametrize("unwatched", ["1@0 1@7 2@8 2@9 4@10 6@11", ""])
def test_a_throw_may_be_missed_while_the_view_changes(after_a_throw, unwatched):
    assert after_a_throw.rest(unwatched, ViewState.CHANGED)[0] == ""
    assert after_a_throw.rest("1@0 1@7 3@12 4@13 5@14 6@15") == ("", Doubt.MISSED)


def test_a_die_slid_aside_as_the_rest_are_thrown_is_asked_about(after_a_throw):
    assert after_a_throw.rest("1@0 5@20 2@7 3@8 4@9 6@10") == ("", Doubt.KEEP)


def test_a_kept_die_knocked_without_a_pause_is_asked_about_only_if_the_keep_is_open(after_a_throw):
    knocked, rolled = "1@0.2 5@3 5@4 5@5 1@7 3@8", Camera()
    assert after_a_throw.rest(knocked) == ("", Doubt.KEEP)
    rolled.rest(FIRST)
    rolled.plays.append("124555>1555")
    assert rolled.rest(knocked) == ("13", None)


def test_dice_slid_aside_among_those_thrown_can_be_told_apart():
    waiting, rolled = (played(play, preset="farkle").game.turn for play in ("133456", "133456>15"))
    assert [(fit.keep, fit.aside) for fit in some_kept(waiting, "123456")] == [
        ("15", "15"),
        ("1", "1"),
        ("5", "5"),
    ]
    assert [(fit.keep, fit.aside) for fit in some_kept(waiting, "23456", kept="1")] == [("15", "5")]
    assert [(fit.before, fit.aside) for fit in some_kept(rolled, "122456")] == [((), "15")]


@pytest.mark.parametrize("put_down", ["1@20 5@21 5@22 5@23", "1@20 2@21 4@22 5@23 5@24 5@25"])
def test_dice_that_are_lifted_and_put_down_are_no_throw(after_a_throw, put_down):
    after_a_throw.rest("")
    assert after_a_throw.rest(put_down)[0] == ""


def test_a_last_die_that_shows_its_face_again_is_asked_about():
    camera = Camera()
    camera.rest("1@0 1@1 1@2 5@3 5@4 3@5")
    assert camera.rest("1@0 1@1 1@2 5@3 5@4 3@9") == ("", Doubt.UNWATCHED)
    assert camera.rest("2@10 2@11 4@12 4@13 6@14 6@15") == ("", Doubt.MISSED)


def test_a_first_throw_that_is_read_late_is_not_passed_over_unnoticed():
    camera = Camera()
    assert camera.rest("2@0 2@1 3@2 3@3 4@4 6@5", ViewState.LATE) == ("", Doubt.UNWATCHED)
    assert camera.rest("1@7 1@8 1@9 2@10 3@11 6@12") == ("", Doubt.MISSED)


def test_a_throw_is_offered_once_a_stray_die_is_taken_away():
    camera = Camera("133456>15")
    assert camera.rest("1@7 2@8 3@9 4@10 6@11") == ("", Doubt.COUNT)
    assert camera.rest("1@7 2@8 3@9 4@10") == ("", Doubt.UNWATCHED)
