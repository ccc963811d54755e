"""What the thrower has to win or lose in the turn at hand."""

from dataclasses import replace
from typing import Literal

from scorekeeper.engine.notation import SKIP, ZILCH
from scorekeeper.engine.position import Position
from scorekeeper.engine.settings.endings import Ending
from scorekeeper.engine.settings.kinds import STEP
from scorekeeper.engine.settlement import Settlement
from scorekeeper.engine.turn import Turn

CertainResult = Literal["wins", "shares", "loses"]


def zilch_costs(position: Position) -> Settlement:
    """Return what a zilch on the first throw would cost. A later zilch costs only `third`."""
    return position.settle(position.begin_turn().play(ZILCH))[1]


def third_zilch_costs(position: Position) -> int:
    """Return what a third zilch in a row would cost the thrower, whatever their count is now."""
    side, rules = position.side_of(position.thrower), position.rules
    lost = side.total - side.losing(rules, rules.zilch_penalty, position.turns).total
    return lost if position.begin_turn().pays_penalties else 0


def best_rival(position: Position) -> int | None:
    return next((side for side in position.contenders() if side != position.own), None)


def points_to_lead(position: Position) -> int:
    """Return the bank that would put the thrower's side in the lead, or 0 if it leads."""
    rival, own = best_rival(position), position.own
    if rival is None or own in position.leaders():
        return 0
    gap = position.sides[rival].total - position.sides[own].total
    return max(gap + STEP * (position.rules.ties == "first"), STEP)


def winning_bank(position: Position) -> int | None:
    """Return the smallest bank that would win the game outright, short of an exact target."""
    turn, to_lead = position.begin_turn(), points_to_lead(position)
    to_target = position.rules.target - position.side_of(position.thrower).total
    for points in map(turn.smallest_bank, (to_lead, to_lead + STEP, max(to_lead, to_target))):
        in_room = turn.room is None or points < turn.room
        banked = replace(turn, points=points, result="bank")
        if in_room and certain_result(position, banked) == "wins":
            return points
    return None


def losing_below(position: Position) -> int:
    """Return the bank that the thrower needs so as not to lose for certain, or 0 if none is.

    If no bank is enough, it is more than an exact target has room for.
    """
    turn, total = position.begin_turn(), position.side_of(position.thrower).total
    if certain_result(position, turn.play(SKIP)) != "loses":
        return 0
    gaps = [side.total - total + more for side in position.sides for more in (0, STEP)]
    banks = {*map(turn.smallest_bank, gaps)}
    if turn.room is not None:
        banks = {points for points in banks if points < turn.room} | {turn.room}
    for points in sorted(banks):
        if certain_result(position, replace(turn, points=points, result="bank")) != "loses":
            return points
    return max(banks) + STEP


def beaten_sides(position: Position) -> list[int]:
    """Return the sides that cannot win, whatever is thrown in the rest of the final round."""
    rules = position.rules
    gifts = rules.exact and rules.ending is Ending.WELFARE
    if not position.final_round or position.may_restart or gifts:
        return []
    worst, to_come = position, set()
    while not worst.outcome:
        to_come.add(worst.own)
        worst = worst.settle(worst.begin_turn().play(ZILCH))[0]
    exposed = position.may_bump
    safe = [s for s in worst.contenders() if not exposed or rules.reached(worst.sides[s].total)]

    def is_beaten(side: int) -> bool:
        best = worst
        if side in to_come:
            if not rules.exact:
                return False
            best = worst.with_side(side, total=rules.target, since=position.turns + 1)
        return any(best.rank(other) < best.rank(side) for other in safe)

    return list(filter(is_beaten, position.contenders()))


def certain_result(position: Position, turn: Turn) -> CertainResult | None:
    """Return the win, shared win or loss that this finished turn makes certain, if any."""
    after, own = position.settle(turn)[0], position.own
    if after.outcome:
        winners = after.outcome.winners
        return "loses" if own not in winners else "shares" if winners[1:] else "wins"
    rules = after.rules
    if after.final_seats is None or after.may_restart:
        return None
    to_come = filter(after.has_turns_left, (after.thrower, *after.final_seats))
    unsettled = {after.players[player].side for player in to_come}
    if own in unsettled or (rules.exact and rules.ending is Ending.WELFARE):
        return None
    for side in set(after.contenders()) - unsettled:
        safe = not after.may_bump or rules.reached(after.sides[side].total)
        if safe and after.rank(side) < after.rank(own):
            return "loses"
    return None
