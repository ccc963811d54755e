"""`scorekeeper restore`: loading a backup, replacing the database with one, or adding a club."""

import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING, NamedTuple

from django.apps import apps
from django.conf import settings
from django.core.management.color import no_style
from django.db import Error, connection, transaction
from django.db.migrations.loader import MigrationLoader

from scorekeeper.engine.rules import Rules
from scorekeeper.formats.club_file import MemberStatus, read_club, stream_archive
from scorekeeper.formats.game_file import read_game, read_saved_rules, saved_game
from scorekeeper.server import automatic_backups, sqlite_file
from scorekeeper.server.backup import (
    COPY,
    Damaged,
    GameCount,
    copy_rows,
    count_games,
    opened_as,
    write_backup,
)
from scorekeeper.server.database import command_error, django_ready, has_tables, migrate
from scorekeeper.server.stopping import is_running
from scorekeeper.web.sqlite.served_file import database_path

if TYPE_CHECKING:
    from scorekeeper.server.carry_over import Differences

OLD = "old"
SPARE_BYTES = 200_000


class Replacement(NamedTuple):
    games: GameCount
    saved: Path | None  # the database that was replaced, if there was one
    differences: "Differences | None"  # None if its links could not be read
    links_from: Path | None  # in that case, the later automatic backup that they were read from


def restore(path: Path) -> GameCount:
    """Load a backup into an empty database."""
    with django_ready(), _checked_copy(path) as (draft, count):
        migrate()
        if any(model._base_manager.exists() for model in apps.get_models()):
            raise command_error(
                "The database is not empty. Add --replace to put the backup in its place."
            )
        with opened_as(COPY, draft):
            _replace_rows()
    return count


def replace(path: Path) -> Replacement:
    """Save the database, and put a backup in its place with the links as they are now.

    The change is one transaction, so a server may be running, unless the database is damaged.
    """
    with django_ready(), _checked_copy(path) as (draft, count):
        from scorekeeper.games.models import StoredGame
        from scorekeeper.web.tokens import new_secret

        _check_room(draft)
        saved, is_damaged = _save_the_database()
        with opened_as(COPY, draft):
            differences = _carry_over(saved) if saved else None
            others = [] if differences else automatic_backups.newer_than(path)
            links_from = next((one for one in others if one != saved and _carry_over(one)), None)
            StoredGame.with_deleted.using(COPY).update(restored=new_secret())
            if connection.vendor == "postgresql":
                _replace_rows()
        if connection.vendor == "sqlite":
            _replace_pages(draft, is_damaged=is_damaged)
        if differences:
            _add_to_clubs(differences.copied)
    return Replacement(count, saved, differences, links_from)


def _check_room(draft: Path) -> None:
    """Refuse before anything changes. The old database is saved, and the new is written twice."""
    if connection.vendor == "sqlite":
        database = database_path()
        needed = 2 * draft.stat().st_size + (database.stat().st_size if database.exists() else 0)
        if shutil.disk_usage(settings.DATA_DIR).free < needed + SPARE_BYTES:
            megabytes = -(-(needed + SPARE_BYTES) // 10**6)
            raise command_error(f"A restore needs {megabytes} MB free in {settings.DATA_DIR}.")


def _add_to_clubs(games_by_club: dict[int, list[int]]) -> None:
    from scorekeeper.clubs.changes import add_games
    from scorekeeper.clubs.models import Club

    for club in Club.objects.all():
        add_games(club, games_by_club.get(club.pk, []), MemberStatus.GUEST)


@contextmanager
def _checked_copy(path: Path) -> Iterator[tuple[Path, GameCount]]:
    """Copy a backup to a temporary folder where it can be migrated, and check it."""
    with TemporaryDirectory() as folder:
        draft = _copy_with_log(path, Path(folder) / "backup.sqlite3")
        with closing(sqlite3.connect(draft)) as copy:
            try:
                applied = set(copy.execute("SELECT app, name FROM django_migrations"))
            except sqlite3.Error as error:
                damaged = error.sqlite_errorcode == sqlite3.SQLITE_CORRUPT
                cause = f"damaged: {error}" if damaged else "not a Scorekeeper backup."
                raise command_error(f"{path} is {cause}") from None
            if applied - set(MigrationLoader(None).disk_migrations):
                raise command_error(f"{path} is from a newer Scorekeeper. Upgrade to restore it.")
            if damage := sqlite_file.damage(copy):
                raise command_error(f"{path} is damaged: {damage}")
            count = count_games(copy)
        yield draft, count


def _copy_with_log(database: Path, to: Path) -> Path:
    """Copy a database file. One from a server that was killed has its last games in its log."""
    shutil.copyfile(database, to)
    if (log := sqlite_file.log_path(database)).exists():
        shutil.copyfile(log, sqlite_file.log_path(to))
    return to


def _save_the_database() -> tuple[Path | None, bool]:
    """Save the database that is to be replaced. Return where, and whether it is damaged."""
    if connection.vendor == "postgresql":
        was_used = has_tables()
        migrate()
        if was_used:
            write_backup(path := automatic_backups.new_path("before-restore"))
        return path if was_used else None, False
    try:
        if not has_tables():
            return None, False
        write_backup(path := automatic_backups.new_path("before-restore"))
    except (Error, sqlite3.Error) as error:
        if not sqlite_file.means_damage(error):
            raise
    except Damaged:
        pass
    else:
        return path, False
    connection.close()
    if is_running():
        raise command_error("The database is damaged. Stop the server, and then restore it.")
    path = automatic_backups.new_path("before-restore").with_suffix(".damaged")
    return _copy_with_log(database_path(), path), True


def _carry_over(source: Path) -> "Differences | None":
    """Give the backup the links of another database. Return None if they cannot be read from it."""
    from scorekeeper.server.carry_over import carry_over

    try:
        with (
            TemporaryDirectory() as folder,
            opened_as(OLD, _copy_with_log(source, Path(folder) / "old.sqlite3")),
            transaction.atomic(COPY),
        ):
            return carry_over(OLD, COPY)
    except Error:
        return None


def _replace_rows() -> None:
    models = apps.get_models()
    tables = [model._meta.db_table for model in models]
    with transaction.atomic():
        connection.ops.execute_sql_flush(connection.ops.sql_flush(no_style(), tables))
        copy_rows(COPY, "default")
        for statement in connection.ops.sequence_reset_sql(no_style(), models):
            connection.cursor().execute(statement)


def _replace_pages(draft: Path, *, is_damaged: bool) -> None:
    """Overwrite the SQLite database through SQLite itself, which keeps its log in step."""
    if is_damaged:
        database = database_path()
        for file in (sqlite_file.log_path(database), sqlite_file.index_path(database), database):
            file.unlink(missing_ok=True)
    connection.ensure_connection()
    with closing(sqlite3.connect(draft)) as source:
        source.backup(connection.connection)
    connection.close()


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
