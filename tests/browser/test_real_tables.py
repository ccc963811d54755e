"""House rules that real players use, each set up by taps and then played."""

import pytest
from playwright.sync_api import expect

from tests.support.browser import PlaywrightScreen


class HouseRulesScreen(PlaywrightScreen):
    def find(self, words):
        self.page.get_by_role("searchbox").fill(words)

    def choose(self, question, answer):
        self.find(question)
        self.page.get_by_role("group", name=question).get_by_label(answer, exact=True).check()

    def teach(self, dice, points):
        self.find("teach")
        self.page.get_by_role("textbox", name="Dice", exact=True).fill("")
        self.tap(*(f"Die {face}" for face in dice))
        self.page.get_by_role("textbox", name="Points", exact=True).fill(points)

    def summary_has(self, words):
        expect(self.page.locator("#effect")).to_contain_text(words)

    def total(self, digits):
        keys = [self.page.get_by_role("button", name=digit, exact=True) for digit in digits]
        self.tap("Type points", *keys, "Bank")
        if self.button("Tap dice").is_visible():
            self.tap("Tap dice")


@pytest.fixture
def open_house_rules(open_screen):
    def open_house_rules(preset="farkle"):
        return HouseRulesScreen(
            open_screen(f"/setup/?player=Åsa&player=Bo&player=Cai&rules={preset}").page
        )

    return open_house_rules


@pytest.mark.parametrize(
    ("four_4s", "dice", "points"), [("500", "6666", "700"), ("1 400", "5555", "1 500")]
)
def test_each_die_beyond_three_adds(open_house_rules, four_4s, dice, points):
    phone = open_house_rules()
    phone.tap(f"Four 4s are {four_4s}")
    expect(phone.button(f"Four 4s are {four_4s}")).to_have_attribute("aria-pressed", "true")
    phone.start()
    phone.dice(dice)
    phone.tap(f"Bank {points}")
    phone.scores("Åsa", points)


def test_three_pairs_are_750_but_four_and_a_pair_1500(open_house_rules):
    phone = open_house_rules("classic,opening:0")
    phone.page.get_by_role("group", name="Three pairs").first.get_by_label("750").check()
    phone.teach("222233", "1500")
    phone.tap("Four and a pair: 1 500")
    phone.summary_has("Three pairs: 750")
    phone.summary_has("Four and a pair: 1 500")
    phone.start()
    phone.dice("224466")
    phone.tap("Bank 750")
    phone.dice("444466")
    phone.tap("Bank 1 500")
    phone.scores("Bo", "1 500")


def test_five_dice_all_kept_no_fifties_and_five_ones_win(open_house_rules):
    phone = open_house_rules()
    phone.choose("Number of dice", "5")
    phone.choose("Keep every die that scores", "Yes")
    phone.choose("You can bank points that end in 50", "No")
    phone.find("five 1s")
    phone.tap("Five 1s win")
    phone.start()
    phone.dice("15234")
    expect(phone.button("Keep")).to_have_count(1)
    phone.shows("can’t end in 50")
    expect(phone.button("Bank")).to_be_disabled()
    phone.tap("Die 5", "Bank 200")
    phone.dice("11111")
    phone.tap("Bank 10 000 and win")
    phone.shows("Bo wins")


def test_five_dice_with_a_straight_that_wraps(open_house_rules):
    phone = open_house_rules()
    phone.choose("Number of dice", "5")
    phone.teach("34561", "500")
    phone.tap("Only these dice: 500")
    expect(phone.button("Remove 1 3 4 5 6")).to_be_visible()
    phone.start()
    phone.dice("34561")
    phone.tap("Bank 500")
    phone.scores("Åsa", "500")


def test_a_third_zilch_and_a_bump_each_cancel_a_last_bank(open_house_rules):
    phone = open_house_rules()
    phone.find("barre")
    expect(phone.page.get_by_label("The last points banked").filter(visible=True)).to_have_count(2)
    for choice in phone.page.get_by_label("The last points banked").all():
        choice.check()
    phone.start()
    phone.tap("Three 3s", "Bank", "Three 2s", "Bank", "Zilch")
    phone.tap("Die 1", "Bank", "Three 2s")
    phone.shows("Åsa is bumped, −100")
    phone.tap("Bank")
    phone.scores("Åsa", "300")
    phone.tap(*["Zilch"] * 7)
    phone.shows("A third zilch costs 300")
    phone.scores("Åsa", "300")
    phone.tap("Zilch", "Zilch")
    phone.scores("Åsa", "0")
    phone.scores("Bo", "200")


def test_a_blank_costs_1000_and_an_exact_landing_finishes_the_round(open_house_rules):
    phone = open_house_rules()
    phone.choose("Penalty for a zilch on the first throw", "1 000")
    phone.choose("When someone reaches the target", "Hit it exactly, then finish the round")
    phone.summary_has("Ties are shared")
    phone.start()
    phone.dice("223466")
    phone.tap("Zilch", "Later zilch", "Die 1", "Zilch", "Later zilch")
    phone.scores("Åsa", "−1 000")
    for name in ("Bo", "Cai"):
        phone.scores(name, "0")
    phone.total("10000")
    phone.shows("Exactly 10 000 more to reach 10 000")
    phone.total("10000")
    phone.shows("Bo and Cai share the win with 10 000")


def test_whenever_the_leader_is_beaten_everyone_gets_another_turn(open_house_rules):
    phone = open_house_rules("farkle,target:1000")
    phone.choose("When someone reaches the target", "Play on until nobody beats the leader")
    phone.start()
    phone.tap("Three 1s", "Bank", "Zilch", "Three 1s", "Die 5", "Bank")
    phone.shows("100 more to pass Cai")
    phone.tap("Zilch", "Zilch")
    phone.shows("Cai wins with 1 050")


def test_ten_rounds_each_and_a_tie_is_shared_with_no_network(open_screen):
    phone = open_screen().ready()
    phone.offline()
    phone.seat("Åsa", "Bo")
    phone.choose_rules("Ten rounds")
    phone.start()
    phone.tap(*["Die 1", "Bank"] * 18)
    phone.shows("Round 10 of 10")
    phone.tap("Die 1", "Bank", "Die 1", "Bank")
    phone.shows("Åsa and Bo share the win with 1 000")


@pytest.mark.parametrize(
    ("sought", "found"),
    [("piggyback", "High stakes"), ("amish", "High stakes"), ("Greed", "Number of dice")],
)
def test_a_rule_is_found_by_the_names_that_people_use(open_house_rules, sought, found):
    phone = open_house_rules()
    phone.find(sought)
    expect(phone.page.get_by_role("group", name=found).first).to_be_visible()
    expect(phone.page.get_by_role("group", name="Target")).to_be_hidden()
    phone.find("")
    expect(phone.page.get_by_role("group", name=found)).to_be_hidden()


def test_setup_says_what_cannot_work(open_house_rules):
    phone = open_house_rules("farkle,ending:exact,six_ones:win,own_scores:5=0/55=150")
    phone.summary_has("could get stuck")
    phone.choose("Number of dice", "5")
    phone.summary_has("“Six 1s” makes no difference. You need six dice for that.")


def test_reordering_adjusting_and_finishing_the_round_with_no_network(open_screen, api):
    game = api.start("Åsa", "Bo", "Cai", rules="farkle")
    phone = open_screen(game).ready()
    phone.offline()
    phone.tap("Menu", "Players", "Change the order", "Cai starts", "Move Bo up", "Confirm")
    phone.shows("Cai’s turn 6 dice")
    phone.tap("Die 1", "Bank", "Menu", "Players", "Add or take off points")
    phone.page.get_by_label("Whose").select_option(label="Åsa")
    phone.page.get_by_role("textbox", name="Points").fill("10 000")
    phone.shows("by adjusting a score")
    phone.page.get_by_role("textbox", name="Points").fill("500")
    phone.page.get_by_label("Note").fill(" head  start ")
    phone.shows("Åsa 0 → 500")
    phone.tap("Confirm", "Menu", "End the game", "End after this round")
    phone.shows("Still to throw: Bo and Åsa")
    phone.tap("Confirm", "Zilch", "Zilch")
    phone.shows("Åsa wins with 500")
    phone.offline(False)
    phone.sent()
    sheet = api.get(f"{game}sheet/").text
    assert all(words in sheet for words in ("Åsa wins", "New order: Cai, Bo, Åsa", "“head start”"))


def test_playing_alone(open_screen):
    phone = open_screen("/?rules=farkle,target:1000")
    phone.seat("Åsa")
    phone.start()
    phone.tap("Zilch", "Three 1s", "Bank")
    phone.shows("Åsa finishes with 1 000")
    phone.sent()
    phone.page.goto("/games/records/")
    expect(phone.page.locator(".standings tbody td")).to_have_text(["1", "1", "0", "1 000"])
    phone.shows("Fewest rounds in a solo game 2")


def test_an_adjustment_outlasts_another_phone_s_turn_and_a_double_tap(open_screen, api):
    game = api.start("Åsa", "Bo", "Cai", rules="farkle")
    phone = open_screen(game, fake_clock=True)
    phone.tap("Menu", "Players", "Add or take off points")
    phone.page.get_by_role("textbox", name="Points").fill("500")
    api.play(game, "total=300")
    phone.shows("Åsa 300 → 800")
    box = phone.button("Confirm").bounding_box()
    with phone.clock_paused():
        for _ in range(2):
            phone.page.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
    phone.scores("Åsa", "800")
    phone.turn_is("0")
