"""A hall of 30 tables, a draw for 120, and the standings of a club with 10 000 games."""

import os
import random
import threading
import time
from datetime import timedelta
from functools import partial
from statistics import median
from tempfile import TemporaryDirectory

from playwright.sync_api import sync_playwright

from tests.benchmarks.report import milliseconds, report
from tests.support.browser import launch
from tests.support.playing import played
from tests.support.running import ApiClient, Server

TABLES, BANKS_TIMED, SECONDS_A_TURN = 30, 60, 5
MEMBERS, GAMES = 120, 10_000
NAMES = [f"Player {n}" for n in range(MEMBERS)]
# Sets `window.shown` to the time of the first frame after the leader shows these points.
WHEN_SHOWN = r"""(points) => {
  const leader = () => document.querySelector("tbody td:last-child")?.textContent ?? "";
  window.shown = new Promise(function look(done) {
    const isShown = leader().replace(/\D/g, "") === String(points);
    requestAnimationFrame(() => (isShown ? done(Date.now()) : look(done)));
  });
}"""


def keep_playing(server, games, stop):
    phone, rng, revisions = ApiClient(server), random.Random(1), dict.fromkeys(games, 0)
    while not stop.wait(rng.expovariate(len(games) / SECONDS_A_TURN)):
        game = rng.choice(games)
        phone.move(game, revisions[game], "total=50")
        revisions[game] += 1


def hall(server):
    host, rng = ApiClient(server), random.Random(2)
    night = host.create_night(host.create_club(), NAMES, rules="farkle,rounds:100", games=20)
    host.send(f"{night}start/", number=1)
    timed, *others = (host.game_at_table(night, table + 1) for table in range(TABLES))
    stop, delays = threading.Event(), []
    threading.Thread(target=keep_playing, args=(server, others, stop)).start()
    with sync_playwright() as playwright:
        browser = launch(playwright)
        browser.new_page().goto(server.url + night)
        tv = browser.new_page(viewport={"width": 1920, "height": 1080})
        tv.goto(f"{server.url}{host.read_only_link(night)}tv/")
        for bank in range(BANKS_TIMED):
            time.sleep(rng.random())
            tv.evaluate(WHEN_SHOWN, 10_000 * (bank + 1))
            sent = time.time()
            host.move(timed, 4 * bank, "total=10000")
            delays.append(tv.evaluate("window.shown") - 1000 * sent)
            host.play(timed, *["skip"] * 3)
    stop.set()
    report("From a bank to the TV's paint, 30 tables, median", median(delays), "ms", 500)
    report("  slowest of 60", max(delays), "ms", 500)


def draws(server):
    host = ApiClient(server)
    for size in (4, 20):
        night, times = host.create_night(host.create_club(), NAMES, table_size=size, games=20), []
        for number in range(1, 21):
            times.append(milliseconds(partial(host.send, f"{night}draw/", number=number)))
            host.send(f"{night}start/", number=number)
        report(f"A draw for 120 in tables of {size}, slowest of 20 games", max(times), "ms", 1000)


def standings():
    os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
    import django

    django.setup()
    from django.core.management import call_command
    from django.db import connection
    from django.test import Client
    from django.test.utils import CaptureQueriesContext

    from scorekeeper.clubs import changes
    from scorekeeper.formats.club_file import MemberStatus
    from scorekeeper.games import services
    from scorekeeper.games.models import StoredGame

    call_command("migrate", verbosity=0)
    club, rng, client = changes.create("Large", "UTC", ""), random.Random(3), Client()

    def game(number):
        plays = (f"total={50 * rng.randint(20, 200)}" for _ in range(4))
        row = services.unsaved(played(*plays, players=rng.sample(NAMES, 4), rounds=1))
        row.started -= timedelta(hours=8 * number)
        return row

    def load(path=""):
        assert client.get(f"/c/{club.running_secret}/{path}").status_code == 200

    queries = []
    for count in (10, GAMES - 10):
        rows = StoredGame.objects.bulk_create(map(game, range(count)))
        changes.add_games(club, [row.pk for row in rows], MemberStatus.MEMBER)
        with CaptureQueriesContext(connection) as made:
            load()
        queries.append(len(made))
    member = f"members/{club.members.first().pk}/"
    for what, path, target in (("Standings", "", 200), ("A member's page", member, None)):
        times = [milliseconds(partial(load, path)) for _ in range(21)]
        report(f"{what} over 10 000 games, median", median(times), "ms", target)
    report("Queries for the standings, against those over 10 games", queries[1], "", queries[0])


def run():
    with TemporaryDirectory() as folder, Server(folder) as server:
        hall(server)
        draws(server)
    standings()
