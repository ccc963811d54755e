"""`scorekeeper serve`: prepare the data folder and the database, say where the app is, and run."""

import os
import socket
import sqlite3
import ssl
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import django
import segno
import uvicorn
from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.core.management import call_command
from django.db import Error, connection

from scorekeeper.engine.errors import Unreadable
from scorekeeper.engine.wording import Text
from scorekeeper.server import tls
from scorekeeper.web.network import HTTPS_PORT, LISTENING_ON, home_addresses, in_a_url

MIGRATION_LOCK_ID = 10_000
LOOPBACK = {"0.0.0.0": "localhost", "::": "::1"}


def command_error(reason: str) -> Unreadable:
    """Make an error for whoever runs the server. Commands speak English, so it is untranslated."""
    return Unreadable(Text("{reason}", {"reason": reason}))


@contextmanager
def django_ready() -> Iterator[None]:
    """Set Django up, and turn what commonly goes wrong with a server into one clear line."""
    os.environ["DJANGO_SETTINGS_MODULE"] = "scorekeeper.server.settings"
    try:
        django.setup()
        connection.waits_without_limit = True  # type: ignore[attr-defined]
        yield
    except ImproperlyConfigured as error:
        if "psycopg" in f"{error} {error.__cause__}":
            raise command_error("PostgreSQL needs the extra: install with .[postgres].") from None
        raise command_error(str(error)) from None
    except (Error, sqlite3.Error) as error:
        raise command_error(f"Cannot use the database: {error}") from None


def migrate() -> None:
    """Apply the migrations that the database lacks. Finding none is quicker than the command."""
    from django.db.migrations.loader import MigrationLoader

    loader = MigrationLoader(connection)
    if loader.graph.nodes.keys() - loader.applied_migrations.keys():
        if connection.vendor == "postgresql":
            # Several machines may start at once. The lock ends with the connection.
            connection.cursor().execute("SELECT pg_advisory_lock(%s)", [MIGRATION_LOCK_ID])
        call_command("migrate", verbosity=0)
    connection.close()


@dataclass(frozen=True, slots=True)
class Https:
    """What the command line asks of the second, HTTPS port."""

    port: int
    certificate: Path | None  # without one, a self-signed one is made
    key: Path | None


def serve(host: str, port: int, workers: int, https: Https | None = None) -> None:
    if workers < 1:
        raise command_error("--workers must be at least 1.")
    port = _check_port(host, port, "--port")
    with django_ready():
        from scorekeeper.server.assets import collect_static_files

        listener = https and _tls_listener(https, host, port, workers)
        migrate()
        collect_static_files()
    os.environ[LISTENING_ON] = host
    _raise_open_file_limit()
    _print_addresses(host, port)
    if https and listener:
        os.environ[HTTPS_PORT] = str(listener.port)
        listener.save_to_environment()
        _print_https_address(listener, self_signed=not https.certificate)
    print("Stop with Ctrl-C.", flush=True)
    with suppress(KeyboardInterrupt):
        application = "scorekeeper.server.asgi:application"
        uvicorn.run(application, host=host, port=port, workers=workers, **server_options())


def server_options() -> dict[str, Any]:
    """Return uvicorn's options, for both the plain and the HTTPS port."""
    return {
        "ws": "none",
        "log_config": None,
        "access_log": False,  # addresses hold secrets
        "server_header": False,
        "forwarded_allow_ips": settings.TRUSTED_PROXIES,
        "timeout_keep_alive": 75,
        "timeout_graceful_shutdown": 1,
    }


def _tls_listener(https: Https, host: str, plain_port: int, workers: int) -> tls.Listener:
    if https.port == plain_port:
        raise command_error("--https-port and --port must differ.")
    if https.key and not https.certificate:
        raise command_error("--key needs --certificate.")
    if workers > 1 and not hasattr(socket, "SO_REUSEPORT"):
        raise command_error("On this system --https takes only one worker.")
    port = _check_port(host, https.port, "--https-port")
    public_name = urlsplit(settings.PUBLIC_URL).hostname
    names = list(filter(None, ["localhost", "127.0.0.1", *home_addresses(host), public_name]))
    try:
        path = https.certificate or tls.self_signed_certificate(settings.DATA_DIR, names)
        listener = tls.Listener(host, port, str(path), str(https.key or path), workers > 1)
        listener.check()
    except ImportError:
        reason = "Making a certificate needs cryptography. Give --certificate."
        raise command_error(reason) from None
    except OSError as error:
        cause = "they must be a pair, in PEM and without a password"
        files = " and ".join(str(file) for file in (https.certificate, https.key) if file)
        raise command_error(
            f"Cannot use {files or 'a certificate of its own'} as certificate and key: "
            f"{cause if isinstance(error, ssl.SSLError) else error.strerror}."
        ) from None
    return listener


def _check_port(host: str, port: int, flag: str) -> int:
    """Check that the port is free, and return it. For port 0, return one that the system picks."""
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        with socket.create_server((host, port), family=family) as probe:
            return int(probe.getsockname()[1])
    except (OSError, OverflowError) as error:
        cause = str(getattr(error, "strerror", error)).partition(" (while")[0].rstrip(".")
        raise command_error(
            f"Cannot listen on {host} port {port}: {cause}. Choose another with {flag} or --host."
        ) from None


def _raise_open_file_limit() -> None:
    """Allow enough open files for every live stream. The usual limit is only 1 024."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = 2 * settings.MAX_STREAMS + 1024
        if hard != resource.RLIM_INFINITY:
            wanted = min(wanted, hard)
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted), hard))


def _print_addresses(host: str, port: int) -> None:
    def address(name: str) -> str:
        return f"http://{in_a_url(name)}:{port}/"

    storage = "PostgreSQL" if connection.vendor == "postgresql" else settings.DATA_DIR
    print(f"Scorekeeper keeps its games in {storage}.")
    print(f"On this machine: {address(LOOPBACK.get(host, host))}")
    reachable = list(map(address, home_addresses(host)))
    if for_phones := settings.PUBLIC_URL or next(iter(reachable), None):
        print(f"On phones:       {for_phones}")
        for other in reachable[1:]:
            print(f"             or  {other}")
        segno.make_qr(for_phones).terminal(compact=sys.stdout.encoding.lower().startswith("utf"))


def _print_https_address(listener: tls.Listener, *, self_signed: bool) -> None:
    host = next(iter(home_addresses(listener.host)), LOOPBACK.get(listener.host, listener.host))
    print(f"For the table camera: https://{in_a_url(host)}:{listener.port}/")
    if self_signed:
        print(
            "The certificate is self-made, so a phone warns that the connection is not private.\n"
            "Choose Advanced or Show Details, and go on. The camera then works; installing the\n"
            "app and opening it offline do not. The certificate's SHA-256 fingerprint is\n"
            + tls.fingerprint(Path(listener.certificate))
        )
