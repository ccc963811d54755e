"""What each column of a table holds, going by its numbers and its heading."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise, permutations

from scorekeeper.engine.players import name_key
from scorekeeper.formats.cells import read_number, read_score
from scorekeeper.tallies.dates import is_date
from scorekeeper.tallies.tables import Cells, Table, recurring_names
from scorekeeper.tallies.words import (
    EXPORTED,
    Column,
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

SCORING = (Column.POINTS, Column.TOTAL, Column.SCORES, Column.FINAL)
Told = Mapping[str, str]
"""What somebody has said about a file, in place of a guess: `{"0.1.0:r5": "totals"}`."""


@dataclass(slots=True)
class Field:
    """A column, with the cells that it has in rows of turns."""

    cells: Cells
    name: str  # whose it is, where each player has columns
    kind: str  # the rest of its heading
    role: Column = Column.UNKNOWN
    told: bool = False

    @property
    def meaning(self) -> Column | None:
        return meaning_of(self.kind)

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]

    @property
    def counts(self) -> bool:
        """As rounds do: by ones, and perhaps from the start again."""
        numbers = [n for cell in self.filled if (n := round_number(cell)) is not None]
        by_ones = sum(0 <= b - a <= 1 or b == numbers[0] for a, b in pairwise(numbers))
        small = (any(numbers) and numbers[0] % 50 != 0) or numbers[:2] == [0, 1]
        most = 2 * len(numbers) > len(self.filled) and 4 * by_ones >= 3 * (len(numbers) - 1)
        return small and most and numbers[0] < 50

    @property
    def scores(self) -> bool:
        """One mistyped cell does not make it a column of remarks, nor one dash a player's."""
        numbers = [n for cell in self.filled if (n := read_number(cell)) is not None]
        large = sum(abs(n) >= 50 for n in numbers)
        others = sum(read_score(cell) is None for cell in self.filled) + sum(
            0 < abs(n) < 50 for n in numbers
        )
        return bool(self.filled) and not self.counts and (not others or 2 * large >= others)

    def guess(self, role: Column) -> None:
        if not self.told:
            self.role = role


def read_columns(
    table: Table, headings: Sequence[int], body: Sequence[int], told: Told, *, by_turn: bool
) -> list[Field]:
    fields = []
    for column in range(len(table.column_numbers)):
        above = [cell for row in headings if (cell := table.rows[row][column])]
        names = [cell for cell in above if not is_heading(cell)]
        kind = " ".join(cell for cell in above if is_heading(cell))
        cells = [table.rows[row][column] for row in body]
        fields.append(Field(cells, names[-1] if names else "", kind))
        if (said := told.get(table.column_key(column))) in set(Column):
            fields[-1].role, fields[-1].told = Column(said), True
    if by_turn or any(field.role is Column.PLAYER for field in fields):
        _a_row_per_turn(fields, recurring_names(table))
    else:
        _columns_per_player(fields, table.turned)
    _one_of_each(fields)
    return fields


def _label(field: Field) -> Column:
    """For a column that holds no scores."""
    if field.meaning is Column.GAME and field.filled:
        return Column.GAME
    if field.filled and 2 * sum(map(is_date, field.filled)) > len(field.filled):
        return Column.DATE
    in_order = field.counts and field.meaning in (None, Column.ROUND, Column.PLAYER)
    named = field.meaning is Column.ROUND and not any(map(is_score, field.filled[:1]))
    return Column.ROUND if in_order or (named and field.filled) else Column.LEFT_OUT


def _one_of_each(fields: list[Field]) -> None:
    for role in (Column.ROUND, Column.GAME, Column.DATE):
        found = [field for field in fields if field.role is role]
        # Where turns are numbered as well as rounds, the rounds are fewer.
        found.sort(key=lambda f: (not f.told, f.meaning is not role, not f.counts, len({*f.cells})))
        for field in found[1:]:
            field.role = Column.LEFT_OUT


def _runs(total: Cells, points: Cells, players: Cells | None = None) -> int:
    """How many more of the scoring turns are added to `total` than are not."""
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


def _a_row_per_turn(fields: list[Field], names: int | None) -> None:
    for field in fields:
        field.kind, field.name = f"{field.name} {field.kind}".strip(), ""
        field.guess(_by_heading(field))
    named = [field for field in fields if field.role is Column.PLAYER]
    named = named or ([] if names is None else [fields[names]])
    if not named:
        return
    player = max(named, key=lambda field: (field.told, sum(map(is_name, field.cells))))
    for field in named:
        field.role = Column.PLAYER if field is player else Column.LEFT_OUT
    if all(field.role is not Column.SEATING for field in fields):  # or the headings are our own
        _points_and_totals(fields, player.cells)


def _by_heading(field: Field) -> Column:
    meaning = field.meaning
    if meaning in (Column.PLAYER, Column.TEAM, Column.PLAY, *EXPORTED):
        assert meaning
        states_a_total = meaning is Column.AFTER and field.scores
        only_ours = meaning in (Column.BEFORE, Column.ID) and any(map(str.isdigit, field.filled))
        return Column.TOTAL if states_a_total else _label(field) if only_ours else meaning
    if meaning is Column.RESULT:
        flags = all(read_number(cell) in (None, 0, 1) for cell in field.filled)
        if flags or not field.scores:
            return Column.RESULT if flags else Column.LEFT_OUT
        return Column.LEFT_OUT if flags_a_zilch(field.kind) else Column.POINTS
    if meaning is Column.PENALTY:
        return meaning if all(map(is_score, field.filled)) else Column.LEFT_OUT
    if meaning in (Column.POINTS, Column.TOTAL):
        assert meaning
        return meaning
    numbers = not field.kind or any(map(read_number, field.filled))
    if meaning in (None, Column.ROUND) and field.scores and numbers:
        return Column.UNKNOWN
    return _label(field)


def _points_and_totals(fields: list[Field], players: Cells) -> None:
    scoring = [field for field in fields if field.role in (*SCORING, Column.UNKNOWN)]
    for field in scoring:
        if field.role is Column.TOTAL and len(scoring) > 1 and _is_final(field, players):
            field.guess(Column.FINAL)
    scoring = [field for field in scoring if field.role is not Column.FINAL]
    paired = _pair(scoring, players)
    unknown = [field for field in scoring if field.role is Column.UNKNOWN]
    if len(unknown) < len(scoring) or paired:
        for field in unknown:
            # Without a heading, it may be the rest of a number such as 1,050.
            field.guess(Column.LEFT_OUT if field.kind else Column.UNKNOWN)
        scoring = [field for field in scoring if field.role is not Column.LEFT_OUT]
    if len(scoring) == 1 and all(field.role is not Column.PLAY for field in fields):
        scoring[0].guess(Column.SCORES)


def _is_final(field: Field, players: Cells) -> bool:
    """Whether every row repeats what its player ended on."""
    stated = [
        (name_key(name), cell) for name, cell in zip(players, field.cells, strict=True) if cell
    ]
    everyone = {name for name, _ in stated}
    scored = sum(bool(read_number(cell)) for _, cell in stated)
    return len(set(stated)) == len(everyone) and scored > 2 * len(everyone)


def _pair(fields: list[Field], players: Cells | None = None) -> bool:
    """Find the points and their running total by their numbers, whatever they are headed."""
    pairs = [(_runs(a.cells, b.cells, players), a, b) for a, b in permutations(fields[:6], 2)]
    fit, total, points = max(pairs, key=lambda pair: pair[0], default=(0, None, None))
    if fit < 1 or not total or not points:
        return False
    for field in fields:
        field.guess(
            Column.TOTAL
            if field is total
            else Column.POINTS
            if field is points
            else Column.LEFT_OUT
        )
    return True


def _columns_per_player(fields: list[Field], turned: bool) -> None:
    _part_names_from_kinds(fields)
    used = [index for index, field in enumerate(fields) if field.scores] or [0]
    players: dict[str, list[Field]] = {}
    owner = ""
    for index, field in enumerate(fields):
        # A turned table's titles and footnotes lie where its players do.
        unplayed = not field.filled and (not turned or used[0] < index < used[-1])
        scores = field.scores and field.meaning in (None, Column.POINTS, Column.TOTAL, Column.ROUND)
        if field.name and is_placeholder(field.name) and _is_unused(field):
            scores = unplayed = False
        if not (field.role in SCORING if field.told else scores or (unplayed and field.name)):
            field.guess(_label(field))
            owner = owner if field.filled else ""
            continue
        if _sums_the_row(field, [own[0] for own in players.values()]):
            field.guess(Column.LEFT_OUT)
        elif owner := field.name or owner or (field.kind if field.told else ""):
            field.name = owner
            players.setdefault(name_key(owner), []).append(field)
    for own in players.values():
        _one_player_s(own, alone=sum(len(other) > 1 for other in players.values()) == 1)


def _is_unused(field: Field) -> bool:
    """A template's formulas sum an empty column to zeros."""
    return not field.filled or (field.meaning is Column.TOTAL and set(field.filled) == {"0"})


def _part_names_from_kinds(fields: list[Field]) -> None:
    """ "Total Recall" is a name, unless Recall has another column or everyone's is headed so."""
    named = [field for field in fields if field.name and (field.scores or not field.filled)]
    parts = [name_and_kind(field.name) for field in named]
    names = [name_key(part[0] if part else f.name) for f, part in zip(named, parts, strict=True)]
    for field, part in zip(named, parts, strict=True):
        if part and (all(parts) or names.count(name_key(part[0])) > 1):
            field.name, field.kind = part


def _sums_the_row(field: Field, players: list[Field]) -> bool:
    if field.told or len(players) < 2:
        return False
    sums = [sum(read_number(c) or 0 for c in row) for row in zip(*(p.cells for p in players))]  # noqa: B905
    stated = [(read_number(cell), right) for cell, right in zip(field.cells, sums, strict=True)]
    if field.name or not is_total_label(field.kind):
        first = map(read_number, players[0].cells)
        added = sum(bool(part) and part != whole for part, whole in zip(first, sums, strict=True))
        return added > 2 and all((cell or 0) == right for cell, right in stated)
    own = _runs(field.cells, players[-1].cells) > 0
    return not own and 4 * sum(a == b for a, b in stated if b) > 3 * sum(map(bool, sums))


def _one_player_s(own: list[Field], *, alone: bool) -> None:
    """`alone` if nobody else has several columns, so that a second may be somebody's unnamed."""
    if len(own) == 1:
        own[0].guess(Column.SCORES)
    elif len(own) == 2 and not _pair(own):
        first, second = own
        if first.meaning is Column.TOTAL or says_points(second.kind):
            first, second = second, first
        fits = _runs(second.cells, first.cells) >= 0
        if not alone or (fits and second.meaning is Column.TOTAL):
            first.guess(Column.POINTS)
            second.guess(Column.TOTAL)
        else:
            own[0].guess(Column.SCORES)
