"""What `serve` does beside answering requests, in one thread of its first process.

It empties SQLite's log, makes the day's backup, erases what was deleted 30 days ago, and notices a
new address. SQLite does the long parts without Python's interpreter lock, so no move waits.
"""

import atexit
import logging
import os
import signal
import sqlite3
import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from threading import Event, Thread

from django.db import Error, connection

from scorekeeper.clubs import deletion as club_deletion
from scorekeeper.clubs.models import Club
from scorekeeper.games import deletion as game_deletion
from scorekeeper.games.models import StoredGame
from scorekeeper.imports.storing import delete_abandoned
from scorekeeper.server import automatic_backups, sqlite_file
from scorekeeper.server.backup import Damaged
from scorekeeper.server.database import HOW_TO_RESTORE, how_to_get_back
from scorekeeper.web.database import SECONDS_TO_LET_OTHERS_WRITE, record_damage, release_connection
from scorekeeper.web.sqlite import served_file
from scorekeeper.web.sqlite.base import DatabaseWrapper

SECONDS_A_ROUND = 0.5
SECONDS_BETWEEN_ADDRESS_CHECKS = 10
SECONDS_BETWEEN_ERASINGS = 3600
# During play the day's backup is renewed as often as this rate allows, which spares an SD card.
BACKUP_BYTES_A_SECOND = 20_000
MIN_SECONDS_BETWEEN_BACKUPS, MAX_SECONDS_BETWEEN_BACKUPS = 10, 3600
SECONDS_TO_WAIT_AT_THE_END = 3
logger = logging.getLogger(__name__)


class Upkeep:
    def __init__(self, check_address: Callable[[], None]) -> None:
        self._check_address = check_address
        self._on_sqlite = connection.vendor == "sqlite"
        self._stopped = Event()
        self._due: dict[Callable[[], None], float] = {}
        self._log: object = None
        self._written = True  # since the last backup, for all that is known

    @contextmanager
    def running(self) -> Iterator[None]:
        """Do the upkeep while the body runs. Afterwards, leave the database whole and backed up."""
        if self._on_sqlite:
            served_file.remember()
            _keep_open_for_a_rescue()
        thread = Thread(target=self._run, name="upkeep", daemon=True)
        thread.start()
        try:
            yield
        finally:
            self._stopped.set()
            if self._on_sqlite:
                atexit.register(_close_the_database)  # after the threads of requests have ended
                thread.join()
                if served_file.is_gone():
                    _try(_rescue)
                else:
                    sqlite_file.empty_log(SECONDS_TO_WAIT_AT_THE_END)
                    _try(self._back_up)

    def _run(self) -> None:
        while not self._stopped.wait(SECONDS_A_ROUND):
            if served_file.is_gone():
                # Open connections would go on writing to a file that ends with this process.
                logger.error("The database file has been deleted or replaced, so the server stops.")
                os.kill(os.getpid(), signal.SIGTERM)
                return
            if self._on_sqlite:
                _try(self._look_after_sqlite)
            self._every(SECONDS_BETWEEN_ADDRESS_CHECKS, self._check_address)
            self._every(SECONDS_BETWEEN_ERASINGS, self.erase_what_is_due)

    def _every(self, seconds: float, job: Callable[[], None]) -> None:
        if time.monotonic() >= self._due.get(job, 0):
            self._due[job] = time.monotonic() + seconds
            _try(job)

    def _look_after_sqlite(self) -> None:
        before, self._log = self._log, sqlite_file.log_state()
        if self._log:
            self._written = True
            if self._log == before:
                sqlite_file.empty_log()
        if self._written:
            pause = served_file.database_path().stat().st_size / BACKUP_BYTES_A_SECOND
            pause = min(max(pause, MIN_SECONDS_BETWEEN_BACKUPS), MAX_SECONDS_BETWEEN_BACKUPS)
            self._every(pause, self._back_up)

    def _back_up(self) -> None:
        self._written = False
        try:
            automatic_backups.back_up_the_day()
        except Damaged as found:
            record_damage()
            logger.error("The database is damaged: %s. %s", found, HOW_TO_RESTORE)
        except (OSError, Error, sqlite3.Error) as error:
            self._written = not sqlite_file.means_damage(error)
            logger.error("No backup was made: %s", error)

    def erase_what_is_due(self) -> None:
        for game in StoredGame.due_for_erasing().only("pk"):
            game_deletion.erase(game)
            if self._stopped.wait(SECONDS_TO_LET_OTHERS_WRITE):
                return
        for club in Club.due_for_erasing():
            club_deletion.erase(club)
        delete_abandoned()


def _try(job: Callable[[], None]) -> None:
    """Run a job, and log its failure. The next round tries again."""
    try:
        job()
    except (OSError, Error, sqlite3.Error) as error:
        logger.error("Upkeep failed: %s", error)
    finally:
        connection.close()


def _keep_open_for_a_rescue() -> None:
    """Leave this thread's connection open, unless a full disk makes that shut the others out."""
    with suppress(Error):
        connection.ensure_connection()
    release_connection()


def _rescue() -> None:
    """Save a deleted database through a connection that still has it open, if there is one.

    Its log is then emptied, or the next start would apply that to a file that has taken its place.
    """
    if still_open := DatabaseWrapper.open_connections():
        path = automatic_backups.new_path("rescued")
        path.touch(mode=0o600)
        with closing(sqlite3.connect(path)) as copy:
            still_open[0].backup(copy)
            copy.execute("PRAGMA journal_mode=DELETE")
        logger.error("Its games are saved. %s", how_to_get_back(path))
        still_open[0].execute("PRAGMA wal_checkpoint(TRUNCATE)")


def _close_the_database() -> None:
    DatabaseWrapper.close_every_connection()
    sqlite_file.empty_log(SECONDS_TO_WAIT_AT_THE_END)
