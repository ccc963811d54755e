"""The coach's advice and the chances to win. They are worked out in a process of their own."""

from collections.abc import Callable, Sequence
from typing import Any

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.views.decorators.http import require_POST

from ...coach import CAN_SOLVE, check_can_solve
from ...engine.dice import Dice
from ...engine.errors import ScorekeeperError
from ...engine.game import Game
from ...engine.scoring import scoring
from ...explain.standing import Standing
from .. import coaching, services
from ..lanes import Lane, step_aside
from .access import Visit, for_scorers, for_watchers, speak_as_asked


@require_POST
@for_scorers
def switch(request: HttpRequest, visit: Visit) -> HttpResponse:
    services.set_coach(visit.stored, "coach" in request.POST)
    return HttpResponse(status=204)


@for_scorers
def advice(request: HttpRequest, visit: Visit) -> HttpResponse:
    """Advice for every keep that the next throw could offer, so that tapping dice asks nothing."""
    game = visit.history.game
    answer: dict[str, Any] = {"stamp": visit.stamp}
    if visit.stored.coach and not game.over:
        parts = [coaching.board_chances, coaching.advice_to_win]
        answer |= _worked_out(
            request, game, [coaching.advice_for_points] if game.position.alone else parts
        )
    return JsonResponse(answer)


@for_watchers
def chances(request: HttpRequest, visit: Visit) -> HttpResponse:
    speak_as_asked(request)
    game = visit.history.game
    answer: dict[str, Any] = {"stamp": visit.stamp}
    if CAN_SOLVE and not (game.over or game.position.alone):
        answer |= _worked_out(request, game, [coaching.board_chances])
    return JsonResponse(answer)


def _worked_out(
    request: HttpRequest, game: Game, parts: Sequence[Callable[[Game], dict[str, Any]]]
) -> dict[str, Any]:
    try:
        check_can_solve()
        step_aside(request, Lane.ODDS)
        return {name: value for part in parts for name, value in part(game).items()}
    except ScorekeeperError as error:
        return {"now": str(error), "keeps": {}}


def throw_odds(standing: Standing, throw: Dice) -> dict[str, Any]:
    """For the referee: each keep's prospects where the thrower stands."""
    if not CAN_SOLVE:
        return {"keeps": [(keep, "", False) for keep in scoring(standing.rules).keeps(throw)]}
    from ...coach.advice import points_coach
    from ...coach.odds import usual_penalty
    from ...coach.solver import zilch_chances

    rules = standing.rules
    turn = standing.before(throw)
    keeps = scoring(rules).keeps(throw)
    coach = points_coach(turn, 0, usual_penalty(rules))
    best = coach.best_keep(turn, keeps) if keeps else None
    words = (coaching.points_in_words(coach, coach.after_keep(turn, keep)) for keep in keeps)
    return {
        "zilch": zilch_chances(rules)[len(throw)],
        "keeps": [(keep, said, keep is best) for keep, said in zip(keeps, words, strict=True)],
    }
