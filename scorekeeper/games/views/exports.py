"""Downloads: one game as PDF, CSV or JSON, a blank sheet, and all of a browser's games."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from django.http import HttpRequest, HttpResponse
from django.utils.formats import date_format
from django.utils.translation import get_language

from scorekeeper.coach import chance_history, chances_caption
from scorekeeper.engine.history import History
from scorekeeper.engine.players import read_name
from scorekeeper.engine.rules import read_rules_code
from scorekeeper.exports.csv_export import write_csv
from scorekeeper.exports.pdf import write_blank_pdf, write_pdf
from scorekeeper.exports.xlsx_export import XLSX, write_workbook
from scorekeeper.formats.game_file import NamedRules, SavedGame, write_archive, write_game
from scorekeeper.games.choices import rules_choices
from scorekeeper.games.lists import day_of, games_of
from scorekeeper.games.models import StoredGame
from scorekeeper.games.replay import histories_of
from scorekeeper.games.views.access import GameAccess, for_watchers, is_long_game
from scorekeeper.web.browsers import local_time
from scorekeeper.web.downloads import (
    CSV,
    PDF,
    download,
    file_name,
    game_file,
    paper_for,
    separator_for,
)
from scorekeeper.web.rate_limits import count_download
from scorekeeper.web.routing import Pool, runs_in


@for_watchers
@runs_in(Pool.SHEETS, check=count_download)
def pdf(request: HttpRequest, access: GameAccess) -> HttpResponse:
    return pdf_response(request, access)


def pdf_response(request: HttpRequest, access: GameAccess) -> HttpResponse:
    content = write_pdf(
        access.sheet,
        date_format(day_of(request, access.stored)),
        paper=paper_for(request),
        throws="throws" in request.GET,
        language=get_language(),
        chances=chance_history(access.history.game),
        chances_title=chances_caption(access.history.game.rules),
    )
    return download(content, PDF, f"{_name(request, access)}.pdf")


@runs_in(Pool.SHEETS, check=count_download)
def blank_pdf(request: HttpRequest) -> HttpResponse:
    rules = read_rules_code(request.GET.get("rules") or "classic")
    saved = (choice for choice in rules_choices(request) if choice.saved and choice.rules == rules)
    typed = request.GET.get("name", "").strip()
    name = read_name(typed) if typed else next((str(choice.name) for choice in saved), "")
    content = write_blank_pdf(rules, name=name, paper=paper_for(request), language=get_language())
    return download(content, PDF, "10000.pdf")


@for_watchers
@runs_in(Pool.SHEETS, when=is_long_game)
def csv(request: HttpRequest, access: GameAccess) -> HttpResponse:
    separator = separator_for(request)
    content = write_csv(access.sheet, separator, access.stored.file_id)
    return download(content, CSV, f"{_name(request, access)}.csv")


@for_watchers
@runs_in(Pool.SHEETS, when=is_long_game)
def json(request: HttpRequest, access: GameAccess) -> HttpResponse:
    content = write_game(_saved(access.stored, access.history))
    return game_file(content, _name(request, access))


@runs_in(Pool.FILES, check=count_download)
def archive(request: HttpRequest) -> HttpResponse:
    saved = [choice for choice in rules_choices(request) if choice.saved]
    named = [NamedRules(str(choice.name), choice.rules, choice.teams) for choice in saved]
    content = write_archive(_all_games(request), named)
    return game_file(content, "10000-games")


@runs_in(Pool.FILES, check=count_download)
def workbook(request: HttpRequest) -> HttpResponse:
    content = write_workbook(_all_games(request), partial(local_time, request))
    return download(content, XLSX, "10000-games.xlsx")


def _all_games(request: HttpRequest) -> Iterator[SavedGame]:
    """Give a browser's games oldest first, so that importing them keeps their order."""
    for game, history in histories_of(list(games_of(request).reverse())):
        yield replace(_saved(game, history), updated=game.updated.isoformat())


def _saved(game: StoredGame, history: History) -> SavedGame:
    return SavedGame(game.file_id, game.started.isoformat(), history)


def _name(request: HttpRequest, access: GameAccess) -> str:
    sides = " ".join(side.name for side in access.history.game.position.sides)
    return file_name(day_of(request, access.stored), sides)
