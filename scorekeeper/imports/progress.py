"""How far a long import has come, for the pages that wait for it."""

import time
from contextlib import suppress
from datetime import timedelta

from django.db import DatabaseError
from django.utils import timezone

from scorekeeper.imports.models import ImportProgress
from scorekeeper.web.database import writing

SECONDS_BETWEEN_NOTES = 0.5
LONGEST_SILENCE = timedelta(minutes=1)  # after which it must have been cut off


def under_way(browser: str) -> ImportProgress | None:
    recent = ImportProgress.objects.filter(noted__gt=timezone.now() - LONGEST_SILENCE)
    return recent.filter(browser=browser).first()


class Progress:
    """No import fails because its progress cannot be written."""

    def __init__(self, browser: str) -> None:
        self._browser, self._noted = browser, time.monotonic()

    def __enter__(self) -> "Progress":
        return self

    def __exit__(self, *_: object) -> None:
        if (row := ImportProgress.objects.filter(browser=self._browser)).exists():
            with suppress(DatabaseError), writing():
                row.delete()

    def note(self, done: int, *, games: int, storing: bool = False) -> None:
        if time.monotonic() > self._noted + SECONDS_BETWEEN_NOTES:
            self.announce(done=done, games=games, storing=storing)

    def announce(self, **fields: int) -> None:
        with suppress(DatabaseError), writing():
            ImportProgress.objects.filter(noted__lt=timezone.now() - LONGEST_SILENCE).delete()
            ImportProgress(browser=self._browser, **fields).save()
        self._noted = time.monotonic()
