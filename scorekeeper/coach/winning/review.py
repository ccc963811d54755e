"""Reviews a game's turns against best play for the win, to tell luck from skill."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from math import ceil

from scorekeeper.coach.winning.turn_solver import (
    Expectation,
    KeepOption,
    chances_between_turns,
    turn_solver_for,
)
from scorekeeper.engine.dice import Dice
from scorekeeper.engine.game import Game
from scorekeeper.engine.notation import BANK, STAKES, Step
from scorekeeper.engine.record import Line

MAX_TURNS = 300
MAX_ROUNDS_DRAWN = 24
MIN_REPORTED_COST, MIN_LAST_CHANCE = 0.005, 0.001
MIN_SWING, MAX_TURNING_POINTS = 0.1, 3


@dataclass(frozen=True, slots=True)
class Decision:
    """A keep and the choice to bank or throw on after it, with the best alternative."""

    line: Line
    throw: Dice  # empty if it went unrecorded
    made: KeepOption
    banked: bool
    best: KeepOption

    @property
    def chosen(self) -> Expectation:
        chosen = self.made.stop if self.banked else self.made.roll
        assert chosen
        return chosen

    @property
    def cost(self) -> float:
        return max(self.best.best.chance - self.chosen.chance, 0)

    @property
    def is_worth_reporting(self) -> bool:
        """A smaller cost is reported if it gave up the last chance to win."""
        return self.cost >= (MIN_REPORTED_COST if self.chosen.chance else MIN_LAST_CHANCE)


@dataclass(slots=True)
class ReviewedTurn:
    line: Line
    before: float  # the side's chance to win
    after: float
    luck: float = 0  # in points
    given_away: float = 0  # of the chance to win
    decisions: list[Decision] = field(default_factory=list)


@dataclass(frozen=True, slots=True)
class Review:
    turns: list[ReviewedTurn]

    def for_player(self, player: int) -> "Review":
        return Review([turn for turn in self.turns if turn.line.player == player])

    @property
    def scored(self) -> int:
        settled = (turn.line.settlement for turn in self.turns)
        return sum(settlement.points + settlement.penalty for settlement in settled)

    @property
    def luck(self) -> float:
        return sum(turn.luck for turn in self.turns)

    @property
    def given_away(self) -> float:
        return sum(turn.given_away for turn in self.turns)

    @property
    def turns_with_choices(self) -> int:
        return sum(bool(turn.decisions) for turn in self.turns)

    @property
    def costliest(self) -> Decision | None:
        decisions = (d for turn in self.turns for d in turn.decisions if d.is_worth_reporting)
        return max(decisions, key=lambda decision: decision.cost, default=None)

    @property
    def turning_points(self) -> list[ReviewedTurn]:
        swings = sorted(self.turns, key=lambda turn: -abs(turn.after - turn.before))
        large = [turn for turn in swings if abs(turn.after - turn.before) >= MIN_SWING]
        return sorted(large[:MAX_TURNING_POINTS], key=lambda turn: turn.line.number)


def review(game: Game) -> Review:
    played = [line for line in game.lines() if line.turn.result != "skip"]
    return Review(list(map(_review_turn, played[-MAX_TURNS:])))


def _review_turn(line: Line) -> ReviewedTurn:
    """Review one turn.

    Luck is how much each throw changed the expected points, so a zilch needs no recorded dice.
    """
    solver = turn_solver_for(line.before, line.turn)
    turn, steps = line.before.begin_turn(line.record.stakes_dice), line.turn.steps
    expected, result = solver.expectation(turn), solver.result(line.turn)
    reviewed = ReviewedTurn(line, expected.chance, result.chance)
    if turn.offer and steps[0].kind != "total":
        chosen = (solver.stakes(turn) if steps[0] == STAKES else None) or solver.fresh()
        reviewed.given_away, expected = max(expected.chance - chosen.chance, 0), chosen
    for step, following in zip(steps, [*steps[1:], BANK], strict=True):
        before, turn = turn, turn.play(step)
        if step.kind == "keep":
            made = solver.choice(turn)
            best = solver.best_of(before, step.throw) if step.throw else made
            better = best if best.best.chance > made.best.chance else made
            decision = Decision(line, step.throw, made, _banks(made, following), better)
            reviewed.luck += best.best.points - expected.points
            reviewed.given_away += decision.cost
            reviewed.decisions.append(decision)
            expected = decision.chosen
    if line.result == "bank" and not (result.chance or reviewed.decisions):
        # A typed total hides its dice, but rolling on with any would have beaten a certain loss.
        rolls = (solver.rolling(turn.points, hand + 1) for hand in range(turn.rules.dice))
        made = KeepOption(turn, result, min(rolls, key=lambda roll: roll.chance))
        reviewed.decisions.append(decision := Decision(line, "", made, True, made))
        reviewed.given_away += decision.cost
    reviewed.luck += result.points - expected.points
    return reviewed


def _banks(made: KeepOption, following: Step) -> bool:
    """Return whether the player banked after this keep.

    A typed total counts as that bank if it equals the turn points. Otherwise it stands for throws
    that went unrecorded.
    """
    typed_as_it_is = following.kind == "total" and following.points == made.turn.points
    return bool(made.stop) and (following == BANK or typed_as_it_is or not made.roll)


def chances_by_round(game: Game) -> Iterator[tuple[int, list[float]]]:
    """Yield the chances at the start and after each round. A long game is sampled."""
    if not (lines := game.lines()) or game.position.alone:
        return
    ends = {0: lines[0].before} | {line.round: line.after for line in lines}
    last, sides = lines[-1].round, len(game.position.sides)
    ends[last] = game.position
    for number in [*range(0, last, ceil(last / MAX_ROUNDS_DRAWN)), last]:
        chances = chances_between_turns(ends[number]).tolist()
        yield number, chances + [0] * (sides - len(chances))
