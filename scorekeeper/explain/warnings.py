"""The notes shown to the thrower: the points needed, a high-stakes bonus, and penalties."""

from dataclasses import replace

from scorekeeper.engine.game import Game
from scorekeeper.engine.prospects import best_rival, certain_result, points_to_lead, zilch_costs
from scorekeeper.engine.rules import Rules
from scorekeeper.engine.wording import Joined, Text, joined, text
from scorekeeper.explain.narration import short

MAX_COUNTDOWN = 3000


def warnings(game: Game) -> Joined | None:
    """Return the notes as one line. The points needed count down as the turn's points grow."""
    turn, costs, notes = game.turn, zilch_costs(game.position), []
    scaled = game.rules.scaled
    if needed := _to_pass(game) or _to_the_target(game):
        notes.append(needed)
    if turn.pit_points and not turn.points:
        points = scaled(turn.pit_points)
        notes.append(text("{points} in one turn to get out of the pit", points=points))
    if turn.bonus:
        notes.append(text("High stakes: +{n}", n=scaled(turn.bonus)))
    if costs.third:
        notes.append(text("A third zilch costs {points}", points=scaled(costs.third)))
    if not notes and not turn.opened and not turn.points:
        points = scaled(game.rules.opening)
        notes.append(text("{points} in one turn to get on the board", points=points))
    return joined(" · ", notes) if notes else None


def _to_pass(game: Game) -> Text | None:
    position, turn = game.position, game.turn
    if not position.final_round or (rival := best_rival(position)) is None:
        return None
    own = position.side_of(position.thrower)
    if not (to_lead := points_to_lead(position)):
        return text("{name} leads", name=short(own.name))
    least = turn.smallest_bank(max(to_lead, turn.points))
    if turn.room is not None and least >= turn.room:
        return None
    more = game.rules.scaled(least - turn.points)
    words = {"name": short(position.sides[rival].name), "points": more}
    catches = game.rules.ties == "shared" and own.total + least == position.sides[rival].total
    if least > turn.points >= max(to_lead, turn.threshold):
        return _whole_steps_only(game.rules)
    if least > turn.points and catches:
        return text("{points} more to catch {name}", **words)
    if least > turn.points:
        return text("{points} more to pass {name}", **words)
    if certain_result(position, replace(turn, result="bank")) == "wins":
        return text("Enough to win")
    if catches:
        return text("Enough to catch {name}", **words)
    return text("Enough to pass {name}", **words)


def _to_the_target(game: Game) -> Text | None:
    position, turn, rules = game.position, game.turn, game.rules
    short_by = rules.target - position.side_of(position.thrower).total
    far = short_by - turn.points > min(MAX_COUNTDOWN, rules.target // 2)
    target = rules.scaled(rules.target)
    if rules.rounds or (far and not position.final_round):
        return None
    if not rules.exact:
        points = rules.scaled(turn.smallest_bank(max(short_by, turn.points)) - turn.points)
        if points and turn.points >= short_by:  # below the threshold, Bank says what is missing
            return _whole_steps_only(game.rules) if turn.points >= turn.threshold else None
        if points:
            return text("{points} more to reach {target}", points=points, target=target)
        return text("Enough to reach {target}", target=target)
    if (points := rules.scaled(short_by - turn.points)) <= 0:
        return None
    if rules.ending.final_round:
        return text("Exactly {points} more to reach {target}", points=points, target=target)
    return text("Exactly {points} more to win", points=points)


def _whole_steps_only(rules: Rules) -> Text:
    return (
        text("Bank whole tens only") if rules.point_scale > 1 else text("Bank whole hundreds only")
    )
