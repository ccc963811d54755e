import json
from datetime import date
from pathlib import Path

import pytest

from scorekeeper.cli import main
from scorekeeper.engine.errors import Unreadable
from scorekeeper.tallies.choosing import Ambiguity
from tests.support.playing import said, totals
from tests.support.seeds import seeds
from tests.support.tallies import (
    ONE,
    OTHER,
    answered,
    as_csv,
    finals_of,
    games,
    outcome,
    rows_of,
    seeded,
    turns_of,
    with_a_slip,
)

CASES = json.loads((Path(__file__).parent.parent / "cases/tallies.json").read_text("utf-8"))


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["name"])
def test_sheets_that_people_keep(case, tmp_path, capsys):
    (sheet := tmp_path / "tally.csv").write_text(case["csv"], "utf-8")
    cells = ["--cells", case["cells"]] if "cells" in case else []
    status = main(["verify", str(sheet), "--json", "--rules", case["rules"], *cells])
    out, error = capsys.readouterr()
    if isinstance(case["expect"], str):
        assert (status, "--cells" in error) == (2, case["expect"] == "ask")
        return
    for line, expected in zip(out.splitlines(), case["expect"], strict=True):
        got = json.loads(line)
        assert (got | {"faults": len(got.get("findings", []))}).items() >= expected.items()


@pytest.mark.parametrize("heading_names", [False, True])
@pytest.mark.parametrize("seed", seeds(1500))
def test_any_game_in_any_layout_has_its_totals_and_a_slip_is_its_only_finding(seed, heading_names):
    rng, history, style = seeded(seed, heading_names=heading_names, everyone_scores=heading_names)
    turns, rules = turns_of(history), history.game.rules
    data = as_csv(rows_of(turns, finals_of(turns), style), rng.choice(",;\t"))
    (audit,) = answered(data, rules, style).games()
    assert (audit.findings, totals(audit.history)) == ([], totals(history)), data.decode()
    if slipped := with_a_slip(rng, turns, style, rules):
        data = as_csv(rows_of(*slipped, style))
        (audit,) = answered(data, rules, style).games()
        assert len(audit.findings) == 1, (data.decode(), audit.findings)
        if audit.playable:
            assert totals(audit.history) == totals(history), data.decode()


@pytest.mark.parametrize("seed", seeds(60))
def test_several_games_under_each_other(seed):
    _, first, style = seeded(seed)
    second = next(
        h for s in range(1000, 1100) if (h := seeded(s + seed)[1]).game.rules == first.game.rules
    )
    rows = [rows_of(turns, finals_of(turns), style) for turns in map(turns_of, (first, second))]
    audits = answered(as_csv([*rows[0], [], *rows[1]]), first.game.rules, style).games()
    assert [(a.findings, totals(a.history)) for a in audits] == [
        ([], totals(h)) for h in (first, second)
    ]


@pytest.mark.parametrize(
    ("sheet", "expected"),
    [
        ("Ada,500,0,300\nBen,600,350,0", [ONE]),
        ("Name,1,2,3\nAda,500,0,300\nBen,600,350,0\nWinner: Ben", [ONE]),
        ("Name,Total,R1,R2,R3\nAda,800,500,0,300\nBen,950,600,350,0", [ONE]),
        ("Name,R1,R2,R3\nAda,500,0,300\nBen,600,350,0\nTotal,1100,350,300", [ONE]),
        ("#,Ada,Ben\n1,500,600\n2,0,350\nCarried over,500,950\n3,300,0", [ONE]),
        (
            "#,Ada,Ben,Both\n1,500,600,1100\n2,300,350,650\n3,50,50,100",
            [([], {"Ada": 850, "Ben": 1000})],
        ),
        ("player,score,farkle\nAda,500,\nBen,600,\nAda,450,yes\nBen,350,\nAda,300,", [ONE]),
        ("#,name,points\n3,Ada,300\n2,Ben,350\n2,Ada,0\n1,Ben,600\n1,Ada,500", [ONE]),
        (
            ",Ada,,Ben,\n#,Turn,Total,Turn,Total\n1,500,500,600,600\n2,F,500,350,950\n3,300,800",
            [ONE],
        ),
        ("Ada,500\nBen,600\nAda,0\nBenn,350\nAda,300\nBen,0\nAda,0\nBen,0", [ONE]),
        ("#,Ada,Ben\n1,500,600\n2,0,350\n1,0,0\n4,300,0", [ONE]),
        ("Ada,500\nBen,600\nAda,0\nBen,350\nAda,300\nBen,0", [ONE]),
        ("Kuka,Tulos\nAda,500\nBen,600\nAda,0\nBen,350\nAda,300\nBen,0", [ONE]),
        ("Player,Ada,Ben,Ada,Ben,Ada\nPoints,500,600,0,350,300", [ONE]),
        ("round,name,points\n1,Ada,500\n2,Ada,0\n3,Ada,300\n1,Ben,600\n2,Ben,350\n3,Ben,0", [ONE]),
        ("Round,Ada,Ben\n3,300,0\n2,0,350\n1,500,600", [ONE]),
        ("player,total\nAda,500\nBen,600\nAda,500\nBen,950\nAda,800\nBen,950", [ONE]),
        ("player,turn,score\nAda,500,500\nBen,600,600\nAda,0,500\nBen,350,950\nAda,300,800", [ONE]),
        (
            "player,points,total\nAda,500,800\nBen,600,950\nAda,0,800\nBen,350,950\nAda,300,800",
            [ONE],
        ),
        ("Ada,Ben,Ada total,Ben total\n500,600,500,600\n0,350,500,950\n300,0,800,950", [ONE]),
        ("Ada,,Ben,\n500,500,600,600\n500,0,950,350\n800,300,950,0", [ONE]),
        ("Ada,Ada,Ben,Ben\n500,500,600,600\n0,500,350,950\n300,800,0,950\n,800,,950", [ONE]),
        ("Ada,Ben\n500,600\n0,350\n500,950\n300,0\n800,950", [ONE]),
        ("Ada,Ben,Player 3\n500,600,\n0,350,\n300,0,", [ONE]),
        ("Ada,Ben,Total\n500,600,1100\n0,350,350\n300,0,300", [ONE]),
        ("#,Ada,Ben\n1,500,600\n2,0,350\n3,300,0\nTotal,800,950\nMax,500,600\nPlace,2,1", [ONE]),
        ("#,Ada,Ben\n1,500,600\n2,0,350\nSum,500,950\n3,300,0\nSum,800,950", [ONE]),
        ("#,Ada,Ben\n1,500,600\n2,0,350\n#,Ada,Ben\n3,300,0", [ONE]),
        ("Target,10000\n\nAda,Ben\n500,600\n0,350\n300,0\n\nName,Total\nAda,800\nBen,950", [ONE]),
        ("#,Ada,Ben\n1,500,600\n2,0,350\n3,300,0\n1,700,0", [ONE, OTHER]),
        ("Game 1\nAda,Ben\n500,600\n0,350\n300,0\nGame 2\n700,0", [ONE, OTHER]),
        ("Ada,Ben\n500,600\n0,350\n300,0\n\nAda,Ben\n700,0", [ONE, OTHER]),
        ("#,Ada,Ben,,#,Ada,Ben\n1,500,600,,1,700,0\n2,0,350\n3,300,0", [ONE, OTHER]),
    ],
    ids=lambda value: repr(value)[:40],
)
def test_more_layouts(sheet, expected):
    assert outcome(sheet) == expected


@pytest.mark.parametrize(
    ("sheet", "answer", "expected"),
    [
        ("Ada,Ben\n500,600\n0,350\nAda,Ben\n300,0", "on", [ONE]),
        ("Ada,Ben\n500,600\n0,350\n300,0\nAda,Ben\n700,0", "new", [ONE, OTHER]),
        ("Ada,Ben\n500,600\n0,350\n300,0\n\n700,0\n0,0\n0,0", "new", [ONE, OTHER]),
        ("#,Ada,Ben\n1,500,600\n2,0,350\n3,300,0\n4,800,950", "sums", [ONE]),
        (",Early,Mid,Late\nAda,500,0,300\nBen,600,350,0", "down", [ONE]),
    ],
)
def test_where_two_readings_are_plausible_it_asks(sheet, answer, expected):
    with pytest.raises(Ambiguity) as asked:
        games(sheet)
    assert answer in asked.value.answers
    assert outcome(sheet, **{asked.value.key: answer}) == expected


def test_any_row_or_column_can_be_read_otherwise():
    sheet = "Ada,Ben,Pot\n500,600,50\n0,350,100\n300,0,0\n50,50,50"
    assert outcome(sheet, **{"0.1.0:c2": "left_out", "0.1.0:r5": "left_out"}) == [ONE]


@pytest.mark.parametrize(
    ("turns", "code"),
    [
        ("Ada,950,950 Ben,0,0 Ada,400,1350 Ben,0,0 Ada,300,1650", "below_opening"),
        ("Ada,950,0 Ben,0,0 Ada,1000,1000", "below_opening"),
        ("Ada,1000,1000 Ben,0,0 Ada,400,1500 Ben,1000,1000 Ada,300,1700", "sheet_mismatch"),
        ("Ada,1000,1000 Ada,400,1400 Ben,300,1500 Ada,0,1400", "wrong_player"),
        ("Ada,1000,1000 Ada,1000,1000 Ben,0,0 Ada,400,1400", "wrong_player"),
        ("Ada,1000,1000 Ben,0,0 Cy,0,0 Ada,0,1000 Cy,0,0 Ben,0,0 Ada,0,1000", "wrong_player"),
        ("Ada,10000,10000 Ben,0,0 Ada,400,10400 Ben,0,0", "game_over"),
    ],
)
def test_one_slip_is_one_finding(turns, code):
    assert outcome("\n".join(["player,points,total", *turns.split()]), "classic")[0][0] == [code]


def test_a_slip_that_hid_the_end_of_the_game():
    turns = "Ada,9000,9000 Ben,0,0 Ada,1000,9900 Ben,0,0 Ada,500,10400 Ben,300,300"
    (audit,) = games("\n".join(["player,points,total", *turns.split()]))
    assert (len(audit.findings), totals(audit.history)) == (1, {"Ada": 10_000, "Ben": 0})
    assert "the game ends before row 6" in said(audit.remarks[0])


def test_a_total_that_falls_has_no_right_value_to_import():
    (audit,) = games("Ada,Ben\n500,600\n900,950\n350,950\n1500,1200", cells="totals")
    assert [said(found.reason) for found in audit.findings] == [
        "Ada’s total can’t drop from 900 to 350."
    ]
    assert not audit.playable


def test_the_verdict_names_what_was_checked_and_what_was_left_out():
    (audit,) = games("Cabin\n#,Ada,Ben,Remarks\n1,500,600,ok\n2,0,350\nTotal,500,950")
    assert list(map(said, audit.checked)) == ["4 turns", "2 sums"]
    assert said(audit.remarks[0]) == "Left out: Column D (“Remarks”), Row 1 (“Cabin”)."


@pytest.mark.parametrize(
    ("title", "overrides", "day"),
    [
        ("Midsummer 2026-06-19", {}, "2026-06-19"),
        ("Date:,19 juni 2026", {}, "2026-06-19"),
        ('"June 19, 2026"', {}, "2026-06-19"),
        ("6/19/26", {}, "2026-06-19"),
        ("3/1/2025", {}, "2025-01-03"),
        ("3/1/2025", {"dates": "month_first"}, "2025-03-01"),
    ],
)
@pytest.mark.parametrize("sheet", ["Ada,Ben\n500,0", "Player,R1,R2\nAda,500,0\nBen,0,50"])
def test_the_date_comes_from_the_sheet(title, overrides, day, sheet):
    (audit,) = games(f"{title}\n\n{sheet}", **overrides)
    assert audit.started[:10] == day
    assert any("was read as" in said(remark) for remark in audit.remarks) == ("2025" in title)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize(
    "name",
    ["Åsa", "Björn", "Pär", "Håkan", "Søren", "Örjan", "René", "Émile", "Zoë", "Iñaki", "Jürgen"],
)
def test_names_in_each_encoding(name, encoding):
    assert outcome(f"{name},Bo\n500,0\n".encode(encoding)) == [([], {name: 500, "Bo": 0})]


@pytest.mark.parametrize("name", ["★Bo★", "Åsa™", "李明", "🎲", "charset=cp1252 Å"])
def test_valid_utf_8_is_never_taken_for_another_encoding(name):
    (audit,) = games(f"player,points\n{name},500\nBo,0\n")
    assert (totals(audit.history), audit.remarks) == ({name: 500, "Bo": 0}, [])


@pytest.mark.parametrize(
    ("encoding", "name"), [("cp1252", "Windows-1252"), ("mac_roman", "MacRoman")]
)
def test_a_guessed_encoding_is_named(encoding, name):
    (audit,) = games("Åsa,Björn\n500,0\n".encode(encoding))
    assert totals(audit.history) == {"Åsa": 500, "Björn": 0}
    assert list(map(said, audit.remarks)) == [
        f"The text was read as {name}. Check that the names look right."
    ]


def test_names_that_a_spreadsheet_has_rewritten():
    def resaved(name, rewritten):
        seating = json.dumps([{"name": name}, {"name": "Bo"}])
        return as_csv([["player", "points", "seating"], [rewritten, 500, seating], ["Bo", 0]])

    assert outcome(resaved("007", 7)) == [([], {"007": 500, "Bo": 0})]
    assert outcome(resaved("1E5", "1.00E+05")) == [([], {"1E5": 500, "Bo": 0})]
    for sheet in (resaved("1-2", "02-Jan"), "player,points\n007,0\nBo,0\n7,50", "#NAME?,Bo\n50,0"):
        with pytest.raises(Unreadable, match="a spreadsheet has turned"):
            games(sheet)


def test_a_penalty_on_a_row_of_its_own():
    sheet = "Ada,Ben\n1000,1000\n0,300\n0,300\n0,300\n-500,\n300,300"
    assert outcome(sheet, "classic") == [([], {"Ada": 800, "Ben": 2200})]


def test_a_running_total_that_is_too_high_is_found_in_its_own_row():
    (audit,) = games("Ada,Ben\n1050,600\n14000,900\n1700,1200\n2000,1500", cells="totals")
    assert [(found.row, found.column) for found in audit.findings] == [(3, 0)]


@pytest.mark.parametrize(
    ("title", "day"),
    [
        ("Søndag 27/12", "2026-12-27"),
        ("Lørdag 27/12", "2025-12-27"),
        ("Fri 27 Dec", "2024-12-27"),
        ("Hytta 27.12.", "2026-12-27"),
        ("Midsummer 19/6", "2026-06-19"),
        ("31/12", "2026-12-31"),
        ("5 January", "2026-01-05"),
        ("Game 1/3", None),
    ],
)
def test_a_date_without_a_year_is_the_last_such_day(title, day, monkeypatch):
    monkeypatch.setattr("scorekeeper.spreadsheets.dates._today", lambda: date(2026, 12, 30))
    (audit,) = games(f"{title}\nAda,Ben\n500,0\n0,300")
    assert (audit.started and audit.started[:10]) == day
    assert any(f"was read as {day}" in said(remark) for remark in audit.remarks) == bool(day)


def test_a_finding_names_its_round_and_player():
    (audit,) = games("#,Ada,Ben\n1,1000,1000\n2,300,250\nSum,1400,1250", "classic")
    assert [one.where for one in audit.findings] == ["Row 3, round 2, Ben", "Row 4, Ada"]


@pytest.mark.parametrize("cell", ["50 100", "300 450", "500 1400", '"50,100"', "50 100 50"])
def test_two_numbers_in_a_cell_are_refused(cell):
    with pytest.raises(Unreadable, match=r"Row 3: .* looks like two numbers"):
        games(f"Ada,Ben\n600,550\n{cell},0\n400,200")


def test_a_very_large_turn_gets_no_tick():
    (audit,) = games("Ada,Ben\n600,550\n6500,0\n400,200")
    assert (audit.findings, [one.where for one in audit.doubts]) == ([], ["Row 3, round 2, Ada"])


def test_unlabelled_sums_that_leave_out_a_penalty_get_no_tick():
    sheet = "Ada,Ben\n1000,1200\n0,300\n0,450\n0,350\n400,600\n1400,2900"
    (audit,) = games(sheet, "classic")
    assert totals(audit.history) == {"Ada": 900, "Ben": 2900}
    assert [said(one.reason) for one in audit.doubts] == [
        "The column adds up to 1 400, but with these rules Ada has 900."
    ]


def test_somebody_who_missed_one_game_is_left_out_of_that_game():
    first, second = games("#,Ada,Ben,Cy\n1,500,,600\n2,0,,350\n1,700,300,0\n2,0,0,0")
    assert [*totals(first.history), *totals(second.history)] == ["Ada", "Cy", "Ada", "Ben", "Cy"]
    assert said(first.remarks[0]) == "Ben has no turns, and is left out."


@pytest.mark.parametrize(
    ("sheet", "winners"),
    [
        ("Ada,Ben,Cy\n4000,0,500\n4000,300,\n2000,0,", ["Ada"]),  # Cy went home
        ("Ada,Ben,Cy\n4000,0,500\n4000,300,0\n2000,0,", []),  # Cy is yet to throw
        ("Ada,Ben,Cy\n500,4000,600\n300,4500,350\n450,1500,\n350,,\n900,,", ["Ben"]),  # no zilches
    ],
)
def test_a_game_ends_without_those_who_stopped_writing(sheet, winners):
    (audit,) = games(sheet, cells="points")
    assert (audit.findings, audit.history.game.position.wins) == ([], winners)


@pytest.mark.parametrize(
    ("heading", "cells"),
    [
        ("Best", [600, 350, 300, 450]),
        ("Average", [550, 175, 150, 425]),
        ("Lead", [100, 450, 150, 200]),
        ("Remaining", [9400, 9050, 9050, 8600]),
    ],
)
def test_a_column_of_figures_is_no_player_but_a_player_of_that_name_is(heading, cells):
    def sheet(last):
        rounds = zip([500, 0, 300, 400], [600, 350, 0, 450], last, strict=True)
        return as_csv([["Ada", "Ben", heading], *rounds])

    assert outcome(sheet(cells)) == [([], {"Ada": 1200, "Ben": 1400})]
    assert outcome(sheet([0, 800, 250, 0])) == [([], {"Ada": 1200, "Ben": 1400, heading: 1050})]


@pytest.mark.parametrize(
    "sheet",
    [
        "Ada,Ben\n500,600\n0,350\n300,0\n\nName,Total\nAda,800\nBen,900",
        "Ada,Ben,,Ada,800\n500,600,,Ben,900\n0,350\n300,0",
        "Name,Score\nAda,800\nBen,900\n\nAda,Ben\n500,600\n0,350\n300,0",
    ],
)
def test_a_list_of_totals_is_checked_against_its_game(sheet):
    assert outcome(sheet) == [(["sheet_mismatch"], ONE[1])]


def test_tables_can_be_joined_and_split_by_taps():
    split = "Ada,Ben\n500,600\n0,350\n\nAfter,dinner\n300,0\n0,0"
    assert len(games(split)) == 2
    assert outcome(split, **{"0.5.0:use": "join", "0.1.0:r5": "left_out"}) == [ONE]
    joined = "Ada,Ben\n500,600\n0,350\n300,0\nCy,Di\n700,0\n0,0"
    assert outcome(joined, **{"0.1.0:r5": "heading"}) == [ONE, ([], {"Cy": 700, "Di": 0})]


FOUR_ROUNDS = "500,600,700\n0,350,300\n450,0,1000\n300,500,0\n"


def remarks_on(sheet):
    (audit,) = games(sheet, cells="points")
    return " ".join(map(said, audit.remarks))


def test_two_players_with_one_name_are_not_taken_for_points_and_totals():
    with pytest.raises(Unreadable, match="Column A and Column B are both for “Ada”"):
        games(f"Ada,Ada,Ben\n{FOUR_ROUNDS}")


def test_a_remark_with_a_number_under_the_scores_is_left_out_but_a_mistyped_score_is_not():
    assert "Left out: Row 6" in remarks_on(f"Ada,Ben,Cy\n{FOUR_ROUNDS}Cy leder med 2000!")
    with pytest.raises(Unreadable, match="Row 6: “6OO”"):
        games(f"Ada,Ben,Cy\n{FOUR_ROUNDS}6OO")


def test_a_player_with_only_dashes_is_pointed_out():
    sheet = "Ada,Ben\n500,-\n-,-\n300,-\n450,-"
    assert remarks_on(sheet).startswith("Ben has only dashes")
    assert remarks_on(f"{sheet}\n0,600") == ""


def test_a_column_of_dates_counts_before_a_date_in_the_title():
    turns = "2025-03-14,Ada,500\n2025-03-14,Ben,0\n2025-03-14,Ada,300\n2025-03-14,Ben,600"
    (audit,) = games(f"Printed 2025-09-23\nDate,Player,Points\n{turns}")
    assert audit.started.startswith("2025-03-14")


def test_headings_alone_are_said_to_name_no_player():
    with pytest.raises(Unreadable, match="The player’s name is missing"):
        games("Date,Player,Points,Total\n")


def test_a_stray_number_under_the_names_begins_no_game():
    turns = "Ada,500\nBen,600\nAda,0\nBen,350\nAda,450\nBen,0\n"
    assert "Left out: Row 9" in remarks_on(f"Player,Points\n{turns}\n7350")
