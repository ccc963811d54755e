"""Players for seeded games: one who plays for points, and one who follows the coach."""

from dataclasses import replace

from scorekeeper.coach.advice import chance_coach, coach_for
from scorekeeper.coach.winning.turn_solver import TurnSolver
from scorekeeper.engine.notation import BANK, Step
from scorekeeper.engine.prospects import points_to_lead, winning_bank
from scorekeeper.engine.scoring import scoring
from tests.support.playing import roll


def for_points(position):
    """Behind in the final round, it plays to pass the leader."""
    turn, coach = position.begin_turn(), coach_for(position)
    if position.final_round and (to_lead := points_to_lead(position)):
        coach = chance_coach(turn, max(to_lead, turn.threshold))
        coach = replace(coach, winning_bank=winning_bank(position))

    def choose(turn, throw):
        keep = coach.best_keep(turn, scoring(turn.rules).keeps(throw))
        return keep, coach.after_keep(turn, keep).should_bank

    return choose


def to_win(position):
    solver = TurnSolver(position)

    def choose(turn, throw):
        choice = solver.best_of(turn, throw)
        return choice.keep, choice.should_bank

    return choose


def take_turn(rng, position, player):
    turn, choose = position.begin_turn(), player(position)
    while not turn.result:
        throw = roll(rng, turn.hand)
        if not scoring(turn.rules).keeps(throw):
            return turn.play(Step("throw", throw))
        keep, banks = choose(turn, throw)
        turn = turn.play(Step("keep", throw, keep.dice))
        if banks and not turn.result:
            turn = turn.play(BANK)
    return turn
