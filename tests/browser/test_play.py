"""The pad, and how many taps each task takes on it."""

import re

import pytest
from playwright.sync_api import expect


def test_a_whole_game_within_the_tap_counts(open_screen, api):
    phone = open_screen()
    for seat, name in enumerate(["Åsa", "Bo", "Cai"], start=1):
        phone.tap(phone.page.get_by_role("textbox", name=f"Player {seat}"))
        phone.page.keyboard.type(name)
    phone.tap("Start game")
    assert phone.take_tap_count() == 4
    for _ in range(3):
        phone.dice("111")
        phone.tap("Bank 1 000")
    phone.take_tap_count()

    phone.dice("1555")
    phone.tap("Next throw · 2", "Die 1", "Bank 700")
    phone.shows("Åsa +700")
    assert phone.take_tap_count() == 5
    phone.dice("124555" + "13")
    phone.tap("Bank 700")
    phone.scores("Bo", "1 700")
    assert phone.take_tap_count() == 7
    phone.tap("Zilch")
    phone.shows("Cai: zilch")
    assert phone.take_tap_count() == 1
    phone.tap("Type points")  # once: the phone remembers it
    phone.take_tap_count()
    phone.tap("6", "5", "0", "Bank 650")
    phone.scores("Åsa", "2 350")
    assert phone.take_tap_count() == 4
    phone.tap("Undo")
    phone.scores("Åsa", "1 700")
    phone.take_tap_count()
    phone.tap("650", "Bank 650")
    phone.scores("Åsa", "2 350")
    assert phone.take_tap_count() == 2

    phone.page.reload()
    phone.tap("9", "0", "00", "This turn: 9 000")
    phone.shows("9 750 more to pass Bo")
    phone.tap("Zilch", "Zilch")
    phone.shows("Bo wins with 10 700")
    phone.tap("Undo")
    phone.shows("8 400 more to pass Bo")
    phone.tap("Menu", "Redo")
    phone.take_tap_count()
    phone.tap("Rematch")
    phone.shows("Bo’s turn 6 dice")
    assert phone.take_tap_count() == 1

    phone.menu("Home")
    phone.take_tap_count()
    resume = phone.page.get_by_role("link", name="Play on")
    expect(resume).to_be_in_viewport(ratio=1)
    phone.tap(resume)
    phone.shows("Bo’s turn 6 dice")
    assert phone.take_tap_count() == 1
    phone.page.goto("/")  # a name lies under the menu's Home, so would count as a double tap
    phone.tap(
        *(phone.page.get_by_role("button", name=name, exact=True) for name in ("Cai", "Åsa", "Bo"))
    )
    phone.tap("Start game")
    phone.shows("Cai’s turn 6 dice")
    assert phone.take_tap_count() == 4


def test_keys_never_move_and_the_page_never_scrolls(open_screen, api):
    game = api.start(*(f"Player {n} with a name of forty letters." for n in range(20)))
    phone = open_screen(game)

    def key_positions():
        assert phone.page.evaluate("document.documentElement.scrollHeight") == 640
        expect(phone.page.locator(".sides [aria-current]")).to_be_in_viewport(ratio=0.9)
        for key in phone.page.locator("#pad button:visible").all():
            assert min(key.bounding_box()["width"], key.bounding_box()["height"]) >= 44
        return [
            phone.button(name).bounding_box() for name in ("Undo", "Zilch", "Next throw", "Bank")
        ]

    assert phone.button("Die 6").locator("i").bounding_box()["width"] >= 44
    first, die = key_positions(), phone.button("Die 6").bounding_box()
    api.play(game, *["zilch"] * 54, "total=10000")
    phone.tap("Go on with")
    api.post(f"{game}coach/switch/", coach="on")
    phone.tap("Throw the dice")
    phone.shows("Chance to win: <0.1%")
    phone.dice("111555")
    phone.wait_for_animations()
    assert (key_positions(), phone.button("Die 6").bounding_box()) == (first, die)
    phone.tap("Type points")
    phone.wait_for_animations()
    assert key_positions() == first


def test_the_pad_says_what_matters(open_screen, api):
    phone = open_screen(api.start())
    phone.dice("124555")
    expect(phone.button("Bank")).to_be_disabled()
    phone.shows("400 more to get on the board")
    expect(phone.button("Three 1s")).to_be_disabled()
    phone.tap("Keep 150", "Next throw · 4")
    phone.dice("2346")
    phone.shows("Nothing scores. Tap Zilch")
    expect(phone.button("Die 1")).to_be_disabled()
    phone.tap("Erase", "Die 1", "Next throw · 3")
    phone.dice("222")
    phone.tap("Next throw · 6")
    phone.shows("Hot dice: throw all 6")
    phone.turn_is("450")


@pytest.mark.parametrize("pause", [0, 250])
def test_a_double_tap_never_zilches_the_next_player(open_screen, api, pause):
    game = api.start()
    phone = open_screen(game, fake_clock=True)
    expect(phone.button("Zilch")).to_be_enabled()
    with phone.clock_paused():
        phone.tap_without_waiting("Zilch")
        phone.advance_clock(pause)
        phone.tap_without_waiting("Zilch")
    expect(phone.button("Zilch")).to_be_enabled()
    phone.sent()
    assert api.revision(game) == 1


def test_reload_and_back_resume_mid_throw(open_screen, api):
    phone = open_screen(api.start())
    phone.dice("124555" + "1")
    phone.turn_is("700")
    phone.page.reload()
    expect(phone.button("Bank 700")).to_be_visible()
    phone.open_rules()
    phone.shows("Good to know")
    phone.page.go_back()
    expect(phone.button("Bank 700")).to_be_visible()


def test_undo_clears_the_pad_and_a_double_tap_goes_no_further(open_screen, api):
    game = api.play(api.start(), "total=1000")
    phone = open_screen(game, fake_clock=True)
    phone.tap("Die 1", "Die 5")
    with phone.clock_paused():
        phone.tap("Undo")
        phone.tap_without_waiting("Undo")
    expect(phone.button("Undo")).to_be_enabled()
    phone.turn_is("0")
    assert api.revision(game) == 1


def test_enter_banks_whichever_key_was_clicked_last(open_screen, api):
    phone = open_screen(api.start())
    phone.button("Zilch").click()
    phone.shows("Åsa: zilch")
    phone.page.keyboard.type("111\n")
    phone.scores("Bo", "1 000")


def test_dice_wait_behind_the_keypad_and_are_not_banked_there(open_screen, api):
    phone = open_screen(api.start())
    phone.tap("Three 1s", "Type points")
    expect(phone.button("Bank")).to_be_disabled()
    phone.tap("1 050", "Tap dice", "Bank 1 000")
    phone.scores("Åsa", "1 000")


def test_a_refused_total_is_kept_and_explained_until_it_is_changed(open_screen, api):
    phone = open_screen(api.start(rules="farkle"))
    phone.tap("Type points")
    phone.page.keyboard.type("137b")
    phone.shows("A turn can’t score 137")
    expect(phone.button("Bank 137")).to_be_visible()
    phone.page.keyboard.press("Backspace")
    expect(phone.page.locator("#notice")).not_to_contain_text("137")


def test_tapping_a_thrown_die_changes_the_keep(open_screen, api):
    phone = open_screen(api.start(rules="farkle"))
    phone.dice("512455")
    phone.tap("Thrown 1", phone.button("Thrown 5").first, "Bank 100")
    phone.scores("Åsa", "100")


def test_the_coach_marks_the_best_keep(open_screen, api):
    phone = open_screen(api.start(rules="farkle"))
    phone.tap("Menu", "Settings", phone.page.get_by_role("switch", name="Coach"), "Close")
    phone.shows("Throw the dice")
    expect(phone.page.locator(".chance")).to_have_text([re.compile(r"^\d\d%$")] * 2)
    phone.dice("122345")
    phone.tap(phone.page.get_by_role("button", name="coach’s pick"))
    figures = re.compile(r"Chance to win: \d+% if you stop, \d+% if you throw · 7.7%\szilch\srisk")
    expect(phone.page.get_by_text(figures)).to_be_hidden()
    phone.tap("Best to throw again")
    phone.shows(figures)
    phone.tap("Undo")
    phone.dice("111552")
    expect(phone.page.get_by_role("button", name="coach’s pick")).to_contain_text("★bank")


def test_a_watching_screen_follows_the_chances(open_screen, api):
    game = api.start()
    chances = open_screen(api.watch_link(game)).page.locator(".chance")
    expect(chances).to_have_text(["53%", "47%"])
    heading = chances.page.get_by_text("Chance to win").bounding_box()
    figure = chances.first.bounding_box()
    assert heading["y"] + heading["height"] <= figure["y"]
    assert 0 <= heading["x"] + heading["width"] - figure["x"] - figure["width"] < figure["width"]
    api.play(game, "total=9900")
    expect(chances).to_have_text([">99%", "<1%"])


def test_correcting_an_old_total_takes_five_taps(open_screen, api):
    game = api.play(api.start(), "total=1000", "zilch", "total=400", "zilch")
    phone = open_screen(f"{game}sheet/")
    phone.link("Round 2, Åsa")
    phone.link("Edit this turn")
    phone.tap("Type points", "650")
    phone.shows("Åsa 1 400 → 1 650")
    phone.tap("Confirm")
    phone.shows("edited, was 400")
    assert phone.take_tap_count() == 5


def test_correcting_with_dice(open_screen, api):
    game = api.play(api.start(), "zilch", "zilch")
    phone = open_screen(f"{game}turn/1/correct/")
    phone.tap("Zilch")
    phone.shows("Nobody’s total changes")
    phone.tap("Undo")
    phone.dice("111234" + "5")
    expect(phone.button("Confirm")).to_be_hidden()
    phone.tap("Bank 1 050", "Confirm")
    phone.link("Round 1, Åsa")
    phone.shows("three 1s (1 000)")


@pytest.mark.parametrize("kind", ["PDF", "CSV", "JSON"])
def test_a_sheet_leaves_in_three_taps(open_screen, api, kind):
    phone = open_screen(api.start())
    phone.tap("Menu", "Save")
    with phone.page.expect_download() as download:
        phone.link(kind)
    assert download.value.suggested_filename.endswith(f"åsa-bo.{kind.lower()}")
