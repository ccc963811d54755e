"""Finds the games of a file that the browser has already, by their id or else by their turns."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from enum import StrEnum

from scorekeeper.engine.history import History
from scorekeeper.engine.players import name_key
from scorekeeper.engine.rules import Rules
from scorekeeper.games.models import StoredGame
from scorekeeper.games.replay import histories_of
from scorekeeper.games.services import EntryRow

# Without an id, a game that has been edited or played on is looked for among the latest.
MAX_RECENT_GAMES = 50
# Two games with this many scoring turns in common are taken for the same game.
MIN_MATCHING_TURNS = 6
MIN_MATCHES_PER_DIFFERENCE = 6


class Difference(StrEnum):
    """How a file's game differs from the stored one. NOTHING includes an earlier state of it."""

    NOTHING = "nothing"
    MORE = "more"  # the same log, and further entries
    CHANGES = "changes"


@dataclass(frozen=True, slots=True)
class Outline:
    """Enough of a game to compare it by. An archive's histories would not all fit in memory."""

    beginning: object  # the first rules and seats
    entries: tuple[EntryRow, ...]
    rules: Rules
    names: tuple[str, ...]
    turns: tuple[tuple[int, int], ...]  # each one's player and points
    unfinished: object  # the steps of the open turn
    over: bool

    @classmethod
    def from_history(cls, history: History) -> "Outline":
        game = history.game
        lines = (line for line in game.lines() if not line.struck)
        return cls(
            (history.first.rules, history.first.seats),
            tuple(map(EntryRow.from_entry, history.entries())),
            game.rules,
            tuple(name_key(player.name) for player in game.position.players),
            tuple((line.player, line.settlement.points) for line in lines),
            game.turn.steps,
            game.over,
        )

    def difference_from(self, stored: "Outline") -> Difference:
        logs = zip(self.entries, stored.entries, strict=False)
        if self.beginning == stored.beginning and all(a.action == b.action for a, b in logs):
            goes_further = len(self.entries) > len(stored.entries)
            return Difference.MORE if goes_further else Difference.NOTHING
        if (self.rules, self.names) != (stored.rules, stored.names):
            return Difference.CHANGES
        if self.turns == stored.turns:
            same = self.unfinished in ((), stored.unfinished) and self.over <= stored.over
            return Difference.NOTHING if same else Difference.CHANGES
        earlier = not self.over and self.turns == stored.turns[: len(self.turns)]
        return Difference.NOTHING if earlier else Difference.CHANGES

    def resembles(self, other: "Outline") -> bool:
        both = list(zip(self.turns, other.turns, strict=False))
        agree = sum(one == another and one[1] > 0 for one, another in both)
        differ = sum(one != another for one, another in both)
        if agree >= MIN_MATCHING_TURNS:
            return differ * MIN_MATCHES_PER_DIFFERENCE <= agree
        if self.turns == other.turns:
            return not set(self.names).isdisjoint(other.names)
        corrected = differ == 1 and agree > 2 and len(self.turns) == len(other.turns)
        return agree > 1 and (corrected or not differ) and self.names == other.names


@dataclass(frozen=True, slots=True)
class ImportedGame:
    """A game read from a file and not yet stored."""

    game: StoredGame
    outline: Outline
    has_id: bool


@dataclass(frozen=True, slots=True)
class Duplicate:
    """A stored game that is the same game as an imported one."""

    stored: StoredGame
    difference: Difference


def find_duplicates(
    imported: Sequence[ImportedGame], known: Iterable[StoredGame]
) -> list[Duplicate | None]:
    """Return each imported game's duplicate, or None. No stored game is matched twice."""
    games = sorted(known, key=lambda game: -game.pk)
    ids = {one.game.file_id for one in imported if one.has_id}
    by_id = {g.file_id: g for g in sorted(games, key=lambda g: g.revision) if g.file_id in ids}
    final_totals = {_totals(one.game) for one in imported if not one.has_id}
    others = [game for game in games if game.file_id not in ids] if final_totals else []
    latest, by_totals = others[:MAX_RECENT_GAMES], dict[object, list[StoredGame]]()
    for game in others:
        if _totals(game) in final_totals:
            by_totals.setdefault(_totals(game), []).append(game)
    wanted = {*by_id.values(), *latest, *(game for same in by_totals.values() for game in same)}
    outlines = {game: Outline.from_history(history) for game, history in histories_of(list(wanted))}

    def match(one: ImportedGame, candidates: Iterable[StoredGame]) -> Duplicate | None:
        for game in candidates:
            if game in outlines and (one.has_id or _is_the_same(one, game, outlines[game])):
                return Duplicate(game, one.outline.difference_from(outlines.pop(game)))
        return None

    def likeliest(one: ImportedGame) -> list[StoredGame]:
        if one.has_id:
            return [by_id[one.game.file_id]] if one.game.file_id in by_id else []
        return by_totals.get(_totals(one.game), [])

    found = [match(one, likeliest(one)) for one in imported]
    return [
        duplicate or (None if one.has_id else match(one, latest))
        for one, duplicate in zip(imported, found, strict=True)
    ]


def _totals(game: StoredGame) -> tuple[int, ...]:
    return tuple(sorted(total for _, total in game.summary.sides))


def _is_the_same(one: ImportedGame, game: StoredGame, outline: Outline) -> bool:
    if not one.outline.turns:
        return (one.game.started, one.outline.beginning) == (game.started, outline.beginning)
    return one.outline.resembles(outline)
