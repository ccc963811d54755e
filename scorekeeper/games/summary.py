"""The figures that a game's row keeps, so that lists and records replay no game."""

from collections.abc import Iterable
from dataclasses import asdict, dataclass, fields
from typing import Any, NamedTuple

from django.db import models

from scorekeeper.engine.history import History
from scorekeeper.engine.players import Seat
from scorekeeper.engine.rules import rules_code
from scorekeeper.explain.figures import PlayerStats, figures
from scorekeeper.web.search import folded


class NamedTotal(NamedTuple):
    name: str
    total: int


@dataclass(frozen=True, slots=True)
class Summary:
    """Where a game stands, in the table's points.

    All of it follows from the log. A new field needs a migration.
    """

    rules: str  # a rules code
    seats: list[Seat]  # in throwing order
    present: list[Seat]  # those who have not left
    sides: list[NamedTotal]  # the best first
    players: list[NamedTotal]  # by player index, each with their side's total
    turns: int
    round: int
    last_round: bool
    winners: list[str]
    date: str | None  # ISO 8601, if the players have set one
    figures: list[PlayerStats]  # by player index; empty until the game is over

    @property
    def is_unchecked(self) -> bool:
        """Whether the game has only final totals, which no rule has checked."""
        return any(player.typed_in for player in self.figures)

    @classmethod
    def from_history(cls, history: History) -> "Summary":
        game, position = history.game, history.game.position
        sides = [NamedTotal(side.name, game.rules.scaled(side.total)) for side in position.sides]
        return cls(
            rules=rules_code(game.rules),
            seats=[position.seat_of(player) for player in position.seating],
            present=list(position.present_seats()),
            sides=[sides[index] for index in position.standings()],
            players=[NamedTotal(one.name, sides[one.side].total) for one in position.players],
            turns=position.turns,
            round=position.round_of(position.thrower),
            last_round=position.final_round,
            winners=list(position.wins),
            date=position.date,
            figures=figures(game) if game.over else [],
        )

    @classmethod
    def from_json(cls, stored: dict[str, Any]) -> "Summary":
        typed: dict[str, Any] = {
            "seats": [Seat(**seat) for seat in stored["seats"]],
            "present": [Seat(**seat) for seat in stored["present"]],
            "sides": [NamedTotal(*side) for side in stored["sides"]],
            "players": [NamedTotal(*player) for player in stored["players"]],
            "figures": [PlayerStats(**player) for player in stored.get("figures", ())],
        }
        return cls(**stored | typed)

    def as_json(self) -> dict[str, Any]:
        return {field.name: getattr(self, field.name) for field in fields(self)} | {
            "seats": [seat.as_dict() for seat in self.seats],
            "present": [seat.as_dict() for seat in self.present],
            "figures": [asdict(player) for player in self.figures],
        }


def folded_names(seats: Iterable[Seat]) -> str:
    """Give the players' and teams' names as a search compares them."""
    return folded(" ".join(f"{seat.name} {seat.team}" for seat in seats))


class SummaryField(models.JSONField):
    """A JSON column that is read and written as a `Summary`."""

    def from_db_value(self, value: Any, expression: Any, connection: Any) -> Summary | None:
        stored = super().from_db_value(value, expression, connection)
        return None if stored is None else Summary.from_json(stored)

    def get_prep_value(self, value: Any) -> Any:
        return value.as_json() if isinstance(value, Summary) else value
