"""The score sheet that the page, the PDF and the CSV are all drawn from, in the table's points."""

from collections import Counter
from dataclasses import dataclass
from functools import cached_property
from itertools import islice

from scorekeeper.engine.actions import Adjust, SetResult
from scorekeeper.engine.game import Game
from scorekeeper.engine.record import Change, Line
from scorekeeper.engine.sides import Side
from scorekeeper.engine.stack import newest_first, oldest_first
from scorekeeper.engine.wording import Joined, Text, joined, number, signed, text
from scorekeeper.explain import narration

MAX_OLD_VALUES = 5
MAX_NOTES = 1000  # on a page or a PDF
MARKS = {
    "entry": ("★", text("got on the board")),
    "zilch": ("×", text("zilch")),
    "penalty": ("▼", text("penalty")),
    "bump": ("↯", text("bumped someone")),
    "final": ("⚑", text("final round")),
    "corrected": ("✎", text("edited or disputed")),
}


def legend(*, bumps: bool) -> list[tuple[str, Text]]:
    return [mark for name, mark in MARKS.items() if bumps or name != "bump"]


@dataclass(frozen=True, slots=True)
class PlayerColumn:
    player: int
    name: str
    team: str
    side: int
    total: int
    present: bool
    won: bool


@dataclass(frozen=True, slots=True)
class Cell:
    line: Line
    name: str
    carried: int = 0  # points from bumps and adjustments since the side's last turn

    @property
    def points(self) -> Text | str:
        line, scaled = self.line, self.line.turn.rules.scaled
        if line.settlement.penalty:
            return number(scaled(line.settlement.penalty))
        return narration.result_word(line.result, scaled(line.settlement.points))

    @property
    def total(self) -> int:
        return self.line.turn.rules.scaled(self.line.total)

    @property
    def was(self) -> list[Text | str]:
        """What the cell showed before its latest corrections."""
        replaced = (one for one in newest_first(self.line.record.amendments) if one.replaces)
        latest, scaled = list(islice(replaced, MAX_OLD_VALUES))[::-1], self.line.turn.rules.scaled
        return [narration.result_word(one.old_result, scaled(one.old_points)) for one in latest]

    @property
    def marks(self) -> list[tuple[str, Text]]:
        line = self.line
        applies = {
            "entry": line.settlement.opens,
            "zilch": line.result == "zilch",
            "penalty": line.settlement.penalty,
            "bump": line.settlement.bumps,
            "final": line.before.final_round or line.starts_final_round,
            "corrected": line.record.amendments,
        }
        by = signed(self.carried)
        carried = [(f"({by})", text("{by} before the turn", by=by))] if self.carried else []
        return carried + [m for name, m in MARKS.items() if applies[name]]

    @property
    def spoken(self) -> Text:
        """The whole cell, for a screen reader."""
        marks = [meaning for mark, meaning in self.marks if mark != MARKS["zilch"][0]]
        return text(
            "Round {round}, {name}: {points}, total {total}",
            round=self.line.round,
            name=self.name,
            points=joined(", ", [self.points, *marks]),
            total=self.total,
        )

    @property
    def remark(self) -> Text | Joined | None:
        return self.line.struck.reason if self.line.struck else narration.to_others(self.line)


@dataclass(frozen=True, slots=True)
class Note:
    """A remark printed under the sheet, such as a join, a gift or a correction."""

    what: Text
    comment: str = ""
    at: str | None = None
    old_play: str = ""


@dataclass(frozen=True)
class Sheet:
    game: Game
    stopped: Text | None = None  # why the game cannot be shown to its end

    @cached_property
    def columns(self) -> list[PlayerColumn]:
        position = self.game.position
        return [
            PlayerColumn(
                player,
                position.players[player].name,
                position.seat_of(player).team,
                position.players[player].side,
                position.rules.scaled(position.side_of(player).total),
                position.players[player].present,
                position.side_of(player) in position.winners,
            )
            for player in position.seating
        ]

    @cached_property
    def cells(self) -> list[Cell]:
        cells, carried = [], Counter[int]()
        for event in self.game.events():
            if isinstance(event, Line):
                player = self.game.position.players[event.player]
                before = self.game.rules.scaled(carried.pop(player.side, 0))
                cells.append(Cell(event, player.name, before))
                carried.subtract({bump.side: bump.points for bump in event.settlement.bumps})
            elif isinstance(event.action, Adjust):
                carried[event.action.side] += event.points
        return cells

    @cached_property
    def rounds(self) -> list[list[Cell | None]]:
        seat = {column.player: index for index, column in enumerate(self.columns)}
        rounds: list[list[Cell | None]] = [
            [None] * len(seat) for _ in range(self.game.position.last_round)
        ]
        for cell in self.cells:
            rounds[cell.line.round - 1][seat[cell.line.player]] = cell
        return rounds

    @property
    def legend(self) -> list[tuple[str, Text]]:
        carried = [("( )", text("bumped or adjusted"))] * any(cell.carried for cell in self.cells)
        return legend(bumps=bool(self.game.rules.bump)) + carried

    @property
    def standings(self) -> list[tuple[int, Side]]:
        position = self.game.position
        return [(side, position.sides[side]) for side in position.standings()]

    @property
    def result(self) -> Text:
        return narration.result(self.game.position)

    @property
    def heading(self) -> Text:
        return narration.heading(self.game.position)

    @property
    def how_it_ended(self) -> Text | None:
        return narration.how_it_ended(self.game.position)

    @cached_property
    def notes(self) -> list[Note]:
        notes = list(filter(None, map(self.note_on, self.game.events())))
        notes += [note for note, _ in self.corrections]
        if len(notes) > MAX_NOTES:
            notes[MAX_NOTES:] = [Note(text("The rest are in the game file."))]
        return notes

    def note_on(self, event: Line | Change) -> Note | None:
        comment = ""
        if isinstance(event, Change):
            change = narration.table_change(event, self.game.position)
            if isinstance(event.action, SetResult):  # it belongs to no round
                return Note(change)
            what: object = change
            where = text("Round {round}", round=max(event.after.last_round, 1))
            comment = event.action.note if isinstance(event.action, Adjust) else ""
        else:
            what, name = Cell(event, "").remark, self.game.name(event.player)
            where = text("Round {round}, {name}", round=event.round, name=name)
        return Note(text("{what}: {detail}", what=where, detail=what), comment) if what else None

    @cached_property
    def corrections(self) -> list[tuple[Note, Line | None]]:
        """Each correction with its turn. A removed turn or a change of rules has None."""
        lines = {id(a): c.line for c in self.cells for a in newest_first(c.line.record.amendments)}
        found = []
        for change in oldest_first(self.game.amendments):
            line = lines.get(id(change))
            what = narration.amendment(change, self.game.position, line)
            old_play = narration.steps_in_words(change.old_steps, self.game.rules)
            found.append((Note(what, change.action.note, change.at, old_play), line))
        return found

    @cached_property
    def totals_by_round(self) -> list[list[int]]:
        """For each side: 0, then its total at the end of each round."""
        events = (event.after for event in self.game.events())
        ends = {after.last_round: after.sides for after in events if after.last_round}
        scaled = self.game.rules.scaled
        return [
            [0, *(scaled(sides[side].total) if side < len(sides) else 0 for sides in ends.values())]
            for side in range(len(self.game.position.sides))
        ]
