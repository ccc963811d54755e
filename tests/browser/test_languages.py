"""A game in each language, by its own country's rules, on the narrowest phone."""

import pytest
from django.conf import settings
from playwright.sync_api import expect

from tests.messages import catalog
from tests.support import pdfs

NARROW = {"width": 320, "height": 568}
# A script that lists the words on the pad and in its turn that spill over or are cut short.
SPILLING = """() => {
    const spills = (holder, margin) => {
        const words = document.createRange();
        words.selectNodeContents(holder);
        const { width, height } = words.getBoundingClientRect();
        return width > holder.offsetWidth || height > holder.offsetHeight + margin;
    };
    const shown = (selector) =>
        [...document.querySelectorAll(selector)].filter((one) => one.checkVisibility());
    return [
        ...shown("#pad .actions button, #pad [data-key=stakes]").filter((key) => spills(key, 0)),
        ...shown("#why").filter((why) => spills(why, 4)),
        ...shown("#status bdi, .sides small > *").filter((e) => e.scrollWidth > e.clientWidth),
    ].map((one) => one.textContent.trim());
}"""
# Rules, the turns so far, and what is then typed on the keyboard.
PADS = [
    ("zehntausend", [], "444"),
    ("kostky", [], "666"),
    ("cinq_mille", [], "12345"),
    ("cinq_mille", ["total=4900", "zilch"], "111"),
    ("classic", [], "15"),
    ("classic", [], "223466"),
    ("farkle,minimum_bank:2000", [], "111"),
    ("farkle,pits:2000-5000", ["total=2000", "zilch"], "111"),
    ("farkle,bank_step:100", [], "1115"),
    ("tavern", ["total=3900", "zilch"], "11155"),
    ("boxed", ["total=10000"], "555111"),
    ("boxed,bump:all", ["total=2500"], "555111"),
    ("classic,blank_penalty:500,high_stakes:1000", [">111 bank"], ""),
    ("classic", ["total=1500", "zilch", ">1"], "t2500"),
]


def said(language, english, **values):
    return catalog(language)[english].string.format(**values)


@pytest.mark.parametrize("language", [code for code, _ in settings.LANGUAGES])
def test_the_pad_has_room_for_every_reason(open_screen, api, language):
    phone = open_screen("/healthz", viewport=NARROW, locale=language, reduced_motion="reduce")
    found = []
    for rules, plays, keys in PADS:
        phone.page.goto(api.play(api.start("Annegret", "Małgorzata", rules=rules), *plays))
        phone.page.wait_for_selector("[data-key=zilch][aria-disabled=false]")
        phone.page.keyboard.type(keys)
        phone.wait_for_layout()
        found += phone.page.evaluate(SPILLING)
    assert found == []


@pytest.mark.parametrize(
    ("locale", "first", "throws", "total", "last_turn", "in_the_end"),
    [
        ("de-DE", "Zehntausend", ["444", "5"], "450", "9550", "10.000"),
        ("fr-FR", "Cinq mille", ["12345", "1"], "850", "4150", "5\u00a0000"),
        ("es-ES", "Diez mil", ["23456"], "500", "9500", "10.000"),
        ("pl-PL", "Tysiąc", ["15233"], "15", "985", "1\u00a0000"),
    ],
)
def test_a_game_by_the_country_s_rules_without_the_server(
    open_screen, locale, first, throws, total, last_turn, in_the_end
):
    phone, language = open_screen(viewport=NARROW, locale=locale).ready(), locale[:2]
    page = phone.page
    scripts = page.evaluate("performance.getEntriesByType('resource').map(({ name }) => name)")
    assert {one.split("/")[-1][:2] for one in scripts if "/catalogs/" in one} == {language}
    expect(page.locator("#rules-list summary b")).to_have_text(said(language, "Classic"))
    expect(page.locator(".choice b").first).to_have_text(first)
    phone.offline()
    page.evaluate("() => { speechSynthesis.speak = (speech) => (window.said = speech) }")
    page.evaluate("localStorage.setItem('announce', 'true')")
    phone.choose_rules(first)
    for seat, name in enumerate(["Łucja", "Jörg"]):
        page.locator("[name=player]").nth(seat).fill(name)
    phone.tap(page.locator(".begin"))

    def key(name):
        return page.locator(f"[data-key={name}][aria-disabled=false]")

    for number, throw in enumerate(throws):
        if number:
            expect(page.locator("[data-key=bank]")).to_be_disabled()
            phone.tap(key("roll"))
        phone.tap(*(page.locator(f"[data-key=dice][data-dice='{face}']") for face in throw))
    expect(key("bank")).to_have_text(said(language, "Bank {n}", n=total))
    phone.tap(key("bank"))
    expect(page.locator(".sides li > b").first).to_have_text(total)
    phone.tap(key("zilch"))
    expect(page.locator(".sides li").first).to_have_attribute("aria-current", "true")
    page.keyboard.type(f"t{last_turn}")
    phone.tap(key("bank"))
    won = said(language, "{name} wins with {total}", name="Łucja", total=in_the_end)
    phone.shows(won)
    spoken, voice = page.evaluate("[said.text, said.lang]")
    assert ("".join(filter(str.isdigit, in_the_end)) in spoken, voice) == (True, language)

    phone.offline(False)
    phone.sent()
    pdf = page.request.get(f"{phone.game}sheet.pdf", headers={"Accept-Language": locale})
    assert pdfs.squeezed(won) in pdfs.pages(pdf.body())[0]


def test_a_polish_table_types_35_but_not_32(open_screen, api):
    phone = open_screen(api.start(rules="tysiac"))
    phone.tap("Type points", "3", "2", "Bank 32")
    phone.shows("A turn can’t score 32. Use 5, 10, 15…")
    phone.tap("Erase", "5", "Bank 35")
    phone.scores("Åsa", "35")
    phone.sent()
    assert api.log(phone.game)[-1]["play"] == "total=350"


def test_the_pad_names_the_pit_if_that_needs_more_than_the_minimum(open_screen, api):
    phone = open_screen(api.play(api.start(rules="classic,pits:2000-3000"), "total=2000", "zilch"))
    phone.dice("11")
    phone.shows("800 more to leave the pit")


@pytest.mark.parametrize("width", [320, 360])
@pytest.mark.parametrize(("locale", "rules"), [("pl", "classic"), ("de", "zehntausend")])
def test_the_row_of_rules_shows_their_whole_name(open_screen, width, locale, rules):
    page = open_screen(f"/?rules={rules}", viewport=NARROW | {"width": width}, locale=locale).page
    name = page.locator("#rules-list summary b")
    assert name.evaluate("(name) => name.scrollWidth <= name.clientWidth")


@pytest.mark.parametrize("locale", ["en", "de", "fr", "es", "pl"])
def test_a_newcomer_sees_the_row_of_rules_without_scrolling(open_screen, locale):
    page = open_screen("/", viewport=NARROW, locale=locale).page
    name, start = (
        page.locator(one).bounding_box() for one in ("#rules-list summary b", "#start .primary")
    )
    assert name["y"] + name["height"] <= start["y"]


@pytest.mark.parametrize(("total", "kept"), [("", 4), ("&total=0", 3)])
def test_check_minds_an_exact_target_only_once_it_has_a_total(open_screen, total, kept):
    phone = open_screen(f"/check/?rules=classic,ending:exact,target:1500&throw=111123{total}")
    expect(phone.page.locator("#throws [aria-pressed=true]")).to_have_count(kept)


def test_a_mistyped_number_is_not_blamed_on_a_rule_that_the_table_lacks(open_screen, api):
    phone = open_screen(api.play(api.start(), "total=9000", "zilch"))
    phone.tap("Type points", "1", "0", "2", "0")
    expect(phone.page.locator("#remark")).to_have_text("Enough to reach 10 000")


def test_house_rules_follow_what_a_1_is_worth_and_survive_back(open_screen, api):
    phone = open_screen("/setup/?rules=classic,opening:750").ready()
    page, opening = phone.page, phone.page.get_by_label("Points to get on the board: Other")
    page.get_by_text("Twists", exact=True).click()
    page.get_by_label("10 points", exact=True).check()
    for _ in ("at first", "after Back"):
        expect(page.locator("#target-2")).to_have_text("1 000")
        expect(opening).to_have_value("75")
        phone.link("Check")
        page.wait_for_url("**/check/")
        page.go_back()
    expect(page.locator("#effect")).to_contain_text("75 to get on the board")
    phone.seat("Åsa", "Bo")
    phone.start()
    phone.sent()
    rules = api.sheet(phone.game)["rules"]
    assert (rules["point_scale"], rules["opening"], rules["target"]) == (10, 750, 10_000)
