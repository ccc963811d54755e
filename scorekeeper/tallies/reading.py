"""Reads a file's blocks into games, with remarks on how each was read."""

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
from scorekeeper.tallies.blocks import Block, blocks_on, has_scores, is_transposed
from scorekeeper.tallies.choosing import CELL_ROLES, Ambiguity, Chooser, GameReading
from scorekeeper.tallies.columns import Overrides
from scorekeeper.tallies.dates import SheetDate, find_date
from scorekeeper.tallies.hypotheses import PlayedTurn
from scorekeeper.tallies.layout import Layout
from scorekeeper.tallies.order import is_latest_first
from scorekeeper.tallies.stated import StatedChange, StatedSum, StatedTurn, at_cell
from scorekeeper.tallies.words import ColumnRole, RowRole
from scorekeeper.tallies.worksheets import Worksheet

MAX_BLOCKS = 500
MAX_NAMED = 6


@dataclass(slots=True)
class BlockReading:
    """How one block was read. It has games, or a problem, or neither if it is no tally."""

    block: Block
    sheet_name: str
    rows: list[RowRole]
    columns: list[ColumnRole]
    latest_first: bool
    cells: str | None = None  # what undecided cells were taken for, if there are any
    games: list[Audit] = field(default_factory=list)
    problem: Unreadable | None = None
    sheet_date: SheetDate | None = None
    inconclusive: bool = False  # one unnumbered round, so perhaps a summary or a price list

    @property
    def name(self) -> Text:
        rows = self.block.column_numbers if self.block.transposed else self.block.row_numbers
        where = text("Rows {first} to {last}", first=str(min(rows)), last=str(max(rows)))
        if not self.sheet_name:
            return where
        return text("{what}: {detail}", what=quoted(self.sheet_name), detail=where)


def read_tallies(
    worksheets: Sequence[Worksheet], rules: Rules, overrides: Overrides
) -> list[BlockReading]:
    blocks = [
        block for sheet, worksheet in enumerate(worksheets) for block in blocks_on(worksheet, sheet)
    ]
    if len(blocks) > MAX_BLOCKS:
        raise Unreadable(text("The file has more than {most} tables. Split it.", most=MAX_BLOCKS))
    names = [worksheet.name if len(worksheets) > 1 else "" for worksheet in worksheets]
    readings = [_read_block(block, names[block.sheet_index], rules, overrides) for block in blocks]
    if any(reading.games and not reading.inconclusive for reading in readings):
        for reading in readings:
            if reading.inconclusive and overrides.get(f"{reading.block.key}:use") != "yes":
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


def _read_block(block: Block, sheet_name: str, rules: Rules, overrides: Overrides) -> BlockReading:
    override = {"down": True, "across": False}.get(overrides.get(f"{block.key}:players", ""))
    transposed = is_transposed(block) if override is None else override
    layout = Layout(block.transpose() if transposed else block, overrides)
    order = overrides.get(f"{block.key}:order")
    latest_first = order == "up" if order else is_latest_first(layout)
    if latest_first and (turns := layout.turn_rows):
        layout = Layout(layout.block.with_rows_reversed(turns[0], turns[-1]), overrides)
    roles = [column.role for column in layout.columns]
    reading = BlockReading(layout.block, sheet_name, list(layout.rows), roles, latest_first)
    if overrides.get(f"{block.key}:use") == "no" or not layout.is_tally:
        return reading
    try:
        if transposed is None:
            raise _across_or_down(block)
        layout.check()
        choice, reading.problem = Chooser(layout, rules).choose()
        games = [readings[0] for readings in choice.games]
        _record_roles(reading, games, choice.cells)
        reading.inconclusive = all(_is_inconclusive(layout, game) for game in games)
        above = 0
        for game in games:
            end = max(game.rows, default=0) + 1
            reading.sheet_date = _date(layout, range(above, end)) or reading.sheet_date
            above = end
            reading.games.append(_audit(game, reading))
        reading.games[0].remarks += _how_it_was_read(reading, layout, games)
    except Unreadable as problem:
        reading.games, reading.problem = [], problem
    return reading


def _across_or_down(block: Block) -> Ambiguity:
    return Ambiguity(
        text("The players may be across the top, or down the side. Head their names “Player”."),
        f"{block.key}:players",
        {"across": text("Players across"), "down": text("Players down")},
    )


def _record_roles(reading: BlockReading, games: list[GameReading], cells: str) -> None:
    if ColumnRole.SCORES in reading.columns:
        reading.cells = cells
        reading.columns = [
            CELL_ROLES[cells] if c is ColumnRole.SCORES else c for c in reading.columns
        ]
    for game in games:
        for row in game.totals:
            reading.rows[row] = RowRole.TOTALS
        turns = [row for row in game.rows if reading.rows[row] is not RowRole.TOTALS]
        if turns and game is not games[0]:
            reading.rows[turns[0]] = RowRole.NEW_GAME


def _is_inconclusive(layout: Layout, game: GameReading) -> bool:
    turns = sum(isinstance(stated, StatedTurn) for stated in game.tally.stated)
    bare = all(layout.column(role) is None for role in (ColumnRole.ROUND, ColumnRole.PLAY))
    return bare and turns <= len(game.tally.seats)


def _date(layout: Layout, rows: range) -> SheetDate | None:
    month_first = layout.overrides.get("dates") == "month_first"
    block = layout.block
    cells = [
        layout.cell(row, ColumnRole.DATE) for row in rows if layout.rows[row] != RowRole.HEADING
    ]
    cells += [c for row in rows if layout.rows[row] == RowRole.LEFT_OUT for c in block.rows[row]]
    # In a transposed block the titles lie along the headings.
    cells += [c for row in rows if not has_scores(block.rows[row]) for c in block.rows[row]]
    return next(filter(None, (find_date(c, month_first=month_first) for c in cells if c)), None)


def _audit(game: GameReading, reading: BlockReading) -> Audit:
    """Build the game from its turns, with the right totals in place of the stated ones."""
    tally = game.tally
    audit = Audit(History.start(tally.rules, tally.seats), tally.id, sheet=reading.sheet_name)
    audit.started = reading.sheet_date.moment.isoformat() if reading.sheet_date else None
    audit.remarks += tally.guesses
    audit.findings = oldest_first(game.hypothesis.findings)
    for played in oldest_first(game.hypothesis.played):
        if isinstance(played, StatedChange):
            with at_cell(played.place):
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


def _enter(audit: Audit, played: PlayedTurn | StatedChange) -> None:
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
        # If an earlier finding stops the import, it may be the cause, so report no more.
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


def _how_it_was_read(
    reading: BlockReading, layout: Layout, games: list[GameReading]
) -> Iterator[Text]:
    block = reading.block
    if reading.latest_first:
        yield text("It was read with the latest turn first.")
    if reading.cells == "totals":
        yield text("The numbers were read as running totals.")
    if unlabelled := sorted(row for game in games for row in game.totals):
        names = [block.row_name(row) for row in unlabelled]
        yield text("Read as totals: {lines}.", lines=_short_list(names))
    if reading.sheet_date and reading.sheet_date.guessed:
        yield text(
            "The date {written} was read as {date}.",
            written=quoted(reading.sheet_date.written),
            date=str(reading.sheet_date.moment.date()),
        )
    if layout.column(ColumnRole.SEATING) is not None:
        return  # our own export, whose other columns only explain
    parts = [
        _with_first_cell(block.column_name(column), [row[column] for row in block.rows])
        for column, role in enumerate(reading.columns)
        if role is ColumnRole.LEFT_OUT
    ]
    parts += [
        _with_first_cell(block.row_name(row), block.rows[row])
        for row, role in enumerate(reading.rows)
        if role is RowRole.LEFT_OUT
    ]
    yield from _left_out([part for part in parts if part])


def _with_first_cell(name: Text, cells: Sequence[str]) -> Text | None:
    if not (first := next(filter(None, cells), None)):
        return None
    return text("{what} ({detail})", what=name, detail=quoted(shortened(first, 20)))


def _left_out(parts: list[Text]) -> list[Text]:
    return [text("Left out: {lines}.", lines=_short_list(parts))] if parts else []


def _short_list(parts: list[Text]) -> object:
    more = len(parts) - MAX_NAMED
    return joined(", ", [*parts[:MAX_NAMED], *([text("{n} more", n=more)] if more > 0 else [])])
