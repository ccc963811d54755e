"""Forms show their results and errors in place, and keep what was typed."""

import re

import pytest
from playwright.sync_api import expect

SMALL = {"viewport": {"width": 320, "height": 568}, "service_workers": "block"}


def started_game(phone, api):
    phone.sent()
    return api.sheet(phone.game)


def setting(phone, name, value):
    return phone.page.get_by_role("group", name=name).get_by_label(value, exact=True)


@pytest.fixture
def house_rules(open_screen):
    phone = open_screen(fake_clock=True, **SMALL).ready()
    phone.seat("Åsa", "Bo")
    phone.tap("House rules")
    phone.shows("Start from")
    return phone


def save_as(phone, name):
    phone.page.get_by_label("Name of the rules").fill(name)
    phone.page.keyboard.press("Enter")


def test_house_rules_show_their_effect_and_enter_leaves_the_edits(house_rules):
    phone = house_rules
    phone.tap(phone.page.get_by_text("Dice of a kind"))
    phone.page.get_by_label("Four of a kind: Other").fill("137")
    phone.shows("Use 50, 100, 150…")
    phone.page.get_by_label("Four of a kind: Other").fill("x3")
    phone.page.keyboard.press("Enter")
    expect(phone.page.locator("#four_of_a_kind-worth")).to_have_text("1 200")
    expect(phone.page.locator("#effect")).to_contain_text("Four of a kind: ×3")
    # Whichever button a browser takes for the default, it is the only one that submits.
    expect(phone.page.locator("form button:not([type=button])")).to_have_text(["Start game"])


def test_rules_saved_with_teams_are_the_same_game_next_time(house_rules, api):
    phone = house_rules
    phone.tap(phone.page.get_by_text("Players and teams"))
    phone.option("Play in teams").check()
    save_as(phone, "Pairs")
    expect(phone.page.get_by_text("Saved as “Pairs”")).to_be_in_viewport()
    link = phone.page.get_by_label("Link to these rules").input_value()
    for by_link in (False, True):
        phone.page.goto(link if by_link else "/")
        phone.choose_rules("Pairs")
        phone.seat("A", "B", "C", "D")
        phone.tap("Start game")
        game = started_game(phone, api)
        assert (game["rules"]["target"], game["players"][1]["team"]) == (20_000, "Team 2")


@pytest.mark.parametrize("page", ["/", "/setup/"])
@pytest.mark.parametrize("teams_first", [True, False])
def test_a_saved_target_stands_whatever_the_order_of_the_taps(house_rules, api, page, teams_first):
    phone = house_rules
    phone.page.get_by_label("Name of the rules").fill("Ours")
    phone.tap("Start game")
    phone.sent()
    phone.page.goto(page)
    ours = phone.page.get_by_role("radio" if page == "/" else "button", name="Ours").first
    if page == "/":
        phone.choose_rules("Classic")
        phone.tap(phone.page.locator("#rules-list summary"))
    for control in [phone.option("Play in teams"), ours][:: 1 if teams_first else -1]:
        with phone.finishing_requests():
            phone.tap(control)
            phone.advance_clock(400)  # past the delay before the summary is fetched
    phone.seat("A", "B")
    phone.tap("Start game")
    game = started_game(phone, api)
    assert (game["rules"]["target"], game["players"][0]["team"]) == (10_000, "Team 1")


def test_saved_rules_are_neither_replaced_nor_forgotten_for_good_by_one_tap(house_rules):
    phone = house_rules
    save_as(phone, "Ours")
    phone.shows("Saved as")
    setting(phone, "Target", "5 000").check()
    save_as(phone, "Ours")
    phone.shows("You already have other rules called")
    phone.tap("Replace them")
    phone.shows("Saved as")
    phone.outwait_double_tap()
    phone.tap("Delete")
    expect(phone.button("Ours")).to_have_count(0)
    phone.outwait_double_tap()
    phone.tap("Undo", "Farkle", "Ours")
    expect(setting(phone, "Target", "5 000")).to_be_checked()


@pytest.mark.parametrize("reload", [False, True])
def test_back_from_a_game_begun_in_house_rules_is_the_form(house_rules, reload):
    phone = house_rules
    phone.tap("Farkle")
    expect(phone.page.locator("#effect")).to_contain_text("Farkle")
    setting(phone, "Target", "5 000").check()
    phone.tap(phone.page.get_by_text("Players and teams"))
    phone.seat("Åsa", "Bo", "Cai")
    phone.tap("Start game")
    phone.sent()
    if reload:
        phone.page.reload()
    phone.page.go_back()
    expect(phone.page.get_by_label("Player 3", exact=True)).to_have_value("Cai")
    expect(phone.page.locator("#effect")).to_contain_text(
        re.compile(r"Farkle with house rules.*5\s000", re.S)
    )


def test_typing_survives_a_change_of_language(open_screen):
    phone = open_screen().ready()
    phone.seat("Åsa", "Bo", "Cai", "Dag", "Eva")
    phone.choose_rules("Farkle")
    phone.tap(phone.page.get_by_label("Language"), "Svenska")
    expect(phone.page.get_by_role("textbox", name="Spelare 5")).to_have_value("Eva")
    expect(phone.page.locator("[name=rules]:checked")).to_have_value("farkle")
    phone.shows(re.compile(r"Regler\s+Farkle"))


@pytest.mark.parametrize("page", ["/", "/setup/"])
def test_an_error_in_row_8_is_brought_into_view(open_screen, page):
    phone = open_screen(page, **SMALL).ready()
    phone.seat(*"ABCDEFGa")
    phone.tap("Start game")
    expect(phone.page.get_by_text("is already at the table")).to_be_in_viewport(ratio=1)
    expect(phone.page.get_by_role("textbox", name="Player 8")).to_be_focused()


def test_two_named_team_boxes_make_two_teams(open_screen):
    phone = open_screen().ready()
    phone.option("Play in teams").check()
    phone.seat(*"ABCD")
    for seat, team in enumerate(["Reds", "Blues"], start=1):
        phone.page.get_by_label(f"Team of player {seat}").fill(team)
    expect(phone.page.get_by_label("Team of player 4")).to_have_attribute("placeholder", "Blues")
    phone.tap("Start game")
    expect(phone.page.locator(".sides bdi")).to_have_text(["Reds", "Blues"])


def test_players_change_in_place(open_screen, api):
    game = api.start()
    phone = open_screen(f"{game}players/", **SMALL)
    phone.page.get_by_label("New name for Åsa").fill("Eva")
    phone.page.get_by_label("New name for Bo").fill("Finn")
    phone.tap(phone.button("Rename").first)
    phone.shows("Åsa is now Eva · Bo is now Finn")

    phone.page.get_by_role("combobox", name="Seat").select_option(label="After Eva")
    phone.page.get_by_role("textbox", name="Name", exact=True).fill("eva")
    phone.page.keyboard.press("Enter")
    expect(phone.page.get_by_text("is already at the table")).to_be_in_viewport()
    api.play(game, ">1")
    phone.page.get_by_role("textbox", name="Name", exact=True).fill("Cai")
    phone.tap("Add")
    phone.shows("Cai joins")
    assert api.log(game)[-1]["seat"] == 1


def test_the_last_but_one_to_leave_is_asked(open_screen, api):
    game = api.start()
    phone = open_screen(f"{game}players/")
    phone.tap(phone.button("Leave").first)
    phone.shows("If Åsa leaves, the game ends")
    assert api.revision(game) == 0
    phone.tap("Leave and end")
    phone.shows("Everyone else left the game")


@pytest.mark.parametrize("page", ["players/", "end/"], ids=["by htmx", "by the router"])
def test_a_failed_form_says_so_and_sent_again_acts_once(open_screen, api, page):
    game = api.start("Åsa", "Bo", "Cai")
    phone = open_screen(game + page, **SMALL)

    def lose_the_response(route):
        route.fetch()
        route.abort()

    phone.page.route(f"**/{page}", lose_the_response, times=1)
    phone.tap(phone.button("(Leave|Confirm)").first)
    phone.toasts("That needs a connection")
    phone.tap("Try again")
    phone.shows("Åsa leaves" if page == "players/" else "ended early")
    assert api.revision(game) == 1


def test_a_form_is_sent_while_an_earlier_page_s_form_waits_for_its_response(open_screen, api):
    night = api.create_night(api.create_club(), ["Åsa", "Bo", "Cai", "Dag"])
    host, sent = open_screen(night, **SMALL), []
    host.page.route("**/start/", lambda route: sent.append(route.fetch()))
    host.tap("Start game 1")
    host.wait_until(lambda: sent)
    host.link("Table 1")
    host.page.get_by_role("textbox", name="Åsa").fill("4350")
    host.tap("Save the result")
    host.shows(re.compile(r"4\s350"))


def test_a_double_tap_on_the_sheet_s_undo_takes_back_one_turn(open_screen, api):
    game = api.play(api.start(), "zilch", "zilch", "zilch", "zilch")
    phone = open_screen(f"{game}sheet/", viewport={"width": 390, "height": 844}, fake_clock=True)
    box = phone.button("Undo").bounding_box()
    spot = box["x"] + 20, box["y"] + 20
    with phone.finishing_requests(), phone.clock_paused():
        phone.page.touchscreen.tap(*spot)
        phone.shows("Undo Åsa’s zilch")
        phone.advance_clock(200)
        phone.page.touchscreen.tap(*spot)
    phone.shows("Undo Åsa’s zilch")
    assert api.revision(game) == 5


def test_a_refused_form_comes_back_at_its_own_address(open_screen, api):
    game = api.play(api.start(), "total=1000")
    phone = open_screen(f"{game}sheet/")
    api.play(game, "zilch")
    phone.tap("Undo")
    phone.shows("had already moved on")
    phone.page.reload()
    phone.shows("Undo Bo’s zilch")


def test_a_turn_is_contested_and_removed_in_place(open_screen, api):
    game = api.play(api.start(), "total=1000", "zilch")
    phone = open_screen(f"{game}turn/1/", fake_clock=True)
    phone.page.get_by_label("Note").fill("we all saw it")
    phone.page.keyboard.press("Enter")
    phone.shows("disputed, but 1 000 stands")
    phone.tap("Remove this turn")
    phone.shows("Åsa 1 000 → 0")
    assert phone.game == f"{game}turn/1/"
    phone.outwait_double_tap()
    phone.tap("Confirm")
    phone.shows("removed, was 1 000")


def test_a_correction_s_note_outlasts_a_new_preview_and_back(open_screen, api):
    phone = open_screen(f"{api.play(api.start(), 'total=1000')}turn/1/correct/")
    note = phone.page.get_by_label("Note")
    phone.tap("Three 1s", "Die 5", "Bank")
    note.fill("misread")
    expect(note).to_have_css("font-size", "16px")
    phone.tap("Undo", "Three 1s", "Die 1", "Bank")
    phone.shows("1 000 → 2 000")
    phone.link("Cancel")
    phone.shows("Save as PDF")
    phone.page.go_back()
    phone.shows("1 000 → 2 000")
    expect(note).to_have_value("misread")


def test_a_change_of_rules_shows_its_consequences_as_it_is_set(open_screen, api):
    phone = open_screen(f"{api.play(api.start(), '>123456 bank')}rules/change/")
    phone.tap("Farkle")
    phone.shows("Åsa 1 500 → 3 000")
    phone.tap("Confirm")
    phone.shows("Rules changed")
    phone.page.go_back()
    phone.shows("Start from")


def test_the_referee_answers_as_dice_are_tapped(open_screen):
    phone = open_screen("/check/", **SMALL)
    phone.tap(*(f"Die {face}" for face in "123456"))
    phone.shows("1 500 points: a straight")
    phone.page.get_by_label("Points claimed").fill("3000")
    phone.shows("but 3 000 in Farkle")
    phone.page.reload()
    phone.shows("3 000 is wrong")


def test_back_after_an_import_is_the_form(open_screen):
    phone = open_screen("/import/")
    tally = {"name": "a.csv", "mimeType": "text/csv", "buffer": b"A,B\n1000,950\n"}
    phone.page.set_input_files("[type=file]", tally)
    phone.shows("B needs 1 000 to get on the board")
    phone.page.get_by_label("Rules, if").select_option(label="Farkle")
    phone.tap("Import")
    phone.scores("B", "950")
    phone.page.go_back()
    expect(phone.page.get_by_label("Rules, if")).to_have_value("farkle")
