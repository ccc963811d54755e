"""Tallies and exports where a 1 is worth 10, and under the other regional rules."""

import io
import json
from dataclasses import replace

import pytest
from openpyxl import load_workbook

from scorekeeper.cli import main
from scorekeeper.engine.actions import Adjust, ChangeRules
from scorekeeper.engine.errors import Unreadable
from scorekeeper.engine.rules import PRESETS, Rules, read_rules_code
from scorekeeper.exports.csv_export import write_csv
from scorekeeper.exports.sheet import Sheet
from scorekeeper.exports.xlsx_export import write_workbook
from scorekeeper.formats.game_file import SavedGame
from scorekeeper.tallies.choosing import PointsOrTotals
from tests.support.playing import AT, played, random_history, said, then, totals, winner
from tests.support.seeds import seeds
from tests.support.tallies import (
    ONE,
    answered,
    as_csv,
    games,
    outcome,
    read_games,
    rows_of,
    seeded,
    turns_of,
)
from tests.support.uploads import upload

TENTHS = "a 1 is worth 10. If so, choose rules such as Tysiąc."
FULL_SIZE = "a 1 is worth 100. If so, choose rules such as Classic."


def messages(sheet, preset, **overrides):
    try:
        audits = games(sheet, preset, **overrides)
    except Unreadable as error:
        return [said(error)]
    return [said(one.reason) for audit in audits for one in [*audit.findings, *audit.doubts]]


@pytest.mark.parametrize(
    "sheet",
    [
        "Ada,Ben\n50,60\n0,35\n30,0",
        "Ada,Ben\n50,60\n0,35\n30,0\n80,95",
        "Ada,50\nBen,60\nAda,0\nBen,35\nAda,30",
        "Ada Ben\n50 60\n0 35\n30 0",
        "Runda Ada Ben\n1 50 60\n2 0 35\n3 30 0\nSuma 80 95",
        "Sobota 15 maja 2025\nAda Ben\n50 60\n0 35\n30 0",
        "Gra 5\nAda Ben\n50 60\n0 35\n30 0",
        "2025\nAda,Ben\n50,60\n0,35\n30,0",
        "Name,1,2,3,4,5,6\nAda,50,5,10,15,0,0\nBen,60,5,5,5,10,10",
        "#,Ada,Ben\n1,50,60\n2,0,35\n3,30,0\n" + "".join(f"{n},,\n" for n in range(4, 21)),
        "Round,Ada,Ben\n" + "".join(f"{n},5,5\n" for n in range(15, 1, -1)) + "1,10,25",
        "Round,Ada,Ben\n14,50,60\n15,0,35\n16,30,0",
        "name,points,dice\nAda,50,5\nBen,60,6\nAda,0,3\nBen,35,5\nAda,30,2",
    ],
    ids=lambda sheet: repr(sheet)[:50],
)
def test_layouts_in_tenths(sheet):
    assert outcome(sheet, "tysiac", cells="points") == [ONE]
    assert messages(sheet, "tysiac", cells="points") == []


def test_turns_of_5_10_and_15_are_no_rounds_and_round_5_is_no_turn():
    (audit,) = games(",Ada,Ben\n1,5,15\n2,10,10\n3,15,5\n4,5,0\n5,0,5", "tysiac", cells="points")
    assert (totals(audit.history), audit.remarks) == ({"Ada": 350, "Ben": 350}, [])


@pytest.mark.parametrize("sheet", ["Ada Ben\n35 120\n40 0", "Ada,Ben\n35,120\n40,0"])
def test_two_scores_are_not_thousands(sheet):
    assert outcome(sheet, "tysiac", cells="points") == [([], {"Ada": 750, "Ben": 1200})]


@pytest.mark.parametrize(
    ("sheet", "message"),
    [
        ("Ada,Ben\n32,60", "A turn can’t score 32. Use 5, 10, 15… up to 10 000."),
        ("name,points,total\nAda,35,35\nBen,0,0\nAda,20,65", "Ada’s total is 55, not 65."),
        ("name,play,points\nAda,total=350,30", "Ada scores 35 here, not 30."),
        ("Ada,Ben\n35,55\n650,0\n5,20", "650 in one turn is very rare. Is it right?"),
        ("Ada,Ben\n35,60\n35 40,0", "Row 3: “35 40” looks like two numbers. Write just one."),
        (
            "name,total\nAda,50\nBen,5\nAda,90\nBen,5\nAda,35",
            "Ada’s total can’t drop from 90 to 35.",
        ),
    ],
)
def test_messages_have_the_tables_points(sheet, message):
    assert messages(sheet, "tysiac") == [message]


def test_final_totals_in_tenths():
    sheet = "Data,Ada,Ben\n2026-01-09,1025,840\n2026-01-16,615,1000"
    with pytest.raises(PointsOrTotals, match="final totals"):
        games(sheet, "tysiac")
    assert outcome(sheet, "tysiac", cells="results")[0] == ([], {"Ada": 10_250, "Ben": 8400})


def test_a_files_own_rules_say_what_its_numbers_are():
    sheet = "player,points,rules\nAda,50,tysiac\nBen,60\nAda,0\nBen,35\nAda,30"
    assert outcome(sheet, "classic") == [ONE]
    sheet = "player,points,rules\nAda,500,farkle\nBen,600\nAda,0\nBen,350\nAda,300"
    assert (outcome(sheet, "tysiac"), messages(sheet, "tysiac")) == ([ONE], [])


@pytest.mark.parametrize("seed", seeds(200))
def test_the_wrong_scale_is_named_and_the_right_one_is_not(seed):
    for right, wrong, hint in (("tysiac", "classic", TENTHS), ("farkle", "tysiac", FULL_SIZE)):
        _, history, style = seeded(seed, presets=[right])
        scaled = history.game.rules.scaled
        finals = {name: scaled(total) for name, total in totals(history).items()}
        sheet = as_csv(rows_of(turns_of(history), finals, style))
        assert any(one.endswith(hint) for one in messages(sheet, wrong)), sheet.decode()
        assert not any("a 1 is worth" in one for one in messages(sheet, right)), sheet.decode()


@pytest.mark.parametrize("preset", ["cinq_mille", "dix_mille"])
@pytest.mark.parametrize("seed", seeds(100))
def test_games_with_exact_targets_and_bumps(seed, preset):
    _, history, style = seeded(seed, presets=[preset])
    sheet = as_csv(rows_of(turns_of(history), totals(history), style))
    (audit,) = answered(sheet, PRESETS[preset], style).games()
    assert (audit.findings, totals(audit.history)) == ([], totals(history)), sheet.decode()


def test_a_pit_holds_for_typed_points_and_rules_about_dice_do_not():
    rules = read_rules_code("tysiac,pits:2000-3000,confirm_sets:true,bank_dice_left:1")
    (audit,) = read_games(b"name,points\nAda,210\nBen,100\nAda,35\nBen,20", rules)
    assert [(one.code, said(one.reason)) for one in audit.findings] == [
        ("in_pit", "Ada needs 90 to get out of the pit, but has only 35.")
    ]


def test_an_export_has_the_tables_numbers_and_full_size_notation():
    pits = [[2000, 3000], [6000, 7000]]
    history = played("total=350", Adjust(0, 500), "zilch", preset="tysiac", pits=pits)
    content = write_csv(Sheet(history.game))
    assert b'"total=350","bank",35,0,35,' in content
    assert b"pits:2000-3000/6000-7000" in content
    (audit,) = read_games(content, Rules())
    assert (audit.history.game.rules, totals(audit.history)) == (
        history.game.rules,
        totals(history),
    )


@pytest.mark.parametrize("seed", seeds(100))
def test_a_workbook_reads_back_after_changes_of_scale(seed):
    histories = [random_history(seed + n, entries=30) for n in (0, 1000, 2000)]
    rules = histories[0].game.rules
    other = replace(rules, point_scale=10 // rules.point_scale)
    histories[0] = then(histories[0], ChangeRules(other))
    saved = [SavedGame(f"game-{n}", AT, history) for n, history in enumerate(histories)]
    content = write_workbook(saved, lambda moment: moment)
    audits = read_games(content, PRESETS["tysiac" if seed % 2 else "classic"])
    for audit, history in zip(audits, histories, strict=True):
        assert (audit.findings, audit.history.game.rules) == ([], history.game.rules)
        assert (totals(audit.history), winner(audit.history)) == (totals(history), winner(history))


def test_a_workbooks_results_have_the_tables_points():
    saved = SavedGame("game", AT, played("total=350", preset="tysiac"))
    book = load_workbook(io.BytesIO(write_workbook([saved], lambda moment: moment)))
    assert book.worksheets[0]["E2"].value == "Åsa 35 · Bo 0"


def test_the_preview_has_the_tables_points(client, db):
    page = upload(client, b"Ada,Ben\n35,60\n20,5", rules="tysiac").text
    assert ("No mistakes found" in page, ">55<" in page, ">550<" in page) == (True, True, False)


def test_commands_print_the_tables_points_and_json_is_full_size(tmp_path, capsys):
    (sheet := tmp_path / "tally.csv").write_text("Ada,Ben\n35,0")

    def printed(*args):
        assert main([*args, "--rules", "Tysiąc"]) == 0
        return capsys.readouterr().out

    assert "  Ada: 35\n" in printed("verify", str(sheet))
    assert json.loads(printed("verify", str(sheet), "--json"))["totals"]["Ada"] == 350
    assert printed("check", "12").split()[2:] == ["1", "10", "a", "1", "(10)"]
    assert json.loads(printed("check", "12", "--json"))["keeps"][0]["points"] == 100
