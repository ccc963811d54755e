import gzip

import pytest

from scorekeeper.engine.errors import Unreadable
from scorekeeper.engine.rules import Rules
from scorekeeper.tallies.choosing import PointsOrTotals
from scorekeeper.tallies.files import MAX_BYTES
from tests.support.playing import results, said, thrower, totals
from tests.support.tallies import read_games

TYPED = "player,points\nÅsa,1050\nBo,0\nÅsa,300\nBo,1200\n"
PAPER = "Åsa,Bo\n1050,0\n300,1200\n"
RUNNING = "Åsa,Bo\n1000,0\n1300,1000\n1300,1500\n2000,1500\n"


def read(content, cells=None, **rules):
    data = content.encode() if isinstance(content, str) else content
    (audit,) = read_games(data, Rules(**rules), cells)
    return audit


def findings(content, **rules):
    return [(f.row, f.code, said(f.reason)) for f in read(content, **rules).findings]


VARIANTS = {
    "clean": lambda s: s,
    "semicolons": lambda s: s.replace(",", ";"),
    "tabs": lambda s: s.replace(",", "\t"),
    "sep line": lambda s: "sep=;\n" + s.replace(",", ";"),
    "crlf": lambda s: s.replace("\n", "\r\n"),
    "cr": lambda s: s.replace("\n", "\r"),
    **{e: lambda s, e=e: s.encode(e) for e in ("utf-8-sig", "utf-16", "cp1252")},
    "utf-16-be": lambda s: f"\ufeff{s}".encode("utf-16-be"),
    "title": lambda s: "Midsummer, at the cabin\n2026-06-19\n\n" + s,
    "empty rows": lambda s: s.replace("\n", "\n,\n\n"),
    "padding": lambda s: s.replace(",", " , ").replace("\n", " ,,\n"),
    "case": lambda s: s.replace("player,points", "PLAYER,Points").replace("Åsa,300", "åsa,300"),
    "swedish": lambda s: s.replace("player,points", "Spelare,Poäng"),
    "norwegian": lambda s: s.replace("player,points", "Spiller,Poeng"),
    **{
        number: lambda s, number=number: s.replace("1050", f'"{number}"')
        for number in (
            "1 050",
            "1\u00a0050",
            "1,050",
            "1.050",
            "1050.0",
            "1050,00",
            "1,050.00",
            "1.05E+03",
        )
    },
    "bare comma": lambda s: s.replace(",", ";").replace("1050", "1,050"),
    **{w: lambda s, w=w: s.replace(",0\n", f",{w}\n") for w in ("zilch", "Farkle", "-", "–")},
}


@pytest.mark.parametrize("sheet", [TYPED, PAPER])
@pytest.mark.parametrize("variant", VARIANTS)
def test_files_as_people_save_them(sheet, variant):
    audit = read(VARIANTS[variant](sheet))
    assert (audit.findings, totals(audit.history)) == ([], {"Åsa": 1350, "Bo": 1200})


@pytest.mark.parametrize(
    "content",
    [
        TYPED + "Total,2550\n",
        TYPED + "Summa:,\n",
        PAPER + "1350,1200\n",
        PAPER + "Total,\n",
        "Round,Åsa,Bo\n1,1050,0\n2,300,1200\n,1350,1200\n",
        "Round,Åsa,Bo\n1,1050,0\n2,300,1200\nResultat,1350,1200\n",
        "Round,Åsa,Bo\n1,1050,0\n2,300,1200\nTotal,1350,1200\nWinner: Åsa\n",
        "#,player,points\n1,Åsa,1050\n1,Bo,0\n2,Åsa,300\n2,Bo,1200\nTotal,Åsa,1350\n,Bo,1200\n",
        "Åsa,Bo,Round,Notes\n1050,0,1,phew\n300,1200,2,\n1350,1200,Total,\n",
        "Runda,Åsa,Bo\n1,1050,0\n2,300,1200\nSumma,1350,1200\n",
        ",Åsa,Bo\n1,1050,0\n2,300,1200\nTotal,1350,1200\n",
    ],
)
def test_a_closing_total_row(content):
    audit = read(content)
    assert (audit.findings, totals(audit.history)) == ([], {"Åsa": 1350, "Bo": 1200})


def test_every_broken_rule_and_wrong_total_is_shown_with_the_right_value():
    sheet = "player,points,total\nÅsa,1000,1000\nBo,950,0\nÅsa,400,1500\nÅsa,137,1400\n"
    assert [found[:2] for found in findings(sheet)] == [
        (3, "below_opening"),
        (4, "sheet_mismatch"),
        (5, "wrong_player"),
        (5, "bad_total"),
    ]
    assert findings(sheet)[1][2] == "Åsa’s total is 1 400, not 1 500."
    assert findings("#,Åsa,Bo\n1,1000,0\nTotal,1100,0\n") == [
        (3, "sheet_mismatch", "Åsa’s total is 1 000, not 1 100.")
    ]


def test_play_governs_and_the_points_are_checked_against_it():
    assert findings("player,play,points\nÅsa,>111 bank,1100\nBo,zilch,0\n") == [
        (2, "sheet_mismatch", "Åsa scores 1 000 here, not 1 100.")
    ]


def test_a_typed_penalty_must_be_due():
    assert totals(read("Åsa,Bo\n0,\n0,\n-500,1000\n").history) == {"Åsa": -500, "Bo": 1000}
    assert findings("Åsa,Bo\n-500,0\n")[0][2] == "Åsa’s penalty is 0 here, not −500."


def test_a_blank_is_a_skip_and_trailing_blanks_are_unplayed():
    history = read("Åsa,Bo,Cai\n1000,,0\n300,0,\n").history
    assert (results(history)[:3], thrower(history)) == (["bank", "skip", "zilch"], "Cai")


def test_an_overshoot():
    assert results(read("Åsa,Bo\nover,0\n", ending="exact").history) == ["over", "zilch"]
    assert findings("Åsa,Bo\nover,0\n")[0][1] == "bad_total"


def test_running_totals_are_asked_about_and_never_guessed():
    with pytest.raises(PointsOrTotals, match="Row 2 to Row 5"):
        read(RUNNING)
    assert totals(read(RUNNING, "totals").history) == {"Åsa": 2000, "Bo": 1500}
    assert totals(read(RUNNING, "points").history) == {"Åsa": 5600, "Bo": 4000}
    for rounds in (
        "1000,0 1000,0 1000,1000 500,1300",
        "1000,0 -,0 -,1000 800,1300",
        "0,0 1000,0 1000,1000 2000,1000",
    ):
        with pytest.raises(PointsOrTotals):
            read("\n".join(["Åsa,Bo", *rounds.split()]))


def test_a_stated_result_is_checked():
    assert findings("player,result,points\nÅsa,zilch,1000\nBo,zilch,0\n") == [
        (2, "sheet_mismatch", "The result is “bank”, not “zilch”.")
    ]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "empty"),
        (b" " * MAX_BYTES + b"x", "over 5 MB"),
        (b"[" * 100_000, "nested"),
        (b'{"format": 1, "x": ' + b"[" * 50 + b"]" * 50 + b"}", "nested"),
        (b'{"format": 2}', "newer"),
        (b'{"format": 1, "format": 1}', "twice"),
        (b'{"format": 1,', "line 1"),
        (b'{"format": ' + b"9" * 5000 + b"}", "too long"),
        (b"[]", "isn’t a Scorekeeper game file"),
        (b'{"format": 1, "players": [{"name": "A"}, {"name": "B"}], "turns": [7]}', "Turn 1"),
        (b"PK\x03\x04", "spreadsheet"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1", "old or locked spreadsheet"),
        (b"%PDF-1.7", "a PDF"),
        (b"\x89PNG\r\n\x1a\n\0\0", "can’t be read as text"),
        (PAPER.encode("utf-16-be"), "can’t be read as text"),
        (gzip.compress(b"{}", mtime=0)[:-4], "damaged"),
        (b"just some words", "No names and scores"),
        ('player,points,note\nÅsa,1000,\nBo,0,"unlucky\nÅsa,500,\n', "Row 3 can’t be read"),
        ("#,Åsa,Bo\n1,1000,0\n,300,0\n", "Row 3: is this a round, or the totals"),
        ("Åsa,Bo\n" + "0,0\n" * 7000, "too big"),
        (
            gzip.compress(b'{"format": 1, "games": [' + b"{}," * 2_000_000, mtime=0),
            "too big to restore",
        ),
        (b"points,total\n1000,1000\n", "No names and scores"),
        (b'// mine\n{"format": 1}', "isn’t valid JSON"),
        ("player,points\nÅsa,1,050\nBo,0\n", "Row 2 has more cells"),
        ("player,points\nÅsa,lots\nBo,0\n", "Row 2: “lots”"),
        ("player,points\nÅsa,1050.5\nBo,0\n", "Row 2: “1050.5”"),
        ("player,points\nÅsa,\nBo,0\n", "Row 2: The points are missing"),
        ("player,points,score\nÅsa,0,0\nBo,0,0\n", "mean the same"),
        ("Åsa,Bo\n1000,1000\n400,300\n300,0\n1700,1400\n", "Row 5: is this a round, or the totals"),
    ],
    ids=lambda value: repr(value[:24]),
)
def test_what_cannot_be_read_names_its_cause(content, cause):
    with pytest.raises(Unreadable) as error:
        read(content)
    assert cause in said(error.value)
