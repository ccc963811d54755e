"""A move against a bare Django view, through the same WSGI handler and SQLite settings."""

import io
import json
import os
import time
from collections import defaultdict
from statistics import median
from urllib.parse import urlencode

from django.core.management import call_command
from django.core.wsgi import get_wsgi_application
from django.http import HttpResponse
from django.template import Context, Template
from django.urls import path

from scorekeeper.formats.game_file import SavedGame
from tests.benchmarks.report import report
from tests.support.playing import long_game, played
from tests.support.running import CSRF

PLAYERS = ("Åsa", "Bo", "Cai", "Dag")
FORM = "application/x-www-form-urlencoded"
GAMES = 60
MOVES = (">111", ">1 bank", "zilch", "total=1000")


def post(application, address, body, kind):
    body, statuses = body.encode(), []
    environ = {
        "REQUEST_METHOD": "POST",
        "PATH_INFO": address,
        "HTTP_HOST": "127.0.0.1",
        "HTTP_COOKIE": f"csrftoken={CSRF}",
        "HTTP_X_CSRFTOKEN": CSRF,
        "CONTENT_TYPE": kind,
        "CONTENT_LENGTH": str(len(body)),
        "wsgi.input": io.BytesIO(body),
        "wsgi.url_scheme": "http",
    }
    wall, cpu = time.perf_counter(), time.process_time()
    response = application(environ, lambda status, _: statuses.append(status))
    response.close()
    assert statuses == ["200 OK"], response.content
    return (
        1000 * (time.perf_counter() - wall),
        1000 * (time.process_time() - cpu),
        len(response.content),
    )


def run():
    os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
    from django.conf import settings

    settings.WHITENOISE_AUTOREFRESH = False  # as under `serve`
    application = get_wsgi_application()
    call_command("migrate", verbosity=0)
    from scorekeeper import urls
    from scorekeeper.games import replay
    from scorekeeper.games.models import SavedRules
    from scorekeeper.imports import storing

    small = Template("<p>{{ name }} was saved.</p>")

    def bare(request):
        row = SavedRules.objects.create(browser="b", name=request.POST["name"], rules={})
        return HttpResponse(small.render(Context({"name": row.name})))

    urls.urlpatterns.insert(0, path("bare/", bare))
    samples = defaultdict(list)
    # 996 and 100 turns are the same point in the long game's cycle of 56, so the boards compare.
    histories = {turns: played(*long_game(turns), players=PLAYERS) for turns in (100, 996)}
    for number in range(GAMES):
        for turns, history in histories.items():
            (game,) = storing.store(
                [(storing.prepare_game(SavedGame("id", None, history)), None)], f"{number}"
            )
            replay.history_of(game)  # as when its page was opened
            address = f"/g/{game.scoring_secret}/sync/"
            for revision, play in enumerate(MOVES, start=turns):
                batch = json.dumps({"seen": revision, "entries": [{"do": "play", "play": play}]})
                samples[turns].append(post(application, address, batch, "application/json"))
                form = urlencode({"name": f"{number} {revision}"})
                samples["bare"].append(post(application, "/bare/", form, FORM))
    (bare_wall, bare_cpu, _), (wall, cpu, size), (late_wall, _, late_size) = (
        map(median, zip(*samples[kind], strict=True)) for kind in ("bare", 100, 996)
    )
    report("Bare view", bare_wall, "ms")
    report("Move at turn 100", wall, "ms")
    report("  against the bare view", wall / bare_wall, "×", 3)
    report("  against the bare view, CPU time alone", cpu / bare_cpu, "×", 3)
    report("Move at turn 1 000, against turn 100", late_wall / wall, "×", 2)
    report("  its answer", late_size, "B", size)
