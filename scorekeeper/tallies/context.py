"""Adjusts stated turns whose meaning, or fault, shows only in the turns around them."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from itertools import takewhile

from scorekeeper.engine.errors import Unreadable
from scorekeeper.engine.players import name_key
from scorekeeper.engine.settlement import ZILCHES_FOR_PENALTY
from scorekeeper.engine.wording import text
from scorekeeper.spreadsheets.words import ColumnRole
from scorekeeper.tallies.stated import Score, Stated, StatedChange, StatedTurn, Tally, at_cell


def in_context(tally: Tally, *, row_per_turn: bool) -> Tally:
    stated = list(_without_unplayed(tally.stated))
    if row_per_turn:
        _check_complete(stated)
    elif _lacks_zilches(stated):
        stated = _with_winners_last(tally)
        tally.guesses.append(
            text("No zilches were written down, so the order of the turns is a guess.")
        )
    else:
        latest = {turn.player: turn for turn in _turns(stated)}
        gone = {name for name, turn in latest.items() if turn.is_blank and turn.total is None}
        stated = _with_closing_turns(stated, gone)
    stated = _with_next_totals(_with_penalties_joined(stated))
    # Swapped rows can be recognised only if the players never change.
    if tally.seats[1:] and not any(isinstance(one, StatedChange) for one in stated):
        stated = list(_unswapped(stated, [name_key(seat.name) for seat in tally.seats]))
    return replace(tally, stated=stated)


def _turns(stated: list[Stated]) -> list[StatedTurn]:
    return [one for one in stated if isinstance(one, StatedTurn)]


def _without_unplayed(stated: list[Stated]) -> Iterator[Stated]:
    """Drop the blank turns at the end, even where a formula has carried the total down."""
    before: dict[str, Score] = {}
    last = None
    for turn in _turns(stated):
        moved = turn.total not in (None, before.get(turn.player, 0))
        only_totals = turn.places.keys().isdisjoint((ColumnRole.POINTS, ColumnRole.PLAY))
        if not turn.is_blank or moved or (only_totals and turn.total is not None):
            last = turn
        before[turn.player] = before.get(turn.player, 0) if turn.total is None else turn.total
    for one in stated:
        if not isinstance(one, StatedTurn):
            yield one
        elif last:
            yield one
            last = None if one is last else last


def _check_complete(stated: list[Stated]) -> None:
    for turn in _turns(stated):
        with at_cell(turn.place()):
            if not turn.player:
                raise Unreadable(text("The player’s name is missing."))
            if turn.is_blank and turn.total is None:
                raise Unreadable(text("The points are missing. Write 0 for a zilch, or “skip”."))


def _blank(turn: StatedTurn, *, closing: bool = False) -> StatedTurn:
    return StatedTurn(turn.player, turn.places, filler=True, closing=closing, row=-1)


def _with_closing_turns(stated: list[Stated], gone: set[str]) -> list[Stated]:
    """Let players who have stopped writing turns pass in the final round, so that the game ends."""
    if not (turns := _turns(stated)):
        return stated
    last_round = turns[-len({turn.player for turn in turns}) :]
    passing = takewhile(lambda turn: turn.player in gone, last_round[:-1])
    end = max(index for index, one in enumerate(stated) if one is turns[-1]) + 1
    return [*stated[:end], *(_blank(turn, closing=True) for turn in passing), *stated[end:]]


def _lacks_zilches(stated: list[Stated]) -> bool:
    """Recognise columns of unequal length with only banks in them, whose rows are not rounds."""
    stopped, totals = set[str](), dict[str, Score]()
    for turn in _turns(stated):
        points, total = turn.points, turn.total
        if points is None and total is None:
            stopped.add(turn.player)
            continue
        rises = isinstance(total, int) and total not in (0, totals.get(turn.player))
        if turn.player in stopped or not (points > 0 if isinstance(points, int) else rises):
            return False
        totals[turn.player] = total
    return bool(stopped) and stated[: len(_turns(stated))] == _turns(stated)


def _with_winners_last(tally: Tally) -> list[Stated]:
    """Move each turn that reaches the target to a last round, since its row does not say when."""
    turns, totals, finishing = _turns(tally.stated), Counter[str](), dict[str, StatedTurn]()
    for turn in turns:
        points = turn.points if isinstance(turn.points, int) else 0
        total = turn.total if isinstance(turn.total, int) else totals[turn.player] + points
        if total != totals[turn.player] and tally.rules.reached(total):
            finishing[turn.player] = turn
        totals[turn.player] = total
    earlier = [_blank(turn) if turn is finishing.get(turn.player) else turn for turn in turns]
    last_round = [finishing.get(turn.player, _blank(turn)) for turn in turns[: len(totals)]]
    sums = [one for one in tally.stated if not isinstance(one, StatedTurn)]
    stated = list(_without_unplayed([*earlier, *last_round, *sums]))
    return _with_closing_turns(stated, set(totals))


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
