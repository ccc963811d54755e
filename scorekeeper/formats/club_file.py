"""The `club` of an archive: all that a club has besides its games and its saved rules.

Members and nights are referred to by their place in their list, and games by their id.
"""

import gzip
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from enum import StrEnum
from pathlib import Path
from typing import Any, TypeVar

from scorekeeper.engine.actions import read_date
from scorekeeper.engine.errors import Unreadable
from scorekeeper.engine.players import MAX_PLAYERS, name_key, read_name
from scorekeeper.engine.rules import read_rules
from scorekeeper.engine.wording import quoted, text
from scorekeeper.explain.records import RankBy
from scorekeeper.formats.game_file import GAMES_FOLLOW, read_id, read_json

T = TypeVar("T")
MAX_AT_A_NIGHT = 120
MAX_TABLES = MAX_AT_A_NIGHT // 2
MAX_GAMES_A_NIGHT = 20
MAX_TYPED = 1_000_000
MAX_LISTED = 100_000


class Status(StrEnum):
    MEMBER = "member"
    RETIRED = "retired"  # still ranked, but no longer offered a seat
    GUEST = "guest"  # not ranked
    FORMER = "former"  # a name that its member has left, and that someone new may take


@dataclass(frozen=True, slots=True)
class SavedMember:
    name: str
    status: Status
    merged_into: int | None


@dataclass(frozen=True, slots=True)
class SavedSeason:
    name: str
    first: str
    last: str


@dataclass(frozen=True, slots=True)
class SavedNight:
    day: str
    rules: dict[str, Any]
    table_size: int
    games: int
    rank_by: RankBy
    present: list[int]
    seatings: list[list[list[int]]]
    started: int


@dataclass(frozen=True, slots=True)
class SavedClubGame:
    game: str | None
    day: str
    people: list[tuple[str, int | None]]  # for each player: the name, and whom it counts for
    typed: list[tuple[int, int]] | None  # members and their totals
    rules: dict[str, Any] | None  # of what is typed
    night: int | None
    number: int
    table: int


@dataclass(frozen=True, slots=True)
class SavedClub:
    name: str
    zone: str
    members: list[SavedMember]
    seasons: list[SavedSeason]
    nights: list[SavedNight]
    sittings: list[SavedClubGame]

    def counted_as(self, member: int) -> SavedMember:
        own = self.members[member]
        return own if own.merged_into is None else self.members[own.merged_into]


def club_in(document: Any) -> SavedClub | None:
    if "club" not in document:
        return None
    club = _Part(document["club"], "club")
    members, nights = (len(club[name].each(lambda _: None)) for name in ("members", "nights"))
    saved = SavedClub(
        read_name(club["name"].value),
        club["zone"].words(),
        club["members"].each(lambda part: _member(part, members)),
        club["seasons"].each(_season),
        club["nights"].each(lambda part: _night(part, members)),
        club["sittings"].each(lambda part: _club_game(part, members, nights)),
    )
    _check_as_a_whole(saved, club)
    return saved


def in_lines(path: Path) -> tuple[Any, Iterator[Any]] | None:
    """An archive of any size, if it is laid out as it was written: all but its games, and those."""
    with path.open("rb") as file:
        opened = gzip.open if file.read(2) == b"\x1f\x8b" else open

    def lines() -> Iterator[str]:
        try:
            with opened(path, "rt", encoding="utf-8") as file:
                yield from (line.strip().rstrip(",") for line in file if line.strip())
        except (EOFError, OSError, UnicodeError):
            raise Unreadable(text("The packed file is damaged.")) from None

    rest = lines()
    if not (head := next(rest, "")).endswith(GAMES_FOLLOW):
        return None
    return read_json(head + "]}"), (read_json(line) for line in rest if line != "]}")


@dataclass(frozen=True, slots=True)
class _Part:
    """A value that can say where in the file it is at fault."""

    value: Any
    path: str

    def __getitem__(self, key: str) -> "_Part":
        self.check(isinstance(self.value, dict))
        return _Part(self.value.get(key), f"{self.path}.{key}")

    def check(self, holds: bool) -> None:
        if not holds:
            raise Unreadable(text("The file has no usable {field}.", field=quoted(self.path)))

    def each(self, read: Callable[["_Part"], T], most: int = MAX_LISTED) -> list[T]:
        self.check(isinstance(self.value, list) and len(self.value) <= most)
        return [read(_Part(item, f"{self.path}[{at}]")) for at, item in enumerate(self.value)]

    def pair(self) -> list["_Part"]:
        parts = self.each(lambda part: part)
        self.check(len(parts) == 2)
        return parts

    def maybe(self, read: Callable[["_Part"], T]) -> T | None:
        return None if self.value is None else read(self)

    def number(self, least: int, most: int) -> int:
        self.check(type(self.value) is int and least <= self.value <= most)
        return int(self.value)

    def index(self, count: int) -> int:
        return self.number(0, count - 1)

    def words(self) -> str:
        self.check(isinstance(self.value, str))
        return str(self.value)

    def one_of(self, kind: Any) -> Any:
        self.check(self.value in list(kind))
        return kind(self.value)

    def day(self) -> str:
        return read_date(self.words())

    def rules(self) -> dict[str, Any]:
        return read_rules(self.value).as_dict()


def _member(part: _Part, members: int) -> SavedMember:
    merged_into = part["merged_into"].maybe(lambda other: other.index(members))
    return SavedMember(read_name(part["name"].value), part["status"].one_of(Status), merged_into)


def _season(part: _Part) -> SavedSeason:
    return SavedSeason(read_name(part["name"].value), part["first"].day(), part["last"].day())


def _night(part: _Part, members: int) -> SavedNight:
    def people(listed: _Part, most: int = MAX_PLAYERS) -> list[int]:
        return listed.each(lambda one: one.index(members), most)

    games = part["games"].number(1, MAX_GAMES_A_NIGHT)
    seatings = part["seatings"].each(lambda tables: tables.each(people, MAX_TABLES), games)
    return SavedNight(
        part["day"].day(),
        part["rules"].rules(),
        part["table_size"].number(2, MAX_PLAYERS),
        games,
        part["rank_by"].one_of(RankBy),
        people(part["present"], MAX_AT_A_NIGHT),
        seatings,
        part["started"].number(max(len(seatings) - 1, 0), len(seatings)),
    )


def _club_game(part: _Part, members: int, nights: int) -> SavedClubGame:
    def person(pair: _Part) -> tuple[str, int | None]:
        name, member = pair.pair()
        return read_name(name.value), member.maybe(lambda one: one.index(members))

    def total(pair: _Part) -> tuple[int, int]:
        member, points = pair.pair()
        return member.index(members), points.number(-MAX_TYPED, MAX_TYPED)

    typed = part["typed"].maybe(lambda totals: totals.each(total, MAX_PLAYERS))
    return SavedClubGame(
        read_id(part["game"].value) if part["game"].value or not typed else None,
        part["day"].day(),
        part["people"].each(person, MAX_PLAYERS),
        typed or None,
        part["rules"].rules() if typed else None,
        part["night"].maybe(lambda night: night.index(nights)),
        part["number"].number(0, MAX_GAMES_A_NIGHT),
        part["table"].number(0, MAX_TABLES),
    )


def _check_as_a_whole(saved: SavedClub, club: _Part) -> None:
    def distinct(values: list[Any]) -> bool:
        return len(values) == len(set(values))

    names = [name_key(one.name) for one in saved.members if one.merged_into is None]
    merged = (saved.counted_as(member) for member in range(len(saved.members)))
    club["members"].check(distinct(names) and all(one.merged_into is None for one in merged))
    club["seasons"].check(distinct([name_key(season.name) for season in saved.seasons]))
    places = [(one.night, one.number, one.table) for one in saved.sittings if one.night is not None]
    club["sittings"].check(
        distinct(places) and distinct([s.game for s in saved.sittings if s.game])
    )
    for night, number, table in places:
        drawn = saved.nights[night].seatings[: saved.nights[night].started]
        club["sittings"].check(0 < number <= len(drawn) and 0 < table <= len(drawn[number - 1]))
