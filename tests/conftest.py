import os
import uuid
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from django.utils import translation

from tests.support import seeds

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
    """Makes empty databases for real servers: PostgreSQL ones if the tests are given a server."""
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


def missing(what):
    """A tool that a laptop may lack, but CI may not."""
    if os.environ.get("CI"):
        pytest.fail(f"CI must have {what}.")
    pytest.skip(f"Install {what} to run this test.")


@pytest.fixture(autouse=True)
def in_english():
    """A request leaves its language switched on."""
    yield
    translation.deactivate()
