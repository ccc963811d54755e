"""Practice: three guided turns on the pad. static/js/practice/ plays them, and stores nothing."""

import re

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.http import require_safe

from scorekeeper.engine.rules import PRESETS
from scorekeeper.games.choices import last_played
from scorekeeper.games.pad import PAD_KEYS
from scorekeeper.games.rule_packs import rule_pack
from scorekeeper.web.tokens import SECRET_PATTERN


@require_safe
def page(request: HttpRequest) -> HttpResponse:
    """Draw Practice. `game` is the secret to go back to, which the server may not know yet."""
    game = request.GET.get("game", "")
    context = PAD_KEYS | {
        "plays_otherwise": last_played(request) != PRESETS["classic"],
        "pack": rule_pack(PRESETS["classic"]),
        "game_address": re.fullmatch(SECRET_PATTERN, game) and reverse("game", args=[game]),
    }
    return render(request, "play/practice.html", context)
