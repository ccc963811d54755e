"""Reads a file's blocks into games, with remarks on how each was read."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace

from scorekeeper.engine.errors import Unreadable
from scorekeeper.engine.rules import Rules
from scorekeeper.engine.wording import Day, Text, quoted, text
from scorekeeper.formats.audit import UNLIKELY, Audit, Finding
from scorekeeper.spreadsheets.dates import SheetDate, find_date, with_dates
from scorekeeper.spreadsheets.words import ColumnRole, RowRole, is_figure_label
from scorekeeper.spreadsheets.worksheets import Worksheet
from scorekeeper.tallies import audits, results
from scorekeeper.tallies.blocks import Block, Overrides, Place
from scorekeeper.tallies.budget import Budget, OverBudget
from scorekeeper.tallies.choosing import CELL_ROLES, Ambiguity, Chooser, PointsOrTotals
from scorekeeper.tallies.edits import edited
from scorekeeper.tallies.layout import Layout
from scorekeeper.tallies.order import is_latest_first
from scorekeeper.tallies.remarks import note_left_out, short_list, unused_parts
from scorekeeper.tallies.scales import other_scale_hint, with_scale
from scorekeeper.tallies.shapes import is_transposed
from scorekeeper.tallies.splitting import blocks_on
from scorekeeper.tallies.stated import StatedSum

MAX_BLOCKS = 500


@dataclass(slots=True)
class BlockReading:
    """How one block was read. It has games, or a problem, or neither if it is no tally."""

    source: Block  # as it stands in the file
    layout: Layout
    sheet_name: str
    rows: list[RowRole]
    columns: list[ColumnRole]
    latest_first: bool
    cells: str | None = None  # what undecided cells were taken for, if there are any
    games: list[Audit] = field(default_factory=list)
    problem: Unreadable | None = None
    sheet_date: SheetDate | None = None
    checked_as_totals: bool = False  # it lists the final totals of the game in another block

    @property
    def block(self) -> Block:
        return self.layout.block

    @property
    def is_used(self) -> bool:
        return bool(self.games or self.problem or self.checked_as_totals)

    @property
    def name(self) -> Text:
        rows = self.source.row_numbers
        where = text("Rows {first} to {last}", first=str(min(rows)), last=str(max(rows)))
        if not self.sheet_name:
            return where
        return text("{what}: {detail}", what=quoted(self.sheet_name), detail=where)


def read_tallies(
    worksheets: Sequence[Worksheet], rules: Rules, overrides: Overrides
) -> list[BlockReading]:
    worksheets = [
        with_scale(with_dates(edited(worksheet, index, overrides)), rules)
        for index, worksheet in enumerate(worksheets)
    ]
    blocks = [
        block
        for index, worksheet in enumerate(worksheets)
        for block in blocks_on(worksheet, index, overrides)
    ]
    if not blocks:
        raise Unreadable(text("The file is empty."))
    if len(blocks) > MAX_BLOCKS:
        raise Unreadable(
            text(
                "The file has more than {most} tables. Split it into smaller files.",
                most=MAX_BLOCKS,
            )
        )
    several = sum(not worksheet.hidden for worksheet in worksheets) > 1
    names = [worksheet.name if several else "" for worksheet in worksheets]
    budget = Budget()
    readings = [_read_block(b, names[b.sheet_index], rules, overrides, budget) for b in blocks]
    _set_summaries_aside(readings, rules, overrides, budget)
    left_out = [one.name for one in readings if not one.is_used]
    left_out += [
        text("the hidden sheet {name}", name=quoted(w.name)) for w in worksheets if w.hidden
    ]
    if not any(one.is_used for one in readings):
        readings[0].problem = Unreadable(
            text(
                "No names and scores were found. Put a name above each player’s column, or "
                "beside each turn, and one number in each cell."
            )
        )
    for audit in [audit for reading in readings for audit in reading.games][:1]:
        note_left_out(audit, left_out)
    _point_out_another_scale(readings, rules)
    return readings


def _point_out_another_scale(readings: list[BlockReading], rules: Rules) -> None:
    """If the numbers don't suit the chosen rules, say so with the first thing that users read."""
    by_choice = [one for one in readings if one.layout.column(ColumnRole.RULES) is None]
    used = [one for one in by_choice if one.is_used]
    tables = [one.source for one in (used if any(one.games for one in used) else by_choice)]
    if not used or not (hint := other_scale_hint(tables, rules)):
        return
    games = [audit for one in used for audit in one.games]
    if problem := next((one.problem for one in used if one.problem), None):
        problem.reason = _both(problem.reason, hint)
    elif found := next((audit.findings for audit in games if audit.findings), None):
        found[0] = replace(found[0], reason=_both(found[0].reason, hint))
    elif games:
        games[0].doubts.insert(0, Finding(0, UNLIKELY, hint))


def _both(first: Text, second: Text) -> Text:
    return Text("{first} {second}", {"first": first, "second": second})


def _set_summaries_aside(
    readings: list[BlockReading], rules: Rules, overrides: Overrides, budget: Budget
) -> None:
    """Take no game from a block of one round beside a real game. Check it as that game's totals."""
    if not any(reading.games and not reading.layout.is_inconclusive for reading in readings):
        return
    for index, summary in enumerate(readings):
        use = overrides.get(f"{summary.block.key}:use")
        if not (summary.is_used and summary.layout.is_inconclusive) or use == "yes":
            continue
        summary.games, summary.problem = [], None
        for near in (index - 1, index + 1):
            game = readings[near] if 0 <= near < len(readings) else summary
            if not summary.checked_as_totals and (totals := _totals_in(summary, game, rules)):
                readings[near] = _read_block(
                    game.source, game.sheet_name, rules, overrides, budget, totals
                )
                summary.checked_as_totals, summary.cells = True, None


def _totals_in(summary: BlockReading, game: BlockReading, rules: Rules) -> list[StatedSum]:
    """Return the final totals that one block lists for the game in another, if it does."""
    same_sheet = game.block.sheet_index == summary.block.sheet_index
    if len(game.games) != 1 or not same_sheet or game.layout.is_inconclusive:
        return []
    try:
        listed = list(results.stated_results(summary.layout, rules))
    except Unreadable:
        return []
    other_figures = any(is_figure_label(column.heading) for column in summary.layout.columns)
    fits = len(listed) == 1 and results.are_totals_of(listed[0], game.games[0])
    return listed[0].totals if fits and not other_figures else []


def _read_block(
    block: Block,
    sheet_name: str,
    rules: Rules,
    overrides: Overrides,
    budget: Budget,
    listed_totals: Sequence[StatedSum] = (),
) -> BlockReading:
    override = {"down": True, "across": False}.get(overrides.get(f"{block.key}:players", ""))
    transposed = is_transposed(block) if override is None else override
    layout = Layout(block.turned if transposed else block, overrides)
    order = overrides.get(f"{block.key}:order")
    latest_first = order == "up" if order else is_latest_first(layout)
    if latest_first and (turns := layout.turn_rows):
        layout = Layout(layout.block.with_rows_reversed(turns[0], turns[-1]), overrides)
    roles = [column.role for column in layout.columns]
    reading = BlockReading(block, layout, sheet_name, list(layout.rows), roles, latest_first)
    if overrides.get(f"{block.key}:use") == "no" or not layout.is_tally:
        return reading
    try:
        if transposed is None:
            raise _across_or_down(block)
        layout.check()
        if _has_only_results(layout, rules):
            used = _read_results(reading, rules)
        else:
            used = _read_turns(reading, Chooser(layout, rules, budget, listed_totals))
    except OverBudget:
        raise
    except Unreadable as problem:
        reading.games, reading.problem = [], problem
        return reading
    for audit in reading.games[:1]:
        audit.remarks += _guesses(reading)
        if layout.column(ColumnRole.SEATING) is None:  # our own export's other columns explain
            note_left_out(audit, list(unused_parts(layout.block, reading.rows, roles, used)))
    return reading


def _across_or_down(block: Block) -> Ambiguity:
    return Ambiguity(
        text("Are the players along the top, or down the side? Write “Player” above their names."),
        f"{block.key}:players",
        {"across": text("Players along the top"), "down": text("Players down the side")},
    )


def _has_only_results(layout: Layout, rules: Rules) -> bool:
    """Go by the user's word. Without it, ask about rows that look like whole games."""
    if layout.column(ColumnRole.SCORES) is None:
        return False
    if not layout.cells_override and results.looks_like_results(layout, rules):
        reason = text("These numbers look like final totals, not like turns.")
        raise PointsOrTotals(reason, layout, "results", "points", "totals")
    return layout.cells_override == "results"


def _read_results(reading: BlockReading, rules: Rules) -> set[Place]:
    """Add a game for each set of final totals, and return the cells that were used."""
    stated = list(results.stated_results(reading.layout, rules))
    reading.cells = "results"
    reading.columns = [ColumnRole.FINAL if c is ColumnRole.SCORES else c for c in reading.columns]
    titles = range(stated[0].rows[0] if stated else 0)
    for result in stated:
        _add_game(reading, results.audit_of(result), [*result.rows, *titles])
    return {total.place for result in stated for total in result.totals}


def _read_turns(reading: BlockReading, chooser: Chooser) -> set[Place]:
    """Add the games of the likeliest interpretation, and return the cells that were used."""
    choice, reading.problem = chooser.choose()
    games, above = [readings[0] for readings in choice.games], 0
    if ColumnRole.SCORES in reading.columns:
        reading.cells, role = choice.cells, CELL_ROLES[choice.cells]
        reading.columns = [role if c is ColumnRole.SCORES else c for c in reading.columns]
    for game in games:
        for row in game.totals:
            reading.rows[row] = RowRole.TOTALS
        turns = [row for row in game.rows if reading.rows[row] is not RowRole.TOTALS]
        if turns and game is not games[0]:
            reading.rows[turns[0]] = RowRole.NEW_GAME
        end = max(game.rows, default=0) + 1
        _add_game(reading, audits.audit_of(game), range(above, end))
        above = end
    if unlabelled := sorted(row for game in games for row in game.totals):
        names = short_list([reading.block.row_name(row) for row in unlabelled])
        reading.games[0].remarks.append(text("Read as totals: {lines}.", lines=names))
    return {place for game in games for place in game.tally.places}


def _add_game(reading: BlockReading, audit: Audit, rows: Sequence[int]) -> None:
    """Add a game, with the first date in these rows or else that of the game before."""
    layout, block = reading.layout, reading.block
    in_the_game = [r for r in rows if layout.rows[r] not in (RowRole.HEADING, RowRole.LEFT_OUT)]
    cells = [layout.cell(row, ColumnRole.DATE) for row in in_the_game]
    cells += [c for row in rows if layout.rows[row] == RowRole.LEFT_OUT for c in block.rows[row]]
    # In a transposed block the titles lie along the headings.
    cells += [c for row in rows if not block.has_scores[row] for c in block.rows[row]]
    month_first = layout.overrides.get("dates") == "month_first"
    dates = (find_date(cell, month_first=month_first) for cell in [*cells, reading.sheet_name])
    reading.sheet_date = next(filter(None, dates), reading.sheet_date)
    audit.started = reading.sheet_date.moment.isoformat() if reading.sheet_date else None
    audit.sheet, audit.sheet_index = reading.sheet_name, block.sheet_index
    reading.games.append(audit)


def _guesses(reading: BlockReading) -> Iterator[Text]:
    if reading.latest_first and reading.cells != "results":
        yield text("The sheet was read with the latest turn at the top.")
    if reading.cells == "totals":
        yield text("The numbers were read as running totals.")
    if (day := reading.sheet_date) and (day.guessed or day.lacks_year):
        words = {"written": quoted(day.written), "date": Day(str(day.moment.date()))}
        yield text("The date {written} was read as {date}.", **words)
