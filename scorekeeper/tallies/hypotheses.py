"""A hypothesis of how a table reached the numbers in its tally, and how likely that is.

Likelihood is kept as surprise: minus the natural logarithm of a chance. Surprises add up, and the
lowest sum is the likeliest.
"""

from dataclasses import dataclass, replace
from math import exp, log, pi, sqrt

from scorekeeper.engine.errors import Refusal
from scorekeeper.engine.notation import Steps
from scorekeeper.engine.position import Position
from scorekeeper.engine.settings.kinds import STEP
from scorekeeper.engine.stack import Stack
from scorekeeper.engine.wording import Text
from scorekeeper.formats.audit import MAX_FINDINGS, UNLIKELY, Finding
from scorekeeper.tallies.blocks import Place
from scorekeeper.tallies.stated import StatedChange, StatedTurn

ZILCH_CHANCE = 0.3
USUAL_BANK, SPREAD_OF_BANKS = 600, 0.85  # the median, and the deviation of the logarithm
SLIP_SURPRISE = 4.0
MAX_SURPRISE = 11.0
PAST_END_SURPRISE = 7.0


@dataclass(frozen=True, slots=True)
class PlayedTurn:
    """A turn to enter in the imported game. Its steps are None if it broke a rule."""

    player: int
    steps: Steps | None
    stated: StatedTurn


@dataclass(frozen=True, slots=True)
class Hypothesis:
    position: Position
    played: Stack[PlayedTurn | StatedChange] | None = None
    findings: Stack[Finding] | None = None
    doubts: Stack[Finding] | None = None
    faults: int = 0  # the number of findings, including any too many to keep
    surprise: float = 0
    turn: int = 0
    round: int | None = None  # with `player`, what is being checked
    player: str = ""
    drift: tuple[tuple[int, int], ...] = ()  # by side: how far slips have carried its total
    unsure: frozenset[int] = frozenset()  # sides with a turn whose points cannot be known
    past_end: bool = False  # a turn came after the end

    def add_finding(
        self, fault: Refusal, place: Place, *, correctable: bool = True
    ) -> "Hypothesis":
        where = (*place, self.round, self.player)
        found = Finding(self.turn, fault.code, fault.reason, *where, correctable=correctable)
        worth_keeping = self.faults < MAX_FINDINGS or not found.is_importable
        return replace(
            self,
            findings=Stack(found, self.findings) if worth_keeping else self.findings,
            faults=self.faults + 1,
            surprise=self.surprise + SLIP_SURPRISE,
        )

    def add_doubt(self, reason: Text, place: Place) -> "Hypothesis":
        doubt = Finding(self.turn, UNLIKELY, reason, *place, self.round, self.player)
        return replace(self, doubts=Stack(doubt, self.doubts))

    def add_surprise(self, by: float) -> "Hypothesis":
        return replace(self, surprise=self.surprise + by)

    def total(self, side: int) -> int:
        return self.position.sides[side].total

    def figures(self, name: object, **points: int) -> dict[str, object]:
        """Give the values for a message about `name`, with these points as the table sees them."""
        return {"name": name} | {key: self.position.rules.scaled(n) for key, n in points.items()}

    def drift_of(self, side: int) -> int:
        return dict(self.drift).get(side, 0)

    def continue_from(self, position: Position, side: int, right: int) -> "Hypothesis":
        """Go on from `position`, although the side's total should have come to `right`."""
        drift = dict(self.drift) | {side: self.drift_of(side) + position.sides[side].total - right}
        kept = tuple(sorted(item for item in drift.items() if item[1]))
        return replace(self, position=position, drift=kept)

    @property
    def state_key(self) -> object:
        """All that affects the rest of the check. Of hypotheses that share it, one is kept."""
        at = self.position
        sides = [(side.total, side.opened) for side in at.sides]
        return at.players, *sides, at.thrower, at.final_seats, at.outcome, self.drift, self.unsure


def turn_surprise(points: int) -> float:
    """Return the surprise of a turn of so many points. Banks are taken to be log-normal."""
    if points <= 0:
        return -log(ZILCH_CHANCE)
    spread = log(points / USUAL_BANK) / SPREAD_OF_BANKS
    density = exp(-(spread**2) / 2) / (points * SPREAD_OF_BANKS * sqrt(2 * pi))
    return -log(max((1 - ZILCH_CHANCE) * STEP * density, exp(-MAX_SURPRISE)))


def slip_surprise(off_by: int) -> float:
    """Return the surprise of a wrong number. Small slips are likelier than large ones."""
    return 2 + log(1 + abs(off_by) / STEP)
