"""Which game a table has gone on to: the rematch for its phones, the game in play for its TV."""

from datetime import timedelta

from scorekeeper.engine.players import Seat
from scorekeeper.engine.rules import Rules
from scorekeeper.games.models import StoredGame

MAX_GAMES_FOLLOWED = 100
LONGEST_PAUSE = timedelta(hours=12)


def _rematch_of(game: StoredGame) -> StoredGame | None:
    secret = game.rematch_scoring_secret
    return StoredGame.objects.filter(scoring_secret=secret).first() if secret else None


def begun(game: StoredGame, beginning: tuple[Rules, tuple[Seat, ...]]) -> StoredGame | None:
    """The rematch, unless `game` has since got other players or rules than it began with."""
    rematch = _rematch_of(game)
    if not rematch:
        return None
    played_since = rematch.revision and rematch.updated > game.updated
    return rematch if played_since or rematch.beginning() == beginning else None


def is_cut_off(game: StoredGame) -> bool:
    """Whether the table plays a rematch whose scoring link has been replaced."""
    return bool(game.rematch_scoring_secret) and not _rematch_of(game) and watched(game) != game


def latest(rematch: StoredGame) -> StoredGame:
    """A phone that has been away for several games joins the last of them."""
    for _ in range(MAX_GAMES_FOLLOWED):
        if not rematch.finished or not (following := _rematch_of(rematch)):
            break
        rematch = following
    return rematch


def watched(game: StoredGame) -> StoredGame:
    """Where a screen is now that has followed the table from `game`."""
    for _ in range(MAX_GAMES_FOLLOWED):
        secret = game.next_watching_secret
        if not (following := secret and StoredGame.objects.filter(watching_secret=secret).first()):
            break
        game = following
    return game


def earlier_winners(game: StoredGame) -> list[str]:
    """Of the games that led to this one by rematches, on the same evening, in order."""
    winners: list[str] = []
    for _ in range(MAX_GAMES_FOLLOWED):
        previous = game.rematch_of
        if not previous or game.started - previous.updated > LONGEST_PAUSE:
            break
        winners += previous.summary.winners[::-1]
        game = previous
    return winners[::-1]
