"""Downloads: one game as PDF, CSV or JSON, a blank sheet, and all of a browser's games."""

import gzip
from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from django.http import HttpRequest, HttpResponse
from django.utils.formats import date_format
from django.utils.http import content_disposition_header
from django.utils.text import slugify
from django.utils.translation import get_language

from ...coach import about_the_chances, chance_lines
from ...engine.history import History
from ...engine.players import read_name
from ...engine.rules import read_rules_code
from ...sheets.csv_export import write_csv
from ...sheets.files import MOST_BYTES
from ...sheets.game_file import NamedRules, SavedGame, write_archive, write_game
from ...sheets.pdf import Paper, write_blank_pdf, write_pdf
from ...sheets.xlsx_export import XLSX, write_workbook
from ..browsers import day_of, games_of, local_time, region_of
from ..choices import rules_choices
from ..lanes import Lane, step_aside, step_aside_if_long
from ..limits import count_download
from ..models import StoredGame
from ..replay import histories_of
from .access import Visit, for_watchers

SEPARATORS = {"comma": ",", "semicolon": ";"}


@for_watchers
def pdf(request: HttpRequest, visit: Visit) -> HttpResponse:
    count_download(request)
    step_aside(request, Lane.SHEETS)
    content = write_pdf(
        visit.sheet,
        date_format(day_of(request, visit.stored)),
        paper=_paper(request),
        throws="throws" in request.GET,
        language=get_language(),
        chances=chance_lines(visit.history.game),
        about_them=about_the_chances(visit.history.game.rules),
    )
    return _download(content, "application/pdf", f"{_name(request, visit)}.pdf")


def blank_pdf(request: HttpRequest) -> HttpResponse:
    rules = read_rules_code(request.GET.get("rules") or "classic")
    saved = (choice for choice in rules_choices(request) if choice.saved and choice.rules == rules)
    typed = request.GET.get("name", "").strip()
    name = read_name(typed) if typed else next((str(choice.name) for choice in saved), "")
    count_download(request)
    step_aside(request, Lane.SHEETS)
    content = write_blank_pdf(rules, name=name, paper=_paper(request), language=get_language())
    return _download(content, "application/pdf", "10000.pdf")


@for_watchers
def csv(request: HttpRequest, visit: Visit) -> HttpResponse:
    step_aside_if_long(request, visit.history.revision)
    separator = SEPARATORS.get(request.GET.get("separator", ""), SEPARATORS[_default_separator()])
    content = write_csv(visit.sheet, separator, visit.stored.file_id)
    return _download(content, "text/csv; charset=utf-8", f"{_name(request, visit)}.csv")


@for_watchers
def json(request: HttpRequest, visit: Visit) -> HttpResponse:
    step_aside_if_long(request, visit.history.revision)
    content = write_game(_saved(visit.stored, visit.history))
    return _game_file(content, _name(request, visit))


def archive(request: HttpRequest) -> HttpResponse:
    count_download(request)
    saved = [choice for choice in rules_choices(request) if choice.saved]
    named = [NamedRules(str(choice.name), choice.rules, choice.teams) for choice in saved]
    step_aside(request, Lane.FILES)
    content = write_archive(_all_games(request), named)
    return _game_file(content, "10000-games")


def workbook(request: HttpRequest) -> HttpResponse:
    count_download(request)
    step_aside(request, Lane.FILES)
    content = write_workbook(_all_games(request), partial(local_time, request))
    return _download(content, XLSX, "10000-games.xlsx")


def _all_games(request: HttpRequest) -> Iterator[SavedGame]:
    """The oldest first, so that storing them in turn keeps their order."""
    for game, history in histories_of(list(games_of(request).reverse())):
        yield replace(_saved(game, history), updated=game.updated.isoformat())


def _saved(game: StoredGame, history: History) -> SavedGame:
    return SavedGame(game.file_id, game.started.isoformat(), history)


def _default_separator() -> str:
    """Where the decimal mark is a comma, spreadsheets expect semicolons."""
    return "comma" if get_language() == "en" else "semicolon"


def _default_paper(request: HttpRequest) -> Paper:
    return "letter" if region_of(request) in ("US", "CA", "MX") else "a4"


def _paper(request: HttpRequest) -> Paper:
    papers: dict[str, Paper] = {"a4": "a4", "letter": "letter"}
    return papers.get(request.GET.get("paper", "")) or _default_paper(request)


def _name(request: HttpRequest, visit: Visit) -> str:
    sides = " ".join(side.name for side in visit.history.game.position.sides)
    date = day_of(request, visit.stored)
    return f"10000-{date}-{slugify(sides, allow_unicode=True)[:40]}".rstrip("-")


def _game_file(content: bytes, name: str) -> HttpResponse:
    """Packed if it would otherwise be too large to import again."""
    if len(content) > MOST_BYTES:
        return _download(gzip.compress(content), "application/gzip", f"{name}.json.gz")
    return _download(content, "application/json", f"{name}.json")


def _download(content: bytes, kind: str, name: str) -> HttpResponse:
    disposition = content_disposition_header(True, name) or "attachment"
    return HttpResponse(content, content_type=kind, headers={"Content-Disposition": disposition})
