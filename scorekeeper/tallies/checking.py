"""Checking a tally as its table saw it, so that one slip is one finding.

After a slip nobody knows what the table made of it: it may have counted the illegal turn, or gone
on from the wrong sum. So the check follows each such version, and ends on the one with the fewest
findings. It also adds up how surprising the numbers were, by which readings are compared.
"""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from scorekeeper.engine.actions import Play
from scorekeeper.engine.errors import Refusal, Unreadable
from scorekeeper.engine.game import Game, can_follow_the_end, game_over, unfinished
from scorekeeper.engine.notation import LATER_ZILCH, SKIP, ZILCH, Step, Steps, read_steps
from scorekeeper.engine.position import Position
from scorekeeper.engine.prospects import zilch_costs
from scorekeeper.engine.record import Line
from scorekeeper.engine.settings.endings import Ending
from scorekeeper.engine.settings.kinds import STEP
from scorekeeper.engine.stack import Stack
from scorekeeper.engine.wording import Text, quoted, text
from scorekeeper.formats.audit import MAX_FINDINGS, MISMATCH
from scorekeeper.formats.cells import SCORE_WORDS, read_number
from scorekeeper.tallies.dates import is_date
from scorekeeper.tallies.stated import (
    Score,
    Stated,
    StatedChange,
    StatedSum,
    StatedTurn,
    Tally,
    as_written,
    naming,
    rewritten,
)
from scorekeeper.tallies.version import (
    A_SLIP,
    AT_MOST,
    PAST_THE_END,
    Played,
    Version,
    of_a_slip,
    of_a_turn,
)
from scorekeeper.tallies.words import Column

MAX_VERSIONS = 6


def check(tally: Tally, *, give_up: bool = False) -> Version | None:
    """With `give_up`, None as soon as so many sums are wrong that the reading must be."""
    versions = [Version(Position.start(tally.rules, tally.seats))]
    turns = [stated for stated in tally.stated if isinstance(stated, StatedTurn)]
    for count, stated in enumerate(tally.stated, start=1):
        last = bool(turns) and stated is turns[-1]
        versions = _best(after for version in versions for after in _next(version, stated, last))
        if give_up and versions[0].faults > max(12, count / 4) and _only_sums(versions[0]):
            return None
        if versions[0].faults > 2 * MAX_FINDINGS and not _only_sums(versions[0]):
            break
    return versions[0]


def _only_sums(version: Version) -> bool:
    return version.findings is not None and version.findings.top.code == MISMATCH


def _best(versions: Iterable[Version]) -> list[Version]:
    ranked = sorted(versions, key=lambda version: (version.faults, version.surprise))
    if len(ranked) == 1 or ranked[0].faults > MAX_FINDINGS:
        return ranked[:1]
    distinct = {version.outlook: version for version in reversed(ranked)}
    kept = [v for v in ranked if distinct[v.outlook] is v and v.faults <= ranked[0].faults + 1]
    return kept[:MAX_VERSIONS]


def _next(version: Version, stated: Stated, last: bool) -> Iterator[Version]:
    match stated:
        case StatedTurn():
            return _turn(version, stated, last)
        case StatedSum():
            return _sum(version, stated)
        case StatedChange():
            return _change(version, stated)


def _game(position: Position) -> Game:
    return Game((), position, position.begin_turn())


def _change(version: Version, stated: StatedChange) -> Iterator[Version]:
    # After a correction, a leave may fall past the end, where it no longer matters.
    if version.position.outcome and not can_follow_the_end(stated.action):
        yield version
        return
    with naming(stated.place):
        try:
            position = _game(version.position).change(stated.action).position
        except Refusal as refusal:
            yield version.finding(refusal, stated.place)
            return
    yield replace(version, position=position, played=Stack(stated, version.played))


def _turn(version: Version, stated: StatedTurn, last: bool) -> Iterator[Version]:
    position = version.position
    names = [player.name for player in position.players]
    name = as_written(stated.player, names)
    if name is None and (read_number(stated.player) is not None or is_date(stated.player)):
        with naming(stated.place(Column.PLAYER)):
            raise rewritten(stated.player)
    player = None if name is None else names.index(name)
    in_turn = not position.outcome and player == position.thrower
    # A struck-out turn may have been nobody's to take, such as one after an earlier win.
    if stated.result == "struck" and not in_turn:
        yield version
    elif position.outcome:
        yield _past_the_end(version, stated, player)
    elif in_turn:
        version = replace(version, turn=version.turn + 1)
        if stated.listed_after:
            fault = _not_the_thrower(position, stated.listed_after)
            version = version.finding(fault, stated.place(Column.PLAYER))
        yield from _play(version, stated, last)
    else:
        yield from _out_of_turn(replace(version, turn=version.turn + 1), stated, player, last)


def _past_the_end(version: Version, stated: StatedTurn, player: int | None) -> Version:
    carried = player is not None and stated.total == version.position.side_of(player).total
    if stated.points == "skip" or (stated.is_blank and carried):
        return version
    if stated.filler and not isinstance(stated.total, int):
        return version
    if not version.overrun:
        version = replace(version, turn=version.turn + 1, overrun=True)
        version = version.finding(game_over(version.position), stated.place())
    return version.surprised(PAST_THE_END)


def _out_of_turn(
    version: Version, stated: StatedTurn, player: int | None, last: bool
) -> Iterator[Version]:
    """A row too many, or the turns before it are missing."""
    position = version.position
    version = version.finding(
        _not_the_thrower(position, stated.player), stated.place(Column.PLAYER)
    )
    if player is not None and position.players[player].present:
        for step in (SKIP, Step("total")):
            passed, unsure = position, version.unsure
            while not passed.outcome and passed.thrower != player:
                unsure |= {passed.players[passed.thrower].side}
                total = passed.side_of(passed.thrower).total
                passed = _ending(passed, step) if step is SKIP else _banking(passed, total)
            if not passed.outcome:
                yield from _play(replace(version, position=passed, unsure=unsure), stated, last)
    # A row that only repeats an earlier one is the likelier slip.
    yield replace(
        version.surprised(AT_MOST), faults=version.faults + (not _repeats(version, stated))
    )


def _not_the_thrower(position: Position, other: str) -> Refusal:
    thrower = position.players[position.thrower].name
    reason = text("{name} is to throw, not {other}.", name=thrower, other=quoted(other))
    return Refusal("wrong_player", reason)


def _repeats(version: Version, stated: StatedTurn) -> bool:
    before = version.played.top if version.played else None
    return isinstance(before, Played) and replace(before.stated, places=stated.places) == stated


def _play(version: Version, stated: StatedTurn, last: bool) -> Iterator[Version]:
    for total in _stated_totals(stated, version.position.side_of(version.position.thrower).total):
        yield from _play_to(version, stated, total, last)


def _play_to(
    version: Version, stated: StatedTurn, total: int | None, last: bool
) -> Iterator[Version]:
    before = version.position
    player, side = before.thrower, before.players[before.thrower].side

    def having(steps: Steps | None) -> Version:
        unsure = version.unsure if total is None else version.unsure - {side}
        played = Stack(Played(player, steps, stated), version.played)
        return replace(version, played=played, unsure=unsure)

    later = stated.next_total
    if total and later and version.total(side) <= later < total:
        # It may be this total that is too high, rather than the next that is too low.
        words = {"name": before.sides[side].name, "stated": total, "next": later}
        reason = text("The total for {name} cannot be {stated} here, and then {next}.", **words)
        high = having(None).finding(Refusal(MISMATCH, reason), stated.place(), mendable=False)
        unknown = replace(high, position=_banking(before, version.total(side)))
        yield replace(unknown, unsure=high.unsure | {side}).surprised(AT_MOST)
    score = _score(before, stated, total)
    if stated.is_blank and Column.POINTS in stated.places and isinstance(score, int) and score > 0:
        version = version.surprised(A_SLIP)  # there was a cell for the points
    if side in version.unsure and total is not None and stated.is_blank:
        yield from _believed(having(None), total, version.total(side))
        return
    try:
        steps = read_steps(stated.play) or _steps(before, score, stated)
        game = _game(before).play(Play(steps, stated.stakes_dice))
        if game.open_record and not last:
            raise unfinished(game.turn)
    except Refusal as refusal:
        faulty = having(None).finding(refusal, stated.place(), mendable=False)
        yield from _after_a_broken_turn(faulty, stated, score, total)
        return
    if not game.past or not isinstance(line := game.past.top, Line):
        yield having(steps)
        return
    fair = replace(having(steps), position=line.after).surprised(of_a_turn(line.turn.points))
    if total not in (None, line.total):
        assert total is not None
        # The table has found its slip, or nobody can know what the total should be.
        if side in version.unsure or total == line.total - version.drift_of(side):
            yield from _believed(
                having(steps).surprised(of_a_turn(line.turn.points)), total, line.total
            )
            return
    if not (fault := next(_mismatches(version, line, stated, total), None)):
        yield fair
        return
    reason, role, off_by = fault
    found = Refusal(MISMATCH, reason), stated.place(role)
    yield fair.finding(*found).surprised(of_a_slip(off_by))
    faulty = (
        having(steps).finding(*found).surprised(of_a_slip(off_by) + of_a_turn(line.turn.points))
    )
    if total is None:
        total = version.total(side) + (stated.points if isinstance(stated.points, int) else 0)
    yield from _believed(faulty, total, line.total)


def _stated_totals(stated: StatedTurn, before: int) -> list[int | None]:
    """People put a dash in the total column for "no change", and some a 0, which may be true."""
    if not isinstance(stated.total, int):
        return [None]
    if stated.total == 0 and (stated.is_blank or (before and not stated.points)):
        return [None, 0] if before and stated.is_blank else [None]
    return [stated.total]


def _score(position: Position, stated: StatedTurn, total: int | None) -> Score:
    """What the turn came to. From running totals alone, a fall is negative."""
    word = "skip" if stated.result == "struck" else SCORE_WORDS.get(stated.result)
    if stated.points or (stated.points == 0 and not word):
        return stated.points
    change = None if total is None else total - position.side_of(position.thrower).total
    if word and not (change and change > 0):
        return word
    if Column.POINTS in stated.places and not change:
        return "skip"
    if change is None:
        return "skip" if stated.total is None else stated.total
    return change


def _steps(position: Position, score: Score, stated: StatedTurn) -> Steps:
    if score == "over":
        if (room := position.begin_turn().room) is None:
            raise Refusal("bad_total", text("Nobody can go over the target under these rules."))
        if position.rules.ending is Ending.WELFARE:
            with naming(stated.place()):
                raise Unreadable(
                    text("Write the turn's points instead of “over”: they are given away.")
                )
        score = room + STEP
    if score == "skip":
        return (SKIP,)
    if not isinstance(score, int):
        return (_zilch(position, stated, 0),)
    costs = zilch_costs(position)
    if score < 0 and stated.points is None and score not in (-costs.third, costs.penalty):
        side = position.side_of(position.thrower)
        reason = text(
            "The total for {name} cannot fall from {old} to {new}.",
            name=side.name,
            old=side.total,
            new=side.total + score,
        )
        raise Refusal(MISMATCH, reason)
    return (Step("total", points=score) if score > 0 else _zilch(position, stated, score),)


def _zilch(position: Position, stated: StatedTurn, score: int) -> Step:
    """Where one on the first throw costs more, what it cost tells which it was."""
    costs, before = zilch_costs(position), position.side_of(position.thrower).total
    falls = [score, -abs(stated.penalty) if isinstance(stated.penalty, int) else 0]
    falls += [stated.total - before] if isinstance(stated.total, int) else []
    return LATER_ZILCH if costs.blank and costs.penalty not in falls else ZILCH


def _after_a_broken_turn(
    version: Version, stated: StatedTurn, score: Score, total: int | None
) -> Iterator[Version]:
    position = version.position
    side = position.players[position.thrower].side
    before, points = version.total(side), score if isinstance(score, int) else 0
    version = version.surprised(of_a_slip(points) if points < 0 else of_a_turn(points))
    if total is not None:
        yield from _believed(version, total, before)
    elif points:
        yield from _believed(version, before + points, before)
    skipped = replace(version, position=_ending(position, SKIP))
    if stated.is_blank or points % STEP or not points:
        # The cell may be miswritten, and the turn anything.
        version = replace(version, unsure=version.unsure | {side}).surprised(1)
    yield replace(version, position=_ending(position, LATER_ZILCH))
    yield replace(version, position=_banking(position, before))
    yield skipped


def _believed(version: Version, total: int, right: int) -> Iterator[Version]:
    """The thrower's side ends the turn on `total`, by a bank or in spite of a zilch."""
    position = version.position
    side = position.players[position.thrower].side
    ends = [_banking(position, total), _ending(position, LATER_ZILCH).with_side(side, total=total)]
    for after in ends if total > version.total(side) else reversed(ends):
        yield version.believing(after, side, right)


def _ending(position: Position, step: Step) -> Position:
    return position.settle(position.begin_turn().play(step))[0]


def _banking(position: Position, total: int) -> Position:
    """After a bank that brings the thrower's side to `total`, legal or not."""
    points = max(total - position.side_of(position.thrower).total, STEP)
    short = position.with_side(position.players[position.thrower].side, total=total - points)
    steps = (Step("total", points=points),)
    return short.settle(replace(short.begin_turn(), steps=steps, points=points, result="bank"))[0]


def _mismatches(
    version: Version, line: Line, stated: StatedTurn, total: int | None
) -> Iterator[tuple[Text, Column, int]]:
    """Each with its column, and by how much it is off."""
    name, settled = line.after.players[line.player].name, line.settlement
    points, penalty = (0 if isinstance(s, str) else s for s in (stated.points, stated.penalty))
    role = Column.PENALTY
    if points is not None and points < 0:
        points, penalty, role = 0, points, Column.POINTS
    if stated.result in ("bank", "zilch", "skip", "over") and stated.result != line.result:
        words = {"right": quoted(line.result), "stated": quoted(stated.result)}
        yield text("The result is {right}, not {stated}.", **words), Column.RESULT, 0
    if stated.play and points is not None and points != settled.points:
        figures = {"name": name, "right": settled.points, "stated": points}
        reason = text("{name} scores {right} here, not {stated}.", **figures)
        yield reason, Column.POINTS, points - settled.points
    if penalty is not None and -abs(penalty) != settled.penalty:
        figures = {"name": name, "right": settled.penalty, "stated": penalty}
        yield (
            text("The penalty for {name} is {right} here, not {stated}.", **figures),
            role,
            penalty,
        )
    if total is not None and total != line.total:
        side = line.after.players[line.player].side
        yield _wrong_total(version, side, line.total, total), Column.TOTAL, total - line.total


def _sum(version: Version, stated: StatedSum) -> Iterator[Version]:
    position = version.position
    if version.overrun:
        yield version.surprised(A_SLIP)
        return
    if not stated.side:
        yield _everyone_s_sum(version, stated)
        return
    sides = {player.name: player.side for player in position.players}
    sides |= {side.name: index for index, side in enumerate(position.sides)}
    if not (name := as_written(stated.side, list(sides))):
        with naming(stated.place):
            raise Unreadable(text("{name} is not in this game.", name=quoted(stated.side)))
    side = sides[name]
    right = version.total(side)
    if side not in version.unsure and stated.total not in (right, right - version.drift_of(side)):
        fault = Refusal(MISMATCH, _wrong_total(version, side, right, stated.total))
        version = version.finding(fault, stated.place).surprised(of_a_slip(stated.total - right))
        yield version
    version = replace(version, unsure=version.unsure - {side})
    yield version.believing(position.with_side(side, total=stated.total), side, right)


def _everyone_s_sum(version: Version, stated: StatedSum) -> Version:
    right = sum(side.total for side in version.position.sides)
    written, played = 0, version.played
    while played:
        points = played.top.stated.points if isinstance(played.top, Played) else None
        written, played = written + (points if isinstance(points, int) else 0), played.rest
    if stated.total in (right, written) or version.unsure:
        return version
    words = {"name": text("everyone"), "right": right, "stated": stated.total}
    reason = text("The total for {name} is {right}, not {stated}.", **words)
    return version.finding(Refusal(MISMATCH, reason), stated.place)


def _wrong_total(version: Version, side: int, right: int, stated: int) -> Text:
    words = {"name": version.position.sides[side].name, "right": right, "stated": stated}
    if version.drift_of(side):
        return text(
            "Going by the sums above, the total for {name} is {right}, not {stated}.", **words
        )
    return text("The total for {name} is {right}, not {stated}.", **words)
