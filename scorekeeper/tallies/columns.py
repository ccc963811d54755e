"""Works out what each column of a block is from what it holds. Its heading breaks a tie."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate, permutations
from statistics import mean

from scorekeeper.engine.players import name_key
from scorekeeper.formats.cells import read_number
from scorekeeper.spreadsheets.dates import is_date
from scorekeeper.spreadsheets.words import (
    EXPORTED,
    ColumnRole,
    flags_a_zilch,
    is_heading,
    meaning_of,
    name_and_kind,
)
from scorekeeper.tallies.blocks import Block, Overrides
from scorekeeper.tallies.contents import (
    SAMPLE_ROWS,
    Cells,
    could_be_turns,
    counted,
    holds_scores,
    is_counter,
    is_label,
    is_score,
    running_total_fit,
)
from scorekeeper.tallies.shapes import MAX_SCORE_COLUMNS, player_column

SCORING = (ColumnRole.POINTS, ColumnRole.TOTAL, ColumnRole.SCORES, ColumnRole.FINAL)
# How many turns must add up before a column is another's running total, if it has a name of its
# own, or a word such as "Total" that no other column has.
FIT_AGAINST_A_NAME, FIT_WITH_A_WORD = 4, 2
# What a column may have worked out from the players' scores in its row.
Figure = Callable[[Sequence[int]], float]
FIGURES: list[Figure] = [
    sum,
    max,
    min,
    mean,
    lambda scores: max(scores) - min(scores),
    lambda scores: max(scores) - sorted(scores)[-2],
]


@dataclass
class TallyColumn:
    """A column of a block, with the cells that it has in rows of turns."""

    cells: Cells
    heading: str  # in the row of names
    kind: str  # the rest of its headings
    scale: int
    name: str = ""  # whose it is, where each player has columns
    role: ColumnRole = ColumnRole.UNKNOWN
    overridden: bool = False  # the user has set its role

    @property
    def meaning(self) -> ColumnRole | None:
        """What its headings say that it is. A player's name says nothing."""
        return meaning_of(self.kind if self.name else f"{self.heading} {self.kind}".strip())

    @cached_property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]

    @cached_property
    def numbers(self) -> list[int]:
        return [read_number(cell) or 0 for cell in self.cells[:SAMPLE_ROWS]]

    @cached_property
    def holds_scores(self) -> bool:
        return holds_scores(self.cells, self.scale)

    @cached_property
    def is_counter(self) -> bool:
        return is_counter(self.cells, self.scale)

    @cached_property
    def could_be_turns(self) -> bool:
        return could_be_turns(self.cells, self.scale)

    def guess(self, role: ColumnRole) -> None:
        if not self.overridden:
            self.role = role


def read_columns(
    block: Block,
    headings: Sequence[int],
    body: Sequence[int],
    overrides: Overrides,
    *,
    row_per_turn: bool,
) -> list[TallyColumn]:
    """Give each column its role. The first row of `headings` is the one with the names."""
    columns = []
    for index in range(len(block.column_numbers)):
        heading, *kinds = [block.rows[row][index] for row in headings] or [""]
        cells = [block.rows[row][index] for row in body]
        columns.append(TallyColumn(cells, heading, " ".join(kinds).strip(), block.scale))
        if (override := overrides.get(block.column_key(index))) in set(ColumnRole):
            columns[-1].role, columns[-1].overridden = ColumnRole(override), True
    if row_per_turn or any(column.role is ColumnRole.PLAYER for column in columns):
        _assign_for_turn_list(columns, player_column(block))
    else:
        _assign_for_player_columns(columns, block.transposed)
    _drop_repeated_roles(columns)
    return columns


def _non_score_role(column: TallyColumn) -> ColumnRole:
    if column.filled and 2 * sum(map(is_date, column.filled)) > len(column.filled):
        return ColumnRole.DATE
    if column.meaning is ColumnRole.GAME and column.filled:
        return ColumnRole.GAME
    in_order = column.is_counter and column.meaning is not ColumnRole.LEFT_OUT
    first = set(column.filled[:1]) - counted(column.filled)
    named = column.meaning is ColumnRole.ROUND and not any(is_score(c, column.scale) for c in first)
    return ColumnRole.ROUND if in_order or (named and column.filled) else ColumnRole.LEFT_OUT


def _drop_repeated_roles(columns: list[TallyColumn]) -> None:
    for role in (ColumnRole.ROUND, ColumnRole.GAME, ColumnRole.DATE):
        found = [column for column in columns if column.role is role]
        # Where turns are numbered as well as rounds, the rounds are fewer.
        found.sort(key=lambda column: len(set(column.cells)))
        found.sort(key=lambda c: (not c.overridden, c.meaning is not role, not c.is_counter))
        for column in found[1:]:
            column.role = ColumnRole.LEFT_OUT


# ---- A row per turn


def _assign_for_turn_list(columns: list[TallyColumn], names: int | None) -> None:
    our_own_export = any(column.meaning is ColumnRole.SEATING for column in columns)
    for column in columns:
        by_heading = column.meaning or ColumnRole.LEFT_OUT
        column.guess(by_heading if our_own_export else _role_in_a_list(column))
    named = [column for column in columns if column.role is ColumnRole.PLAYER]
    if not (named := named or ([] if names is None else [columns[names]])):
        return
    player = max(named, key=lambda column: (column.overridden, sum(map(is_label, column.cells))))
    for column in named:
        column.role = ColumnRole.PLAYER if column is player else ColumnRole.LEFT_OUT
    if not our_own_export:
        _assign_points_and_totals(columns, player.cells)


def _role_in_a_list(column: TallyColumn) -> ColumnRole:
    """Return a column's role, or UNKNOWN if it has scores that its heading does not explain."""
    meaning = column.meaning
    if meaning is ColumnRole.POINTS or meaning is ColumnRole.TOTAL:
        return meaning
    if meaning is ColumnRole.PENALTY:
        scores = all(is_score(cell, column.scale) for cell in column.filled)
        return meaning if scores else ColumnRole.LEFT_OUT
    if meaning and meaning in (ColumnRole.PLAYER, ColumnRole.PLAY):
        return meaning  # names and dice may look like numbers
    if column.holds_scores and (meaning is None or max(column.numbers, default=0) > 1):
        return ColumnRole.UNKNOWN
    if meaning in (ColumnRole.BEFORE, ColumnRole.ID) and any(map(str.isdigit, column.filled)):
        return _non_score_role(column)  # our own exports have no plain numbers there
    if meaning and meaning in (ColumnRole.TEAM, *EXPORTED):
        return meaning
    if meaning is ColumnRole.RESULT and set(column.numbers) <= {0, 1}:
        return meaning
    return _non_score_role(column)


def _assign_points_and_totals(columns: list[TallyColumn], players: Cells) -> None:
    scoring = [column for column in columns if column.role in (*SCORING, ColumnRole.UNKNOWN)]
    for column in scoring:
        if column.role is ColumnRole.TOTAL and len(scoring) > 1 and _is_final(column, players):
            column.guess(ColumnRole.FINAL)
    scoring = [column for column in scoring if column.role is not ColumnRole.FINAL]
    fit, total, points = max(
        (
            (running_total_fit(total.cells, points.cells, players), total, points)
            for total, points in permutations(scoring[:6], 2)
        ),
        key=lambda pair: (pair[0], pair[1].role is ColumnRole.TOTAL, pair[2].role in SCORING),
        default=(0, None, None),
    )
    if fit > len(set(players)) and total and points:
        for column in scoring:
            column.guess(ColumnRole.LEFT_OUT)
        total.guess(ColumnRole.TOTAL)
        points.guess(ColumnRole.POINTS)
    has_dice = any(column.role is ColumnRole.PLAY for column in columns)
    explained = has_dice or any(column.role in SCORING for column in scoring)
    for column in (column for column in scoring if column.role is ColumnRole.UNKNOWN):
        # Without a heading, it may be the rest of a number such as 1,050.
        if column.heading and (explained or (scoring[1:] and flags_a_zilch(column.heading))):
            column.guess(ColumnRole.LEFT_OUT)
    scoring = [column for column in scoring if column.role is not ColumnRole.LEFT_OUT]
    if len(scoring) == 1 and not has_dice:
        scoring[0].guess(ColumnRole.SCORES)


def _is_final(column: TallyColumn, players: Cells) -> bool:
    """Tell whether every row repeats its player's final total."""
    stated = [
        (name_key(name), cell) for name, cell in zip(players, column.cells, strict=True) if cell
    ]
    everyone = {name for name, _ in stated}
    scored = sum(bool(read_number(cell)) for _, cell in stated)
    return len(set(stated)) == len(everyone) and scored > 2 * len(everyone)


# ---- A column or two per player


def _assign_for_player_columns(columns: list[TallyColumn], transposed: bool) -> None:
    used = [index for index, column in enumerate(columns) if column.holds_scores] or [0]
    scoring = []
    for index, column in enumerate(columns):
        # A transposed block's titles and footnotes lie where its players do.
        unplayed = column.heading and not column.filled
        unplayed = unplayed and (not transposed or used[0] < index < used[-1])
        if column.role in SCORING if column.overridden else index in used or unplayed:
            scoring.append(column)
        column.guess(_non_score_role(column))
    times = Counter(name_key(column.heading) for column in scoring)
    pairs = _pairs(scoring[:MAX_SCORE_COLUMNS], times)
    for name, points, total in pairs:
        points.name = total.name = name
        points.guess(ColumnRole.POINTS)
        total.guess(ColumnRole.TOTAL)
    single = [column for column in scoring if not column.name]
    players = [points for _, points, _ in pairs] + [c for c in single if c.heading]
    for column in reversed(single):  # figures usually stand after the players
        others = [other for other in players if other is not column]
        if not column.heading:
            column.guess(ColumnRole.UNKNOWN)
        elif column.overridden or not _is_no_player(column, others, times):
            column.name = column.heading
            column.guess(ColumnRole.SCORES)
        else:
            players = others
    _drop_a_shared_kind([column for column in scoring if column.name], players)


def _pairs(
    columns: list[TallyColumn], times: Counter[str]
) -> list[tuple[str, TallyColumn, TallyColumn]]:
    """Find each player who has both points and a running total, and return the name and those."""
    candidates = []
    for (at, points), (other, total) in permutations(enumerate(columns), 2):
        left, right = (points, total) if at < other else (total, points)
        fit = running_total_fit(total.cells, points.cells)
        name, needed = _owner(left, right, times, adjacent=abs(at - other) == 1)
        allowed = not (points.role is ColumnRole.TOTAL or total.role is ColumnRole.POINTS)
        if total.role is ColumnRole.TOTAL and needed and other == at + 1:
            needed = None if points.role is ColumnRole.POINTS or not total.heading else 1
        if name and allowed and (needed is None or fit >= needed):
            worded = _says_total(total, name) - _says_total(points, name)
            merit = (max(fit, 0), needed is None, -abs(at - other), worded, at < other)
            candidates.append((merit, name, points, total))
    found, taken = [], set[int]()
    for _, name, points, total in sorted(candidates, key=lambda one: one[0], reverse=True):
        if taken.isdisjoint(both := (id(points), id(total))):
            taken.update(both)
            found.append((name, points, total))
    return found


def _owner(
    left: TallyColumn, right: TallyColumn, times: Counter[str], *, adjacent: bool
) -> tuple[str, int | None]:
    """Say whose two columns would be, and how well they must fit. None means in any case."""
    theirs = set(map(name_key, _possible_names(right.heading)))
    if name := next((n for n in _possible_names(left.heading) if name_key(n) in theirs), ""):
        # "Total" beside each player is no name, but there may be a player called Total.
        # And two players may have one name.
        all_twice = all(count == 2 for count in times.values())
        same = left.heading == right.heading and (is_heading(name) or left.kind == right.kind)
        doubtful = same and not all_twice
        return name, 1 if doubtful else None
    for named, unnamed in ((left, right), (right, left)) if adjacent else ():
        if not unnamed.heading or is_heading(unnamed.heading):
            for_all = times[name_key(unnamed.heading)] > 1 or len(times) == 2 == times.total()
            if for_all and times[name_key(named.heading)] == 1 and not is_heading(named.heading):
                return named.heading, None if times[name_key(unnamed.heading)] > 1 else 1
            if for_all and times[name_key(named.heading)] == 1 < times[name_key(unnamed.heading)]:
                return named.heading, None
    worded = adjacent and (not right.heading or right.meaning in SCORING)
    return left.heading, FIT_WITH_A_WORD if worded else FIT_AGAINST_A_NAME


def _possible_names(heading: str) -> list[str]:
    parts = name_and_kind(heading)
    return [name for name in (heading, parts[0] if parts else "") if name]


def _says_total(column: TallyColumn, name: str) -> bool:
    rest = f"{column.heading.replace(name, '', 1)} {column.kind}"
    return meaning_of(rest.strip()) is ColumnRole.TOTAL


def _is_no_player(column: TallyColumn, players: list[TallyColumn], times: Counter[str]) -> bool:
    """Tell whether a column of scores is something else, such as each round's sum or best."""
    if not is_heading(column.heading):
        matches, rows = _best_figure(column, players, [sum])
        return matches == rows > 2
    if times[name_key(column.heading)] > 1 or not column.filled or not players:
        return True
    if not any(column.numbers):  # a player who never scored, or a count of something
        return column.meaning in (ColumnRole.LEFT_OUT, ColumnRole.RESULT, ColumnRole.PENALTY)
    usual = 2 * sum(player.could_be_turns for player in players) > len(players)
    if usual and not column.could_be_turns:
        return True
    if column.meaning is ColumnRole.LEFT_OUT:
        matches, rows = _best_figure(column, players, FIGURES)
        return 10 * matches >= 9 * rows > 9
    matches, rows = _best_figure(column, players, [sum])
    return 4 * matches > 3 * rows


def _best_figure(
    column: TallyColumn, players: list[TallyColumn], figures: list[Figure]
) -> tuple[int, int]:
    """Count the rows in which a column has a figure of the players' scores, and the rows tried."""
    players = [player for player in players[:MAX_SCORE_COLUMNS] if player.filled]
    best = (0, 1)
    points = [player.numbers for player in players] if players[1:] else []
    for scores in (points, [list(accumulate(numbers)) for numbers in points]):
        for figure in figures:
            both = zip(
                map(abs, column.numbers), map(figure, zip(*scores, strict=True)), strict=False
            )
            right = [abs(stated - due) < 1 for stated, due in both if stated or due]
            if sum(right) * best[1] > best[0] * len(right):
                best = (sum(right), len(right))
    return best


def _drop_a_shared_kind(named: list[TallyColumn], players: list[TallyColumn]) -> None:
    """Shorten "Åsa score" to Åsa if everyone is headed so. "Total Recall" stays a name."""
    parts = [name_and_kind(player.name) for player in players]
    if len(parts) > 1 and all(parts) and len({name_key(part[1]) for part in parts if part}) == 1:
        for column in named:
            column.name, column.kind = name_and_kind(column.name) or (column.name, column.kind)
