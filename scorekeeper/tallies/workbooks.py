"""Reads the worksheets of an .xlsx or .ods file.

Every step has a limit, because a small file can describe billions of cells.
"""

import io
import re
import warnings
from collections.abc import Iterator
from datetime import date, datetime, time
from itertools import islice
from typing import Any
from zipfile import ZipFile

from scorekeeper.engine.errors import Unreadable
from scorekeeper.engine.wording import text
from scorekeeper.tallies.worksheets import MAX_CELLS, MAX_COLUMNS, MAX_ROWS, Worksheet, too_large_at

ZIP = b"PK\x03\x04"
MAX_UNPACKED_BYTES = 12 * 1024 * 1024
MAX_PARTS = 500
MAX_SHEETS = 50
MAX_CELL_LENGTH = 4000
# Stands for a formula that no spreadsheet has calculated yet.
NO_VALUE = "\ufffd"


def read_workbook(data: bytes) -> list[Worksheet]:
    try:
        with ZipFile(io.BytesIO(data)) as packed, warnings.catch_warnings():
            warnings.simplefilter("ignore")  # about styles and extensions, which hold no score
            parts = packed.infolist()
            if len(parts) > MAX_PARTS or sum(p.file_size for p in parts) > MAX_UNPACKED_BYTES:
                raise _too_large()
            if "content.xml" in packed.namelist():
                return _within_limits(_read_ods(packed.read("content.xml")))
            return _within_limits(_read_xlsx(data))
    except Unreadable:
        raise
    except Exception:  # the libraries raise whatever a damaged file happens to cause
        raise Unreadable(
            text("This is a damaged workbook, or one that is neither .xlsx nor .ods.")
        ) from None


def _too_large() -> Unreadable:
    return Unreadable(text("The workbook is larger than any game. Save the tally by itself."))


def _within_limits(worksheets: Iterator[Worksheet]) -> list[Worksheet]:
    found: list[Worksheet] = []
    rows = cells = 0
    for worksheet in worksheets:
        found.append(worksheet)
        rows += len(worksheet.rows)
        cells += len(worksheet.rows) * max(map(len, worksheet.rows.values()), default=0)
        if len(found) > MAX_SHEETS or rows > MAX_ROWS or cells > MAX_CELLS:
            raise _too_large()
    return found


def _cell_text(value: object) -> str:
    match value:
        case None:
            return ""
        case datetime() if value.time() == time():
            return value.date().isoformat()
        case date():
            return value.isoformat()
        case float():
            return f"{value:.15g}"  # as a spreadsheet shows it, without rounding noise
    return str(value)[:MAX_CELL_LENGTH]


def _read_xlsx(data: bytes) -> Iterator[Worksheet]:
    from openpyxl import load_workbook

    values, formulas = (
        load_workbook(io.BytesIO(data), read_only=True, data_only=data_only, keep_links=False)
        for data_only in (True, False)
    )
    seen = 0

    def rows(*sheets: Any) -> Iterator[tuple[int, list[str]]]:
        nonlocal seen
        for sheet in sheets:
            sheet.reset_dimensions()  # what the file claims may be wrong, or huge
        both = zip(*(sheet.iter_rows() for sheet in sheets), strict=True)
        for number, (row, formula_cells) in enumerate(both, start=1):
            seen += len(row) + 1
            if seen > MAX_CELLS:
                raise too_large_at(number)
            yield number, list(map(_xlsx_cell, row, formula_cells))

    for sheet, formula_sheet in zip(values.worksheets, formulas.worksheets, strict=True):
        yield Worksheet.from_rows(rows(sheet, formula_sheet), sheet.title)


def _xlsx_cell(cell: Any, formula_cell: Any) -> str:
    if cell.value is None and formula_cell.data_type == "f" and cell.data_type == "n":
        return NO_VALUE
    if type(cell.value) is int and re.fullmatch("0{2,9}", cell.number_format):
        return str(cell.value).zfill(len(cell.number_format))
    return _cell_text(cell.value)


def _read_ods(content: bytes) -> Iterator[Worksheet]:
    from lxml import etree
    from odfdo import Element

    parser = etree.XMLParser(resolve_entities=False, no_network=True)
    document = Element.from_tag(etree.fromstring(content, parser))
    # A run of spaces can be given any length, and means no more here than one.
    for spaces in document.get_elements("//text:s[@text:c]"):
        spaces.del_attribute("text:c")
    for sheet in islice(document.get_elements("//office:spreadsheet/table:table"), MAX_SHEETS + 1):
        yield Worksheet.from_rows(_ods_rows(sheet), sheet.get_attribute_string("table:name") or "")


def _ods_rows(sheet: Any) -> Iterator[tuple[int, list[str]]]:
    number = 1
    for row in sheet.get_elements(".//table:table-row"):
        cells: list[str] = []
        column = 0
        for cell in row.get_elements("table:table-cell|table:covered-table-cell"):
            times = max(cell.repeated or 1, 1)
            if words := _ods_cell(cell):
                if column + times > MAX_COLUMNS:
                    raise too_large_at(number)
                cells += [""] * (column - len(cells)) + [words] * times
            column += times
        times = max(row.repeated or 1, 1)
        if any(map(str.strip, cells)):
            yield from ((repeat, cells) for repeat in range(number, number + times))
        number += times


def _ods_cell(cell: Any) -> str:
    shown = " ".join(paragraph.inner_text for paragraph in cell.get_elements("text:p"))
    if cell.type in (None, "string") or re.fullmatch("0[0-9]+", shown):
        stated = cell.get_attribute_string("office:string-value")
        return _cell_text(shown or stated or (NO_VALUE if cell.formula and not cell.type else ""))
    value = cell.value
    return _cell_text(float(value) if cell.type in ("float", "currency", "percentage") else value)
