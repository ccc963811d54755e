"""A club and a game night, by taps."""

import json
import re

import pytest
from playwright.sync_api import expect

from tests.support.browser import plain_http_url
from tests.support.layout import BROKEN_WORDS

TWELVE = "Åsa Bo Cai Dag Eva Finn Gro Hans Ida Jon Kaj Liv"
HALL = {"viewport": {"width": 1280, "height": 720}}


def unfold(phone, summary):
    phone.tap(phone.page.locator("summary", has_text=summary).first)


def seated(phone):
    expect(phone.button("Die 1")).to_be_visible()
    return phone.page.locator(".sides bdi").all_inner_texts()


def play(phone, *turns):
    """Each turn is three of a face, or else a zilch."""
    for face in turns:
        phone.tap(*([f"Three {face}s", "Bank"] if face else ["Zilch"]))


def row_of(screen, name):
    return screen.page.get_by_role("row").filter(
        has=screen.page.get_by_role("rowheader", name=name, exact=True)
    )


def test_a_night_of_twelve_at_three_tables(open_screen, api):
    club = api.create_club(*TWELVE.split(), "Mia")
    api.send("/setup/save/", club=club.split("/")[2], rules="farkle,rounds:2", rules_name="Two")
    host = open_screen(club)
    host.link("Nights")
    host.link("New game night")
    host.tap("Everyone", host.page.get_by_label("Mia"))
    host.shows("12 players")
    host.page.get_by_label("Rules").select_option(label="Two")
    host.page.get_by_label("Games").select_option("2")
    host.tap("Draw the tables")
    host.shows("Seats for game 1")
    night = host.game
    tv = open_screen(f"{api.read_only_link(night)}tv/", **HALL)
    tv.shows("Table 3")
    tables = [open_screen(api.table_card_link(night, table)) for table in (1, 2, 3)]
    tables[0].shows("opens here when the host starts it")

    host.tap("Start game 1")
    first = [seated(table.ready()) for table in tables]
    assert sorted(name for names in first for name in names) == sorted(TWELVE.split())
    tables[2].offline()
    play(tables[0], 6)
    expect(row_of(tv, first[0][0])).to_contain_text("600")
    play(tables[0], 2, 0, 0, 0, 0, 0, 0)
    play(tables[1], 5, 0, 0, 0, 0, 0, 0, 0)
    play(tables[2], 0, 1, 0, 0, 0, 0, 0, 0)
    host.shows("Table 3 is still playing.")

    unfold(host, "Someone arrives or leaves")
    host.page.get_by_label("A member arrives").select_option(label="Mia")
    host.tap("Add")
    host.shows("Mia gets a seat in the next draw")
    tables[2].offline(False)
    host.shows("Every table has finished")
    expect(tv.page.get_by_role("row").nth(1)).to_contain_text(first[2][1])
    host.tap("Seat by standings")
    tv.shows("Seats for game 2")
    expect(tv.page.locator("section").first).to_contain_text(first[2][1])

    tables[0].link("Score sheet")
    tables[0].link(f"Round 1, {first[0][1]}")
    tables[0].link("Edit this turn")
    tables[0].dice("111555")
    tables[0].tap("Bank", "Confirm")
    host.shows("The standings have changed since these seats were given")
    expect(row_of(host, first[0][1])).to_contain_text("1 500")

    tables[0].page.goto(api.table_card_link(night, 1))
    for table in tables[1:]:
        table.tap("Next game")
    host.tap("Start game 2")
    second = [seated(table) for table in tables]
    assert list(map(len, second)) == [4, 3, 3]
    tables[1].sent()
    tables[1].offline()
    play(tables[1], 4, 0, 0, 0)
    unfold(host, "Call the last round")
    host.tap("Call it for game 2")
    tv.shows("Last round!")
    for table, names in zip(tables[::2], second[::2], strict=True):
        table.shows("Last round called: round 1")
        play(table, *[0] * len(names))
    tables[1].offline(False)
    tables[1].sent()
    play(tables[1], 0, 0)

    host.link("Table 4")
    host.shows("Type in the result")
    for box, total in zip(host.page.locator("[name^=total-]:visible").all(), "012", strict=True):
        box.fill(f"{total}00")
    host.tap("Save the result")
    host.shows("The night is over")
    tv.shows(re.compile("Final standings.*1 result not checked", re.S))
    results = api.get(f"{night}results.csv").text.splitlines()[1:]
    assert results[0] == f'1,"{first[0][1]}",2,1,1500'
    assert (len(results), sum(int(row.split(",")[4]) for row in results)) == (13, 4300)
    assert api.get(f"{club}standings.csv?by=points").text.splitlines()[1:] == results


@pytest.mark.parametrize("secure", [False, True], ids=["plain http", "https"])
def test_a_club_is_made_in_two_taps_and_starts_games_offline(open_screen, server, api, secure):
    origin = {"base_url": server.url if secure else plain_http_url(server)}
    phone = open_screen(api.play(api.start(), "total=10000", "zilch"), **origin)
    phone.menu("Home")
    phone.link("History")
    phone.take_tap_count()
    phone.link("Clubs")
    phone.tap("Make the club")
    expect(row_of(phone, "Åsa")).to_contain_text("10 000")
    club = phone.game
    assert phone.take_tap_count() == 2

    other = open_screen("/clubs/", **origin).ready()
    other.page.get_by_label("Code or link").fill(phone.page.url)
    with other.page.expect_response(re.compile("/shell/")) as refreshed:
        other.tap("Open")
    refreshed.value.finished()
    other.link("Play")
    expect(other.option("Counts for")).to_contain_text("Our club")
    other.offline()
    other.link("Start a club game")
    other.tap("Bo", "Åsa")
    other.page.get_by_role("textbox", name="Player 3").fill("Guest")
    other.tap("Start game")
    play(other, 1)
    other.offline(False)
    other.sent()
    api.play(other.game, "zilch", "zilch", {"do": "end_early"})
    phone.page.reload()
    expect(row_of(phone, "Bo")).to_contain_text("1 000")
    phone.shows("1 guest is not ranked")
    assert len(json.loads(api.get(f"{club}club.json").body)["games"]) == 2


def test_a_refused_form_keeps_what_was_typed_while_the_page_follows_the_tables(open_screen, api):
    night = api.create_night(api.create_club(), TWELVE.split())
    api.send(f"{night}start/", number=1)
    host = open_screen(night)
    unfold(host, "Someone arrives or leaves")
    host.tap("Add")
    host.toasts("Choose someone from the list")
    host.page.get_by_label("Someone new arrives").fill("Mia")
    host.page.get_by_role("link", name="Table 2").focus()
    api.play(api.game_at_table(night, 2), "total=650")
    expect(host.page.get_by_role("link", name="Table 2")).to_contain_text("650")
    expect(host.page.get_by_role("link", name="Table 2")).to_be_focused()
    expect(host.page.get_by_label("Someone new arrives")).to_have_value("Mia")
    expect(host.page.get_by_label("Someone new arrives")).to_be_visible()
    host.toasts("Choose someone from the list")


def test_the_host_s_choice_and_typing_survive_a_change_to_the_list(open_screen, api):
    night = api.create_night(api.create_club(), TWELVE.split())
    host = open_screen(night)
    unfold(host, "Someone arrives or leaves")
    leaving, name = (
        host.page.get_by_label(label) for label in ("Going home", "Someone new arrives")
    )
    leaving.select_option(label="Eva")
    name.press_sequentially("Ma")
    name.press("ArrowLeft")
    name.evaluate("(field) => field.setAttribute('data-autofill', '')")  # as password managers do
    api.send(f"{night}arrive/", name="Abel")
    expect(leaving).to_contain_text("Abel")
    host.page.keyboard.type("i")
    expect(name).to_have_value("Mia")
    expect(leaving.locator("option:checked")).to_have_text("Eva")


def test_the_plan_follows_another_device_except_where_the_host_has_changed_it(open_screen, api):
    night = api.create_night(api.create_club(), TWELVE.split())
    host, other = open_screen(night), open_screen(night)
    for screen in (host, other):
        unfold(screen, "Rules, table size and games")
    host.page.get_by_label("Winner decided by").select_option("wins")
    host.page.get_by_label("Date").fill("2026-05-01")
    other.page.get_by_label("Games").select_option("5")
    other.tap("Save")
    expect(host.page.get_by_label("Games")).to_have_value("5")
    expect(host.page.get_by_label("Winner decided by")).to_have_value("wins")
    expect(host.page.get_by_label("Date")).to_have_value("2026-05-01")


def test_a_night_s_pages_report_a_bad_network_and_a_deleted_night(open_screen, api):
    night = api.create_night(api.create_club(), TWELVE.split())
    screens = [open_screen(path) for path in (night, f"{night}tv/", api.table_card_link(night, 1))]
    for screen in screens:
        screen.offline()
    for screen in screens:
        screen.shows("No connection")
        screen.offline(False)
    for screen in screens:
        expect(screen.page.locator("#refresh-error")).to_be_hidden()
    api.send(f"{night}delete/")
    for screen in screens:
        screen.shows("This link no longer works")


def test_the_tv_stays_on_its_page_through_a_refresh(open_screen, api):
    night = api.create_night(api.create_club(), [f"Player {n}" for n in range(40)])
    api.send(f"{night}start/", number=1)
    tv = open_screen(**HALL)
    tv.page.clock.install()
    tv.page.goto(f"{api.read_only_link(night)}tv/?show=standings")
    tv.shows("1 / 2")
    tv.page.clock.fast_forward(8000)
    tv.tap("Stay on this page")
    api.play(api.game_at_table(night, 1), "total=650")
    tv.shows("650")
    tv.shows("2 / 2")
    expect(tv.page.locator(".tv-page[data-away]")).to_contain_text("650")


@pytest.mark.parametrize(("people", "size"), [(4, 4), (17, 4), (120, 4), (120, 20), (119, 2)])
def test_the_tv_fits_its_screen_in_large_letters(open_screen, api, people, size):
    names = [f"Player number {n}" for n in range(people)]
    night = api.create_night(api.create_club(), names, table_size=size)
    api.send(f"{night}start/", number=1)
    tv = open_screen(f"{api.read_only_link(night)}tv/", **HALL)
    for showing in ("Seats for game 1", "Standings"):
        tv.shows(showing)
        tv.page.wait_for_selector("#tv-board[style]")
        foot = tv.page.get_by_role("navigation").bounding_box()["y"]
        for line in tv.page.locator(".tv-page:not([data-away]) :is(li, tbody tr)").all():
            box = line.bounding_box()
            assert box["y"] + box["height"] <= foot
            assert box["height"] >= 720 / 20
        assert tv.page.locator(".tv-page bdi").count() == people
        api.play(api.game_at_table(night, 1), "total=650")


def test_the_tv_gives_names_one_size_and_keeps_their_accents(open_screen, api):
    names = ["Öberg", "Bo", "Åsa-Britt Ängström-Öhlund", "Éva", *(f"P{n}" for n in range(20))]
    night = api.create_night(api.create_club(), names, table_size=3)
    for view in ("seats", "standings"):
        tv = open_screen(f"{api.read_only_link(night)}tv/?show={view}", **HALL)
        tv.page.wait_for_selector("#tv-board[style]")
        drawn = tv.page.locator(".tv-page:not([data-away]) bdi").evaluate_all(
            """(names) => names.map((name) => {
                const letters = document.createRange();
                letters.selectNodeContents(name);
                const top = (one) => one.getBoundingClientRect().top;
                return [getComputedStyle(name).fontSize, top(name) - top(letters)];
            })"""
        )
        assert len({size for size, _ in drawn}) == 1
        assert max(above for _, above in drawn) < 0


def test_segments_filters_and_search_swap_in_place_and_the_address_follows(open_screen, api):
    club = api.create_club(*TWELVE.split(), "Mia")
    game = api.send(f"{club}start/", player=["Åsa", "Bo"], rules="classic", club=club.split("/")[2])
    api.play(game, "total=10000", "total=2000")
    phone = open_screen(club)
    page = phone.page
    page.locator("h1").evaluate("(heading) => (heading.id = 'kept')")
    phone.link("Average")
    expect(page.get_by_role("columnheader", name="Average")).to_be_visible()
    expect(page).to_have_url(re.compile(r"\?by=average$"))
    unfold(phone, "All time")
    page.get_by_label("Last day").fill("2020-01-01")
    phone.tap("Show")
    phone.shows("No member finished a game on these dates")
    expect(page).to_have_url(re.compile("by=average.*last=2020-01-01"))
    phone.link("Members")
    page.get_by_role("searchbox").fill("ÅS")
    expect(page.locator("#results a")).to_have_text(["Åsa"])
    expect(page.locator("#kept")).to_be_visible()
    phone.link("Åsa")
    phone.shows("Head to head")
    page.go_back()
    expect(page.locator("#results a")).to_have_text(["Åsa"])
    expect(page).to_have_url(re.compile(r"/members/\?q="))


def test_a_member_is_edited_in_place_and_a_refusal_keeps_what_was_typed(open_screen, api):
    club = api.create_club("Åsa")
    phone = open_screen(f"{club}members/", fake_clock=True)
    page = phone.page
    unfold(phone, "Add members")
    page.get_by_label("One name per line").fill("Bo")
    phone.tap("Add")
    phone.shows("1 new member")
    phone.link("Bo")
    name = page.get_by_role("textbox", name="Name")
    name.fill("Åsa")
    phone.tap("Rename")
    phone.toasts("The club already has")
    expect(name).to_have_value("Åsa")
    name.fill("Bosse")
    name.press("Enter")
    expect(page.get_by_role("heading", level=1)).to_have_text("Bosse")
    phone.tap("Retired")
    expect(phone.button("Retired")).to_have_attribute("aria-pressed", "true")
    phone.tap("Colour and badge", "Fox")
    expect(page.locator(".look-badge .badge")).to_have_attribute("data-sign", "🦊")


def test_the_club_s_name_and_seasons_are_edited_in_place(open_screen, api):
    phone = open_screen(f"{api.create_club()}settings/")
    page = phone.page
    unfold(phone, "Add a season")
    page.get_by_label("Season name").fill("Spring")
    page.get_by_label("The club’s name").fill("Dice Club")
    phone.tap("Rename")
    expect(page.get_by_role("link", name="Dice Club")).to_be_visible()
    phone.tap("Save")
    unfold(phone, "Spring")
    page.get_by_label("Season name").first.fill("Summer")
    phone.tap("Save")
    expect(page.locator("#seasons summary")).to_contain_text(["Summer", "Add a season"])
    unfold(phone, "Summer")
    phone.tap("Remove")
    expect(page.locator("#seasons summary")).to_have_count(1)


@pytest.mark.parametrize("width", [320, 420])
@pytest.mark.parametrize("locale", ["de", "pl", "sv"])
def test_no_word_breaks_on_the_buttons_that_turn_a_page(open_screen, api, locale, width):
    club = api.create_club(*(f"M{number}" for number in range(130)))
    viewport = {"width": width, "height": 568}
    phone = open_screen(f"{club}members/?page=2", viewport=viewport, locale=locale)
    expect(phone.page.locator(".paging a")).to_have_count(2)
    assert phone.page.evaluate(BROKEN_WORDS) == []


def test_no_name_or_swedish_word_breaks_in_the_standings_on_a_small_phone(open_screen, api):
    names = ["Christopher", "Maximiliana Wolfe"]
    club = api.create_club(*names)
    game = api.send(f"{club}start/", player=names, rules="classic", club=club.split("/")[2])
    api.play(game, "total=10000", "total=2000")
    phone = open_screen(club, viewport={"width": 320, "height": 568}, locale="sv")
    expect(row_of(phone, "Christopher")).to_be_visible()
    assert phone.page.evaluate(BROKEN_WORDS) == []
    for name in phone.page.locator("table bdi").all():
        assert name.evaluate("(name) => name.scrollWidth <= name.clientWidth")


def test_members_of_a_large_club_are_found_for_a_game_and_for_a_night(open_screen, api):
    club = api.create_club(*TWELVE.split(), "Søren O’Brien", "Łukasz Öberg")
    host = open_screen(f"{club}start/").ready()
    search = host.page.get_by_label("Find a member")
    for seat, (typed, name) in enumerate(
        [("o'brien soren", "Søren O’Brien"), ("lukasz", "Łukasz Öberg")], start=1
    ):
        search.fill(typed)
        search.press("Enter")
        expect(host.page.get_by_label(f"Player {seat}", exact=True)).to_have_value(name)
    expect(host.page.locator("#known [aria-pressed=true]:visible")).to_have_count(2)

    host = open_screen(f"{club}nights/new/").ready()
    search, ticks = host.page.get_by_label("Find a member"), host.page.get_by_role("checkbox")
    for typed in ("oberg", "soren"):
        search.fill(typed)
        search.press("Enter")
        ticks.check()
    search.fill("nobody")
    host.shows("No member has that name")
    host.shows("2 players")
    host.tap("Everyone")
    expect(ticks).to_have_count(14)
    host.shows("14 players")


def test_a_typed_total_is_made_negative_without_a_minus_key(open_screen, api):
    host = open_screen(api.create_night(api.create_club(), TWELVE.split()[:4]))
    host.tap("Start game 1")
    host.shows("Game 1 has started.")
    host.link("Table 1")
    host.shows("Type in the result")
    host.page.get_by_role("button", name="Plus or minus").first.click()
    host.page.keyboard.type("500")
    host.tap("Save the result")
    host.shows("−500")
