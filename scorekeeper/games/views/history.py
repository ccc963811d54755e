"""The games that this browser knows, and the players' records across them."""

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from ...engine.rules import read_rules_code
from ...explain.figures import Figures, PlayerRecords
from ...explain.settings import summary, title
from ..browsers import games_of

GAMES_PER_PAGE = 20
MOST_PAIRS = 50


def games(request: HttpRequest) -> HttpResponse:
    page = Paginator(games_of(request), GAMES_PER_PAGE).get_page(request.GET.get("page"))
    return render(request, "history/games.html", {"page": page})


def records(request: HttpRequest) -> HttpResponse:
    found = PlayerRecords()
    for game in games_of(request).filter(finished=True).values_list("summary", flat=True):
        if game["winner"]:
            found.add(game["rules"], (Figures(**player) for player in game["figures"]))
    tables = []
    for code, players in found.by_rules.items():
        rules = read_rules_code(code)
        best_first = sorted(players.values(), key=lambda player: -player.mean_turn)
        tables.append((title(rules), summary(rules), best_first))
    context = {
        "winners": found.winners(),
        "pairs": found.head_to_head()[:MOST_PAIRS],
        "tables": tables,
    }
    return render(request, "history/records.html", context)
