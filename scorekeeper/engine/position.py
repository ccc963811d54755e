"""Where a game stands between turns: totals, seating, whose turn it is, and how it ends."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import dropwhile
from typing import Any, Literal, assert_never

from scorekeeper.engine.players import Seat, name_key
from scorekeeper.engine.rules import Rules
from scorekeeper.engine.scoring import SIX_ONES
from scorekeeper.engine.settings.endings import Ending, FinalRound
from scorekeeper.engine.settlement import Settlement, settle_turn
from scorekeeper.engine.sides import Player, Side, replace_at
from scorekeeper.engine.turn import Offer, Turn

Reason = Literal[
    "final_round",
    "target",
    "gift",
    "six_ones",
    "winning_keep",
    "last_side",
    "ended_early",
    "result_only",
]
Seats = tuple[int, ...]


@dataclass(frozen=True, slots=True)
class Outcome:
    winners: tuple[int, ...]  # sides, in seating order; none if nothing tells the best apart
    reason: Reason


@dataclass(frozen=True, slots=True)
class Position:
    """The state of a game between turns.

    A side owns a total: it is one player, or a team. Players and sides are identified by their
    index, which never changes. `seating` gives their order.
    """

    rules: Rules
    teams: bool
    players: tuple[Player, ...] = ()
    sides: tuple[Side, ...] = ()
    seating: Seats = ()
    thrower: int = 0
    last_thrower: int | None = None  # None if the next turn begins a round, whatever its seat
    last_round: int = 0
    turns: int = 0
    last_bank: int = 0  # what the previous turn banked; `dice_left` is what it left over
    dice_left: int = 0
    final_seats: Seats | None = None  # in the final round, who throws after the thrower
    closing: bool = False  # no bank can extend the final round
    # After a reseating in a game of rounds: who is still to throw in this round.
    round_left: Seats | None = None
    outcome: Outcome | None = None
    date: str = ""  # if the players have set one

    @classmethod
    def start(cls, rules: Rules, seats: Sequence[Seat]) -> "Position":
        position = cls(rules, teams=bool(seats[0].team))
        for index, seat in enumerate(seats):
            position = position.joined(seat, index)
        return position

    @property
    def final_round(self) -> bool:
        return self.final_seats is not None and not self.outcome

    @property
    def may_restart(self) -> bool:
        """Whether beating the leader now would give everyone another turn."""
        return self.final_round and not self.closing and self.rules.ending is Ending.UNTIL_UNBEATEN

    @property
    def may_bump(self) -> bool:
        """Whether a bank now would bump a side whose total it lands on."""
        return bool(self.rules.bump) and (self.rules.final_round_bump or not self.final_round)

    @property
    def seats_are_fixed(self) -> bool:
        """Whether a final round forbids joining and reseating.

        In a game of rounds, that starts only with the last round's first turn.
        """
        return self.final_round and not self._last_round_is_next

    @property
    def is_unchecked(self) -> bool:
        """Whether the game has only final totals, which no rule has checked."""
        return self.outcome is not None and self.outcome.reason == "result_only"

    @property
    def alone(self) -> bool:
        return len(self.sides) == 1

    @property
    def own(self) -> int:
        """The thrower's side."""
        return self.players[self.thrower].side

    @property
    def winners(self) -> list[Side]:
        return [self.sides[side] for side in self.outcome.winners] if self.outcome else []

    @property
    def wins(self) -> list[str]:
        """The names of the winning sides. Playing alone gives no win."""
        return [] if self.alone else [side.name for side in self.winners]

    def side_of(self, player: int) -> Side:
        return self.sides[self.players[player].side]

    def seat_of(self, player: int) -> Seat:
        return Seat(self.players[player].name, self.side_of(player).name if self.teams else "")

    def round_of(self, player: int) -> int:
        """Return the round that a turn by `player` would now belong to."""
        if self.last_thrower is None:
            return self.last_round + 1
        if self.round_left is not None:
            return self.last_round + bool(self.outcome or player != self.thrower)
        seat = self.seating.index
        return self.last_round + (seat(player) <= seat(self.last_thrower))

    def seats_after(self, player: int) -> Seats:
        """Return everyone in seating order, starting after `player` and ending with them."""
        seat = self.seating.index(player) + 1
        return self.seating[seat:] + self.seating[:seat]

    def present_seats(self) -> tuple[Seat, ...]:
        return tuple(self.seat_of(p) for p in self.seating if self.players[p].present)

    def rematch_seats(self) -> tuple[Seat, ...]:
        """Return the seats for a rematch: the players still present, with the second seat first."""
        order = self.seats_after(self.seating[0])
        if len(self.present_sides()) > 1:
            order = tuple(player for player in order if self.players[player].present)
        return tuple(map(self.seat_of, order))

    def present_sides(self) -> set[int]:
        return {player.side for player in self.players if player.present}

    def seated_sides(self) -> list[int]:
        return list(dict.fromkeys(self.players[player].side for player in self.seating))

    def has_turns_left(self, player: int) -> bool:
        """Return False if `player` has left, or their side has landed on an exact target."""
        landed = self.final_round and self.rules.room(self.side_of(player).total) == 0
        return self.players[player].present and not landed

    def rank(self, side: int) -> tuple[int, float]:
        """Return a sort key that puts the best side first."""
        earlier_is_better = {"first": 1, "last": -1, "shared": 0}[self.rules.ties]
        return -self.sides[side].total, self.sides[side].since * earlier_is_better

    def contenders(self) -> list[int]:
        """Return the sides that can still win, the leader first."""
        present = self.present_sides()
        able = [i for i, side in enumerate(self.sides) if i in present or side.finished]
        return sorted(able, key=self.rank)

    def leaders(self) -> tuple[int, ...]:
        """Return the sides that would win if the game stopped here."""
        contenders = self.contenders()
        best = [side for side in contenders if self.rank(side) == self.rank(contenders[0])]
        if best[1:] and not (self.rules.ties == "shared" and self.sides[best[0]].total):
            return ()
        return tuple(side for side in self.seated_sides() if side in best)

    def standings(self) -> list[int]:
        """Return every side, the winners first."""
        winners = self.outcome.winners if self.outcome else ()
        return sorted(range(len(self.sides)), key=lambda s: (s not in winners, self.rank(s)))

    def begin_turn(self, stakes_dice: int = 0) -> Turn:
        """Return the thrower's turn before its first step.

        `stakes_dice` replays a high-stakes offer that was taken. It holds while the previous turn
        is a bank, even if a correction has changed the dice that it left.
        """
        rules, side = self.rules, self.side_of(self.thrower)
        dice = stakes_dice or self.dice_left
        offer = Offer.from_last_bank(rules, self.last_bank, dice, opened=side.opened)
        name, room = self.players[self.thrower].name, rules.room(side.total)
        return Turn(rules, name, rules.dice, side.opened, room, offer, rules.pit_points(side.total))

    def settle(self, turn: Turn) -> tuple["Position", Settlement]:
        """Put the thrower's finished turn on the totals and pass the dice on."""
        player, when = self.players[self.thrower], self.turns + 1
        rivals = self._present_rivals()
        settlement, sides, zilches = settle_turn(
            turn,
            player,
            self.sides,
            when,
            rivals,
            may_restart=self.may_restart,
            may_bump=self.may_bump,
        )
        after = replace(
            self.noting_turn_by(self.thrower),
            players=replace_at(self.players, self.thrower, replace(player, zilches=zilches)),
            sides=sides,
            last_bank=settlement.points,
            dice_left=0 if turn.typed else turn.hand,
        )
        return after._after_turn(turn, settlement), settlement

    def noting_turn_by(self, player: int) -> "Position":
        """Count a line on the sheet, without touching a total or passing the dice."""
        return replace(
            self, last_thrower=player, last_round=self.round_of(player), turns=self.turns + 1
        )

    def joined(self, seat: Seat, index: int) -> "Position":
        sides, side_name = self.sides, seat.team or seat.name
        keys = [name_key(side.name) for side in sides]
        side = keys.index(name_key(side_name)) if name_key(side_name) in keys else len(sides)
        if side == len(sides):
            sides += (Side(side_name, opened=not self.rules.opening, since=self.turns),)
        return replace(
            self,
            sides=sides,
            players=(*self.players, Player(seat.name, side)),
            seating=(*self.seating[:index], len(self.players), *self.seating[index:]),
        )._counting_rounds()

    def reseated(self, order: Seats) -> "Position":
        """Apply a new seating order. In a game of rounds, nobody gains or loses a turn by it."""
        after, left = replace(self, seating=order), self.rest_of_round()
        if not self.turns:
            first = next(filter(self.has_turns_left, order))
            return replace(after, thrower=first)._counting_rounds()
        if self.round_left is not None or set(after.rest_of_round()) != set(left):
            if self.rules.rounds:
                follow = tuple(p for p in after.seats_after(self.thrower) if p in left)
                after = replace(after, round_left=follow)
            if not self.rules.rounds or self.round_of(self.thrower) > self.last_round:
                after = replace(after, last_thrower=None)
        return after._counting_rounds()

    def with_name(self, player: int, name: str) -> "Position":
        own = self.players[player]
        after = replace(self, players=replace_at(self.players, player, replace(own, name=name)))
        return after if self.teams else after.with_side(own.side, name=name)

    def with_side(self, side: int, **changes: Any) -> "Position":
        changed = replace(self.sides[side], **changes)
        return replace(self, sides=replace_at(self.sides, side, changed))

    def named_as(self, later: "Position") -> "Position":
        """Return this position with the names that players and teams have in `later`."""
        position = self
        for player, own in enumerate(self.players):
            if own.name != later.players[player].name:
                position = position.with_name(player, later.players[player].name)
        for side, team in enumerate(self.sides if self.teams else ()):
            if team.name != later.sides[side].name:
                position = position.with_side(side, name=later.sides[side].name)
        return position

    def with_presence(self, player: int, present: bool) -> "Position":
        players = replace_at(self.players, player, replace(self.players[player], present=present))
        after = replace(self, players=players)
        if present or self.outcome:
            return after
        if len(after.present_sides()) < 2:
            return after.ended("last_side")
        return after._next_thrower() if player == self.thrower else after

    def closing_round(self) -> "Position":
        """Make the round under way the last one."""
        seats = self.rest_of_round()
        to_come = {self.players[p].side for p in (self.thrower, *seats) if self.has_turns_left(p)}
        done = self.present_sides() - to_come
        sides = tuple(replace(side, finished=i in done) for i, side in enumerate(self.sides))
        return replace(self, sides=sides, final_seats=seats, closing=True)

    def ended(self, reason: Reason) -> "Position":
        """Stop the game; the leader wins."""
        return self if self.outcome else replace(self, outcome=Outcome(self.leaders(), reason))

    @property
    def _last_round_is_next(self) -> bool:
        return self.last_round < self.rules.rounds <= self.round_of(self.thrower)

    def _counting_rounds(self) -> "Position":
        """Start the final round if a game of rounds has reached its last."""
        rounds = self.rules.rounds
        due = rounds and self.round_of(self.thrower) >= rounds
        return self.closing_round() if due and not (self.outcome or self.seats_are_fixed) else self

    def rest_of_round(self) -> Seats:
        if self.round_left is not None:
            return self.round_left
        return self.seating[self.seating.index(self.thrower) + 1 :]

    def _present_rivals(self) -> Iterator[int]:
        """Yield the side of each opponent at the table, from the next seat on."""
        for player in (self.players[seat] for seat in self.seats_after(self.thrower)):
            if player.present and player.side != self.own:
                yield player.side

    def _after_turn(self, turn: Turn, settlement: Settlement) -> "Position":
        rules, own, gift = self.rules, self.own, settlement.gift
        reached = bool(settlement.points) and rules.reached(self.sides[own].total)
        if turn.wins or (reached and not rules.ending.final_round):
            return replace(self, outcome=Outcome((own,), _how_it_wins(turn)))
        if gift and rules.reached(self.sides[gift.side].total):
            return replace(self, outcome=Outcome((gift.side,), "gift"))
        after = self.with_side(own, finished=True) if reached or self.closing else self
        if settlement.restarts or (reached and self.final_seats is None):
            after = replace(after, final_seats=self._final_seats())
        return after._next_thrower()

    def _final_seats(self) -> Seats:
        """Return who still throws once the thrower has reached the target."""
        match self.rules.ending.final_round:
            case FinalRound.OPPONENTS:
                later = self.seats_after(self.thrower)
                return tuple(player for player in later if self.players[player].side != self.own)
            case FinalRound.LATER_SEATS:
                return self.rest_of_round()
            case None:
                return ()
            case unknown:
                assert_never(unknown)

    def _next_thrower(self) -> "Position":
        if self.final_seats is not None:
            if not (seats := self._from_the_first_able(self.final_seats)):
                return self.ended("final_round")
            left = None if self.round_left is None else seats[1:]
            return replace(self, thrower=seats[0], final_seats=seats[1:], round_left=left)
        if self.round_left is None:
            first = self._from_the_first_able(self.seats_after(self.thrower))[0]
            after = replace(self, thrower=first)
        elif seats := self._from_the_first_able(self.round_left):
            after = replace(self, thrower=seats[0], round_left=seats[1:])
        else:
            first = self._from_the_first_able(self.seating)[0]
            after = replace(self, thrower=first, round_left=None, last_thrower=None)
        return after._counting_rounds()

    def _from_the_first_able(self, seats: Seats) -> Seats:
        return tuple(dropwhile(lambda player: not self.has_turns_left(player), seats))


def _how_it_wins(turn: Turn) -> Reason:
    keep = turn.throws[-1].keep if turn.throws and not turn.typed else None
    if not (keep and keep.wins):
        return "target"
    return "six_ones" if keep.dice == SIX_ONES else "winning_keep"
