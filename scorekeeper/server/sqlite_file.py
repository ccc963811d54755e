"""The SQLite database as a file: keeping all of it in that one file, and checking it for damage.

SQLite commits to a write-ahead log beside the database, and moves that into the file later. People
copy and replace the one file, so the log is emptied as soon as play pauses.
"""

import sqlite3
from contextlib import closing, suppress
from pathlib import Path

from scorekeeper.web.sqlite.base import DURABLE
from scorekeeper.web.sqlite.served_file import Connection, database_path

# Where a database's header says that it has a write-ahead log, and the value if it has none.
LOG_FLAG_OFFSET, NO_LOG = 18, b"\x01"


def log_path(database: Path) -> Path:
    return database.with_name(f"{database.name}-wal")


def index_path(database: Path) -> Path:
    return database.with_name(f"{database.name}-shm")


def log_state() -> tuple[int, int] | None:
    """Give the log's size and time, or None if it is empty."""
    with suppress(FileNotFoundError):
        if (status := log_path(database_path()).stat()).st_size:
            return status.st_size, status.st_mtime_ns
    return None


def empty_log(seconds_to_wait: float = 0) -> None:
    """Move the log into the database file, unless others keep it busy or the disk is full."""
    address = f"{database_path().as_uri()}?mode=rw"
    with (
        suppress(sqlite3.Error),
        closing(Connection(address, seconds_to_wait, uri=True)) as db,
    ):
        db.executescript(DURABLE)
        db.execute("PRAGMA wal_checkpoint(PASSIVE)")  # the slow part, which holds up no writer
        db.execute("PRAGMA wal_checkpoint(TRUNCATE)")


def set_foreign_log_aside() -> None:
    """Rename a log that was left by another database, because applying it would damage this one.

    That is so if a backup has been copied over the database, since a backup never has a log. Call
    this before connecting: closing the file here would drop this process's locks on it.
    """
    database = database_path()
    if log_state() and database.exists():
        with database.open("rb") as file:
            header = file.read(LOG_FLAG_OFFSET + 1)
        if header[LOG_FLAG_OFFSET:] == NO_LOG:
            log_path(database).replace(database.with_name("log-of-the-replaced-database"))
            index_path(database).unlink(missing_ok=True)


def damage(opened: sqlite3.Connection, *, quick: bool = False) -> str | None:
    """Describe the first damage in a database, if it has any. A quick check skips the indexes."""
    try:
        (found,) = opened.execute(f"PRAGMA {'quick' if quick else 'integrity'}_check(1)").fetchone()
    except sqlite3.DatabaseError as error:
        if not means_damage(error):
            raise  # such as a full disk
        found = str(error)
    return None if found == "ok" else " ".join(str(found).split())


def means_damage(error: Exception) -> bool:
    code = getattr(error.__cause__ or error, "sqlite_errorcode", 0) & 0xFF
    return code in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)
