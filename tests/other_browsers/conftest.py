import pytest

from tests.support.running import ApiClient, Server
from tests.support.selenium_browsers import Firefox, WebKit
from tests.support.selenium_screen import PORTRAIT, SeleniumScreen


@pytest.fixture
def server(new_data_folder):
    """Each test may stop its server. The new port also gives it empty storage in the browser."""
    with Server(new_data_folder()) as running:
        yield running


@pytest.fixture
def api(server):
    return ApiClient(server)


@pytest.fixture(scope="package", params=[WebKit, Firefox], ids=["webkit", "firefox"])
def browser(request, tmp_path_factory):
    with request.param(tmp_path_factory.mktemp("home")).running() as running:
        yield running


@pytest.fixture
def phone(browser, server):
    """A script error fails the test."""
    browser.resize(*PORTRAIT)
    yield SeleniumScreen(browser, server)
    errors = browser.script_errors()
    browser.reset()
    assert errors == []
