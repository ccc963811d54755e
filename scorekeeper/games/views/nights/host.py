"""The host's page, and what is done from it."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from ....engine.players import read_name
from ....engine.wording import joined, listed, plural, text
from ....sheets.club_file import MOST_TABLES, Status
from ...clubs import members
from ...forms.clubs import read_id, read_member
from ...limits import count_new_game
from ...nights import hosting, seats
from ...nights.evening import Evening, TableGame, looks_at
from ...sync import read_key
from ..clubs.access import ClubVisit, for_hosts, for_members
from .planning import plan_context


def evening_of(visit: ClubVisit, night: int) -> Evening:
    return Evening(visit.club.nights.get(pk=night), visit.roster)


def live_context(visit: ClubVisit, night: int) -> dict[str, Any]:
    """The stamp is read first, so that it never claims more than the page shows."""
    own = visit.club.nights.values_list("pk", flat=True).get(pk=night)
    stamp = looks_at([own]).get(own, ("", ()))[0]
    evening = evening_of(visit, night)
    return {"stamp": stamp, "evening": evening, "night": evening.night}


@for_members
def page(request: HttpRequest, visit: ClubVisit, night: int) -> HttpResponse:
    if not visit.can_run:
        return redirect("tv", visit.secret, night)
    context = live_context(visit, night)
    evening: Evening = context["evening"]
    here = [one for one in visit.roster.people() if one.pk in evening.present]
    seated = [(one, evening.table_of(one.pk)) for one in visit.roster.people()]
    tables = len(evening.seatings[-1]) if evening.seatings else 0
    context |= plan_context(visit, evening.night) | {
        "day": evening.night.day,
        "next_game": evening.night.started + 1,
        "still_playing": [_table_name(one, evening) for one in evening.unfinished],
        "here": here,
        "away": [one for one in visit.roster.people(Status.MEMBER) if one not in here],
        "movable": [(one, table) for one, table in seated if table or one.pk in evening.present],
        "waiting": [one.name for one in here if not evening.table_of(one.pk)],
        "tables": range(1, tables + 1),
        "new_table": evening.is_drawn and tables < MOST_TABLES and tables + 1,
        "rows": evening.standings() if evening.night.started else [],
        "tv_link": visit.showing_link("tv", night),
    }
    return visit.render("nights/host.html", context)


def _table_name(table: TableGame, evening: Evening) -> object:
    if table.number == evening.night.started:
        return table.table
    return text("{n} in game {game}", n=table.table, game=table.number)


@contextmanager
def _telling_of_new_tables(visit: ClubVisit, night: int) -> Iterator[None]:
    tables = visit.club.nights.get(pk=night).tables
    before = tables.count()
    yield
    if new := [str(table.number) for table in tables.all()[before:]]:
        words = plural(
            "Table {tables} is new. Print its card, or show the code on its page.",
            "Tables {tables} are new. Print their cards, or show the codes on their pages.",
            len(new),
            tables=listed(new),
        )
        messages.info(visit.request, str(words))


def _number(request: HttpRequest) -> int:
    """Of the game that the form was drawn for."""
    return read_id(request.POST.get("number", ""))


@require_POST
@for_hosts
def draw(request: HttpRequest, visit: ClubVisit, night: int) -> HttpResponse:
    how = request.POST.get("how")
    if how == "discard":
        hosting.discard_draw(visit.club, night, _number(request))
        return visit.to("night", night, saying=text("The draw is set aside."))
    count_new_game(request)
    with _telling_of_new_tables(visit, night):
        hosting.seat(visit.club, night, _number(request), by_standing=how == "standing")
    return visit.to("night", night, saying=text("Game {n} has its seats.", n=_number(request)))


@require_POST
@for_hosts
def start(request: HttpRequest, visit: ClubVisit, night: int) -> HttpResponse:
    count_new_game(request)
    hosting.start(visit.club, night, _number(request))
    saying = text("Game {n} has started. Each table scans its card.", n=_number(request))
    return visit.to("night", night, saying=saying)


@require_POST
@for_hosts
def gong(request: HttpRequest, visit: ClubVisit, night: int) -> HttpResponse:
    hosting.ring_the_gong(visit.club, night, _number(request))
    return visit.to("night", night)


@require_POST
@for_hosts
def move(request: HttpRequest, visit: ClubVisit, night: int) -> HttpResponse:
    member = read_member(visit.roster, request.POST.get("member", ""))
    kind, _, where = request.POST.get("to", "").partition(":")
    to = (
        {"table": read_id(where)}
        if kind == "table"
        else {"other": read_member(visit.roster, where).pk}
    )
    key = read_key(request.POST.get("key"))[:22]
    with _telling_of_new_tables(visit, night):
        seats.move(visit.club, night, _number(request), key, member.pk, **to)
    return visit.to(
        "night", night, saying=_where(member.name, evening_of(visit, night).table_of(member.pk))
    )


def _where(name: str, table: int | None) -> object:
    if table:
        return text("{name} sits at table {n}.", name=name, n=table)
    return text("{name} gets a seat in the next draw.", name=name)


@require_POST
@for_hosts
def arrive(request: HttpRequest, visit: ClubVisit, night: int) -> HttpResponse:
    if typed := request.POST.get("name", "").strip():
        (member,) = members.admit(visit.club, [read_name(typed)])
    else:
        member = read_member(visit.roster, request.POST.get("member", ""))
    with _telling_of_new_tables(visit, night):
        table = seats.arrive(visit.club, night, member.pk)
    back = visit.to("night", night, saying=_where(member.name, table))
    back["Location"] += "?arrivals"  # they come in bunches, so the form stays open
    return back


@require_POST
@for_hosts
def go_home(request: HttpRequest, visit: ClubVisit, night: int) -> HttpResponse:
    member = read_member(visit.roster, request.POST.get("member", ""))
    moved = seats.go_home(visit.club, night, member.pk)
    gone = text("{name} gets no more seats tonight.", name=member.name)
    saying = joined(" ", [gone, *(_where(other.name, table) for other, table in moved)])
    return visit.to("night", night, saying=saying)
