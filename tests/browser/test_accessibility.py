"""Every page passes axe and fits small screens, and a game can be played by keyboard."""

import re

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.support.layout import BROKEN_WORDS
from tests.support.running import ApiClient

NAMES = (
    "Maximiliana Wolfeschlegelsteinhausenberg",
    "Bo",
    "Łukasz",
    "Владимир",
    "李明",
    "محمد",
    "🎲",
    "Åsa",
)
CUT_OFF = """() => [...document.querySelectorAll("button, .button, h1, h2, p, dd, label, .sides b")]
    .filter((e) => e.checkVisibility() && e.clientWidth > 1 && !e.closest(".unseen"))
    .filter((e) => e.scrollWidth > e.clientWidth + 2
        || (e.closest(".scroll, #known") ?? e).getBoundingClientRect().right > innerWidth + 1)
    .map((e) => e.outerHTML.slice(0, 120))"""


@pytest.fixture(scope="module")
def every_page(server):
    """A generator that visits each page and each state of the play screen, and yields its name."""
    api = ApiClient(server)
    game = api.play(api.start(*NAMES), *["111246>111 bank", "223466"] * 12, "total=9000", ">1")
    api.post(f"{game}turn/1/correct/", revision=26, confirm="", play="total=1100", note="misread")
    api.post(f"{game}coach/switch/", coach="on")
    over = api.play(api.start(), "111246>111 346", "total=10000", "zilch")
    inside = "sheet/ turn/3/ turn/3/correct/?play=zilch turn/3/remove/ players/ end/ delete/ share/"
    club = api.create_club(*NAMES, name=NAMES[0])
    api.send(f"{club}settings/seasons/", name=NAMES[0], first="2020-01-01", last="2999-01-01")
    night = api.create_night(club, [*NAMES, "Eva"], rules="farkle,rounds:1")
    api.send(f"{night}start/", number=1)
    api.play(api.game_at_table(night, 1), "total=10000", "zilch", "zilch")
    api.play(api.game_at_table(night, 2), "total=650")
    api.send(f"{night}draw/", number=2)
    ended = api.create_night(club, NAMES[:4], rules="farkle,rounds:1", games=1)
    api.send(f"{ended}start/", number=1)
    api.play(api.game_at_table(ended, 1), "total=10000", "total=900", "total=800", "zilch")
    api.send(f"{api.start(*NAMES)}delete/")
    member = re.search(r"members/\d+/", api.get(club).text)[0]
    club_game = re.findall(r"games/\d+/", api.get(f"{club}games/").text)[-1]
    in_club = ("", "start/", "members/", member, "games/", "games/add/", club_game, "share/")
    paths = [
        *("/clubs/", *(club + path for path in (*in_club, "settings/", "nights/", "nights/new/"))),
        *(night + path for path in ("", "game/1/table/2/", "tv/", "tv/?show=standings")),
        *(ended, f"{ended}tv/", f"{api.table_card_link(ended, 1)}next/", f"{club}games/?q=zzz"),
        api.table_card_link(night, 1),
        *("/", "/setup/", "/rules/", "/games/", "/games/records/", "/import/", "/nothing"),
        *("/games/?q=nobody", "/games/?unfinished=1", "/games/records/player/?name=Bo"),
        *("/household/", api.household_link(), "/open/", "/games/deleted/", "/?deleted=game"),
        *("/check/", "/check/?dice=124555&claim=650", "/check/?throw=124555&throw=136"),
        *(game + path for path in [*inside.split(), "rules/change/", "camera/"]),
        *(over, f"{over}story/", api.watch_link(game), api.watch_link(over)),
        *("/practice/", game),
    ]

    def visit(page):
        page.context.add_cookies([{"name": "browser", "value": "b" * 22, "url": server.url}])
        for path in paths:
            page.goto(path)
            page.wait_for_selector("h1", state="attached")
            page.evaluate("document.querySelectorAll('details').forEach((d) => (d.open = true))")
            yield path
            if path.endswith(("/players/", "?name=Bo")):
                page.click(".look-badge")
                page.wait_for_selector(".look-picker")
                yield f"{path} with the look picker"
        page.keyboard.type("12455")
        yield "dice"
        page.keyboard.type("t1150")
        yield "total"
        page.click("[data-menu]")
        yield "menu"
        for panel in ("players", "end", "save", "settings"):
            page.click(f"[data-open-panel={panel}]")
            yield f"menu {panel}"
            page.click("[data-open-panel='']")
        page.keyboard.press("Escape")
        page.click("[data-help]")
        yield "how to play"
        page.keyboard.press("Escape")
        page.click("[data-side='0']")
        for view, next_tap in (("turns", ".turn"), ("a turn", ".primary")):
            page.wait_for_selector("#turns [data-fill] [aria-disabled=false]")
            yield view
            page.locator(f"#turns {next_tap}").first.click()
        yield "editing"
        page.goto(game)
        page.wait_for_selector("html[data-shell]")
        page.context.set_offline(True)
        page.wait_for_selector("[data-key=zilch][aria-disabled=false]").click()
        page.wait_for_selector("#sync-status")
        yield "offline"
        for path in ("sheet/", "rules/", "check/?dice=155&claim=300", "share/", "../../"):
            page.evaluate("(path) => history.pushState(null, '', path)", game + path)
            page.evaluate("dispatchEvent(new PopStateEvent('popstate'))")
            page.wait_for_selector("main[data-filled-here]:not([data-page=play])")
            page.wait_for_selector("body:not(.loading)")
            yield f"offline {path}"
        other_phone = ApiClient(server)  # the first one's connection has been idle for too long
        other_phone.play(game, "total=1000")
        page.context.set_offline(False)
        page.click(f"#unsent [href='{game}']")
        page.wait_for_selector("#choice [data-choice=mine][aria-disabled=false]")
        yield "conflict"
        page.click("[data-choice=theirs]")
        other_phone.play(game, {"do": "undo"})
        page.goto("/import/")
        sheet = {"name": "a.csv", "mimeType": "text/csv", "buffer": b"A,B\n1000,950\n"}
        page.set_input_files("[type=file]", sheet)
        page.wait_for_selector(".verdict")
        yield "preview"

    return visit


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_axe_finds_nothing(open_screen, every_page, scheme):
    page, axe = open_screen(color_scheme=scheme, reduced_motion="reduce").page, Axe()
    found = [
        (where, violation["id"], violation["nodes"][0]["html"][:120])
        for where in every_page(page)
        for violation in axe.run(page).response["violations"]
    ]
    assert found == []


@pytest.mark.parametrize(
    ("width", "height", "size", "language"),
    [
        (320, 568, 100, "en"),
        (360, 640, 200, "en"),
        (640, 360, 100, "en"),
        *((320, 568, 100, language) for language in ("sv", "de", "fr", "es", "pl")),
        (360, 640, 200, "nb"),
    ],
)
def test_nothing_is_cut_off(open_screen, every_page, width, height, size, language):
    viewport = {"width": width, "height": height}
    phone = open_screen(viewport=viewport, locale=language, reduced_motion="reduce")
    page, found = phone.page, []
    for where in every_page(page):
        page.evaluate(f"document.documentElement.style.fontSize = '{size}%'")
        phone.wait_for_layout()
        found += [(where, element) for element in page.evaluate(CUT_OFF)]
        if size == 100:
            found += [(where, f"broken: {word}") for word in page.evaluate(BROKEN_WORDS)]
        if page.evaluate("document.documentElement.scrollWidth") > width:
            found.append((where, "the page scrolls sideways"))
    assert not found, "\n".join(map(str, found))


def test_a_whole_game_by_keyboard_with_each_result_announced(open_screen):
    phone = open_screen("/?rules=classic,target:1000")
    page, keys = phone.page, phone.page.keyboard
    page.evaluate("() => { speechSynthesis.speak = ({ text }) => (window.said = text) }")

    def tab_to(control):
        for _ in range(40):
            if control.evaluate("(control) => control === document.activeElement"):
                return
            keys.press("Tab")
        pytest.fail("Tab never gets there")

    tab_to(page.get_by_role("textbox", name="Player 1"))
    keys.type("Åsa\nBo\n\n")
    phone.shows("Åsa’s turn 6 dice")
    tab_to(phone.button("Menu"))
    keys.press("Enter")
    tab_to(phone.button("Settings"))
    keys.press("Enter")
    tab_to(page.get_by_label("Read scores aloud"))
    keys.press("Space")
    keys.press("Escape")
    keys.type("111234")
    tab_to(phone.button("Bank"))
    keys.press("Enter")
    expect(page.locator("#spoken")).to_contain_text("Åsa +1 000. Final round! Bo")
    assert page.evaluate("window.said").startswith("Åsa +1000. Final round! Bo")
    expect(phone.button("Bank")).to_be_focused()
    expect(phone.button("Zilch")).to_be_enabled()
    keys.press("z")
    expect(page.locator("#spoken")).to_contain_text("Åsa wins")
    expect(page.locator("#status")).to_be_focused()
    tab_to(phone.button("Rematch"))


def test_two_phones_follow_one_game_in_two_languages(open_screen, api):
    game = api.start()
    swede, norwegian = open_screen(game, locale="sv-SE"), open_screen(game, locale="nn-NO")
    swede.tap("Tärning 1", "Nästa kast · 5")
    swede.shows("kastar 5 tärningar")
    norwegian.shows("kaster 5 terninger")
    norwegian.tap("Meny", "Innstillinger", "English")
    norwegian.shows("’s turn 5 dice")
