"""Every write to the database. Each is one transaction, committed before anyone is answered."""

import json
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, nullcontext
from dataclasses import asdict, dataclass
from datetime import datetime
from threading import RLock
from typing import Any

from django.db import connection, transaction
from django.utils import timezone

from ..engine.actions import Action, write_action
from ..engine.errors import Refusal
from ..engine.history import History
from ..engine.players import Seat
from ..engine.rules import Rules, rules_code
from ..engine.wording import text
from ..explain import narration
from ..explain.figures import figures
from .models import KnownGame, SavedRules, StoredEntry, StoredGame, new_secret
from .replay import history_of, recent

MOST_SAVED_RULES = 30
_sqlite_writer = RLock()


class Stale(Refusal):
    """The game has moved on since the sender last saw it."""

    def __init__(self, history: History) -> None:
        what = narration.latest(history) or text("a new game")
        super().__init__(
            "stale", text("Not entered: the game had already moved on ({what}).", what=what)
        )


@contextmanager
def writing() -> Iterator[None]:
    # SQLite takes one writer at a time. Queueing here is fairer than its sleep-and-retry.
    with _sqlite_writer if connection.vendor == "sqlite" else nullcontext(), transaction.atomic():
        yield


def enter(game: StoredGame, seen: int, key: str, action: Action) -> History:
    """Add `action` to the revision that the sender saw. Repeating the call changes nothing."""
    history, stored = history_of(game), write_action(action)
    if history.revision == seen:
        now = timezone.now()
        at = now.isoformat(timespec="seconds")
        after = history.enter(action, at)
        if _append(game, after, now, [key, json.dumps(stored), at]):
            recent.put(game, after)
            return after
    game.refresh_from_db(fields=["revision"])
    history = history_of(game)
    taken = StoredEntry.objects.filter(game=game, revision=seen + 1).first()
    if taken and key and (taken.key, taken.action) == (key, stored):
        return history
    raise Stale(history)


def _append(game: StoredGame, after: History, now: datetime, entry: list[str]) -> bool:
    """False if another writer got there first. In SQL, which halves the cost of the write."""
    summary, updated = json.dumps(_summary(after)), connection.ops.adapt_datetimefield_value(now)
    with writing(), connection.cursor() as cursor:
        cursor.execute(
            "UPDATE games_game SET revision = %s, updated = %s, finished = %s, summary = %s"
            " WHERE id = %s AND revision = %s",
            [after.revision, updated, after.game.over, summary, game.pk, after.revision - 1],
        )
        if not cursor.rowcount:
            return False
        cursor.execute(
            'INSERT INTO games_entry (game_id, revision, "key", "action", "at")'
            " VALUES (%s, %s, %s, %s, %s)",
            [game.pk, after.revision, *entry],
        )
    return True


def _summary(history: History) -> dict[str, Any]:
    game, position = history.game, history.game.position
    summary: dict[str, Any] = {
        "rules": rules_code(game.rules),
        "seats": [position.seat_of(p).as_dict() for p in position.seating],
        "sides": [(position.sides[i].name, position.sides[i].total) for i in position.standings()],
        "winner": position.winner.name if position.winner else None,
    }
    if game.over:
        summary["figures"] = [asdict(player) for player in figures(game)]
    return summary


def _unsaved(history: History) -> StoredGame:
    first = history.first
    seats = [seat.as_dict() for seat in first.seats]
    return StoredGame(
        rules=first.rules.as_dict(),
        seats=seats,
        revision=history.revision,
        finished=history.game.over,
        summary=_summary(history),
    )


def start(rules: Rules, seats: Iterable[Seat], browser: str, *, coach: bool = False) -> StoredGame:
    game = _unsaved(History.start(rules, tuple(seats)))
    game.coach = coach
    with writing():
        game.save()
        KnownGame.objects.create(browser=browser, game=game)
    return game


def rematch(game: StoredGame, browser: str) -> StoredGame:
    """The same table, the next player first. A second tap, on any phone, finds the same game."""
    position = history_of(game).game.position
    order = position.seats_after(position.seating[0])
    if len(position.present_sides()) > 1:
        order = tuple(player for player in order if position.players[player].present)
    with writing():
        begun = StoredGame.objects.select_for_update().get(pk=game.pk).rematch_scoring_secret
        if found := StoredGame.objects.filter(scoring_secret=begun, finished=False).first():
            return found
        new = start(position.rules, map(position.seat_of, order), browser, coach=game.coach)
        StoredGame.objects.filter(pk=game.pk).update(
            rematch_scoring_secret=new.scoring_secret, rematch_watching_secret=new.watching_secret
        )
    return new


@dataclass(frozen=True, slots=True)
class Imported:
    """A game read from a file and not yet stored. It is far smaller than its history."""

    game: StoredGame
    entries: list[tuple[dict[str, Any], str]]

    @classmethod
    def of(cls, history: History, started: str | None) -> "Imported":
        game = _unsaved(history)
        entries = [(write_action(entry.action), entry.at or "") for entry in history.entries()]
        if started:
            game.started = datetime.fromisoformat(started)
        if latest := (entries[-1][1] if entries else started):
            game.updated = datetime.fromisoformat(latest)
        return cls(game, entries)


def store(imported: Iterable[Imported], browser: str) -> list[StoredGame]:
    """All of the games or none. One that the browser already has is not stored twice."""

    def identity(game: StoredGame) -> object:
        return game.started, game.revision, json.dumps([game.rules, game.summary], sort_keys=True)

    games = []
    with writing():
        known = {
            identity(game): game for game in StoredGame.objects.filter(known_by__browser=browser)
        }
        for one in imported:
            game = known.get(identity(one.game), one.game)
            if game is one.game:
                game.save()
                KnownGame.objects.create(browser=browser, game=game)
                StoredEntry.objects.bulk_create(
                    StoredEntry(game=game, revision=revision, action=action, at=at)
                    for revision, (action, at) in enumerate(one.entries, start=1)
                )
            games.append(game)
    return games


def remember(game: StoredGame, browser: str) -> None:
    if not KnownGame.objects.filter(browser=browser, game=game).exists():
        with writing():
            # The link may have been replaced since this request opened it.
            same_link = StoredGame.objects.filter(pk=game.pk, scoring_secret=game.scoring_secret)
            if same_link.select_for_update().first():
                KnownGame.objects.get_or_create(browser=browser, game=game)


def set_coach(game: StoredGame, on: bool) -> None:
    with writing():
        StoredGame.objects.filter(pk=game.pk).update(coach=on)


def replace_watching_link(game: StoredGame) -> None:
    game.watching_secret = new_secret()
    with writing():
        game.save(update_fields=["watching_secret"])


def replace_scoring_link(game: StoredGame, browser: str) -> None:
    """Other browsers forget the game, or their home pages would hand them the new link."""
    game.scoring_secret = new_secret()
    with writing():
        game.save(update_fields=["scoring_secret"])
        game.known_by.all().delete()
        KnownGame.objects.create(browser=browser, game=game)


def delete(game: StoredGame) -> None:
    with writing():
        game.delete()


def save_rules(browser: str, name: str, rules: Rules) -> None:
    with writing():
        if (
            SavedRules.objects.filter(browser=browser).exclude(name=name).count()
            >= MOST_SAVED_RULES
        ):
            raise Refusal(
                "too_long",
                text(
                    "A browser can save {most} sets of rules. Forget one first.",
                    most=MOST_SAVED_RULES,
                ),
            )
        SavedRules.objects.update_or_create(
            browser=browser, name=name, defaults={"rules": rules.as_dict()}
        )


def forget_rules(browser: str, name: str) -> None:
    with writing():
        SavedRules.objects.filter(browser=browser, name=name).delete()
