"""What the play screen and the TV show, and that all of it can be seen."""

import pytest
from playwright.sync_api import expect

from tests.support.layout import FAULTS, FIVE, SIZES, TABLES, well_under_way

CUT = """(selector) => [...document.querySelectorAll(selector)]
    .filter((name) => name.scrollWidth > name.clientWidth).map((name) => name.textContent)"""
OUTSIDE_KEEPS = """() => [...document.querySelectorAll("[data-key=keep]:not([hidden])")]
    .filter((key) => [...key.querySelectorAll(".die, b")].some((part) => {
        const [a, b] = [part, key].map((one) => one.getBoundingClientRect());
        return a.left < b.left || a.right > b.right || a.top < b.top || a.bottom > b.bottom;
    })).map((key) => key.dataset.dice)"""
TV = {"viewport": {"width": 1920, "height": 1080}}


def faults_at_each_size(phone):
    page, found = phone.page, []
    for width, height, font_size in [
        *((*size, "") for size in SIZES),
        (320, 568, "200%"),
        (568, 294, "200%"),
        (390, 844, "200%"),
    ]:
        page.set_viewport_size({"width": width, "height": height})
        page.evaluate("(size) => (document.documentElement.style.fontSize = size)", font_size)
        phone.wait_for_layout()
        found += [f"{width}×{height} {font_size}: {fault}" for fault in page.evaluate(FAULTS)]
    return found


@pytest.mark.parametrize(
    ("table", "language"), list(zip(TABLES, ["pl", "sv", "nb", "en", "de"], strict=True))
)
def test_no_total_is_cut_and_no_key_covered(open_screen, api, table, language):
    phone = open_screen(well_under_way(api, table), locale=language, reduced_motion="reduce")
    page = phone.page
    page.keyboard.type("1155")
    found = faults_at_each_size(phone)
    page.keyboard.type("t1250")
    found += faults_at_each_size(phone)
    page.goto(well_under_way(api, table, over=True))
    found += faults_at_each_size(phone)
    assert not found, "; ".join(found)


@pytest.mark.parametrize("dice", ["111555", "11155", "1155"])
def test_each_keep_s_dice_stay_inside_its_button(open_screen, api, dice):
    phone = open_screen(api.start())
    phone.dice(dice)
    for width, height in SIZES:
        phone.page.set_viewport_size({"width": width, "height": height})
        assert phone.page.evaluate(OUTSIDE_KEEPS) == [], width


@pytest.mark.parametrize("size", SIZES)
def test_five_players_are_all_seen_with_their_whole_names(open_screen, api, size):
    viewport = dict(zip(("width", "height"), size, strict=True))
    page = open_screen(well_under_way(api, "5"), viewport=viewport).page
    for name in FIVE:
        expect(page.locator(".sides li", has_text=name)).to_be_in_viewport(ratio=0.95)
    assert page.evaluate(CUT, ".sides bdi, .sides small > *") == []


@pytest.mark.parametrize("over", [False, True])
@pytest.mark.parametrize("table", TABLES)
def test_a_tv_shows_every_side(open_screen, api, table, over):
    tv = open_screen(api.watch_link(well_under_way(api, table, over=over)), **TV)
    tv.wait_for_layout()
    for side in tv.page.locator(".sides li").all():
        expect(side).to_be_in_viewport(ratio=0.98)
    assert tv.page.evaluate(FAULTS) == []


def test_a_tv_says_in_large_letters_that_there_is_no_connection(open_screen, api):
    tv = open_screen(api.watch_link(api.start()), **TV)
    tv.offline()
    expect(tv.page.get_by_text("No connection")).to_have_css("font-size", "64.8px")


def test_one_number_for_the_turn_and_one_obvious_next_tap(open_screen, api):
    phone = open_screen(api.play(api.start(), "total=1000", "skip"))
    highlighted, aside = phone.page.locator(".main .next"), phone.page.get_by_label("Kept dice")
    phone.dice("15")
    expect(highlighted).to_have_accessible_name("Next throw · 4 dice")
    phone.tap("Next throw")
    expect(highlighted).to_have_count(0)
    phone.dice("4443")
    phone.turn_is("550")
    expect(aside).to_have_text("150")
    expect(aside.get_by_role("img")).to_have_accessible_name("1 5")
    expect(highlighted).to_have_text("Bank 550")
    expect(phone.page.locator("#latest")).to_have_text("")
    phone.tap("Die 2")
    expect(highlighted).to_have_text("Zilch")


def test_a_bank_that_is_certain_to_lose_says_so(open_screen, api):
    phone = open_screen(
        api.play(api.start(*FIVE), "skip", "total=9000", *["skip"] * 3, "total=10000")
    )
    phone.shows("1 050 more to pass Grandma Ingrid")
    phone.dice("555")
    phone.shows("550 more to pass Grandma Ingrid")
    expect(phone.button("Bank 500 and lose")).to_be_enabled()
    expect(phone.page.locator(".main .next")).to_have_accessible_name("Next throw · 3 dice")


def test_a_big_moment_is_announced_and_blocks_no_tap(open_screen, api):
    game = api.play(api.start(), ">555 >15 >1")
    phone, tv = open_screen(game), open_screen(api.watch_link(game), **TV)
    phone.page.evaluate(
        """() => {
            navigator.vibrate = () => (window.buzzed = true);
            const tone = OscillatorNode.prototype;
            tone.start = tone.stop = () => (window.rang = true);
        }"""
    )
    phone.tap("Zilch")
    for screen in (phone, tv):
        expect(screen.page.locator("#moment")).to_have_text(
            "Zilch! Åsa misses out on 750 Bo’s turn"
        )
    phone.tap_without_waiting("Die 1")
    assert phone.page.locator("#moment").is_hidden()
    assert phone.page.evaluate("[window.buzzed, window.rang]") == [None, None]
    switches = (phone.page.get_by_role("switch", name=name) for name in ("Sound", "Vibration"))
    phone.tap("Menu", "Settings", *switches, "Close")
    phone.page.evaluate("window.buzzed = window.rang = false")
    phone.tap("Zilch")
    assert phone.page.evaluate("[window.buzzed, window.rang]") == [True, True]


def test_wins_follow_a_new_name_into_a_rematch_begun_without_a_network(open_screen, api):
    first = api.play(api.start("Ann", "Bo"), "total=10000", "zilch")
    renamed = {"do": "rename", "player": 1, "name": "Eva"}
    second = api.play(api.send(f"{first}rematch/"), renamed, "zilch", "total=10000", "zilch")
    phone = open_screen(second).ready()
    phone.shows("Wins so far Eva 2 wins")
    phone.offline()
    phone.tap("Rematch", "Three 1s", "Bank", "Zilch")
    phone.tap("Type points", "9", "0", "00", "This turn", "Zilch")
    phone.shows("Wins so far Eva 3 wins")


def test_the_end_has_teams_members_awards_wins_and_a_picture(open_screen, api):
    game = api.start("Ann", "Bo", "Cai", "Dag", teams="on", team=["Reds", "Blues"])
    api.play(game, "total=10000", "zilch", "zilch")
    phone = open_screen(game, viewport={"width": 390, "height": 844}).ready()
    phone.offline()
    phone.tap(
        "Rematch",
        "Three 1s",
        "Bank",
        "Three 1s",
        "Bank",
        "Zilch",
        "Type points",
        "9",
        "0",
        "00",
        "This turn",
        "Zilch",
        "Zilch",
    )
    for words in ("Cai, Ann", "Biggest turn Ann 9 000", "Wins so far Reds 2 wins 1 Blues 0 wins 2"):
        phone.shows(words)
    with phone.page.expect_download() as download:
        phone.tap("Picture")
    assert download.value.path().read_bytes().startswith(b"\x89PNG")


def test_a_game_is_ended_from_the_menu(open_screen, api):
    phone = open_screen(api.play(api.start(), "total=1000"))
    phone.menu("End the game", "End it now")
    phone.tap("Confirm")
    phone.shows("The game was ended early")


def test_six_players_fit_the_sheet_which_opens_at_the_latest_round(open_screen, api):
    game = api.start(*FIVE, "Maximiliana", rules="classic,target:50000")
    api.play(game, *["total=10000"] * 6, *["zilch", "total=1250"] * 60)
    page = open_screen(f"{game}sheet/", viewport={"width": 390, "height": 844}).page
    for turn in page.get_by_role("link", name="Round 21,").all():
        expect(turn).to_be_in_viewport(ratio=0.98)
    assert page.locator(".sheet").evaluate("(sheet) => sheet.scrollWidth <= sheet.clientWidth")


def test_a_bank_that_throws_points_away_is_never_the_obvious_tap(open_screen, api):
    game = api.start(rules="farkle,ending:exact")
    phone = open_screen(api.play(game, "total=9000", "skip", ">555"))
    phone.tap("Three 6s")
    expect(phone.button("Bank")).to_contain_text("100 over the target")
    expect(phone.page.locator(".main .next")).to_have_count(0)
    phone.tap("Type points", "3", "00")
    for answer in ("This turn: 300", "On top of 500: 800"):
        expect(phone.button(answer)).to_be_enabled()
    expect(phone.page.locator(".main .next")).to_have_count(0)


@pytest.mark.parametrize("table", ["2", "5", "teams"])
def test_the_podium_leaves_room_for_every_total_and_for_rematch(open_screen, api, table):
    game = well_under_way(api, table, over=True)
    for zilches in (0, 1, 0):
        game = api.send(f"{game}rematch/")
        api.play(game, *["zilch"] * zilches, "total=1000", {"do": "end_early"})
    for screen in (open_screen(game, locale="sv"), open_screen(api.watch_link(game))):
        assert faults_at_each_size(screen) == []
        expect(screen.page.locator(".podium li").first).to_be_in_viewport(ratio=0.99)


def test_each_side_has_its_place_and_a_member_who_has_left_is_marked(open_screen, api):
    game = api.start("Ann", "Bo", "Cai", "Dag", teams="on", team=["Reds", "Blues"])
    api.play(game, "total=1000", "total=2000", {"do": "leave", "player": 2})
    for screen in (open_screen(api.watch_link(game), **TV), phone := open_screen(game)):
        expect(screen.page.locator(".sides .place")).to_have_text(["2nd", "1st"])
        expect(screen.page.locator(".sides .members")).to_have_text(["Ann, Cai (left)", "Bo, Dag"])
    phone.tap("Reds")
    expect(phone.page.get_by_role("dialog")).to_contain_text("Ann, Cai (left)")


@pytest.mark.parametrize("language", ["en", "sv", "nb", "de", "pl"])
def test_no_remark_is_cut_on_a_laptop(open_screen, api, language):
    game = api.play(api.start(*FIVE), "total=1000", "skip", "zilch")
    laptop = {"viewport": {"width": 1440, "height": 900}, "locale": language}
    screens = [open_screen(address, **laptop) for address in (game, api.watch_link(game))]
    for plays, thrower in (([], "Mum"), (["total=9000", "skip", "skip"], "Dad")):
        api.play(game, *plays)
        for screen in screens:
            expect(screen.page.locator(".sides [aria-current]")).to_contain_text(thrower)
            screen.wait_for_layout()
            assert screen.page.evaluate(CUT, ".sides small > *") == []
