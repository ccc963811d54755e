"""One-line descriptions of entries, corrections and results."""

from collections.abc import Iterable
from typing import assert_never

from scorekeeper.engine.actions import (
    Adjust,
    ChangeRules,
    ComeBack,
    Correct,
    EndEarly,
    FinishRound,
    Insert,
    Join,
    Leave,
    LetStand,
    Play,
    Redo,
    Remove,
    Rename,
    RenameTeam,
    Reseat,
    SetDate,
    SetResult,
    TableChange,
    Undo,
)
from scorekeeper.engine.dice import spaced
from scorekeeper.engine.history import Done, History
from scorekeeper.engine.notation import Step, Steps
from scorekeeper.engine.position import Position
from scorekeeper.engine.record import Amendment, Change, Line
from scorekeeper.engine.rules import Rules, differing, nearest_preset
from scorekeeper.engine.wording import (
    Day,
    Joined,
    Text,
    joined,
    listed,
    number,
    shortened,
    signed,
    text,
)
from scorekeeper.explain.settings import differences, in_full, value_label

MAX_SHORT_NAME_LENGTH = 16


def short(name: str) -> str:
    return shortened(name.strip(), MAX_SHORT_NAME_LENGTH)


def latest(history: History) -> Text | None:
    """Describe the last entry, such as "Åsa +700"."""
    action = history.log.top.action if history.log else None
    if isinstance(action, Undo) and history.undone:
        return text("Undone: {what}", what=name_entry(history.undone.top))
    if isinstance(action, Redo) and history.done:
        return text("Redone: {what}", what=name_entry(history.done.top))
    return describe_entry(history.done.top) if history.done else None


def undo_label(done: Done) -> Text:
    """Label the button that undoes an entry: "Undo Mum’s zilch"."""
    return text("Undo {what}", what=name_entry(done))


def name_entry(done: Done) -> Text:
    """Name an entry, for use inside a sentence: "Mum’s zilch"."""
    game = done.after
    if not isinstance(done.entry.action, Play):
        return text("“{what}”", what=describe_entry(done))
    if game.open_record or not game.past or not isinstance(line := game.past.top, Line):
        return text("{name}’s last throw", name=short(game.turn.name))
    name = short(game.name(line.player))
    if line.result == "bank":
        points = game.rules.scaled(line.settlement.points)
        return text("{name}’s {points}", name=name, points=points)
    if line.result == "zilch":
        return text("{name}’s zilch", name=name)
    return text("{name}’s last turn", name=name)


def describe_entry(done: Done) -> Text:
    action, game = done.entry.action, done.after
    match action:
        case Play():
            if not game.open_record and game.past and isinstance(game.past.top, Line):
                return turn_result(game.past.top)
            name, throws = short(game.turn.name), game.turn.throws
            if throws and (keep := throws[-1].keep):
                return text("{name} keeps {points}", name=name, points=keep.scaled_points)
            if game.turn.bonus:
                return text("{name} goes for high stakes", name=name)
            return text("{name} has thrown", name=name)
        case Rename(player, name):
            return text("{old} is now {new}", old=short(done.before.name(player)), new=short(name))
        case RenameTeam(side, name):
            old = short(done.before.position.sides[side].name)
            return text("{old} is now {new}", old=old, new=short(name))
        case ChangeRules():
            return text("The rules were changed")
    if isinstance(action, TableChange) and game.past and isinstance(game.past.top, Change):
        return table_change(game.past.top, game.position)
    assert game.amendments
    return amendment(game.amendments.top, game.position)


def turn_result(line: Line) -> Text:
    name, settled = short(line.after.players[line.player].name), line.settlement
    points, penalty = map(line.turn.rules.scaled, (settled.points, settled.penalty))
    if line.result == "bank":
        what = text("{name} +{points}", name=name, points=points)
    elif line.result == "skip":
        what = text("{name} skips", name=name)
    elif settled.third:
        what = text("{name}: third zilch, {penalty}", name=name, penalty=penalty)
    elif settled.blank:
        what = text("{name}: zilch, {penalty}", name=name, penalty=penalty)
    elif line.result == "over":
        what = text("{name} goes over", name=name)
    else:
        what = text("{name}: zilch", name=name)
    detail = to_others(line)
    return text("{what}: {detail}", what=what, detail=detail) if detail else what


def steps_in_words(steps: Steps, rules: Rules) -> str:
    """Describe a turn as it was played: "kept 1 5 5 5, kept 1, banked"."""
    return ", ".join(str(_step_in_words(step, rules)) for step in steps)


def _step_in_words(step: Step, rules: Rules) -> Text:
    match step.kind:
        case "keep" if step.throw:
            dice = {"throw": spaced(step.throw), "dice": spaced(step.keep)}
            return text("threw {throw} and kept {dice}", **dice)
        case "keep":
            return text("kept {dice}", dice=spaced(step.keep))
        case "throw":
            return text("threw {dice}", dice=spaced(step.throw))
        case "total":
            return text("typed {points}", points=rules.scaled(step.points))
        case "bank":
            return text("banked")
        case "zilch" | "later_zilch":
            return text("zilch")
        case "skip":
            return text("skipped")
        case "stakes":
            return text("high stakes")


def to_others(line: Line) -> Text | Joined | None:
    """Describe what a turn did to other sides: a gift, or bumps."""
    sides, scaled = line.after.sides, line.turn.rules.scaled
    if gift := line.settlement.gift:
        name, points = sides[gift.side].name, scaled(gift.points)
        if gift.lost:
            return text("{points} is too much for {name}", name=name, points=points)
        return text("{name} gets {points}", name=name, points=points)
    bumps = [
        text("{name} is bumped, {by}", name=short(sides[bump.side].name), by=-scaled(bump.points))
        for bump in line.settlement.bumps
    ]
    return joined(", ", bumps) if bumps else None


def table_change(change: Change, position: Position) -> Text:
    what = _what_changed(change, position)
    if change.struck:
        return text("{what}, struck out. {reason}", what=what, reason=change.struck.reason)
    return what


def _what_changed(change: Change, position: Position) -> Text:
    match change.action:
        case Join(name):
            return text("{name} joins", name=short(name))
        case Leave(player):
            return text("{name} leaves", name=short(position.players[player].name))
        case ComeBack(player):
            return text("{name} comes back", name=short(position.players[player].name))
        case EndEarly():
            return text("The game was ended early")
        case SetResult():
            return text("Only the final totals were written down")
        case FinishRound(gong):
            last = change.after.round_of(change.after.thrower)
            if gong:
                return text("Last round called: round {round}", round=last)
            return text("The game ends after round {round}", round=last)
        case Adjust(side, points):
            by = signed(position.rules.scaled(points if change.struck else change.points))
            return text(
                "{name}’s score is adjusted by {by}", name=short(position.sides[side].name), by=by
            )
        case Reseat(order):
            names = ", ".join(short(position.players[player].name) for player in order)
            return text("New order: {names}", names=names)
        case SetDate(date):
            return text("Date changed to {date}", date=Day(date))
        case unknown:
            assert_never(unknown)


def result_word(result: str, points: int) -> Text | str:
    """Describe a turn in one word or number, for a cell on the sheet. `points` are the table's."""
    words = {
        "zilch": text("zilch"),
        "skip": text("skip"),
        "over": text("over"),
        "struck": text("struck out"),
    }
    return words.get(result) or number(points)


def amendment(change: Amendment, position: Position, line: Line | None = None) -> Text:
    """Describe a correction. `line` is its turn now, which a later correction may have moved."""
    if change.old_rules or change.player is None:
        assert isinstance(change.action, ChangeRules)
        assert change.old_rules
        both = both_rules(change.old_rules, change.action.rules)
        return text("Rules changed to {new} (was {old})", **both)
    in_round, player = (line.round, line.player) if line else (change.round, change.player)
    turn = text("Round {round}, {name}", round=in_round, name=position.players[player].name)
    old = result_word(change.old_result, position.rules.scaled(change.old_points))
    return {
        LetStand: text("{turn}: disputed, but {old} stands", turn=turn, old=old),
        Correct: text("{turn}: edited, was {old}", turn=turn, old=old),
        Insert: text("{turn}: added later", turn=turn),
        Remove: text("{turn}: removed, was {old}", turn=turn, old=old),
    }[type(change.action)]


def both_rules(old: Rules, new: Rules) -> dict[str, Joined]:
    """Describe the old and the new rules, for a sentence that compares them."""
    if nearest_preset(old)[0] != nearest_preset(new)[0]:
        return {"old": in_full(old), "new": in_full(new)}
    was = differing(old, new)
    olds: Iterable[object] = (
        [value_label(*one, old) for one in was.items()] if len(was) == 1 else differences(old, new)
    )
    return {"old": joined(", ", olds), "new": joined(", ", differences(new, old))}


def heading(position: Position) -> Text:
    """Head a score sheet: with the result, once there is one."""
    return result(position) if position.outcome else text("Score sheet")


def result(position: Position) -> Text:
    if not position.outcome:
        return text("Still playing: {name}’s turn", name=position.players[position.thrower].name)
    if not (winners := position.winners):
        return text("Nobody wins")
    total = position.rules.scaled(winners[0].total)
    words = {"name": listed(side.name for side in winners), "total": total}
    if position.alone:
        return text("{name} finishes with {total}", **words)
    if winners[1:]:
        return text("{name} share the win with {total}", **words)
    return text("{name} wins with {total}", **words)


def how_it_ended(position: Position) -> Text | None:
    if not position.outcome:
        return None
    match position.outcome.reason:
        case "final_round":
            return _after_the_final_round(position)
        case "target":
            return text("First to {target}.", target=position.rules.scaled(position.rules.target))
        case "gift":
            return text("The points given away were just enough to win.")
        case "six_ones":
            return text("Six 1s win the game.")
        case "winning_keep":
            return text("Those dice win the game.")
        case "last_side":
            return text("Everyone else left the game.")
        case "ended_early":
            return text("The game was ended early.")
        case "result_only":
            return text("Only the final totals were written down, so they are not checked.")
        case unknown:
            assert_never(unknown)


def _after_the_final_round(position: Position) -> Text:
    if position.alone:
        return text("A game on your own doesn’t count as a win.")
    best = [side.total for side in position.winners[:1]]
    level = sum([position.sides[side].total] == best for side in position.contenders()) > 1
    if not level or position.rules.ties == "shared":
        return text("Most points after the final round.")
    if position.rules.ties == "first":
        return text("It’s a tie, so whoever got there first wins.")
    return text("It’s a tie, so whoever got there last wins.")
