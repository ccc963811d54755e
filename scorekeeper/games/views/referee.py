"""The referee and the rules page. Both work without a game, and inside one use its rules."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.http import require_safe
from django_htmx.http import replace_url

from ...engine.errors import ScorekeeperError, Unreadable
from ...engine.rules import PRESETS, Rules, read_rules_code, rules_code
from ...engine.wording import text
from ...explain.referee import Verdict, judge_throw, judge_turn
from ...explain.settings import title
from ..choices import RulesChoice, rules_choices, with_played
from ..forms.fields import first_fault
from ..forms.referee import RefereeForm
from ..network import public_origin
from ..rule_packs import rulebook_context
from .access import is_swap, open_visit, status_of
from .coach import throw_odds


@require_safe
def check(request: HttpRequest, secret: str | None = None) -> HttpResponse:
    rules, context = _rules_for(request, secret)
    form, verdict = RefereeForm(request.GET), None
    fault: object = first_fault(form)
    try:
        if not (fault or context["error"]):
            verdict = _judge(rules, form.cleaned_data, while_tapping="tapping" in request.GET)
    except ScorekeeperError as error:
        fault = error
    if verdict and not verdict.turn:
        throw = form.cleaned_data["dice"]
        context |= {"throw": throw, "odds": throw_odds(rules, throw)}
    query = request.GET.copy()
    query.pop("tapping", None)
    here = f"{request.path}?{query.urlencode(safe=',:')}"
    query["rules"] = context["chosen"]
    link = f"{public_origin(request)[0]}{reverse('check')}?{query.urlencode(safe=',:')}"
    context |= {"form": form, "verdict": verdict, "fault": fault, "link": link}
    status = 422 if fault or context["error"] else 200
    if is_swap(request):
        return replace_url(render(request, "referee/answer.html", context, status=status), here)
    return render(request, "referee/check.html", context, status=status)


def _judge(rules: Rules, sent: dict[str, Any], *, while_tapping: bool) -> Verdict | None:
    if steps := sent["steps"]:
        verdict = judge_turn(rules, steps, sent["claim"], opened=not sent["entering"])
        turn, thrown = verdict.turn, len(steps[-1].throw)
        at_the_last = verdict.illegal_step is steps[-1]
        if while_tapping and at_the_last and turn and 0 < thrown < turn.hand:
            return Verdict(None, text("Tap the rest of the throw."), turn=turn)
        return verdict
    if sent["dice"]:
        return judge_throw(rules, sent["dice"], sent["claim"])
    if sent["claim"] is not None and not while_tapping:
        raise Unreadable(text("No dice were given."))
    return None


@require_safe
def rules_page(request: HttpRequest, secret: str | None = None) -> HttpResponse:
    rules, context = _rules_for(request, secret)
    shared = RulesChoice(
        "", rules, own_target=secret is not None, teams=context.get("teams", False)
    )
    context |= rulebook_context(rules) | {"link": shared.link(request)}
    return render(request, "rules/rules.html", context, status=status_of(context["error"]))


def _rules_for(request: HttpRequest, secret: str | None) -> tuple[Rules, dict[str, Any]]:
    context: dict[str, Any] = {"secret": secret, "error": None}
    if secret:
        visit = open_visit(secret)
        rules, context["can_score"] = visit.history.game.rules, visit.can_score
        context |= {"stopped": visit.history.stopped, "teams": visit.history.game.position.teams}
    else:
        try:
            rules = read_rules_code(request.GET.get("rules") or "classic")
        except Unreadable as error:
            rules, context["error"] = PRESETS["classic"], error
        context["choices"] = with_played(rules_choices(request), [RulesChoice(title(rules), rules)])
    return rules, context | {"chosen": rules_code(rules), "rules_title": title(rules)}
