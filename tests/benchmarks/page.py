"""The bytes of a first load, and the app's speed on a slow phone with a slow network."""

import select
import socket
import socketserver
import subprocess
import sys
import tarfile
import threading
from contextlib import contextmanager
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from playwright.sync_api import sync_playwright

from tests.benchmarks.report import report
from tests.settings import LANGUAGES
from tests.support.browser import PHONE_VIEWPORT, launch, plain_http_url
from tests.support.running import ROOT, ApiClient, Server

BASELINE = "fb6e30a"  # Home must paint no later than it did in this commit
SLOW_NETWORK = {"latency": 150, "downloadThroughput": 200_000, "uploadThroughput": 200_000}
RUNS = 7
WAITING_ENTRIES = 200

# Times each tap, from the finger's lifting to the end of the first frame in which
# `window.isDone()` holds.
TIME_TAPS = """() => {
    window.painted = [];
    addEventListener("pointerup", ({ timeStamp }) => addEventListener("click", () => {
        const look = () => {
            if (!(window.isDone?.() ?? true)) return requestAnimationFrame(look);
            // A message posted from a frame callback arrives once that frame has been drawn.
            const { port1, port2 } = new MessageChannel();
            port1.onmessage = () => painted.push(performance.now() - timeStamp);
            port2.postMessage(0);
        };
        requestAnimationFrame(look);
    }, { once: true }));
}"""
UNTIL_THE_NEXT_PLAYER = """() => {
    const name = document.querySelector("#status bdi"), before = name.textContent;
    window.isDone = () => name.textContent !== before;
}"""
UNTIL_THE_PAD = """() => {
    window.isDone = () => document.querySelector('[data-dice="1"][aria-disabled=false]') !== null;
}"""
TIME_SENDING = """() => new Promise((resolve) => {
    const screen = document.querySelector("main");
    addEventListener("online", ({ timeStamp }) => {
        const sent = () => screen.dataset.saved === "true";
        const note = () => sent() && resolve(performance.now() - timeStamp);
        new MutationObserver(note).observe(screen, { attributes: true });
    });
})"""


class CountingRelay(socketserver.ThreadingTCPServer):
    """Counts every byte that the server sends, headers and the service worker's own included."""

    daemon_threads = True

    def __init__(self, server):
        super().__init__(("127.0.0.1", 0), None)
        self.target, self.sent = ("127.0.0.1", server.port), []
        self.url = f"http://127.0.0.1:{self.server_address[1]}"
        threading.Thread(target=self.serve_forever, daemon=True).start()

    def finish_request(self, browser, _):
        with socket.create_connection(self.target) as server:
            while True:
                source = select.select([browser, server], [], [])[0][0]
                if not (data := source.recv(65536)):
                    return
                if source is server:
                    self.sent.append(len(data))
                (browser if source is server else server).sendall(data)


def seat_three(page):
    for seat, name in enumerate(["Åsa", "Bo", "Cai"]):
        page.locator("[name=player]").nth(seat).fill(name)


def first_load(chromium, server, language, *, secure):
    """Count the kB until a game has started. Only a secure page gets the service worker."""
    relay = CountingRelay(server)
    with chromium.new_context(viewport=PHONE_VIEWPORT, locale=language) as context:
        page = context.new_page()
        page.goto(relay.url if secure else plain_http_url(relay))
        page.wait_for_selector("html[data-shell]")
        seat_three(page)
        page.click(".begin")
        page.wait_for_selector("[data-saved=true]")
        page.wait_for_timeout(1500)
    relay.shutdown()
    return sum(relay.sent) / 1000


class SlowPhone:
    def __init__(self, context):
        self.page = context.new_page()
        self.devtools = context.new_cdp_session(self.page)

    def slow_down(self):
        self.devtools.send("Emulation.setCPUThrottlingRate", {"rate": 4})
        self.connect(True)

    def connect(self, online):
        self.devtools.send("Network.enable")
        self.devtools.send(
            "Network.emulateNetworkConditions", SLOW_NETWORK | {"offline": not online}
        )

    def keys(self, *names):
        """Find the keys' boxes before any timing, since a search runs a script in the page."""
        return [self.page.get_by_role("button", name=name).bounding_box() for name in names]

    def tap(self, key, pause):
        self.page.touchscreen.tap(key["x"] + 20, key["y"] + 20)
        self.page.wait_for_timeout(pause)

    def painted(self):
        return self.page.evaluate("painted.splice(0)")


@contextmanager
def new_phone(chromium):
    with chromium.new_context(viewport=PHONE_VIEWPORT, has_touch=True) as context:
        yield SlowPhone(context)


@contextmanager
def in_a_game(chromium, server):
    with new_phone(chromium) as phone:
        phone.page.goto(
            plain_http_url(server) + ApiClient(server).start("Åsa", "Bo", "Cai", rules="farkle")
        )
        phone.page.wait_for_timeout(1000)
        yield phone


def percentile_95(times):
    return sorted(times)[len(times) * 95 // 100]


def die_taps(chromium, server):
    with in_a_game(chromium, server) as phone:
        keys, requests = phone.keys(*(f"Die {face}" for face in "124555"), *["Erase"] * 6), []
        phone.slow_down()
        phone.page.evaluate(TIME_TAPS)
        phone.page.on("request", lambda request: requests.append(request))
        for key in keys * 10:
            phone.tap(key, 250)
        painted = phone.painted()
    report("Die tap to paint, median", median(painted), "ms")
    report("  95th percentile", percentile_95(painted), "ms", 50)
    report("  requests", len(requests), "", 0)


def taps_without_the_app(chromium):
    """Time taps on a page without the app, to show what the browser and the machine take."""
    with new_phone(chromium) as phone:
        phone.page.set_content("<button style='padding:40px' onclick='this.innerText++'>1</button>")
        key = phone.page.get_by_role("button").bounding_box()
        phone.slow_down()
        phone.page.evaluate(TIME_TAPS)
        for _ in range(120):
            phone.tap(key, 250)
        painted = phone.painted()
    report("A tap on a page of one button, median", median(painted), "ms")
    report("  95th percentile", percentile_95(painted), "ms")


def turn_ends(chromium, server):
    times = {"Bank": [], "Zilch": []}
    with in_a_game(chromium, server) as phone:
        die, *keys = phone.keys("Die 1", *times)
        phone.slow_down()
        phone.page.evaluate(TIME_TAPS)
        for name, key in [*zip(times, keys, strict=True)] * 20:
            phone.tap(die, 250)
            phone.page.evaluate(UNTIL_THE_NEXT_PLAYER)
            phone.tap(key, 700)
            times[name].append(phone.painted()[-1])
    for name, painted in times.items():
        report(f"{name} to the next player, median", median(painted), "ms", 50)
        report("  95th percentile", percentile_95(painted), "ms")


def start_game(chromium, server):
    with new_phone(chromium) as phone:
        phone.slow_down()
        phone.page.goto(plain_http_url(server), wait_until="commit")
        seat_three(phone.page)
        (key,) = phone.keys("Start game")
        phone.page.evaluate(TIME_TAPS)
        phone.page.evaluate(UNTIL_THE_PAD)
        phone.page.wait_for_timeout(max(0, 2000 - phone.page.evaluate("performance.now()")))
        phone.tap(key, 1500)
        return phone.painted()[0]


def home_paint(chromium, server):
    with new_phone(chromium) as phone:
        phone.slow_down()
        phone.page.goto(plain_http_url(server))
        phone.page.wait_for_timeout(500)
        paints = "performance.getEntriesByName('first-contentful-paint')[0].startTime"
        return phone.page.evaluate(paints)


def send_waiting(chromium, server):
    with in_a_game(chromium, server) as phone:
        phone.connect(False)
        # A die tap ends the double-tap guard after a bank, so no turn waits for that.
        phone.page.keyboard.type("5b" * WAITING_ENTRIES)
        assert f"{WAITING_ENTRIES} changes" in phone.page.inner_text("#sync-status")
        phone.devtools.send("Emulation.setCPUThrottlingRate", {"rate": 4})
        phone.page.evaluate(f"window.sending = ({TIME_SENDING})(), 0")
        phone.connect(True)
        return phone.page.evaluate("sending")


@contextmanager
def baseline_server():
    """Serve the baseline commit, installed with the libraries that it asks for."""
    with TemporaryDirectory() as name:
        folder = Path(name)
        subprocess.run(["git", "archive", "-o", folder / "old.tar", BASELINE], cwd=ROOT, check=True)
        with tarfile.open(folder / "old.tar") as archive:
            archive.extractall(folder / "source", filter="data")
        subprocess.run([sys.executable, "-m", "venv", folder / "venv"], check=True)
        install = [folder / "venv/bin/pip", "install", "--quiet", folder / "source"]
        subprocess.run(install, check=True, capture_output=True)
        with Server(folder / "data", command=[folder / "venv/bin/scorekeeper"]) as server:
            yield server


def run():
    with TemporaryDirectory() as folder, Server(folder) as server, sync_playwright() as playwright:
        chromium = launch(playwright)
        for way, secure in (("plain HTTP", False), ("as over HTTPS", True)):
            sizes = [first_load(chromium, server, code, secure=secure) for code, _ in LANGUAGES]
            report(f"First load, {way}, largest language", max(sizes), "kB", 120)
        taps_without_the_app(chromium)
        die_taps(chromium, server)
        turn_ends(chromium, server)
        starts = [start_game(chromium, server) for _ in range(RUNS)]
        report("Start game to a usable pad, median", median(starts), "ms", 300)
        sendings = [send_waiting(chromium, server) for _ in range(3)]
        report(f"Sending {WAITING_ENTRIES} waiting entries, median", median(sendings), "ms", 1000)
        with baseline_server() as old:
            pairs = [[home_paint(chromium, one) for one in (old, server)] for _ in range(RUNS)]
        before, now = map(median, zip(*pairs, strict=True))
        report(f"Home's first paint in commit {BASELINE}, median", before, "ms")
        report("  and now", now, "ms", round(before))
