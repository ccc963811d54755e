"""The cells of .xlsx and .ods files.

The two files in `workbooks/` were saved by LibreOffice 7.4, from what `cabin()` returns:

    soffice --headless --convert-to ods --outdir tests/tallies/workbooks cabin.xlsx
    soffice --headless --convert-to xlsx --outdir tests/tallies/workbooks cabin.xlsx
"""

import io
import struct
import tracemalloc
from datetime import date, datetime, time
from pathlib import Path
from zipfile import ZIP_BZIP2, ZIP_DEFLATED, ZipFile

import pytest
from openpyxl import Workbook
from openpyxl.cell.rich_text import CellRichText, TextBlock
from openpyxl.cell.text import InlineFont
from openpyxl.comments import Comment
from openpyxl.utils.datetime import MAC_EPOCH

from scorekeeper.engine.errors import Unreadable
from scorekeeper.spreadsheets.workbooks import read_workbook
from scorekeeper.spreadsheets.worksheets import Worksheet
from tests.support.playing import said
from tests.support.tallies import ONE, OTHER, games, outcome

SAVED = [Path(__file__).with_name("workbooks") / f"cabin.{kind}" for kind in ("xlsx", "ods")]
SHEETS = {
    "Friday": [[date(2026, 6, 19)], [], ["Ada", "Ben"], [500, 600.0], [0, 350], [300, "-"]],
    "Saturday": [["Round", "Ada", "Ben"], [1, 700, 0]],
    "Rules": [["Combination", "Points"], ["Three 1s", 1000], ["Straight", 1500]],
}


def xlsx(sheets, change=lambda sheet: None):
    book, out = Workbook(), io.BytesIO()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
        change(sheet)
    book.save(out)
    return out.getvalue()


def cabin():
    def dress(sheet):
        if sheet.title == "Midsummer":
            sheet.merge_cells("A1:C1")
            sheet["B3"] = CellRichText(TextBlock(InlineFont(b=True), "Å"), "sa")
            sheet["B5"].comment = Comment("Three 3s and a 5", "Bo")
            for cell, shown in {"D1": "d mmmm yyyy", "D3": "000", "B4": "#,##0"}.items():
                sheet[cell].number_format = shown
            sheet.row_dimensions[1_048_576].height = 30
        elif sheet.title == "Last year":
            sheet.sheet_state = "hidden"
        else:
            sheet["C2"].number_format = "0%"
            sheet["D2"].number_format = '[Red]0" pts"'

    sheets = {
        "Midsummer": [
            ["Midsummer at the cabin", None, None, date(2026, 6, 19)],
            [],
            ["Round", "Åsa", "Mary Ann", 7],
            [1, 1050, 0, 500],
            [2, "=300+50", "=600", 0],
            [3, 0, 0, "=D4-D4"],
            [4, 400, "-", 300],
            [5, '=IF(A8>9,0,"")'],
            ["Total", "=SUM(B4:B8)", "=SUM(C4:C8)", "=SUM(D4:D8)"],
        ],
        "Last year": [["Åsa", "Bo"], [500, 600], [0, 350]],
        "Odds and ends": [
            ["=1/0", "=NA()", "=nosuch(1)", '="Bo"&"sse"'],
            [datetime(2026, 6, 19, 20, 30), time(20, 30), 0.5, 250, "=0.1*3*1000"],
            ["two\nlines", True],
        ],
    }
    return xlsx(sheets, dress)


def packed(name, content, method=ZIP_DEFLATED):
    out = io.BytesIO()
    with ZipFile(out, "w", method) as file:
        file.writestr(name, content)
    return out.getvalue()


def rewritten(workbook, *changes):
    out = io.BytesIO()
    with ZipFile(io.BytesIO(workbook)) as old, ZipFile(out, "w", ZIP_DEFLATED) as new:
        parts = {name: old.read(name).decode() for name in old.namelist()}
        for before, after in changes:
            assert any(before in content for content in parts.values())
            parts = {name: content.replace(before, after) for name, content in parts.items()}
        for name, content in parts.items():
            new.writestr(name, content)
    return out.getvalue()


def raw_xlsx(rows, *changes):
    """Return a workbook with these rows, which asks to be calculated when it is opened."""
    start = ("<sheetData>", f"<sheetData>{rows}")
    return rewritten(xlsx({"a": [[]]}), start, *changes)


def ods_content(sheets):
    spaces = " ".join(
        f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"'
        for name in ("office", "table", "text")
    )
    tables = "".join(
        f'<table:table table:name="{name}">{rows}</table:table>' for name, rows in sheets.items()
    )
    body = f"<office:body><office:spreadsheet>{tables}</office:spreadsheet></office:body>"
    return f"<office:document-content {spaces}>{body}</office:document-content>"


def raw_ods(rows, sheets=1):
    return packed("content.xml", ods_content(dict.fromkeys(range(sheets), rows)))


def ods(sheets):
    tables = {name: "".join(ods_row(*row) for row in rows) for name, rows in sheets.items()}
    return packed("content.xml", ods_content(tables))


def rows_in(workbook):
    (worksheet,) = read_workbook(workbook)
    return worksheet.rows


def ods_row(*cells, rows=1, columns=1):
    repeated = f'<table:table-cell table:number-columns-repeated="{columns}">'
    inner = "".join(f"{repeated}<text:p>{cell}</text:p></table:table-cell>" for cell in cells)
    return f'<table:table-row table:number-rows-repeated="{rows}">{inner}</table:table-row>'


@pytest.mark.parametrize("write", [xlsx, ods])
def test_each_sheet_is_read_and_one_that_is_no_tally_is_named(write):
    first, second = games(write(SHEETS))
    assert outcome(write(SHEETS)) == [ONE, OTHER]
    assert (first.sheet, first.started[:10], second.started) == ("Friday", "2026-06-19", None)
    assert "Left out: “Rules”" in said(first.remarks[-1])


def test_a_number_shown_with_zeros_in_front_is_a_name():
    def pad(sheet):
        sheet["A1"].number_format = "000"

    assert outcome(xlsx({"a": [[7, "Bo"], [50, 0]]}, pad)) == [([], {"007": 50, "Bo": 0})]


def test_the_empty_rest_of_a_sheet_costs_nothing():
    rest = ods_row("", rows=1_048_000, columns=16_384)
    spaced = 'A<text:s text:c="2000000000"/>B'
    content = raw_ods(ods_row(spaced, "Bo") + ods_row(50, columns=2) + rest)
    assert outcome(content) == [([], {"A B": 50, "Bo": 50})]


@pytest.mark.parametrize("path", SAVED, ids=lambda path: path.name)
def test_what_libreoffice_saves(path):
    midsummer = {
        1: ["Midsummer at the cabin", "", "", "2026-06-19"],
        3: ["Round", "Åsa", "Mary Ann", "007"],
        4: ["1", "1050", "0", "500"],
        5: ["2", "350", "600", "0"],
        6: ["3", "0", "0", "0"],
        7: ["4", "400", "-", "300"],
        8: ["5"],
        9: ["Total", "1800", "600", "800"],
    }
    odds_and_ends = {
        1: ["#DIV/0!", "#N/A", "#NAME?", "Bosse"],
        2: ["2026-06-19T20:30:00", "20:30:00", "0.5", "250", "300"],
        3: ["two lines", "TRUE"],
    }
    assert read_workbook(path.read_bytes()) == [
        Worksheet(midsummer, "Midsummer"),
        Worksheet({}, "Last year", hidden=True),
        Worksheet(odds_and_ends, "Odds and ends"),
    ]
    assert outcome(path.read_bytes()) == [([], {"Åsa": 1800, "Mary Ann": 600, "007": 800})]


def test_the_same_workbook_before_anything_has_calculated_it():
    rows = read_workbook(cabin())[0].rows
    assert (rows[3][1], rows[5]) == ("Åsa", ["2", "=300+50", "=600", "0"])


@pytest.mark.parametrize(
    ("cell", "if_uncalculated", "otherwise"),
    [
        ("<c><f>B2+B3</f></c>", "=B2+B3", "=B2+B3"),
        ("<c><f>B2+B3</f><v/></c>", "=B2+B3", "=B2+B3"),
        ('<c t="str"><f>B2+B3</f></c>', "=B2+B3", "=B2+B3"),
        ("<c><f>B2+B3</f><v>0</v></c>", "=B2+B3", "0"),
        ("<c><f>B2+B3</f><v>0.0</v></c>", "=B2+B3", "0"),
        ('<c><f t="shared" si="0"/><v>0</v></c>', "=…", "0"),
        ('<c t="str"><f>B2</f><v></v></c>', "=B2", ""),
        ("<c><f>B2+B3</f><v>350</v></c>", "350", "350"),
        ('<c t="e"><f>1/0</f><v>#DIV/0!</v></c>', "#DIV/0!", "#DIV/0!"),
        ("<c><v>0</v></c>", "0", "0"),
    ],
)
def test_a_formula_in_xlsx(cell, if_uncalculated, otherwise):
    row = f"<row>{cell}<c><v>50</v></c></row>"
    assert rows_in(raw_xlsx(row)) == {1: [if_uncalculated, "50"]}
    assert rows_in(raw_xlsx(row, ('fullCalcOnLoad="1"', ""))) == {1: [otherwise, "50"]}


@pytest.mark.parametrize(
    ("value", "shown", "expected"),
    [
        ("", "", "=B2+SUM(B3:B4)"),
        ('office:value="0"', "", "=B2+SUM(B3:B4)"),
        ('office:value="350"', "", "350"),
        ('office:value="0"', "<text:p>0</text:p>", "0"),
        ('office:value="0"', "<text:p>0:00</text:p>", "0"),
        ('office:value="0"', "<text:p>#REF!</text:p>", "#REF!"),
        ('office:value="0"', "<text:p>Fel:502</text:p>", "Fel:502"),
    ],
)
def test_a_formula_in_ods(value, shown, expected):
    formula = 'table:formula="of:=[.B2]+SUM([.B3:.B4])"'
    cell = f"<table:table-cell {formula} {value}>{shown}</table:table-cell>"
    assert rows_in(raw_ods(f"<table:table-row>{cell}</table:table-row>")) == {1: [expected]}


@pytest.mark.parametrize("formula", ["<f>25*2</f><v>0</v>", "<f>25*2</f>"])
def test_a_formula_that_was_never_calculated_is_no_zilch(formula):
    sheets = {"a": [["Ada", "Ben"], [500, 0], [777, 600], [0, 0], [300, 350]]}
    with pytest.raises(Unreadable, match="Row 3"):
        games(rewritten(xlsx(sheets), ("<v>777</v>", formula)))


def test_strict_open_xml():
    usual, strict = "http://schemas.openxmlformats.org/", "http://purl.oclc.org/ooxml/"
    workbook = raw_xlsx(
        '<row r="2"><c r="B2" t="d"><v>2026-06-19T00:00:00</v></c><c r="D2"><v>50</v></c></row>',
        (f"{usual}spreadsheetml/2006/main", f"{strict}spreadsheetml/main"),
        (f"{usual}officeDocument/2006/relationships", f"{strict}officeDocument/relationships"),
    )
    assert rows_in(workbook) == {2: ["", "2026-06-19", "", "50"]}


def test_dates_that_count_from_1904():
    def as_on_an_old_mac(sheet):
        sheet.parent.epoch = MAC_EPOCH

    assert rows_in(xlsx({"a": [[date(2026, 6, 19)]]}, as_on_an_old_mac)) == {1: ["2026-06-19"]}


@pytest.mark.parametrize("state", ["hidden", "veryHidden"])
def test_a_hidden_worksheet_is_named_and_not_read(state):
    def hide(sheet):
        if sheet.title == "Saturday":
            sheet.sheet_state = state
            sheet["XFD1"] = "too far away to be read"

    assert read_workbook(xlsx(SHEETS, hide))[1] == Worksheet({}, "Saturday", hidden=True)
    assert outcome(xlsx(SHEETS, hide)) == [ONE]


def test_empty_cells_and_rows_far_away_are_nothing():
    near = '<row r="1"><c r="A1"><v>50</v></c><c r="XFD1" s="0"/></row>'
    far = '<row r="1048576"><c r="XFD1048576" t="inlineStr"><is><t> </t></is></c></row>'
    assert rows_in(raw_xlsx(near + far)) == {1: ["50"]}


def test_a_picture_does_not_count_towards_the_size():
    workbook = io.BytesIO(xlsx({"a": [[50]]}))
    with ZipFile(workbook, "a", ZIP_DEFLATED) as file:
        file.writestr("xl/media/image1.bmp", bytes(20_000_000))
    assert rows_in(workbook.getvalue()) == {1: ["50"]}


def with_a_false_size(size):
    data = bytearray(packed("content.xml", " " * size))
    struct.pack_into("<I", data, data.rindex(b"PK\x01\x02") + 24, 100)
    return bytes(data)


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: xlsx({"a": []}, lambda sheet: sheet.cell(1_048_576, 16_384, 1)), "too big"),
        (lambda: raw_xlsx(f"<row>{'<c/>' * 700_000}</row>"), "too big"),
        (lambda: raw_xlsx("", ("</cellXfs>", "<xf/>" * 700_000 + "</cellXfs>")), "too big"),
        (lambda: raw_ods(ods_row(0, rows=1_000_000, columns=900)), "too big"),
        (lambda: raw_ods(ods_row(0, columns=2_000_000_000)), "too big"),
        (lambda: raw_ods(ods_row(" x y" * 1000, rows=599, columns=1000)), "too big"),
        (lambda: raw_ods(ods_row("x" * 4000, columns=1000), sheets=2), "too big"),
        (lambda: raw_ods("", sheets=51), "too big"),
        (lambda: raw_ods("<table:table-row>" * 1000), "too big"),
        (lambda: packed("content.xml", " " * 20_000_000), "too big"),
        (lambda: raw_xlsx('<row r="1"><c><v>50</v></c></row>' * 2), "damaged"),
        (lambda: with_a_false_size(40_000_000), "damaged"),
        (lambda: packed("content.xml", ods_content({}), ZIP_BZIP2), "damaged"),
        (lambda: packed("content.xml", f'<!DOCTYPE a [<!ENTITY b "c">]>{ods_content({})}'), "dam"),
        (
            lambda: packed("content.xml", "<document><body><text/></body></document>"),
            "isn’t .xlsx or .ods",
        ),
        (lambda: packed("word/document.xml", "<a/>"), "isn’t .xlsx or .ods"),
        (lambda: xlsx(SHEETS)[:-100], "damaged"),
        (lambda: xlsx({"a": []}), "empty"),
    ],
)
def test_a_workbook_that_cannot_be_read_names_its_cause_before_it_is_expanded(make, cause):
    workbook = make()
    tracemalloc.start()
    try:
        with pytest.raises(Unreadable, match=cause):
            games(workbook)
        _, peak = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert peak < 25_000_000
