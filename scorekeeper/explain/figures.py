"""Each player's statistics in one game."""

from dataclasses import dataclass

from scorekeeper.engine.game import Game


@dataclass(slots=True)
class PlayerStats:
    """One player's statistics. They ignore skipped and struck-out turns, and subtract penalties."""

    name: str
    place: int = 0  # of the player's side; 0 is first
    won: bool = False
    total: int = 0
    turns: int = 0
    points: int = 0
    best_turn: int = 0
    zilches: int = 0
    hot_dice: int = 0
    rounds_alone: int = 0  # the rounds taken to reach the target, when playing alone
    typed_in: bool = False  # only the total is known, and no rule has checked it

    @property
    def mean_turn(self) -> int:
        return round(self.points / self.turns) if self.turns else 0

    @property
    def zilch_rate(self) -> float:
        return self.zilches / self.turns if self.turns else 0


def figures(game: Game) -> list[PlayerStats]:
    """Return each player's statistics, in the order of their indexes and the table's points."""
    position, scaled = game.position, game.rules.scaled
    standings = position.standings()
    everyone = []
    for player in position.players:
        side, place = position.sides[player.side], standings.index(player.side)
        won = side.name in position.wins
        everyone.append(PlayerStats(player.name, place, won, scaled(side.total)))
        everyone[-1].typed_in = position.is_unchecked
    for line in game.lines():
        if line.turn.result != "skip":
            own = everyone[line.player]
            own.turns += 1
            own.points += scaled(line.settlement.points + line.settlement.penalty)
            own.best_turn = max(own.best_turn, scaled(line.settlement.points))
            own.zilches += line.result == "zilch"
            own.hot_dice += sum(len(t.keep.dice) == t.hand for t in line.turn.throws if t.keep)
    if (
        position.alone
        and not position.is_unchecked
        and position.rules.reached(position.sides[0].total)
    ):
        everyone[0].rounds_alone = position.last_round
    return everyone
