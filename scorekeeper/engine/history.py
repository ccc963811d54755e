"""A game as an append-only log. Undo and redo are entries too, so nothing is ever erased."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from .actions import Action, Correction, Play, Redo, Rename, Undo
from .corrections import amend, rename
from .errors import Refusal
from .game import Game
from .players import Seat
from .rules import Rules
from .stack import Stack, depth, oldest_first
from .wording import text

# Every correction keeps its own version of the later turns for undo. This bounds that memory.
MOST_REWORKED_TURNS = 200_000


@dataclass(frozen=True, slots=True)
class Entry:
    action: Action
    at: str | None = None  # ISO 8601, from the caller's clock


@dataclass(frozen=True, slots=True)
class Done:
    """An action that can be undone, with the game on either side of it."""

    entry: Entry
    before: Game
    after: Game


@dataclass(frozen=True, slots=True, eq=False)
class History:
    first: Game
    game: Game
    revision: int = 0
    log: Stack[Entry] | None = None
    done: Stack[Done] | None = None
    undone: Stack[Done] | None = None
    reworked_turns: int = 0

    @classmethod
    def start(cls, rules: Rules, seats: Sequence[Seat]) -> "History":
        game = Game.start(rules, seats)
        return cls(game, game)

    def entries(self) -> list[Entry]:
        return oldest_first(self.log)

    def enter(self, action: Action, at: str | None = None) -> "History":
        """The history with one more entry. Raises Refusal or Unreadable if it is not allowed."""
        entry = Entry(action, at)
        done, undone, reworked = self.done, self.undone, self.reworked_turns
        if isinstance(action, Undo):
            if not done:
                raise Refusal("nothing_to_undo", text("There is nothing to undo."))
            last = done.top
            game, done, undone = last.before, done.rest, Stack(last, undone)
        elif isinstance(action, Redo):
            if not undone:
                raise Refusal("nothing_to_redo", text("There is nothing to redo."))
            redone = undone.top
            game, done, undone = redone.after, Stack(redone, done), undone.rest
        else:
            if isinstance(action, Play):
                game = self.game.play(action, at)
            elif isinstance(action, Rename):
                reworked, game = self._reworking(1), rename(self.game, action)
            elif isinstance(action, Correction):
                game = amend(self.game, action, at)
                reworked = self._reworking(getattr(action, "turn", 1))
            else:
                game = self.game.change(action, at)
            done, undone = Stack(Done(entry, self.game, game), done), None
        log = Stack(entry, self.log)
        return History(self.first, game, self.revision + 1, log, done, undone, reworked)

    def passing_over(self) -> "History":
        """Count a stored entry that cannot be replayed, so that the rest of the game opens."""
        return replace(self, revision=self.revision + 1)

    def _reworking(self, first_turn: int) -> int:
        total = self.reworked_turns + max(depth(self.game.past) - first_turn + 1, 1)
        if total > MOST_REWORKED_TURNS:
            raise Refusal("too_long", text("This game has taken all the corrections that it can."))
        return total
