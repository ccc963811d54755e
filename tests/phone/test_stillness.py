from tests.support.node import node

DIE, OTHER = [30, 30, 6, 6], [70, 40, 6, 6]
HAND, MOVED_CAMERA = [50, 50, 30, 46], [0, 0, 128, 46]


def rests_seen(*scenes):
    with node("stillness.js") as ask:
        first, *rest = ask(["watch", [[[], 1], *scenes]])
    assert first == "changed at 400"
    return rest


def test_rolling_dice_are_waited_out_and_a_rest_is_reported_once():
    assert rests_seen([[DIE], 0.3], [[OTHER], 0.3], [[DIE], 5]) == ["", "", "clear at 400"]


def test_a_passing_hand_and_a_change_of_exposure_are_not_reported():
    scenes = [[DIE], 1], [[DIE, HAND], 1.5], [[DIE], 1], [[DIE], 1, 1.3]
    assert rests_seen(*scenes) == ["clear at 400", "", "", ""]


def test_a_hand_that_stays_is_reported_late_and_its_leaving_at_once():
    assert rests_seen([[DIE, HAND], 3], [[DIE], 1]) == ["blocked at 2000", "clear at 400"]


def test_what_stays_long_becomes_part_of_the_table():
    scenes = [[HAND], 13], [[HAND, DIE], 1], [[OTHER], 1]
    assert rests_seen(*scenes) == ["blocked at 2000", "clear at 400", "clear at 400"]


def test_another_view_is_not_compared_with_the_last():
    assert rests_seen([[MOVED_CAMERA], 3]) == ["changed at 2000"]
