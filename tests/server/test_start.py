import os
import re
import shutil
import socket
import ssl
import subprocess
import sys
import time
import zipfile
from http.client import HTTPSConnection

import pytest

from scorekeeper.games import network
from scorekeeper.server import start
from tests.conftest import missing
from tests.running import COMMAND, ROOT, Phone, Server, environment, free_port, next_event


def failure(folder, *arguments, **settings):
    command = [*COMMAND, "serve", "--host", "127.0.0.1", "--port", "0", *arguments]
    env = environment(folder, **settings)
    done = subprocess.run(command, env=env, capture_output=True, text=True, timeout=60)
    assert (done.returncode, done.stderr.count("\n")) == (2, 1), done.stderr
    return done.stderr


def test_what_stops_a_start_is_one_clear_line(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = str(taken.getsockname()[1])
        assert f"port {port}" in failure(tmp_path, "--port", port)
    (tmp_path / "file").touch()
    assert "Cannot write to the data folder" in failure(tmp_path / "file" / "data")
    assert "no setting SCOREKEEPER_HTTP." in failure(tmp_path, HTTP=1)
    assert "must be a number" in failure(tmp_path, MAX_STREAMS="many")
    (tmp_path / "scorekeeper.sqlite3").write_text("not a database" * 100)
    assert "Cannot use the database" in failure(tmp_path)


def test_the_address_for_phones_comes_with_a_qr_code(monkeypatch, capsys):
    monkeypatch.setattr(network, "home_addresses", lambda: ["192.0.2.7"])
    start._announce("0.0.0.0", 8000)
    printed = capsys.readouterr().out
    assert "http://192.0.2.7:8000/" in printed
    assert "█" in printed
    start._announce("127.0.0.1", 8000)
    assert "On phones" not in capsys.readouterr().out


def test_the_deploy_check_is_clean_with_https(tmp_path):
    check = [sys.executable, ROOT / "manage.py", "check", "--deploy", "--fail-level", "WARNING"]
    assert "no issues" in subprocess.check_output(
        check, env=environment(tmp_path, HTTPS=1), text=True
    )


def test_a_wheel_serves_outside_the_checkout(tmp_path):
    build = [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path]
    subprocess.run(build, cwd=ROOT, check=True, capture_output=True)
    zipfile.ZipFile(next(tmp_path.glob("*.whl"))).extractall(tmp_path / "site")
    server = Server(tmp_path / "data")
    server.env["PYTHONPATH"] = str(tmp_path / "site")
    where = [sys.executable, "-c", "import scorekeeper.settings as s; print(s.ASSETS_DIR)"]
    assert b"bundled" in subprocess.check_output(where, env=server.env, cwd=tmp_path)
    with server:
        phone = Phone(server)
        game = phone.start()
        page = phone.get(game, {"Accept-Language": "sv"}).text
        assert "Ångra" in page
        for path in (*re.findall(r'"(/static/[^"]+)"', page), "/sw.js", f"{game}sheet.pdf"):
            assert phone.get(path).status == 200


@pytest.fixture
def behind_nginx(tmp_path):
    """The server block of docs/hosting.md, with this test's ports and certificate."""
    nginx = shutil.which("nginx", path=f"{os.environ['PATH']}{os.pathsep}/usr/sbin")
    if not nginx or not shutil.which("openssl"):
        missing("nginx and openssl")
    port, key, certificate = free_port(), tmp_path / "key.pem", tmp_path / "certificate.pem"
    request = "req -x509 -newkey rsa:2048 -nodes -subj /CN=test -addext subjectAltName=IP:127.0.0.1"
    subprocess.run(
        ["openssl", *request.split(), "-keyout", key, "-out", certificate],
        check=True,
        capture_output=True,
    )
    server = Server(tmp_path / "data", HTTPS=1, PUBLIC_URL=f"https://127.0.0.1:{port}")
    block = re.search(r"```nginx\n(.*?)```", (ROOT / "docs/hosting.md").read_text("utf-8"), re.S)[1]
    block = block.replace("listen 443", f"listen 127.0.0.1:{port}").replace(
        ":8000", f":{server.port}"
    )
    block = re.sub(
        r"\S+fullchain.pem", str(certificate), re.sub(r"\S+privkey.pem", str(key), block)
    )
    folders = "".join(
        f"{kind}_temp_path .;" for kind in ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"]
    )
    (tmp_path / "nginx.conf").write_text(
        f"daemon off; master_process off; pid nginx.pid; events {{}} http {{ {folders} {block} }}"
    )
    with server:
        proxy = subprocess.Popen([nginx, "-p", tmp_path, "-c", "nginx.conf", "-e", "stderr"])

        def connect():
            phone, trust = Phone(server), ssl.create_default_context(cafile=certificate)
            trust.verify_flags &= ~ssl.VERIFY_X509_STRICT
            phone.connection = HTTPSConnection("127.0.0.1", port, context=trust, timeout=10)
            phone.headers["Origin"] = f"https://127.0.0.1:{port}"
            return phone

        for _ in range(100):
            if (tmp_path / "nginx.pid").exists():
                break
            time.sleep(0.05)
        yield server, connect
        proxy.terminate()
        proxy.wait(10)


def test_https_behind_a_reverse_proxy(behind_nginx):
    server, connect = behind_nginx
    assert Phone(server).get("/").status == 301
    phone = connect()
    home = phone.get("/")
    assert "max-age" in home.headers["Strict-Transport-Security"]
    assert all("Secure" in cookie for cookie in home.headers.get_all("Set-Cookie"))
    game = phone.start()
    stream = connect().follow(game)
    assert next_event(stream) == "000000"
    phone.play(game, "zilch")
    assert next_event(stream) == "000001"
    assert f"{phone.headers['Origin']}{game}" in phone.get(f"{game}share/").text
