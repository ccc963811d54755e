"""Adjusts stated turns whose meaning, or fault, shows only in the turns around them."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

from scorekeeper.engine.players import name_key
from scorekeeper.engine.settlement import ZILCHES_FOR_PENALTY
from scorekeeper.tallies.stated import Stated, StatedChange, StatedTurn, Tally


def in_context(tally: Tally) -> Tally:
    stated = _with_next_totals(_with_penalties_joined(tally.stated))
    # Swapped rows can be recognised only if the players never change.
    if tally.seats[1:] and not any(isinstance(one, StatedChange) for one in stated):
        stated = list(_unswapped(stated, [name_key(seat.name) for seat in tally.seats]))
    return replace(tally, stated=stated)


def _with_penalties_joined(stated: list[Stated]) -> list[Stated]:
    """Merge a penalty that has a row of its own into the third zilch that caused it."""
    found: list[Stated] = []
    zilches, last, own_rows = Counter[str](), dict[str, int](), set[int]()
    for one in stated:
        if isinstance(one, StatedTurn) and not one.is_blank:
            player, count = name_key(one.player), zilches[name_key(one.player)]
            costs = isinstance(one.points, int) and one.points < 0
            zilches[player] = count + 1 if one.points in (0, "zilch") else 0
            if costs and count and not count % ZILCHES_FOR_PENALTY:
                found[last[player]] = replace(one, row=-1)
                own_rows.add(one.row)
                continue
            last[player] = len(found)
        found.append(one)
    return [
        s for s in found if not (isinstance(s, StatedTurn) and s.is_blank and s.row in own_rows)
    ]


def _with_next_totals(stated: list[Stated]) -> list[Stated]:
    found, following = list[Stated](), dict[str, int]()
    for one in reversed(stated):
        if isinstance(one, StatedTurn) and isinstance(total := one.total, int) and one.is_blank:
            found.append(replace(one, next_total=following.get(one.player)))
            following[one.player] = total
        else:
            found.append(one)
    return found[::-1]


def _unswapped(stated: list[Stated], seats: list[str]) -> Iterator[Stated]:
    """Put two swapped rows back in order, so that they give one finding and not many."""
    after = dict(zip(seats, [*seats[1:], seats[0]], strict=True))
    names = [name_key(one.player) if isinstance(one, StatedTurn) else "" for one in stated]
    index = 0
    while index < len(stated):
        before = names[index - 1] if index else ""
        first, second, third = [*names[index : index + 3], None, None][:3]
        swapped = second and second == after.get(before) and first == after.get(second)
        if swapped and third in (None, "", after.get(first or "")):
            early, late = stated[index : index + 2]
            assert isinstance(early, StatedTurn)
            assert isinstance(late, StatedTurn)
            yield from (replace(late, listed_after=early.player), early)
            names[index + 1], index = names[index], index + 2
        else:
            yield stated[index]
            index += 1
