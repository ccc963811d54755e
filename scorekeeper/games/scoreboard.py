"""The board of the play and watch screens. A scoring phone fills in the same (explain/board.js)."""

from typing import Any

from ..engine.game import Game
from ..engine.history import History
from ..engine.position import ZILCHES_FOR_PENALTY, Player, Position
from ..engine.wording import Text, number, plural, shortened, text
from ..explain import narration
from .templatetags.scorekeeper import colour

THROWS_SHOWN = 3


def board_context(history: History) -> dict[str, Any]:
    game, position = history.game, history.game.position
    order = position.standings() if game.over else _seated_sides(position)
    context = {
        "over": game.over,
        "sides": [_side(position, side) for side in order],
        "latest": narration.latest(history) or "",
    }
    if game.over:
        return context | {
            "colour": colour(order[0]),
            "headline": narration.result(position),
            "remark": narration.how_it_ended(position),
            "progress": "",
        }
    return context | {
        "colour": colour(position.players[position.thrower].side),
        "headline": game.turn.name,
        "progress": _progress(game),
        "throws": game.turn.throws[-THROWS_SHOWN:],
        "remark": narration.warnings(game) or "",
    }


def _seated_sides(position: Position) -> list[int]:
    return list(dict.fromkeys(position.players[player].side for player in position.seating))


def _side(position: Position, index: int) -> dict[str, Any]:
    side = position.sides[index]
    members = [player for player in position.players if player.side == index]
    throwing = not position.outcome and position.players[position.thrower].side == index
    present = any(player.present for player in members)
    remark: Text | str = ""
    if not present:
        remark = text("left")
    elif not side.opened and not position.outcome:
        remark = text("not in yet")
    counting = position.rules.zilch_penalty and not position.outcome
    return {
        "name": side.name,
        "total": number(side.total),
        "colour": colour(index),
        "percent": f"{min(max(100 * side.total // position.rules.target, 0), 100)}",
        "throwing": throwing,
        "remark": remark,
        "zilches": [_zilches(p, position.teams) for p in members if counting and p.zilches],
    }


def _zilches(player: Player, named: bool) -> tuple[str, Text]:
    dots = "●" * player.zilches + "○" * (ZILCHES_FOR_PENALTY - player.zilches)
    said = plural(
        "{name}: {n} zilch in a row",
        "{name}: {n} zilches in a row",
        player.zilches,
        name=player.name,
    )
    return (f"{shortened(player.name, 5)}\u00a0{dots}" if named else dots), said


def _progress(game: Game) -> Text:
    turn = game.turn
    if not turn.points:
        return plural("throw {n} die", "throw {n} dice", turn.hand)
    if turn.hot_dice:
        return text("{points} this turn · hot dice", points=turn.points)
    return plural(
        "{points} this turn · {n} die left",
        "{points} this turn · {n} dice left",
        turn.hand,
        points=turn.points,
    )
