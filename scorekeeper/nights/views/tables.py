"""A night's tables: the link on each one's card, and the host's page for one of its games."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_safe

from scorekeeper.clubs import looks, members
from scorekeeper.clubs.changes import changing
from scorekeeper.clubs.models import NightTable
from scorekeeper.clubs.views.access import ClubAccess, for_hosts, with_club_errors
from scorekeeper.clubs.views.pools import lists_many_names
from scorekeeper.engine.rules import read_rules
from scorekeeper.engine.wording import text
from scorekeeper.formats.club_file import MemberStatus
from scorekeeper.games.models import StoredGame
from scorekeeper.nights import hosting
from scorekeeper.nights.forms import TotalsForm
from scorekeeper.nights.state import NightState, TableGame, TableStatus
from scorekeeper.nights.views.host import ending_context, names_at, night_state_of
from scorekeeper.web.fields import cleaned
from scorekeeper.web.network import public_origin
from scorekeeper.web.routing import Pool, runs_in


@require_safe
@with_club_errors
def card(request: HttpRequest, secret: str, *, onward: bool = False) -> HttpResponse:
    """Redirect to the table's current game, or show a page that waits for it.

    `onward` skips a finished game, for a phone on which Next game was tapped.
    """
    table = NightTable.objects.select_related("night__club").get(
        secret=secret, night__club__deleted=None, night__club__replacing_links=False
    )
    state = NightState(table.night)
    now = state.table_game(state.latest, table.number)
    started = state.table_game(state.night.started, table.number)
    under_way = (TableStatus.WAITING, TableStatus.PLAYING)
    if not onward and started and started.state in under_way:
        now = started
    if now and (now.state in under_way or (now.state is TableStatus.DONE and not onward)):
        # Check the card's secret again here, or a card that was just replaced gets the new link.
        game = StoredGame.objects.get(
            club_game=now.club_game,
            club_game__night__tables__secret=secret,
            club_game__club__replacing_links=False,
        )
        return redirect("game", game.scoring_secret)
    ending, elsewhere = ending_context(state), _seats_elsewhere(state, table.number)
    names = names_at([now] if now else []) + [name for name, _ in elsewhere]
    names += [step.name for step in ending.get("steps", ())]
    context = ending | {
        "looks": looks.store_of(table.night.club).get(names),
        "table": table.number,
        "table_secret": secret,
        "club_name": table.night.club.name,
        "state": state,
        "now": now,
        "seats_elsewhere": elsewhere,
    }
    return render(request, "nights/table.html", context)


def _seats_elsewhere(state: NightState, table: int) -> list[tuple[str, int]]:
    """List the new tables of those who sat at this one in the previous game."""
    if all(one.is_in for one in state.tables_in(state.latest)):
        return []
    before = state.table_game(state.latest - 1, table)
    members = [score.member for score in before.scores] if before else []
    return [(one.name, to) for one in members if (to := state.table_of(one.pk)) and to != table]


def table_links(request: HttpRequest, access: ClubAccess, night: int) -> list[tuple[int, str]]:
    hosting.add_missing_cards(access.club, access.club.nights.get(pk=night))
    tables = NightTable.objects.filter(night=night, night__club__running_secret=access.secret)
    origin = public_origin(request)[0]
    return [(table.number, origin + reverse("table", args=[table.secret])) for table in tables]


@for_hosts
@runs_in(Pool.LARGE, when=lists_many_names)
def page(
    request: HttpRequest, access: ClubAccess, night: int, number: int, table: int
) -> HttpResponse:
    """Show the host one table's game, and let them type in its result or start it again."""
    state = night_state_of(access, night)
    if not (now := state.table_game(number, table)):
        raise Http404
    seated = [*state.seatings[number - 1][table - 1], *(one.member.pk for one in now.scores)]
    players = [access.roster[member] for member in access.roster.distinct(seated)]
    place = (access.club, night, number, table)
    if "again" in request.POST:
        hosting.start_again(*place)
        return access.to("night", night, message=text("Table {n} has a new game.", n=table))
    if "remove" in request.POST:
        hosting.type_in(*place, [])
        return access.to("night", night, message=text("The typed result is removed."))
    if request.method == "POST":
        form = TotalsForm(request.POST, players, access.roster, read_rules(state.night.rules))
        _type_in(access, night, now, form)
        return access.to("night", night, message=text("The result of table {n} is saved.", n=table))
    typed = {one.member: one.total for one in now.scores} if now.state is TableStatus.TYPED else {}
    game = now.club_game and now.club_game.game
    others = [
        one
        for one in access.roster.people()
        if one not in players and (one.status == MemberStatus.MEMBER or one.pk in state.present)
    ]
    waiting = set(state.without_a_seat)
    own_totals = game.summary.sides if game and game.revision else []
    context = {
        "looks": access.looks([one.name for one in players] + [one.name for one in own_totals]),
        "night": state.night,
        "now": now,
        "totals": [(player, typed.get(player)) for player in players],
        "others": sorted(others, key=lambda one: one.pk not in waiting),
        "own_totals": own_totals,
        "link": dict(table_links(request, access, night)).get(table),
    }
    return access.render("nights/result.html", context)


def _type_in(access: ClubAccess, night: int, now: TableGame, form: TotalsForm) -> None:
    sent = cleaned(form)
    totals, other = form.totals(), sent["other"]
    with changing(access.club):  # so that a refusal admits nobody
        if sent["other_name"]:
            (other,) = members.admit(access.club, [sent["other_name"]])
        if other:
            totals.append((other.pk, sent["other_total"]))
        hosting.type_in(access.club, night, now.number, now.table, totals)
