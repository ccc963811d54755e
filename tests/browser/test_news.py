"""What a phone says when another has changed the rules, a total, or a turn that it entered."""

import pytest
from playwright.sync_api import expect

TO_TENTHS = {"do": "change_rules", "rules": {"preset": "tysiac"}}


def test_a_typed_number_does_not_outlive_a_change_of_scale(open_screen, api):
    game = api.play(api.start(rules="farkle"), "total=600", "zilch")
    phone = open_screen(game)
    phone.tap("Type points", "3", "5", "0")
    api.play(game, TO_TENTHS)
    phone.scores("Åsa", "60")
    phone.turn_is("0")


def test_a_phone_that_banked_offline_hears_of_the_new_rules_and_not_of_its_own_turn(
    open_screen, api
):
    game = api.start(rules="farkle")
    phone = open_screen(game).ready()
    phone.offline()
    phone.tap("Type points", "6", "0", "0", "Bank 600")
    api.play(game, TO_TENTHS)
    phone.offline(False)
    phone.scores("Åsa", "60")
    phone.shows("From another phone: The rules were changed.")
    # Had it taken its own 60 for another phone's, it would ask whether Bo's is the same.
    phone.tap("6", "0", "Bank 60")
    phone.scores("Bo", "60")


def test_an_adjustment_does_not_outlive_a_change_of_scale(open_screen, api):
    game = api.play(api.start(rules="farkle"), "total=600", "zilch")
    phone = open_screen(game)
    phone.tap("Menu", "Players", "Add or take off points")
    points = phone.page.get_by_role("textbox", name="Points")
    points.fill("500")
    api.play(game, TO_TENTHS)
    expect(phone.page.get_by_role("dialog")).to_contain_text("The rules were changed")
    expect(points).to_be_empty()
    expect(phone.button("Confirm")).to_be_disabled()
    points.fill("50")
    phone.shows("Åsa 60 → 110")


@pytest.fixture
def game(api):
    return api.play(api.start("Åsa", "Bo", "Cai", rules="farkle"), "total=500", "total=300")


@pytest.fixture
def offline_phone(open_screen, game):
    """A phone that has banked 400 for Cai and 350 for Åsa, and not sent them."""
    phone = open_screen(game).ready()
    phone.offline()
    phone.tap("Type points", "4", "0", "0", "Bank 400", "3", "5", "0", "Bank 350")
    return phone


def test_a_conflict_is_in_one_scale_and_the_other_phone_hears_what_it_lost(
    offline_phone, open_screen, api, game
):
    other = open_screen(api.play(game, TO_TENTHS, "total=600"))
    other.scores("Cai", "60")
    offline_phone.offline(False)
    mine = offline_phone.page.locator("[data-version=mine] li")
    expect(mine).to_have_text(["Round 1: Cai +40"])
    offline_phone.tap("Use this phone")
    other.shows("From another phone: Undone: Cai’s 60 · Cai +40 · Åsa +35.")


def test_a_phone_that_comes_back_hears_of_an_edit(offline_phone, api, game):
    api.play(game, {"do": "correct", "turn": 1, "play": "total=700"})
    offline_phone.offline(False)
    offline_phone.shows("From another phone: Round 1, Åsa: edited, was 500.")
    offline_phone.scores("Åsa", "1 050")


def test_a_change_of_rules_is_not_hidden_by_the_turns_after_it(open_screen, api, game):
    phone = open_screen(game).ready()
    phone.offline()
    api.play(game, TO_TENTHS, "total=400", "total=350")
    phone.offline(False)
    phone.shows("From another phone: The rules were changed · Åsa +35.")


@pytest.mark.parametrize("is_watching", [False, True])
def test_an_open_sheet_says_when_the_game_has_gone_on(open_screen, api, game, is_watching):
    phone = open_screen(f"{api.watch_link(game) if is_watching else game}sheet/").ready()
    notice = phone.page.get_by_text("The game has just changed.")
    with phone.finishing_requests():
        expect(notice).to_be_hidden()
    api.play(game, "total=750")
    phone.link("Show the new score")
    phone.shows("750")
    expect(notice).to_be_hidden()
