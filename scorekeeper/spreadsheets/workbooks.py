"""Reads the worksheets of an .xlsx or .ods file.

A formula gives the value that was saved with it. One that was never calculated gives itself, as
"=B2+B3", and one that failed gives its error, as "#DIV/0!", so neither can pass for a zilch.

The XML is read here because the libraries either cannot tell such a formula from a 0, or expand
every empty cell and style first. A small file can describe billions of cells.
"""

import posixpath
import re
from collections.abc import Iterator
from contextlib import suppress
from xml.etree.ElementTree import Element

from scorekeeper.engine.errors import Unreadable
from scorekeeper.engine.wording import text
from scorekeeper.spreadsheets.packed_xml import PackedXml, too_large
from scorekeeper.spreadsheets.worksheets import (
    MAX_CELLS,
    MAX_CHARACTERS,
    MAX_COLUMNS,
    MAX_ROWS,
    Worksheet,
    too_large_at,
)

ZIP = b"PK\x03\x04"
MAX_SHEETS = 50
MAX_CELL_LENGTH = 4000
MAX_FORMAT_LENGTH = 80
_TRUE = ("1", "true")
_MIDNIGHT = "T00:00:00"

Rows = Iterator[tuple[int, list[str]]]


def read_workbook(data: bytes) -> list[Worksheet]:
    """Return every worksheet. A hidden one has its name, but no rows."""
    try:
        packed = PackedXml(data)
        if "content.xml" in packed:
            return _within_limits(_read_ods(packed.read("content.xml")))
        return _within_limits(_Xlsx(packed).worksheets())
    except Unreadable:
        raise
    except Exception:  # a damaged file can break any step, from unpacking to a cell's number
        raise Unreadable(text("This spreadsheet is damaged, or isn’t .xlsx or .ods.")) from None


def _within_limits(worksheets: Iterator[Worksheet]) -> list[Worksheet]:
    found: list[Worksheet] = []
    rows = cells = characters = 0
    for worksheet in worksheets:
        found.append(worksheet)
        rows += len(worksheet.rows)
        cells += len(worksheet.rows) * max(map(len, worksheet.rows.values()), default=0)
        characters += sum(len(cell) for row in worksheet.rows.values() for cell in row)
        if len(found) > MAX_SHEETS or rows > MAX_ROWS:
            raise too_large()
        if cells > MAX_CELLS or characters > MAX_CHARACTERS:
            raise too_large()
    return found


def _put(cells: list[str], words: str, row: int, column: int, times: int = 1) -> None:
    """Write `words` into a row's cells. An empty cell takes no room, however far away it is."""
    if words := words[:MAX_CELL_LENGTH].strip().replace("\n", " "):
        if column + times > MAX_COLUMNS:
            raise too_large_at(row)
        cells += [""] * (column - len(cells))
        cells[column : column + times] = [words] * times


def _number_text(stored: str) -> str:
    return f"{float(stored):.15g}"  # as a spreadsheet shows it, without rounding noise


class _Xlsx:
    def __init__(self, packed: PackedXml) -> None:
        self.packed = packed
        path = next(path for kind, path in self._links("").values() if kind == "officeDocument")
        self.book = packed.read(path)
        self.links = self._links(path)
        self.strings = [_xlsx_string(string) for string in self._part("sharedStrings")]
        self.formats = _number_formats(self._part("styles"))
        # A program that cannot calculate stores 0 for each formula, and asks for this.
        self.uncalculated = self._is_set("calcPr", "fullCalcOnLoad")
        self.dates_from_1904 = self._is_set("workbookPr", "date1904")

    def worksheets(self) -> Iterator[Worksheet]:
        for sheet in self.book.iterfind("sheets/sheet"):
            name = sheet.get("name", "")
            if sheet.get("state", "visible") != "visible":
                yield Worksheet({}, name, hidden=True)
            else:
                _, path = self.links[sheet.attrib["id"]]
                yield Worksheet.from_rows(self._rows(self.packed.read(path)), name)

    def _links(self, path: str) -> dict[str, tuple[str, str]]:
        """Return the kind and the path of each part that the part at `path` links to, by id."""
        folder, name = posixpath.split(path)
        return {
            link.attrib["Id"]: (
                posixpath.basename(link.attrib["Type"]),
                posixpath.normpath(posixpath.join(folder, link.attrib["Target"])).lstrip("/"),
            )
            for link in self.packed.read(posixpath.join(folder, "_rels", f"{name}.rels"))
        }

    def _part(self, wanted: str) -> Element:
        path = next((path for kind, path in self.links.values() if kind == wanted), "")
        return self.packed.read(path) if path in self.packed else Element(wanted)

    def _is_set(self, tag: str, option: str) -> bool:
        return any(options.get(option) in _TRUE for options in self.book.iterfind(tag))

    def _rows(self, sheet: Element) -> Rows:
        from openpyxl.utils.cell import coordinate_to_tuple

        number = 0
        for row in sheet.iterfind("sheetData/row"):
            last, number = number, int(row.get("r", number + 1))
            if number <= last:
                raise ValueError("The rows are out of order, so one could replace another.")
            cells: list[str] = []
            column = -1
            for cell in row.findall("c"):
                column = coordinate_to_tuple(at)[1] - 1 if (at := cell.get("r")) else column + 1
                _put(cells, self._cell(cell), number, column)
            yield number, cells

    def _cell(self, cell: Element) -> str:
        kind, stored, formula = cell.get("t", "n"), cell.findtext("v"), cell.findtext("f")
        if (inline := cell.find("is")) is not None:
            return _xlsx_string(inline)
        if formula is not None:
            missing = stored is None or (not stored and kind != "str")  # "" is text's value
            if missing or (self.uncalculated and re.fullmatch(r"0?(\.0*)?", stored or "")):
                return f"={formula.removeprefix('=') or '…'}"  # one that was filled down is empty
        if not stored:
            return ""
        match kind:
            case "n":
                return self._number(stored, self.formats.get(cell.get("s", "0"), ""))
            case "s":
                return self.strings[int(stored)]
            case "b":
                return "TRUE" if stored in _TRUE else "FALSE"
            case "d":
                return stored.removesuffix(_MIDNIGHT)
        return stored

    def _number(self, stored: str, number_format: str) -> str:
        from openpyxl.styles.numbers import is_date_format
        from openpyxl.utils.datetime import MAC_EPOCH, WINDOWS_EPOCH, from_excel

        if is_date_format(number_format):
            epoch = MAC_EPOCH if self.dates_from_1904 else WINDOWS_EPOCH
            with suppress(OverflowError):
                return from_excel(float(stored), epoch).isoformat().removesuffix(_MIDNIGHT)
        padded = re.fullmatch("0{2,9}", number_format)  # as the name 007 is
        return _number_text(stored).zfill(len(number_format) if padded else 0)


def _xlsx_string(string: Element) -> str:
    words = "".join(run.findtext("t", "") for run in (string, *string.findall("r")))
    return words.replace("_x000D_", "").replace("_x005F_", "_")  # a carriage return, and "_"


def _number_formats(styles: Element) -> dict[str, str]:
    """Return each style's number format, by the number that a cell names the style with."""
    from openpyxl.styles.numbers import BUILTIN_FORMATS

    codes = {str(number): code for number, code in BUILTIN_FORMATS.items()}
    for own in styles.iterfind("numFmts/numFmt"):
        codes[own.attrib["numFmtId"]] = own.get("formatCode", "")[:MAX_FORMAT_LENGTH]
    return {
        str(number): codes.get(style.get("numFmtId", "0"), "")
        for number, style in enumerate(styles.iterfind("cellXfs/xf"))
    }


def _read_ods(document: Element) -> Iterator[Worksheet]:
    hiding = document.iterfind("automatic-styles/style/table-properties[@display='false']/..")
    hidden_styles = {style.attrib["name"] for style in hiding}
    (book,) = document.iterfind("body/spreadsheet")
    for sheet in book.iterfind("table"):
        name = sheet.get("name", "")
        if sheet.get("style-name") in hidden_styles:
            yield Worksheet({}, name, hidden=True)
        else:
            yield Worksheet.from_rows(_ods_rows(sheet), name)


def _ods_rows(sheet: Element) -> Rows:
    number = 1
    for row in sheet.iter("table-row"):
        cells: list[str] = []
        column = 0
        for cell in row:
            times = max(int(cell.get("number-columns-repeated", 1)), 1)
            _put(cells, _ods_cell(cell), number, column, times)
            column += times
        times = max(int(row.get("number-rows-repeated", 1)), 1)
        if cells:
            yield from ((repeat, cells) for repeat in range(number, number + times))
        number += times


def _ods_cell(cell: Element) -> str:
    paragraphs = cell.findall("p")
    shown = " ".join(map(_ods_text, paragraphs))
    number, day, truth = cell.get("value"), cell.get("date-value"), cell.get("boolean-value")
    words = shown or cell.get("string-value", "")
    if (formula := cell.get("formula")) and not (day or truth or float(number or 0)):
        # Whatever calculates a formula also writes what it shows, even if that is nothing.
        if not paragraphs and not words:
            return "=" + re.sub(r"[][]|(?<=[\[:])\.", "", formula.partition("=")[2] or formula)
        if re.fullmatch(r"#\w.*|[^\W\d]+:\d{3}", shown):  # #REF! or Err:502, stored as 0
            return shown
    if day:
        return day.removesuffix(_MIDNIGHT)
    if truth:
        return "TRUE" if truth in _TRUE else "FALSE"
    is_word = re.fullmatch("0[0-9]+|TRUE|FALSE", shown)  # such as the name 007
    return _number_text(number) if number and not is_word else words


def _ods_text(element: Element) -> str:
    if element.tag in ("s", "tab", "line-break"):
        return " "  # a run of spaces can be given any length, and means no more here than one
    return (element.text or "") + "".join(_ods_text(part) + (part.tail or "") for part in element)
