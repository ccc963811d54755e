"""PostgreSQL with a limit to its patience. A server that hangs cannot apply its own timeouts."""

import time
from collections.abc import Generator
from typing import Any, ClassVar

import psycopg
from django.db.backends.postgresql import base

SECONDS_TO_ANSWER = 10
SECONDS_TO_CONNECT = 5
# After a wait in vain, requests are refused at once for a while, and do not queue up behind it.
SECONDS_OF_REST = 5


class DatabaseWrapper(base.DatabaseWrapper):
    patient = False  # as migrations and backups must be
    _rest_until: ClassVar[float] = 0

    def get_new_connection(self, conn_params: dict[str, Any]) -> Any:
        if time.monotonic() < DatabaseWrapper._rest_until:
            raise psycopg.OperationalError("the database was not answering a moment ago")
        try:
            raw = super().get_new_connection({"connect_timeout": SECONDS_TO_CONNECT} | conn_params)
        except psycopg.errors.ConnectionTimeout:
            _rest()
            raise
        wait = raw.wait
        raw.wait = lambda work, *rest, **named: wait(self._in_time(raw, work), *rest, **named)
        return raw

    def _in_time(self, raw: Any, work: Generator[Any, Any, Any]) -> Generator[Any, Any, Any]:
        """psycopg resumes its work ten times a second, whether or not anything has come."""
        deadline = time.monotonic() + SECONDS_TO_ANSWER
        try:
            waits_for = next(work)
            while self.patient or time.monotonic() < deadline:
                waits_for = work.send((yield waits_for))
        except StopIteration as done:
            return done.value
        _rest()
        raw.pgconn.finish()
        raise psycopg.OperationalError(f"no answer in {SECONDS_TO_ANSWER} seconds")


def _rest() -> None:
    DatabaseWrapper._rest_until = time.monotonic() + SECONDS_OF_REST
