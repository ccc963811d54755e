"""The import page. Nothing is stored before its preview is confirmed."""

from functools import partial
from typing import Any

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.translation import get_language

from scorekeeper.clubs.known import clubs_run
from scorekeeper.clubs.looks import store_of
from scorekeeper.engine.errors import Unreadable
from scorekeeper.engine.wording import text
from scorekeeper.explain.settings import title
from scorekeeper.games.choices import RulesChoice, last_played, rules_choices, with_played
from scorekeeper.games.lists import games_of
from scorekeeper.households.membership import owner_of
from scorekeeper.imports import storing
from scorekeeper.imports.cards import cards_context
from scorekeeper.imports.clubs import restore
from scorekeeper.imports.duplicates import tables_of
from scorekeeper.imports.forms import ImportForm
from scorekeeper.imports.grids import faulty_cell, grids_of
from scorekeeper.imports.preview import Preview
from scorekeeper.imports.progress import Progress, running_import
from scorekeeper.tallies.choosing import Ambiguity
from scorekeeper.tallies.files import MAX_BYTES, encoding_for, open_file
from scorekeeper.web.browsers import browser_of
from scorekeeper.web.database import writing
from scorekeeper.web.fields import first_fault
from scorekeeper.web.rate_limits import count_new_game, count_preview
from scorekeeper.web.regions import active_region
from scorekeeper.web.responses import redirect_page
from scorekeeper.web.routing import Pool, max_body, runs_in


def _is_upload(request: HttpRequest) -> bool:
    return request.method == "POST"


def _is_confirmed(request: HttpRequest) -> bool:
    return "confirm" in request.POST


def _count_upload(request: HttpRequest) -> None:
    """Count an upload against the rate limit. Show a confirmed one as under way while it waits."""
    if _is_confirmed(request):
        count_new_game(request)
        Progress(browser_of(request)).save()
    elif _is_upload(request):
        count_preview(request)


@max_body(settings.MAX_REQUEST_BYTES)
@runs_in(Pool.FILES, when=_is_upload, check=_count_upload, must_finish=_is_confirmed)
def page(request: HttpRequest) -> HttpResponse:
    last = last_played(request)
    usual = RulesChoice(title(last), last)
    context: dict[str, Any] = {
        "choices": with_played(rules_choices(request), [usual]),
        "chosen": request.POST.get("rules", "classic") if request.POST else usual.code,
        "pasted": request.POST.get("pasted", ""),
        "max_bytes": str(MAX_BYTES),
    }
    if request.method == "POST":
        form = ImportForm(request.POST, request.FILES)
        context["fault"] = first_fault(form)
        try:
            with Progress(browser_of(request)) as progress:
                if form.is_valid() and (url := _preview_or_store(request, form, context, progress)):
                    return redirect_page(request, url)
        except Unreadable as error:
            context |= {"fault": error, "asked": isinstance(error, Ambiguity)}
    else:
        context["importing"] = running_import(browser_of(request))
    status = 422 if context.get("fault") else 200
    return render(request, "import/import.html", context, status=status)


def show_progress(request: HttpRequest) -> HttpResponse:
    template = "import/running.html" if "running" in request.GET else "import/progress.html"
    context = {"importing": running_import(browser_of(request)), "swapped": True}
    return render(request, template, context)


def _preview_or_store(
    request: HttpRequest, form: ImportForm, context: dict[str, Any], progress: Progress
) -> str | None:
    """Fill in the preview, or if it is confirmed, store the games and return the next address."""
    sent = form.cleaned_data
    dates = "month_first" if active_region().code == "US" else "day_first"
    encoding = encoding_for(sent["rules"], get_language(), *active_region().languages[:1])
    overrides = {"dates": dates, "encoding": encoding} | sent["overrides"]
    context["overrides"] = sent["overrides"].items()
    contents = open_file(sent["file"], sent["rules"], overrides)
    context["grids"] = grids_of(contents, overrides)
    context["faulty_cell"] = faulty_cell(contents.readings)
    # A restored club gets games of its own, whatever this browser has.
    preview = Preview.from_file(contents, [] if contents.club else games_of(request), progress)
    if not (preview.imported or contents.saved_rules or contents.club):
        raise Unreadable(text("There are no games in this file."))
    if not preview.playable or (if_known := form.confirmed()) is None:
        context |= {"preview": preview, "fingerprint": form.fingerprint()}
        context |= cards_context(request, preview)
        if club := contents.club:
            own = [one.name for one in clubs_run(request)]
            context |= {"saved_club": club, "club_is_known": club.name in own}
        return None
    browser = owner_of(request)
    report_progress = partial(progress.update, games=contents.count, storing=True)
    if club := contents.club:
        storing.check_quota_for(preview.imported)
        restored = restore(
            club, contents.saved_rules, preview.imported, browser, sent["secret"], report_progress
        )
        with writing():
            store_of(restored).keep_by_table(tables_of(preview.imported))
        return reverse("club", args=[restored.running_secret])
    games = storing.store(
        zip(preview.imported, preview.duplicates, strict=True),
        browser,
        if_known=if_known,
        saved_rules=contents.saved_rules,
        looks=contents.looks,
        first_secret=sent["secret"],
        progress=report_progress,
    )
    if len(preview.imported) == 1:
        return reverse("game", args=[games[0].scoring_secret])
    return reverse("games")
