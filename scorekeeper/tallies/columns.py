"""Works out what each column of a block holds, from its numbers and its heading."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise, permutations

from scorekeeper.engine.players import name_key
from scorekeeper.formats.cells import read_number, read_score
from scorekeeper.tallies.blocks import Block, Cells, player_column
from scorekeeper.tallies.dates import is_date
from scorekeeper.tallies.words import (
    EXPORTED,
    ColumnRole,
    flags_a_zilch,
    is_heading,
    is_name,
    is_placeholder,
    is_score,
    is_total_label,
    meaning_of,
    name_and_kind,
    round_number,
    says_points,
)

SCORING = (ColumnRole.POINTS, ColumnRole.TOTAL, ColumnRole.SCORES, ColumnRole.FINAL)
Overrides = Mapping[str, str]
"""The user's answers, which replace guesses. For example, `{"0.1.0:r5": "totals"}`."""


@dataclass(slots=True)
class TallyColumn:
    """A column of a block, with the cells that it has in rows of turns."""

    cells: Cells
    name: str  # whose it is, where each player has columns
    kind: str  # the rest of its heading
    role: ColumnRole = ColumnRole.UNKNOWN
    overridden: bool = False  # the user has set its role

    @property
    def meaning(self) -> ColumnRole | None:
        return meaning_of(self.kind)

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]

    @property
    def is_counter(self) -> bool:
        """Whether it counts up by ones, as rounds do. It may start over."""
        numbers = [n for cell in self.filled if (n := round_number(cell)) is not None]
        by_ones = sum(0 <= b - a <= 1 or b == numbers[0] for a, b in pairwise(numbers))
        small = (any(numbers) and numbers[0] % 50 != 0) or numbers[:2] == [0, 1]
        most = 2 * len(numbers) > len(self.filled) and 4 * by_ones >= 3 * (len(numbers) - 1)
        return small and most and numbers[0] < 50

    @property
    def holds_scores(self) -> bool:
        """Whether it is mostly scores. One mistyped cell or one dash does not decide that."""
        numbers = [n for cell in self.filled if (n := read_number(cell)) is not None]
        large = sum(abs(n) >= 50 for n in numbers)
        small = sum(0 < abs(n) < 50 for n in numbers)
        others = small + sum(read_score(cell) is None for cell in self.filled)
        return bool(self.filled) and not self.is_counter and (not others or 2 * large >= others)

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
    columns = []
    for index in range(len(block.column_numbers)):
        above = [cell for row in headings if (cell := block.rows[row][index])]
        names = [cell for cell in above if not is_heading(cell)]
        kind = " ".join(cell for cell in above if is_heading(cell))
        cells = [block.rows[row][index] for row in body]
        columns.append(TallyColumn(cells, names[-1] if names else "", kind))
        if (override := overrides.get(block.column_key(index))) in set(ColumnRole):
            columns[-1].role, columns[-1].overridden = ColumnRole(override), True
    if row_per_turn or any(column.role is ColumnRole.PLAYER for column in columns):
        _assign_for_turn_list(columns, player_column(block))
    else:
        _assign_for_player_columns(columns, block.transposed)
    _drop_repeated_roles(columns)
    return columns


def _non_score_role(column: TallyColumn) -> ColumnRole:
    if column.meaning is ColumnRole.GAME and column.filled:
        return ColumnRole.GAME
    if column.filled and 2 * sum(map(is_date, column.filled)) > len(column.filled):
        return ColumnRole.DATE
    in_order = column.is_counter and column.meaning in (None, ColumnRole.ROUND, ColumnRole.PLAYER)
    named = column.meaning is ColumnRole.ROUND and not any(map(is_score, column.filled[:1]))
    return ColumnRole.ROUND if in_order or (named and column.filled) else ColumnRole.LEFT_OUT


def _drop_repeated_roles(columns: list[TallyColumn]) -> None:
    for role in (ColumnRole.ROUND, ColumnRole.GAME, ColumnRole.DATE):
        found = [column for column in columns if column.role is role]
        # Where turns are numbered as well as rounds, the rounds are fewer.
        found.sort(key=lambda column: len(set(column.cells)))
        found.sort(key=lambda c: (not c.overridden, c.meaning is not role, not c.is_counter))
        for column in found[1:]:
            column.role = ColumnRole.LEFT_OUT


def _running_total_fit(total: Cells, points: Cells, players: Cells | None = None) -> int:
    """Count the turns whose points were added to `total`, minus those whose points were not."""
    before: dict[str, int] = {}
    balance = 0
    for row, (cell, scored) in enumerate(zip(total, points, strict=True)):
        player = name_key(players[row]) if players else ""
        now, added = read_number(cell), read_number(scored)
        if now is None:
            continue
        # A first turn equals its total whichever column is which.
        if added and before.get(player):
            balance += 1 if now - before[player] == added else -1
        before[player] = now
    return balance


def _assign_for_turn_list(columns: list[TallyColumn], names: int | None) -> None:
    for column in columns:
        column.kind, column.name = f"{column.name} {column.kind}".strip(), ""
        column.guess(_role_by_heading(column))
    named = [column for column in columns if column.role is ColumnRole.PLAYER]
    named = named or ([] if names is None else [columns[names]])
    if not named:
        return
    player = max(named, key=lambda column: (column.overridden, sum(map(is_name, column.cells))))
    for column in named:
        column.role = ColumnRole.PLAYER if column is player else ColumnRole.LEFT_OUT
    our_own_export = any(column.role is ColumnRole.SEATING for column in columns)
    if not our_own_export:
        _assign_points_and_totals(columns, player.cells)


def _role_by_heading(column: TallyColumn) -> ColumnRole:
    meaning = column.meaning
    if meaning is ColumnRole.AFTER and column.holds_scores:
        return ColumnRole.TOTAL
    if meaning in (ColumnRole.BEFORE, ColumnRole.ID) and any(map(str.isdigit, column.filled)):
        return _non_score_role(column)  # our own exports have no plain numbers there
    if meaning and meaning in (ColumnRole.PLAYER, ColumnRole.TEAM, ColumnRole.PLAY, *EXPORTED):
        return meaning
    if meaning is ColumnRole.RESULT:
        flags = all(read_number(cell) in (None, 0, 1) for cell in column.filled)
        if flags or not column.holds_scores:
            return ColumnRole.RESULT if flags else ColumnRole.LEFT_OUT
        return ColumnRole.LEFT_OUT if flags_a_zilch(column.kind) else ColumnRole.POINTS
    if meaning is ColumnRole.PENALTY:
        return meaning if all(map(is_score, column.filled)) else ColumnRole.LEFT_OUT
    if meaning is ColumnRole.POINTS or meaning is ColumnRole.TOTAL:
        return meaning
    numbers = not column.kind or any(map(read_number, column.filled))
    if meaning in (None, ColumnRole.ROUND) and column.holds_scores and numbers:
        return ColumnRole.UNKNOWN
    return _non_score_role(column)


def _assign_points_and_totals(columns: list[TallyColumn], players: Cells) -> None:
    scoring = [column for column in columns if column.role in (*SCORING, ColumnRole.UNKNOWN)]
    for column in scoring:
        if column.role is ColumnRole.TOTAL and len(scoring) > 1 and _is_final(column, players):
            column.guess(ColumnRole.FINAL)
    scoring = [column for column in scoring if column.role is not ColumnRole.FINAL]
    paired = _assign_pair(scoring, players)
    unknown = [column for column in scoring if column.role is ColumnRole.UNKNOWN]
    if len(unknown) < len(scoring) or paired:
        for column in unknown:
            # Without a heading, it may be the rest of a number such as 1,050.
            column.guess(ColumnRole.LEFT_OUT if column.kind else ColumnRole.UNKNOWN)
        scoring = [column for column in scoring if column.role is not ColumnRole.LEFT_OUT]
    if len(scoring) == 1 and all(column.role is not ColumnRole.PLAY for column in columns):
        scoring[0].guess(ColumnRole.SCORES)


def _is_final(column: TallyColumn, players: Cells) -> bool:
    """Tell whether every row repeats its player's final total."""
    stated = [
        (name_key(name), cell) for name, cell in zip(players, column.cells, strict=True) if cell
    ]
    everyone = {name for name, _ in stated}
    scored = sum(bool(read_number(cell)) for _, cell in stated)
    return len(set(stated)) == len(everyone) and scored > 2 * len(everyone)


def _assign_pair(columns: list[TallyColumn], players: Cells | None = None) -> bool:
    """Find the points and their running total by their numbers. Return whether they were found."""
    pairs = [
        (_running_total_fit(a.cells, b.cells, players), a, b)
        for a, b in permutations(columns[:6], 2)
    ]
    fit, total, points = max(pairs, key=lambda pair: pair[0], default=(0, None, None))
    if fit < 1 or not total or not points:
        return False
    for column in columns:
        column.guess(ColumnRole.LEFT_OUT)
    total.guess(ColumnRole.TOTAL)
    points.guess(ColumnRole.POINTS)
    return True


def _assign_for_player_columns(columns: list[TallyColumn], transposed: bool) -> None:
    _split_headings(columns)
    used = [index for index, column in enumerate(columns) if column.holds_scores] or [0]
    players: dict[str, list[TallyColumn]] = {}
    owner = ""
    for index, column in enumerate(columns):
        # A transposed block's titles and footnotes lie where its players do.
        unplayed = not column.filled and (not transposed or used[0] < index < used[-1])
        score_headings = (None, ColumnRole.POINTS, ColumnRole.TOTAL, ColumnRole.ROUND)
        scores = column.holds_scores and column.meaning in score_headings
        if column.name and is_placeholder(column.name) and _is_unused(column):
            scores = unplayed = False
        looks_owned = scores or (unplayed and column.name)
        if not (column.role in SCORING if column.overridden else looks_owned):
            column.guess(_non_score_role(column))
            owner = owner if column.filled else ""
            continue
        if _sums_the_row(column, [own[0] for own in players.values()]):
            column.guess(ColumnRole.LEFT_OUT)
        elif owner := column.name or owner or (column.kind if column.overridden else ""):
            column.name = owner
            players.setdefault(name_key(owner), []).append(column)
    for own in players.values():
        _assign_for_one_player(own, alone=sum(len(other) > 1 for other in players.values()) == 1)


def _is_unused(column: TallyColumn) -> bool:
    """Tell whether a column is empty, or holds only the zeros of a template's formulas."""
    return not column.filled or (column.meaning is ColumnRole.TOTAL and set(column.filled) == {"0"})


def _split_headings(columns: list[TallyColumn]) -> None:
    """Split headings such as "Åsa total" into a name and a kind.

    "Total Recall" stays a name, unless Recall has another column or everyone's is headed so.
    """
    named = [
        column for column in columns if column.name and (column.holds_scores or not column.filled)
    ]
    parts = [name_and_kind(column.name) for column in named]
    names = [name_key(part[0] if part else f.name) for f, part in zip(named, parts, strict=True)]
    for column, part in zip(named, parts, strict=True):
        if part and (all(parts) or names.count(name_key(part[0])) > 1):
            column.name, column.kind = part


def _sums_the_row(column: TallyColumn, players: list[TallyColumn]) -> bool:
    if column.overridden or len(players) < 2:
        return False
    sums = [sum(read_number(c) or 0 for c in row) for row in zip(*(p.cells for p in players))]  # noqa: B905
    stated = [(read_number(cell), right) for cell, right in zip(column.cells, sums, strict=True)]
    if column.name or not is_total_label(column.kind):
        first = map(read_number, players[0].cells)
        added = sum(bool(part) and part != whole for part, whole in zip(first, sums, strict=True))
        return added > 2 and all((cell or 0) == right for cell, right in stated)
    own = _running_total_fit(column.cells, players[-1].cells) > 0
    return not own and 4 * sum(a == b for a, b in stated if b) > 3 * sum(map(bool, sums))


def _assign_for_one_player(own: list[TallyColumn], *, alone: bool) -> None:
    """Give roles to one player's columns.

    `alone` means that nobody else has several, so a second one may belong to an unnamed player.
    """
    if len(own) == 1:
        own[0].guess(ColumnRole.SCORES)
    elif len(own) == 2 and not _assign_pair(own):
        first, second = own
        if first.meaning is ColumnRole.TOTAL or says_points(second.kind):
            first, second = second, first
        fits = _running_total_fit(second.cells, first.cells) >= 0
        if not alone or (fits and second.meaning is ColumnRole.TOTAL):
            first.guess(ColumnRole.POINTS)
            second.guess(ColumnRole.TOTAL)
        else:
            own[0].guess(ColumnRole.SCORES)
