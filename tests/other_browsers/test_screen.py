"""The play screen's sizes and tap counts, in the engines that are not Chromium."""

import pytest

from tests.layout import FAULTS, SIZES, TABLES, well_under_way
from tests.other_browsers.screen import eventually

pytestmark = pytest.mark.filterwarnings("ignore:setting remote_server_addr")


def holds_at_each_size(phone, what):
    def check():
        assert phone.run(f"return ({FAULTS})()") == [], (what, size)

    for size in SIZES:
        phone.turn_to(size)
        eventually(check)


def test_no_total_is_cut_and_no_key_covered(phone, api):
    for table in TABLES:
        phone.open(well_under_way(api, table))
        phone.tap("Die 1", "Die 5")
        holds_at_each_size(phone, table)
    phone.run("document.documentElement.style.fontSize = '200%'")
    holds_at_each_size(phone, "large text")
    phone.open(well_under_way(api, "5"))
    phone.tap("Total")
    holds_at_each_size(phone, "a typed total")
    phone.open(well_under_way(api, "5", over=True))
    holds_at_each_size(phone, "the end")


def test_each_task_within_its_taps(phone):
    """Each line is a task, with the taps that it may take."""
    phone.open("/?rules=farkle,target:1350")
    for seat, name in enumerate(["Åsa", "Bo", "Cai"], start=1):
        phone.fill(f"Player {seat}", name)
    phone.tap("Start game")
    phone.tap("Die 1", "Three 5s", "Roll", "Die 1", "Bank 700")
    phone.tap("Die 1", "Die 2", "Die 4", "Three 5s", "Die 1", "Die 3", "Bank 700")
    phone.tap("Zilch")
    phone.tap("Total", "650", "Bank 650")
    phone.scores({"Åsa": "1 350", "Bo": "700", "Cai": "0"})
    phone.tap("Zilch", "Zilch")
    phone.tap("Rematch")
    phone.shows("Bo throw 6 dice")
    phone.tap("Menu", "Home")
    phone.tap("Bo 0")
    phone.shows("Bo throw 6 dice")
