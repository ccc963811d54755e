"""Limits on what is added to a game, the counting of work, and downloads that Import takes back."""

import json
import re

import pytest

from scorekeeper.engine.actions import ChangeRules, EndEarly, Redo, Rename, Undo
from scorekeeper.engine.errors import Refusal
from scorekeeper.engine.rules import Rules
from scorekeeper.games import archive_parts, limits
from scorekeeper.games.models import StoredEntry, StoredGame
from scorekeeper.web.database import writing
from scorekeeper.web.metering import Meter, QuotaExceeded, TooMuchWork, metered
from tests.support import heavy
from tests.support.pages import words
from tests.support.tallies import read_games


def test_a_batch_is_stored_up_to_the_limit_on_changes_of_rules(start):
    table = start()
    answer = table.sync(**heavy.rule_changes(limits.MAX_RULE_CHANGES + 5)).json()
    assert len(answer["entries"]) == limits.MAX_RULE_CHANGES == 50
    assert answer["refusal"] == "A game’s rules can be changed 50 times."
    assert answer["refusal"] in words(table.get("rules/change/", rules="farkle"))


@pytest.mark.parametrize(
    ("limit", "stored", "one_more"),
    [
        ("MAX_UNDOS", ["zilch", Undo(), Redo(), Undo()], Redo()),
        ("MAX_CHANGES", [Rename(0, name) for name in "XYZ"], Rename(0, "W")),
        (
            "MAX_RULE_CHANGES",
            [ChangeRules(Rules(straight=n)) for n in (50, 100, 150)],
            ChangeRules(Rules()),
        ),
    ],
)
def test_a_game_that_is_past_a_limit_can_be_imported_and_ended(
    monkeypatch, limit, stored, one_more
):
    monkeypatch.setattr(limits, limit, 2)
    (audit,) = read_games(heavy.packed(*stored), Rules())
    with pytest.raises(Refusal) as refused:
        limits.enter_new(audit.history, one_more)
    assert refused.value.code == "too_long"
    assert limits.enter_new(audit.history, EndEarly()).game.over


@pytest.mark.slow
def test_a_game_of_200_201_entries_is_imported():
    (audit,) = read_games(heavy.packed("zilch", *[Undo(), Redo()] * 100_100), Rules())
    assert (audit.history.revision, audit.findings) == (200_201, [])


@pytest.mark.storage
def test_games_that_one_file_cannot_hold_come_in_parts(client, start, monkeypatch):
    ids = [start(*["zilch"] * turns).stored.file_id for turns in (3, 2, 9, 0, 1, 1)]
    monkeypatch.setattr(archive_parts, "MAX_SIZE", archive_parts.MAX_SIZE._replace(entries=5))
    page = client.get("/games/download/")
    assert "Part 1: 2 games Part 2: 1 game Part 3: 3 games" in words(page)
    links = re.findall(r'href="(/games/download/\?[^"]+)"', page.text)
    files = [client.get(link.replace("&amp;", "&")) for link in links]
    assert [game["id"] for file in files for game in json.loads(file.content)["games"]] == ids
    assert "10000-games-3.json" in files[-1]["Content-Disposition"]
    assert client.get(f"/games/download/?part=1&first=1&last={'9' * 20}").status_code == 422


@pytest.mark.storage
def test_reading_many_rows_is_too_much_work_whatever_reads_them(start):
    start(*["zilch"] * 100)
    with metered(Meter(max_steps=50)):
        assert StoredEntry.objects.count() == 100
        with pytest.raises(TooMuchWork):
            list(StoredEntry.objects.all())


@pytest.mark.storage
def test_a_request_is_stopped_only_until_it_has_committed(
    start, django_capture_on_commit_callbacks
):
    start(*["zilch"] * 100)

    def write_and_read():
        with writing():
            StoredGame.objects.update(coach=True)
            list(StoredEntry.objects.all())

    with metered(Meter(max_steps=50)), pytest.raises(TooMuchWork):
        write_and_read()
    assert not StoredGame.objects.get().coach
    with metered(Meter(max_steps=50)):
        with django_capture_on_commit_callbacks(execute=True), writing():
            StoredGame.objects.update(coach=True)
        assert len(StoredEntry.objects.all()) == 100


@pytest.mark.storage
def test_stored_bytes_are_counted_on_either_database(start):
    game = start().stored
    with metered(meter := Meter(max_bytes=15_000)):
        StoredEntry.objects.create(game=game, revision=1, action={"note": "x" * 10_000})
        assert 10_000 < meter.bytes < 10_200
        with pytest.raises(QuotaExceeded), writing():
            StoredEntry.objects.create(game=game, revision=2, action={"note": "x" * 10_000})
