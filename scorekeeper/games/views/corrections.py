"""Contesting and correcting. Each change shows its consequences before it is confirmed."""

from collections.abc import Callable
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_POST

from ...engine.actions import ChangeRules, Correct, Correction, Insert, LetStand, Remove, read_note
from ...engine.corrections import position_at, turn_to_correct, turn_to_insert
from ...engine.errors import ScorekeeperError
from ...engine.notation import read_steps
from ...engine.rules import read_rules_code, rules_code
from ...engine.turn import Turn
from ...explain.consequences import consequences
from ...explain.settings import differences
from ..forms.setup import RulesForm
from ..pad import PAD_KEYS, unplayed_turn
from .access import Visit, for_scorers
from .home import rules_choices
from .sheet import cell_at, render_turn

Propose = Callable[[str], Correction]  # given the note


@require_POST
@for_scorers
def let_stand(request: HttpRequest, visit: Visit, number: int) -> HttpResponse:
    try:
        visit.enter(request, LetStand(number, read_note(request.POST.get("note", ""))))
    except ScorekeeperError as error:
        return render_turn(request, visit, number, error)
    return visit.redirect("sheet")


@for_scorers
def correct(request: HttpRequest, visit: Visit, number: int) -> HttpResponse:
    cell = cell_at(visit, number)
    context = {"round": cell.line.round, "was": cell.points}
    return _on_the_pad(request, visit, Correct, number, turn_to_correct, context)


@for_scorers
def insert(request: HttpRequest, visit: Visit, number: int) -> HttpResponse:
    position = position_at(visit.history.game, number)
    context = {"round": position.round_of(position.thrower)}
    return _on_the_pad(request, visit, Insert, number, turn_to_insert, context)


@for_scorers
def remove(request: HttpRequest, visit: Visit, number: int) -> HttpResponse:
    def context() -> dict[str, Any]:
        return {"cell": cell_at(visit, number)}

    return _decide(request, visit, lambda note: Remove(number, note), "sheet/remove.html", context)


@for_scorers
def change_rules(request: HttpRequest, visit: Visit) -> HttpResponse:
    current = visit.history.game.rules
    code = request.POST.get("load") or request.POST.get("rules")
    edited = "edited" in request.POST and "load" not in request.POST
    form = RulesForm(request.POST if edited else None, read_rules_code(code) if code else current)
    if (edited and form.is_valid()) or "confirm" in request.POST:
        rules = form.rules
        context = {"code": rules_code(rules), "changes": differences(rules, current)}
        return _decide(
            request,
            visit,
            lambda note: ChangeRules(rules, note),
            "rules/confirm.html",
            context.copy,
        )
    choices = {"form": form, "choices": rules_choices(request), "chosen": rules_code(form.rules)}
    return visit.render(request, "rules/change.html", choices)


def _on_the_pad(
    request: HttpRequest,
    visit: Visit,
    kind: type[Correct | Insert],
    number: int,
    beginning: Callable[[Any, int], Turn],
    shown: dict[str, Any],
) -> HttpResponse:
    play = request.POST.get("play") or request.GET.get("play", "")

    def context() -> dict[str, Any]:
        turn = beginning(visit.history.game, number)
        return shown | PAD_KEYS | {"name": turn.name, "turn": unplayed_turn(turn), "play": play}

    if not play:
        return visit.render(request, "sheet/correct.html", context())
    previewing = request.htmx  # type: ignore[attr-defined]
    template = "sheet/preview.html" if previewing else "sheet/correct.html"
    return _decide(
        request, visit, lambda note: kind(number, read_steps(play), note), template, context
    )


def _decide(
    request: HttpRequest,
    visit: Visit,
    propose: Propose,
    template: str,
    context: Callable[[], dict[str, Any]],
) -> HttpResponse:
    """Enter the correction if it is confirmed. Otherwise, or if that fails, show what it does."""
    note, error, effects = request.POST.get("note", ""), None, None
    if "confirm" in request.POST:
        try:
            visit.enter(request, propose(read_note(note)))
            return visit.redirect("sheet")
        except ScorekeeperError as refused:
            error = refused
    try:
        effects = consequences(visit.history.game, visit.history.enter(propose("")).game)
    except ScorekeeperError as refused:
        error = error or refused
    return visit.render(request, template, context() | {"effects": effects, "note": note}, error)
