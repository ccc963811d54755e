import http.client
import socket
import ssl
import subprocess

import pytest

from scorekeeper.server import tls
from tests.server.test_start import failure
from tests.support.filming import FilmedTray, jpeg
from tests.support.running import COMMAND, Phone, Server, free_port, next_event


def with_https(folder, *arguments, **options):
    server = Server(folder, **options)
    server.https_port = free_port()
    server.command += ["--https", "--https-port", str(server.https_port), *arguments]
    return server


def trusting(server, certificate):
    phone, context = Phone(server), ssl.create_default_context(cafile=certificate)
    phone.connection = http.client.HTTPSConnection("127.0.0.1", server.https_port, context=context)
    phone.headers["Origin"] = f"https://127.0.0.1:{server.https_port}"
    return phone


@pytest.mark.parametrize("workers", [1, 2])
def test_both_ports_have_the_same_games_and_stop_together(tmp_path, new_database, workers):
    own = tmp_path / "certificate.pem"
    with with_https(tmp_path, database=new_database(), workers=workers) as server:
        game = trusting(server, own).start()
        stream = trusting(server, own).follow(game)
        assert next_event(stream) == "000000"
        Phone(server).play(game, "zilch")
        assert next_event(stream) == "000001"
    assert next_event(stream) is None
    log = server.log.read_text()
    assert (tls.fingerprint(own) in log, "not private" in log, "ERROR" in log) == (
        True,
        True,
        False,
    )
    assert own.stat().st_mode & 0o077 == 0


def test_a_certificate_is_kept_until_it_no_longer_fits(tmp_path, monkeypatch):
    def made(*names):
        return tls.fingerprint(tls.own_certificate(tmp_path, names))

    first = made("localhost", "192.0.2.7")
    assert made("192.0.2.7") == first
    second = made("192.0.2.8")
    monkeypatch.setattr(tls, "RENEWED_BEFORE", tls.LIFETIME)
    assert len({first, second, made("192.0.2.8")}) == 3


def test_a_given_certificate(tmp_path):
    own = tls.own_certificate(tmp_path, ["127.0.0.1"])
    certificate, key = tmp_path / "given.crt", tmp_path / "given.key"
    public, footer, private = own.read_text().partition(ssl.PEM_FOOTER)
    certificate.write_text(public + footer), key.write_text(private)
    with with_https(tmp_path / "data", "--certificate", certificate, "--key", key) as server:
        assert trusting(server, certificate).get("/").status == 200
    assert "self-made" not in server.log.read_text()
    https = ["--https", "--https-port", "0"]
    assert "must be a pair" in failure(tmp_path, *https, "--certificate", certificate)
    assert "No such file" in failure(tmp_path, *https, "--certificate", tmp_path / "none")
    assert "needs --certificate" in failure(tmp_path, *https, "--key", key)
    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert "--https-port" in failure(tmp_path, "--https-port", str(taken.getsockname()[1]))


def test_a_look_is_read_apart_and_its_picture_is_in_a_backup(serve, new_database, tmp_path):
    server, tray = serve(), FilmedTray()
    phone = Phone(server)
    game = phone.start()
    phone.send(f"{game}camera/", pictures="on")
    assert phone.look(game, jpeg(tray.lay("223346").picture())).status == 200
    (entry,) = phone.log(game)
    crop = phone.get(f"{game}camera/{entry['camera']}.jpg").body
    assert (entry["play"], crop[:2]) == ("223346", b"\xff\xd8")
    too_large = {"Content-Length": str(1024 * 1024 + 1)}
    assert Phone(server).request("POST", "/camera/read/", None, too_large).status == 413

    restored, backup = Server(tmp_path / "restored", new_database()), tmp_path / "backup"
    subprocess.run([*COMMAND, "backup", backup], env=server.env, check=True)
    subprocess.run([*COMMAND, "restore", backup], env=restored.env, check=True)
    with restored:
        assert Phone(restored).get(f"{game}camera/{entry['camera']}.jpg").body == crop
