"""Detects a block that lists its latest turn first, as the logs of some apps do."""

from collections import defaultdict
from itertools import pairwise

from scorekeeper.formats.cells import read_number
from scorekeeper.spreadsheets.words import ColumnRole
from scorekeeper.tallies.layout import Layout


def is_latest_first(layout: Layout) -> bool:
    """Go by the round numbers if there are any, or else by running totals that keep falling."""
    rounds = [number for number in map(layout.round, layout.turn_rows) if number is not None]
    if len(set(rounds)) > 1:
        return rounds == sorted(rounds, reverse=True)
    totals: defaultdict[object, list[int]] = defaultdict(list)
    for index, column in enumerate(layout.columns):
        for row in layout.turn_rows if ColumnRole.TOTAL in (column.role, column.meaning) else ():
            if (total := read_number(layout.block.rows[row][index]) or 0) > 0:
                totals[index, layout.player_key(row)].append(total)
    changes = [later - earlier for run in totals.values() for earlier, later in pairwise(run)]
    falls, rises = sum(change < 0 for change in changes), sum(change > 0 for change in changes)
    return falls > 3 * (rises + 1)
