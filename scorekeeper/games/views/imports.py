"""Uploading a file. Nothing is stored before its preview is confirmed."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse

from ...engine.errors import Unreadable
from ...engine.wording import text
from ...explain.settings import title
from ...sheets.files import MOST_BYTES, read_games
from ...sheets.game_file import saved_game
from ...sheets.paper_layout import PointsOrTotals
from ...sheets.sheet import MARKS, Sheet
from .. import services
from ..browsers import browser_of
from ..choices import rules_choices
from ..forms.fields import first_fault
from ..forms.files import ImportForm
from ..limits import count_new_game, slow_work
from .access import leave_for


def page(request: HttpRequest) -> HttpResponse:
    context: dict[str, Any] = {
        "choices": rules_choices(request),
        "chosen": request.POST.get("rules", "classic"),
        "most_bytes": str(MOST_BYTES),
    }
    if request.method == "POST":
        count_new_game(request)
        form = ImportForm(request.POST, request.FILES)
        context["fault"] = first_fault(form)
        try:
            with slow_work():
                imported = _read(form, context) if form.is_valid() else None
            if imported:
                return leave_for(request, _store(request, imported, form.cleaned_data["secret"]))
        except Unreadable as error:
            context |= {"fault": error, "ask_cells": isinstance(error, PointsOrTotals)}
    return render(
        request, "import/import.html", context, status=422 if context.get("fault") else 200
    )


def _store(request: HttpRequest, imported: list[services.Imported], secret: str) -> str:
    """Returns where to go on to."""
    games = services.store(imported, browser_of(request), first_secret=secret)
    return (
        reverse("games") if len(imported) > 1 else reverse("game", args=[games[0].scoring_secret])
    )


def _read(form: ImportForm, context: dict[str, Any]) -> list[services.Imported] | None:
    """Fill in the preview. Returns the games if they are confirmed and can all be stored."""
    sent, games, shown = form.cleaned_data, [], None
    for audit in read_games(sent["file"], sent["rules"], sent["cells"] or None):
        games.append(services.Imported.of(saved_game(audit)))
        if not shown or audit.findings:
            shown = audit
        if not audit.playable:
            break
    if not shown:
        raise Unreadable(text("The file holds no games."))
    if shown.playable and sent["confirm"] == form.fingerprint():
        return games
    context |= {
        "audit": shown,
        "cells": sent["cells"],
        "fingerprint": form.fingerprint(),
        "games": [one.game for one in games],
        "sheet": Sheet(shown.history.game),
        "rules_title": title(shown.history.game.rules),
        "marks": MARKS.values(),
    }
    return None
