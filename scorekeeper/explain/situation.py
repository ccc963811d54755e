"""What the referee needs to know about the thrower. Shared links carry it, so it has no secret."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from scorekeeper.engine.dice import Dice
from scorekeeper.engine.game import Game
from scorekeeper.engine.position import Position
from scorekeeper.engine.prospects import certain_result, winning_bank
from scorekeeper.engine.rules import Rules
from scorekeeper.engine.turn import Offer, Turn
from scorekeeper.engine.wording import Text, joined, plural, text


@dataclass(frozen=True, slots=True)
class Situation:
    rules: Rules
    name: str = ""
    opened: bool = True
    total: int | None = None
    offer: Offer | None = None
    wins_at: int | None = None  # the least bank that ends the game as its winner
    # The points and dice of a turn under way, for judging its next throw.
    so_far: int = 0
    hand: int = 0
    position: Position | None = None  # set only inside a game; no link carries it

    @classmethod
    def from_position(cls, position: Position, turn: Turn) -> "Situation":
        under_way = bool(turn.steps) and not turn.result
        return cls(
            position.rules,
            turn.name,
            turn.opened,
            position.side_of(position.thrower).total,
            turn.offer,
            winning_bank(position),
            *((turn.points + turn.bonus, turn.hand) if under_way else (0, 0)),
            position,
        )

    def wins_by_banking(self, turn: Turn) -> bool:
        if self.position:
            return certain_result(self.position, replace(turn, result="bank")) == "wins"
        return self.wins_at is not None and turn.points >= self.wins_at

    def turn(self) -> Turn:
        rules, name = self.rules, self.name or str(text("The player"))
        room = None if self.total is None else rules.room(self.total)
        return Turn(rules, name, rules.dice, self.opened, room, self.offer)

    def before(self, throw: Dice) -> Turn:
        """Return the turn that a keep from `throw` adds to. Its size tells which throw it is."""
        bonus = self.offer.bonus if self.offer and len(throw) == self.offer.dice else 0
        points = self.so_far if len(throw) == self.hand else bonus
        return replace(self.turn(), hand=len(throw), points=points)

    @property
    def is_stated(self) -> bool:
        """Whether anything is known about the thrower."""
        return self != Situation(self.rules)

    @property
    def in_words(self) -> object:
        return joined(" · ", self._facts())

    def _facts(self) -> Iterator[Text]:
        if self.total is not None:
            yield text("{name} on {total}", name=self.turn().name, total=self.total)
        if not self.opened:
            yield text("not in the game yet")
        if offer := self.offer:
            yield plural(
                "{n} die on offer for {bonus}",
                "{n} dice on offer for {bonus}",
                offer.dice,
                bonus=offer.bonus,
            )


def situations_in(game: Game) -> dict[str, tuple[Text, Situation]]:
    """Return the turns that can be asked about, likeliest first: each player's next and last."""
    position, found = game.position, {}
    if not game.over:
        now = Situation.from_position(position, game.turn.without_waiting_throw())
        found["now"] = text("{name}, now", name=now.name), now
    for line in reversed(game.lines()[-2 * len(position.players) :]):
        if not line.out_of_turn and (key := f"{line.player}-last") not in found:
            turn = line.before.begin_turn(line.record.stakes_dice)
            then = Situation.from_position(line.before, turn)
            found[key] = text("{name}, in round {round}", name=then.name, round=line.round), then
    for player in position.seats_after(position.thrower)[:-1] if not game.over else ():
        if position.players[player].present:
            # What is on offer by then, and what would win, depends on the turns between.
            later = replace(position, thrower=player, last_bank=0)
            situation = Situation.from_position(later, later.begin_turn())
            situation = replace(situation, wins_at=None, position=None)
            found[str(player)] = text("{name}, next turn", name=situation.name), situation
    return found
