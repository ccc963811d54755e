"""What a night prints: its tables' cards, and its results."""

from django.http import HttpRequest, HttpResponse
from django.utils.formats import date_format
from django.utils.translation import get_language

from ....engine.wording import joined, plural, text
from ....explain.records import RankBy
from ....sheets.cards import write_cards
from ....sheets.standings import write_standings_csv, write_standings_pdf
from ...forms.clubs import read_ranking
from ...lanes import Lane, step_aside
from ...limits import count_download
from ...nights.evening import Evening, State, TableGame
from ..clubs.access import ClubVisit, for_hosts, for_members
from ..clubs.standings import unchecked_note
from ..downloads import CSV, PDF, download, file_name, paper_for, separator_for
from .host import evening_of
from .tables import table_links


@for_hosts
def cards(request: HttpRequest, visit: ClubVisit, night: int) -> HttpResponse:
    day = visit.club.nights.get(pk=night).day
    count_download(request)
    step_aside(request, Lane.SHEETS)
    title, links = f"{visit.club.name} · {date_format(day)}", table_links(request, visit, night)
    content = write_cards(title, links, paper=paper_for(request), language=get_language())
    return download(content, PDF, f"{file_name(day, text('Table cards'))}.pdf")


def _ranking(request: HttpRequest, evening: Evening) -> RankBy:
    return read_ranking(request.GET.get("by", "")) or RankBy(evening.night.rank_by)


@for_members
def pdf(request: HttpRequest, visit: ClubVisit, night: int) -> HttpResponse:
    count_download(request)
    step_aside(request, Lane.SHEETS)
    evening = evening_of(visit, night)
    by, day, notes = (
        _ranking(request, evening),
        evening.night.day,
        unchecked_note(evening.unchecked),
    )
    if playing := len(evening.unfinished):
        notes.append(
            plural(
                "{n} game is not finished, and counts with its points so far.",
                "{n} games are not finished, and count with their points so far.",
                playing,
            )
        )
    content = write_standings_pdf(
        [row for row, _ in evening.standings(by)],
        by,
        title=visit.club.name,
        subtitle=f"{text('Game night')} · {date_format(day)}",
        notes=notes,
        games=[
            (text("Game {n}", n=number), list(map(_on_paper, tables)))
            for number, tables in enumerate(evening.games[: evening.night.started], start=1)
        ],
        paper=paper_for(request),
        language=get_language(),
    )
    return download(content, PDF, f"{file_name(visit.club.name, day)}.pdf")


def _on_paper(table: TableGame) -> tuple[object, list[tuple[str, int]]]:
    label: list[object] = [text("Table {n}", n=table.table)]
    if table.state is not State.DONE:
        label.append(text("not checked") if table.is_in else text("not finished"))
    totals = [(score.member.name, score.total or 0) for score in table.scores]
    return joined(" · ", label), sorted(totals, key=lambda one: -one[1])


@for_members
def csv(request: HttpRequest, visit: ClubVisit, night: int) -> HttpResponse:
    evening = evening_of(visit, night)
    rows = (row for row, _ in evening.standings(_ranking(request, evening)))
    content = write_standings_csv(rows, separator_for(request))
    return download(content, CSV, f"{file_name(visit.club.name, evening.night.day)}.csv")
