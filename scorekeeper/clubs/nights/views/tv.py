"""The screen for the hall: who sits where, and then the standings."""

from math import ceil
from typing import Any, TypeVar

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from scorekeeper.clubs.forms import read_ranking
from scorekeeper.clubs.nights.state import NightState, TableGame, TableStatus
from scorekeeper.clubs.nights.views.host import live_context
from scorekeeper.clubs.views.access import ClubAccess, for_members
from scorekeeper.explain.records import RankBy
from scorekeeper.web.routing import shared_by_watchers

T = TypeVar("T")
# What fits on a screen that is read from the far end of a hall. The rest comes on further pages.
LINES, TABLES_ACROSS, STANDINGS_ACROSS = 12, 3, 2


@for_members
def page(request: HttpRequest, access: ClubAccess, night: int) -> HttpResponse:
    return access.render("nights/tv.html", _board(request, access, night))


@for_members
@shared_by_watchers
def board(request: HttpRequest, access: ClubAccess, night: int) -> HttpResponse:
    """Screens share this answer, so it sets no cookie."""
    return render(request, "nights/tv_board.html", access.context | _board(request, access, night))


def _board(request: HttpRequest, access: ClubAccess, night: int) -> dict[str, Any]:
    context = live_context(access, night)
    state: NightState = context["state"]
    tables = state.games[-1] if state.games else []
    begun = any(table.state is TableStatus.PLAYING or table.is_in for table in tables)
    asked = {name: request.GET.get(name, "") for name in ("by", "show")}
    by = read_ranking(asked["by"]) or RankBy(state.night.rank_by)
    context |= {"by": by, "asked": asked}
    if tables and (asked["show"] == "seats" or not (begun or asked["show"])):
        return context | _seats_in_pages(tables)
    rows = [(row, state.table_of(member.pk)) for row, member in state.standings(by)]
    across = STANDINGS_ACROSS if len(rows) > LINES else 1
    down = min(ceil(len(rows) / across), LINES) or 1
    pages = [_in_pages(some, down) for some in _in_pages(rows, across * down)]
    return context | {"row_pages": pages, "across": across, "lines": down + 1}


def _seats_in_pages(tables: list[TableGame]) -> dict[str, Any]:
    """A crowded table has its names in two columns."""
    most = max(len(table.scores) for table in tables)
    crowded = most >= LINES
    lines = 1 + (ceil(most / 2) if crowded else most)
    in_a_square = len(tables) == 4 and 2 * lines <= LINES
    across = min(len(tables), 2 if crowded or in_a_square else TABLES_ACROSS)
    down = min(LINES // lines, ceil(len(tables) / across))
    pages = _in_pages(tables, across * down)
    return {"table_pages": pages, "across": across, "lines": down * lines, "crowded": crowded}


def _in_pages(items: list[T], each: int) -> list[list[T]]:
    return [items[start : start + each] for start in range(0, len(items), each)]
