"""`scorekeeper serve`: prepare the data folder and the database, say where the app is, and run."""

import os
import socket
import sqlite3
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress

import django
import segno
import uvicorn
from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.core.management import call_command
from django.db import Error, connection

from ..engine.errors import Unreadable
from ..engine.wording import Text
from ..games.network import LISTENING_ON, home_addresses, in_a_url

MIGRATION_LOCK = 10_000
LOOPBACK = {"0.0.0.0": "localhost", "::": "::1"}


def cannot(reason: str) -> Unreadable:
    """For whoever runs the server, so in English only."""
    return Unreadable(Text("{reason}", {"reason": reason}))


@contextmanager
def django_ready() -> Iterator[None]:
    """Set Django up, and turn what commonly goes wrong with a server into one clear line."""
    os.environ["DJANGO_SETTINGS_MODULE"] = "scorekeeper.server.settings"
    try:
        django.setup()
        connection.patient = True  # type: ignore[attr-defined]
        yield
    except ImproperlyConfigured as error:
        if "psycopg" in f"{error} {error.__cause__}":
            raise cannot("PostgreSQL needs the extra: install with .[postgres].") from None
        raise cannot(str(error)) from None
    except (Error, sqlite3.Error) as error:
        raise cannot(f"Cannot use the database: {error}") from None


def migrate() -> None:
    if connection.vendor == "postgresql":
        # Several machines may start at once. The lock ends with the connection.
        connection.cursor().execute("SELECT pg_advisory_lock(%s)", [MIGRATION_LOCK])
    call_command("migrate", verbosity=0)
    connection.close()


def serve(host: str, port: int, workers: int) -> None:
    if workers < 1:
        raise cannot("--workers must be at least 1.")
    port = _free_port(host, port)
    with django_ready():
        from .assets import UNUSED

        migrate()
        call_command("collectstatic", interactive=False, verbosity=0, ignore_patterns=UNUSED)
    os.environ[LISTENING_ON] = host
    _allow_many_connections()
    _announce(host, port)
    with suppress(KeyboardInterrupt):
        uvicorn.run(
            "scorekeeper.server.asgi:application",
            host=host,
            port=port,
            workers=workers,
            ws="none",
            log_config=None,
            access_log=False,  # addresses hold secrets
            server_header=False,
            forwarded_allow_ips=settings.TRUSTED_PROXIES,
            timeout_keep_alive=75,
            timeout_graceful_shutdown=1,
        )


def _free_port(host: str, port: int) -> int:
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        with socket.create_server((host, port), family=family) as probe:
            return int(probe.getsockname()[1])
    except (OSError, OverflowError) as error:
        cause = str(getattr(error, "strerror", error)).partition(" (while")[0]
        raise cannot(
            f"Cannot listen on {host} port {port}: {cause}. Choose another with --port or --host."
        ) from None


def _allow_many_connections() -> None:
    """Each watcher is an open file, and the usual allowance is 1 024."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = 2 * settings.MAX_STREAMS + 1024
        if hard != resource.RLIM_INFINITY:
            wanted = min(wanted, hard)
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted), hard))


def _announce(host: str, port: int) -> None:
    def address(name: str) -> str:
        return f"http://{in_a_url(name)}:{port}/"

    print(f"Scorekeeper keeps its games in {_storage()}.")
    print(f"On this machine: {address(LOOPBACK.get(host, host))}")
    reachable = list(map(address, home_addresses(host)))
    if for_phones := settings.PUBLIC_URL or next(iter(reachable), None):
        print(f"On phones:       {for_phones}")
        for other in reachable[1:]:
            print(f"             or  {other}")
        segno.make_qr(for_phones).terminal(compact=sys.stdout.encoding.lower().startswith("utf"))
    print("Stop with Ctrl-C.", flush=True)


def _storage() -> object:
    return "PostgreSQL" if connection.vendor == "postgresql" else settings.DATA_DIR
