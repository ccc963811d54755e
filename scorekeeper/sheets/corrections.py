"""The views that contest or correct a turn, or change the rules.

Each shows a change's consequences before it is confirmed.
"""

from collections.abc import Callable
from functools import partial
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.views.decorators.http import require_POST

from scorekeeper.engine.actions import ChangeRules, Correct, Correction, Insert, LetStand, Remove
from scorekeeper.engine.corrections import position_at, turn_to_correct, turn_to_insert
from scorekeeper.engine.errors import ScorekeeperError
from scorekeeper.engine.notation import read_steps
from scorekeeper.engine.rules import rules_code
from scorekeeper.engine.turn import Turn
from scorekeeper.engine.wording import text
from scorekeeper.explain.consequences import consequences
from scorekeeper.explain.narration import both_rules
from scorekeeper.games import services
from scorekeeper.games.choices import name_among, rules_choices
from scorekeeper.games.forms.rules import RulesForm
from scorekeeper.games.limits import enter_new
from scorekeeper.games.pad import PAD_KEYS, unplayed_turn
from scorekeeper.games.views.access import GameAccess, for_scorers
from scorekeeper.sheets.forms import CorrectionForm
from scorekeeper.sheets.turns import cell_at, follows_its_turn, render_turn, turn_query
from scorekeeper.web.responses import is_swap

Propose = Callable[[str], Correction]  # given the note


@require_POST
@for_scorers
@follows_its_turn
def let_stand(request: HttpRequest, access: GameAccess, number: int) -> HttpResponse:
    try:
        _enter(request, access, partial(LetStand, number))
    except ScorekeeperError as error:
        return render_turn(request, access, number, error)
    query = turn_query(cell_at(access, number).line)
    return redirect(reverse("turn", args=[access.secret, number]) + query)


@for_scorers
@follows_its_turn
def correct(request: HttpRequest, access: GameAccess, number: int) -> HttpResponse:
    cell = cell_at(access, number)
    context = {"round": cell.line.round, "was": cell.points}
    return _correct_with_the_pad(request, access, Correct, number, turn_to_correct, context)


@for_scorers
@follows_its_turn
def insert(request: HttpRequest, access: GameAccess, number: int) -> HttpResponse:
    position = position_at(access.history.game, number)
    context = {"round": position.round_of(position.thrower)}
    return _correct_with_the_pad(request, access, Insert, number, turn_to_insert, context)


@for_scorers
@follows_its_turn
def remove(request: HttpRequest, access: GameAccess, number: int) -> HttpResponse:
    def context() -> dict[str, Any]:
        cell = cell_at(access, number)
        return {"cell": cell, "number": number, "named": turn_query(cell.line)}

    return _preview_or_enter(request, access, partial(Remove, number), "sheet/remove.html", context)


@for_scorers
def change_rules(request: HttpRequest, access: GameAccess) -> HttpResponse:
    current = access.history.game.rules
    sent = request.POST or request.GET
    form = RulesForm.sent(sent) if "rules" in sent else RulesForm(None, current)
    template = "rules/consequences.html" if is_swap(request) else "rules/change.html"
    choices = rules_choices(request)
    context = {"form": form, "choices": choices, "swapped": is_swap(request)}
    context["current_code"] = rules_code(current)
    context["base_key"] = access.stored.name_of(current) or rules_code(current)
    if not form.is_valid() or (form.rules == current and not request.POST):
        return access.render(request, template, context)
    code, rules = rules_code(form.rules), both_rules(current, form.rules)
    context |= {"code": code, "changes": text("{new}, in place of {old}", **rules)}
    if form.rules.target != current.target and not form.rules.rounds:
        context["new_target"] = form.rules.scaled(form.rules.target)
    # The Confirm button sends the rules that were previewed. A setting may have been tapped since.
    previewed = request.POST.get("confirm") in ("", code)
    if previewed and (name := name_among(choices, form.rules, sent.get("base", ""))):
        services.name_rules(access.stored, form.rules, name)
    propose = partial(ChangeRules, form.rules)
    return _preview_or_enter(request, access, propose, template, context.copy, previewed)


def _correct_with_the_pad(
    request: HttpRequest,
    access: GameAccess,
    kind: type[Correct | Insert],
    number: int,
    beginning: Callable[[Any, int], Turn],
    shown: dict[str, Any],
) -> HttpResponse:
    play = request.POST.get("play") or request.GET.get("play", "")

    def context() -> dict[str, Any]:
        game = access.history.game
        turn = beginning(game, number)
        own = {
            "name": turn.name,
            "turn": unplayed_turn(turn),
            "play": play,
            "named": turn_query(game.line(number)) if number <= game.position.turns else "",
            "moved": request.resolver_match and request.resolver_match.kwargs["number"] != number,
        }
        return shown | PAD_KEYS | own

    if not play:
        return access.render(request, "sheet/correct.html", context())
    template = "sheet/corrected.html" if is_swap(request) else "sheet/correct.html"
    return _preview_or_enter(
        request, access, lambda note: kind(number, read_steps(play), note), template, context
    )


def _enter(request: HttpRequest, access: GameAccess, propose: Propose) -> None:
    form = CorrectionForm(request.POST)
    access.enter(form, lambda _: [propose(form.cleaned_data["note"])], services.no_turn_ended)


def _preview_or_enter(
    request: HttpRequest,
    access: GameAccess,
    propose: Propose,
    template: str,
    context: Callable[[], dict[str, Any]],
    previewed: bool = True,
) -> HttpResponse:
    """Enter the correction if it is confirmed. If not, or if that fails, show its consequences."""
    note, error, effects = request.POST.get("note", ""), None, None
    if "confirm" in request.POST and previewed:
        try:
            _enter(request, access, propose)
            return access.redirect_page(request, "sheet")
        except ScorekeeperError as refused:
            error = refused
    try:
        effects = consequences(access.history.game, enter_new(access.history, propose("")).game)
    except ScorekeeperError as refused:
        error = error or refused
    return access.render(request, template, context() | {"effects": effects, "note": note}, error)
