"""Downloads: one game as PDF, CSV or JSON, a blank sheet, and all of a browser's games."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from django.http import HttpRequest, HttpResponse
from django.utils.formats import date_format
from django.utils.translation import get_language

from ...coach import about_the_chances, chance_lines
from ...engine.history import History
from ...engine.players import read_name
from ...engine.rules import read_rules_code
from ...sheets.csv_export import write_csv
from ...sheets.game_file import NamedRules, SavedGame, write_archive, write_game
from ...sheets.pdf import write_blank_pdf, write_pdf
from ...sheets.xlsx_export import XLSX, write_workbook
from ..browsers import day_of, games_of, local_time
from ..choices import rules_choices
from ..lanes import Lane, step_aside, step_aside_if_long
from ..limits import count_download
from ..models import StoredGame
from ..replay import histories_of
from .access import Visit, for_watchers
from .downloads import CSV, PDF, download, file_name, game_file, paper_for, separator_for


@for_watchers
def pdf(request: HttpRequest, visit: Visit) -> HttpResponse:
    return printed(request, visit)


def printed(request: HttpRequest, visit: Visit) -> HttpResponse:
    count_download(request)
    step_aside(request, Lane.SHEETS)
    content = write_pdf(
        visit.sheet,
        date_format(day_of(request, visit.stored)),
        paper=paper_for(request),
        throws="throws" in request.GET,
        language=get_language(),
        chances=chance_lines(visit.history.game),
        about_them=about_the_chances(visit.history.game.rules),
    )
    return download(content, PDF, f"{_name(request, visit)}.pdf")


def blank_pdf(request: HttpRequest) -> HttpResponse:
    rules = read_rules_code(request.GET.get("rules") or "classic")
    saved = (choice for choice in rules_choices(request) if choice.saved and choice.rules == rules)
    typed = request.GET.get("name", "").strip()
    name = read_name(typed) if typed else next((str(choice.name) for choice in saved), "")
    count_download(request)
    step_aside(request, Lane.SHEETS)
    content = write_blank_pdf(rules, name=name, paper=paper_for(request), language=get_language())
    return download(content, PDF, "10000.pdf")


@for_watchers
def csv(request: HttpRequest, visit: Visit) -> HttpResponse:
    step_aside_if_long(request, visit.history.revision)
    separator = separator_for(request)
    content = write_csv(visit.sheet, separator, visit.stored.file_id)
    return download(content, CSV, f"{_name(request, visit)}.csv")


@for_watchers
def json(request: HttpRequest, visit: Visit) -> HttpResponse:
    step_aside_if_long(request, visit.history.revision)
    content = write_game(_saved(visit.stored, visit.history))
    return game_file(content, _name(request, visit))


def archive(request: HttpRequest) -> HttpResponse:
    count_download(request)
    saved = [choice for choice in rules_choices(request) if choice.saved]
    named = [NamedRules(str(choice.name), choice.rules, choice.teams) for choice in saved]
    step_aside(request, Lane.FILES)
    content = write_archive(_all_games(request), named)
    return game_file(content, "10000-games")


def workbook(request: HttpRequest) -> HttpResponse:
    count_download(request)
    step_aside(request, Lane.FILES)
    content = write_workbook(_all_games(request), partial(local_time, request))
    return download(content, XLSX, "10000-games.xlsx")


def _all_games(request: HttpRequest) -> Iterator[SavedGame]:
    """The oldest first, so that storing them in turn keeps their order."""
    for game, history in histories_of(list(games_of(request).reverse())):
        yield replace(_saved(game, history), updated=game.updated.isoformat())


def _saved(game: StoredGame, history: History) -> SavedGame:
    return SavedGame(game.file_id, game.started.isoformat(), history)


def _name(request: HttpRequest, visit: Visit) -> str:
    sides = " ".join(side.name for side in visit.history.game.position.sides)
    return file_name(day_of(request, visit.stored), sides)
