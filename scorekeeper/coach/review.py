"""Good or lucky? Splits each fully recorded turn into the mean, luck and points given away."""

from collections.abc import Iterator
from dataclasses import dataclass

from ..engine.dice import Dice
from ..engine.game import Game
from ..engine.notation import STAKES
from ..engine.prospects import zilch_costs
from ..engine.record import Line
from ..engine.scoring import Keep, scoring
from .advice import Advice, Coach, coach_for, points_coach_for
from .solver import zilch_chances

NEGLIGIBLE = 0.5


@dataclass(frozen=True, slots=True)
class Decision:
    """A keep and what the player did next, beside what was best."""

    line: Line
    throw: Dice
    kept: Keep
    banked: bool
    best: Keep
    best_banks: bool
    cost: float


@dataclass(slots=True)
class Review:
    """For one player: scored = expected + luck − given_away."""

    turns: int = 0
    scored: int = 0
    expected: float = 0
    given_away: float = 0
    costliest: Decision | None = None

    @property
    def luck(self) -> float:
        return self.scored - self.expected + self.given_away


def review(game: Game) -> dict[int, Review]:
    """By player, for those who have a turn with every throw recorded."""
    reviews: dict[int, Review] = {}
    for line in game.lines():
        throws = line.turn.throws
        if line.turn.typed or not throws or not all(throw.dice for throw in throws):
            continue
        player = reviews.setdefault(line.player, Review())
        coach = points_coach_for(line.before)
        player.turns += 1
        player.scored += line.settlement.points + line.settlement.penalty
        player.expected += _expected(line, coach)
        for decision in _mistakes(line, coach):
            player.given_away += decision.cost
            if not player.costliest or decision.cost > player.costliest.cost:
                player.costliest = decision
    return reviews


def _expected(line: Line, coach: Coach) -> float:
    offer = line.turn.offer if line.turn.steps[0] == STAKES else None
    points, hand = (offer.bonus, offer.dice) if offer else (0, coach.rules.dice)
    value, banked = coach.solution.roll(points, hand, coach.column)
    costs = zilch_costs(line.before)
    blank = 0 if offer else zilch_chances(coach.rules)[hand] * costs.blank
    return value - banked * coach.cost - (1 - banked) * costs.third - blank


def _mistakes(line: Line, coach: Coach) -> Iterator[Decision]:
    goal_coach = coach_for(line.before)
    turn = line.before.begin_turn(line.record.stakes_dice)
    steps = line.turn.steps
    for index, step in enumerate(steps):
        before, turn = turn, turn.play(step)
        if step.kind != "keep" or not (kept := turn.throws[-1].keep):
            continue
        banked = bool(turn.result) or steps[index + 1].kind == "bank"
        keeps = scoring(coach.rules).keeps(step.throw)
        # Playing to enter, to pass the leader or to win gives nothing away.
        for_goal = goal_coach.after_keep(before, goal_coach.best_keep(before, keeps))
        own = goal_coach.after_keep(before, kept)
        if (own.ends == "win" and banked) or _chosen(own, banked) >= for_goal.value - 1e-9:
            continue
        best = coach.best_keep(before, keeps)
        advice = coach.after_keep(before, best)
        cost = advice.value - _chosen(coach.after_keep(before, kept), banked)
        if cost >= NEGLIGIBLE:
            yield Decision(line, step.throw, kept, banked, best, advice.should_bank, cost)


def _chosen(advice: Advice, banked: bool) -> float:
    return (advice.bank if banked else advice.roll) or 0
