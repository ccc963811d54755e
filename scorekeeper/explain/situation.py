"""The game that the referee judges a turn in, and the turns of a game that can be asked about."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import accumulate

from scorekeeper.engine.dice import Dice
from scorekeeper.engine.game import Game
from scorekeeper.engine.notation import SKIP, STAKES
from scorekeeper.engine.position import Position
from scorekeeper.engine.prospects import (
    CertainResult,
    certain_result,
    losing_below,
    winning_bank,
    zilch_costs,
)
from scorekeeper.engine.record import Line
from scorekeeper.engine.rules import Rules
from scorekeeper.engine.settlement import Settlement
from scorekeeper.engine.turn import THROW_STEPS, Offer, Turn
from scorekeeper.engine.wording import Text, joined, plural, text


@dataclass(frozen=True, slots=True)
class Situation:
    """Where the thrower stands.

    Inside a game, the engine answers from `position`. A shared link has no position, so it carries
    the engine's answers as `wins_at`, `loses_below` and `third_zilch`.
    """

    rules: Rules
    name: str = ""
    opened: bool = True
    total: int | None = None
    offer: Offer | None = None
    wins_at: int | None = None  # the least bank that ends the game as its winner
    loses_below: int = 0  # any smaller bank loses the game
    third_zilch: int = 0  # what a zilch takes for being the third in a row
    # The turn before each throw that can be asked about, the likeliest first.
    moments: tuple[Turn, ...] = ()
    position: Position | None = None

    @classmethod
    def from_position(cls, position: Position, *moments: Turn) -> "Situation":
        turn = moments[0]
        return cls(
            position.rules,
            turn.name,
            turn.opened,
            position.side_of(position.thrower).total,
            turn.offer,
            winning_bank(position) or _winning_landing(position),
            losing_below(position),
            zilch_costs(position).third,
            moments,
            position,
        )

    def result_of(self, turn: Turn) -> CertainResult | None:
        """Return the win, shared win or loss that a finished turn makes certain, if any."""
        if self.position:
            return certain_result(self.position, turn)
        banked = turn.points if turn.result == "bank" else 0
        if turn.wins or (self.wins_at and banked >= self.wins_at):
            return "wins"
        return "loses" if banked < self.loses_below else None

    def costs_of(self, turn: Turn) -> Settlement:
        """Return the penalties for a turn that ended in a zilch or went over."""
        if self.position:
            return self.position.settle(turn)[1]
        counts = turn.result == "zilch" or self.rules.overshoot_is_zilch
        third = self.third_zilch if counts else 0
        blank = turn.blank_penalty if turn.is_blank else 0
        if self.total is not None:
            blank = self.rules.loss(blank, max(self.total - third, 0))
        return Settlement(third=third, blank=blank)

    def turn(self) -> Turn:
        """Return the turn before its first step."""
        rules, name = self.rules, self.name or str(text("The player"))
        room = None if self.total is None else rules.room(self.total)
        pit_points = 0 if self.total is None else rules.pit_points(self.total)
        return Turn(rules, name, rules.dice, self.opened, room, self.offer, pit_points)

    def turn_with(self, hand: int, points: int = 0) -> Turn:
        """Return the turn with these dice in hand and points set aside, its steps unknown."""
        begun = points or hand < self.rules.dice
        return replace(self.turn(), hand=hand, points=points, offer=None if begun else self.offer)

    def before(self, dice: Dice) -> Turn:
        """Return the turn that a keep from `dice` adds to.

        As on the pad, fewer dice than are in hand are a part of the throw. Dice that fit no known
        moment are a throw on their own.
        """
        count = len(dice)
        fitting = (turn for turn in self.moments if turn.hand >= count)
        return min(fitting, key=lambda turn: turn.hand, default=self.turn_with(count))

    @property
    def open_offer(self) -> Offer | None:
        """The high stakes that the next throw could be for."""
        return (*self.moments, self.turn())[0].open_offer

    def taking_stakes(self) -> "Situation":
        return replace(self, moments=(self.turn().play(STAKES),)) if self.open_offer else self

    @property
    def is_stated(self) -> bool:
        """Whether anything is known about the thrower."""
        return self != Situation(self.rules)

    @property
    def in_words(self) -> object:
        return joined(" · ", self._facts())

    def _facts(self) -> Iterator[Text]:
        if self.total is not None:
            total = self.rules.scaled(self.total)
            yield text("{name} on {total}", name=self.turn().name, total=total)
        if not self.opened:
            yield text("not on the board yet")
        if offer := self.offer:
            yield plural(
                "can take over {n} die for {bonus}",
                "can take over {n} dice for {bonus}",
                offer.dice,
                bonus=self.rules.scaled(offer.bonus),
            )


def _winning_landing(position: Position) -> int | None:
    turn = position.begin_turn()
    landed = turn.room and certain_result(position, replace(turn, points=turn.room, result="bank"))
    return turn.room if landed == "wins" else None


def situations_in(game: Game, asked: str = "") -> dict[str, tuple[Text, Situation]]:
    """Return the turns that can be asked about, the likeliest first.

    They are the turn under way, each player's last and next, and the earlier one with the key
    `asked`. A key names a player and a round, so it stays with its turn as the game moves on.
    """
    position, found, seen = game.position, {}, set()
    if not game.over:
        now = Situation.from_position(position, game.turn.without_waiting_throw())
        found[_key_of(position)] = text("{name}, now", name=now.name), now
    for line in reversed(game.lines()):
        key = f"{line.player}-{line.round}"
        if not line.out_of_turn and (line.player not in seen or key == asked):
            seen.add(line.player)
            then = Situation.from_position(line.before, *_moments_of(line))
            words = text("{name}, in round {round}", name=then.name, round=line.round)
            found.setdefault(key, (words, then))
    for later in _turns_to_come(position):
        # What would win or lose by then depends on the turns between.
        situation = Situation.from_position(later, later.begin_turn())
        situation = replace(situation, wins_at=None, loses_below=0, position=None)
        found[_key_of(later)] = text("{name}, next turn", name=situation.name), situation
    return found


def _key_of(position: Position) -> str:
    return f"{position.thrower}-{position.round_of(position.thrower)}"


def _moments_of(line: Line) -> list[Turn]:
    """Return a finished turn as it stood before each of its throws, the last first."""
    end = line.turn
    start = Turn(
        end.rules, end.name, end.rules.dice, end.opened, end.room, end.offer, end.pit_points
    )
    turns = zip(accumulate(end.steps[:-1], Turn.play, initial=start), end.steps, strict=False)
    return [turn for turn, step in turns if step.kind in THROW_STEPS][::-1] or [start]


def _turns_to_come(position: Position) -> Iterator[Position]:
    """Yield the position at each other player's next turn, if nobody scores before it."""
    seen: set[int] = set()
    while not position.outcome and position.thrower not in seen:
        if seen:
            yield position
        seen.add(position.thrower)
        position = position.settle(position.begin_turn().play(SKIP))[0]
