"""Keeps a server's connections to the database file that it started with.

SQLite finds a database's write-ahead log by its name. If the file has been deleted or replaced, a
new connection would take the log for that of another database, and so damage them both.
"""

import os
import sqlite3
from contextlib import suppress
from pathlib import Path
from typing import Any

from django.conf import settings

# It is in the environment so that `serve`'s workers get it.
_IDENTITY = "_SCOREKEEPER_DATABASE_FILE"


def database_path() -> Path:
    return Path(settings.DATABASES["default"]["NAME"])


def remember() -> None:
    """Make the file that is now at the database's path the only one that is opened."""
    os.environ[_IDENTITY] = _identity()


def is_gone() -> bool:
    return _IDENTITY in os.environ and os.environ[_IDENTITY] != _identity()


class Connection(sqlite3.Connection):
    """A connection that is refused once the file is gone, before it has read or written."""

    def __init__(self, *arguments: Any, **options: Any) -> None:
        if is_gone():  # opening would make an empty file
            raise _refusal()
        super().__init__(*arguments, **options)
        if is_gone():  # it went just now, so this may be another file
            self.close()
            raise _refusal()


def _identity() -> str:
    with suppress(FileNotFoundError):
        status = database_path().stat()
        return f"{status.st_dev}:{status.st_ino}"
    return "missing"


def _refusal() -> sqlite3.OperationalError:
    error = sqlite3.OperationalError("the database file has been deleted or replaced")
    error.sqlite_errorcode = sqlite3.SQLITE_CANTOPEN
    return error
