"""The coach's advice in words, and the story of a game. The solver loads on first use."""

from typing import TYPE_CHECKING, Any

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.utils.safestring import mark_safe
from django.views.decorators.http import require_POST

from ...coach import CAN_SOLVE, check_can_solve
from ...engine.dice import Dice, every_throw
from ...engine.errors import Unreadable
from ...engine.game import Game
from ...engine.position import Position
from ...engine.scoring import scoring
from ...engine.turn import Turn
from ...engine.wording import Text, joined, number, text
from ...explain.figures import figures
from ...explain.standing import Standing
from ...sheets.chart import chart_svg
from ...sheets.sheet import Sheet
from .. import services
from ..lanes import Lane, step_aside, step_aside_if_long
from ..templatetags.scorekeeper import percent
from .access import Visit, for_scorers, for_watchers

if TYPE_CHECKING:
    from ...coach.advice import Advice, Coach
    from ...coach.review import Review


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
        try:
            answer |= _advice_for(game.position, game.turn.without_waiting_throw())
        except Unreadable as error:
            answer |= {"now": str(error), "keeps": {}}
    return JsonResponse(answer)


def _advice_for(position: Position, turn: Turn) -> dict[str, Any]:
    check_can_solve()
    from ...coach.advice import coach_for

    coach = coach_for(position)
    keeps = {keep for t in every_throw(turn.hand) for keep in scoring(turn.rules).keeps(t)}
    ranked = sorted(keeps, key=lambda keep: (coach.merit(turn, keep), keep.dice))
    if stakes := coach.stakes(turn):
        taken, fresh = (_value(coach, value) for value in stakes)
        if stakes[0] > stakes[1]:
            now: object = text("Take the stakes: {taken} against {fresh}", taken=taken, fresh=fresh)
        else:
            now = text("Start afresh: {fresh} against {taken}", taken=taken, fresh=fresh)
    else:
        now = _in_words(coach, coach.now(turn))
    goals = {
        "points": text("Mean points"),
        "enter": text("Chance to enter"),
        "pass": text("Chance to pass the leader"),
    }

    def for_goal(words: object) -> str:
        return str(text("{what}: {detail}", what=goals[coach.goal], detail=words))

    if position.rules.bump:
        now = joined(" · ", [now, text("bumps are left out")])
    return {
        "now": for_goal(now),
        "keeps": {
            keep.dice: (rank, for_goal(_in_words(coach, coach.after_keep(turn, keep))))
            for rank, keep in enumerate(ranked)
        },
    }


def _value(coach: "Coach", value: float) -> str:
    return number(round(value)) if coach.goal == "points" else percent(value)


def _in_words(coach: "Coach", choice: "Advice") -> object:
    if choice.roll is None:
        ends = {"win": text("this wins"), "land": text("this lands on the target")}
        return ends.get(choice.ends or "", text("this goes over"))
    roll = _value(coach, choice.roll)
    verdict: Text = text("roll {roll}", roll=roll)
    if choice.bank is not None:
        bank = _value(coach, choice.bank)
        if choice.should_bank:
            verdict = text("bank {bank} beats roll {roll}", bank=bank, roll=roll)
        else:
            verdict = text("roll {roll} beats bank {bank}", bank=bank, roll=roll)
    return joined(" · ", [verdict, text("zilch {chance}", chance=percent(choice.zilch))])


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
    return {
        "zilch": zilch_chances(rules)[len(throw)],
        "keeps": [(k, _in_words(coach, coach.after_keep(turn, k)), k is best) for k in keeps],
    }


@for_watchers
def story(request: HttpRequest, visit: Visit) -> HttpResponse:
    game = visit.history.game
    step_aside_if_long(request, visit.history.revision)
    # In a game without the coach, a review of decisions would be coaching by the back door.
    reviews = _reviews(request, game) if game.over or visit.stored.coach else None
    sheet, everyone = Sheet(game), figures(game)
    context = {
        "sheet": sheet,
        "chart": mark_safe(chart_svg(sheet)),
        "reviewed": reviews is not None,
        "players": [
            (column, everyone[column.player], (reviews or {}).get(column.player))
            for column in sheet.columns
        ],
    }
    return visit.render(request, "story/story.html", context)


def _reviews(request: HttpRequest, game: Game) -> "dict[int, Review] | None":
    if not CAN_SOLVE:
        return None
    # Each distance to the target is solved apart, and each penalty.
    if game.rules.exact or isinstance(game.rules.zilch_penalty, str):
        step_aside(request, Lane.SHEETS)
    from ...coach.review import review

    return review(game)
