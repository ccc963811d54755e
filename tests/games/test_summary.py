"""The summary that a game's row keeps, and the migration that completes older ones."""

from importlib import import_module
from types import SimpleNamespace

import pytest
from django.db import connection
from django.db.migrations.loader import MigrationLoader

from scorekeeper.games.models import StoredEntry, StoredGame
from scorekeeper.games.summary import Summary

pytestmark = pytest.mark.storage


def rebuild():
    older_models = MigrationLoader(None).project_state(("games", "0008_camera")).apps
    migration = import_module("scorekeeper.games.migrations.0009_typed_summary")
    migration.rebuild_summaries(older_models, SimpleNamespace(connection=connection))


@pytest.fixture
def older(start):
    """A game that Eva has won after Finn left, with a summary as the first release wrote it."""
    table = start(players=("Eva", "Finn", "Gus"))
    table.post("players/", leave=1)
    table.play("total=10000", "zilch")
    table.summary = table.stored.summary
    kept = {key: table.summary.as_json()[key] for key in ("rules", "seats", "sides", "figures")}
    StoredGame.objects.update(summary=kept | {"winner": "Eva"})
    return table


def test_a_summary_is_read_as_it_was_written(start):
    table = start("total=10000", "zilch")
    assert table.stored.summary == Summary.from_history(table.history)
    assert table.stored.summary.sides == [("Åsa", 10_000), ("Bo", 0)]


def test_an_older_summary_is_rebuilt_from_the_log(older):
    rebuild()
    assert older.stored.summary == older.summary
    assert [seat.name for seat in older.stored.summary.present] == ["Eva", "Gus"]


def test_an_older_summary_keeps_its_result_if_the_log_is_damaged(older):
    StoredEntry.objects.filter(revision=2).delete()
    rebuild()
    summary = older.stored.summary
    for field in ("winners", "sides", "players", "figures"):
        assert getattr(summary, field) == getattr(older.summary, field)
