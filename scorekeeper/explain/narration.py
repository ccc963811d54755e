"""What just happened and what matters now, in a line each."""

from dataclasses import replace

from ..engine.actions import (
    ChangeRules,
    ComeBack,
    Correct,
    EndEarly,
    Insert,
    Join,
    Leave,
    LetStand,
    Play,
    Redo,
    Remove,
    Rename,
    TableChange,
    Undo,
)
from ..engine.game import Game
from ..engine.history import Done, History
from ..engine.position import Position
from ..engine.record import Amendment, Line
from ..engine.rules import Rules, nearest_preset
from ..engine.wording import Joined, Text, joined, number, shortened, text
from .settings import differences, in_full

NAME_IN_A_LINE = 16
WITHIN_A_GOOD_TURN = 3000


def short(name: str) -> str:
    return shortened(name.strip(), NAME_IN_A_LINE)


def latest(history: History) -> Text | None:
    """The last entry: "Åsa +700"."""
    action = history.log.top.action if history.log else None
    if isinstance(action, Undo) and history.undone:
        return text("Undone: {what}", what=told(history.undone.top))
    if isinstance(action, Redo) and history.done:
        return text("Redone: {what}", what=told(history.done.top))
    return told(history.done.top) if history.done else None


def told(done: Done) -> Text:
    action, game = done.entry.action, done.after
    match action:
        case Play():
            if not game.open_record and game.past and isinstance(game.past.top, Line):
                return turn_result(game.past.top)
            name, throws = short(game.turn.name), game.turn.throws
            if throws and (keep := throws[-1].keep):
                return text("{name} keeps {points}", name=name, points=keep.points)
            if game.turn.bonus:
                return text("{name} takes high stakes", name=name)
            return text("{name} has thrown", name=name)
        case Rename(player, name):
            return text("{old} is now {new}", old=short(done.before.name(player)), new=short(name))
        case Join() | Leave() | ComeBack() | EndEarly():
            return table_change(action, game.position)
        case ChangeRules():
            return text("The rules were changed")
    assert game.amendments
    return amendment(game.amendments.top, game.position)


def turn_result(line: Line) -> Text:
    name = short(line.after.players[line.player].name)
    settled = line.settlement
    if line.result == "bank":
        return text("{name} +{points}", name=name, points=settled.points)
    if line.result == "over":
        over = text("{name} goes over", name=name)
        given = gift(line)
        return text("{what}: {detail}", what=over, detail=given) if given else over
    if settled.penalty:
        return text("{name}: third zilch, {penalty}", name=name, penalty=settled.penalty)
    if line.result == "zilch":
        return text("{name}: zilch", name=name)
    return text("{name} skips", name=name)


def gift(line: Line) -> Text | None:
    if not (given := line.settlement.gift):
        return None
    name = line.after.sides[given.side].name
    if given.lost:
        return text("{points} is too much for {name}", name=name, points=given.points)
    return text("{name} receives {points}", name=name, points=given.points)


def table_change(action: TableChange, position: Position) -> Text:
    match action:
        case Join(name):
            return text("{name} joins", name=short(name))
        case Leave(player):
            return text("{name} leaves", name=short(position.players[player].name))
        case ComeBack(player):
            return text("{name} comes back", name=short(position.players[player].name))
        case EndEarly():
            return text("The table ends the game early")


def result_word(result: str, points: int) -> Text | str:
    """A turn in one word, for a cell on the sheet."""
    words = {
        "zilch": text("zilch"),
        "skip": text("skip"),
        "over": text("over"),
        "struck": text("struck out"),
    }
    return words.get(result) or number(points)


def amendment(change: Amendment, position: Position, line: Line | None = None) -> Text:
    """`line` is where the turn is now: a later correction may have moved it."""
    if change.old_rules or change.player is None:
        assert isinstance(change.action, ChangeRules)
        assert change.old_rules
        both = both_rules(change.old_rules, change.action.rules)
        return text("Rules changed to {new} (was {old})", **both)
    in_round, player = (line.round, line.player) if line else (change.round, change.player)
    turn = text("Round {round}, {name}", round=in_round, name=position.players[player].name)
    old = result_word(change.old_result, change.old_points)
    return {
        LetStand: text("{turn}: contested, and {old} stands", turn=turn, old=old),
        Correct: text("{turn}: corrected, was {old}", turn=turn, old=old),
        Insert: text("{turn}: inserted", turn=turn),
        Remove: text("{turn}: removed, was {old}", turn=turn, old=old),
    }[type(change.action)]


def both_rules(old: Rules, new: Rules) -> dict[str, Joined]:
    """The words of both, for a sentence that compares them."""
    if nearest_preset(old)[0] != nearest_preset(new)[0]:
        return {"old": in_full(old), "new": in_full(new)}
    return {"old": joined(", ", differences(old, new)), "new": joined(", ", differences(new, old))}


def warnings(game: Game, points: int | None = None) -> Joined | None:
    """What the thrower should know, with `points` in the turn. What is needed counts down."""
    position, turn, notes = game.position, game.turn, []
    points = turn.points if points is None else points
    if needed := _still_needed(game, points):
        notes.append(needed)
    if turn.bonus:
        notes.append(text("High stakes: +{n}", n=turn.bonus))
    if penalty := position.penalty_at_stake():
        notes.append(text("A third zilch costs {points}", points=penalty))
    if not notes and not turn.opened and not points:
        notes.append(text("{points} in one turn to enter", points=game.rules.opening))
    return joined(" · ", notes) if notes else None


def _still_needed(game: Game, points: int) -> Text | None:
    position, turn, target = game.position, game.turn, game.rules.target
    if position.final_round:
        name = short(position.sides[position.contenders()[0]].name)
        if not (to_lead := position.points_to_lead()):
            return text("{name} leads", name=name)
        if (needed := max(to_lead, turn.threshold) - points) > 0:
            return text("{points} more to pass {name}", points=needed, name=name)
        if position.fate(replace(turn, points=points, result="bank")) == "wins":
            return text("Enough to win")
        return text("Enough to pass {name}", name=name)
    needed = target - position.side_of(position.thrower).total - points
    if needed > min(WITHIN_A_GOOD_TURN, target // 2):
        return None
    if game.rules.exact:
        return text("Exactly {points} more to win", points=needed) if needed > 0 else None
    if needed > 0:
        return text("{points} more to reach {target}", points=needed, target=target)
    return text("Enough to reach {target}", target=target)


def result(position: Position) -> Text:
    if not position.outcome:
        return text("Unfinished: {name} to throw", name=position.players[position.thrower].name)
    if not (winner := position.winner):
        return text("Nobody wins")
    return text("{name} wins with {total}", name=winner.name, total=winner.total)


def how_it_ended(position: Position) -> Text | None:
    if not position.outcome:
        return None
    winner, reason = position.winner, position.outcome.reason
    level = winner and sum(side.total == winner.total for side in position.sides) > 1
    if level and reason == "final_round":
        return text("Equal totals: whoever got there first wins.")
    return {
        "final_round": text("Highest after the final round."),
        "target": text("First to {target}.", target=position.rules.target),
        "gift": text("A gift landed on the target."),
        "six_ones": text("Six 1s win at once."),
        "last_side": text("The game ended when the others left."),
        "ended_early": text("The game was ended early."),
    }[reason]
