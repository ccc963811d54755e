"""The pages that a phone can fill in by itself, and the rules that it can start a game with."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import cache_control
from django.views.decorators.http import conditional_page, require_safe

from ...engine.rules import read_rules_code
from ...explain.settings import title
from ...sheets.sheet import legend
from ..browsers import games_of
from ..choices import RulesChoice, with_played
from ..clubs.links import clubs_run
from ..forms.seating import SeatingForm
from ..pad import PAD_KEYS
from ..rule_packs import rule_pack
from .clubs.starting import start_context
from .home import SEATING_LIMITS, clubs_context, home_choices, known_names, last_club

BLANK_SECRET = "-" * 22  # the phone puts each game's own in its place
RECENT_GAMES = 200
MOST_RECENT_RULES = 20


@require_safe
@cache_control(private=True, no_cache=True)
@conditional_page
def shell(request: HttpRequest) -> HttpResponse:
    recent = list(games_of(request).only("summary")[:RECENT_GAMES])
    codes = list(dict.fromkeys(game.summary["rules"] for game in recent))[:MOST_RECENT_RULES]
    played = [RulesChoice(title(rules), rules) for rules in map(read_rules_code, codes)]
    choices = with_played(home_choices(request), played)
    starts = list(map(start_context, clubs_run(request)))
    offered = [*choices, *(choice for start in starts for choice in start["choices"])]
    playable = [rules for choice in offered for rules in (choice.rules, choice.for_teams)]
    context = (
        PAD_KEYS
        | SEATING_LIMITS
        | clubs_context(request)
        | {
            "packs": [rule_pack(rules) for rules in dict.fromkeys(playable)],
            "csrf_token": "NOTPROVIDED",  # it would go stale; the phone adds it to each form sent
            "bare": "bare" in request.GET,
            "blank_secret": BLANK_SECRET,
            "marks": legend(bumps=False),
            "choices": choices,
            "chosen": choices[0].code,
            "seating": SeatingForm(),
            "known_names": known_names(recent),
            "team_target": True,
            "in_club": last_club(recent),
            "club_starts": starts,
        }
    )
    return render(request, "shell/shell.html", context)
