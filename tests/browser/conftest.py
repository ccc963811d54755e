import re
import shutil
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.conftest import missing
from tests.support.running import Phone, Server

PHONE = {"width": 360, "height": 640}
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]
# Browsers trust 127.0.0.1 as they do HTTPS. Under this name it is plain HTTP, as on a home network.
PLAIN_HOST = "plain.test"
ONLY_HERE = [f"--host-resolver-rules=MAP {PLAIN_HOST} 127.0.0.1", "--no-proxy-server"]


def chromium_path():
    names = ("chromium", "chromium-browser", "google-chrome")
    return next(filter(None, map(shutil.which, names)), None)


def launch(playwright):
    return playwright.chromium.launch(executable_path=chromium_path(), args=QUIET + ONLY_HERE)


# Not for the whole session: Playwright's event loop would make Django refuse later queries.
@pytest.fixture(scope="package")
def chromium():
    if not chromium_path():
        missing("Chromium")
    expect.set_options(timeout=10_000)
    with sync_playwright() as playwright:
        yield launch(playwright)


@pytest.fixture(scope="package")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("data")) as running:
        yield running


@pytest.fixture
def api(server):
    return Phone(server)


@pytest.fixture
def own_server(tmp_path):
    """For a test that stops it."""
    with Server(tmp_path) as running:
        yield running


def plain(server):
    return server.url.replace("127.0.0.1", PLAIN_HOST)


class Screen:
    """A phone in somebody's hand. It counts its taps."""

    def __init__(self, page):
        self.page, self.taps = page, 0

    def button(self, name):
        return self.page.get_by_role("button", name=re.compile(rf"^{name}\b".replace(" ", r"\s")))

    def tap(self, *controls):
        for control in controls:
            (self.button(control) if isinstance(control, str) else control).tap()
            self.taps += 1

    def dice(self, faces):
        for run in re.findall(r"((\d)\2\2|\d)", faces):
            self.tap(f"Three {run[1]}s" if run[1] else f"Die {run[0]}")

    def link(self, name):
        self.tap(self.page.get_by_role("link", name=re.compile(f"^{name}")))

    def seat(self, *names):
        for seat, name in enumerate(names, start=1):
            self.page.get_by_role("textbox", name=f"Player {seat}", exact=True).fill(name)

    def start(self):
        """House rules has keys named as the pad's, so none may be tapped before it has gone."""
        self.tap("Start game")
        self.page.wait_for_selector("main[data-page=play]")

    def hit(self, name):
        """As a finger does, whether or not the key is ready."""
        box = self.button(name).bounding_box()
        self.page.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)

    def menu(self, link):
        self.tap("Menu")
        self.tap(self.page.get_by_role("dialog").get_by_role("link", name=link, exact=True))

    @property
    def game(self):
        return urlsplit(self.page.url).path

    def offline(self, offline=True):
        self.page.context.set_offline(offline)

    def ready(self):
        """Waits until the phone has what it needs to play without the server."""
        self.page.wait_for_selector("html[data-shell]")
        return self

    def sent(self):
        self.page.wait_for_selector("main[data-saved=true]")

    def turn_is(self, points):
        expect(self.page.get_by_label("Points this turn")).to_have_text(points)

    def toasts(self, words):
        expect(self.page.locator("#toast")).to_contain_text(words)

    def counted(self):
        taps, self.taps = self.taps, 0
        return taps

    def shows(self, words):
        expect(self.page.locator("main")).to_contain_text(words, use_inner_text=True)

    def scores(self, name, total):
        side = self.page.get_by_role("region", name="Scoreboard").get_by_role("listitem")
        expect(side.filter(has_text=name).locator("b")).to_have_text(total)


@pytest.fixture
def open_screen(chromium, server):
    """Each call is another phone. A script error or a breach of the CSP fails the test."""
    contexts, errors = [], []

    def open_screen(path="/", **options):
        defaults = {"viewport": PHONE, "has_touch": True, "base_url": server.url, "locale": "en-GB"}
        contexts.append(chromium.new_context(**defaults | options))
        contexts[-1].set_default_timeout(10_000)
        contexts[-1].on("weberror", lambda error: errors.append(error.error.stack))
        contexts[-1].on(
            "console", lambda line: "Security Policy" in line.text and errors.append(line.text)
        )
        page = contexts[-1].new_page()
        page.goto(path)
        return Screen(page)

    yield open_screen
    for context in contexts:
        context.close()
    assert errors == []
