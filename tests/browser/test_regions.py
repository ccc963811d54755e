"""The phone's scripts write numbers and dates as the server does for the browser's region."""

import pytest
from playwright.sync_api import expect


@pytest.mark.parametrize(
    ("locale", "points", "day"),
    [
        ("en-US", "1,050", "Sep 3, 2026"),
        ("en-GB", "1,050", "3 Sep 2026"),
        ("en-DE", "1.050", "3 Sep 2026"),
        ("sv-SE", "1 050", "3 sep. 2026"),
    ],
)
def test_the_phone_and_the_server_write_the_same(open_screen, api, locale, points, day):
    game = api.play(api.start(), "total=1050", {"do": "set_date", "date": "2026-09-03"})
    phone = open_screen(game, locale=locale).ready()
    phone.shows(points)
    for offline in (False, True):
        phone.page.goto(game)
        phone.ready().offline(offline)
        phone.page.locator(f"a[href='{game}sheet/']").first.dispatch_event("click")
        sheet = phone.page.locator("main[data-page=sheet]")
        expect(sheet).to_contain_text(points)
        expect(sheet.locator("header").first).to_contain_text(day)
        expect(sheet).not_to_contain_text("2026-09-03")
        assert (sheet.get_attribute("data-filled-here") is not None) == offline


def test_watchers_of_one_game_each_get_their_own_region(open_screen, api):
    game = api.start()
    totals = {"en-US": "1,050", "en-DE": "1.050", "en": "1 050"}
    watchers = {locale: open_screen(api.watch_link(game), locale=locale) for locale in totals}
    api.play(game, "total=1050")
    for locale, total in totals.items():
        watchers[locale].scores("Åsa", total)


@pytest.mark.parametrize("typed", ["1,050", "1.050", "1 050", "1’050"])
def test_any_regions_number_can_be_typed(open_screen, typed):
    phone = open_screen("/check/?dice=1115", locale="en-DE").ready()
    phone.offline()
    phone.page.locator("[name=claim]").fill(typed)
    phone.shows("1.050 is right")


def test_a_voice_gets_numbers_without_separators(open_screen, api):
    phone = open_screen(api.start(), locale="en-DE")
    phone.page.evaluate("() => { speechSynthesis.speak = ({ text }) => (window.said = text) }")
    phone.tap("Menu", "Settings", phone.page.get_by_label("Read scores aloud"))
    phone.page.keyboard.press("Escape")
    phone.tap("Three 1s", "Bank 1.000")
    phone.page.wait_for_function("() => window.said?.includes('+1000')")
