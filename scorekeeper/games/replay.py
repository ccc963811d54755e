"""Stored games as engine histories. Recent ones stay in memory, so a move replays nothing."""

import logging
from collections import OrderedDict
from collections.abc import Iterable, Iterator
from itertools import groupby
from threading import Lock
from typing import Any

from ..engine.actions import read_action
from ..engine.errors import ScorekeeperError
from ..engine.history import History
from ..engine.players import Seat
from ..engine.rules import read_rules
from .models import StoredEntry, StoredGame

# In entries and in steps played or reworked, which take about 1 kB each.
MOST_REMEMBERED = 100_000
GAMES_PER_QUERY = 500
logger = logging.getLogger(__name__)


class RecentHistories:
    """A log only grows, so what is remembered can be behind the database but never wrong."""

    def __init__(self) -> None:
        self._histories: OrderedDict[str, History] = OrderedDict()
        self._weight = 0
        self._lock = Lock()

    def get(self, game: StoredGame) -> History | None:
        return self._histories.get(game.scoring_secret)

    def put(self, game: StoredGame, history: History) -> None:
        with self._lock:
            if old := self._histories.pop(game.scoring_secret, None):
                self._weight -= _weight(old)
                history = max(history, old, key=lambda known: known.revision)
            self._histories[game.scoring_secret] = history
            self._weight += _weight(history)
            while self._weight > MOST_REMEMBERED and len(self._histories) > 1:
                self._weight -= _weight(self._histories.popitem(last=False)[1])


def _weight(history: History) -> int:
    return 10 + history.revision + history.steps + history.reworked_steps


recent = RecentHistories()


def history_of(game: StoredGame) -> History:
    known = recent.get(game)
    if known and known.revision >= game.revision:
        return known
    history = known or _beginning(game)
    entries = StoredEntry.objects.filter(game=game, revision__gt=history.revision).order_by(
        "revision"
    )
    history = _replayed(game, history, entries.values_list("action", "at"))
    recent.put(game, history)
    return history


def histories_of(games: list[StoredGame]) -> Iterator[tuple[StoredGame, History]]:
    """Many games in few queries, without pushing the games in play out of memory."""
    for start in range(0, len(games), GAMES_PER_QUERY):
        batch = {game.pk: game for game in games[start : start + GAMES_PER_QUERY]}
        entries = StoredEntry.objects.filter(game__in=list(batch)).order_by("game", "revision")
        rows = entries.values_list("game", "action", "at").iterator()
        for pk, logged in groupby(rows, key=lambda row: row[0]):
            game = batch.pop(pk)
            yield game, _replayed(game, _beginning(game), (row[1:] for row in logged))
        for game in batch.values():
            yield game, _beginning(game)


def _beginning(game: StoredGame) -> History:
    return History.start(read_rules(game.rules), [Seat(**seat) for seat in game.seats])


def _replayed(game: StoredGame, history: History, entries: Iterable[tuple[Any, str]]) -> History:
    for action, at in entries:
        try:
            history = history.enter(read_action(action), at or None)
        except ScorekeeperError as error:
            logger.error("%s: entry %d cannot be replayed: %s", game, history.revision + 1, error)
            history = history.passing_over()
    return history
