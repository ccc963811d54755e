"""A night's tables: the link on each one's card, and the host's page for one of its games."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_safe

from ....engine.wording import text
from ...forms.fields import cleaned
from ...forms.nights import TotalsForm
from ...models import NightTable, StoredGame
from ...network import public_origin
from ...nights import hosting
from ...nights.evening import Evening, State
from ..clubs.access import ClubVisit, for_hosts
from .host import evening_of


@require_safe
def card(request: HttpRequest, secret: str, *, onward: bool = False) -> HttpResponse:
    """Opens the table's current game. `onward` is for a phone that is done with its own."""
    table = NightTable.objects.select_related("night__club").get(secret=secret)
    evening = Evening(table.night)
    now = evening.table_game(evening.latest, table.number)
    started = evening.table_game(evening.night.started, table.number)
    if not onward and started and started.state in (State.WAITING, State.PLAYING):
        now = started
    wanted = (
        (State.WAITING, State.PLAYING) if onward else (State.WAITING, State.PLAYING, State.DONE)
    )
    if now and now.state in wanted:
        # In one query, or a link replaced meanwhile would give the game's new one.
        game = StoredGame.objects.get(sitting=now.sitting, sitting__night__tables__secret=secret)
        return redirect("game", game.scoring_secret)
    context = {
        "table": table.number,
        "table_secret": secret,
        "club_name": table.night.club.name,
        "evening": evening,
        "now": now,
        "seats_elsewhere": _where_they_go(evening, table.number),
    }
    return render(request, "nights/table.html", context)


def _where_they_go(evening: Evening, table: int) -> list[tuple[str, int]]:
    """For those who sat here in the game before."""
    before = evening.table_game(evening.latest - 1, table)
    members = [score.member for score in before.scores] if before else []
    return [(one.name, to) for one in members if (to := evening.table_of(one.pk)) and to != table]


def table_links(request: HttpRequest, visit: ClubVisit, night: int) -> list[tuple[int, str]]:
    tables = NightTable.objects.filter(night=night, night__club__running_secret=visit.secret)
    origin = public_origin(request)[0]
    return [(table.number, origin + reverse("table", args=[table.secret])) for table in tables]


@for_hosts
def page(
    request: HttpRequest, visit: ClubVisit, night: int, number: int, table: int
) -> HttpResponse:
    evening = evening_of(visit, night)
    if not (now := evening.table_game(number, table)):
        raise Http404
    seated = [*evening.seatings[number - 1][table - 1], *(one.member.pk for one in now.scores)]
    players = [visit.roster[member] for member in visit.roster.distinct(seated)]
    place = (visit.club, night, number, table)
    if "again" in request.POST:
        hosting.start_again(*place)
        return visit.to("night", night, saying=text("Table {n} has a new game.", n=table))
    if "remove" in request.POST:
        hosting.type_in(*place, [])
        return visit.to("night", night, saying=text("The typed result is removed."))
    if request.method == "POST":
        cleaned(form := TotalsForm(request.POST, players))
        hosting.type_in(*place, form.totals())
        return visit.to("night", night, saying=text("The result of table {n} is saved.", n=table))
    typed = {one.member: one.total for one in now.scores} if now.state is State.TYPED else {}
    game = now.sitting and now.sitting.game
    context = {
        "night": evening.night,
        "now": now,
        "totals": [(player, typed.get(player)) for player in players],
        "own_totals": game.summary["sides"] if game and game.revision else [],
        "link": dict(table_links(request, visit, night)).get(table),
    }
    return visit.render("nights/result.html", context)
