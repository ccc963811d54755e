"""Checks and applies changes other than turns: joins, leaves, adjustments, seats and the end."""

from dataclasses import replace
from typing import assert_never

from scorekeeper.engine.actions import (
    Adjust,
    ComeBack,
    EndEarly,
    FinishRound,
    Join,
    Leave,
    Reseat,
    SetDate,
    SetResult,
    TableChange,
)
from scorekeeper.engine.errors import Refusal, Unreadable
from scorekeeper.engine.players import Seat, check_player_count, read_name
from scorekeeper.engine.position import Outcome, Position
from scorekeeper.engine.settings.kinds import MAX_POINTS, STEP, first_steps, is_points
from scorekeeper.engine.sides import replace_at
from scorekeeper.engine.turn import Turn
from scorekeeper.engine.wording import text

MAX_TOTAL = 10 * MAX_POINTS


def is_total(total: int) -> bool:
    return not total % STEP and abs(total) <= MAX_TOTAL


def checked_change(position: Position, turn: Turn, action: TableChange) -> TableChange:
    """Return `action` as it will be logged, or raise if it is not allowed during `turn`."""
    rules = position.rules
    match action:
        case Join():
            return _checked_join(position, turn, action)
        case Leave() | ComeBack():
            _check_presence(position, action)
        case Adjust(side, points):
            known_side(position, side)
            if not points or not is_points(abs(points)):
                reason = text(
                    "Add or take away {steps} up to {most}.",
                    steps=first_steps(rules.point_scale),
                    most=rules.scaled(MAX_POINTS),
                )
                raise Refusal("bad_total", reason)
        case Reseat(order) if sorted(order) != sorted(position.seating):
            raise Refusal("no_such_player", text("Put everyone in the new order, once each."))
        case Reseat(order) if order == position.seating:
            raise Refusal("no_change", text("You already play in that order."))
        case SetResult(totals) if len(totals) != len(position.sides):
            raise Refusal("no_such_player", text("Give a total for every player or team."))
        case SetResult(totals) if not all(map(is_total, totals)):
            reason = text(
                "Totals go in {step}s, up to {most}.",
                step=rules.scaled(STEP),
                most=rules.scaled(MAX_TOTAL),
            )
            raise Refusal("bad_total", reason)
    if refusal := out_of_place(position, action):
        raise refusal
    if turn.steps and (
        isinstance(action, Reseat | SetResult) or _changes_the_room(position, action)
    ):
        raise Refusal("turn_started", text("Let {name} finish this turn first.", name=turn.name))
    return action


def out_of_place(position: Position, action: TableChange) -> Refusal | None:
    """Return why `action` is not allowed in this position, if it is not.

    A correction can move a change that was once allowed to such a position.
    """
    if not isinstance(action, Adjust | FinishRound | Reseat | SetResult):
        return None
    if position.outcome:
        return Refusal("game_over", text("The game is over."))
    match action:
        case Adjust(side, points):
            rules, total = position.rules, position.sides[side].total
            was_past = rules.reached(total) and not rules.exact
            if points > 0 and rules.reached(total + points) and not was_past:
                reason = text(
                    "You can’t reach {target} by adjusting a score.",
                    target=rules.scaled(rules.target),
                )
                return Refusal("reaches_target", reason)
        case FinishRound() if position.final_round:
            return Refusal("final_round", text("It’s already the final round."))
        case Reseat() if position.seats_are_fixed:
            return Refusal("final_round", text("You can’t change seats in the final round."))
        case SetResult() if position.turns:
            return Refusal(
                "turn_started", text("This game has turns, so its totals come from them.")
            )
    return None


def apply_change(position: Position, action: TableChange) -> Position:
    match action:
        case Join(name, seat, team):
            return position.joined(Seat(name, team), seat)
        case Leave(player) | ComeBack(player):
            return position.with_presence(player, isinstance(action, ComeBack))
        case EndEarly():
            return position.ended("ended_early")
        case FinishRound():
            return position.closing_round()
        case Adjust(side, points):
            return _adjusted(position, side, points)
        case Reseat(order):
            return position.reseated(order)
        case SetDate(date):
            return replace(position, date=date)
        case SetResult(totals):
            return _with_result(position, totals)
        case unknown:
            assert_never(unknown)


def known_player(position: Position, player: int) -> int:
    if not 0 <= player < len(position.players):
        raise Refusal("no_such_player", text("That player isn’t in this game."))
    return player


def known_side(position: Position, side: int) -> int:
    if not 0 <= side < len(position.sides):
        raise Refusal("no_such_player", text("That player isn’t in this game."))
    return side


def _adjusted(position: Position, side: int, points: int) -> Position:
    own, when = position.sides[side], position.turns + 0.5  # between two turns
    after = own.gaining(points, when) if points > 0 else own.losing(position.rules, -points, when)
    return replace(position, sides=replace_at(position.sides, side, after))


def _with_result(position: Position, totals: tuple[int, ...]) -> Position:
    """End the game on these totals. Equal highest ones share the win, since no order is known."""
    for side, total in enumerate(totals):
        position = position.with_side(side, total=total, opened=True)
    best = tuple(side for side in position.seated_sides() if totals[side] == max(totals))
    return replace(position, outcome=Outcome(best if max(totals) else (), "result_only"))


def _changes_the_room(position: Position, action: TableChange) -> bool:
    """Return whether `action` changes the thrower's distance to an exact target."""
    return position.rules.exact and isinstance(action, Adjust) and action.side == position.own


def _check_presence(position: Position, action: Leave | ComeBack) -> None:
    player = position.players[known_player(position, action.player)]
    if isinstance(action, ComeBack):
        if player.present:
            raise Refusal("playing", text("{name} is still playing.", name=player.name))
    elif not player.present:
        raise Refusal("not_playing", text("{name} has left.", name=player.name))
    elif position.alone:
        raise Refusal("playing", text("Nobody else is playing. End the game instead."))


def _checked_join(position: Position, turn: Turn, join: Join) -> Join:
    if position.final_round and (position.seats_are_fixed or turn.steps) and not join.late:
        raise Refusal("final_round", text("Nobody can join during the final round."))
    check_player_count(len(position.players) + 1)
    name = read_name(join.name, (player.name for player in position.players))
    if not 0 <= join.seat <= len(position.players):
        raise Unreadable(text("There’s no seat {number} at this table.", number=join.seat + 1))
    if position.teams and not join.team.strip():
        raise Unreadable(text("{name} needs a team.", name=name))
    if join.team and not position.teams:
        raise Unreadable(text("This game has no teams."))
    return Join(name, join.seat, join.team and read_name(join.team))
