"""What the story's review shows of a game under regional rules."""

import re

from tests.support.pages import fresh_server, start, words  # noqa: F401

TURNS = ("11123>111 23", "12346>1 bank", "total=10000")


def test_the_review_is_in_the_table_s_points(start):  # noqa: F811
    full, tenths = (
        words(start(*TURNS, preset="tysiac", point_scale=scale).get("story/")) for scale in (1, 10)
    )
    assert "Threw again with 1 000." in full
    assert "Threw again with 100." in tenths
    assert "Scored1 000 " in tenths
    luck, scaled = (int(re.findall(r"Luck−(\d+)", page)[0]) for page in (full, tenths))
    assert abs(scaled - luck / 10) < 1


def test_the_review_of_a_game_alone_says_that_later_pits_are_left_out(start):  # noqa: F811
    table = start(*TURNS, players=["Åsa"], preset="tysiac", pits=[[2000, 3000]])
    assert "Later pits are left out." in words(table.get("story/"))
