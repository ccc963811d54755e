"""The referee and the rules page. Both work without a game, and inside one use its rules."""

from collections.abc import Collection
from typing import Any
from urllib.parse import urlencode

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.http import require_safe
from django_htmx.http import replace_url

from scorekeeper.coach import CAN_SOLVE
from scorekeeper.engine.errors import ScorekeeperError, Unreadable
from scorekeeper.engine.notation import Step
from scorekeeper.engine.rules import PRESETS, Rules, read_rules_code, rules_code
from scorekeeper.engine.wording import text
from scorekeeper.explain.referee import Verdict, judge_throw, judge_turn, provisional
from scorekeeper.explain.settings import title
from scorekeeper.explain.situation import Situation, situations_in
from scorekeeper.games.choices import RulesChoice, last_played, rules_choices, with_played
from scorekeeper.games.rule_packs import rule_pack, rulebook_context
from scorekeeper.games.views.access import GameAccess, open_game, status_of
from scorekeeper.referee.forms import RefereeForm, as_fields
from scorekeeper.referee.odds import throw_odds
from scorekeeper.web.fields import first_fault
from scorekeeper.web.network import public_origin
from scorekeeper.web.responses import is_swap
from scorekeeper.web.routing import Pool, runs_in


def _needs_odds(request: HttpRequest, secret: str | None = None) -> bool:
    """Tell whether a throw is asked about. Its odds may need rules to be solved."""
    return CAN_SOLVE and bool(request.GET.get("dice"))


@require_safe
@runs_in(Pool.LARGE, when=_needs_odds)
def check(request: HttpRequest, secret: str | None = None) -> HttpResponse:
    access = open_game(secret) if secret else None
    rules, context = _rules_for(request, access)
    form, query = RefereeForm(request.GET, rules), request.GET.copy()
    fault: object = first_fault(form)
    tapping = bool(query.pop("tapping", None))
    here = f"{request.path}?{query.urlencode(safe=',:')}"
    asked = query.pop("who", [""])[-1]
    throwers = situations_in(access.history.game, asked) if access else {}
    who = _turn_meant(asked, throwers)
    if throwers and not who:
        who, fault = next(iter(throwers)), text("That turn isn’t in the game any more.")
    situation = throwers[who][1] if who else Situation(rules)
    try:
        if not (fault or context["error"]):
            situation = situation if who else form.situation()
            context |= _answer(situation, form.cleaned_data, while_tapping=tapping)
    except ScorekeeperError as error:
        fault = error
    for name, value in (as_fields(situation, context.get("throw", "")) if who else {}).items():
        query[name] = value
    query["rules"] = context["chosen"]
    context |= {
        "form": form,
        "fault": fault,
        "link": f"{public_origin(request)[0]}{reverse('check')}?{query.urlencode(safe=',:')}",
        "throwers": [(key, words) for key, (words, _) in throwers.items()],
        "who": who,
        "swapped": is_swap(request),
        "situation": situation,
        "offer": situation.offer if form.is_whole_turn() else situation.open_offer,
    }
    status = 422 if fault or context["error"] else 200
    if is_swap(request):
        return replace_url(render(request, "referee/answer.html", context, status=status), here)
    stated, controls = ({}, []) if who else (form.stated(), form.asked())
    context |= {
        "asked": controls,
        "carried": [(name, value) for name, value in stated.items() if name not in controls],
        "same_thrower": urlencode({"who": who} if who else stated),
    }
    if form.is_whole_turn():
        context |= {"pack": rule_pack(rules), "hands": list(map(str, range(1, rules.dice)))}
    return render(request, "referee/check.html", context, status=status)


def _turn_meant(asked: str, keys: Collection[str]) -> str | None:
    """Return the turn asked for, or else another by the same player, never somebody else's."""
    if asked in keys:
        return asked
    player = asked.partition("-")[0]
    return next((key for key in keys if not player.isdigit() or key.startswith(f"{player}-")), None)


def _answer(situation: Situation, sent: dict[str, Any], *, while_tapping: bool) -> dict[str, Any]:
    if sent["stakes"]:
        situation = situation.taking_stakes()
    verdict = _judge(situation, sent, while_tapping=while_tapping)
    if not verdict or verdict.turn:
        return {"verdict": verdict}
    return {"verdict": verdict, "throw": sent["dice"], "odds": throw_odds(situation, sent["dice"])}


def _judge(situation: Situation, sent: dict[str, Any], *, while_tapping: bool) -> Verdict | None:
    steps, claim = sent["steps"], sent["claim"]
    if steps:
        verdict = judge_turn(situation, steps, claim)
        return provisional(verdict, steps, claim) if while_tapping else verdict
    if sent["dice"]:
        return judge_throw(situation, sent["dice"], claim)
    if claim is None or while_tapping:
        return None
    if not (claim and situation.is_stated):
        raise Unreadable(text("Add some dice first."))
    return judge_turn(situation, (Step("total", points=claim),), None)


@require_safe
def rules_page(request: HttpRequest, secret: str | None = None) -> HttpResponse:
    rules, context = _rules_for(request, open_game(secret) if secret else None)
    shared = RulesChoice("", rules, own_target=bool(secret), teams=context.get("teams", False))
    context |= rulebook_context(rules) | {"link": shared.link(request)}
    response = render(request, "rules/rules.html", context, status=status_of(context["error"]))
    return replace_url(response, request.get_full_path()) if is_swap(request) else response


def _rules_for(request: HttpRequest, access: GameAccess | None) -> tuple[Rules, dict[str, Any]]:
    context: dict[str, Any] = {"secret": access and access.secret, "error": None}
    if access:
        rules, context["can_score"] = access.history.game.rules, access.can_score
        context |= {"stopped": access.history.stopped, "teams": access.history.game.position.teams}
    else:
        try:
            # An address with a query means the same to everyone. A tab has none.
            code = request.GET.get("rules") or "classic"
            rules = read_rules_code(code) if request.GET else last_played(request)
        except Unreadable as error:
            rules, context["error"] = PRESETS["classic"], error
        context["choices"] = with_played(rules_choices(request), [RulesChoice(title(rules), rules)])
    called = access.rules_title if access else title(rules)
    return rules, context | {"chosen": rules_code(rules), "rules_title": called}
