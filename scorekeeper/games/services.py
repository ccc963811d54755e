"""Writes to the database. Each is one transaction, committed before anyone is answered."""

import json
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager, nullcontext
from dataclasses import asdict
from datetime import datetime
from threading import RLock
from typing import Any, NamedTuple

from django.db import IntegrityError, OperationalError, connection, transaction
from django.utils import timezone

from ..engine.actions import Action, Play, Renaming, write_action
from ..engine.errors import Refusal
from ..engine.history import Entry, History
from ..engine.rules import rules_code
from ..engine.wording import text
from ..explain import narration
from ..explain.figures import figures
from . import health, rematches
from .choices import RulesChoice
from .clubs import results
from .clubs.roster import Roster
from .models import Club, KnownGame, SavedRules, Sitting, StoredGame, new_secret
from .replay import history_of, newest_history, recent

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


class Written(NamedTuple):
    """An entry as its row has it."""

    key: str
    action: str
    at: str

    @classmethod
    def of(cls, entry: Entry) -> "Written":
        return cls(entry.key, json.dumps(write_action(entry.action)), entry.at or "")


Tolerance = Callable[[list[Entry], History], bool]
"""Whether a form still holds, given the entries made since it was drawn and the game now."""


def nothing_happened(since: list[Entry], history: History) -> bool:
    return not since


def no_turn_ended(since: list[Entry], history: History) -> bool:
    under_way = history.game.position.turns + 1
    return all(
        isinstance(action, Renaming) or (isinstance(action, Play) and action.turn == under_way)
        for action in (entry.action for entry in since)
    )


def whatever_happened(since: list[Entry], history: History) -> bool:
    return True


def enter(
    game: StoredGame,
    seen: int,
    key: str,
    propose: Callable[[History], Iterable[Action]],
    tolerance: Tolerance = nothing_happened,
) -> History:
    """Add the actions of a form that showed revision `seen`. Repeating the call changes nothing."""
    history = history_of(game)
    while True:
        since = history.entries(since=seen)
        if key and any(entry.key == key for entry in since):
            return history
        if seen > history.revision or not tolerance(since, history):
            raise Stale(history)
        after, at = history, timezone.now().isoformat(timespec="seconds")
        for action in propose(history):
            after = after.enter(action, at, key)
        if after is history or append(game, history, after):
            return after
        history = newest_history(game)


def append(
    game: StoredGame, before: History, after: History, along: Callable[[], None] = lambda: None
) -> bool:
    """Store the entries that `after` adds. False if another writer got there first.

    What `along` writes stands or falls with them.
    """
    entries = list(map(Written.of, after.entries(since=before.revision)))
    with writing():
        if not extend(game, before.revision, entries, summary_of(after), finished=after.game.over):
            return False
        along()
        if before.game.over or after.game.over:
            results.follow(game)
    recent.put(game, after)
    return True


def extend(
    game: StoredGame, seen: int, entries: Sequence[Written], summary: object, *, finished: bool
) -> bool:
    """Within `writing`. In SQL, which halves the cost of the write."""
    played = datetime.fromisoformat(entries[-1].at) if entries[-1].at else timezone.now()
    updated = connection.ops.adapt_datetimefield_value(played)
    with connection.cursor() as cursor:
        cursor.execute(
            "UPDATE games_game SET revision = %s, updated = %s, finished = %s, summary = %s"
            " WHERE id = %s AND revision = %s",
            [seen + len(entries), updated, finished, json.dumps(summary), game.pk, seen],
        )
        if not cursor.rowcount:
            return False
    insert_entries(game, seen, entries)
    if game.next_watching_secret and not finished:
        _bring_screens(game, to=game)
    return True


def insert_entries(game: StoredGame, seen: int, entries: Sequence[Written]) -> None:
    with connection.cursor() as cursor:
        cursor.executemany(
            'INSERT INTO games_entry (game_id, revision, "key", "action", "at")'
            " VALUES (%s, %s, %s, %s, %s)",
            [(game.pk, revision, *entry) for revision, entry in enumerate(entries, start=seen + 1)],
        )


def summary_of(history: History) -> dict[str, Any]:
    game, position = history.game, history.game.position
    summary: dict[str, Any] = {
        "rules": rules_code(game.rules),
        "seats": [position.seat_of(p).as_dict() for p in position.seating],
        "present": [seat.as_dict() for seat in position.present_seats()],
        "sides": [(position.sides[i].name, position.sides[i].total) for i in position.standings()],
        "players": [(one.name, position.sides[one.side].total) for one in position.players],
        "turns": position.turns,
        "round": position.round_of(position.thrower),
        "last_round": position.final_round,
        "winners": position.wins,
        "date": position.date,
    }
    if game.over:
        summary["figures"] = [asdict(player) for player in figures(game)]
    return summary


def unsaved(history: History, **fields: Any) -> StoredGame:
    first = history.first
    return StoredGame(
        rules=first.rules.as_dict(),
        seats=[seat.as_dict() for seat in first.seats],
        revision=history.revision,
        finished=history.game.over,
        summary=summary_of(history),
        **fields,
    )


def start(game: StoredGame, browser: str, club: Club | None = None) -> StoredGame:
    """Store a new game. Sent twice with one secret, it is stored once."""
    with writing():
        if found := StoredGame.by_secret(game.scoring_secret):
            if found.scoring_secret == game.scoring_secret and _is_unfinished(found, like=game):
                return found
            game.scoring_secret = new_secret()
        try:
            with transaction.atomic():
                game.save()
        except IntegrityError:  # the repeat came to another worker at the same moment
            return StoredGame.objects.get(scoring_secret=game.scoring_secret)
        KnownGame.objects.create(browser=browser, game=game)
        if club and _still_run_by_its_link(club):
            sitting = Sitting(club=club, game=game, people=results.people_of_a_rematch(game))
            results.count([sitting], Roster(club))
    return game


def _still_run_by_its_link(club: Club) -> bool:
    same_link = Club.objects.filter(pk=club.pk, running_secret=club.running_secret)
    return bool(same_link.select_for_update(no_key=True))


def club_of_a_rematch(previous: StoredGame) -> Club | None:
    """At a game night only the host starts games."""
    return Club.objects.filter(sittings__game=previous, sittings__table=0).first()


def _is_unfinished(game: StoredGame, *, like: StoredGame) -> bool:
    return not game.finished and game.beginning() == like.beginning()


def start_rematch(previous: StoredGame, game: StoredGame, browser: str) -> StoredGame:
    """`game`, or the rematch that another phone has begun already."""
    with writing():
        club = club_of_a_rematch(previous)
        if club:
            _still_run_by_its_link(club)  # a club is always locked before its games
        previous = StoredGame.objects.select_for_update().get(pk=previous.pk)
        begun = rematches.begun(previous, game.beginning())
        if not begun:
            cut_off = rematches.is_cut_off(previous)
            game.coach, game.keeps_pictures = previous.coach, previous.keeps_pictures
            game.rematch_of = previous
            begun = start(game, browser, club)
            if cut_off:
                return begun
            previous.rematch_scoring_secret = begun.scoring_secret
            previous.save(update_fields=["rematch_scoring_secret"])
        if not (latest := rematches.latest(begun)).finished:
            _bring_screens(previous, to=latest)
    return begun


def _bring_screens(game: StoredGame, *, to: StoredGame) -> None:
    """Send the screens that followed the table from `game` on to the game in play."""
    watched = rematches.watched(game)
    StoredGame.objects.filter(pk=watched.pk).update(next_watching_secret=to.watching_secret)
    StoredGame.objects.filter(pk=to.pk).update(next_watching_secret="")
    to.next_watching_secret = ""


def remember(game: StoredGame, browser: str) -> None:
    """A game can be read, and played on the phone, even when nothing can be written."""
    if not KnownGame.objects.filter(browser=browser, game=game).exists():
        with _if_it_can(), writing():
            # The link may have been replaced since this request opened it.
            same_link = StoredGame.objects.filter(pk=game.pk, scoring_secret=game.scoring_secret)
            if same_link.select_for_update().first():
                KnownGame.objects.get_or_create(browser=browser, game=game)


@contextmanager
def _if_it_can() -> Iterator[None]:
    try:
        yield
    except OperationalError as error:
        health.note(error)


def set_coach(game: StoredGame, on: bool) -> None:
    with writing():
        StoredGame.objects.filter(pk=game.pk).update(coach=on)


def replace_watching_link(game: StoredGame, secret: str) -> None:
    """Screens that have gone on to a rematch must not be brought back by the new link."""
    game.watching_secret, game.next_watching_secret = secret, ""
    with writing():
        game.save(update_fields=["watching_secret", "next_watching_secret"])


def replace_scoring_link(game: StoredGame, secret: str, browser: str) -> None:
    """Other browsers forget the game, or their home pages would hand them the new link."""
    game.scoring_secret = secret
    with writing():
        game.save(update_fields=["scoring_secret"])
        game.known_by.all().delete()
        KnownGame.objects.create(browser=browser, game=game)


def delete(game: StoredGame) -> None:
    with writing():
        StoredGame.objects.select_for_update().filter(pk=game.pk).only("pk").first()
        results.forget(game)
        game.delete()


def save_rules(browser: str, choice: RulesChoice) -> None:
    name = str(choice.name)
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
            browser=browser,
            name=name,
            defaults={"rules": choice.rules.as_dict(), "teams": choice.teams},
        )


def forget_rules(browser: str, name: str) -> None:
    with writing():
        SavedRules.objects.filter(browser=browser, name=name).delete()
