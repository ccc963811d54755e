"""A file's tables read into games, with an account of how each was read."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from scorekeeper.engine.actions import Play
from scorekeeper.engine.errors import Refusal, Unreadable
from scorekeeper.engine.history import History
from scorekeeper.engine.notation import SKIP
from scorekeeper.engine.rules import Rules
from scorekeeper.engine.stack import oldest_first
from scorekeeper.engine.wording import Text, joined, plural, quoted, shortened, text
from scorekeeper.formats.audit import Audit, Finding
from scorekeeper.tallies.choosing import CELLS, Chooser, GameReading, Question
from scorekeeper.tallies.columns import Told
from scorekeeper.tallies.dates import Dated, date_in
from scorekeeper.tallies.grid import Grid
from scorekeeper.tallies.layout import Layout
from scorekeeper.tallies.order import is_latest_first
from scorekeeper.tallies.stated import StatedChange, StatedSum, StatedTurn, naming
from scorekeeper.tallies.tables import Table, has_scores, is_turned, tables_on
from scorekeeper.tallies.version import Played
from scorekeeper.tallies.words import Column, Row

MAX_TABLES = 500
MAX_NAMED = 6


@dataclass(slots=True)
class Reading:
    """One table. It has games, or a problem, or neither if it is no tally and was left out."""

    table: Table
    sheet_name: str
    rows: list[Row]
    columns: list[Column]
    latest_first: bool
    cells: str | None = None  # what undecided cells were taken for, if there are any
    games: list[Audit] = field(default_factory=list)
    problem: Unreadable | None = None
    dated: Dated | None = None
    thin: bool = False  # nothing but one unnumbered round, as a summary or a price list also is

    @property
    def name(self) -> Text:
        rows = self.table.column_numbers if self.table.turned else self.table.row_numbers
        where = text("Rows {first} to {last}", first=str(min(rows)), last=str(max(rows)))
        if not self.sheet_name:
            return where
        return text("{what}: {detail}", what=quoted(self.sheet_name), detail=where)


def read_tallies(grids: Sequence[Grid], rules: Rules, told: Told) -> list[Reading]:
    tables = [table for sheet, grid in enumerate(grids) for table in tables_on(grid, sheet)]
    if len(tables) > MAX_TABLES:
        raise Unreadable(text("The file has more than {most} tables. Split it.", most=MAX_TABLES))
    names = [grid.name if len(grids) > 1 else "" for grid in grids]
    readings = [_read(table, names[table.sheet], rules, told) for table in tables]
    if any(reading.games and not reading.thin for reading in readings):
        for reading in readings:
            if reading.thin and told.get(f"{reading.table.key}:use") != "yes":
                reading.games, reading.problem = [], None
    left_out = [one.name for one in readings if not one.games and not one.problem]
    if len(left_out) == len(readings):
        if not readings:
            raise Unreadable(text("The file is empty."))
        readings[0].problem = Unreadable(
            text(
                "No header row was found. A sheet needs the columns “player” and “points”, or a "
                "column per player with the names on top, and one number in each cell."
            )
        )
    for audit in [audit for reading in readings for audit in reading.games][:1]:
        audit.remarks += _left_out(left_out)
    return readings


def _read(table: Table, sheet_name: str, rules: Rules, told: Told) -> Reading:
    said = {"down": True, "across": False}.get(told.get(f"{table.key}:players", ""))
    turned = is_turned(table) if said is None else said
    layout = Layout(table.turn() if turned else table, told)
    order = told.get(f"{table.key}:order")
    latest_first = order == "up" if order else is_latest_first(layout)
    if latest_first and (turns := layout.turn_rows):
        layout = Layout(layout.table.reversing(turns[0], turns[-1]), told)
    reading = Reading(
        layout.table,
        sheet_name,
        list(layout.rows),
        [own.role for own in layout.fields],
        latest_first,
    )
    if told.get(f"{table.key}:use") == "no" or not layout.is_tally:
        return reading
    try:
        if turned is None:
            raise _across_or_down(table)
        layout.check()
        choice, reading.problem = Chooser(layout, rules).choose()
        games = [readings[0] for readings in choice.games]
        _note_roles(reading, games, choice.cells)
        reading.thin = all(_is_thin(layout, game) for game in games)
        above = 0
        for game in games:
            dated = _date(layout, range(above, max(game.rows, default=0) + 1))
            reading.dated, above = dated or reading.dated, max(game.rows, default=0) + 1
            reading.games.append(_audit(game, reading))
        reading.games[0].remarks += _how_it_was_read(reading, layout, games)
    except Unreadable as problem:
        reading.games, reading.problem = [], problem
    return reading


def _across_or_down(table: Table) -> Question:
    return Question(
        text("The players may be across the top, or down the side. Head their names “Player”."),
        f"{table.key}:players",
        {"across": text("Players across"), "down": text("Players down")},
    )


def _note_roles(reading: Reading, games: list[GameReading], cells: str) -> None:
    if Column.SCORES in reading.columns:
        reading.cells = cells
        reading.columns = [CELLS[cells] if c is Column.SCORES else c for c in reading.columns]
    for game in games:
        for row in game.totals:
            reading.rows[row] = Row.TOTALS
        turns = [row for row in game.rows if reading.rows[row] is not Row.TOTALS]
        if turns and game is not games[0]:
            reading.rows[turns[0]] = Row.NEW_GAME


def _is_thin(layout: Layout, game: GameReading) -> bool:
    turns = sum(isinstance(stated, StatedTurn) for stated in game.tally.stated)
    plain = all(layout.column(role) is None for role in (Column.ROUND, Column.PLAY))
    return plain and turns <= len(game.tally.seats)


def _date(layout: Layout, rows: range) -> Dated | None:
    month_first = layout.told.get("dates") == "month_first"
    table = layout.table
    cells = [layout.cell(row, Column.DATE) for row in rows if layout.rows[row] != Row.HEADING]
    cells += [c for row in rows if layout.rows[row] == Row.LEFT_OUT for c in table.rows[row]]
    # In a turned table the titles lie along the headings.
    cells += [c for row in rows if not has_scores(table.rows[row]) for c in table.rows[row]]
    return next(filter(None, (date_in(c, month_first=month_first) for c in cells if c)), None)


def _audit(game: GameReading, reading: Reading) -> Audit:
    """The game as the engine has it, whatever the table believed."""
    tally = game.tally
    audit = Audit(History.start(tally.rules, tally.seats), tally.id, sheet=reading.sheet_name)
    audit.started = reading.dated.moment.isoformat() if reading.dated else None
    audit.remarks += tally.guesses
    audit.findings = oldest_first(game.version.findings)
    for played in oldest_first(game.version.played):
        if isinstance(played, StatedChange):
            with naming(played.place):
                _enter(audit, played)
        elif audit.history.game.over:
            audit.remarks.append(
                text(
                    "With the right sums the game ends before row {row}, so the rest is left out.",
                    row=played.stated.place()[0],
                )
            )
            break
        else:
            _enter(audit, played)
    audit.checked = list(_checked(game))
    return audit


def _enter(audit: Audit, played: Played | StatedChange) -> None:
    history = audit.history
    try:
        if isinstance(played, StatedChange):
            audit.history = history.enter(played.action)
            return
        for _ in history.game.position.players:
            if history.game.position.thrower != played.player:
                history = history.enter(Play((SKIP,)))
        audit.history = history.enter(Play(played.steps or (SKIP,), played.stated.stakes_dice))
    except Refusal as refusal:
        # An earlier finding may be its cause, and then that is enough, if it stops the import.
        if audit.playable:
            place = played.place if isinstance(played, StatedChange) else played.stated.place()
            turn = history.game.position.turns + 1
            audit.findings.append(Finding(turn, refusal.code, refusal.reason, *place))


def _checked(game: GameReading) -> Iterator[Text]:
    turns = [stated for stated in game.tally.stated if isinstance(stated, StatedTurn)]
    turns = [turn for turn in turns if not turn.is_blank or turn.total is not None]
    sums = sum(isinstance(turn.total, int) and not turn.is_blank for turn in turns)
    sums += sum(isinstance(stated, StatedSum) for stated in game.tally.stated)
    yield plural("{n} turn against the rules", "{n} turns against the rules", len(turns))
    if any(re.search(r"(^| )[>1-6]", turn.play) for turn in turns):
        yield text("the dice that were written down")
    if sums:
        yield plural("{n} sum", "{n} sums", sums)


def _how_it_was_read(reading: Reading, layout: Layout, games: list[GameReading]) -> Iterator[Text]:
    table = reading.table
    if reading.latest_first:
        yield text("It was read with the latest turn first.")
    if reading.cells == "totals":
        yield text("The numbers were read as running totals.")
    if unlabelled := sorted(row for game in games for row in game.totals):
        yield text("Read as totals: {lines}.", lines=_some([table.row_name(r) for r in unlabelled]))
    if reading.dated and reading.dated.guessed:
        yield text(
            "The date {written} was read as {date}.",
            written=quoted(reading.dated.written),
            date=str(reading.dated.moment.date()),
        )
    if layout.column(Column.SEATING) is not None:
        return  # our own export, whose other columns only explain
    lines = [
        _with_its_words(table.column_name(column), [row[column] for row in table.rows])
        for column, role in enumerate(reading.columns)
        if role is Column.LEFT_OUT
    ]
    lines += [
        _with_its_words(table.row_name(row), table.rows[row])
        for row, role in enumerate(reading.rows)
        if role is Row.LEFT_OUT
    ]
    yield from _left_out([line for line in lines if line])


def _with_its_words(name: Text, cells: Sequence[str]) -> Text | None:
    first = next(filter(None, cells), None)
    return (
        text("{what} ({detail})", what=name, detail=quoted(shortened(first, 20))) if first else None
    )


def _left_out(lines: list[Text]) -> list[Text]:
    return [text("Left out: {lines}.", lines=_some(lines))] if lines else []


def _some(lines: list[Text]) -> object:
    more = len(lines) - MAX_NAMED
    return joined(", ", [*lines[:MAX_NAMED], *([text("{n} more", n=more)] if more > 0 else [])])
