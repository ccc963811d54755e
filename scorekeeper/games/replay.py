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
from ..sheets.game_file import read_time
from .models import StoredEntry, StoredGame

# In entries and in steps played or reworked, which take about 1 kB each.
MOST_REMEMBERED = 100_000
GAMES_PER_QUERY = 100
_COLUMNS = ("revision", "action", "at", "key")
logger = logging.getLogger(__name__)


class RecentHistories:
    """A log only grows, so what is remembered can be behind the database but never wrong."""

    def __init__(self) -> None:
        self._histories: OrderedDict[tuple[int, str], History] = OrderedDict()
        self._weight = 0
        self._lock = Lock()

    def get(self, game: StoredGame) -> History | None:
        return self._histories.get(_key(game))

    def put(self, game: StoredGame, history: History) -> None:
        with self._lock:
            if old := self._histories.pop(_key(game), None):
                self._weight -= _weight(old)
                history = max(history, old, key=lambda known: known.revision)
            self._histories[_key(game)] = history
            self._weight += _weight(history)
            while self._weight > MOST_REMEMBERED and len(self._histories) > 1:
                self._weight -= _weight(self._histories.popitem(last=False)[1])


def _key(game: StoredGame) -> tuple[int, str]:
    return game.pk, game.scoring_secret


def _weight(history: History) -> int:
    return 10 + history.revision + history.steps + history.reworked_steps


recent = RecentHistories()


def history_of(game: StoredGame) -> History:
    known = recent.get(game)
    if known and (known.stopped or known.revision >= game.revision):
        return known
    history = known or History.start(*game.beginning())
    entries = StoredEntry.objects.filter(game=game, revision__gt=history.revision)
    history = _replayed(game, history, entries.order_by("revision").values_list(*_COLUMNS))
    recent.put(game, history)
    return history


def newest_history(game: StoredGame) -> History:
    """After losing a race to write."""
    game.refresh_from_db(fields=["revision"])
    return history_of(game)


def histories_of(games: list[StoredGame]) -> Iterator[tuple[StoredGame, History]]:
    """Many games in order and in few queries, without pushing those in play out of memory."""
    for start in range(0, len(games), GAMES_PER_QUERY):
        batch = {game.pk: game for game in games[start : start + GAMES_PER_QUERY]}
        entries = StoredEntry.objects.filter(game__in=list(batch)).order_by("game", "revision")
        rows = entries.values_list("game", *_COLUMNS).iterator()
        logs = {pk: [row[1:] for row in log] for pk, log in groupby(rows, key=lambda row: row[0])}
        for pk, game in batch.items():
            yield game, _replayed(game, History.start(*game.beginning()), logs.get(pk, ()))


def _replayed(game: StoredGame, history: History, entries: Iterable[tuple[Any, ...]]) -> History:
    for revision, action, at, key in entries:
        if revision != history.revision + 1:
            return _stopped(game, history, "it is missing")
        try:
            history = history.enter(read_action(action), read_time(at or None), key)
        except ScorekeeperError as error:
            return _stopped(game, history, error)
    return _stopped(game, history, "it is missing") if history.revision < game.revision else history


def _stopped(game: StoredGame, history: History, cause: object) -> History:
    logger.error("%s: entry %d cannot be replayed: %s", game, history.revision + 1, cause)
    return history.stopping()
