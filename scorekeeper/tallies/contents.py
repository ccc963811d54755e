"""Tells what cells, rows and columns hold, without reading their headings.

A player can be called anything, even Total, so these tests decide what a part of a tally is. The
words in `words.py` only break ties.

Cells are in the table's points, so a test that goes by a number's size takes the rules' `scale`.
"""

from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise, zip_longest

from scorekeeper.engine.players import name_key
from scorekeeper.engine.settings.kinds import STEP
from scorekeeper.formats.cells import YEARS, read_number, read_score
from scorekeeper.spreadsheets.dates import is_date
from scorekeeper.spreadsheets.words import is_game_label, round_number

Cells = Sequence[str]
MAX_COUNT = 9  # of dice or zilches, which a column may have beside the scores
MIN_TARGET = 5000
SAMPLE_ROWS = 80


@lru_cache(maxsize=16_384)
def is_score(cell: str, scale: int) -> bool:
    """Tell a score from a round, a count or a year, which is seldom large or a multiple of 50."""
    if not isinstance(score := read_score(cell), int):
        return score is not None
    if score in YEARS:
        return score % STEP == 0
    return score * scale % STEP == 0 or 100 < abs(score * scale) < 100_000


def counted(cells: Cells) -> set[str]:
    """Find the cells that are part of a count, such as 4, 5, 6. Alone, that 5 could be a score."""
    plain = (cell for cell in set(cells) if len(cell) <= 4 and cell.rstrip(".").isdecimal())
    numbers = {cell: number for cell in plain if (number := int(cell.rstrip(".")))}
    found = set(numbers.values())
    runs = {n + by for n in found if n - 1 in found and n + 1 in found for by in (-1, 0, 1)}
    return {cell for cell, number in numbers.items() if number in runs}


def without_counts(rows: Sequence[Cells]) -> list[Cells]:
    """Blank the cells that are part of a count along their row or down their column."""
    down = [counted(column) for column in zip_longest(*rows, fillvalue="")]
    return [
        ["" if c in across or c in own else c for c, own in zip(row, down, strict=False)]
        for row, across in zip(rows, map(counted, rows), strict=True)
    ]


@lru_cache(maxsize=16_384)
def is_numbering(cell: str) -> bool:
    """Recognise what numbers a round or a game: "3", "R3", "Game 3" or a date."""
    return round_number(cell) is not None or is_game_label(cell) or is_date(cell)


def is_label(cell: str) -> bool:
    """Recognise text that could be a name or a heading."""
    return bool(cell) and read_score(cell) is None and not is_numbering(cell)


def is_counter(cells: Cells, scale: int) -> bool:
    """Tell whether a column counts up by ones, as rounds do. It may start over."""
    filled = [cell for cell in cells if cell]
    numbers = [n for cell in filled if (n := round_number(cell)) is not None]
    by_ones = sum(0 <= b - a <= 1 or b == numbers[0] for a, b in pairwise(numbers))
    small = any(numbers) and (0 < numbers[0] * scale < STEP or numbers[:2] == [0, 1])
    most = 2 * len(numbers) > len(filled) and 4 * by_ones >= 3 * (len(numbers) - 1)
    return most and numbers[0] < STEP and (small or bool(counted(filled)))


def holds_scores(cells: Cells, scale: int) -> bool:
    """Tell whether a column is mostly scores. One mistyped cell or one dash does not decide it."""
    filled = [cell for cell in cells if cell]
    counts, step = counted(filled), STEP // scale
    sizes = [(abs(n), cell in counts) for cell in filled if (n := read_number(cell))]
    large = sum(not counting and (n == step or n > max(step, MAX_COUNT)) for n, counting in sizes)
    others = len(sizes) - large + sum(read_score(cell) is None for cell in filled)
    return bool(filled) and not is_counter(filled, scale) and (not others or 2 * large >= others)


def could_be_turns(cells: Cells, scale: int) -> bool:
    """Tell whether a column could be one player's turns, or their running totals.

    Those move in fifties, unlike times and years, and do not count down from a target.
    """
    numbers = [number * scale for number in map(read_number, cells) if number]
    moves = [later - earlier for earlier, later in pairwise([0, *numbers]) if later != earlier]
    in_fifties = len(numbers) < 5 or any(
        4 * sum(not number % STEP for number in series) >= len(series)
        for series in (numbers, moves)
    )
    falls = len(numbers) > 1 and max(moves[1:], default=0) <= 0
    return in_fifties and not (falls and min(numbers[:2], default=0) >= MIN_TARGET)


def running_total_fit(total: Cells, points: Cells, players: Cells = ()) -> int:
    """Count the turns whose points were added to `total`, minus those whose points were not.

    A total with no points beside it may be a sum. `players` says whose each row of a list is.
    """
    before: dict[str, int] = {}
    sums, fit = Counter[str](), 0
    for cell, scored, name in zip_longest(
        total[:SAMPLE_ROWS], points[:SAMPLE_ROWS], players[:SAMPLE_ROWS], fillvalue=""
    ):
        sums[name_key(name)] += (added := read_number(scored) or 0)
        if scored and (now := read_number(cell)):
            rise = now - before.get(name_key(name), 0)
            if added or rise > 0:  # a penalty may lower a total with no points written
                # After a slip, the next total may go on from it or be right again.
                fit += 1 if rise == added or now == sums[name_key(name)] else -1
            before[name_key(name)] = now
    return fit


def regular_names(cells: Cells) -> set[str]:
    """Return the keys of the names that come round, as the players in a list of turns do.

    A name comes round if it is back before any other has had two turns. A label such as "Total"
    under each game is not.
    """
    last: dict[str, int] = {}
    found, latest_repeat = set(), -1
    for row, key in enumerate(name_key(cell) for cell in cells if cell):
        if key in last:
            if last[key] > latest_repeat:
                found.add(key)
            latest_repeat = max(latest_repeat, last[key])
        last[key] = row
    return found


def rows_with_scores(rows: Sequence[Cells], numbers: Sequence[int], scale: int) -> list[bool]:
    """Tell for each row whether it holds scores. `numbers` are the rows' places in the file."""
    found: list[bool] = []
    uncounted = without_counts(rows)
    for index, (row, below) in enumerate(zip_longest(rows, uncounted[1:], fillvalue=())):
        goes_on = any(found[-1:]) and numbers[index] == numbers[index - 1] + 1
        scores = any(is_score(cell, scale) for cell in uncounted[index])
        found.append(scores and (goes_on or not _heads(row, below, scale)))
    return found


def _heads(row: Cells, below: Cells, scale: int) -> bool:
    """Recognise headings that look like scores: a player called Bom, or 10 000 in the corner."""
    over_scores = [cell for cell, under in zip(row, below, strict=False) if is_score(under, scale)]
    numbers = any(is_score(cell, scale) and read_number(cell) is not None for cell in over_scores)
    numbered = any(round_number(cell) for cell in row if cell not in over_scores)
    return any(map(is_label, over_scores)) and not numbers and not numbered
