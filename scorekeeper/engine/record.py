"""The items in a game's past: turns as entered, their lines on the sheet, and other changes."""

from dataclasses import dataclass, field
from typing import Literal

from scorekeeper.engine.actions import Correct, Correction, TableChange
from scorekeeper.engine.errors import Refusal
from scorekeeper.engine.notation import Steps
from scorekeeper.engine.position import Position
from scorekeeper.engine.rules import Rules
from scorekeeper.engine.settlement import Settlement
from scorekeeper.engine.stack import Stack
from scorekeeper.engine.turn import Turn


@dataclass(frozen=True, slots=True)
class Amendment:
    """A record of a contested or corrected turn, or a change of rules, with the old values."""

    action: Correction
    at: str | None
    round: int = 0
    player: int | None = None
    old_steps: Steps = ()
    old_result: str = ""
    old_points: int = 0
    old_rules: Rules | None = None

    @property
    def replaces(self) -> bool:
        return isinstance(self.action, Correct)


@dataclass(frozen=True, slots=True)
class TurnRecord:
    """A turn as entered. Correcting another turn can change its score, but never its steps."""

    player: int | None  # None while an insert or a removal moves it to a new seat
    steps: Steps
    at: str | None = None
    stakes_dice: int = 0  # the dice of a high-stakes offer that it took
    passed_over: bool = False  # a skip that a correction added for this seat
    amendments: Stack[Amendment] | None = None
    # Identifies the turn wherever corrections move it: the revision of its first entry.
    origin: int = field(default=0, compare=False)


@dataclass(frozen=True, slots=True)
class Line:
    """A finished turn on the sheet. A struck-out one has a skip for its `turn`."""

    record: TurnRecord
    player: int
    turn: Turn
    settlement: Settlement
    before: Position
    after: Position
    struck: Refusal | None = None
    out_of_turn: bool = False  # struck out because the player had no turn here

    @property
    def number(self) -> int:
        return self.after.turns

    @property
    def round(self) -> int:
        return self.after.last_round

    @property
    def result(self) -> Literal["bank", "zilch", "skip", "over", "struck"]:
        return "struck" if self.struck else self.turn.result or "skip"

    @property
    def total(self) -> int:
        return self.after.side_of(self.player).total

    @property
    def starts_final_round(self) -> bool:
        """Whether this turn started the final round by reaching the target."""
        return self.after.final_round and not (self.before.final_round or self.after.closing)


@dataclass(frozen=True, slots=True)
class Change:
    """A join, an adjustment or another table change, in its place between the turns."""

    action: TableChange
    at: str | None
    after: Position
    points: int = 0  # an adjustment's real effect, since a loss may stop at 0
    struck: Refusal | None = None  # set if a correction moved it to where it is not allowed
