"""Uploading a file. Nothing is stored before its preview is confirmed."""

from functools import partial
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse

from ...engine.errors import Unreadable
from ...engine.wording import text
from ...sheets.files import MOST_BYTES, open_file
from ...sheets.tallies.choosing import Question
from .. import importing
from ..browsers import browser_of, games_of, region_of
from ..choices import rules_choices
from ..clubs.files import restore
from ..forms.fields import first_fault
from ..forms.files import ImportForm
from ..grids import grids_of
from ..lanes import Lane, step_aside
from ..limits import count_new_game, count_preview
from ..preview import Preview
from ..progress import Progress, under_way
from .access import leave_for
from .home import clubs_context


def page(request: HttpRequest) -> HttpResponse:
    context: dict[str, Any] = {
        "choices": rules_choices(request),
        "chosen": request.POST.get("rules", "classic"),
        "pasted": request.POST.get("pasted", ""),
        "most_bytes": str(MOST_BYTES),
    }
    if request.method == "POST":
        progress = Progress(browser_of(request))
        if "confirm" in request.POST:
            count_new_game(request)
            progress.announce()  # it goes on even if the page is left
        else:
            count_preview(request)
        step_aside(request, Lane.FILES)
        form = ImportForm(request.POST, request.FILES)
        context["fault"] = first_fault(form)
        try:
            with progress:
                if form.is_valid() and (onward := _read(request, form, context, progress)):
                    return leave_for(request, onward)
        except Unreadable as error:
            context |= {"fault": error, "asked": isinstance(error, Question)}
    else:
        context["importing"] = under_way(browser_of(request))
    return render(
        request, "import/import.html", context, status=422 if context.get("fault") else 200
    )


def how_far(request: HttpRequest) -> HttpResponse:
    template = "import/running.html" if "running" in request.GET else "import/progress.html"
    return render(request, template, {"importing": under_way(browser_of(request)), "swapped": True})


def _read(
    request: HttpRequest, form: ImportForm, context: dict[str, Any], progress: Progress
) -> str | None:
    """Fill in the preview, or store the games if it is confirmed. Returns where to go on to."""
    sent = form.cleaned_data
    told = {"dates": "month_first" if region_of(request) == "US" else "day_first"} | sent["told"]
    context["told"] = sent["told"].items()
    contents = open_file(sent["file"], sent["rules"], told)
    context["grids"] = grids_of(contents.readings, told)
    # A restored club gets games of its own, whatever this browser has.
    preview = Preview.of(contents, [] if contents.club else games_of(request), progress)
    if not (preview.imported or contents.saved_rules or contents.club):
        raise Unreadable(text("The file holds no games."))
    if not preview.playable or (if_known := form.confirmed()) is None:
        context |= {"preview": preview, "fingerprint": form.fingerprint()}
        if club := contents.club:
            own = [name for name, _ in clubs_context(request)["clubs_run"]]
            context |= {"saved_club": club, "club_is_known": club.name in own}
        return None
    note = partial(progress.note, games=contents.count, storing=True)
    if contents.club:
        held = (contents.club, contents.saved_rules, preview.imported)
        restored = restore(*held, browser_of(request), sent["secret"], note)
        return reverse("club", args=[restored.running_secret])
    games = importing.store(
        zip(preview.imported, preview.copies, strict=True),
        browser_of(request),
        if_known=if_known,
        saved_rules=contents.saved_rules,
        first_secret=sent["secret"],
        progress=note,
    )
    if len(preview.imported) == 1:
        return reverse("game", args=[games[0].scoring_secret])
    return reverse("games")
