"""The proxy configurations of docs/hosting.md, run on 127.0.0.1 in front of a real server."""

import re
import ssl
import subprocess
from contextlib import suppress
from functools import partial
from http.client import HTTPSConnection

import pytest

from tests.support.programs import find_program
from tests.support.running import ROOT, ApiClient, Server, free_port, next_event
from tests.support.waiting import wait_until

pytestmark = pytest.mark.proxy

# So that Caddy listens on one port of 127.0.0.1, contacts nobody and leaves the machine as it was.
CADDY_IN_A_TEST = """
    admin off
    default_bind 127.0.0.1
    auto_https disable_redirects
    local_certs
    skip_install_trust
    grace_period 1s
"""


def documented_blocks(language):
    manual = (ROOT / "docs/hosting.md").read_text("utf-8")
    return re.findall(rf"```{language}\n(.*?)```", manual, re.S)


def nginx(folder, port, server):
    """Write the configuration. Return the command to run and the certificate to trust."""
    key, certificate = folder / "key.pem", folder / "certificate.pem"
    request = "req -x509 -newkey rsa:2048 -nodes -subj /CN=test -addext subjectAltName=IP:127.0.0.1"
    subprocess.run(
        [find_program("openssl"), *request.split(), "-keyout", key, "-out", certificate],
        check=True,
        capture_output=True,
    )
    [block] = documented_blocks("nginx")
    block = block.replace(":8000", f":{server.port}")
    block = block.replace("listen 443", f"listen 127.0.0.1:{port}")
    block = re.sub(r"\S+fullchain.pem", str(certificate), block)
    block = re.sub(r"\S+privkey.pem", str(key), block)
    folders = "".join(
        f"{kind}_temp_path .;" for kind in ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"]
    )
    (folder / "nginx.conf").write_text(
        f"daemon off; master_process off; pid nginx.pid; events {{}} http {{ {folders} {block} }}"
    )
    return [find_program("nginx"), "-p", folder, "-c", "nginx.conf", "-e", "stderr"], certificate


def caddy(folder, port, server, *, at_home=False):
    public, home = documented_blocks("caddyfile")
    options, site = public.split("\n\n")
    options = options.replace("{", "{" + CADDY_IN_A_TEST, 1)
    site = (home if at_home else site).replace(":8000", f":{server.port}")
    site = re.sub(r"^\S+", f"https://127.0.0.1:{port}", site)
    (folder / "Caddyfile").write_text(f"{options}\n{site}")
    root = folder / ".local/share/caddy/pki/authorities/local/root.crt"
    return [find_program("caddy"), "run", "--config", folder / "Caddyfile"], root


class Proxy:
    def __init__(self, configure, folder, data_folder):
        self.folder, self.port, self.log = folder, free_port(), folder / "proxy.log"
        self.url = f"https://127.0.0.1:{self.port}"
        self.server = Server(data_folder, HTTPS=1, PUBLIC_URL=self.url)
        self.command, self.certificate = configure(folder, self.port, self.server)

    def start(self):
        # Caddy keeps its keys and its state under HOME.
        env = {"HOME": str(self.folder)}
        with self.log.open("w") as log:
            self.process = subprocess.Popen(self.command, env=env, stdout=log, stderr=log)

    def is_up(self):
        assert self.process.poll() is None, f"The proxy ended:\n{self.log.read_text()}"
        with suppress(OSError):
            return self.client().get("/healthz")

    def stop(self):
        self.process.terminate()
        self.process.wait(20)

    def client(self):
        api, trust = ApiClient(self.server), ssl.create_default_context(cafile=self.certificate)
        trust.verify_flags &= ~ssl.VERIFY_X509_STRICT
        api.connection = HTTPSConnection("127.0.0.1", self.port, context=trust, timeout=30)
        api.headers["Origin"] = self.url
        return api


PROXIES = {"nginx": nginx, "caddy": caddy, "caddy-at-home": partial(caddy, at_home=True)}


@pytest.fixture(params=PROXIES)
def proxy(request, tmp_path, new_data_folder):
    proxy = Proxy(PROXIES[request.param], tmp_path, new_data_folder())
    with proxy.server:
        proxy.start()
        try:
            wait_until(proxy.is_up)
            yield proxy
        finally:
            proxy.stop()


def test_https_behind_a_reverse_proxy(proxy):
    assert ApiClient(proxy.server).get("/").status == 301
    api = proxy.client()
    home = api.get("/")
    assert "max-age" in home.headers["Strict-Transport-Security"]
    assert all("Secure" in cookie for cookie in home.headers.get_all("Set-Cookie"))
    game = api.start()
    assert f"{proxy.url}{game}" in api.get(f"{game}share/").text

    stream = proxy.client().open_stream(game)
    first = next_event(stream)
    api.play(game, "zilch")
    assert next_event(stream) not in (first, None)


def test_the_log_never_holds_the_address_of_a_game(proxy):
    api = proxy.client()
    game = api.start()
    stream = proxy.client().open_stream(game)
    assert next_event(stream)

    # Two errors: a stream that breaks off, and a server that is not there.
    proxy.server.process.kill()
    proxy.server.process.wait()
    assert api.get(game, {"Referer": proxy.url + game}).status == 502
    proxy.stop()
    assert game.split("/")[2] not in proxy.log.read_text()
