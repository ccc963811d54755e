"""A game's sides in order of place, for its podium and for templates/players/sides.html."""

from dataclasses import dataclass

from scorekeeper.engine.position import Position
from scorekeeper.engine.sides import Player
from scorekeeper.engine.wording import number
from scorekeeper.explain.records import place_of_side


@dataclass(frozen=True, slots=True)
class SideRow:
    name: str
    place: str  # blank when playing alone, and before any score
    figure: str
    present: bool
    members: list[Player]  # only of a team


def side_rows(position: Position) -> list[SideRow]:
    rows = []
    for index in position.standings():
        side = position.sides[index]
        members = [player for player in position.players if player.side == index]
        rows.append(
            SideRow(
                side.name,
                place_of_side(position, index).removeprefix("="),
                number(position.rules.scaled(side.total)),
                any(player.present for player in members),
                members if position.teams else [],
            )
        )
    return rows
