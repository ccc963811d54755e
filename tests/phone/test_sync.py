"""How two versions of a game are merged, case by case."""

import pytest

from scorekeeper.engine.rules import PRESETS
from scorekeeper.games.rule_packs import rule_pack
from tests.support.node import node

PACKS = [rule_pack(PRESETS[name]) for name in ("farkle", "boxed")]
UNDO, REDO = {"do": "undo"}, {"do": "redo"}
RENAME = {"do": "rename", "player": 1, "name": "Eva"}
JOIN = {"do": "join", "name": "Cai", "seat": 1}
BOXED = {"do": "change_rules", "rules": PRESETS["boxed"].as_dict()}
GONG = {"do": "finish_round", "gong": True}
INSERT = {"do": "insert", "turn": 1, "play": "zilch"}
CORRECT = {"do": "correct", "turn": 1, "play": "total=200"}


@pytest.fixture(scope="module")
def phone():
    with node("cases.js") as ask:
        yield lambda *question: ask(question)


@pytest.mark.parametrize(
    ("base", "theirs", "mine", "agreed"),
    [
        ([], [">1"], [">1 bank"], "Ann 100, Bo 0, 0"),
        ([], [">1", ">5"], ["123446>1"], "Ann 0, Bo 0, 150"),
        ([], ["223466"], [">1", "zilch", ">5"], "Ann 0, Bo 0, 50"),
        ([], ["total=150"], [">1", ">5 bank"], "Ann 150, Bo 0, 0"),
        ([], [JOIN], ["total=100", "total=50"], "Ann 100, Bo 50, Cai 0, 0"),
        ([], [BOXED], [">555 bank"], "Ann 500, Bo 0, 0"),
        (["total=100"], [RENAME], [UNDO], "Ann 0, Eva 0, 0"),
        (["total=100"], [UNDO], [UNDO, "total=200"], "Ann 200, Bo 0, 0"),
        (["total=100"], ["total=50"], [UNDO, "total=200"], "Ann 200, Bo 50, 0"),
        (["total=100"], ["total=50"], [UNDO, REDO], "Ann 100, Bo 50, 0"),
        (["total=100"], [CORRECT], ["total=50"], "Ann 200, Bo 50, 0"),
        (["total=100", UNDO], [RENAME], [REDO], "Ann 100, Eva 0, 0"),
        ([], [GONG], ["total=100"], "Ann 100, Bo 0, 0"),
        ([], [GONG], ["total=100", "total=50", "total=200"], "Ann 300, Bo 50, 0"),
        ([], [GONG], ["total=100", "total=50", "total=9900", "zilch"], "Ann 10000, Bo 50, 0"),
    ],
)
def test_compatible_entries_are_merged_and_duplicates_count_once(phone, base, theirs, mine, agreed):
    assert phone("merged", PACKS, base, theirs, mine) == agreed


@pytest.mark.parametrize(
    ("base", "theirs", "mine"),
    [
        ([], ["total=100"], ["total=150"]),
        ([], ["123446>1"], ["122346>1"]),
        ([], ["skip"], ["zilch"]),
        ([], [BOXED], [">111 bank"]),
        ([], [{"do": "end_early"}], ["total=100"]),
        ([">111"], [UNDO, ">5"], ["bank"]),
        (["total=100"], [UNDO], ["total=50"]),
        (["total=100"], ["total=50"], [UNDO]),
        (["zilch"], [INSERT], ["zilch"]),
    ],
)
def test_incompatible_entries_are_a_conflict(phone, base, theirs, mine):
    assert phone("merged", PACKS, base, theirs, mine) == "conflict"


def test_an_entry_that_another_tab_writes_over_is_put_back_once(phone):
    assert phone("overwrittenByAnotherTab", PACKS[0]) == ["zilch", "total=1000"]


def test_old_games_are_forgotten_but_never_an_unsent_one(phone):
    assert phone("tidied", PACKS[0]) == [0, *range(10, 30)]
