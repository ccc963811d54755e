"""Opening and migrating the database for a command, with errors that fit on one line."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

import django
from django.core.exceptions import ImproperlyConfigured
from django.core.management import call_command
from django.db import DEFAULT_DB_ALIAS, Error, connection, connections

from scorekeeper.engine.errors import Unreadable
from scorekeeper.engine.wording import Text
from scorekeeper.server import sqlite_file

MIGRATION_LOCK_ID = 10_000
HOW_TO_RESTORE = (
    "Put a backup in its place with `scorekeeper restore FILE --replace`. "
    "The automatic ones are under backups/ in the data folder."
)


def how_to_get_back(backup: Path) -> str:
    return f'To get them back, run\nscorekeeper restore "{backup}" --replace'


def command_error(reason: str) -> Unreadable:
    """Make an error for whoever runs the server. Commands speak English, so it is untranslated."""
    return Unreadable(Text("{reason}", {"reason": reason}))


@contextmanager
def django_ready() -> Iterator[None]:
    """Set Django up, and turn what commonly goes wrong with a server into one clear line."""
    os.environ["DJANGO_SETTINGS_MODULE"] = "scorekeeper.server.settings"
    try:
        django.setup()
        connection.waits_without_limit = True  # type: ignore[attr-defined]
        if connection.vendor == "sqlite":
            sqlite_file.set_foreign_log_aside()
        yield
    except ImproperlyConfigured as error:
        if "psycopg" in f"{error} {error.__cause__}":
            raise command_error("PostgreSQL needs the extra: install with .[postgres].") from None
        raise command_error(str(error)) from None
    except (Error, sqlite3.Error) as error:
        advice = f". {HOW_TO_RESTORE}" if sqlite_file.means_damage(error) else ""
        raise command_error(f"Cannot use the database: {error}{advice}") from None


def has_tables() -> bool:
    return "games_game" in connection.introspection.table_names()


def require_tables() -> None:
    if not has_tables():
        raise command_error("No server has used this database. Check SCOREKEEPER_DATA_DIR.")


def migrate() -> None:
    """Apply the migrations that the database lacks. Finding none is quicker than the command."""
    from django.db.migrations.loader import MigrationLoader

    loader = MigrationLoader(connection)
    if loader.graph.nodes.keys() - loader.applied_migrations.keys():
        with _migration_lock():
            call_command("migrate", verbosity=0)
    connection.close()


@contextmanager
def _migration_lock() -> Iterator[None]:
    """Make machines that start together on one PostgreSQL take turns.

    The lock belongs to a transaction on a second connection. A session's lock would outlive this
    process behind a pooler such as PgBouncer, which keeps the session open.
    """
    if connection.vendor != "postgresql":
        yield
        return
    with closing(connections.create_connection(DEFAULT_DB_ALIAS)) as holder:
        holder.waits_without_limit = True  # type: ignore[attr-defined]
        holder.set_autocommit(False)
        holder.cursor().execute("SELECT pg_advisory_xact_lock(%s)", [MIGRATION_LOCK_ID])
        yield
        holder.rollback()
