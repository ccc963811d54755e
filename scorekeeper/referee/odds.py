"""The odds that the referee shows beside a throw's keeps."""

from dataclasses import replace
from typing import TYPE_CHECKING, Any

from scorekeeper.coach import CAN_SOLVE, pits_note
from scorekeeper.engine.dice import Dice
from scorekeeper.engine.scoring import scoring
from scorekeeper.engine.settings.kinds import MAX_POINTS
from scorekeeper.engine.settlement import ZILCHES_FOR_PENALTY
from scorekeeper.explain.situation import Situation
from scorekeeper.games import coaching

if TYPE_CHECKING:
    from scorekeeper.coach.advice import PointsCoach


def throw_odds(situation: Situation, throw: Dice) -> dict[str, Any]:
    """Return the referee's advice on each keep of a throw, and the chance of a zilch."""
    if not CAN_SOLVE:
        return {"keeps": [(keep, "", False) for keep in scoring(situation.rules).keeps(throw)]}
    from scorekeeper.coach.solver import zilch_chances

    turn, keeps = situation.before(throw), scoring(situation.rules).keeps(throw)
    coach = _coach_in(situation)
    best = coach.best_keep(turn, keeps) if keeps else None
    if best and coach.goal == "chance" and not coach.after_keep(turn, best).value:
        best = None
    advised = [
        (keep, coaching.points_in_words(coach, coach.after_keep(turn, keep)), keep is best)
        for keep in keeps
    ]
    zilch = zilch_chances(situation.rules)[turn.hand] if len(throw) == turn.hand else None
    return {
        "zilch": zilch,
        "keeps": advised,
        "needed": situation.rules.scaled(situation.loses_below),
        "note": pits_note(situation.rules) if keeps else None,
    }


def _coach_in(situation: Situation) -> "PointsCoach":
    """Advise for mean points, or for the chance of banking enough if less loses the game."""
    from scorekeeper.coach.advice import chance_coach, points_coach, points_coach_for
    from scorekeeper.coach.odds import usual_penalty

    turn = situation.turn()
    if situation.loses_below:
        coach = chance_coach(turn, min(situation.loses_below, MAX_POINTS))
    elif situation.position:
        coach = points_coach_for(situation.position)
    else:
        zilches = ZILCHES_FOR_PENALTY - 1 if situation.third_zilch else 0
        coach = points_coach(turn, zilches, usual_penalty(situation.rules))
    return replace(coach, winning_bank=situation.wins_at)
