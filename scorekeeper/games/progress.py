"""How far a long import has come, for the page that waits for it."""

import time
from contextlib import suppress
from types import TracebackType

from django.db import DatabaseError

from . import services
from .models import ImportProgress

SECONDS_BETWEEN_NOTES = 0.5


class Progress:
    """A quick import writes nothing. None fails because its progress cannot be written."""

    def __init__(self, browser: str) -> None:
        self._row = ImportProgress(browser=browser)
        self._noted, self._written = time.monotonic(), False

    def __enter__(self) -> "Progress":
        # One that was cut off has left its row.
        self._written = ImportProgress.objects.filter(pk=self._row.pk).exists()
        self._forget()
        return self

    def __exit__(self, kind: object, error: object, trace: TracebackType | None) -> None:
        self._forget()

    def _forget(self) -> None:
        if self._written:
            with suppress(DatabaseError), services.writing():
                ImportProgress.objects.filter(pk=self._row.pk).delete()

    def note(self, done: int, *, games: int, storing: bool = False) -> None:
        if time.monotonic() > self._noted + SECONDS_BETWEEN_NOTES:
            self._row.done, self._row.games, self._row.storing = done, games, storing
            with suppress(DatabaseError), services.writing():
                self._row.save()
            self._noted, self._written = time.monotonic(), True
