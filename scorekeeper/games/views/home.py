"""Starting a game: the plain form on the home page, and the same form with every setting."""

import re
from dataclasses import dataclass, replace
from typing import Any
from urllib.parse import urlencode

from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse

from ...engine.errors import ScorekeeperError
from ...engine.history import History
from ...engine.players import LONGEST_NAME, MOST_PLAYERS, TEAM_TARGET, Seat, read_name
from ...engine.rules import PRESETS, Rules, nearest_preset, read_rules, read_rules_code, rules_code
from ...engine.wording import Text, text
from ...explain.settings import PRESET_TITLES, summary, title
from .. import services
from ..browsers import browser_of, games_of
from ..forms.setup import RulesForm, Seating
from ..limits import count_new_game
from ..models import SECRET_PATTERN, SavedRules
from ..network import public_origin

GAMES_ON_HOME = 8


@dataclass(frozen=True, slots=True)
class RulesChoice:
    name: Text | str
    rules: Rules
    saved: bool = False

    @property
    def code(self) -> str:
        return rules_code(self.rules)

    @property
    def summary(self) -> object:
        return summary(self.rules)


def start(request: HttpRequest) -> HttpResponse:
    abandoned = Q(revision=0) & ~Q(next_watching_secret="")  # a rematch that was never played
    listed = games_of(request).exclude(abandoned).order_by("finished", "-updated")
    games = list(listed[:GAMES_ON_HOME])
    last = games_of(request).order_by("-started").first()
    posted = request.method == "POST"
    seating, error = Seating.posted(request.POST), None
    code = (request.POST if posted else request.GET).get("rules", "classic")
    if last and "again" in request.GET and not posted:
        seats = [Seat(**seat) for seat in last.summary["seats"]]
        seating, code = Seating(seats, teams=bool(seats[0].team)), last.summary["rules"]
    try:
        rules = read_rules_code(code)
    except ScorekeeperError as unreadable:
        rules, error = PRESETS["classic"], unreadable
    if posted and not error and (begun := _begin(request, seating, _as_ticked(request, rules))):
        return begun
    choices = rules_choices(request)
    if last:
        choices.append(RulesChoice(text("Last played"), read_rules_code(last.summary["rules"])))
    choices.append(RulesChoice(request.GET.get("name", "")[:LONGEST_NAME] or title(rules), rules))
    context = {
        # Rules from a link come first, where they are seen.
        "choices": sorted(
            distinct(choices), key=lambda c: "rules" not in request.GET or c.rules != rules
        ),
        "chosen": rules_code(rules),
        "team_target": "team_target" in request.POST if posted else "again" not in request.GET,
        "last": None if seating.typed else last,
        "unfinished": [game for game in games if not game.finished],
        "finished": [game for game in games if game.finished],
    }
    return _render(request, "home/start.html", seating, error, context, failed=posted)


def setup(request: HttpRequest) -> HttpResponse:
    sent = request.POST if request.method == "POST" else request.GET
    seating, browser = Seating.posted(request.POST), browser_of(request)
    rules = read_rules_code(sent.get("load") or sent.get("rules", "classic"))
    edited = "edited" in request.POST and "load" not in request.POST
    form = RulesForm(request.POST if edited else None, _as_ticked(request, rules))
    error, link, failed = None, None, edited and not form.is_valid()
    try:
        if "forget" in request.POST:
            services.forget_rules(browser, read_name(request.POST["forget"]))
        elif form.is_valid() and "save" in request.POST:
            name = read_name(request.POST.get("rules_name"))
            services.save_rules(browser, name, form.rules)
            link = share_link(request, form.rules, name)
        elif form.is_valid():
            if begun := _begin(request, seating, form.rules):
                return begun
            failed = True
    except ScorekeeperError as refused:
        error = refused
    context = {"form": form, "choices": rules_choices(request), "link": link}
    context |= {"chosen": rules_code(form.rules), "rules_name": sent.get("rules_name", "")}
    return _render(request, "home/setup.html", seating, error, context, failed=failed)


def rules_choices(request: HttpRequest) -> list[RulesChoice]:
    saved = SavedRules.objects.filter(browser=browser_of(request)).order_by("name")
    return [
        *(RulesChoice(PRESET_TITLES[name], rules) for name, rules in PRESETS.items()),
        *(RulesChoice(own.name, read_rules(own.rules), saved=True) for own in saved),
    ]


def share_link(request: HttpRequest, rules: Rules, name: str = "") -> str:
    query = {"rules": rules_code(rules)} | ({"name": name} if name else {})
    return f"{public_origin(request)[0]}{reverse('home')}?{urlencode(query, safe=',:')}"


def distinct(choices: list[RulesChoice]) -> list[RulesChoice]:
    """Saved rules always show under their name; other repeats are dropped."""
    return [
        choice
        for index, choice in enumerate(choices)
        if choice.saved or all(choice.rules != earlier.rules for earlier in choices[:index])
    ]


def for_teams(rules: Rules) -> Rules:
    """With the teams' usual target, unless the table has chosen its own."""
    own_target = "target" in nearest_preset(rules)[1]
    return rules if own_target else replace(rules, target=TEAM_TARGET)


def _as_ticked(request: HttpRequest, rules: Rules) -> Rules:
    return for_teams(rules) if {"teams", "team_target"} <= request.POST.keys() else rules


def _begin(request: HttpRequest, seating: Seating, rules: Rules) -> HttpResponse | None:
    if not (seats := seating.seats()):
        return None
    count_new_game(request)
    game = services.unsaved(History.start(rules, seats))
    # The form brings the game's secret, so that a second tap finds the first tap's game.
    if re.fullmatch(SECRET_PATTERN, secret := request.POST.get("secret", "")):
        game.scoring_secret = secret
    return redirect("game", secret=services.start(game, browser_of(request)).scoring_secret)


def _render(
    request: HttpRequest,
    template: str,
    seating: Seating,
    error: ScorekeeperError | None,
    context: dict[str, Any],
    *,
    failed: bool,
) -> HttpResponse:
    context |= {"seating": seating, "error": error, "most_players": MOST_PLAYERS}
    context["usual_team_target"] = TEAM_TARGET
    return render(request, template, context, status=422 if failed or error else 200)
