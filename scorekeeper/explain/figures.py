"""Each player's figures in one game, and their records over many."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import combinations

from ..engine.game import Game
from ..engine.players import name_key


@dataclass(slots=True)
class Figures:
    """Skipped and struck-out turns do not count. Points are net of penalties."""

    name: str
    place: int = 0  # of the player's side; 0 is first
    won: bool = False
    total: int = 0
    turns: int = 0
    points: int = 0
    best_turn: int = 0
    zilches: int = 0
    hot_dice: int = 0

    @property
    def mean_turn(self) -> int:
        return round(self.points / self.turns) if self.turns else 0

    @property
    def zilch_rate(self) -> float:
        return self.zilches / self.turns if self.turns else 0


def figures(game: Game) -> list[Figures]:
    """By player index."""
    position = game.position
    standings = position.standings()
    everyone = [
        Figures(
            player.name,
            standings.index(player.side),
            position.sides[player.side] is position.winner,
            position.sides[player.side].total,
        )
        for player in position.players
    ]
    for line in game.lines():
        if line.turn.result != "skip":
            own = everyone[line.player]
            own.turns += 1
            own.points += line.settlement.points + line.settlement.penalty
            own.best_turn = max(own.best_turn, line.settlement.points)
            own.zilches += line.result == "zilch"
            own.hot_dice += sum(len(t.keep.dice) == t.hand for t in line.turn.throws if t.keep)
    return everyone


@dataclass(slots=True)
class PlayerRecords:
    """Wins compare across rules; points do not, so those are kept per rules code."""

    names: dict[str, str] = field(default_factory=dict)
    games: Counter[str] = field(default_factory=Counter)
    wins: Counter[str] = field(default_factory=Counter)
    ahead: Counter[tuple[str, str]] = field(default_factory=Counter)
    by_rules: dict[str, dict[str, Figures]] = field(default_factory=dict)

    def add(self, rules_code: str, players: Iterable[Figures]) -> None:
        keyed = {name_key(player.name): player for player in players}
        for key, player in keyed.items():
            name = self.names.setdefault(key, player.name)
            self.games[key] += 1
            self.wins[key] += player.won
            overall = self.by_rules.setdefault(rules_code, {}).setdefault(
                key, Figures(name, total=player.total)
            )
            overall.total = max(overall.total, player.total)
            overall.best_turn = max(overall.best_turn, player.best_turn)
            overall.turns += player.turns
            overall.points += player.points
            overall.zilches += player.zilches
            overall.hot_dice += player.hot_dice
        for first, second in combinations(sorted(keyed, key=lambda key: keyed[key].place), 2):
            if keyed[first].place != keyed[second].place:
                self.ahead[first, second] += 1

    def winners(self) -> list[tuple[str, int, int]]:
        """Name, wins and games, most wins first."""
        rows = [(name, self.wins[key], self.games[key]) for key, name in self.names.items()]
        return sorted(rows, key=lambda row: (-row[1], row[2]))

    def head_to_head(self) -> list[tuple[str, int, int, str]]:
        """How often each of two finished ahead of the other, the most-played pairs first."""
        rows = [
            (self.names[a], times, self.ahead[b, a], self.names[b])
            for (a, b), times in self.ahead.items()
            if (times, a) > (self.ahead[b, a], b)
        ]
        return sorted(rows, key=lambda row: -row[1] - row[2])
