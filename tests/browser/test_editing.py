"""Editing turns from the scoreboard, the menu, and the sheet beside the pad."""

import re

import pytest
from playwright.sync_api import expect

THREE = ("Åsa", "Bo", "Cai")


@pytest.fixture
def game(api):
    return api.play(api.start(*THREE), "total=1000", "total=1100", "total=1200", "total=400")


def test_a_turn_is_three_taps_from_the_pad_and_is_edited_with_no_network(open_screen, api, game):
    phone = open_screen(game).ready()
    phone.offline()
    phone.dice("15")
    phone.take_tap_count()
    phone.tap("Åsa", "Round 2, Åsa", "Edit")
    assert phone.take_tap_count() == 3
    expect(phone.button("Confirm")).to_be_disabled()
    phone.dice("666")
    phone.tap("Bank 600")
    phone.shows("Åsa 1 400 → 1 600")
    phone.tap("Confirm")
    phone.scores("Åsa", "1 600")
    phone.turn_is("150")
    phone.offline(False)
    phone.sent()
    assert api.turns(game)[3] == ">666 bank"


def test_typed_points_need_no_bank_and_cancel_changes_nothing(open_screen, api, game):
    phone = open_screen(game)
    phone.tap("Åsa", "Round 1, Åsa", "Edit", "Zilch")
    phone.shows("1 later turn no longer counts")
    phone.tap("Cancel", "Åsa", "Round 2, Åsa", "Edit", "Type points", "650", "Confirm")
    phone.scores("Åsa", "1 650")
    phone.sent()
    assert api.revision(game) == 5


def test_a_refused_number_can_be_confirmed_once_it_is_put_right(open_screen, game):
    phone = open_screen(game)
    phone.tap("Åsa", "Round 2, Åsa", "Edit", "Type points")
    phone.page.keyboard.type("657b")
    phone.shows("A turn can’t score 657")
    phone.page.keyboard.press("Backspace")
    phone.page.keyboard.type("0")
    phone.tap("Confirm")
    phone.scores("Åsa", "1 650")


@pytest.mark.parametrize(
    ("taps", "effect", "turns"),
    [
        (["Åsa", "Round 2", "Remove"], "Åsa 1 400 → 1 000", [1000, 1100, 1200]),
        (["Bo", "Round 1", "Remove"], "Bo 1 100 → 0", [1000, "skip", 1200, 400]),
        (["Cai", "Round 1", "It was entered twice"], "Cai 1 200 → 0", [1000, 1100, "skip"]),
        (["Bo", "Round 1", "Give it", "Cai"], "Cai 1 200 → 1 100", [1000, 1200, 1100, 400]),
        (["Åsa", "Round 2", "Give it", "Bo"], "Bo 1 100 → 1 500", [1000, 1100, 1200, "skip", 400]),
        (["Åsa", "Their turn now"], "Skipped: Bo and Cai", [1000, 1100, 1200, 400, "skip", "skip"]),
    ],
)
def test_each_change_shows_its_effect_and_is_one_undo(open_screen, api, game, taps, effect, turns):
    phone, before = open_screen(game), api.turns(game)
    phone.tap(taps[0])
    dialog = phone.page.get_by_role("dialog")
    phone.tap(*(dialog.get_by_role("button", name=re.compile(f"^{name}")) for name in taps[1:]))
    expect(dialog).to_contain_text(effect)
    phone.tap("Confirm")
    phone.sent()
    after = [turn if turn == "skip" else f"total={turn}" for turn in turns]
    assert api.turns(game) == after
    for undoing, expected in ((["Undo"], before), (["Menu", "Redo"], after)):
        phone.tap(*undoing)
        phone.sent()
        assert api.turns(game) == expected


def test_the_turn_under_way_goes_with_the_dice(open_screen, api, game):
    phone = open_screen(api.play(game, ">555"))
    phone.dice("1")
    phone.tap("Cai", "Their turn now", "Confirm", "Bank 600")
    phone.scores("Cai", "1 800")


@pytest.mark.parametrize("change", [{"point_scale": 10}, {"dice": 5}])
def test_an_edit_ends_when_another_phone_changes_the_rules(open_screen, api, game, change):
    phone = open_screen(game)
    phone.tap("Åsa", "Round 2, Åsa", "Edit", "Type points", "5")
    api.play(game, {"do": "change_rules", "rules": {"preset": "classic"} | change})
    phone.shows("From another phone: The rules were changed. Cleared from your pad: 5.")
    expect(phone.button("Confirm")).to_be_hidden()
    phone.turn_is("0")


def test_an_edit_survives_another_phone_s_turn_but_not_its_edit(open_screen, api, game):
    phone = open_screen(game)
    phone.tap("Åsa", "Round 2, Åsa", "Edit", "Three 6s")
    with phone.finishing_requests():
        api.play(game, "total=300")
        phone.wait_until(
            lambda: "1\xa0400" in phone.page.locator(".sides li b").nth(1).text_content()
        )
    expect(phone.button("Bank 600")).to_be_enabled()
    api.play(game, {"do": "correct", "turn": 4, "play": "zilch"})
    phone.shows("From another phone: Round 2, Åsa: edited")
    phone.turn_is("0")


def test_a_finished_game_can_be_edited_too(open_screen, api):
    phone = open_screen(api.play(api.start(), "total=10000", "total=1000"))
    phone.tap("Bo", "Round 1, Bo", "Edit", "Type points")
    phone.page.keyboard.type("11000")
    phone.shows("Bo wins with 11 000")
    phone.tap("Confirm")
    expect(phone.button("Rematch")).to_be_visible()


def test_the_menu_has_at_most_twelve_controls(open_screen, game):
    phone = open_screen(game)
    phone.tap("Menu")
    assert 5 < phone.page.locator("#menu :is(a, button, input):visible").count() <= 12


def test_on_a_laptop_the_sheet_stands_beside_the_pad(open_screen, game):
    phone = open_screen(game, viewport={"width": 1280, "height": 720})
    sheet = phone.page.get_by_role("region", name="Score sheet")
    phone.tap("Zilch")
    expect(phone.button("Round 2, Bo: zilch")).to_be_in_viewport()
    pad = phone.page.locator("#pad").bounding_box()
    assert sheet.bounding_box()["x"] >= pad["x"] + pad["width"]
    phone.tap("Round 1, Cai", "Edit")
    phone.shows("Round 1, Cai: was 1 200")


def test_names_that_begin_alike_show_where_they_differ(open_screen, api):
    names = [f"Great-grandmother Margareta {last}" for last in ("Berg", "Dahl")]
    phone = open_screen(api.start(*names))
    for last in ("Berg", "Dahl"):
        end = phone.page.locator(".sides").get_by_text(last, exact=True)
        expect(end).to_be_in_viewport(ratio=0.9)
        assert end.evaluate("(e) => e.scrollWidth <= e.clientWidth + 1")


def test_a_penalty_before_being_in_is_switched_off_for_this_game_and_later_ones(open_screen, api):
    game = api.play(api.start("Ulf", "Vera"), *["zilch"] * 4)
    phone = open_screen(game).ready()
    phone.shows(re.compile("not in yet.*●●○", re.S))
    phone.offline()
    phone.tap("Zilch")
    phone.scores("Ulf", "−500")
    phone.tap("Turn that penalty off")
    phone.scores("Ulf", "0")
    phone.offline(False)
    phone.sent()
    assert api.sheet(game)["rules"]["penalty_before_opening"] is False
    for names, penalties in ((("Vera", "Ulf"), False), (("Xia", "Yan"), True)):
        phone.menu("Home")
        phone.choose_rules("Classic")
        phone.seat(*names)
        phone.start()
        phone.sent()
        assert api.sheet(phone.game)["rules"]["penalty_before_opening"] is penalties
        expect(phone.button("Turn them back on")).to_have_count(0 if penalties else 1)
