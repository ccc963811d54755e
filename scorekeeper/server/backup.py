"""`scorekeeper backup` and `restore`, which copy every model of every app.

A backup is always an SQLite file, so that it can be migrated and restored to either database.
"""

import json
import os
import shutil
import sqlite3
from collections import Counter
from collections.abc import Iterator
from contextlib import closing, contextmanager
from functools import lru_cache
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from django.apps import apps
from django.conf import settings
from django.core.management import call_command
from django.core.management.color import no_style
from django.db import connection, connections, transaction
from django.db.migrations.loader import MigrationLoader

from scorekeeper.engine.actions import read_action
from scorekeeper.engine.errors import ScorekeeperError
from scorekeeper.engine.rules import Rules
from scorekeeper.formats.club_file import read_club, stream_archive
from scorekeeper.formats.game_file import read_game, read_saved_rules, saved_game
from scorekeeper.server.start import command_error, django_ready, migrate

COPY = "copy"
ROWS_AT_ONCE = 2000


class GameCount(NamedTuple):
    games: int
    incomplete: int  # of those, the ones with an entry that is missing or cannot be read


def back_up(path: Path) -> GameCount:
    """Copy the database to a new file. This is safe while the server runs."""
    if path.exists():
        raise command_error(f"{path} exists already; a backup never overwrites.")
    if not path.parent.is_dir():
        raise command_error(f"There is no folder {path.parent}.")
    with django_ready(), TemporaryDirectory(dir=path.parent) as folder:
        draft = Path(folder) / "backup.sqlite3"
        if "games_game" not in connection.introspection.table_names():
            raise command_error("No server has used this database. Check SCOREKEEPER_DATA_DIR.")
        if connection.vendor == "sqlite":
            with closing(sqlite3.connect(draft)) as copy:
                connection.connection.backup(copy)
        else:
            with _opened_as_copy(draft), transaction.atomic(), transaction.atomic(COPY):
                connection.cursor().execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ")
                _copy_rows("default", COPY)
        with closing(sqlite3.connect(draft)) as copy:
            copy.execute("PRAGMA journal_mode=DELETE")  # one file, complete in itself
            if damage := _damage(copy):
                raise command_error(f"The database is damaged, so no backup was made: {damage}")
            saved = _count(copy)
        draft.chmod(0o600)  # it holds every link
        os.replace(draft, path)
    return saved


def restore(path: Path) -> GameCount:
    """Load a backup into an empty database."""
    with django_ready(), TemporaryDirectory() as folder:
        draft = Path(shutil.copyfile(path, Path(folder) / "backup.sqlite3"))
        with closing(sqlite3.connect(draft)) as copy:
            try:
                applied = set(copy.execute("SELECT app, name FROM django_migrations"))
            except sqlite3.Error as error:
                damaged = error.sqlite_errorcode == sqlite3.SQLITE_CORRUPT
                cause = f"damaged: {error}" if damaged else "not a Scorekeeper backup."
                raise command_error(f"{path} is {cause}") from None
            if applied - set(MigrationLoader(None).disk_migrations):
                raise command_error(f"{path} is from a newer Scorekeeper. Upgrade to restore it.")
            if damage := _damage(copy):
                raise command_error(f"{path} is damaged: {damage}")
            saved = _count(copy)
        migrate()
        models = apps.get_models()
        if any(model._default_manager.exists() for model in models):
            raise command_error(
                "The database is not empty. Restore into a new data folder or database."
            )
        with _opened_as_copy(draft), transaction.atomic():
            _copy_rows(COPY, "default")
            for statement in connection.ops.sequence_reset_sql(no_style(), models):
                connection.cursor().execute(statement)
    return saved


def is_a_club(path: Path) -> bool:
    with path.open("rb") as file:
        return file.read(1) in (b"{", b"\x1f")  # JSON, plain or packed


def restore_club(path: Path) -> str:
    """Add the club in a file to the database, and return its running link.

    The file may be of any size, and the server may be running.
    """
    head, documents = stream_archive(path) or ({}, ())
    if not (saved := read_club(head)):
        raise command_error(f"{path} is neither a backup nor a club's file as it was downloaded.")
    with django_ready():
        from scorekeeper.imports import clubs
        from scorekeeper.imports.duplicates import ImportedGame
        from scorekeeper.imports.storing import prepare_game
        from scorekeeper.web.tokens import new_secret

        def games() -> Iterator[ImportedGame]:
            for number, document in enumerate(documents, start=1):
                if (audit := read_game(document, Rules())).findings:
                    raise command_error(f"Game {number} is not legal: {audit.findings[0].reason}")
                yield prepare_game(saved_game(audit))

        migrate()
        club = clubs.restore(saved, read_saved_rules(head), games(), browser=new_secret())
        return f"{settings.PUBLIC_URL or ''}/c/{club.running_secret}/"


def _damage(copy: sqlite3.Connection) -> str | None:
    try:
        (found,) = copy.execute("PRAGMA integrity_check(1)").fetchone()
    except sqlite3.DatabaseError as error:
        found = str(error)
    return None if found == "ok" else str(found)


def _count(copy: sqlite3.Connection) -> GameCount:
    columns = {column[1] for column in copy.execute("PRAGMA table_info(games_game)")}
    arrived = "WHERE arriving IS NULL" if "arriving" in columns else ""  # older ones lack it
    revisions = dict(copy.execute(f"SELECT id, revision FROM games_game {arrived}"))
    entries = copy.execute('SELECT game_id, "action" FROM games_entry')
    readable = Counter(game for game, action in entries if _is_readable(action))
    return GameCount(len(revisions), sum(readable[game] < due for game, due in revisions.items()))


@lru_cache(maxsize=4096)
def _is_readable(action: str) -> bool:
    try:
        read_action(json.loads(action))
    except (ScorekeeperError, TypeError, ValueError):
        return False
    return True


@contextmanager
def _opened_as_copy(path: Path) -> Iterator[None]:
    """Open an SQLite file as the database `COPY`, and migrate it.

    It is closed whatever happens, since Windows cannot remove an open file.
    """
    database = {"ENGINE": "django.db.backends.sqlite3", "NAME": path}
    connections.settings[COPY] = connections.configure_settings({"default": database})["default"]
    try:
        call_command("migrate", database=COPY, verbosity=0)
        yield
    finally:
        connections[COPY].close()


def _copy_rows(source: str, target: str) -> None:
    for model in apps.get_models():
        rows = model._default_manager.using(source).iterator()
        while batch := list(islice(rows, ROWS_AT_ONCE)):
            model._default_manager.using(target).bulk_create(batch)
