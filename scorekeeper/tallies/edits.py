"""Applies the cells that the user has retyped in the preview, and the rows that they have added.

They are overrides like any other: "0!5.2" is row 5, column C of the first worksheet, and an
override whose key begins "0!add" adds a row, at a place such as "above 5" or "below 5".
"""

import re
from dataclasses import replace

from scorekeeper.spreadsheets.worksheets import Worksheet
from scorekeeper.tallies.blocks import Overrides, Place

_CELL = re.compile(r"([0-9]{1,3})!([0-9]{1,7})\.([0-9]{1,3})")
_ADDED_AT = re.compile(r"(above|below) ([0-9]{1,7})")


def cell_key(sheet_index: int, place: Place) -> str:
    return f"{sheet_index}!{place[0]}.{place[1]}"


def edited(worksheet: Worksheet, sheet_index: int, overrides: Overrides) -> Worksheet:
    """Return the worksheet as edited. An added row is numbered after the file's last row.

    So no row of the file changes its number, which findings and other overrides go by.
    """
    rows, order = dict(worksheet.rows), list(worksheet.rows)
    for key, answer in overrides.items():
        added = _ADDED_AT.fullmatch(answer) if key.startswith(f"{sheet_index}!add") else None
        if added and int(added[2]) in rows:
            rows[number := max(rows) + 1] = [""]
            order.insert(order.index(int(added[2])) + (added[1] == "below"), number)
        elif cell := _CELL.fullmatch(key):
            sheet, row, column = map(int, cell.groups())
            if sheet == sheet_index and row in rows:
                rows[row] = rows[row] + [""] * (column + 1 - len(rows[row]))
                rows[row][column] = answer.strip()
    Worksheet.from_rows(rows.items())  # refuses a sheet that has grown too large
    return replace(worksheet, rows={number: rows[number] for number in order})
