"""One account of how a table got to its numbers, and how surprising they are by it."""

from dataclasses import dataclass, replace
from math import exp, log, pi, sqrt

from scorekeeper.engine.errors import Refusal
from scorekeeper.engine.notation import Steps
from scorekeeper.engine.position import Position
from scorekeeper.engine.settings.kinds import STEP
from scorekeeper.engine.stack import Stack
from scorekeeper.formats.audit import MAX_FINDINGS, Finding
from scorekeeper.tallies.stated import StatedChange, StatedTurn
from scorekeeper.tallies.tables import Place

# Surprise is minus the natural logarithm of a chance.
ZILCH_CHANCE = 0.3
USUAL_BANK, SPREAD_OF_BANKS = 600, 0.85  # the median, and the deviation of the logarithm
A_SLIP = 4.0
AT_MOST = 11.0
PAST_THE_END = 7.0


@dataclass(frozen=True, slots=True)
class Played:
    """A turn for the game itself. Its steps are None if it broke a rule."""

    player: int
    steps: Steps | None
    stated: StatedTurn


@dataclass(frozen=True, slots=True)
class Version:
    position: Position
    played: Stack[Played | StatedChange] | None = None
    findings: Stack[Finding] | None = None
    faults: int = 0
    surprise: float = 0
    turn: int = 0
    drift: tuple[tuple[int, int], ...] = ()  # by side: how far slips have carried its total
    unsure: frozenset[int] = frozenset()  # sides with a turn whose points cannot be known
    overrun: bool = False  # a turn came after the end

    def finding(self, fault: Refusal, place: Place, *, mendable: bool = True) -> "Version":
        found = Finding(self.turn, fault.code, fault.reason, *place, mendable=mendable)
        worth_keeping = self.faults < MAX_FINDINGS or not found.leaves_it_playable
        return replace(
            self,
            findings=Stack(found, self.findings) if worth_keeping else self.findings,
            faults=self.faults + 1,
            surprise=self.surprise + A_SLIP,
        )

    def surprised(self, by: float) -> "Version":
        return replace(self, surprise=self.surprise + by)

    def total(self, side: int) -> int:
        return self.position.sides[side].total

    def drift_of(self, side: int) -> int:
        return dict(self.drift).get(side, 0)

    def believing(self, position: Position, side: int, right: int) -> "Version":
        """Goes on from `position`, although the side's total should have come to `right`."""
        drift = dict(self.drift) | {side: self.drift_of(side) + position.sides[side].total - right}
        kept = tuple(sorted(item for item in drift.items() if item[1]))
        return replace(self, position=position, drift=kept)

    @property
    def outlook(self) -> object:
        """All that bears on the rest of the check."""
        at = self.position
        sides = [(side.total, side.opened) for side in at.sides]
        return at.players, *sides, at.thrower, at.final_seats, at.outcome, self.drift, self.unsure


def of_a_turn(points: int) -> float:
    """The surprise of a turn of so many points, where banks spread log-normally."""
    if points <= 0:
        return -log(ZILCH_CHANCE)
    spread = log(points / USUAL_BANK) / SPREAD_OF_BANKS
    density = exp(-(spread**2) / 2) / (points * SPREAD_OF_BANKS * sqrt(2 * pi))
    return -log(max((1 - ZILCH_CHANCE) * STEP * density, exp(-AT_MOST)))


def of_a_slip(off_by: int) -> float:
    """Small slips are the likelier."""
    return 2 + log(1 + abs(off_by) / STEP)
