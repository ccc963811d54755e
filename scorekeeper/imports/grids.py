"""A tally's own cells for the preview, with how each row and column was read and what is wrong."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from scorekeeper.engine.wording import Text, shortened, text
from scorekeeper.tallies.choosing import Question
from scorekeeper.tallies.columns import Told
from scorekeeper.tallies.grid import column_letters
from scorekeeper.tallies.reading import Reading
from scorekeeper.tallies.stated import AtCell
from scorekeeper.tallies.tables import Place
from scorekeeper.tallies.words import EXPORTED, Column, Row

# Beyond these, only what is in doubt or at fault is shown.
MAX_CELLS = 6000
MAX_TABLES = 20
MAX_COLUMNS = 64
MAX_ROWS_AT_FAULT = 50
LONGEST_SHOWN = 40

ROWS: dict[str, Text] = {
    Row.HEADING: text("Headings"),
    Row.TURNS: text("Turns"),
    Row.NEW_GAME: text("New game"),
    Row.TOTALS: text("Totals"),
    Row.LEFT_OUT: text("Left out"),
}
COLUMNS: dict[str, Text] = {
    Column.POINTS: text("Points"),
    Column.TOTAL: text("Running total"),
    Column.FINAL: text("Final total"),
    Column.PLAYER: text("Player"),
    Column.TEAM: text("Team"),
    Column.PLAY: text("Dice"),
    Column.RESULT: text("Result"),
    Column.PENALTY: text("Penalty"),
    Column.ROUND: text("Round"),
    Column.GAME: text("Game"),
    Column.DATE: text("Date"),
    Column.LEFT_OUT: text("Left out"),
}
_NOT_TO_BE_CHOSEN: dict[str, Text] = {
    Column.SCORES: text("Scores"),
    Column.UNKNOWN: text("Unclear"),
    **dict.fromkeys(EXPORTED, text("Setup")),
}


@dataclass(frozen=True, slots=True)
class Guess:
    """Something that was worked out, and can be told instead."""

    key: str
    label: Text
    value: str
    options: Mapping[str, Text]

    @property
    def words(self) -> Text | None:
        return self.options.get(self.value)


@dataclass(frozen=True, slots=True)
class Line:
    """A row or a column of the file."""

    short: str
    guess: Guess
    index: int


@dataclass(frozen=True, slots=True)
class ShownCell:
    words: str
    roles: str
    fault: int | None  # its number in the grid's list


@dataclass(frozen=True, slots=True)
class ShownGrid:
    name: Text
    guesses: list[Guess]
    columns: list[Line]
    rows: list[tuple[Line, list[ShownCell]]]
    faults: list[Text]
    hidden_cells: bool


def grids_of(readings: Sequence[Reading], told: Told) -> list[ShownGrid]:
    at_fault = [one for one in readings if one.problem or any(a.findings for a in one.games)]
    wanted = set(map(id, [*at_fault[:MAX_TABLES], *readings[:MAX_TABLES]]))
    shown = [one for one in readings if id(one) in wanted]
    return [_grid(one, told, MAX_CELLS // len(shown), alone=len(shown) == 1) for one in shown]


def _grid(reading: Reading, told: Told, most_cells: int, *, alone: bool) -> ShownGrid:
    table, faults = reading.table, _faults(reading)
    numbers = {place: number for number, place in enumerate(faults, start=1)}
    along = [
        Line(
            _short(table.column_numbers[index], is_row=table.turned),
            Guess(table.column_key(index), table.column_name(index), role, _with(role)),
            index,
        )
        for index, role in enumerate(reading.columns[:MAX_COLUMNS])
    ]
    down = [
        Line(
            _short(table.row_numbers[index], is_row=not table.turned),
            Guess(table.row_key(index), table.row_name(index), reading.rows[index], ROWS),
            index,
        )
        for index in sorted(
            _rows_worth_showing(reading, list(faults), most_cells // len(along)),
            key=table.row_numbers.__getitem__,
        )
    ]

    def cell(row: Line, column: Line) -> ShownCell:
        return ShownCell(
            shortened(table.rows[row.index][column.index], LONGEST_SHOWN),
            f"{row.guess.value} {column.guess.value}",
            numbers.get(table.place(row.index, column.index)),
        )

    if table.turned:
        columns, rows = down, [(own, [cell(row, own) for row in down]) for own in along]
    else:
        columns, rows = along, [(row, [cell(row, own) for own in along]) for row in down]
    hidden = len(down) < len(reading.rows) or len(along) < len(reading.columns)
    guesses = _guesses(reading, told, alone=alone)
    return ShownGrid(reading.name, guesses, columns, rows, list(faults.values()), hidden)


def _short(number: int, *, is_row: bool) -> str:
    return str(number) if is_row else column_letters(number)


def _with(role: str) -> dict[str, Text]:
    now = {role: _NOT_TO_BE_CHOSEN[role]} if role in _NOT_TO_BE_CHOSEN else {}
    return {**now, **COLUMNS}


def _faults(reading: Reading) -> dict[Place, Text]:
    if reading.problem:
        problem = reading.problem
        return {problem.place: problem.cause} if isinstance(problem, AtCell) else {}
    found = (finding for audit in reading.games for finding in audit.findings)
    return {(f.row, f.column): f.reason for f in found if f.row and f.column is not None}


def _rows_worth_showing(reading: Reading, faults: list[Place], most: int) -> list[int]:
    """Both ends of a long table, where headings and totals are, and the rows at fault."""
    table, half = reading.table, max(most // 2, 5)
    at_fault = {place[table.turned] for place in faults[:MAX_ROWS_AT_FAULT]}
    return [
        row
        for row, number in enumerate(table.row_numbers)
        if row < half or row >= len(table.rows) - half or number in at_fault
    ]


def _guesses(reading: Reading, told: Told, *, alone: bool) -> list[Guess]:
    key = reading.table.key
    asked = reading.problem.key if isinstance(reading.problem, Question) else None
    used = bool(reading.games or reading.problem)
    options = {"across": text("Across the top"), "down": text("Down the side")}
    if Column.PLAYER in reading.columns:
        options = {"across": text("In a column"), "down": text("In a row")}
    running = "down" if reading.table.turned else "across"
    found = [Guess(f"{key}:players", text("Players"), running, options)]
    options = {"down": text("Earliest first"), "up": text("Latest first")}
    order = "up" if reading.latest_first else "down"
    found.append(Guess(f"{key}:order", text("Turns"), order, options))
    if reading.cells:
        options = {"points": text("Each turn’s points"), "totals": text("Running totals")}
        found.append(Guess(f"{key}:cells", text("The numbers are"), reading.cells, options))
    if reading.dated and reading.dated.guessed:
        options = {"day_first": text("Day first"), "month_first": text("Month first")}
        found.append(Guess("dates", text("Dates"), told["dates"], options))
    if not used or not alone:
        options = {"yes": text("Is read"), "no": text("Is left out")}
        found.append(Guess(f"{key}:use", text("This table"), "yes" if used else "no", options))
    return [guess for guess in found if guess.key != asked]
