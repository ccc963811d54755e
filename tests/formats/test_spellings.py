"""A preset's name may be in capitals, and a file's format may be in quotes."""

import json

import pytest

from scorekeeper.cli.inputs import load_rules
from scorekeeper.engine.errors import Unreadable
from scorekeeper.engine.rules import PRESETS, Rules, read_rules_code
from tests.support.tallies import read_games

GAME = {"format": 1, "players": [{"name": "Åsa"}, {"name": "Bo"}], "turns": ["total=1000"]}


def read(document):
    (audit,) = read_games(json.dumps(document).encode(), Rules())
    return audit.history.game


@pytest.mark.parametrize("name", ["BOXED", "Boxed"])
def test_a_preset_in_capitals(name, tmp_path):
    (file := tmp_path / "rules.json").write_text(json.dumps({"preset": name}))
    assert read(GAME | {"rules": {"preset": name}}).rules == PRESETS["boxed"]
    assert load_rules(name) == load_rules(str(file)) == read_rules_code(name) == PRESETS["boxed"]


@pytest.mark.parametrize("version", ["1", "1.0", 1.0])
def test_format_1_however_it_is_written(version):
    game = GAME | {"format": version}
    assert read(game).position == read(GAME).position
    assert read({"format": version, "games": [game]}).position == read(GAME).position


@pytest.mark.parametrize(
    ("version", "cause"),
    [
        ("2", "newer"),
        *((other, "isn’t a Scorekeeper game file") for other in ("one", "", "0", 1.5, True)),
    ],
)
def test_any_other_format_is_refused(version, cause):
    with pytest.raises(Unreadable, match=cause):
        read(GAME | {"format": version})
