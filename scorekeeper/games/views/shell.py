"""The pages that a phone can fill in by itself, and the rules that it can start a game with."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import cache_control
from django.views.decorators.http import conditional_page, require_safe

from ...engine.players import MOST_PLAYERS, TEAM_TARGET
from ...engine.rules import read_rules_code, rules_code
from ...explain.settings import title
from ...sheets.sheet import MARKS
from ..browsers import games_of
from ..forms.setup import Seating
from ..pad import PAD_KEYS
from ..rule_packs import rule_pack
from .home import RulesChoice, distinct, for_teams, rules_choices

BLANK_SECRET = "-" * 22  # the phone puts each game's own in its place
RECENT_GAMES = 200
MOST_RECENT_RULES = 20


@require_safe
@cache_control(private=True, no_cache=True)
@conditional_page
def shell(request: HttpRequest) -> HttpResponse:
    played = games_of(request).values_list("summary", flat=True)[:RECENT_GAMES]
    codes = list(dict.fromkeys(summary["rules"] for summary in played))[:MOST_RECENT_RULES]
    used = [RulesChoice(title(rules), rules) for rules in map(read_rules_code, codes)]
    choices = distinct([*rules_choices(request), *used])
    team_rules = {choice.rules: for_teams(choice.rules) for choice in choices}
    context = PAD_KEYS | {
        "playable": {
            "packs": [rule_pack(r) for r in dict.fromkeys([*team_rules, *team_rules.values()])],
            "forTeams": {rules_code(own): rules_code(team) for own, team in team_rules.items()},
        },
        "csrf_token": "NOTPROVIDED",  # it would go stale; the phone adds it to each form sent
        "blank_secret": BLANK_SECRET,
        "marks": MARKS.values(),
        "choices": choices,
        "chosen": choices[0].code,
        "seating": Seating([], teams=False),
        "team_target": True,
        "most_players": MOST_PLAYERS,
        "usual_team_target": TEAM_TARGET,
    }
    return render(request, "shell/shell.html", context)
