"""One player's statistics over many games: recent results, bests and head to head."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import date

from scorekeeper.engine.players import name_key
from scorekeeper.engine.rules import Rules
from scorekeeper.explain.figures import PlayerStats
from scorekeeper.explain.records import PlayerRecords, RankingRow

RECENT_GAMES = 10


@dataclass(frozen=True, slots=True)
class FinishedGame:
    id: int | str  # the caller's own identifier for the game
    day: date
    rules: Rules
    players: Sequence[PlayerStats]  # as `records.counted` returns them


@dataclass(frozen=True, slots=True)
class RecentGame:
    game: FinishedGame
    own: PlayerStats
    place: int  # from 1
    shared: bool
    sides: int


@dataclass(slots=True)
class HeadToHead:
    """How often the player finished ahead of, behind and level with the rival `name`."""

    name: str
    ahead: int = 0
    behind: int = 0
    draws: int = 0


@dataclass(frozen=True, slots=True)
class Career:
    overall: RankingRow
    form: list[RecentGame]  # the latest first
    longest_streak: int  # of wins
    bests: list[tuple[Rules, PlayerStats]]
    rivalries: list[HeadToHead]  # the most frequent rivals first


def career(name: str, games: Iterable[FinishedGame]) -> Career:
    """Sum up the games of the player `name`. `games` must have the latest first."""
    key, records = name_key(name), PlayerRecords()
    form: list[RecentGame] = []
    rivalries: dict[str, HeadToHead] = {}
    streak = longest = 0
    for game in games:
        players = {name_key(player.name): player for player in game.players}
        if not (own := players.get(key)):
            continue
        records.add(game.rules, [own])
        if len(form) < RECENT_GAMES:
            form.append(_recent_game(game, own))
        rivals = {other: player for other, player in players.items() if player.place != own.place}
        streak = streak + 1 if own.won else 0 if rivals else streak
        longest = max(longest, streak)
        for other, rival in rivals.items():
            rivalry = rivalries.setdefault(other, HeadToHead(rival.name))
            rivalry.ahead += _finish(own) > _finish(rival)
            rivalry.behind += _finish(own) < _finish(rival)
            rivalry.draws += _finish(own) == _finish(rival)
    return Career(
        records.players.get(key, RankingRow(name)),
        form,
        longest,
        [(rules, players[key]) for rules, players in records.by_rules.items()],
        sorted(rivalries.values(), key=lambda one: -(one.ahead + one.behind + one.draws)),
    )


def _finish(player: PlayerStats) -> tuple[bool, int]:
    return player.won, player.total


def _recent_game(game: FinishedGame, own: PlayerStats) -> RecentGame:
    sides = list({player.place: _finish(player) for player in game.players}.values())
    place = 1 + sum(side > _finish(own) for side in sides)
    return RecentGame(game, own, place, sides.count(_finish(own)) > 1, len(sides))
