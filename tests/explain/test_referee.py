import pytest

from scorekeeper.engine.notation import read_steps
from scorekeeper.engine.rules import PRESETS, Rules
from scorekeeper.explain.referee import judge_throw, judge_turn
from tests.playing import said


def words(verdict):
    return " ".join(map(said, [verdict.headline, *verdict.reasons]))


@pytest.mark.parametrize(
    ("dice", "claim", "right", "reason"),
    [
        ("124555", None, None, "The best keep is 1 5 5 5 for 600."),
        ("124555", 500, True, "Keep 5 5 5: three 5s (500)."),
        ("223466", 0, True, "Zilch"),
        ("123466", 0, False, "The best keep is 1 for 100."),
        ("124555", 650, False, "2 4 do not score"),
        ("124555", 550, False, "Nearest to 550: 5 5 5 for 500; 1 5 5 5 for 600."),
        ("124555", 137, False, "multiple of 50"),
        ("123456", 3000, False, "Straight: 1 500 in this game; 3 000 is the Farkle value."),
        ("222666", 1500, False, "Two triplets: Off in this game; some tables play 1 500."),
        ("222233", 1500, False, "three pairs: No in this game; Yes is the Farkle value"),
        ("11346", 1000, False, "Three 1s count only in one throw."),
    ],
)
def test_a_throw(dice, claim, right, reason):
    verdict = judge_throw(Rules(), dice, claim)
    assert verdict.right is right
    assert reason in words(verdict)


@pytest.mark.parametrize(
    ("play", "claim", "opened", "right", "reason"),
    [
        ("124555 13", 700, True, True, "can be banked for 700"),
        ("124555 13", 700, False, False, "needs 1 000 to enter; this turn has 700"),
        ("124555 23", 600, True, False, "ends in a zilch"),
        (">1 >11", 1000, True, False, "Three 1s count only in one throw."),
        (">123456 >5", 3050, True, False, "3 000 is the Farkle value"),
    ],
)
def test_a_turn(play, claim, opened, right, reason):
    verdict = judge_turn(Rules(), read_steps(play), claim, opened=opened)
    assert verdict.right is right
    assert reason in words(verdict)


def test_a_turn_s_first_illegal_step_is_pointed_at():
    verdict = judge_turn(PRESETS["farkle"], read_steps("124555>1555 136>1 >2"), None, opened=True)
    assert str(verdict.illegal_step) == "136>1"
    assert words(verdict) == "Throw 2 is not legal. There are 2 dice in hand, not 3."
