"""A phone in somebody's hand, driven by the names that a screen reader would say."""

import re
import time

from selenium.common import WebDriverException

PORTRAIT, LANDSCAPE = (360, 640), (640, 360)
PATIENCE = 15

# Asking the driver for each control's name would take a round trip apiece.
CONTROLS = """
const name = (control) =>
  control.getAttribute("aria-label") ?? (control.labels?.[0] ?? control).innerText;
const within = document.querySelector("dialog[open]") ?? document;
return [...within.querySelectorAll(arguments[0])]
  .filter((control) => control.getClientRects().length)
  .filter((control) => !control.matches(':disabled, [aria-disabled="true"]'))
  .map((control) => [name(control), control]);
"""
SCORES = """
const sides = document.querySelectorAll('[aria-label="Scoreboard"] li');
return [...sides]
  .filter((side) => side.getClientRects().length)
  .map((side) => [side.querySelector("bdi").textContent, side.querySelector("b").textContent]);
"""


def plain(words):
    """One ordinary space for each run of spaces, the no-break ones too."""
    return " ".join(words.split())


def eventually(check):
    """Repeats a check until it passes. The driver also fails while a page is being replaced."""
    deadline = time.monotonic() + PATIENCE
    while True:
        try:
            return check()
        except (AssertionError, WebDriverException):
            if time.monotonic() > deadline:
                raise
            time.sleep(0.05)


class Screen:
    def __init__(self, engine, server):
        self.engine, self.driver, self.server = engine, engine.driver, server

    def run(self, script, *arguments):
        self.engine.watch_for_errors()
        return self.driver.execute_script(script, *arguments)

    def waits_for(self, condition):
        def check():
            assert self.run(f"return Boolean({condition})"), condition

        eventually(check)

    @property
    def path(self):
        return self.run("return location.pathname")

    def open(self, path):
        self.driver.get(self.server.url + path)

    def reload(self):
        """As a person would: Firefox's `driver.refresh()` goes past the service worker."""
        self.run("window.oldPage = true; setTimeout(() => location.reload())")
        self.waits_for("!window.oldPage && document.readyState === 'complete'")

    def back(self):
        self.driver.back()

    def forward(self):
        self.driver.forward()

    def turn_to(self, size):
        self.engine.resize(*size)
        self.waits_for(f"innerWidth === {size[0]} && innerHeight === {size[1]}")

    def usable(self, selector):
        return {plain(name): control for name, control in self.run(CONTROLS, selector)}

    def find(self, selector, beginning):
        controls = self.usable(selector)
        names = [name for name in controls if re.match(rf"\W*{re.escape(beginning)}\b", name)]
        assert names, f"No {beginning!r} among {list(controls)}"
        return controls[min(names, key=len)]

    def tap(self, *names):
        """Taps each button or link once it can be used: the keys rest after every entry."""
        for name in names:
            eventually(lambda name=name: self.find("button, a[href]", name).click())

    def fill(self, name, words):
        eventually(lambda: self.find("input", name)).send_keys(words)

    def bank(self, *throws):
        """Keeps all the dice of each throw, rolls on between them, and banks."""
        for number, faces in enumerate(throws, start=1):
            self.tap(*(f"Die {face}" for face in faces))
            self.tap("Bank" if number == len(throws) else "Roll")

    def shows(self, words):
        def check():
            shown = plain(self.run("return document.body.innerText"))
            assert words in shown, f"No {words!r} in {shown!r}"

        eventually(check)

    def scores(self, totals):
        def check():
            shown = {name: plain(total) for name, total in self.run(SCORES)}
            assert shown == totals, f"The scoreboard has {shown}, not {totals}"

        eventually(check)

    def sheet_has(self, *turns):
        """These turns and no others, by how their links begin: "Round 2, Åsa"."""

        def check():
            found = (re.match(r"Round \d+, \w+", name) for name in self.usable("[aria-label]"))
            shown = tuple(turn[0] for turn in found if turn)
            assert shown == turns, f"The sheet has {shown}, not {turns}"

        eventually(check)
