"""Playing without the server, and over a network that is slow or loses requests."""

import json
import re
import time
from datetime import datetime

import pytest
from playwright.sync_api import expect

from scorekeeper.engine.rules import Rules
from tests.support.browser import PlaywrightScreen, plain_http_url
from tests.support.playing import totals
from tests.support.running import ApiClient
from tests.support.tallies import read_games

NEEDS_SERVER = "That needs a connection"


@pytest.mark.parametrize("secure", [True, False], ids=["https", "plain http"])
def test_whole_games_with_the_server_down_are_found_whole_on_it(open_screen, own_server, secure):
    phone = open_screen(own_server.url if secure else plain_http_url(own_server)).ready()
    assert phone.page.evaluate("isSecureContext") == secure
    own_server.stop()

    phone.seat("Åsa", "Bo")
    phone.tap("Start game", "Three 1s", "Next throw", "Die 5", "Bank 1 050")
    phone.tap("Zilch", "Menu", "Skip turn", "Zilch", "Zilch", "Zilch")
    phone.scores("Bo", "−500")
    phone.tap("Undo")
    phone.scores("Bo", "0")
    phone.tap("Menu", "Redo")
    first = phone.game
    phone.menu("Score sheet")
    expect(phone.page.get_by_role("link", name="Round 3, Bo: −500")).to_be_visible()
    phone.link("Round 1, Åsa")
    phone.toasts(NEEDS_SERVER)
    phone.page.go_back()
    phone.open_rules()
    phone.shows("Three zilches in a row cost you 500")
    phone.link("Back to the game")
    phone.menu("Check a throw")
    phone.tap("Die 1", "Die 5", "Die 5")
    phone.page.get_by_label("Points claimed").fill("250")
    phone.shows("250 is wrong")
    phone.shows("The best score is 200 for two 5s and a 1")
    phone.link("Back to the game")
    if secure:
        phone.page.reload()
    phone.tap("Type points", "9", "0", "00", "This turn: 9 000")
    phone.shows("more to pass Åsa")
    phone.tap("Zilch")
    phone.shows("Åsa wins with 10 050")

    phone.tap("Rematch", "1 000", "Bank 1 000")
    phone.scores("Bo", "1 000")
    second = phone.game
    phone.menu("Home")
    phone.shows("11 changes aren’t sent yet")
    phone.shows("1 change isn’t sent yet")
    phone.seat("Eva", "Finn")
    phone.choose_rules("Farkle")
    phone.tap("Start game", "300", "Bank 300")
    third = phone.game

    api = ApiClient(own_server.start())
    phone.sent()
    assert api.turns(first) == [
        *(">111 >5 bank", "zilch", "skip", "zilch", "zilch", "zilch", "total=9000", "zilch")
    ]
    assert api.sheet(second)["turns"] == [{"player": "Bo", "play": "total=1000"}]
    assert api.sheet(third)["rules"]["straight"] == 3000
    assert f"/g/{json.loads(api.sync(first).body)['rematch']}/" == second


def test_a_cold_start_without_the_server_has_the_games_and_the_rules_used(open_screen, own_server):
    phone = open_screen(f"{own_server.url}/?rules=boxed,high_stakes:1000,dice:5").ready()
    phone.seat("Åsa", "Bo")
    phone.tap("Start game", "Three 5s", "Bank 500")
    phone.sent()
    phone.page.reload()
    phone.ready().page.wait_for_function("() => navigator.serviceWorker.controller")
    own_server.stop()
    cold = PlaywrightScreen(phone.page.context.new_page())
    phone.page.close()
    phone.page.context.new_cdp_session(cold.page).send("Network.clearBrowserCache")

    cold.page.goto(own_server.url)
    cold.link("Åsa 500")
    cold.tap("High stakes", "Die 1", "Bank 1 100")
    cold.page.goto(f"{cold.page.url}players/")
    cold.shows("This page needs the server")
    cold.link("Back to the game")
    cold.scores("Bo", "1 100")
    cold.menu("Home")
    cold.link("Same players again")
    cold.tap("Start game")
    cold.shows("Åsa’s turn 5 dice")
    cold.menu("Home")
    cold.link("Same players again")
    cold.option("Play in teams").check()
    cold.choose_rules("Classic")
    cold.page.get_by_label("Play to 20").check()
    cold.tap("Start game")
    cold.open_rules()
    cold.shows("20 000")
    cold.page.go_back()
    cold.menu("Home")
    own_server.start()
    expect(cold.page.locator("#unanswered")).to_have_count(0)


def test_over_plain_http_a_reload_loses_nothing_and_any_page_sends_it(open_screen, own_server):
    phone = open_screen(plain_http_url(own_server), fake_clock=True).ready()
    phone.page.clock.set_system_time(time.time() - 60)
    own_server.stop()
    phone.seat("Åsa", "Bo")
    phone.tap("Start game", "Three 1s", "Bank")
    game = phone.game
    played = phone.page.evaluate("Date.now()") / 1000
    phone.page.goto("about:blank")
    phone.page.clock.set_system_time(time.time())
    own_server.start()
    with phone.page.expect_response(f"**{game}sync/"):
        phone.page.goto(f"{plain_http_url(own_server)}/import/")
    (entry,) = ApiClient(own_server).sheet(game)["history"]["entries"]
    assert entry["play"] == ">111 bank"
    assert datetime.fromisoformat(entry["at"]).timestamp() <= played


def test_an_unsent_game_opens_at_its_address_once_the_server_is_back(open_screen, server):
    phone = open_screen(plain_http_url(server)).ready()
    phone.page.route("**/sync/", lambda route: route.abort())
    phone.seat("Åsa", "Bo")
    phone.tap("Start game", "Three 1s", "Bank")
    phone.page.reload()
    phone.scores("Åsa", "1 000")


def test_an_unsent_game_is_saved_as_a_file(open_screen):
    phone = open_screen().ready()
    phone.offline()
    phone.seat("Åsa", "Bo")
    phone.tap("Start game", "Three 1s", "Bank", "Die 5", "Next throw")
    phone.menu("Home")
    with phone.page.expect_download() as download:
        phone.tap("Save as a file")
    (audit,) = read_games(download.value.path().read_bytes(), Rules())
    assert (audit.findings, totals(audit.history)) == ([], {"Åsa": 1000, "Bo": 0})
    assert download.value.suggested_filename.endswith("åsa-bo.json")


def test_what_needs_the_server_says_so_in_place(open_screen, server, api):
    phone = open_screen(plain_http_url(server) + api.start()).ready()
    phone.offline()
    for path in (["Players", "Add or remove players, pick colours"], ["Save", "PDF"], ["Share"]):
        phone.menu(*path)
        phone.toasts(NEEDS_SERVER)
    phone.tap("Menu", "Settings", phone.page.get_by_role("switch", name="Coach"))
    phone.toasts(NEEDS_SERVER)
    phone.menu("Home")
    phone.seat("Eva")
    phone.tap("House rules")
    phone.toasts(NEEDS_SERVER)
    phone.seat("")
    phone.tap("Start game")
    phone.shows("Type the players’ names")
    phone.seat("Eva", "eva")
    phone.tap("Start game")
    phone.shows("is already at the table")


def test_the_phone_fills_in_the_same_markup_as_the_server(open_screen, api):
    game = api.start("Åsa", "Bo", "Cai", "Dag", "Eva")
    api.play(game, "total=1000", *["zilch"] * 11, {"do": "leave", "player": 4}, "total=9000", ">15")
    api.play(game, {"do": "correct", "turn": 1, "play": "total=1100"})
    phone = open_screen(game).ready()
    server_drawn = open_screen(game, java_script_enabled=False).page

    def markup(page, part):
        # The phone's links name a turn by its number, until the server's page has opened.
        drawn = re.sub(r"\?is=-?\d+", "", page.locator(part).inner_html())
        return re.sub(r"\s*([<>])\s*", r"\1", " ".join(drawn.split()))

    phone.offline()
    for path, part in [("sheet/", "table"), ("rules/", "#rulebook")]:
        phone.menu("Score sheet") if part == "table" else phone.open_rules()
        server_drawn.goto(game + path)
        assert markup(phone.page, part) == markup(server_drawn, part)
        phone.page.go_back()
    server_drawn.goto(game)
    for part in (".sides", "#round", "#status h1", "#remark", "#aside"):
        assert markup(phone.page, part) == markup(server_drawn, part)


@pytest.mark.parametrize("response", [{"status": 404}, {"status": 200}, {"status": 502}])
def test_a_proxy_or_a_wifi_login_page_counts_as_no_connection(open_screen, api, response):
    game = api.start()
    phone = open_screen(game).ready()
    phone.page.wait_for_function("() => navigator.serviceWorker.controller")
    phone.page.context.route("**", lambda route: route.fulfill(body="<h1>Log in</h1>", **response))
    phone.tap("Three 1s", "Bank")
    phone.shows("No connection · 1 change isn’t sent yet")
    for _ in range(2):
        phone.page.reload()
        phone.scores("Åsa", "1 000")
    phone.page.context.unroute("**")
    phone.sent()
    assert api.revision(game) == 1


def test_a_lost_response_scores_once(open_screen, server, api):
    game = api.start()
    phone = open_screen(game, service_workers="block")

    def lose_the_response(route):
        route.fetch()
        route.abort()

    phone.page.route("**/sync/", lose_the_response)
    phone.tap("Three 1s", "Bank")
    phone.shows("1 change isn’t sent yet")
    phone.page.reload()
    phone.page.unroute_all(behavior="ignoreErrors")
    phone.sent()
    assert api.revision(game) == 1


def test_other_apps_cookies_and_lost_ones_do_no_harm(open_screen, server, api):
    game = api.start()
    phone = open_screen(game)
    phone.page.context.clear_cookies()
    phone.page.context.add_cookies([{"name": "ds_csrftoken", "value": "x", "url": server.url}])
    phone.tap("Zilch", "Menu", "Settings", phone.page.get_by_role("switch", name="Coach"))
    phone.shows("Throw the dice")
    assert api.revision(game) == 1


def test_without_storage_play_goes_on_and_the_risk_is_named(open_screen, api):
    game, phone = api.start(), open_screen()
    phone.page.add_init_script("Storage.prototype.setItem = () => { throw new Error('full') }")
    phone.page.goto(game)
    phone.offline()
    phone.tap("Zilch")
    phone.shows("This phone cannot store the game")
    phone.offline(False)
    phone.sent()
    assert api.revision(game) == 1


@pytest.mark.parametrize("missing", ["nothing", "**/shell/", "**/main.*"])
def test_start_tapped_twice_on_a_slow_network_is_one_game(open_screen, missing):
    phone, held = open_screen(service_workers="block", fake_clock=True), []
    phone.page.route(missing, lambda route: route.abort())
    phone.page.reload()
    if missing == "nothing":
        phone.ready()
    phone.seat("Åsa", "Bo")

    def hold_the_response(route):
        if route.request.method != "POST" or len(held) > 1:
            return route.fallback()
        return held.append((route, route.fetch(max_redirects=0)))

    phone.page.route("**", hold_the_response)
    box = phone.button("Start game").bounding_box()
    # Click through DevTools, since Playwright's own tap waits for a navigation to begin.
    devtools = phone.page.context.new_cdp_session(phone.page)
    at = {"x": box["x"] + box["width"] - 20, "y": box["y"] + 20, "button": "left", "clickCount": 1}

    def click():
        for kind in ("mousePressed", "mouseReleased"):
            devtools.send("Input.dispatchMouseEvent", at | {"type": kind})

    if missing == "**/main.*":  # without scripts, the browser posts the form twice
        for count in (1, 2):
            click()
            phone.wait_until(lambda count=count: len(held) == count)
    else:
        with phone.clock_paused():
            for _ in range(2):
                click()
                phone.advance_clock(1400)
                phone.wait_until(lambda: held)
    route, response = held[-1]
    held.append(None)
    route.fulfill(response=response)
    phone.shows("Åsa")
    phone.page.unroute_all(behavior="ignoreErrors")
    assert phone.page.request.get("/games/").text().count("data-secret=") == 1


def test_back_finds_the_names_that_were_typed(open_screen):
    phone = open_screen().ready()
    phone.seat("Åsa", "Bo", "Cai", "Dag", "Eva")
    phone.link("Rules")
    phone.page.wait_for_selector("main[data-page=rules]")
    phone.page.go_back()
    expect(phone.page.get_by_role("textbox", name="Player 5")).to_have_value("Eva")


def test_a_second_tap_on_start_enters_nothing(open_screen):
    phone = open_screen(fake_clock=True).ready()
    phone.seat("Åsa", "Bo")
    with phone.clock_paused():
        phone.start()
        phone.advance_clock(1400)
        phone.tap_without_waiting("Zilch")
    phone.shows("Åsa’s turn 6 dice")


def test_going_back_to_the_dice_gives_up_a_slow_page(open_screen, api):
    phone, slow = open_screen(api.start(), service_workers="block"), []
    phone.page.route("**/players/", lambda route: slow.append(route))
    with phone.finishing_requests():
        phone.menu("Players", "Add or remove players, pick colours")
        phone.tap("Die 1")
        phone.wait_until(lambda: slow)
        slow[0].continue_()
    phone.turn_is("100")


def test_the_sheet_s_undo_works_without_the_server(open_screen, api):
    phone = open_screen(api.play(api.start(), "total=1000", "zilch")).ready()
    phone.offline()
    phone.menu("Score sheet")
    phone.tap("Undo Bo’s zilch")
    expect(phone.button("Undo Åsa")).to_be_visible()
