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

# `serve` leaves its `Listener` here, for its workers.
LISTENER = "_SCOREKEEPER_TLS"
# Apple's devices refuse a certificate that lasts over 825 days, even when told to trust it.
LIFETIME, RENEWED_BEFORE = timedelta(days=800), timedelta(days=30)
SECONDS_TO_CLOSE = 0.5


@dataclass(frozen=True, slots=True)
class Listener:
    host: str
    port: int
    certificate: str
    key: str  # it may be the same file
    shared: bool  # between workers

    def hand_to_workers(self) -> None:
        os.environ[LISTENER] = json.dumps(asdict(self))

    def check(self) -> None:
        """Raises OSError for files that are missing, or no pair, or want a password."""
        context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        context.load_cert_chain(self.certificate, self.key, password="")


def own_certificate(folder: Path, names: Sequence[str]) -> Path:
    """Kept while it fits, since each new one brings the warning back on every phone."""
    from cryptography import x509
    from cryptography.hazmat.primitives import hashes, serialization
    from cryptography.hazmat.primitives.asymmetric import ec
    from cryptography.x509.oid import ExtendedKeyUsageOID

    def named(name: str) -> x509.GeneralName:
        try:
            return x509.IPAddress(ip_address(name))
        except ValueError:
            return x509.DNSName(name.encode("idna").decode())

    path, now, wanted = folder / "certificate.pem", datetime.now(UTC), list(map(named, names))
    try:
        old = x509.load_pem_x509_certificate(path.read_bytes())
        covered = old.extensions.get_extension_for_class(x509.SubjectAlternativeName).value
        if set(wanted) <= set(covered) and old.not_valid_after_utc > now + RENEWED_BEFORE:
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
        # No authority, so whoever trusts it trusts it for these names alone.
        .add_extension(x509.BasicConstraints(ca=False, path_length=None), critical=True)
        .sign(key, hashes.SHA256())
    )
    pem = serialization.Encoding.PEM
    secret = key.private_bytes(pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption())
    path.touch(mode=0o600)
    path.write_bytes(certificate.public_bytes(pem) + secret)
    return path


def fingerprint(path: Path) -> str:
    """SHA-256, as a browser shows it under the warning."""
    pem = path.read_text("ascii")
    certificate = pem[: pem.index(ssl.PEM_FOOTER)] + ssl.PEM_FOOTER
    return hashlib.sha256(ssl.PEM_cert_to_DER_cert(certificate)).digest().hex(" ").upper()


class _Second(uvicorn.Server):
    @contextmanager
    def capture_signals(self) -> Iterator[None]:
        yield  # the first server has them, and this one ends with it

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        asyncio.get_running_loop().call_later(SECONDS_TO_CLOSE, self._hang_up)
        await super().shutdown(sockets)

    def _hang_up(self) -> None:
        """Closing TLS waits for an answer, which a sleeping phone never gives."""
        for connection in list(self.server_state.connections):
            connection.transport.abort()


@asynccontextmanager
async def beside(application: Any, **options: Any) -> AsyncIterator[None]:
    """In the worker's own event loop, so that both ports share streams, lanes and limits."""
    if LISTENER not in os.environ:
        yield
        return
    listener = Listener(**json.loads(os.environ[LISTENER]))
    family = socket.AF_INET6 if ":" in listener.host else socket.AF_INET
    address = (listener.host, listener.port)
    listening = socket.create_server(address, family=family, reuse_port=listener.shared)
    files: dict[str, Any] = {"ssl_certfile": listener.certificate, "ssl_keyfile": listener.key}
    server = _Second(uvicorn.Config(application, lifespan="off", **files, **options))
    serving = asyncio.create_task(server.serve([listening]))
    try:
        yield
    finally:
        server.should_exit = True
        await serving
