import html
import re

import pytest

from tests.support.pages import words


@pytest.mark.parametrize(
    ("query", "status", "says"),
    [
        ("dice=124555&claim=650&rules=farkle", 200, "650 is wrong."),
        ("dice=1, 2-4 5 5 5&claim=600", 200, "600 is right."),
        ("dice=123456&claim=1 500", 200, "1 500 is right."),
        ("dice=124555", 200, "Most points in the long run: bank 600 beats roll 429 · zilch 44%"),
        ("dice=223466&claim=zilch", 200, "Zilch: nothing scores."),
        ("throw=124555&keep=&throw=136&keep=1", 200, "Throw 2 is not legal."),
        ("turn=>111 bank&entering=on", 200, "can be banked for 1 000"),
        ("throw=124555&throw=17", 422, "Throw 2: “7” is not a face"),
        ("throw=124555&claim=700&tapping", 200, "600 so far, of the 700 claimed."),
        ("throw=13&stakes=2&claim=1100&rules=classic,high_stakes:1000", 200, "1 100 is right."),
        ("throw=234555&total=9800&rules=classic,ending:exact", 200, "It goes over."),
        ("throw=1&total=lots", 422, "“lots” is not a whole number"),
        ("dice=127", 422, "“7” is not a face"),
        ("dice=12q", 422, "“q” is not a face"),
        ("dice=1234561", 422, "That is 7 dice"),
        ("dice=1&claim=many", 422, "“many”"),
        ("dice=1&rules=yatzy", 422, "no preset “yatzy”"),
        ("dice=" + "1" * 5000, 422, "5 000 dice"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_the_referee(client, query, status, says):
    response = client.get(f"/check/?{query}")
    assert response.status_code == status
    assert says in words(response)


def test_inside_a_game_its_rules_apply_and_the_link_holds_no_secret(start, client):
    table = start(straight=2000)
    page = table.get("check/", dice="123456", claim="2000")
    link = html.unescape(re.search(r'readonly[^>]+value="([^"]+)"', page.text)[1])
    assert "/g/" not in link
    assert "2 000 is right." in words(page)
    assert "2 000 is right." in words(client.get(link))


@pytest.mark.parametrize(
    ("query", "says"),
    [
        ({"throw": "13", "keep": "1", "claim": 1100}, "1 100 is right."),
        ({"dice": "124555"}, "Too little to enter."),
        ({"claim": 600}, "Too little to enter."),
        ({"throw": "124555", "who": "0"}, "can be banked for 600"),
        ({"throw": "124555", "who": "0-last"}, "Too little to enter."),
    ],
)
def test_the_chosen_player_s_standing_decides_and_goes_with_the_link(start, client, query, says):
    page = start("111523>1115 bank", high_stakes=1000).get("check/", **query)
    link = html.unescape(re.search(r'readonly[^>]+value="([^"]+)"', page.text)[1])
    assert says in words(page)
    assert says in words(client.get(link))


def test_the_rules_page_is_made_from_the_settings(start, client):
    assert re.search("Straight ?3 000", words(client.get("/rules/?rules=farkle")))
    assert "Only exactly 5 000 wins" in words(start(ending="exact", target=5000).get("rules/"))


def test_the_coach_is_off_until_switched_on(start):
    table = start()
    assert "keeps" not in table.get("coach/").json()
    table.post("coach/switch/", coach="on")
    advice = table.get("coach/").json()
    assert advice["now"] == "Roll: 53% to win · zilch\u00a02.3%"
    assert advice["chances"] == [["Åsa", "53%"], ["Bo", "47%"]]


def test_figures_that_print_alike_do_not_beat_each_other(start):
    table = start("total=9900", "total=1000", preset="farkle")
    table.post("coach/switch/", coach="on")
    said = [words for _, words, _ in table.get("coach/").json()["keeps"].values()]
    assert any("either way" in words for words in said)
    assert not [words for words in said if re.search(r": (\S+) to win, against \1 ", words)]


def test_watchers_are_told_what_the_chances_leave_out(start):
    table = start(bump="all", ending="welfare")
    about = table.client.get(f"{table.watching}chances/").json()["about"]
    assert about == "Chance to win, only rough for bumps and gifts"


def test_the_story_tells_turning_points_and_what_was_better(start):
    story = words(
        start("122345>15 2346", "zilch", "zilch", "total=2000", preset="farkle", target=2000).get(
            "story/"
        )
    )
    assert "Keep just the 1, and roll on: " in story
    assert "Round 2: Bo banks 2 000 and wins, from a chance of" in story
    assert "No keeps were entered" in story


def test_the_story_says_when_the_game_was_given_away(start):
    story = words(start("skip", "total=9000", "total=10100", "111523>1115 bank").get("story/"))
    assert "The game was given away in round 2 Banked 1 050." in story
    assert "to win, against 0%" in story
