"""Searching and paging a club's lists, and how a night that is over is shown."""

import re
from html import unescape
from io import BytesIO

import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from pypdf import PdfReader

from scorekeeper.games.models import StoredGame
from tests.support.pages import words

pytestmark = pytest.mark.storage

FOUR = ["A", "B", "C", "D"]


def listed(response):
    return re.findall("<bdi>(.*?)</bdi>", response.text.partition('id="results"')[2])


def type_in(night, table, *totals, number=1):
    boxes = (f"total-{night.club.id(name)}" for name in night.seats(number)[table - 1])
    night.post(f"game/{number}/table/{table}/", **dict(zip(boxes, totals, strict=True)))


def test_members_come_in_pages_and_can_be_searched(found):
    club = found().admit(*(f"P{n:02}" for n in range(50)), "Öberg")
    assert len(listed(club.get("members/"))) == 48
    assert listed(club.get("members/", page=2)) == ["P47", "P48", "P49"]
    assert listed(club.get("members/", q=" öBE ")) == ["Öberg"]
    assert listed(club.get("members/", q="ober")) == ["Öberg"]
    assert "Nothing found" in club.says("members/", q="\0")


@pytest.mark.parametrize(
    ("language", "order"),
    [
        ("en", "Åsa Bo Émile Łukasz Öberg Zoë"),
        ("sv", "Bo Émile Łukasz Zoë Åsa Öberg"),
        ("nb", "Bo Émile Łukasz Zoë Öberg Åsa"),
        ("de", "Ärger Arno Otto Özil Zoë"),
        ("es", "Nuria Ñeco Óscar Otto"),
        ("pl", "Lucyna Łucja Marek Zygmunt Źdźbło Żaneta"),
    ],
)
def test_members_come_in_the_order_of_the_reader_s_alphabet(found, language, order):
    club = found().admit(*sorted(order.split(), reverse=True))
    page = Client().get(f"{club.showing}members/", headers={"Accept-Language": language})
    assert listed(page) == order.split()


def test_a_search_takes_its_words_in_any_order(found):
    club = found().admit("Bo Öberg", "Bo Ek")
    club.start("total=10000", "zilch", players=("Bo Öberg", "Bo Ek"))
    for path in ("", "members/"):
        assert listed(club.get(path, q="oberg bo")) == ["Bo Öberg"]
    assert listed(club.get("games/", q="oberg bo")) == ["Bo Öberg", "Bo Ek"]


def test_a_shared_place_is_marked_and_explained_only_if_there_is_one(club):
    club.start("total=10000", "zilch")
    assert "shared place" not in club.says()
    club.start("total=10000", "zilch", players=("Bo", "Åsa"))
    assert "shared place" in club.says()
    assert club.get().text.count("<b>=1</b>") == 2


def test_each_pdf_is_offered_on_either_paper(club):
    club.start("total=10000", "zilch")
    night, game = club.night(FOUR).start(), club.stored.club_games.get(table=0).pk
    pages = club.get(by="points").text + club.get(f"games/{game}/").text + night.get().text
    links = [unescape(link) for link in re.findall(r'href="([^"]*paper=[^"]*)"', pages)]
    assert links[1].endswith("standings.pdf?paper=letter&by=points&season=all")
    widths = [PdfReader(BytesIO(club.client.get(link).content)).pages[0].mediabox for link in links]
    assert [round(box.width) for box in widths] == [595, 612] * 4


def test_a_search_of_the_standings_keeps_the_places_and_the_podium(club):
    club.start("total=10000", "total=2000")
    page = club.get(q="bo", by="points")
    assert listed(page) == ["Bo"]
    assert "Åsa 10 000 1 Bo 2 000 2".replace(" ", "") in words(page).replace(" ", "")
    assert "Points 2 Bo 1 0 2 000" in words(page)


def test_games_are_found_by_title_and_by_any_name_of_a_player(club):
    titled = club.start("total=10000", "zilch")
    StoredGame.objects.filter(pk=titled.pk).update(title="Årsmöte")
    club.start("total=1000", players=("Cai", "Bo"))
    club.post(f"members/{club.id('Bo')}/rename/", name="Robert")
    assert listed(club.get("games/", q="årsm")) == ["Årsmöte", "Åsa", "Bo"]
    assert listed(club.get("games/", q="cai")) == ["Cai", "Bo"]
    assert listed(club.get("games/", q="robert")).count("Bo") == 2


def test_a_season_is_changed_and_keeps_its_address(club):
    days = {"first": "2026-01-01", "last": "2026-05-31"}
    for name in ("Spring", "Winter"):
        club.post("settings/seasons/", name=name, **days)
    spring = club.stored.seasons.get(name="Spring").pk
    assert "already" in club.refuses("settings/seasons/", season=spring, name="winter", **days)
    club.post("settings/seasons/", season=spring, name="Vår", **days | {"last": "2026-06-30"})
    assert "Vår, 1 Jan 2026 – 30 Jun 2026" in club.says(season=spring)
    assert club.stored.seasons.count() == 2


def test_a_night_that_is_over_says_who_won_and_offers_no_more_seats(club):
    night = club.night(FOUR, table_size=2).start()
    type_in(night, 1, 100, 200)
    type_in(night, 2, 300, 400)
    night.post("draw/", number=2)
    night.start(2).finish(1, 9000, 50)
    assert "Game 2 of 2" in club.says("nights/")
    type_in(night, 2, 50, 0, number=2)
    outcome = f"{night.seats(2)[0][0]} won"
    assert f"Finished · {outcome}" in club.says("nights/")
    assert "Game 2 of 2" not in club.says("nights/")
    for page in (night.get(), night.get("tv/"), Client().get(f"{night.card(2)}next/")):
        assert f"The night is over {outcome}" in words(page)
        assert page.text.count("data-place=") == 3
        assert not re.search("Seats for|a seat|another table", words(page))
    assert "Seats for" not in night.says("tv/", show="seats")


@pytest.mark.parametrize(
    ("totals", "outcome"),
    [((500, 500, 0, 0), r"Finished · \w and \w won"), ((50,) * 4, "4 players share first place")],
)
def test_a_night_can_have_several_winners(club, totals, outcome):
    type_in(club.night(FOUR, games=1).start(), 1, *totals)
    assert re.search(outcome, club.says("nights/"))


def test_a_night_with_a_deleted_game_is_not_over(club):
    night = club.night(FOUR, table_size=2, games=1).start()
    type_in(night, 1, 100, 200)
    night.table(2).post("delete/")
    assert "Game 1 of 1" in club.says("nights/")


def test_more_nights_and_more_players_take_no_more_queries(club):
    counts = []
    for players in (4, 16):
        night = club.night([f"P{n}" for n in range(players)], games=1).start()
        for table in range(players // 4):
            type_in(night, table + 1, 100, 200, 300, 400 + 50 * table)
        with CaptureQueriesContext(connection) as queries:
            for page in (club.get("nights/"), night.get(), night.get("tv/board/")):
                assert page.status_code == 200
        counts.append(len(queries))
    assert counts[0] == counts[1]
