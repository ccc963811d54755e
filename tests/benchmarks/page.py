"""The first load's bytes, and how soon a die tap is painted."""

import select
import socket
import socketserver
import threading
from statistics import median
from tempfile import TemporaryDirectory

from playwright.sync_api import sync_playwright

from tests.browser.conftest import PHONE, launch
from tests.running import Phone, Server

from .report import report

TIME_TAPS = """() => {
    window.painted = [];
    addEventListener("pointerup", ({ timeStamp }) => addEventListener("click", () => {
        // A message posted from a frame callback arrives once that frame has been drawn.
        requestAnimationFrame(() => {
            const { port1, port2 } = new MessageChannel();
            port1.onmessage = () => painted.push(performance.now() - timeStamp);
            port2.postMessage(0);
        });
    }, { once: true }));
}"""


class CountingRelay(socketserver.ThreadingTCPServer):
    """Counts every byte that the server sends, headers and the service worker's own included."""

    daemon_threads = True

    def __init__(self, server, *, brotli):
        super().__init__(("127.0.0.1", 0), None)
        self.target, self.brotli, self.sent = ("127.0.0.1", server.port), brotli, []
        threading.Thread(target=self.serve_forever, daemon=True).start()

    def finish_request(self, browser, _):
        with socket.create_connection(self.target) as server:
            while True:
                source = select.select([browser, server], [], [])[0][0]
                if not (data := source.recv(65536)):
                    return
                if source is server:
                    self.sent.append(len(data))
                    browser.sendall(data)
                else:
                    server.sendall(data if self.brotli else data.replace(b", br, zstd", b""))


def first_load(chromium, server, language, *, secure):
    """Over plain HTTP a phone accepts only gzip and has no service worker."""
    relay = CountingRelay(server, brotli=secure)
    workers = "allow" if secure else "block"
    with chromium.new_context(viewport=PHONE, service_workers=workers, locale=language) as context:
        page = context.new_page()
        page.goto(f"http://127.0.0.1:{relay.server_address[1]}/")
        page.wait_for_timeout(500)
        for seat, name in enumerate(["Åsa", "Bo", "Cai"]):
            page.locator("[name=player]").nth(seat).fill(name)
        page.click(".begin")
        page.wait_for_selector("#pad")
        page.wait_for_timeout(1500)
    relay.shutdown()
    return sum(relay.sent) / 1000


def taps(chromium, server):
    page = chromium.new_page(viewport=PHONE, has_touch=True)
    page.goto(server.url + Phone(server).start())
    page.wait_for_timeout(1000)
    # Found beforehand, because looking a key up runs the test's own script in the slowed page.
    names = [*(f"Die {face}" for face in "124555"), *["Erase"] * 6]
    keys = [page.get_by_role("button", name=name).bounding_box() for name in names]
    page.context.new_cdp_session(page).send("Emulation.setCPUThrottlingRate", {"rate": 4})
    page.evaluate(TIME_TAPS)
    requests = []
    page.on("request", lambda request: requests.append(request))
    for key in keys * 10:
        page.touchscreen.tap(key["x"] + 20, key["y"] + 20)
        page.wait_for_timeout(250)
    painted = sorted(page.evaluate("painted"))
    report("Die tap to paint at 4× throttling, median", median(painted), "ms", 50)
    report("  95th percentile", painted[len(painted) * 95 // 100], "ms")
    report("  requests", len(requests), "", 0)


def run():
    with TemporaryDirectory() as folder, Server(folder) as server, sync_playwright() as playwright:
        chromium = launch(playwright)
        for way, secure in (("plain HTTP (gzip)", False), ("as over HTTPS", True)):
            sizes = [
                first_load(chromium, server, code, secure=secure) for code in ("en", "sv", "nb")
            ]
            report(f"First load, {way}, largest language", max(sizes), "kB", 40)
        taps(chromium, server)
