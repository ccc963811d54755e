"""Backups. One is always an SQLite file, so it can be migrated and restored to either database."""

import os
import shutil
import sqlite3
from contextlib import closing
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory

from django.apps import apps
from django.core.management import call_command
from django.core.management.color import no_style
from django.db import connection, connections, transaction
from django.db.migrations.loader import MigrationLoader

from .start import cannot, django_ready, migrate

COPY = "copy"
ROWS_AT_ONCE = 2000


def back_up(path: Path) -> int:
    """Safe while the server runs. Returns the number of games."""
    if path.exists():
        raise cannot(f"{path} exists already; a backup never overwrites.")
    if not path.parent.is_dir():
        raise cannot(f"There is no folder {path.parent}.")
    with django_ready(), TemporaryDirectory(dir=path.parent) as folder:
        draft = Path(folder) / "backup.sqlite3"
        if "games_game" not in connection.introspection.table_names():
            raise cannot("No server has used this database. Check SCOREKEEPER_DATA_DIR.")
        if connection.vendor == "sqlite":
            with closing(sqlite3.connect(draft)) as copy:
                connection.connection.backup(copy)
        else:
            _open_copy(draft)
            with transaction.atomic(), transaction.atomic(COPY):
                connection.cursor().execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ")
                _copy_rows("default", COPY)
            connections[COPY].close()
        with closing(sqlite3.connect(draft)) as copy:
            copy.execute("PRAGMA journal_mode=DELETE")  # one file, complete in itself
            (games,) = copy.execute("SELECT count(*) FROM games_game").fetchone()
        draft.chmod(0o600)  # it holds every game's links
        os.replace(draft, path)
    return int(games)


def restore(path: Path) -> int:
    with django_ready(), TemporaryDirectory() as folder:
        draft = Path(shutil.copyfile(path, Path(folder) / "backup.sqlite3"))
        try:
            with closing(sqlite3.connect(draft)) as copy:
                applied = set(copy.execute("SELECT app, name FROM django_migrations"))
        except sqlite3.Error:
            raise cannot(f"{path} is not a Scorekeeper backup.") from None
        if applied - set(MigrationLoader(None).disk_migrations):
            raise cannot(f"{path} is from a newer Scorekeeper. Upgrade to restore it.")
        _open_copy(draft)
        migrate()
        models = list(apps.get_app_config("games").get_models())
        if any(model._default_manager.exists() for model in models):
            raise cannot("The database is not empty. Restore into a new data folder or database.")
        with transaction.atomic():
            _copy_rows(COPY, "default")
            for statement in connection.ops.sequence_reset_sql(no_style(), models):
                connection.cursor().execute(statement)
        connections[COPY].close()
        return int(apps.get_model("games", "StoredGame").objects.count())


def _open_copy(path: Path) -> None:
    database = {"ENGINE": "django.db.backends.sqlite3", "NAME": path}
    connections.settings[COPY] = connections.configure_settings({"default": database})["default"]
    call_command("migrate", database=COPY, verbosity=0)


def _copy_rows(source: str, target: str) -> None:
    for model in apps.get_app_config("games").get_models():
        rows = model._default_manager.using(source).iterator()
        while batch := list(islice(rows, ROWS_AT_ONCE)):
            model._default_manager.using(target).bulk_create(batch)
