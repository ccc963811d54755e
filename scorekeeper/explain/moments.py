"""Announces the last play if it was a big one: hot dice, a zilch, a new leader and so on."""

from dataclasses import dataclass

from scorekeeper.engine.actions import Play
from scorekeeper.engine.history import History
from scorekeeper.engine.record import Line
from scorekeeper.engine.wording import Joined, Text, joined, signed, text
from scorekeeper.explain.narration import short, to_others, turn_result


@dataclass(frozen=True, slots=True)
class Moment:
    kind: str
    title: Text
    detail: Text | Joined | str


def moment(history: History) -> Moment | None:
    game = history.game
    if game.over or not (history.log and isinstance(history.log.top.action, Play)):
        return None
    if game.open_record and game.turn.hot_dice:
        return Moment("hot", text("Hot dice!"), text("Throw all {n} again", n=game.turn.hand))
    if game.open_record or not (game.past and isinstance(line := game.past.top, Line)):
        return None
    if line.after.closing and not line.before.closing:
        return Moment("final", text("Final round!"), turn_result(line))
    return _bank(line) if line.result == "bank" else _loss(line)


def _loss(line: Line) -> Moment | None:
    scaled = line.turn.rules.scaled
    name, points = short(line.turn.name), scaled(line.turn.points)
    if points:
        lost = text("{name} misses out on {points}", name=name, points=points)
    else:
        lost = text("Nothing for {name}", name=name)
    penalty = scaled(line.settlement.penalty)
    if line.settlement.third:
        return Moment("penalty", text("Third zilch: {penalty}", penalty=penalty), lost)
    if penalty:
        return Moment("penalty", text("First throw: {penalty}", penalty=penalty), lost)
    if line.result == "over":
        return Moment("zilch", text("Over the target"), to_others(line) or lost)
    return Moment("zilch", text("Zilch!"), lost) if line.result == "zilch" else None


def _bank(line: Line) -> Moment | None:
    before, after, scaled = line.before, line.after, line.turn.rules.scaled
    own, led = after.players[line.player].side, before.sides[before.contenders()[0]].total > 0
    name, banked = short(after.sides[own].name), signed(scaled(line.settlement.points))
    if bumped := to_others(line):
        return Moment("penalty", text("Bumped!"), bumped)
    if line.starts_final_round or line.settlement.restarts:
        title = text("Final round!") if line.starts_final_round else text("One more turn each!")
        return Moment(
            "final", title, text("{name} has {total}", name=name, total=scaled(line.total))
        )
    overtook = led and after.leaders() == (own,) != before.leaders()
    if line.settlement.opens:
        detail = joined(" · ", [banked, text("in the lead")]) if overtook else banked
        return Moment("in", text("{name} is on the board!", name=name), detail)
    if overtook:
        return Moment("lead", text("{name} takes the lead", name=name), banked)
    return None
