import os
import shutil
import uuid
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from django.utils import translation

from scorekeeper.server.worker import NICENESS
from tests.support import seeds
from tests.support.running import COMMAND, Server

BROWSER_FOLDERS = {Path(__file__).parent / name for name in ("browser", "other_browsers")}


def pytest_addoption(parser):
    parser.addoption(
        "--seeds",
        type=float,
        default=2,
        metavar="PERCENT",
        help="how many of their seeds the seeded tests play; 100 is all",
    )


def pytest_configure(config):
    seeds.percent = config.getoption("seeds")


def pytest_itemcollected(item):
    if item.path.parent in BROWSER_FOLDERS:
        item.add_marker("browser")


@pytest.fixture
def new_database():
    """Makes an empty PostgreSQL database and returns its URL, or returns "" to mean SQLite."""
    url, made = os.environ.get("TEST_DATABASE_URL"), []

    def run(statement):
        import psycopg

        with psycopg.connect(url, autocommit=True) as connection:
            connection.execute(statement)

    def make():
        if not url:
            return ""
        made.append(f"scorekeeper_{uuid.uuid4().hex}")
        run(f"CREATE DATABASE {made[-1]}")
        return urlsplit(url)._replace(path=made[-1]).geturl()

    yield make
    for name in made:
        run(f"DROP DATABASE {name} WITH (FORCE)")


@pytest.fixture(scope="session")
def prepared_data_folder(tmp_path_factory):
    """A data folder after its first start, with collected static files and a migrated database."""
    with Server(tmp_path_factory.mktemp("prepared")) as server:
        pass
    server.log.unlink()
    (server.folder / "address.json").unlink()  # each copy is served at another port
    return server.folder


@pytest.fixture(scope="session")
def new_data_folder(prepared_data_folder, tmp_path_factory):
    """Makes data folders by copying, which is quicker than a server's first start.

    `sqlite_file` is a database to put there in place of the empty one.
    """

    def make(sqlite_file=None):
        folder = shutil.copytree(prepared_data_folder, tmp_path_factory.mktemp("server") / "data")
        if sqlite_file:
            for file in folder.glob("scorekeeper.sqlite3*"):
                file.unlink()
            shutil.copy(sqlite_file, folder / "scorekeeper.sqlite3")
        return folder

    return make


@pytest.fixture(scope="session")
def shared_server(new_data_folder):
    """A real server, for all the tests that neither stop it nor need it to be empty.

    Its workers lower their own priority, and would wait for other tests' browsers until a page
    gives up on them. Root can raise the server's by as much.
    """
    raised = ["nice", "-n", str(-NICENESS)] if os.name == "posix" and os.geteuid() == 0 else []
    with Server(new_data_folder(), command=[*raised, *COMMAND]) as running:
        yield running


@pytest.fixture(autouse=True)
def in_english():
    """Switch back to English after each test, since a request leaves its language active."""
    yield
    translation.deactivate()


@pytest.fixture(autouse=True)
def no_dates_by_language(monkeypatch):
    """Fail a page that prints a date as `{{ date }}`, which would ignore the browser's region."""

    def refuse(value, *_, **__):
        pytest.fail(f"{value!r} is printed without full_date or another of the date tags.")

    monkeypatch.setattr("django.utils.formats.date_format", refuse)
