"""The games that this browser knows, and the players' records across them."""

from functools import cache

from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse

from scorekeeper.engine.rules import read_rules_code
from scorekeeper.explain.careers import FinishedGame, career
from scorekeeper.explain.records import PlayerRecords, counted
from scorekeeper.explain.settings import summary, title
from scorekeeper.games.lists import GAMES_PER_PAGE, day_of, games_of
from scorekeeper.games.views.careers import career_context
from scorekeeper.imports.progress import running_import
from scorekeeper.web.browsers import browser_of


def games(request: HttpRequest) -> HttpResponse:
    page = Paginator(games_of(request), GAMES_PER_PAGE).get_page(request.GET.get("page"))
    context = {"page": page, "importing": running_import(browser_of(request))}
    return render(request, "history/games.html", context)


def records(request: HttpRequest) -> HttpResponse:
    found = PlayerRecords()
    for game in _finished(request):
        found.add(game.rules, game.players)
    tables = []
    for rules, players in found.by_rules.items():
        best_first = sorted(players.values(), key=lambda player: -player.mean_turn)
        tables.append((title(rules), summary(rules), best_first))
    context = {"standings": found.standings(), "tables": tables}
    return render(request, "history/records.html", context)


def player(request: HttpRequest) -> HttpResponse:
    own = career(request.GET.get("name", ""), _finished(request))
    if not own.form:
        raise Http404
    rivalries = [(one, reverse("player", query={"name": one.name})) for one in own.rivalries]
    context = career_context(own) | {"rivalries": rivalries, "games_at": "/g/"}
    return render(request, "history/player.html", context)


def _finished(request: HttpRequest) -> list[FinishedGame]:
    """List the browser's finished games, latest first. Of duplicates, the longest log counts."""
    copies, rules_of = games_of(request).defer("rules", "seats"), cache(read_rules_code)
    newest = {game.file_id: game for game in sorted(copies, key=lambda game: game.revision)}
    return [
        FinishedGame(
            game.scoring_secret,
            day_of(request, game),
            rules_of(game.summary.rules),
            counted(game.summary.figures),
        )
        for game in copies
        if game.finished and newest[game.file_id] is game
    ]
