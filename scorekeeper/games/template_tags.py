"""Template tags and filters that draw a game's numbers, dice and dates."""

from datetime import date, datetime
from typing import Any

from django import template
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString

from scorekeeper.engine import wording
from scorekeeper.engine.dice import holds, without
from scorekeeper.engine.notation import Step
from scorekeeper.engine.rules import Rules
from scorekeeper.engine.scoring import Keep
from scorekeeper.exports.standings import per_game, place_of
from scorekeeper.games.lists import address_of, day_of
from scorekeeper.games.models import StoredGame
from scorekeeper.web import regions
from scorekeeper.web.browsers import local_time

MAX_DRAWN = 8

register = template.Library()
register.filter("number", wording.number)
register.filter("listed", wording.listed)
register.filter("address", address_of)
register.filter("place", place_of)
register.filter("per_game", per_game)


@register.filter
def points(value: int, rules: Rules) -> str:
    """Format full-size points as a table that plays by these rules sees them."""
    return wording.number(rules.scaled(value))


@register.filter
def signed(value: float) -> str:
    return wording.signed(round(value))


@register.filter
def rounded(value: float) -> str:
    return wording.number(round(value))


@register.filter
def percent(chance: float, digits: int | None = None) -> str:
    """Format a chance as a percentage. Only what is certain reads as 0 or 100."""
    if 0 < chance < 0.001 or 0.999 < chance < 1:
        return f"<{percent(0.001)}" if chance < 0.5 else f">{percent(0.999)}"
    if digits is None or chance in (0, 1):
        digits = 1 if 0 < min(chance, 1 - chance) < 0.1 else 0
    shown = f"{100 * chance:.{digits}f}".replace(".", regions.active_region().decimal)
    return str(wording.text("{number}%", number=shown))


@register.simple_tag
def dice(kept: str, left: str = "") -> SafeString:
    """Draw dice faces. Those in `left` were not kept, and are drawn dim."""
    faces = [*((face, "") for face in kept), *((face, " dim") for face in left)]
    label: object = " ".join(kept or left)
    if kept and left:
        label = wording.text("{kept} kept, {left} left", kept=label, left=" ".join(left))
    return format_html(
        '<span class="dice" role="img" aria-label="{}">{}</span>',
        label,
        format_html_join("", '<i class="die d{}{}"></i>', faces),
    )


@register.simple_tag
def thrown(throw: str, keep: Keep | None) -> SafeString | str:
    kept = keep.dice if keep else ""
    return dice(kept, without(throw, kept)) if kept or throw else ""


@register.simple_tag
def attempted(step: Step) -> SafeString:
    """Draw a throw that the rules refuse, which may have any number of dice."""
    keep = step.keep if holds(step.throw or step.keep, step.keep) else ""
    return dice(keep[:MAX_DRAWN], without(step.throw, keep)[:MAX_DRAWN])


def _local_time(context: Any, moment: datetime | str) -> datetime:
    if isinstance(moment, str):
        moment = datetime.fromisoformat(moment)
    return local_time(context["request"], moment)


def _local_day(context: Any, when: StoredGame | date | str) -> date:
    if isinstance(when, StoredGame):
        return day_of(context["request"], when)
    return _local_time(context, when) if isinstance(when, datetime | str) else when


@register.simple_tag(takes_context=True)
def full_date(context: Any, when: StoredGame | date | str) -> str:
    return regions.full_date(_local_day(context, when))


@register.simple_tag(takes_context=True)
def short_date(context: Any, when: StoredGame | date | str) -> str:
    return regions.short_date(_local_day(context, when))


@register.simple_tag(takes_context=True)
def date_and_time(context: Any, moment: datetime | str) -> str:
    return regions.date_and_time(_local_time(context, moment))


@register.simple_tag(takes_context=True)
def clock(context: Any, moment: datetime | str) -> str:
    return regions.clock(_local_time(context, moment))
