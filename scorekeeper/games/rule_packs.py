"""Builds rule packs: all that a phone needs in order to play one set of rules offline."""

from functools import lru_cache
from typing import Any

from django.template.loader import render_to_string
from django.utils.translation import get_language

from scorekeeper.engine.rules import Rules, rules_code
from scorekeeper.engine.scoring import scoring
from scorekeeper.explain import rulebook
from scorekeeper.explain.settings import origin, summary, title
from scorekeeper.games.work import STEPS_PER_RULES
from scorekeeper.web.metering import count_work
from scorekeeper.web.regions import active_region
from scorekeeper.web.responses import unindented


def rule_pack(rules: Rules, name: str = "") -> dict[str, Any]:
    """Make the pack of some rules. `name` is what the players of one game call them."""
    pack = _rule_pack(rules, get_language(), active_region().thousands)
    return pack | {"title": name, "name": name} if name else pack


@lru_cache(maxsize=256)
def _rule_pack(rules: Rules, language: str, thousands: str) -> dict[str, Any]:
    count_work(STEPS_PER_RULES)
    return {
        "code": rules_code(rules),
        "settings": rules.as_dict(),
        "combinations": [(c.dice, c.points, str(c.name)) for c in scoring(rules).combinations],
        "winning": scoring(rules).winning,
        "title": str(title(rules)),
        "summary": str(summary(rules)),
        "rulebook": unindented(render_to_string("rules/rulebook.html", rulebook_context(rules))),
    }


def rulebook_context(rules: Rules) -> dict[str, Any]:
    return {
        "origin": origin(rules),
        "how_to_play": list(rulebook.how_to_play(rules)),
        "scoring": list(rulebook.scoring_rows(rules)),
        "rulings": list(rulebook.rulings(rules)),
    }
