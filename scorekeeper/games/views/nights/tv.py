"""The screen for the hall: who sits where, and then the standings."""

from math import ceil
from typing import Any, TypeVar

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from ....explain.records import RankBy
from ...forms.clubs import read_ranking
from ...nights.evening import Evening, State, TableGame
from ..access import speak_as_asked
from ..clubs.access import ClubVisit, for_members
from .host import live_context

T = TypeVar("T")
# What fits on a screen that is read from the far end of a hall. The rest comes on further pages.
LINES, TABLES_ACROSS, STANDINGS_ACROSS = 12, 3, 2


@for_members
def page(request: HttpRequest, visit: ClubVisit, night: int) -> HttpResponse:
    return visit.render("nights/tv.html", _board(request, visit, night))


@for_members
def board(request: HttpRequest, visit: ClubVisit, night: int) -> HttpResponse:
    """Screens share this answer, so it sets no cookie."""
    speak_as_asked(request)
    return render(request, "nights/tv_board.html", visit.context | _board(request, visit, night))


def _board(request: HttpRequest, visit: ClubVisit, night: int) -> dict[str, Any]:
    context = live_context(visit, night)
    evening: Evening = context["evening"]
    tables = evening.games[-1] if evening.games else []
    begun = any(table.state is State.PLAYING or table.is_in for table in tables)
    asked = {name: request.GET.get(name, "") for name in ("by", "show")}
    by = read_ranking(asked["by"]) or RankBy(evening.night.rank_by)
    context |= {"by": by, "asked": asked}
    if tables and (asked["show"] == "seats" or not (begun or asked["show"])):
        return context | _seats_in_pages(tables)
    rows = [(row, evening.table_of(member.pk)) for row, member in evening.standings(by)]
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
