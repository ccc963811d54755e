"""Builds the preview's grids: a tally's own cells, with each row's and column's role and faults."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from scorekeeper.engine.wording import Text, shortened, text
from scorekeeper.spreadsheets.words import EXPORTED, ColumnRole, RowRole
from scorekeeper.spreadsheets.worksheets import column_letters
from scorekeeper.tallies.blocks import Overrides, Place
from scorekeeper.tallies.choosing import Ambiguity
from scorekeeper.tallies.edits import cell_key
from scorekeeper.tallies.files import OLD_ENCODINGS, FileContents
from scorekeeper.tallies.reading import BlockReading
from scorekeeper.tallies.splitting import JOIN
from scorekeeper.tallies.stated import CellError

# Beyond these, only what is in doubt or at fault is shown.
MAX_CELLS = 6000
MAX_BLOCKS = 20
MAX_COLUMNS = 64
MAX_ROWS_AT_FAULT = 50
MAX_SHOWN_LENGTH = 40

ROWS: dict[str, Text] = {
    RowRole.HEADING: text("Headings"),
    RowRole.TURNS: text("Turns"),
    RowRole.NEW_GAME: text("New game"),
    RowRole.TOTALS: text("Totals"),
    RowRole.LEFT_OUT: text("Left out"),
}
COLUMNS: dict[str, Text] = {
    ColumnRole.POINTS: text("Points"),
    ColumnRole.TOTAL: text("Running total"),
    ColumnRole.FINAL: text("Final total"),
    ColumnRole.PLAYER: text("Player"),
    ColumnRole.TEAM: text("Team"),
    ColumnRole.PLAY: text("Dice"),
    ColumnRole.RESULT: text("Result"),
    ColumnRole.PENALTY: text("Penalty"),
    ColumnRole.ROUND: text("Round"),
    ColumnRole.GAME: text("Game"),
    ColumnRole.DATE: text("Date"),
    ColumnRole.LEFT_OUT: text("Left out"),
}
CELLS = {
    "points": text("Each turn’s points"),
    "totals": text("Running totals"),
    "results": text("Final totals, a game to a row"),
}
_LETTERS = {"cp1252": " (å, é, ñ, ü)", "cp1250": " (ł, ę, ś, ż)"}
ENCODINGS = {key: name + _LETTERS.get(key, "") for key, name in OLD_ENCODINGS.items()}
_UNSELECTABLE: dict[str, Text] = {
    ColumnRole.SCORES: text("Scores"),
    ColumnRole.UNKNOWN: text("Unclear"),
    **dict.fromkeys(EXPORTED, text("Setup")),
}


@dataclass(frozen=True, slots=True)
class Guess:
    """A guess about the file, shown as a menu with which the user can override it."""

    key: str
    label: Text
    value: str
    options: Mapping[str, Text | str]

    @property
    def words(self) -> Text | str | None:
        return self.options.get(self.value)


@dataclass(frozen=True, slots=True)
class GridHeader:
    """The header of a row or a column of the file."""

    label: str
    guess: Guess
    index: int


@dataclass(frozen=True, slots=True)
class ShownCell:
    key: str  # of the override that retypes it
    name: str  # such as B5
    content: str
    roles: str
    marked: bool  # a finding, a doubt or an error is about it

    @property
    def words(self) -> str:
        return shortened(self.content, MAX_SHOWN_LENGTH)


@dataclass(frozen=True, slots=True)
class ShownGrid:
    name: Text
    guesses: list[Guess]
    columns: list[GridHeader]
    rows: list[tuple[GridHeader, list[ShownCell]]]
    hidden_cells: bool


def grids_of(contents: FileContents, overrides: Overrides) -> list[ShownGrid]:
    readings = contents.readings
    # A finding may be about a list of totals, which is another block than its game's.
    faults: defaultdict[int, list[Place]] = defaultdict(list)
    for reading in readings:
        faults[reading.block.sheet_index] += _faults(reading)
    at_fault = [one for one in readings if one.problem or _faults(one)]
    wanted = set(map(id, [*at_fault[:MAX_BLOCKS], *readings[:MAX_BLOCKS]]))
    shown = [one for one in readings if id(one) in wanted]
    return [
        _grid(
            one,
            _guesses(one, overrides, contents),
            faults[one.block.sheet_index],
            MAX_CELLS // len(shown),
        )
        for one in shown
    ]


def faulty_cell(readings: Sequence[BlockReading]) -> str | None:
    """Return the key of the cell that stops the file from being read, if one does."""
    first = next((one for one in readings if one.problem), None)
    if first and isinstance(first.problem, CellError):
        return cell_key(first.block.sheet_index, first.problem.place)
    return None


def _grid(
    reading: BlockReading, guesses: list[Guess], faults: list[Place], max_cells: int
) -> ShownGrid:
    block, marked = reading.block, set(faults)
    column_headers = [
        GridHeader(
            _label(block.column_numbers[index], is_row=block.transposed),
            Guess(block.column_key(index), block.column_name(index), role, _column_options(role)),
            index,
        )
        for index, role in enumerate(reading.columns[:MAX_COLUMNS])
    ]
    source = reading.source.turned if block.transposed else reading.source
    in_the_file = {number: index for index, number in enumerate(source.row_numbers)}
    row_headers = [
        GridHeader(
            _label(block.row_numbers[index], is_row=not block.transposed),
            Guess(block.row_key(index), block.row_name(index), reading.rows[index], ROWS),
            index,
        )
        for index in sorted(
            _rows_worth_showing(reading, faults, max_cells // len(column_headers)),
            key=lambda row: in_the_file[block.row_numbers[row]],
        )
    ]

    def cell(row: GridHeader, column: GridHeader) -> ShownCell:
        place = block.place(row.index, column.index)
        return ShownCell(
            cell_key(block.sheet_index, place),
            f"{column_letters(place[1])}{place[0]}",
            block.rows[row.index][column.index],
            f"{row.guess.value} {column.guess.value}",
            place in marked,
        )

    if block.transposed:
        columns = row_headers
        rows = [(column, [cell(row, column) for row in row_headers]) for column in column_headers]
    else:
        columns = column_headers
        rows = [(row, [cell(row, column) for column in column_headers]) for row in row_headers]
    hidden = len(row_headers) < len(reading.rows) or len(column_headers) < len(reading.columns)
    return ShownGrid(reading.name, guesses, columns, rows, hidden)


def _label(number: int, *, is_row: bool) -> str:
    return str(number) if is_row else column_letters(number)


def _column_options(role: str) -> dict[str, Text]:
    now = {role: _UNSELECTABLE[role]} if role in _UNSELECTABLE else {}
    return {**now, **COLUMNS}


def _faults(reading: BlockReading) -> list[Place]:
    if reading.problem:
        return [reading.problem.place] if isinstance(reading.problem, CellError) else []
    found = (finding for audit in reading.games for finding in [*audit.findings, *audit.doubts])
    return [(one.row, one.column) for one in found if one.row and one.column is not None]


def _rows_worth_showing(reading: BlockReading, faults: list[Place], max_rows: int) -> list[int]:
    """Pick the rows at fault, and both ends of a long block, where headings and totals are."""
    block, half = reading.block, max(max_rows // 2, 5)
    at_fault = {place[block.transposed] for place in faults[:MAX_ROWS_AT_FAULT]}
    return [
        row
        for row, number in enumerate(block.row_numbers)
        if row < half or row >= len(block.rows) - half or number in at_fault
    ]


def _guesses(reading: BlockReading, overrides: Overrides, contents: FileContents) -> list[Guess]:
    key, readings = reading.block.key, contents.readings
    asked = reading.problem.key if isinstance(reading.problem, Ambiguity) else None
    options = {"across": text("Across the top"), "down": text("Down the side")}
    if ColumnRole.PLAYER in reading.columns:
        options = {"across": text("In a column"), "down": text("In a row")}
    direction = "down" if reading.block.transposed else "across"
    found = [Guess(f"{key}:players", text("Players"), direction, options)]
    options = {"down": text("Earliest first"), "up": text("Latest first")}
    order = "up" if reading.latest_first else "down"
    found.append(Guess(f"{key}:order", text("Turns"), order, options))
    if reading.layout.column(ColumnRole.SCORES) is not None and not reading.checked_as_totals:
        cells = reading.cells or reading.layout.cells_override or "points"
        found.append(Guess(f"{key}:cells", text("The numbers are"), cells, CELLS))
    if reading.sheet_date and reading.sheet_date.guessed:
        options = {"day_first": text("Day first"), "month_first": text("Month first")}
        found.append(Guess("dates", text("Dates"), overrides["dates"], options))
    if contents.encoding:
        found.append(Guess("encoding", text("Letters"), contents.encoding, ENCODINGS))
    if not reading.is_used or len(readings) > 1:
        options = {"yes": text("Is a game"), "no": text("Is left out")}
        if reading is not readings[0]:
            options[JOIN] = text("Is part of the one before")
        use = "yes" if reading.is_used else "no"
        if reading.checked_as_totals:
            use, options["totals"] = "totals", text("Has the game’s totals")
        found.append(Guess(f"{key}:use", text("This table"), use, options))
    return [guess for guess in found if guess.key != asked]
