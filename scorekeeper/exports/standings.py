"""Standings out of game files, and onto paper or into a spreadsheet."""

import csv
import io
import json
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace

from scorekeeper.engine.players import name_key
from scorekeeper.engine.wording import number, text
from scorekeeper.explain.figures import Figures, figures
from scorekeeper.explain.records import RankBy, Ranked, counted, ranked, typed_in
from scorekeeper.exports.pdf import PAPERS, Paper
from scorekeeper.exports.typesetting import has_letters_for, typeset
from scorekeeper.formats.audit import Audit
from scorekeeper.formats.cells import as_text
from scorekeeper.formats.club_file import SavedClub, SavedClubGame, Status

COLUMNS = ("place", "name", "games", "wins", "points")


@dataclass(slots=True)
class GamesInFiles:
    """Each game once: of copies with one id, the one with the most entries."""

    games: dict[object, tuple[float, list[Figures]]] = field(default_factory=dict)

    def add(self, audits: Iterable[Audit], club: SavedClub | None = None) -> None:
        """A club's file counts as the club's own standings do."""
        sittings = {sitting.game: sitting for sitting in club.sittings} if club else {}
        for audit in audits:
            game = audit.history.game
            players = figures(game) if game.over else []
            if club and players and audit.id in sittings:
                players = _as_members(club, sittings[audit.id], players)
            else:
                players = counted(players)
            self._keep(audit.id or object(), audit.history.revision, players)
        for at, sitting in enumerate(club.sittings if club else ()):
            if club and sitting.typed:
                people: list[tuple[str, int | None]] = [("", one) for one, _ in sitting.typed]
                players = typed_in([(str(member), total) for member, total in sitting.typed])
                players = _as_members(club, replace(sitting, people=people), players)
                self._keep(sitting.game or (club.name, at), float("inf"), players)

    def _keep(self, key: object, entries: float, players: list[Figures]) -> None:
        if key not in self.games or entries > self.games[key][0]:
            self.games[key] = entries, players

    def standings(self, by: RankBy) -> list[Ranked]:
        rows: dict[str, Ranked] = {}
        for _, players in self.games.values():
            for player in players:
                rows.setdefault(name_key(player.name), Ranked(player.name)).add(player)
        return ranked(rows.values(), by)


def _as_members(club: SavedClub, sitting: SavedClubGame, players: list[Figures]) -> list[Figures]:
    members = {
        player.name: club.counted_as(member)
        for player, (_, member) in zip(players, sitting.people, strict=False)
        if member is not None
    }
    return [
        replace(player, name=members[player.name].name)
        for player in counted(players)
        if player.name in members and members[player.name].status is not Status.GUEST
    ]


def place_of(row: Ranked) -> str:
    return f"={row.place}" if row.shared else str(row.place)


def write_standings_csv(rows: Iterable[Ranked], separator: str = ",") -> bytes:
    out = io.StringIO()
    out.write(separator.join(COLUMNS) + "\r\n")
    writer = csv.writer(out, delimiter=separator, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerows((r.place, as_text(r.name), r.games, r.wins, r.points) for r in rows)
    return out.getvalue().encode("utf-8-sig")


def write_standings_pdf(
    rows: Sequence[Ranked],
    by: RankBy,
    *,
    title: str,
    subtitle: object,
    notes: Iterable[object] = (),
    games: Sequence[tuple[object, Sequence[tuple[object, Sequence[tuple[str, int]]]]]] = (),
    paper: Paper = "a4",
    language: str = "en",
) -> bytes:
    """`games` has a heading for each game of a night, and under it each table's totals."""
    written = [title, str(subtitle), *(row.name for row in rows)]
    notes = [how_ranked(by), *notes]
    if any(row.shared for row in rows):
        notes.append(text("= marks a shared place."))
    if not all(map(has_letters_for, written)):
        notes.append(text("No font on this server can draw every name. Its host can install one."))
    data = {
        "paper": PAPERS[paper],
        "language": language,
        "title": title,
        "subtitle": subtitle,
        "columns": [text("Place"), text("Name"), text("Games"), text("Wins"), text("Points")],
        "decides": COLUMNS.index(by),
        "rows": [
            (place_of(row), row.name, *map(number, (row.games, row.wins, row.points)))
            for row in rows
        ],
        "notes": notes,
        "games": [
            (heading, [(table, [(n, number(t)) for n, t in totals]) for table, totals in tables])
            for heading, tables in games
        ],
    }
    return typeset("standings.typ", json.dumps(data, default=str), written)


def how_ranked(by: RankBy) -> object:
    if by is RankBy.WINS:
        return text("By wins, then by the sum of final totals.")
    return text("By the sum of final totals, then by wins.")
