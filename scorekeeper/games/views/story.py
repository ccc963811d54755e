"""The story of a game: how it went, and how much was luck."""

from typing import TYPE_CHECKING, Any

from django.http import HttpRequest, HttpResponse
from django.utils.safestring import mark_safe

from scorekeeper.coach import CAN_SOLVE, chance_history, chances_caption
from scorekeeper.engine.game import Game
from scorekeeper.explain.figures import figures
from scorekeeper.exports.chart import chances_svg, chart_svg
from scorekeeper.exports.sheet import Sheet
from scorekeeper.games import coaching
from scorekeeper.games.views.access import GameAccess, for_watchers
from scorekeeper.web.routing import Pool, runs_in

if TYPE_CHECKING:
    from scorekeeper.coach.winning.review import Review


@for_watchers
@runs_in(Pool.SHEETS)
def page(request: HttpRequest, access: GameAccess) -> HttpResponse:
    game = access.history.game
    # A review of decisions is coaching, so without the coach it waits for the game's end.
    review = _review(game) if game.over or access.stored.coach else None
    sheet, everyone, lines = Sheet(game), figures(game), chance_history(game)
    context: dict[str, Any] = {
        "sheet": sheet,
        "chart": mark_safe(chart_svg(sheet)),
        "chances": lines and mark_safe(chances_svg(sheet, lines)),
        "about": lines and chances_caption(game.rules),
        "reviewed": review is not None,
        "contested": not game.position.alone,
        "players": [
            {"column": column, "figures": everyone[column.player]}
            | _player_review(review, column.player)
            for column in sheet.columns
        ],
    }
    if review:
        context["turning_points"] = [
            (t.line, coaching.turning_point(t)) for t in review.turning_points
        ]
    return access.render(request, "story/story.html", context)


def _review(game: Game) -> "Review | None":
    if not CAN_SOLVE:
        return None
    from scorekeeper.coach.winning.review import review

    return review(game)


def _player_review(review: "Review | None", player: int) -> dict[str, Any]:
    if not review:
        return {}
    own = review.for_player(player)
    costliest = own.costliest
    return {
        "review": own,
        "decision": costliest,
        "better": costliest and coaching.what_was_better(costliest),
    }
