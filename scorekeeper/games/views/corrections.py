"""Contesting and correcting. Each change shows its consequences before it is confirmed."""

from collections.abc import Callable
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.views.decorators.http import require_POST

from ...engine.actions import ChangeRules, Correct, Correction, Insert, LetStand, Remove
from ...engine.corrections import position_at, turn_to_correct, turn_to_insert
from ...engine.errors import ScorekeeperError
from ...engine.notation import read_steps
from ...engine.rules import rules_code
from ...engine.turn import Turn
from ...engine.wording import text
from ...explain.consequences import consequences
from ...explain.narration import both_rules
from .. import services
from ..choices import rules_choices
from ..forms.entries import CorrectionForm
from ..forms.rules import RulesForm
from ..pad import PAD_KEYS, unplayed_turn
from .access import Visit, for_scorers, is_swap
from .turns import about_a_turn, cell_at, naming, render_turn

Propose = Callable[[str], Correction]  # given the note


@require_POST
@for_scorers
@about_a_turn
def let_stand(request: HttpRequest, visit: Visit, number: int) -> HttpResponse:
    try:
        _enter(request, visit, lambda note: LetStand(number, note))
    except ScorekeeperError as error:
        return render_turn(request, visit, number, error)
    return redirect(
        reverse("turn", args=[visit.secret, number]) + naming(cell_at(visit, number).line)
    )


@for_scorers
@about_a_turn
def correct(request: HttpRequest, visit: Visit, number: int) -> HttpResponse:
    cell = cell_at(visit, number)
    context = {"round": cell.line.round, "was": cell.points}
    return _on_the_pad(request, visit, Correct, number, turn_to_correct, context)


@for_scorers
@about_a_turn
def insert(request: HttpRequest, visit: Visit, number: int) -> HttpResponse:
    position = position_at(visit.history.game, number)
    context = {"round": position.round_of(position.thrower)}
    return _on_the_pad(request, visit, Insert, number, turn_to_insert, context)


@for_scorers
@about_a_turn
def remove(request: HttpRequest, visit: Visit, number: int) -> HttpResponse:
    def context() -> dict[str, Any]:
        cell = cell_at(visit, number)
        return {"cell": cell, "number": number, "named": naming(cell.line)}

    return _decide(request, visit, lambda note: Remove(number, note), "sheet/remove.html", context)


@for_scorers
def change_rules(request: HttpRequest, visit: Visit) -> HttpResponse:
    current = visit.history.game.rules
    sent = request.POST or request.GET
    form = RulesForm.sent(sent) if "rules" in sent else RulesForm(None, current)
    template = "rules/consequences.html" if is_swap(request) else "rules/change.html"
    context = {"form": form, "choices": rules_choices(request), "swapped": is_swap(request)}
    if not form.is_valid() or (form.rules == current and not request.POST):
        return visit.render(request, template, context)
    code = rules_code(form.rules)
    context |= {
        "code": code,
        "changes": text("{new}, in place of {old}", **both_rules(current, form.rules)),
    }
    # Confirm bears the rules that were previewed, and a setting may have been tapped since.
    previewed = request.POST.get("confirm") in ("", code)
    return _decide(
        request,
        visit,
        lambda note: ChangeRules(form.rules, note),
        template,
        context.copy,
        previewed,
    )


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
        game = visit.history.game
        turn = beginning(game, number)
        return (
            shown
            | PAD_KEYS
            | {
                "name": turn.name,
                "turn": unplayed_turn(turn),
                "play": play,
                "named": naming(game.line(number)) if number <= game.position.turns else "",
                "moved": request.resolver_match
                and request.resolver_match.kwargs["number"] != number,
            }
        )

    if not play:
        return visit.render(request, "sheet/correct.html", context())
    template = "sheet/corrected.html" if is_swap(request) else "sheet/correct.html"
    return _decide(
        request, visit, lambda note: kind(number, read_steps(play), note), template, context
    )


def _enter(request: HttpRequest, visit: Visit, propose: Propose) -> None:
    form = CorrectionForm(request.POST)
    visit.enter(form, lambda _: [propose(form.cleaned_data["note"])], services.no_turn_ended)


def _decide(
    request: HttpRequest,
    visit: Visit,
    propose: Propose,
    template: str,
    context: Callable[[], dict[str, Any]],
    previewed: bool = True,
) -> HttpResponse:
    """Enter the correction if it is confirmed. Otherwise, or if that fails, show what it does."""
    note, error, effects = request.POST.get("note", ""), None, None
    if "confirm" in request.POST and previewed:
        try:
            _enter(request, visit, propose)
            return visit.leave_for(request, "sheet")
        except ScorekeeperError as refused:
            error = refused
    try:
        effects = consequences(visit.history.game, visit.history.enter(propose("")).game)
    except ScorekeeperError as refused:
        error = error or refused
    return visit.render(request, template, context() | {"effects": effects, "note": note}, error)
