"""Works out what one stated turn scored, and which steps of the engine give that score."""

from scorekeeper.engine.errors import Refusal, Unreadable
from scorekeeper.engine.notation import LATER_ZILCH, SKIP, ZILCH, Step, Steps
from scorekeeper.engine.position import Position
from scorekeeper.engine.prospects import zilch_costs
from scorekeeper.engine.settings.endings import Ending
from scorekeeper.engine.settings.kinds import STEP
from scorekeeper.engine.wording import text
from scorekeeper.formats.audit import MISMATCH
from scorekeeper.formats.cells import SCORE_WORDS
from scorekeeper.spreadsheets.words import ColumnRole
from scorekeeper.tallies.stated import Score, StatedTurn, at_cell


def stated_totals(stated: StatedTurn, before: int) -> list[int | None]:
    """List what the total cell may mean. A dash means "no change", and so may a 0."""
    if not isinstance(stated.total, int):
        return [None]
    if stated.total == 0 and (stated.is_blank or (before and not stated.points)):
        return [None, 0] if before and stated.is_blank else [None]
    return [stated.total]


def turn_score(position: Position, stated: StatedTurn, total: int | None) -> Score:
    """Work out what the turn scored. If only running totals are given, a fall is negative."""
    word = "skip" if stated.result == "struck" else SCORE_WORDS.get(stated.result)
    if stated.points or (stated.points == 0 and not word):
        return stated.points
    change = None if total is None else total - position.side_of(position.thrower).total
    if word and not (change and change > 0):
        return word
    if ColumnRole.POINTS in stated.places and not change:
        return "skip"
    if change is None:
        return "skip" if stated.total is None else stated.total
    return change


def steps_for(position: Position, score: Score, stated: StatedTurn) -> Steps:
    if score == "over":
        if (room := position.begin_turn().room) is None:
            raise Refusal("bad_total", text("With these rules, nobody can go over the target."))
        if position.rules.ending is Ending.WELFARE:
            with at_cell(stated.place()):
                raise Unreadable(
                    text("Write the points instead of “over”: another player gets them.")
                )
        score = room + STEP
    if score == "skip":
        return (SKIP,)
    if not isinstance(score, int):
        return (_zilch_step(position, stated, 0),)
    costs = zilch_costs(position) if score < 0 and stated.points is None else None
    if costs and score not in (-costs.third, costs.penalty):
        side = position.side_of(position.thrower)
        reason = text(
            "{name}’s total can’t drop from {old} to {new}.",
            name=side.name,
            old=position.rules.scaled(side.total),
            new=position.rules.scaled(side.total + score),
        )
        raise Refusal(MISMATCH, reason)
    return (Step("total", points=score) if score > 0 else _zilch_step(position, stated, score),)


def _zilch_step(position: Position, stated: StatedTurn, score: int) -> Step:
    """Choose between a zilch on the first throw and a later one, by the penalty that was taken."""
    costs, before = zilch_costs(position), position.side_of(position.thrower).total
    falls = [score, -abs(stated.penalty) if isinstance(stated.penalty, int) else 0]
    falls += [stated.total - before] if isinstance(stated.total, int) else []
    return LATER_ZILCH if costs.blank and costs.penalty not in falls else ZILCH
