"""The games that this browser knows, and the players' records across them."""

from functools import cache
from typing import Any

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from ...engine.rules import read_rules_code
from ...explain.figures import Figures
from ...explain.records import PlayerRecords
from ...explain.settings import summary, title
from ..browsers import browser_of, games_of
from ..progress import under_way

GAMES_PER_PAGE = 20
MOST_PAIRS = 50


def games(request: HttpRequest) -> HttpResponse:
    page = Paginator(games_of(request), GAMES_PER_PAGE).get_page(request.GET.get("page"))
    context = {"page": page, "importing": under_way(browser_of(request))}
    return render(request, "history/games.html", context)


def records(request: HttpRequest) -> HttpResponse:
    found, rules_of = PlayerRecords(), cache(read_rules_code)
    for game in _each_once(request):
        found.add(rules_of(game["rules"]), (Figures(**player) for player in game["figures"]))
    tables = []
    for rules, players in found.by_rules.items():
        best_first = sorted(players.values(), key=lambda player: -player.mean_turn)
        tables.append((title(rules), summary(rules), best_first))
    context = {
        "standings": found.standings(),
        "pairs": found.head_to_head()[:MOST_PAIRS],
        "tables": tables,
    }
    return render(request, "history/records.html", context)


def _each_once(request: HttpRequest) -> list[dict[str, Any]]:
    """The summaries of finished games. Of copies, the one with the most entries counts."""
    copies = games_of(request).values_list("file_id", "revision", "finished", "summary")
    newest = {copy[0]: copy for copy in sorted(copies, key=lambda copy: copy[1])}
    return [copy[3] for copy in copies if copy[2] and newest[copy[0]] is copy]
