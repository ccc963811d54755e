"""Records how far a long import has come, for the pages that wait for it."""

import time
from contextlib import suppress
from datetime import timedelta

from django.db import DatabaseError
from django.utils import timezone

from scorekeeper.imports.models import ImportProgress
from scorekeeper.web.database import writing

SECONDS_BETWEEN_UPDATES = 0.5
MAX_SILENCE = timedelta(minutes=1)  # an import with no update for this long has been cut off


def running_import(browser: str) -> ImportProgress | None:
    recent = ImportProgress.objects.filter(noted__gt=timezone.now() - MAX_SILENCE)
    return recent.filter(browser=browser).first()


class Progress:
    """Writes an import's progress, and deletes it on exit. No failed write fails the import."""

    def __init__(self, browser: str) -> None:
        self._browser, self._saved_at = browser, time.monotonic()

    def __enter__(self) -> "Progress":
        return self

    def __exit__(self, *_: object) -> None:
        if (row := ImportProgress.objects.filter(browser=self._browser)).exists():
            with suppress(DatabaseError), writing():
                row.delete()

    def update(self, done: int, *, games: int, storing: bool = False) -> None:
        if time.monotonic() > self._saved_at + SECONDS_BETWEEN_UPDATES:
            self.save(done=done, games=games, storing=storing)

    def save(self, **fields: int) -> None:
        with suppress(DatabaseError), writing():
            ImportProgress.objects.filter(noted__lt=timezone.now() - MAX_SILENCE).delete()
            ImportProgress(browser=self._browser, **fields).save()
        self._saved_at = time.monotonic()
