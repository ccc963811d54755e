"""The context of templates/history/career.html, for a player's page and a club member's."""

from typing import Any

from scorekeeper.explain.careers import Career
from scorekeeper.explain.settings import summary, title


def career_context(own: Career) -> dict[str, Any]:
    bests = [(title(rules), summary(rules), figures) for rules, figures in own.bests]
    return {"career": own, "bests": bests}
