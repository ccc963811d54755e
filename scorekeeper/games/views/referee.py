"""The referee and the rules page. Both work without a game, and inside one use its rules."""

from itertools import zip_longest
from typing import Any

from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.http import require_safe

from ...engine.dice import read_typed_dice
from ...engine.errors import ScorekeeperError, Unreadable
from ...engine.notation import Step, Steps, read_steps
from ...engine.rules import PRESETS, Rules, read_rules_code, rules_code
from ...engine.wording import quoted, text
from ...explain.referee import Verdict, judge_throw, judge_turn
from ...explain.settings import title
from ...sheets.cells import read_number, read_score
from ..network import public_origin
from ..rule_packs import rulebook_context
from .access import open_visit, status_of
from .coach import throw_odds
from .home import RulesChoice, rules_choices, share_link

FEWEST_ROWS = 3
MOST_ROWS = 30


@require_safe
def check(request: HttpRequest, secret: str | None = None) -> HttpResponse:
    query, verdict, odds = request.GET, None, None
    rules, context = _rules_for(request, secret)
    rows = [
        row
        for row in zip_longest(query.getlist("throw"), query.getlist("keep"), fillvalue="")
        if "".join(row).strip()
    ][:MOST_ROWS]
    whole_turn = bool(rows) or "turn" in query
    try:
        if not context["error"]:
            verdict = _judge(rules, query, rows)
    except ScorekeeperError as error:
        context["error"] = error
    if verdict and not verdict.turn:
        throw = read_typed_dice(query["dice"])
        odds = throw_odds(rules, throw)
        context["throw"] = throw
    shared = query.copy()
    shared["rules"] = context["chosen"]
    context |= {
        "verdict": verdict,
        "odds": odds,
        "whole_turn": whole_turn,
        "rows": rows + [("", "")] * max(1, FEWEST_ROWS - len(rows)),
        "link": f"{public_origin(request)[0]}{reverse('check')}?{shared.urlencode(safe=',:')}",
    }
    return render(request, "referee/check.html", context, status=status_of(context["error"]))


def _judge(rules: Rules, query: QueryDict, rows: list[tuple[str, str]]) -> Verdict | None:
    claim = _claim(query.get("claim", ""))
    if steps := _steps(rows) or read_steps(query.get("turn", "")):
        return judge_turn(rules, steps, claim, opened="entering" not in query)
    if typed := query.get("dice", "").strip():
        return judge_throw(rules, read_typed_dice(typed), claim)
    if claim is not None:
        raise Unreadable(text("No dice were given."))
    return None


def _claim(typed: str) -> int | None:
    claim = 0 if read_score(typed) == "zilch" else read_number(typed)
    if typed.strip() and (claim is None or claim < 0):
        raise Unreadable(text("The claim {claim} is not a number of points.", claim=quoted(typed)))
    return claim


def _steps(rows: list[tuple[str, str]]) -> Steps:
    steps = []
    for typed in rows:
        throw, keep = (dice.strip() and read_typed_dice(dice) for dice in typed)
        steps.append(Step("keep" if keep else "throw", throw, keep))
    return tuple(steps)


@require_safe
def rules_page(request: HttpRequest, secret: str | None = None) -> HttpResponse:
    rules, context = _rules_for(request, secret)
    context |= rulebook_context(rules) | {"link": share_link(request, rules)}
    return render(request, "rules/rules.html", context, status=status_of(context["error"]))


def _rules_for(request: HttpRequest, secret: str | None) -> tuple[Rules, dict[str, Any]]:
    context: dict[str, Any] = {"secret": secret, "error": None}
    if secret:
        visit = open_visit(secret)
        rules, context["can_score"] = visit.history.game.rules, visit.can_score
        context["stopped"] = visit.history.stopped
    else:
        try:
            rules = read_rules_code(request.GET.get("rules") or "classic")
        except Unreadable as error:
            rules, context["error"] = PRESETS["classic"], error
        choices = context["choices"] = rules_choices(request)
        if all(choice.rules != rules for choice in choices):
            choices.append(RulesChoice(title(rules), rules))
    return rules, context | {"chosen": rules_code(rules), "rules_title": title(rules)}
