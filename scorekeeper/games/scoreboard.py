"""The template context for the board on the play and watch screens.

static/js/explain/board.js builds the same values on the phone, and a test keeps the two equal.
"""

from typing import Any

from scorekeeper.engine.game import Game
from scorekeeper.engine.history import History
from scorekeeper.engine.position import Position
from scorekeeper.engine.record import Line
from scorekeeper.engine.settlement import ZILCHES_FOR_PENALTY
from scorekeeper.engine.sides import Player
from scorekeeper.engine.turn import Turn
from scorekeeper.engine.wording import Joined, Text, joined, number, plural, signed, text
from scorekeeper.explain import narration
from scorekeeper.explain.awards import awards
from scorekeeper.explain.moments import moment
from scorekeeper.explain.records import place_of_side
from scorekeeper.explain.series import wins_so_far
from scorekeeper.explain.warnings import warnings


def board_context(history: History, earlier_winners: list[str]) -> dict[str, Any]:
    game, position = history.game, history.game.position
    order = position.standings() if game.over else position.seated_sides()
    last_lines = _last_lines(game)
    board = {
        "over": game.over,
        "round": _round(position),
        "final": position.final_round,
        "sides": [_side(position, side, last_lines.get(side)) for side in order],
        "latest": narration.latest(history) or "",
        "moment": moment(history),
    }
    if game.over:
        return board | {
            "name": position.sides[order[0]].name,
            "headline": narration.result(position),
            "progress": "",
            "remark": narration.how_it_ended(position),
            "points": "",
            "aside": [],
            "awards": awards(game),
            "series": wins_so_far(history, earlier_winners),
        }
    return board | {
        "name": game.turn.name,
        "headline": text("{name}’s turn", name=game.turn.name),
        **turn_context(game),
        "awards": [],
        "series": [],
    }


def turn_context(game: Game) -> dict[str, Any]:
    """Give the part of the board that follows the turn under way."""
    return {
        "progress": plural("{n} die", "{n} dice", game.turn.hand),
        "remark": warnings(game) or "",
        "points": number(game.rules.scaled(game.turn.points)),
        "aside": _set_aside(game.turn),
    }


def _round(position: Position) -> Text:
    if position.outcome:
        return plural("After {n} round", "After {n} rounds", position.last_round)
    now, rounds = position.round_of(position.thrower), position.rules.rounds
    if rounds:
        return text("Round {round} of {rounds}", round=now, rounds=rounds)
    return text("Round {round}", round=now)


def _last_lines(game: Game) -> dict[int, Line]:
    """Find each side's latest turn or bump, within the last two rounds of turns."""
    found: dict[int, Line] = {}
    past = game.past
    while past and past.top.after.turns > game.position.turns - 2 * len(game.position.players):
        if isinstance(line := past.top, Line):
            bumped = (bump.side for bump in line.settlement.bumps)
            for side in (game.position.players[line.player].side, *bumped):
                found.setdefault(side, line)
        past = past.rest
    return found


def _side(position: Position, index: int, last: Line | None) -> dict[str, Any]:
    side, over = position.sides[index], bool(position.outcome)
    members = [player for player in position.players if player.side == index]
    present = [player for player in members if player.present]
    counted = [p for p in present if p.zilches and position.rules.zilch_penalty and not over]
    names = joined(", ", map(_member, members)) if position.teams else ""
    remark: Text | Joined | str = ""
    result = ""
    if not present:
        remark = text("left")
    elif over:
        remark = names
    elif not side.opened:
        remark = text("not in yet")
    elif last:
        remark, result = _last_turn(last, index)
    return {
        "index": index,
        "name": side.name,
        "total": number(position.rules.scaled(side.total)),
        "percent": f"{min(max(100 * side.total // _points_for_full_bar(position), 0), 100)}",
        "throwing": not over and position.players[position.thrower].side == index,
        "won": side in position.winners,
        "place": _ordinal(place_of_side(position, index)),
        "members": names,
        "remark": remark,
        "result": result,
        "zilches": [_zilches(player, position.teams) for player in counted],
    }


def _member(player: Player) -> Text | str:
    return player.name if player.present else text("{name} (left)", name=player.name)


def _ordinal(place: str) -> Text | str:
    """Write a place such as "2" or "=2" as "2nd" or "=2nd". No game has a 21st."""
    first_three = {
        "1": text("{place}st", place=place),
        "2": text("{place}nd", place=place),
        "3": text("{place}rd", place=place),
    }
    return place and first_three.get(place.lstrip("="), text("{place}th", place=place))


def _points_for_full_bar(position: Position) -> int:
    rules = position.rules
    return max(1, *(side.total for side in position.sides)) if rules.rounds else rules.target


def _last_turn(line: Line, side: int) -> tuple[Text | str, str]:
    scaled = line.turn.rules.scaled
    for bump in line.settlement.bumps:
        if bump.side == side:
            return signed(-scaled(bump.points)), "bumped"
    points = scaled(line.settlement.points + line.settlement.penalty)
    return signed(points) if points else narration.result_word(line.result, 0), line.result


def _zilches(player: Player, in_team: bool) -> tuple[str, Text]:
    dots = "●" * player.zilches
    label = plural(
        "{name}: {n} zilch in a row",
        "{name}: {n} zilches in a row",
        player.zilches,
        name=player.name,
    )
    return (player.name[0] + dots if in_team else dots.ljust(ZILCHES_FOR_PENALTY, "○")), label


def _set_aside(turn: Turn) -> list[dict[str, str]]:
    """List the turn's keeps, throw by throw. Those from before hot dice become one sum."""
    throws, scaled = turn.throws, turn.rules.scaled
    first = max((i for i, throw in enumerate(throws) if throw.hand == turn.rules.dice), default=0)
    earlier = [{"dice": "", "points": number(scaled(throws[first - 1].points))}] if first else []
    return earlier + [
        {"dice": throw.keep.dice, "points": number(scaled(throw.keep.points + throw.bonus))}
        for throw in throws[first:]
        if throw.keep
    ]
