"""Django's SQLite backend, which here also opens the database when the disk is full.

Connections share an index of the write-ahead log, in a file that the first of them makes. With no
room for that file, a connection takes the database for itself and needs none. It is then closed
after each request, so that the others get their turn and all is as usual once there is room.
"""

import random
import sqlite3
import time
from typing import Any, ClassVar
from weakref import WeakSet

from django.db.backends.sqlite3 import base

from scorekeeper.web.metering import MeteredCursor
from scorekeeper.web.sqlite import served_file

# With the default, a power cut loses the last writes. On macOS, only fullfsync reaches the disk.
DURABLE = "PRAGMA synchronous=FULL; PRAGMA fullfsync=ON"
SHARED = f"PRAGMA journal_mode=WAL; {DURABLE}"
EXCLUSIVE = f"PRAGMA locking_mode=EXCLUSIVE; {DURABLE}; SELECT count(*) FROM sqlite_master"


class DatabaseWrapper(base.DatabaseWrapper):
    _every: ClassVar["WeakSet[DatabaseWrapper]"] = WeakSet()

    def get_new_connection(self, conn_params: dict[str, Any]) -> sqlite3.Connection:
        self._opened_at = time.monotonic()
        self._every.add(self)
        deadline = self._opened_at + conn_params["timeout"]
        while True:
            try:
                return self._open(conn_params, SHARED)
            except sqlite3.OperationalError as error:
                if _code(error) not in (sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR):
                    raise
            try:
                # It must not wait, since two that did would each hold the other up.
                exclusive = self._open(conn_params | {"timeout": 0}, EXCLUSIVE)
            except sqlite3.OperationalError as error:
                if _code(error) != sqlite3.SQLITE_BUSY or time.monotonic() > deadline:
                    raise
                time.sleep(random.uniform(0.001, 0.02))
            else:
                self.close_at = time.monotonic()
                return exclusive

    def make_cursor(self, cursor: Any) -> MeteredCursor:
        return MeteredCursor(cursor, self)

    def _open(self, conn_params: dict[str, Any], pragmas: str) -> sqlite3.Connection:
        checked = conn_params | {"factory": served_file.Connection}
        opened: sqlite3.Connection = super().get_new_connection(checked)
        try:
            opened.executescript(pragmas)
        except sqlite3.Error:
            opened.close()
            raise
        return opened

    @classmethod
    def open_connections(cls) -> list[sqlite3.Connection]:
        """List the connections of all threads, the one that was opened first at the front."""
        wrappers = sorted(cls._every, key=lambda wrapper: wrapper._opened_at)
        return [wrapper.connection for wrapper in wrappers if wrapper.connection]

    @classmethod
    def close_every_connection(cls) -> None:
        """Close the connections of all threads, once those have ended.

        SQLite removes the files beside the database as the last connection closes.
        """
        for opened in cls.open_connections():
            opened.close()


def _code(error: sqlite3.Error) -> int:
    return error.sqlite_errorcode & 0xFF
