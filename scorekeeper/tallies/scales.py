"""Tells whether a tally's numbers are full-size, or in tenths as where a 1 is worth 10.

The rules decide that. The numbers only give a hint, for someone who has chosen the wrong rules.
"""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from statistics import median

from scorekeeper.engine.errors import Unreadable
from scorekeeper.engine.rules import PRESETS, Rules, read_rules_code
from scorekeeper.engine.wording import Text, text
from scorekeeper.explain.settings import title
from scorekeeper.formats.cells import YEARS, normalized, read_number
from scorekeeper.spreadsheets.words import ColumnRole
from scorekeeper.spreadsheets.worksheets import Worksheet
from scorekeeper.tallies.blocks import Block
from scorekeeper.tallies.contents import SAMPLE_ROWS, without_counts
from scorekeeper.tallies.shapes import MAX_TITLE_ROWS

MAX_CODES = 20  # different sets of rules can be slow to read


def with_scale(worksheet: Worksheet, chosen: Rules) -> Worksheet:
    """Give the worksheet the scale to find its layout by: that of its own rules, or the chosen.

    If its games differ, tenths win, since a full-size score passes for one in tenths too.
    """
    rows, codes = list(worksheet.rows.values()), list[str]()
    for index, row in enumerate(rows[:MAX_TITLE_ROWS]):
        if ColumnRole.RULES in (headings := list(map(normalized, row))):
            column = headings.index(ColumnRole.RULES)
            codes = [
                below[column] for below in rows[index + 1 :] if any(below[column : column + 1])
            ]
            break
    scales = set()
    for code in list(dict.fromkeys(codes))[:MAX_CODES]:
        with suppress(Unreadable):  # it is reported with its game
            scales.add(read_rules_code(code).point_scale)
    return replace(worksheet, scale=max(scales, default=chosen.point_scale))


def other_scale_hint(tables: Sequence[Block], rules: Rules) -> Text | None:
    """Name rules to choose instead, if the numbers look like the scale that `rules` don't have."""
    rows = (row for table in tables for row in without_counts(table.rows[:SAMPLE_ROWS]))
    sizes = (abs(read_number(cell) or 0) for row in rows for cell in row)
    numbers = [size for size in sizes if size and size % 5 == 0 and size not in YEARS]
    if rules.point_scale == 1 and _look_like_tenths(numbers):
        other = PRESETS["tysiac"]
    elif rules.point_scale > 1 and _look_full_size(numbers):
        other = PRESETS["classic"]
    else:
        return None
    return text(
        "The numbers look like a game where a 1 is worth {points}. If so, choose rules such as "
        "{rules}.",
        points=other.scaled(100),
        rules=title(other),
    )


def _look_like_tenths(numbers: list[int]) -> bool:
    """Look for many small numbers in fives. A full-size slip is one large number, or off by 25."""
    odd = [number for number in numbers if number % 25]
    if not odd or 3 * len(odd) < len(numbers):
        return False
    return min(odd) < 100 or (len(odd) > 2 and median(odd) < 1100)


def _look_full_size(numbers: list[int]) -> bool:
    """Look for large numbers in fifties. In tenths, most turns are under 100 and few end so."""
    fifties = [number for number in numbers if number % 50 == 0]
    return len(fifties) > 2 and 10 * len(fifties) >= 9 * len(numbers) and median(fifties) >= 250
