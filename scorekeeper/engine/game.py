"""A game: its finished turns, the turn under way, and the checks on what is entered next."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from scorekeeper.engine.actions import Adjust, Join, Play, Rename, Renaming, SetDate, TableChange
from scorekeeper.engine.changes import (
    apply_change,
    checked_change,
    known_player,
    known_side,
    out_of_place,
)
from scorekeeper.engine.errors import Refusal, Unreadable
from scorekeeper.engine.notation import STAKES
from scorekeeper.engine.players import Seat, read_name
from scorekeeper.engine.position import Position
from scorekeeper.engine.record import Amendment, Change, Line, TurnRecord
from scorekeeper.engine.rules import Rules
from scorekeeper.engine.stack import Stack, newest_first, oldest_first
from scorekeeper.engine.turn import Turn
from scorekeeper.engine.wording import listed, text

MAX_TURNS = 5000


@dataclass(frozen=True, slots=True, eq=False)
class Game:
    seats: tuple[Seat, ...]  # the players at the start
    position: Position
    turn: Turn  # under way, or about to begin; meaningless once the game is over
    open_record: TurnRecord | None = None  # what has been entered for `turn`
    past: Stack[Line | Change] | None = None
    amendments: Stack[Amendment] | None = None

    @classmethod
    def start(cls, rules: Rules, seats: Sequence[Seat]) -> "Game":
        position = Position.start(rules, seats)
        return cls(tuple(seats), position, position.begin_turn())

    @property
    def rules(self) -> Rules:
        return self.position.rules

    @property
    def over(self) -> bool:
        return self.position.outcome is not None

    def events(self) -> list[Line | Change]:
        return list(map(self.as_named_now, oldest_first(self.past)))

    def as_named_now(self, event: Line | Change) -> Line | Change:
        """Return `event` with the players' current names.

        A rename does not rewrite `past`, so that it costs the same however long the game is.
        """
        after = event.after.named_as(self.position)
        if after is event.after:
            return event
        if isinstance(event, Change):
            action = event.action
            if isinstance(action, Join):
                seat = after.seat_of(len(after.players) - 1)
                action = replace(action, name=seat.name, team=seat.team)
            return replace(event, action=action, after=after)
        before, struck = event.before.named_as(after), event.struck
        if event.out_of_turn:
            struck = no_turn_for(event.player, before)
        elif struck and isinstance(again := replayed(before, event.record), Refusal):
            struck = again
        turn = replace(event.turn, name=before.players[before.thrower].name)
        return replace(event, turn=turn, before=before, after=after, struck=struck)

    @property
    def line_just_ended(self) -> Line | None:
        """The last turn, if nothing has happened since."""
        last = self.past.top if self.past and not self.open_record else None
        return last if isinstance(last, Line) else None

    def lines(self) -> list[Line]:
        return [event for event in self.events() if isinstance(event, Line)]

    def line(self, number: int) -> Line:
        if not 1 <= number <= self.position.turns:
            raise Refusal(
                "no_such_turn", text("There’s no turn {number} on the score sheet.", number=number)
            )
        lines = (event for event in newest_first(self.past) if isinstance(event, Line))
        line = self.as_named_now(next(line for line in lines if line.number == number))
        assert isinstance(line, Line)
        return line

    def number_of(self, origin: int) -> int | None:
        """Return the number of the turn that revision `origin` began, if it is still there."""
        lines = (event for event in newest_first(self.past) if isinstance(event, Line))
        return next((line.number for line in lines if line.record.origin == origin), None)

    def placed(self, action: Play) -> Play:
        """Return `action` with its player, turn and step. Refuse it if it names other ones."""
        self.check_unfinished()
        player, turn = self.position.thrower, self.position.turns + 1
        step = len(self.turn.without_waiting_throw().steps) + 1
        if action.player not in (None, player):
            other = self.name(known_player(self.position, action.player))
            reason = text("It’s {name}’s turn, not {other}’s.", name=self.turn.name, other=other)
            raise Refusal("wrong_player", reason)
        if action.turn not in (None, turn) or action.step not in (None, step):
            raise Refusal("wrong_place", text("The game has moved on since then."))
        return Play(action.play, action.stakes_dice, player, turn, step, action.camera)

    def play(self, action: Play, at: str | None = None, revision: int = 0) -> "Game":
        """Add the steps of a `placed` play. They replace a throw that is waiting for its keep."""
        self.check_turn_limit()
        if not action.play:
            raise Refusal("bad_notation", text("Add some dice or points first."))
        turn = self.turn.without_waiting_throw()
        if action.stakes_dice and not turn.steps:
            turn = self.position.begin_turn(action.stakes_dice)
        turn = turn.play_all(action.play)
        record = self.open_record or TurnRecord(self.position.thrower, (), origin=revision)
        return self.with_turn(with_steps(record, turn, at), turn)

    def with_turn(self, record: TurnRecord, turn: Turn, struck: Refusal | None = None) -> "Game":
        """Return the game with `turn` as the thrower's turn, without checking it."""
        if not turn.result:
            return replace(self, turn=turn, open_record=record)
        before = self.position
        after, settlement = before.settle(turn)
        line = Line(record, before.thrower, turn, settlement, before, after, struck)
        return self.with_event(line)

    def with_event(self, event: Line | Change) -> "Game":
        after, past = event.after, Stack(event, self.past)
        return Game(self.seats, after, after.begin_turn(), None, past, self.amendments)

    def rename(self, action: Renaming) -> "Game":
        position = self.position
        if isinstance(action, Rename):
            old = self.name(known_player(position, action.player))
            new = read_name(action.name, (p.name for p in position.players if p.name != old))
            position = position.with_name(action.player, new)
        elif position.teams:
            old = position.sides[known_side(position, action.side)].name
            new = read_name(action.name, (side.name for side in position.sides if side.name != old))
            position = position.with_side(action.side, name=new)
        else:
            raise Unreadable(text("This game has no teams."))
        return replace(
            self,
            seats=tuple(map(position.seat_of, range(len(self.seats)))),
            position=position,
            turn=replace(self.turn, name=position.players[position.thrower].name),
        )

    def change(self, action: TableChange, at: str | None = None) -> "Game":
        if not can_follow_the_end(action):
            self.check_unfinished()
        return self.with_change(checked_change(self.position, self.turn, action), at)

    def with_change(self, action: TableChange, at: str | None) -> "Game":
        """Apply a change that was checked when entered. Strike it out if it no longer fits."""
        before = self.position
        struck = out_of_place(before, action)
        after, points = before if struck else apply_change(before, action), 0
        if isinstance(action, Adjust):
            points = after.sides[action.side].total - before.sides[action.side].total
        game = self.with_event(Change(action, at, after, points, struck))
        if after.outcome or after.thrower != before.thrower or game.turn.room != self.turn.room:
            return game
        turn = replace(self.turn, pit_points=game.turn.pit_points)
        return replace(game, turn=turn, open_record=self.open_record)

    def name(self, player: int) -> str:
        return self.position.players[player].name

    def check_unfinished(self) -> None:
        if self.over:
            raise game_over(self.position)

    def check_turn_limit(self) -> None:
        if self.position.turns >= MAX_TURNS:
            reason = text(
                "A game can have up to {most} turns. End it from the menu.", most=MAX_TURNS
            )
            raise Refusal("too_long", reason)


def can_follow_the_end(action: TableChange) -> bool:
    return isinstance(action, SetDate) or (isinstance(action, Join) and action.late)


def with_steps(record: TurnRecord, turn: Turn, at: str | None) -> TurnRecord:
    """Return `record` with the steps of `turn`."""
    taken = turn.offer.dice if turn.offer and turn.steps[0] == STAKES else 0
    return TurnRecord(record.player, turn.steps, at, taken, False, record.amendments, record.origin)


def replayed(position: Position, record: TurnRecord, *, may_resume: bool = False) -> Turn | Refusal:
    """Replay a recorded turn in `position`. Return the turn, or why it is no longer legal."""
    turn = position.begin_turn(record.stakes_dice)
    try:
        for step in record.steps:
            # A keep that now reaches an exact target ends the turn there.
            if not turn.result:
                turn = turn.play(step)
    except Refusal as refusal:
        return Refusal(refusal.code, refusal.reason)  # a copy, to drop the traceback
    return turn if turn.result or may_resume else unfinished(turn)


def no_turn_for(player: int, position: Position) -> Refusal:
    if position.outcome:
        return game_over(position)
    reason = text("It isn’t {name}’s turn here.", name=position.players[player].name)
    return Refusal("wrong_player", reason)


def game_over(position: Position) -> Refusal:
    if position.wins:
        reason = text("The game is over: {name} won.", name=listed(position.wins))
        return Refusal("game_over", reason)
    return Refusal("game_over", text("The game is over."))


def unfinished(turn: Turn) -> Refusal:
    reason = text(
        "{name}’s turn stops at {points}. It needs to end with a bank or a zilch.",
        name=turn.name,
        points=turn.rules.scaled(turn.points),
    )
    return Refusal("turn_unfinished", reason)
