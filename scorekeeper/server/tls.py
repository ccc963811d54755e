"""`serve --https`: a second port with the same games, and the certificate for it."""

import asyncio
import hashlib
import json
import os
import socket
import ssl
from collections.abc import AsyncIterator, Iterator, Sequence
from contextlib import asynccontextmanager, contextmanager
from dataclasses import asdict, dataclass
from datetime import UTC, datetime, timedelta
from ipaddress import ip_address
from pathlib import Path
from typing import Any

import uvicorn

# `serve` passes its `Listener` to its workers in this environment variable.
LISTENER_VARIABLE = "_SCOREKEEPER_TLS"
# Apple's devices refuse a certificate that lasts over 825 days, even when told to trust it.
LIFETIME, RENEWAL_MARGIN = timedelta(days=800), timedelta(days=30)
SECONDS_TO_CLOSE = 0.5


@dataclass(frozen=True, slots=True)
class Listener:
    """Where the HTTPS port listens, and the paths of its certificate and key."""

    host: str
    port: int
    certificate: str
    key: str  # may be the same file as the certificate
    shared: bool  # whether several workers listen on the port

    def save_to_environment(self) -> None:
        os.environ[LISTENER_VARIABLE] = json.dumps(asdict(self))

    def check(self) -> None:
        """Raise OSError if a file is missing, the two do not match, or the key needs a password."""
        context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        context.load_cert_chain(self.certificate, self.key, password="")


def self_signed_certificate(folder: Path, names: Sequence[str]) -> Path:
    """Return a file with a self-signed certificate for these names, and its key.

    The last one is reused while it covers the names and is not about to expire, because each new
    certificate brings the browser's warning back on every phone.
    """
    from cryptography import x509
    from cryptography.hazmat.primitives import hashes, serialization
    from cryptography.hazmat.primitives.asymmetric import ec
    from cryptography.x509.oid import ExtendedKeyUsageOID

    def general_name(name: str) -> x509.GeneralName:
        try:
            return x509.IPAddress(ip_address(name))
        except ValueError:
            return x509.DNSName(name.encode("idna").decode())

    path, now = folder / "certificate.pem", datetime.now(UTC)
    wanted = list(map(general_name, names))
    try:
        old = x509.load_pem_x509_certificate(path.read_bytes())
        covered = old.extensions.get_extension_for_class(x509.SubjectAlternativeName).value
        if set(wanted) <= set(covered) and old.not_valid_after_utc > now + RENEWAL_MARGIN:
            return path
    except (OSError, ValueError, x509.ExtensionNotFound):
        pass
    key = ec.generate_private_key(ec.SECP256R1())
    owner = x509.Name([x509.NameAttribute(x509.NameOID.COMMON_NAME, "Scorekeeper")])
    certificate = (
        x509.CertificateBuilder(owner, owner, key.public_key(), x509.random_serial_number())
        .not_valid_before(now - timedelta(days=1))
        .not_valid_after(now + LIFETIME)
        .add_extension(x509.SubjectAlternativeName(dict.fromkeys(wanted)), critical=False)
        .add_extension(x509.ExtendedKeyUsage([ExtendedKeyUsageOID.SERVER_AUTH]), False)
        # It is not a certificate authority, so trusting it trusts these names alone.
        .add_extension(x509.BasicConstraints(ca=False, path_length=None), critical=True)
        .sign(key, hashes.SHA256())
    )
    pem = serialization.Encoding.PEM
    secret = key.private_bytes(pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption())
    path.touch(mode=0o600)
    path.write_bytes(certificate.public_bytes(pem) + secret)
    return path


def fingerprint(path: Path) -> str:
    """Return the certificate's SHA-256, written as a browser shows it under its warning."""
    pem = path.read_text("ascii")
    certificate = pem[: pem.index(ssl.PEM_FOOTER)] + ssl.PEM_FOOTER
    return hashlib.sha256(ssl.PEM_cert_to_DER_cert(certificate)).digest().hex(" ").upper()


class _SecondServer(uvicorn.Server):
    @contextmanager
    def capture_signals(self) -> Iterator[None]:
        yield  # the first server handles signals, and this one ends with it

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        asyncio.get_running_loop().call_later(SECONDS_TO_CLOSE, self._abort_connections)
        await super().shutdown(sockets)

    def _abort_connections(self) -> None:
        """Drop every connection. A clean TLS close would wait for ever on a sleeping phone."""
        for connection in list(self.server_state.connections):
            connection.transport.abort()


@asynccontextmanager
async def serve_https_port(application: Any, **options: Any) -> AsyncIterator[None]:
    """Serve the HTTPS port, if there is one, for as long as this context lasts.

    It runs in the first port's event loop, so both share streams, worker pools and rate limits.
    """
    if LISTENER_VARIABLE not in os.environ:
        yield
        return
    listener = Listener(**json.loads(os.environ[LISTENER_VARIABLE]))
    family = socket.AF_INET6 if ":" in listener.host else socket.AF_INET
    address = (listener.host, listener.port)
    listening = socket.create_server(address, family=family, reuse_port=listener.shared)
    files: dict[str, Any] = {"ssl_certfile": listener.certificate, "ssl_keyfile": listener.key}
    server = _SecondServer(uvicorn.Config(application, lifespan="off", **files, **options))
    serving = asyncio.create_task(server.serve([listening]))
    try:
        yield
    finally:
        server.should_exit = True
        await serving
