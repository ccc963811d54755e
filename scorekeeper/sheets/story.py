"""The story of a game: how it went, and how much was luck."""

from typing import TYPE_CHECKING, Any

from django.http import HttpRequest, HttpResponse
from django.utils.safestring import mark_safe

from scorekeeper.coach import CAN_SOLVE, chance_history, chances_caption, pits_note
from scorekeeper.engine.rules import Rules
from scorekeeper.explain.awards import awards
from scorekeeper.explain.figures import figures
from scorekeeper.exports.chart import chances_svg, chart_svg
from scorekeeper.exports.sheet import Sheet
from scorekeeper.games import coaching
from scorekeeper.games.lists import day_of
from scorekeeper.games.views.access import GameAccess, for_watchers
from scorekeeper.sheets.sides import side_rows
from scorekeeper.web.routing import Pool, runs_in

if TYPE_CHECKING:
    from scorekeeper.coach.winning.review import Review


@for_watchers
@runs_in(Pool.SHEETS)
def page(request: HttpRequest, access: GameAccess) -> HttpResponse:
    game = access.history.game
    # A review of decisions is coaching, so without the coach it waits for the game's end.
    review = None
    if CAN_SOLVE and (game.over or access.stored.coach):
        from scorekeeper.coach.winning.review import review as review_game

        review = review_game(game)
    sheet, everyone, lines = Sheet(game), figures(game), chance_history(game)
    looks = access.looks()
    context: dict[str, Any] = {
        "sheet": sheet,
        "rules": game.rules,
        "game_title": access.stored.title,
        "date": day_of(request, access.stored),
        "rules_title": access.rules_title,
        "sides": side_rows(game.position),
        "awards": awards(game) if game.over else [],
        "chart": mark_safe(chart_svg(sheet, looks)),
        "chances": lines and mark_safe(chances_svg(sheet, lines, looks)),
        "looks": looks,
        "about": lines and chances_caption(game.rules),
        "reviewed": review is not None,
        "pits_note": pits_note(game.rules),
        "contested": not game.position.alone,
        "players": [
            {"column": column, "figures": everyone[column.player]}
            | _player_review(review, column.player, game.rules)
            for column in sheet.columns
        ],
    }
    if review:
        turns = review.turning_points
        context["turning_points"] = [
            (turn.line, game.name(turn.line.player), coaching.turning_point(turn)) for turn in turns
        ]
    return access.render(request, "story/story.html", context)


def _player_review(review: "Review | None", player: int, rules: Rules) -> dict[str, Any]:
    if not review:
        return {}
    own = review.for_player(player)
    better = own.costliest and coaching.what_was_better(own.costliest)
    luck = own.luck / rules.point_scale
    return {"review": own, "luck": luck, "decision": own.costliest, "better": better}
