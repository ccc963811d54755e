"""The backups that are made without being asked for, in `backups/` of the data folder.

`daily-TIME` files are made on each day of play, and rotated. `before-upgrade-TIME`,
`before-restore-TIME` and `rescued-TIME` files are kept until somebody deletes them.
"""

import filecmp
import shutil
import sqlite3
import time
from contextlib import closing, suppress
from datetime import datetime
from os.path import getmtime
from pathlib import Path
from typing import Any

from django.conf import settings
from django.db import DEFAULT_DB_ALIAS, connection

from scorekeeper.server.backup import DRAFT_PREFIX, Damaged, write_backup
from scorekeeper.server.database import HOW_TO_RESTORE, command_error, has_tables
from scorekeeper.web.sqlite.served_file import database_path

DAYS_KEPT, MONTHS_KEPT = 14, 12
MAX_BYTES, MIN_KEPT = 10**9, 2
SECONDS_A_DRAFT_MAY_TAKE = 3600
DAY, MONTH = slice(len("daily-2026-01-31")), slice(len("daily-2026-01"))  # of a file's name
# Figures that change with every move, result, deletion and replaced link, but not with a visit.
# The first counts the games and clubs.
CONTENTS = """
    SELECT (SELECT count(*) FROM games_game) + (SELECT count(*) FROM games_club), *
    FROM (SELECT total(revision), count(deleted), max(id) FROM games_game),
         (SELECT total(revision), count(deleted), max(id) FROM games_club),
         (SELECT count(*), max(id) FROM games_savedrules),
         (SELECT count(*) FROM web_retiredlink)
"""
SHOWN_LINKS = """
    SELECT scoring_secret FROM games_game WHERE deleted IS NULL AND arriving IS NULL
    UNION ALL SELECT running_secret FROM games_club WHERE deleted IS NULL
"""
EVERY_LINK = """
    SELECT scoring_secret FROM games_game
    UNION ALL SELECT running_secret FROM games_club
    UNION ALL SELECT secret FROM web_retiredlink
"""


def folder() -> Path:
    return Path(settings.DATA_DIR, "backups")


def new_path(kind: str) -> Path:
    """Name a new backup after the time, so that the names of each kind sort from the oldest."""
    folder().mkdir(mode=0o700, exist_ok=True)
    while (path := folder() / f"{kind}-{datetime.now():%Y-%m-%d-%H%M%S}.sqlite3").exists():
        time.sleep(0.1)
    return path


def newer_than(path: Path) -> list[Path]:
    """List the automatic backups that were made after a file was, the latest first."""
    times = {one: one.stat().st_mtime for one in folder().glob("*.sqlite3")}
    newer = [one for one in times if times[one] > path.stat().st_mtime]
    return sorted(newer, key=times.__getitem__, reverse=True)


def latest_with_lost_games() -> Path | None:
    """Find the backup to restore if the database has been lost.

    A rescued one counts for as long as it has a game or club that the database has never had,
    since phones send only some of those back. A daily one counts if the database has had none.
    """
    connection.ensure_connection()
    query = connection.connection.execute
    backups = list(folder().glob("rescued-*.sqlite3"))
    if not query(EVERY_LINK).fetchone():
        backups += _daily()
    backups.sort(key=getmtime, reverse=True)
    return next((path for path in backups if _links(path).difference(query(EVERY_LINK))), None)


def back_up_before_migrating(using: str, plan: list[Any], **_: Any) -> None:
    """Back an SQLite database up, or stop the migration. This receives `pre_migrate`."""
    if not (plan and using == DEFAULT_DB_ALIAS and connection.vendor == "sqlite" and has_tables()):
        return
    try:
        earlier = sorted(folder().glob("before-upgrade-*.sqlite3"))[-1:]
        write_backup(path := new_path("before-upgrade"))
    except Damaged as found:
        reason = f"The database is damaged, so it was not upgraded: {found}. {HOW_TO_RESTORE}"
        raise command_error(reason) from None
    except (OSError, sqlite3.OperationalError) as error:
        reason = f"The database was not upgraded, because it could not be backed up first: {error}"
        raise command_error(reason) from None
    # A failing migration that is started again and again must not fill the disk.
    if earlier and filecmp.cmp(earlier[0], path, shallow=False):
        path.unlink()


def back_up_the_day() -> None:
    """Make or renew today's backup if there has been play since the last, and then rotate.

    An earlier one of today is kept too if it has more games, since they have been erased or lost.
    """
    connection.ensure_connection()
    now, backups = connection.connection.execute(CONTENTS).fetchone(), _daily()
    if not any(now) or (backups and _contents(backups[-1]) == now):
        return
    if shutil.disk_usage(settings.DATA_DIR).free < 2 * database_path().stat().st_size:
        raise OSError("the disk is almost full")
    write_backup(path := new_path("daily"))
    for earlier in backups:
        if earlier.name[DAY] == path.name[DAY] and _contents(earlier)[0] <= now[0]:
            earlier.unlink(missing_ok=True)
    rotate()


def rotate() -> None:
    """Keep the latest days of play and the last backup of each month, as far as there is room."""
    backups = _daily()
    days = sorted({path.name[DAY] for path in backups})[-DAYS_KEPT:]
    monthly = list({path.name[MONTH]: path for path in backups}.values())[-MONTHS_KEPT:]
    kept, size = 0, 0
    for path in reversed(backups):
        if path.name[DAY] in days or path in monthly:
            kept, size = kept + 1, size + path.stat().st_size
            if kept <= MIN_KEPT or size <= MAX_BYTES:
                continue
        path.unlink(missing_ok=True)
    for draft in folder().glob(f"{DRAFT_PREFIX}*"):  # left by a server that was killed
        if draft.stat().st_mtime < time.time() - SECONDS_A_DRAFT_MAY_TAKE:
            shutil.rmtree(draft, ignore_errors=True)


def _daily() -> list[Path]:
    return sorted(folder().glob("daily-????-??-??-??????.sqlite3"))


def _contents(path: Path) -> tuple[Any, ...]:
    """Read a backup's figures. One that cannot be read counts as holding no games."""
    with suppress(sqlite3.Error), closing(_open(path)) as opened:
        return tuple(opened.execute(CONTENTS).fetchone())
    return (0,)


def _links(path: Path) -> set[tuple[str]]:
    """Read the links of a backup's games and clubs. One that cannot be read has none."""
    with suppress(sqlite3.Error), closing(_open(path)) as opened:
        return set(opened.execute(SHOWN_LINKS))
    return set()


def _open(path: Path) -> sqlite3.Connection:
    return sqlite3.connect(f"{path.as_uri()}?mode=ro", uri=True)
