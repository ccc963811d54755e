"""Where a 1 is worth 10, every page says what it otherwise would, with a tenth of each score."""

import json
import random
import re
from dataclasses import replace

import pytest
from django.test import Client

from scorekeeper.engine.actions import ChangeRules, write_action
from scorekeeper.engine.rules import PRESETS, read_rules_code, rules_code
from scorekeeper.formats.game_file import new_id
from tests.support import pdfs
from tests.support.pages import words
from tests.support.playing import random_history, roll
from tests.support.seeds import seeds

PAGES = ("sheet/", "players/", "rules/", "check/?turn")


def stored(history, scale):
    """Store a game as if it had been played at this scale. Give its client and two addresses."""
    client, url = Client(), f"/g/{new_id()}/"
    rules = replace(history.first.rules, point_scale=scale)
    seats = [seat.as_dict() for seat in history.first.seats]
    actions = [entry.action for entry in history.entries()]
    entries = [
        write_action(
            replace(one, rules=replace(one.rules, point_scale=scale))
            if isinstance(one, ChangeRules)
            else one
        )
        for one in actions
    ]
    beginning = {"id": new_id(), "rules": rules.as_dict(), "players": seats}
    batch = {"seen": 0, "entries": entries, "beginning": beginning}
    news = client.post(f"{url}sync/", batch, "application/json").json()
    assert news["refusal"] is None
    return client, url, f"/g/{news['watching']}/"


def numbers(page):
    """List a page's numbers, and those that it says to a screen reader."""
    main = re.sub(r"(?s)<(script|svg)\b.*?</\1>", "", page.text[page.text.index("<main") :])
    said = re.sub(r'<(?:[^>]*aria-label="([^"]*)")?[^>]*>', r" \1 ", main)
    said = re.sub(r"http\S+|\d+:\d\d|&#\w+;|A 1 is worth 10", "", said)
    return [int(one.replace(",", "")) for one in re.findall(r"\d+(?:,\d{3})*", said)]


@pytest.mark.parametrize("seed", seeds(300))
def test_every_number_of_points_is_a_tenth(seed):
    history = random_history(seed, upsets=0.15 * (seed % 2), entries=45)
    if any(isinstance(entry.action, ChangeRules) for entry in history.entries()):
        history = random_history(seed, upsets=0, entries=45)
    game, rng = history.game, random.Random(seed)
    throws = "&".join(f"throw={roll(rng, count)}" for count in (game.rules.dice, 4, 3))
    paths = [*PAGES, f"check/?{throws}", *(f"turn/{line.number}/" for line in game.lines())]
    found = {}
    for scale in (1, 10):
        client, url, watching = stored(history, scale)
        addresses = [*(url + path for path in paths), watching, "/games/"]
        pages = [client.get(one, headers={"Accept-Language": "en-GB"}) for one in addresses]
        assert {page.status_code for page in pages} == {200}
        found[scale] = list(map(numbers, pages))
    for address, full_size, tenths in zip(addresses, found[1], found[10], strict=True):
        # On these pages only points come in 50s.
        assert tenths == [one if one % 50 else one // 10 for one in full_size], address


def test_a_polish_table_sees_and_types_tenths(start):
    table = start("15233>15 bank", "total=350", preset="tysiac")
    assert "Round 1, Åsa: 15, total 15" in table.get("sheet/").text
    assert "15 is right" in words(table.get("check/", dice="15233", claim="15"))
    assert "Scores always go in 5s" in words(table.get("check/", dice="15233", claim="32"))
    first_page = pdfs.pages(table.get("sheet.pdf", rules="").content)[0]
    assert ("+15" in first_page, "+35" in first_page, "150" in first_page) == (True, True, False)
    saved = json.loads(table.get("sheet.json").content)
    assert saved["turns"][1]["play"] == "total=350"


def test_standings_add_up_totals_as_each_table_saw_them(start, client):
    start("total=50", "zilch", "total=9950", preset="tysiac")
    start("total=50", "zilch", "total=3950", preset="tavern")
    assert "Åsa 2 2 5 000" in words(client.get("/games/records/"))


def test_a_change_of_scale_shows_what_it_does_to_the_totals(start):
    table = start("total=2400")
    assert "Åsa 2 400 → 240" in words(table.get("rules/change/", rules="classic,point_scale:10"))


def test_the_boxes_of_house_rules_are_in_the_table_s_points(client):
    page = client.get("/setup/", {"rules": "tysiac,opening:750,pits:8000-9000"})
    assert dict(re.findall(r'name="(\w+)_other"\s+value="([^"]+)"', page.text)) == {
        "opening": "75",
        "pits": "800-900",
    }
    sent = {"edited": "", "rules": "classic", "point_scale": "10", "player": ["Åsa"]}
    sent |= {"opening_other": "75", "full_house_other": "+30", "target": "5000"}
    game = client.get(f"{client.post('/setup/', sent)['Location']}sheet.json").json()
    wanted = "classic,point_scale:10,opening:750,full_house:+300,target:5000"
    assert game["rules"] == read_rules_code(wanted).as_dict()
    assert "Use 5, 10, 15…" in words(client.post("/setup/", sent | {"opening_other": "72"}))


def test_teaching_that_a_1_is_worth_10_offers_the_scale(client):
    taught = {"rules": "classic", "taught_dice": "1", "taught_worth_other": "10"}
    assert "What a 1 is worth: 10 points" in words(client.get("/setup/effect/", taught))


def test_the_rules_page_of_tysiac_is_in_tenths(client):
    page = words(client.get("/rules/", {"rules": rules_code(PRESETS["tysiac"])}))
    for sentence in (
        "Race the others to 1 000 points.",
        "is 30.",
        "Five of a kindWins the game",
        "starting point",
    ):
        assert sentence in page


def test_another_table_s_rules_are_named_only_in_its_own_points(client):
    page = words(client.get("/check/", {"dice": "123455", "claim": "1550"}))
    assert "Low straight: Off in this game, but some people play 1 500." in page


def test_the_tabs_open_on_the_rules_that_were_played_last(start, client):
    start(preset="tysiac")
    for tab in ("/check/", "/rules/", "/import/"):
        assert re.search(r'value="(\w+)"\s+selected', client.get(tab).text)[1] == "tysiac", tab
    assert "150 points" in words(client.get("/check/", {"dice": "15"}))
    assert "Classic rules" in words(client.get("/practice/"))
