import io
from datetime import date
from zipfile import ZIP_DEFLATED, ZipFile

import pytest
from odfdo import Document, Table
from openpyxl import Workbook

from scorekeeper.engine.errors import Unreadable
from tests.support.playing import said
from tests.support.tallies import ONE, OTHER, games, outcome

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


def ods(sheets):
    document, out = Document("spreadsheet"), io.BytesIO()
    document.body.clear()
    for name, rows in sheets.items():
        table = Table(name)
        table.set_values(rows)
        document.body.append(table)
    document.save(out)
    return out.getvalue()


def packed(name, content):
    out = io.BytesIO()
    with ZipFile(out, "w", ZIP_DEFLATED) as file:
        file.writestr(name, content)
    return out.getvalue()


def raw_ods(rows):
    spaces = " ".join(
        f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"'
        for name in ("office", "table", "text")
    )
    body = f"<office:spreadsheet><table:table>{rows}</table:table></office:spreadsheet>"
    return packed(
        "content.xml", f"<office:document-content {spaces}>{body}</office:document-content>"
    )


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


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: xlsx({"a": [["A", "B"], [50, 0], ["=25*2", 0], [0, 0]]}), "no value yet"),
        (lambda: xlsx({"a": []}, lambda sheet: sheet.cell(1_048_576, 16_384, 1)), "larger than"),
        (lambda: raw_ods(ods_row(0, rows=1_000_000, columns=900)), "larger than"),
        (lambda: raw_ods(ods_row(0, columns=2_000_000_000)), "larger than"),
        (lambda: packed("content.xml", " " * 20_000_000), "larger than"),
        (lambda: packed("word/document.xml", "<a/>"), "neither"),
        (lambda: xlsx(SHEETS)[:-100], "damaged"),
        (lambda: xlsx({"a": []}), "empty"),
    ],
)
def test_a_workbook_that_cannot_be_read_names_its_cause(make, cause):
    with pytest.raises(Unreadable, match=cause):
        games(make())
