"""The shell: one document with everything that a phone needs to play without the server.

It holds blank pages for the scripts to fill in, and a pack for each set of rules that this browser
may start a game with. static/js/app/shell.js fetches and caches it.
"""

from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.views.decorators.cache import cache_control
from django.views.decorators.http import conditional_page, require_safe
from django.views.decorators.vary import vary_on_headers

from scorekeeper.clubs.known import clubs_context, clubs_run
from scorekeeper.clubs.looks import store_of
from scorekeeper.clubs.models import Club
from scorekeeper.clubs.roster import Roster
from scorekeeper.clubs.views.starting import MOST_MEMBERS_SHOWN, start_context
from scorekeeper.engine.rules import Rules, read_rules_code
from scorekeeper.explain.settings import title
from scorekeeper.exports.sheet import legend
from scorekeeper.formats.club_file import MemberStatus
from scorekeeper.games.choices import RulesChoice, offering, with_played
from scorekeeper.games.forms.seating import SeatingForm
from scorekeeper.games.lists import games_of
from scorekeeper.games.models import StoredGame
from scorekeeper.games.pad import PAD_KEYS
from scorekeeper.games.rule_packs import rule_pack
from scorekeeper.games.views.starting import SEATING_LIMITS
from scorekeeper.pages.home import home_choices, known_names, last_club, last_rules, recent_games
from scorekeeper.people.store import LookStore
from scorekeeper.web.inline_style import STYLE_HEADER
from scorekeeper.web.responses import unindented

BLANK_SECRET = "-" * 22  # the phone replaces this with a game's secret
MAX_RECENT_GAMES = 200
MAX_RECENT_RULES = 20
MAX_CLUBS = 12


@require_safe
@cache_control(private=True, no_cache=True)
@vary_on_headers(STYLE_HEADER)
@conditional_page
def shell(request: HttpRequest) -> HttpResponse:
    recent = list(games_of(request).only("summary")[:MAX_RECENT_GAMES])
    codes = list(dict.fromkeys(game.summary.rules for game in recent))[:MAX_RECENT_RULES]
    played = [RulesChoice(title(rules), rules) for rules in map(read_rules_code, codes)]
    own = home_choices(request)
    usual = last_rules(recent_games(request), own)
    choices = with_played(own, played)
    clubs = clubs_run(request)[:MAX_CLUBS]
    starts = list(map(start_context, clubs))
    offered = [*choices, usual, *(choice for start in starts for choice in start["choices"])]
    playable = [rules for choice in offered for rules in (choice.rules, choice.for_teams)]
    context = PAD_KEYS | SEATING_LIMITS | clubs_context(request)
    context |= {
        "packs": _by_field(playable),
        "csrf_token": "NOTPROVIDED",  # a cached one would go stale, so the phone adds its own
        "blank_secret": BLANK_SECRET,
        "marks": legend(bumps=False),
        "choices": choices,
        "chosen": "classic",
        "usual_rules": usual,
        "rules_on_home": offering(own, usual),
        "most_members_shown": MOST_MEMBERS_SHOWN,
        "seating": SeatingForm(),
        "known_names": known_names(recent),
        "team_target": True,
        "in_club": last_club(recent),
        "club_starts": starts,
        "stored_looks": _stored_looks(request, recent, clubs),
    }
    head, tag, body = render_to_string("shell/shell.html", context, request).partition("<body")
    return HttpResponse(head + tag + unindented(body))


def _by_field(playable: list[Rules]) -> dict[str, list[object]]:
    """Give the rule packs as a list for each field.

    They compress better with like next to like, and with the summaries last, next to the Play tab
    that repeats them.
    """
    alike_together = sorted(dict.fromkeys(playable), key=lambda rules: rules.dice)
    packs = list(map(rule_pack, alike_together))
    return {
        field: [pack[field] for pack in packs]
        for field in sorted(packs[0], key=lambda field: field == "summary")
    }


def _stored_looks(
    request: HttpRequest, recent: list[StoredGame], clubs: list[Club]
) -> dict[str, object]:
    """Give the looks of each club by its secret, and the household's under a blank."""
    seats = {seat: None for game in recent for seat in game.summary.seats}
    names = [name for seat in seats for name in (seat.name, seat.team) if name]
    stored: dict[str, object] = {"": LookStore.of_household(request).for_phone(names)}
    for club in clubs:
        members = [member.name for member in Roster(club).people(MemberStatus.MEMBER)]
        stored[club.running_secret] = store_of(club).for_phone([*members, *names])
    return stored
