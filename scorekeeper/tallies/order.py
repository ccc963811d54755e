"""Whether a table lists its latest turn first, as the logs of some apps do."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import pairwise

from scorekeeper.engine.players import name_key
from scorekeeper.formats.cells import read_number
from scorekeeper.tallies.layout import Layout
from scorekeeper.tallies.words import Column


def is_latest_first(layout: Layout) -> bool:
    """By its rounds if it numbers them, or else by running totals that keep falling."""
    rounds = [number for number in map(layout.round, layout.turn_rows) if number is not None]
    if len(set(rounds)) > 1:
        return rounds == sorted(rounds, reverse=True)
    totals: defaultdict[object, list[int]] = defaultdict(list)
    for column, own in enumerate(layout.fields):
        for row in layout.turn_rows if Column.TOTAL in (own.role, own.meaning) else ():
            if (total := read_number(layout.table.rows[row][column]) or 0) > 0:
                totals[column, name_key(layout.cell(row, Column.PLAYER))].append(total)
    falls, rises = (_count(totals.values(), sign) for sign in (-1, 1))
    return falls > 3 * (rises + 1)


def _count(runs: Iterable[Sequence[int]], sign: int) -> int:
    return sum(sign * (later - earlier) > 0 for run in runs for earlier, later in pairwise(run))
