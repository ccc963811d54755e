"""A club's front page, which is its standings, and those as files."""

from datetime import timedelta
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.utils.formats import date_format
from django.utils.http import urlencode
from django.utils.translation import get_language

from ....engine.wording import plural, text
from ....sheets.standings import how_ranked, write_standings_csv, write_standings_pdf
from ...clubs.standings import Period, standings
from ...forms.clubs import PeriodForm
from ...forms.fields import cleaned, first_fault
from ...lanes import Lane, step_aside
from ...limits import count_download
from ..downloads import CSV, PDF, download, file_name, paper_for, separator_for
from .access import ClubVisit, for_members
from .games import listed

GAMES_ON_TOP = 3
DAYS_ON_TOP = timedelta(days=7)


def period_form(visit: ClubVisit) -> PeriodForm:
    return PeriodForm(visit.request.GET, list(visit.club.seasons.all()), visit.club.today())


def period_context(form: PeriodForm) -> dict[str, Any]:
    return {
        "period": form.period,
        "period_name": _name_of(form.period),
        "period_query": urlencode(form.query),
        "period_fault": first_fault(form),
        "seasons": form.seasons,
    }


def _name_of(period: Period) -> object:
    first, last = (day and date_format(day) for day in (period.first, period.last))
    if first and last:
        days = f"{first} – {last}"
        return f"{period.season.name}, {days}" if period.season else days
    if first or last:
        return text("From {day}", day=first) if first else text("Up to {day}", day=last)
    return text("All time")


def unchecked_note(games: int) -> list[object]:
    note = plural(
        "{n} result was typed in, and is not checked.",
        "{n} results were typed in, and are not checked.",
        games,
    )
    return [note] if games else []


@for_members
def page(request: HttpRequest, visit: ClubVisit) -> HttpResponse:
    form, club = period_form(visit), visit.club
    found, today = standings(visit.roster, form.period, form.ranking), club.today()
    recent = club.sittings.filter(day__gte=today - DAYS_ON_TOP, table=0, game__finished=False)
    context = period_context(form) | {
        "standings": found,
        "by": form.ranking,
        "notes": [how_ranked(form.ranking), *unchecked_note(found.unchecked)],
        "link": visit.showing_link("club", **form.query, by=form.ranking),
        "under_way": listed(
            visit, recent.select_related("game").order_by("-game__updated")[:GAMES_ON_TOP]
        ),
        "nights": club.nights.filter(day__gte=today - timedelta(days=1)).reverse()[:GAMES_ON_TOP],
    }
    return visit.render("clubs/club.html", context)


@for_members
def pdf(request: HttpRequest, visit: ClubVisit) -> HttpResponse:
    cleaned(form := period_form(visit))
    count_download(request)
    step_aside(request, Lane.SHEETS)
    found = standings(visit.roster, form.period, form.ranking)
    content = write_standings_pdf(
        [row for row, _ in found.rows],
        form.ranking,
        title=visit.club.name,
        subtitle=f"{text('Standings')} · {_name_of(form.period)}",
        notes=unchecked_note(found.unchecked),
        paper=paper_for(request),
        language=get_language(),
    )
    return download(content, PDF, f"{_file_name(visit, form.period)}.pdf")


@for_members
def csv(request: HttpRequest, visit: ClubVisit) -> HttpResponse:
    cleaned(form := period_form(visit))
    rows = (row for row, _ in standings(visit.roster, form.period, form.ranking).rows)
    content = write_standings_csv(rows, separator_for(request))
    return download(content, CSV, f"{_file_name(visit, form.period)}.csv")


def _file_name(visit: ClubVisit, period: Period) -> str:
    days = [period.season.name] if period.season else [period.first or "", period.last or ""]
    return file_name(visit.club.name, text("Standings"), *days)
