"""Where a game stands between turns: totals, seating, whose turn it is, and how it ends."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal, TypeVar, assert_never

from .players import Seat, name_key
from .rules import STEP, Ending, Rules
from .turn import Offer, Turn

ZILCHES_FOR_PENALTY = 3
Reason = Literal["final_round", "target", "gift", "six_ones", "last_side", "ended_early"]
T = TypeVar("T")


@dataclass(frozen=True, slots=True)
class Player:
    name: str
    side: int
    zilches: int = 0
    present: bool = True


@dataclass(frozen=True, slots=True)
class Side:
    name: str
    opened: bool
    since: int  # the turn that gave it this total; the earlier one wins a tie
    total: int = 0
    reached_target: bool = False


@dataclass(frozen=True, slots=True)
class Outcome:
    winner: int | None  # a side; None only if the game stops with nothing to tell the best apart
    reason: Reason


@dataclass(frozen=True, slots=True)
class Gift:
    """Welfare: an overshoot's points, `lost` if they would take the side past the target."""

    side: int
    points: int
    lost: bool


@dataclass(frozen=True, slots=True)
class Settlement:
    points: int = 0
    penalty: int = 0  # 0 or negative
    opens: bool = False
    gift: Gift | None = None


@dataclass(frozen=True, slots=True)
class Position:
    """Players and sides are known by their index, which never changes; `seating` orders them."""

    rules: Rules
    teams: bool
    players: tuple[Player, ...] = ()
    sides: tuple[Side, ...] = ()
    seating: tuple[int, ...] = ()
    thrower: int = 0
    last_thrower: int | None = None
    last_round: int = 0
    turns: int = 0
    last_bank: int = 0  # what the turn before banked, and the dice that it left
    dice_left: int = 0
    final_seats: tuple[int, ...] | None = None  # in the final round: who follows the thrower
    outcome: Outcome | None = None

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
    def winner(self) -> Side | None:
        if self.outcome is None or self.outcome.winner is None:
            return None
        return self.sides[self.outcome.winner]

    def side_of(self, player: int) -> Side:
        return self.sides[self.players[player].side]

    def seat_of(self, player: int) -> Seat:
        return Seat(self.players[player].name, self.side_of(player).name if self.teams else "")

    def round_of(self, player: int) -> int:
        """The round that a turn by `player` would now belong to."""
        seat = self.seating.index
        wraps = self.last_thrower is None or seat(player) <= seat(self.last_thrower)
        return self.last_round + wraps

    def seats_after(self, player: int) -> tuple[int, ...]:
        """Everyone in seating order, starting after `player` and ending with them."""
        seat = self.seating.index(player) + 1
        return self.seating[seat:] + self.seating[:seat]

    def present_seats(self) -> tuple[Seat, ...]:
        return tuple(self.seat_of(p) for p in self.seating if self.players[p].present)

    def rematch_seats(self) -> tuple[Seat, ...]:
        """Those still at the table, the second seat first."""
        order = self.seats_after(self.seating[0])
        if len(self.present_sides()) > 1:
            order = tuple(player for player in order if self.players[player].present)
        return tuple(map(self.seat_of, order))

    def present_sides(self) -> set[int]:
        return {player.side for player in self.players if player.present}

    def contenders(self) -> list[int]:
        """The sides that can still win, the leader first."""
        present = self.present_sides()
        able = [i for i, side in enumerate(self.sides) if i in present or side.reached_target]
        return sorted(able, key=self._rank)

    def standings(self) -> list[int]:
        """Every side, the winner first."""
        winner = self.outcome.winner if self.outcome else None
        return sorted(range(len(self.sides)), key=lambda side: (side != winner, self._rank(side)))

    def points_to_lead(self) -> int:
        """The bank that would put the thrower's side ahead; 0 if it leads already."""
        leader, own = self.contenders()[0], self.players[self.thrower].side
        return 0 if leader == own else self.sides[leader].total - self.sides[own].total + STEP

    def winning_bank(self) -> int | None:
        """The least bank that would end the game with the thrower's side as its winner."""
        turn, side = self.begin_turn(), self.players[self.thrower].side
        to_lead = max(turn.threshold, self.points_to_lead(), STEP)
        for points in (to_lead, max(to_lead, self.rules.target - self.sides[side].total)):
            outcome = self.settle(replace(turn, points=points, result="bank"))[0].outcome
            if outcome and outcome.winner == side and not self.rules.exact:
                return points
        return None

    def fate(self, turn: Turn) -> Literal["wins", "loses"] | None:
        """What the thrower's finished turn would make certain for their side."""
        after, own = self.settle(turn)[0], self.players[self.thrower].side
        if after.outcome:
            return "wins" if after.outcome.winner == own else "loses"
        if after.final_seats is None:
            return None
        to_come = [after.players[player] for player in (after.thrower, *after.final_seats)]
        unsettled = {player.side for player in to_come if player.present}
        ahead = after.contenders()[: after.contenders().index(own)]
        return "loses" if own not in unsettled and set(ahead) - unsettled else None

    def penalty_at_stake(self) -> int:
        """What a zilch would now cost the thrower's side, besides the turn points."""
        third = self.players[self.thrower].zilches + 1 >= ZILCHES_FOR_PENALTY
        return self.third_zilch_costs() if third else 0

    def third_zilch_costs(self) -> int:
        return self.rules.loss(self.rules.zilch_penalty, self.side_of(self.thrower).total)

    def begin_turn(self, stakes_dice: int = 0) -> Turn:
        """`stakes_dice` is an offer once taken: it stands while the turn before is a bank."""
        rules, side = self.rules, self.side_of(self.thrower)
        dice = stakes_dice or self.dice_left
        offer = Offer.after(rules, self.last_bank, dice)
        name = self.players[self.thrower].name
        return Turn(rules, name, rules.dice, side.opened, rules.room(side.total), offer)

    def settle(self, turn: Turn) -> tuple["Position", Settlement]:
        """Put the thrower's finished turn on the totals and pass the dice on."""
        player = self.players[self.thrower]
        settlement = self._settlement(turn)
        zilches = player.zilches if turn.result == "skip" else 0
        if turn.result == "zilch":
            zilches = (player.zilches + 1) % ZILCHES_FOR_PENALTY
        sides = self._credit(self.sides, player.side, settlement.points + settlement.penalty)
        if settlement.opens:
            sides = _put(sides, player.side, replace(sides[player.side], opened=True))
        if (gift := settlement.gift) and not gift.lost:
            sides = self._credit(sides, gift.side, gift.points)
        after = replace(
            self.noting_turn_by(self.thrower),
            players=_put(self.players, self.thrower, replace(player, zilches=zilches)),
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
        )

    def with_name(self, player: int, name: str) -> "Position":
        own, sides = self.players[player], self.sides
        if not self.teams:
            sides = _put(sides, own.side, replace(sides[own.side], name=name))
        players = _put(self.players, player, replace(own, name=name))
        return replace(self, players=players, sides=sides)

    def named_as(self, later: "Position") -> "Position":
        position = self
        for player, own in enumerate(self.players):
            if own.name != later.players[player].name:
                position = position.with_name(player, later.players[player].name)
        return position

    def with_total(self, side: int, total: int) -> "Position":
        """As a table has it that has added up wrong."""
        return replace(self, sides=_put(self.sides, side, replace(self.sides[side], total=total)))

    def with_presence(self, player: int, present: bool) -> "Position":
        players = _put(self.players, player, replace(self.players[player], present=present))
        after = replace(self, players=players)
        if present or self.outcome:
            return after
        if len(after.present_sides()) < 2:
            return after.ended("last_side")
        return after._next_thrower() if player == self.thrower else after

    def ended(self, reason: Reason) -> "Position":
        """Stop the game; the leader wins."""
        if self.outcome:
            return self
        leader, *others = self.contenders()
        level = bool(others) and self._rank(leader) == self._rank(others[0])
        return replace(self, outcome=Outcome(None if level else leader, reason))

    def _rank(self, side: int) -> tuple[int, int]:
        return -self.sides[side].total, self.sides[side].since

    def _settlement(self, turn: Turn) -> Settlement:
        if turn.result == "bank":
            return Settlement(points=turn.points, opens=not turn.opened)
        if turn.result == "zilch":
            return Settlement(penalty=-self.penalty_at_stake())
        if turn.result == "over" and self.rules.ending is Ending.WELFARE:
            own = self.players[self.thrower].side
            seated = (self.players[player] for player in self.seats_after(self.thrower))
            others = [player.side for player in seated if player.present and player.side != own]
            lowest = min(others, key=lambda side: self.sides[side].total)
            lost = self.sides[lowest].total + turn.points > self.rules.target
            return Settlement(gift=Gift(lowest, turn.points, lost))
        return Settlement()

    def _credit(self, sides: tuple[Side, ...], index: int, points: int) -> tuple[Side, ...]:
        if not points:
            return sides
        side = sides[index]
        total = side.total + points
        reached = side.reached_target or total >= self.rules.target
        return _put(
            sides, index, replace(side, total=total, since=self.turns + 1, reached_target=reached)
        )

    def _after_turn(self, turn: Turn, settlement: Settlement) -> "Position":
        own, gift = self.players[self.thrower].side, settlement.gift
        if turn.wins:
            by_ones = not turn.typed and (keep := turn.throws[-1].keep) and keep.wins
            return replace(self, outcome=Outcome(own, "six_ones" if by_ones else "target"))
        if gift and self.sides[gift.side].reached_target:
            return replace(self, outcome=Outcome(gift.side, "gift"))
        if self.final_seats is not None or not self.sides[own].reached_target:
            return self._next_thrower()
        if (seats := self._final_seats()) is None:
            return replace(self, outcome=Outcome(own, "target"))
        return replace(self, final_seats=seats)._next_thrower()

    def _final_seats(self) -> tuple[int, ...] | None:
        """Who still throws once the thrower has reached the target. None if that wins at once."""
        own = self.players[self.thrower].side
        match self.rules.ending:
            case Ending.ONE_MORE_TURN:
                later = self.seats_after(self.thrower)
                return tuple(player for player in later if self.players[player].side != own)
            case Ending.FINISH_ROUND:
                return self.seating[self.seating.index(self.thrower) + 1 :]
            case Ending.FIRST_TO_TARGET | Ending.EXACT | Ending.WELFARE:
                return None
            case unknown:
                assert_never(unknown)

    def _next_thrower(self) -> "Position":
        final = self.final_seats
        seats = self.seats_after(self.thrower) if final is None else final
        for index, player in enumerate(seats, start=1):
            if self.players[player].present:
                rest = None if final is None else final[index:]
                return replace(self, thrower=player, final_seats=rest)
        return self.ended("final_round")


def _put(items: tuple[T, ...], index: int, item: T) -> tuple[T, ...]:
    return (*items[:index], item, *items[index + 1 :])
