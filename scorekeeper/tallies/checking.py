"""Plays a tally's turns through the rules, and reports each slip (a scorer's mistake) once.

After a slip, we cannot know how the table went on: it may have counted the illegal turn, or added
to the wrong sum. So the check is a beam search. It follows a `Hypothesis` for each possibility, and
returns the one with the fewest findings.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace

from scorekeeper.engine.actions import Play
from scorekeeper.engine.errors import Refusal, Unreadable
from scorekeeper.engine.game import Game, can_follow_the_end, game_over, unfinished
from scorekeeper.engine.notation import LATER_ZILCH, SKIP, Step, Steps, read_steps
from scorekeeper.engine.position import Position
from scorekeeper.engine.record import Line
from scorekeeper.engine.settings.kinds import STEP
from scorekeeper.engine.stack import Stack, newest_first
from scorekeeper.engine.wording import Text, quoted, text
from scorekeeper.formats.audit import MAX_FINDINGS, MISMATCH, not_the_thrower
from scorekeeper.formats.cells import read_number
from scorekeeper.spreadsheets.dates import is_date
from scorekeeper.spreadsheets.words import ColumnRole
from scorekeeper.tallies.budget import Budget
from scorekeeper.tallies.hypotheses import (
    MAX_SURPRISE,
    PAST_END_SURPRISE,
    SLIP_SURPRISE,
    Hypothesis,
    PlayedTurn,
    slip_surprise,
    turn_surprise,
)
from scorekeeper.tallies.stated import (
    Score,
    Stated,
    StatedChange,
    StatedSum,
    StatedTurn,
    Tally,
    at_cell,
    match_name,
    rewritten_name_error,
)
from scorekeeper.tallies.steps import stated_totals, steps_for, turn_score

MAX_HYPOTHESES = 6
HOPELESSLY_BEHIND = 40.0  # a surprise, about that of four slips
MAX_LIKELY_TURN = 5000  # a larger one is more often a slip of the pen


@dataclass(frozen=True, slots=True)
class Pace:
    """How surprising a reading may get before it has lost to one that is already checked."""

    per_cell: float  # the other reading's average surprise
    lead: float = 0  # how far ahead of that this one starts

    def is_lost(self, surprise: float, cells: int) -> bool:
        return surprise > self.per_cell * cells + self.lead + HOPELESSLY_BEHIND


def check(tally: Tally, budget: Budget, paces: Sequence[Pace] | None) -> Hypothesis | None:
    """Return the best hypothesis.

    With `paces`, return None once the layout must have been misread: it falls behind one of them,
    or very many sums are wrong.
    """
    hypotheses = [Hypothesis(Position.start(tally.rules, tally.seats))]
    turns = [stated for stated in tally.stated if isinstance(stated, StatedTurn)]
    has_dice = any(turn.play for turn in turns)
    for count, stated in enumerate(tally.stated, start=1):
        budget.spend(len(hypotheses), 0 if has_dice else hypotheses[0].turn)
        last = bool(turns) and stated is turns[-1]
        hypotheses = _keep_best(
            after for hypothesis in hypotheses for after in _advance(hypothesis, stated, last)
        )
        best = hypotheses[0]
        misread = best.faults > max(12, count / 4) and _last_is_mismatch(best)
        if paces is not None and (misread or any(p.is_lost(best.surprise, count) for p in paces)):
            return None
        if best.faults > 2 * MAX_FINDINGS and not _last_is_mismatch(best):
            break
    return hypotheses[0]


def _last_is_mismatch(hypothesis: Hypothesis) -> bool:
    return hypothesis.findings is not None and hypothesis.findings.top.code == MISMATCH


def _keep_best(hypotheses: Iterable[Hypothesis]) -> list[Hypothesis]:
    ranked = sorted(hypotheses, key=lambda hypothesis: (hypothesis.faults, hypothesis.surprise))
    if len(ranked) == 1 or ranked[0].faults > MAX_FINDINGS:
        return ranked[:1]
    distinct = {hypothesis.state_key: hypothesis for hypothesis in reversed(ranked)}
    kept = [h for h in ranked if distinct[h.state_key] is h and h.faults <= ranked[0].faults + 1]
    return kept[:MAX_HYPOTHESES]


def _advance(hypothesis: Hypothesis, stated: Stated, last: bool) -> Iterator[Hypothesis]:
    match stated:
        case StatedTurn():
            return _check_turn(hypothesis, stated, last)
        case StatedSum():
            return _check_sum(hypothesis, stated)
        case StatedChange():
            return _check_change(hypothesis, stated)


def _game(position: Position) -> Game:
    return Game((), position, position.begin_turn())


def _check_change(hypothesis: Hypothesis, stated: StatedChange) -> Iterator[Hypothesis]:
    # After a correction, a leave may fall past the end, where it no longer matters.
    if hypothesis.position.outcome and not can_follow_the_end(stated.action):
        yield hypothesis
        return
    hypothesis = replace(hypothesis, player="")
    with at_cell(stated.place):
        try:
            position = _game(hypothesis.position).change(stated.action).position
        except Refusal as refusal:
            yield hypothesis.add_finding(refusal, stated.place)
            return
    yield replace(hypothesis, position=position, played=Stack(stated, hypothesis.played))


def _check_turn(hypothesis: Hypothesis, stated: StatedTurn, last: bool) -> Iterator[Hypothesis]:
    position = hypothesis.position
    names = [player.name for player in position.players]
    name = match_name(stated.player, names)
    if name is None and (read_number(stated.player) is not None or is_date(stated.player)):
        with at_cell(stated.place(ColumnRole.PLAYER)):
            raise rewritten_name_error(stated.player)
    player = None if name is None else names.index(name)
    in_turn = not position.outcome and player == position.thrower
    # A struck-out turn may have been nobody's to take, such as one after an earlier win.
    if (stated.result == "struck" and not in_turn) or (stated.closing and not position.final_round):
        yield hypothesis
        return
    round_now = position.round_of(position.thrower if player is None else player)
    hypothesis = replace(hypothesis, round=round_now, player=name or stated.player)
    if position.outcome:
        yield _past_the_end(hypothesis, stated, player)
    elif in_turn:
        hypothesis = replace(hypothesis, turn=hypothesis.turn + 1)
        if stated.listed_after:
            fault = not_the_thrower(position, stated.listed_after)
            hypothesis = hypothesis.add_finding(fault, stated.place(ColumnRole.PLAYER))
        yield from _play_turn(hypothesis, stated, last)
    else:
        yield from _out_of_turn(replace(hypothesis, turn=hypothesis.turn + 1), stated, player, last)


def _past_the_end(hypothesis: Hypothesis, stated: StatedTurn, player: int | None) -> Hypothesis:
    carried = player is not None and stated.total == hypothesis.position.side_of(player).total
    if stated.points == "skip" or (stated.is_blank and carried):
        return hypothesis
    if stated.filler and not isinstance(stated.total, int):
        return hypothesis
    if not hypothesis.past_end:
        hypothesis = replace(hypothesis, turn=hypothesis.turn + 1, past_end=True)
        hypothesis = hypothesis.add_finding(game_over(hypothesis.position), stated.place())
    return hypothesis.add_surprise(PAST_END_SURPRISE)


def _out_of_turn(
    hypothesis: Hypothesis, stated: StatedTurn, player: int | None, last: bool
) -> Iterator[Hypothesis]:
    """Try both explanations of a wrong player: earlier turns are missing, or this row is extra."""
    position = hypothesis.position
    fault = not_the_thrower(position, stated.player)
    hypothesis = hypothesis.add_finding(fault, stated.place(ColumnRole.PLAYER))
    if player is not None and position.players[player].present:
        for step in (SKIP, Step("total")):
            passed, unsure = position, hypothesis.unsure
            while not passed.outcome and passed.thrower != player:
                unsure |= {passed.own}
                total = passed.side_of(passed.thrower).total
                passed = _end_turn(passed, step) if step is SKIP else _force_bank(passed, total)
            if not passed.outcome:
                caught_up = replace(hypothesis, position=passed, unsure=unsure)
                yield from _play_turn(caught_up, stated, last)
    # A row that only repeats an earlier one is the likelier slip.
    faults = hypothesis.faults + (not _repeats(hypothesis, stated))
    yield replace(hypothesis.add_surprise(MAX_SURPRISE), faults=faults)


def _repeats(hypothesis: Hypothesis, stated: StatedTurn) -> bool:
    before = hypothesis.played.top if hypothesis.played else None
    return isinstance(before, PlayedTurn) and replace(before.stated, places=stated.places) == stated


def _play_turn(hypothesis: Hypothesis, stated: StatedTurn, last: bool) -> Iterator[Hypothesis]:
    position = hypothesis.position
    for total in stated_totals(stated, position.side_of(position.thrower).total):
        yield from _play_to_total(hypothesis, stated, total, last)


def _play_to_total(
    hypothesis: Hypothesis, stated: StatedTurn, total: int | None, last: bool
) -> Iterator[Hypothesis]:
    before = hypothesis.position
    player, side = before.thrower, before.own

    def with_turn(steps: Steps | None) -> Hypothesis:
        unsure = hypothesis.unsure if total is None else hypothesis.unsure - {side}
        played = Stack(PlayedTurn(player, steps, stated), hypothesis.played)
        return replace(hypothesis, played=played, unsure=unsure)

    later = stated.next_total
    if total and later and hypothesis.total(side) <= later < total:
        # It may be this total that is too high, rather than the next that is too low.
        words = hypothesis.figures(before.sides[side].name, stated=total, next=later)
        reason = text("{name}’s total can’t be {stated} here and then {next}.", **words)
        too_high = Refusal(MISMATCH, reason)
        high = with_turn(None).add_finding(too_high, stated.place(), correctable=False)
        unknown = replace(high, position=_force_bank(before, hypothesis.total(side)))
        yield replace(unknown, unsure=high.unsure | {side}).add_surprise(MAX_SURPRISE)
    score = turn_score(before, stated, total)
    scored = isinstance(score, int) and score > 0
    if scored and stated.is_blank and ColumnRole.POINTS in stated.places:
        hypothesis = hypothesis.add_surprise(SLIP_SURPRISE)  # there was a cell for the points
    if side in hypothesis.unsure and total is not None and stated.is_blank:
        yield from _accept_total(with_turn(None), total, hypothesis.total(side))
        return
    try:
        steps = read_steps(stated.play) or steps_for(before, score, stated)
        game = _game(before).play(Play(steps, stated.stakes_dice))
        if game.open_record and not last:
            raise unfinished(game.turn)
    except Refusal as refusal:
        faulty = with_turn(None).add_finding(refusal, stated.place(), correctable=False)
        yield from _after_a_broken_turn(faulty, stated, score, total)
        return
    if not game.past or not isinstance(line := game.past.top, Line):
        yield with_turn(steps)
        return
    surprise = turn_surprise(line.turn.points)
    if line.settlement.points > MAX_LIKELY_TURN and not stated.play:
        points = before.rules.scaled(line.settlement.points)
        reason = text("{points} in one turn is very rare. Is it right?", points=points)
        hypothesis = hypothesis.add_doubt(reason, stated.place())
    legal = replace(with_turn(steps), position=line.after).add_surprise(surprise)
    if total is not None and total != line.total:
        # The table has found its slip, or nobody can know what the total should be.
        slip_found = total == line.total - hypothesis.drift_of(side)
        if slip_found or side in hypothesis.unsure:
            yield from _accept_total(with_turn(steps).add_surprise(surprise), total, line.total)
            return
    if not (fault := next(_mismatches(hypothesis, line, stated, total), None)):
        yield legal
        return
    reason, role, off_by = fault
    found = Refusal(MISMATCH, reason), stated.place(role)
    yield legal.add_finding(*found).add_surprise(slip_surprise(off_by))
    faulty = with_turn(steps).add_finding(*found).add_surprise(slip_surprise(off_by) + surprise)
    if total is None:
        total = hypothesis.total(side) + (stated.points if isinstance(stated.points, int) else 0)
    yield from _accept_total(faulty, total, line.total)


def _after_a_broken_turn(
    hypothesis: Hypothesis, stated: StatedTurn, score: Score, total: int | None
) -> Iterator[Hypothesis]:
    position, side = hypothesis.position, hypothesis.position.own
    before, points = hypothesis.total(side), score if isinstance(score, int) else 0
    surprise = slip_surprise(points) if points < 0 else turn_surprise(points)
    hypothesis = hypothesis.add_surprise(surprise)
    if total is not None:
        yield from _accept_total(hypothesis, total, before)
    elif points:
        yield from _accept_total(hypothesis, before + points, before)
    skipped = replace(hypothesis, position=_end_turn(position, SKIP))
    if stated.is_blank or points % STEP or not points:
        # The cell may be miswritten, and the turn anything.
        hypothesis = replace(hypothesis, unsure=hypothesis.unsure | {side}).add_surprise(1)
    yield replace(hypothesis, position=_end_turn(position, LATER_ZILCH))
    yield replace(hypothesis, position=_force_bank(position, before))
    yield skipped


def _accept_total(hypothesis: Hypothesis, total: int, right: int) -> Iterator[Hypothesis]:
    """Go on with the thrower's side at `total`, reached by a bank or in spite of a zilch."""
    position, side = hypothesis.position, hypothesis.position.own
    zilched = _end_turn(position, LATER_ZILCH).with_side(side, total=total)
    ends = [_force_bank(position, total), zilched]
    for after in ends if total > hypothesis.total(side) else reversed(ends):
        yield hypothesis.continue_from(after, side, right)


def _end_turn(position: Position, step: Step) -> Position:
    return position.settle(position.begin_turn().play(step))[0]


def _force_bank(position: Position, total: int) -> Position:
    """Return the position after a bank that brings the thrower's side to `total`, legal or not."""
    points = max(total - position.side_of(position.thrower).total, STEP)
    short = position.with_side(position.own, total=total - points)
    steps = (Step("total", points=points),)
    return short.settle(replace(short.begin_turn(), steps=steps, points=points, result="bank"))[0]


def _mismatches(
    hypothesis: Hypothesis, line: Line, stated: StatedTurn, total: int | None
) -> Iterator[tuple[Text, ColumnRole, int]]:
    """Yield each stated value that is wrong: the reason, its column, and how far off it is."""
    name, settled = line.after.players[line.player].name, line.settlement
    points, penalty = (0 if isinstance(s, str) else s for s in (stated.points, stated.penalty))
    role = ColumnRole.PENALTY
    if points is not None and points < 0:
        points, penalty, role = 0, points, ColumnRole.POINTS
    if stated.result in ("bank", "zilch", "skip", "over") and stated.result != line.result:
        words = {"right": quoted(line.result), "stated": quoted(stated.result)}
        yield text("The result is {right}, not {stated}.", **words), ColumnRole.RESULT, 0
    if stated.play and points is not None and points != settled.points:
        figures = hypothesis.figures(name, right=settled.points, stated=points)
        reason = text("{name} scores {right} here, not {stated}.", **figures)
        yield reason, ColumnRole.POINTS, points - settled.points
    if penalty is not None and -abs(penalty) != settled.penalty:
        figures = hypothesis.figures(name, right=settled.penalty, stated=penalty)
        reason = text("{name}’s penalty is {right} here, not {stated}.", **figures)
        yield reason, role, penalty
    if total is not None and total != line.total:
        side = line.after.players[line.player].side
        reason = _wrong_total(hypothesis, side, line.total, total)
        yield reason, ColumnRole.TOTAL, total - line.total


def _check_sum(hypothesis: Hypothesis, stated: StatedSum) -> Iterator[Hypothesis]:
    position, hypothesis = hypothesis.position, replace(hypothesis, round=None, player=stated.side)
    if hypothesis.past_end:
        # It cannot be checked, so it is no likelier to be a sum than one more turn.
        yield hypothesis.add_surprise(PAST_END_SURPRISE)
        return
    if not stated.side:
        yield _check_grand_total(hypothesis, stated)
        return
    sides = {player.name: player.side for player in position.players}
    sides |= {side.name: index for index, side in enumerate(position.sides)}
    if not (name := match_name(stated.side, list(sides))):
        with at_cell(stated.place):
            raise Unreadable(text("{name} isn’t in this game.", name=quoted(stated.side)))
    side = sides[name]
    right = hypothesis.total(side)
    without_slips = right - hypothesis.drift_of(side)
    if side not in hypothesis.unsure and stated.total not in (right, without_slips):
        if stated.unlabelled and stated.total == _written(hypothesis, stated.side):
            words = hypothesis.figures(name, right=right, stated=stated.total)
            reason = text(
                "The column adds up to {stated}, but with these rules {name} has {right}.", **words
            )
            yield hypothesis.add_doubt(reason, stated.place)
            return
        fault = Refusal(MISMATCH, _wrong_total(hypothesis, side, right, stated.total))
        hypothesis = hypothesis.add_finding(fault, stated.place)
        hypothesis = hypothesis.add_surprise(slip_surprise(stated.total - right))
        yield hypothesis
    hypothesis = replace(hypothesis, unsure=hypothesis.unsure - {side})
    yield hypothesis.continue_from(position.with_side(side, total=stated.total), side, right)


def _check_grand_total(hypothesis: Hypothesis, stated: StatedSum) -> Hypothesis:
    right = sum(side.total for side in hypothesis.position.sides)
    if stated.total in (right, _written(hypothesis)) or hypothesis.unsure:
        return hypothesis
    words = hypothesis.figures(text("everyone"), right=right, stated=stated.total)
    reason = text("{name}’s total is {right}, not {stated}.", **words)
    return hypothesis.add_finding(Refusal(MISMATCH, reason), stated.place)


def _written(hypothesis: Hypothesis, player: str = "") -> int:
    """Add up a player's points, or everyone's, as written: without what the rules take away."""
    turns = (one.stated for one in newest_first(hypothesis.played) if isinstance(one, PlayedTurn))
    return sum(t.points for t in turns if isinstance(t.points, int) and player in ("", t.player))


def _wrong_total(hypothesis: Hypothesis, side: int, right: int, stated: int) -> Text:
    words = hypothesis.figures(hypothesis.position.sides[side].name, right=right, stated=stated)
    if hypothesis.drift_of(side):
        return text("Adding up from the totals above, {name} has {right}, not {stated}.", **words)
    return text("{name}’s total is {right}, not {stated}.", **words)
