import csv
import io
import json

import pytest

from scorekeeper.engine.actions import LetStand
from scorekeeper.engine.rules import Rules
from scorekeeper.exports.csv_export import write_csv
from scorekeeper.exports.sheet import Sheet
from scorekeeper.formats.game_file import SavedGame, write_game
from tests.support.playing import AT, played, random_history, state, thrower, totals, winner
from tests.support.seeds import seeds
from tests.support.tallies import read_games


def read_back(content):
    (audit,) = read_games(content, Rules(target=50, opening=0, minimum_bank=0))
    assert [(found.row, str(found.reason)) for found in audit.findings] == []
    return audit


@pytest.mark.parametrize("seed", seeds(100))
def test_json_is_lossless(seed):
    history = random_history(seed)
    audit = read_back(write_game(SavedGame("game-1", AT, history)))
    assert state(audit.history) == state(history)
    assert (audit.history.entries(), audit.started) == (history.entries(), AT)
    assert audit.id == "game-1"


@pytest.mark.parametrize("seed", seeds(400))
def test_csv_reads_back_to_the_same_game(seed):
    history = random_history(seed, entries=seed % 80)
    back = read_back(write_csv(Sheet(history.game), ",;"[seed % 2])).history
    assert back.game.rules == history.game.rules
    for seen in (totals, winner, thrower):
        assert seen(back) == seen(history)


@pytest.mark.parametrize("seed", seeds(20))
def test_an_export_s_turns_stand_without_its_history(seed):
    history = random_history(seed, upsets=0)
    document = json.loads(write_game(SavedGame("game-1", AT, history)))
    del document["history"]
    assert totals(read_back(json.dumps(document).encode()).history) == totals(history)


def test_an_export_edited_by_hand_is_caught():
    content = write_game(SavedGame("game-1", AT, played("total=1000"))).replace(
        b"total=1000", b"total=2000", 1
    )
    (audit,) = read_games(content, Rules())
    assert [(found.turn, found.code) for found in audit.findings] == [(1, "sheet_mismatch")]


@pytest.mark.parametrize(
    "name", ["=1+1", "+47", "-x", "@a", "'=x", "'t Hooft", 'a;"b",=c', "Total"]
)
def test_text_stays_text_in_a_spreadsheet(name):
    history = played("total=1000", "zilch", LetStand(1, "=SUM(A1)"), players=(name, "Bo"))
    content = write_csv(Sheet(history.game))
    assert content.startswith(b"\xef\xbb\xbfround,player,team,play,result,points,penalty,total,")
    rows = list(csv.reader(io.StringIO(content.decode("utf-8-sig"))))
    assert not [cell for row in rows for cell in row if cell.startswith(tuple("=+-@"))]
    assert totals(read_back(content).history) == {name: 1000, "Bo": 0}


def test_numbers_stay_numbers():
    content = write_csv(Sheet(played("zilch", "skip", "zilch", "skip", "zilch").game), ";")
    assert b'"zilch";0;-500;-500;' in content
