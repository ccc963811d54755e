"""`scorekeeper serve`: prepare the data folder and the database, say where the app is, and run."""

import os
import socket
import ssl
import sys
import time
import webbrowser
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from threading import Thread
from typing import Any
from urllib.parse import urlsplit

import uvicorn
from django.conf import settings
from django.db import connection

from scorekeeper.server import automatic_backups, sqlite_file, tls
from scorekeeper.server.addresses import LOOPBACK, AddressWatch, Listening, print_addresses, say
from scorekeeper.server.database import (
    HOW_TO_RESTORE,
    command_error,
    django_ready,
    how_to_get_back,
    migrate,
)
from scorekeeper.server.stopping import marked_as_running, until_stopped
from scorekeeper.web.database import record_damage
from scorekeeper.web.network import HTTPS_PORT, LISTENING_ON, home_addresses, in_a_url

# On Windows, asyncio's usual loop closes the listening socket for good if a client resets its
# connection while that is being accepted (CPython issue 93821). The other loop takes at most 512
# sockets, so connections are few and short there.
ON_WINDOWS = {
    "loop": "asyncio:SelectorEventLoop",
    "limit_concurrency": 450,
    "timeout_keep_alive": 5,
}


@dataclass(frozen=True, slots=True)
class Https:
    """What the command line asks of the second, HTTPS port."""

    port: int
    certificate: Path | None  # without one, a self-signed one is made
    key: Path | None


def serve(
    host: str, port: int, workers: int, https: Https | None = None, *, open_browser: bool = False
) -> None:
    if workers < 1:
        raise command_error("--workers must be at least 1.")
    port = _check_port(host, port, "--port")
    with django_ready():
        from scorekeeper.server.assets import collect_static_files
        from scorekeeper.server.upkeep import Upkeep

        listener = https and _tls_listener(https, host, port, workers)
        migrate()
        collect_static_files()
        _say_where_games_are_kept()
        listening = Listening(host, port, settings.PUBLIC_URL)
        print_addresses(listening)
        if https and listener:
            os.environ[HTTPS_PORT] = str(listener.port)
            listener.save_to_environment()
            _print_https_address(listener, self_signed=not https.certificate)
        address_watch = AddressWatch(listening)
        address_watch.check()
        connection.close()
    os.environ[LISTENING_ON] = host
    _raise_open_file_limit()
    say("Stop with Ctrl-C.")
    if open_browser:
        Thread(target=_open_when_listening, args=[listening], daemon=True).start()
    with marked_as_running(), Upkeep(address_watch.check).running(), until_stopped():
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
    } | (ON_WINDOWS if sys.platform == "win32" else {})


def _say_where_games_are_kept() -> None:
    """Say where the games and their backups are, and whether the database is damaged."""
    if connection.vendor == "postgresql":
        say(
            "Scorekeeper keeps its games in PostgreSQL, and makes no backups there. Those are\n"
            "yours to make, with `scorekeeper backup FILE` or pg_dump."
        )
        return
    say(f"Scorekeeper keeps its games in {settings.DATA_DIR},")
    say(f"and a backup of each day of play in {automatic_backups.folder()}.")
    connection.ensure_connection()
    if found := sqlite_file.damage(connection.connection, quick=True):
        record_damage()
        say(f"The database is damaged: {found}. Stop the server. {HOW_TO_RESTORE}")
    elif backup := automatic_backups.latest_with_lost_games():
        say(f"A backup has games that the database lacks. {how_to_get_back(backup)}")


def _open_when_listening(listening: Listening) -> None:
    local = urlsplit(listening.local_origin)
    while True:
        with suppress(OSError), socket.create_connection((local.hostname, listening.port)):
            break
        time.sleep(0.1)
    if not webbrowser.open(f"{listening.public_url or listening.local_origin}/"):
        say("No browser could be opened.")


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


def _print_https_address(listener: tls.Listener, *, self_signed: bool) -> None:
    names = [*home_addresses(listener.host), urlsplit(settings.PUBLIC_URL).hostname]
    host = next(filter(None, names), LOOPBACK.get(listener.host, listener.host))
    say(f"For the table camera: https://{in_a_url(host)}:{listener.port}/")
    if self_signed:
        say(
            "The certificate is self-made, so a phone warns that the connection is not private.\n"
            "Choose Advanced or Show Details, and go on. The camera then works; installing the\n"
            "app and opening it offline do not. The certificate's SHA-256 fingerprint is\n"
            + tls.fingerprint(Path(listener.certificate))
        )
