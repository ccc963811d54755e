"""The players' records over many finished games."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import combinations

from ..engine.players import name_key
from ..engine.rules import Rules
from .figures import Figures


@dataclass(slots=True)
class Ranked:
    name: str
    games: int = 0
    wins: int = 0
    points: int = 0
    place: int = 0  # from 1; those who are level share it


@dataclass(frozen=True, slots=True)
class Pair:
    """How often each finished ahead of the other."""

    first: str
    second: str
    ahead: int
    behind: int
    draws: int


@dataclass(slots=True)
class PlayerRecords:
    """Mean and best turns do not compare across rules, so those are kept per set of rules."""

    players: dict[str, Ranked] = field(default_factory=dict)
    met: Counter[tuple[str, str]] = field(default_factory=Counter)
    ahead: Counter[tuple[str, str]] = field(default_factory=Counter)
    by_rules: dict[Rules, dict[str, Figures]] = field(default_factory=dict)

    def add(self, rules: Rules, players: Iterable[Figures]) -> None:
        threw = {name_key(player.name): player for player in players if player.turns}
        contested = len({player.place for player in threw.values()}) > 1
        for key, player in threw.items():
            standing = self.players.setdefault(key, Ranked(player.name))
            standing.games += 1
            standing.wins += player.won and contested
            standing.points += player.total
            under_these_rules = self.by_rules.setdefault(rules, {})
            overall = under_these_rules.setdefault(key, Figures(standing.name, total=player.total))
            _add_figures(overall, player)
        for a, b in combinations(sorted(threw), 2):
            if threw[a].place != threw[b].place:
                first, second = ((one.won, one.total) for one in (threw[a], threw[b]))
                self.met[a, b] += 1
                self.ahead[a, b] += first > second
                self.ahead[b, a] += second > first

    def standings(self) -> list[Ranked]:
        """By wins, and then by points."""
        rows = sorted(self.players.values(), key=lambda row: (-row.wins, -row.points, row.name))
        places: dict[tuple[int, int], int] = {}
        for place, row in enumerate(rows, start=1):
            row.place = places.setdefault((row.wins, row.points), place)
        return rows

    def head_to_head(self) -> list[Pair]:
        """The pairs that met most come first."""
        pairs = []
        for keys, times in self.met.most_common():
            a, b = keys if self.ahead[keys] >= self.ahead[keys[::-1]] else keys[::-1]
            ahead, behind = self.ahead[a, b], self.ahead[b, a]
            names = self.players[a].name, self.players[b].name
            pairs.append(Pair(*names, ahead, behind, times - ahead - behind))
        return pairs


def _add_figures(overall: Figures, player: Figures) -> None:
    overall.total = max(overall.total, player.total)
    overall.best_turn = max(overall.best_turn, player.best_turn)
    overall.rounds_alone = min(filter(None, (overall.rounds_alone, player.rounds_alone)), default=0)
    overall.turns += player.turns
    overall.points += player.points
    overall.zilches += player.zilches
    overall.hot_dice += player.hot_dice
