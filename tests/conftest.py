import os
import uuid
from urllib.parse import urlsplit

import pytest
from django.utils import translation

from tests.support import seeds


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
