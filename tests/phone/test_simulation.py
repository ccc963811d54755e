"""Three phones play, drop out, reload, lose answers and race while the server restarts."""

import json
import random
from collections import Counter
from contextlib import suppress

import pytest
from django.test import RequestFactory

from scorekeeper.engine.actions import Redo, Undo
from scorekeeper.engine.errors import ScorekeeperError
from scorekeeper.engine.history import History
from scorekeeper.engine.players import Seat
from scorekeeper.games import replay, services
from scorekeeper.games.models import StoredGame
from scorekeeper.games.scoreboard import board_context
from scorekeeper.games.views.sync import exchange
from tests.support.node import node
from tests.support.playing import TEAMS, random_action, random_rules
from tests.support.seeds import seeds
from tests.support.twin_json import plain

SCHEDULES = 1000


class Server:
    """The server's side of the simulation. simulation.js calls these methods by name."""

    def __init__(self, seed):
        self.rng = random.Random(seed)
        seats = self.rng.choice([TEAMS, [Seat("Åsa"), Seat("Bo")], [*map(Seat, "ABC")]])
        game = services.unsaved(History.start(random_rules(self.rng), seats))
        self.secret = services.start(game, "browser").scoring_secret

    def sync(self, secret, batch):
        response = exchange(RequestFactory().post("/", batch, "application/json"), secret)
        return {"status": response.status_code, "body": json.loads(response.content)}

    def restart(self):
        replay.recent.__init__()

    def edit_on_server(self):
        """Enter a rename, a join or a correction, as one of the server's own pages would."""
        game = StoredGame.by_secret(self.secret)
        with suppress(ScorekeeperError):
            action = random_action(self.rng, replay.history_of(game))
            if not isinstance(action, Undo | Redo):
                services.enter(game, game.revision, f"form{game.revision}", lambda _: [action])


@pytest.mark.django_db
def test_all_phones_end_on_the_server_s_game_and_nothing_is_lost_without_a_choice(settings):
    settings.GAMES_PER_MINUTE = 10 * SCHEDULES
    counts = Counter()
    with node("simulation.js") as ask:
        for seed in seeds(SCHEDULES):
            print("schedule", seed)
            server = Server(seed)
            said = ask([seed, server.secret])
            while "question" in said:
                name, *arguments = said["question"]
                said = ask(getattr(server, name)(*arguments))
            server.restart()
            for secret, revision, board in said["result"]["games"]:
                history = replay.history_of(StoredGame.by_secret(secret))
                assert (revision, board) == (history.revision, plain(board_context(history, [])))
            counts.update(said["result"]["counts"])
    for what in ("merged", "counted once", "lost answer", "theirs", "mine", "separate"):
        assert counts[what] > len(seeds(SCHEDULES)) / 5, counts
