"""A file read back into a game, with everything found wrong on the way."""

from dataclasses import dataclass, field

from scorekeeper.engine.actions import Action, Play
from scorekeeper.engine.errors import Refusal
from scorekeeper.engine.game import unfinished
from scorekeeper.engine.history import History
from scorekeeper.engine.notation import SKIP, ZILCH
from scorekeeper.engine.players import name_key
from scorekeeper.engine.wording import Text, quoted, text

MAX_FINDINGS = 200
MISMATCH = "sheet_mismatch"


@dataclass(frozen=True, slots=True)
class Finding:
    turn: int
    code: str
    reason: Text
    row: int | None = None  # in a tally, from 1
    column: int | None = None  # from 0
    mendable: bool = True  # whether the right value is known

    @property
    def leaves_it_playable(self) -> bool:
        return self.code == MISMATCH and self.mendable


@dataclass(slots=True)
class Audit:
    """After a broken turn it carries on as if that turn scored nothing, to find the rest."""

    history: History
    id: str | None = None
    started: str | None = None
    findings: list[Finding] = field(default_factory=list)
    checked: list[Text] = field(default_factory=list)
    remarks: list[Text] = field(default_factory=list)  # what was guessed, and what was left out
    sheet: str = ""  # its name, in a workbook that has several
    updated: str | None = None
    turn: int = 0

    @property
    def playable(self) -> bool:
        """Whether every turn is legal, though the stated sums may be wrong."""
        return all(finding.leaves_it_playable for finding in self.findings)

    @property
    def full(self) -> bool:
        return len(self.findings) >= MAX_FINDINGS and not self.playable

    def find(self, code: str, reason: Text) -> None:
        self.findings.append(Finding(self.turn, code, reason))

    def enter(self, action: Action) -> bool:
        try:
            self.history = self.history.enter(action)
        except Refusal as refusal:
            self.find(refusal.code, refusal.reason)
            return False
        return True

    def begin_turn(self, player: str | None) -> bool:
        """Get to the next turn, by `player` if named. False if no turn can be played."""
        if self.history.game.open_record:
            refusal = unfinished(self.history.game.turn)
            self.find(refusal.code, refusal.reason)
            self.enter(Play((ZILCH,)))
        self.turn += 1
        try:
            self.history.game.check_unfinished()
            self.history.game.check_room()
        except Refusal as refusal:
            self.find(refusal.code, refusal.reason)
            return False
        if player is None or self.is_thrower(player):
            return True
        game = self.history.game
        self.find(
            "wrong_player",
            text("{name} is to throw, not {other}.", name=game.turn.name, other=quoted(player)),
        )
        if name_key(player) not in (name_key(p.name) for p in game.position.players if p.present):
            return False
        while not self.is_thrower(player) and self.enter(Play((SKIP,))):
            pass
        return self.is_thrower(player)

    def is_thrower(self, player: str) -> bool:
        game = self.history.game
        return not game.over and name_key(player) == name_key(game.turn.name)

    def pass_turn(self) -> None:
        self.enter(Play((SKIP,)))
