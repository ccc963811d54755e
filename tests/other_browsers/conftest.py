import pytest

from tests.other_browsers.engines import Firefox, WebKit
from tests.other_browsers.screen import PORTRAIT, Screen
from tests.support.running import Phone, Server


@pytest.fixture
def server(tmp_path):
    """One for each test, which may stop it."""
    with Server(tmp_path / "data") as running:
        yield running


@pytest.fixture
def api(server):
    return Phone(server)


@pytest.fixture(params=[WebKit, Firefox], ids=["webkit", "firefox"])
def engine(request, tmp_path):
    (tmp_path / "home").mkdir()
    with request.param(tmp_path / "home").running() as running:
        yield running


@pytest.fixture
def phone(engine, server):
    """A script error fails the test."""
    engine.resize(*PORTRAIT)
    yield Screen(engine, server)
    assert engine.script_errors() == []
