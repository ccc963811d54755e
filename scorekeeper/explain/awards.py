"""The awards for a finished game: biggest turn, costliest zilch and comeback."""

from dataclasses import dataclass

from scorekeeper.engine.game import Game
from scorekeeper.engine.record import Line
from scorekeeper.engine.wording import Text, number, text

MIN_COMEBACK = 500


@dataclass(frozen=True, slots=True)
class Award:
    title: Text
    name: str
    figure: Text | str


def awards(game: Game) -> list[Award]:
    """Return the awards. Of equal turns, the earliest gets the award."""
    lines, scaled, found = game.lines(), game.rules.scaled, []
    biggest = max(lines, key=lambda line: line.settlement.points, default=None)
    if biggest and (points := scaled(biggest.settlement.points)):
        found.append(Award(text("Biggest turn"), game.name(biggest.player), number(points)))
    costliest = max(lines, key=_zilch_cost, default=None)
    if costliest and (cost := scaled(_zilch_cost(costliest))):
        found.append(Award(text("Most painful zilch"), game.name(costliest.player), number(-cost)))
    if (winners := game.position.winners) and (behind := _most_behind(game)) >= MIN_COMEBACK:
        figure = text("from {points} behind", points=scaled(behind))
        found.append(Award(text("Comeback"), winners[0].name, figure))
    return found


def _zilch_cost(line: Line) -> int:
    return line.turn.points if line.result == "zilch" else 0


def _most_behind(game: Game) -> int:
    """Return the most that the winner trailed by at the end of a round."""
    winner = game.position.sides.index(game.position.winners[0])
    ends = {line.round: line.after.sides for line in game.lines()}.values()
    gaps = (max(s.total for s in sides) - sides[winner].total for sides in ends if sides[winner:])
    return max(gaps, default=0)
