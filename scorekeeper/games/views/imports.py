"""Uploading a file. Nothing is stored before the preview, which carries the file in its form."""

import base64
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from ...engine.errors import Unreadable
from ...engine.rules import read_rules_code
from ...engine.wording import text
from ...explain.settings import title
from ...sheets.files import MOST_BYTES, read_games, too_large
from ...sheets.game_file import saved_game
from ...sheets.paper_layout import Cells, PointsOrTotals
from ...sheets.sheet import MARKS, Sheet
from .. import services
from ..browsers import browser_of
from ..limits import count_new_game, slow_work
from .access import status_of
from .home import rules_choices

CELLS: dict[str, Cells] = {"points": "points", "totals": "totals"}


def page(request: HttpRequest) -> HttpResponse:
    context: dict[str, Any] = {
        "choices": rules_choices(request),
        "chosen": request.POST.get("rules", "classic"),
        "cells": CELLS.get(request.POST.get("cells", "")),
        "most_bytes": str(MOST_BYTES),
        "error": None,
    }
    if request.method == "POST":
        count_new_game(request)
        try:
            with slow_work():
                imported = _read(request, context)
            if imported:
                games = services.store(imported, browser_of(request))
                if len(games) > 1:
                    return redirect("games")
                return redirect("game", secret=games[0].scoring_secret)
        except Unreadable as error:
            context |= {"error": error, "ask_cells": isinstance(error, PointsOrTotals)}
    return render(request, "import/import.html", context, status=status_of(context["error"]))


def _read(request: HttpRequest, context: dict[str, Any]) -> list[services.Imported] | None:
    """Fill in the preview. Returns the games if they are confirmed and can all be stored."""
    data = _uploaded(request)
    context["content"] = base64.urlsafe_b64encode(data).decode()
    games, shown = [], None
    for audit in read_games(data, read_rules_code(context["chosen"]), context["cells"]):
        games.append(services.Imported.of(saved_game(audit)))
        if not shown or audit.findings:
            shown = audit
        if not audit.playable:
            break
    if not shown:
        raise Unreadable(text("The file holds no games."))
    if shown.playable and "confirm" in request.POST:
        return games
    context |= {
        "audit": shown,
        "games": [one.game for one in games],
        "sheet": Sheet(shown.history.game),
        "rules_title": title(shown.history.game.rules),
        "marks": MARKS.values(),
    }
    return None


def _uploaded(request: HttpRequest) -> bytes:
    if upload := request.FILES.get("file"):
        data = upload.read(MOST_BYTES + 1)
        if len(data) > MOST_BYTES:
            raise too_large()
        return bytes(data)
    try:
        if data := base64.urlsafe_b64decode(request.POST.get("content", "")):
            return data
    except ValueError:
        pass
    raise Unreadable(text("Choose a file first."))
