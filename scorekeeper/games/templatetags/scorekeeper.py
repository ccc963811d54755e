import json
from datetime import datetime
from typing import Any

import segno
from django import template
from django.conf import settings
from django.templatetags.static import static
from django.utils.formats import date_format, number_format
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import get_language

from ...engine import wording
from ...engine.dice import holds, without
from ...engine.notation import Step
from ...engine.scoring import Keep
from ...sheets.standings import place_of
from ..browsers import day_of, local_time
from ..inline_style import base_style
from ..models import StoredGame, new_secret
from ..phrases import in_language

MOST_DRAWN = 8
HTMX_SETTINGS = {
    "allowEval": False,
    "includeIndicatorStyles": False,
    "attributesToSettle": [],  # copying a style would breach the content security policy
    "defaultSettleDelay": 0,  # or a tap just after a swap finds its button not yet live
    "historyEnabled": False,  # app/stage.js keeps the history
    "timeout": 8000,
    "responseHandling": [{"code": "200|409|422", "swap": True}, {"code": "...", "swap": False}],
}

register = template.Library()
register.filter("number", wording.number)
register.filter("listed", wording.listed)
register.filter("place", place_of)
register.simple_tag(new_secret, name="new_key")


@register.filter
def signed(value: float) -> str:
    return wording.signed(round(value))


@register.filter
def rounded(value: float) -> str:
    return wording.number(round(value))


@register.filter
def percent(chance: float, digits: int | None = None) -> str:
    """Only what is certain reads as 0 or 100."""
    if 0 < chance < 0.001 or 0.999 < chance < 1:
        return f"<{percent(0.001)}" if chance < 0.5 else f">{percent(0.999)}"
    if digits is None or chance in (0, 1):
        digits = 1 if 0 < min(chance, 1 - chance) < 0.1 else 0
    shown = number_format(f"{100 * chance:.{digits}f}")
    return str(wording.text("{number}%", number=shown))


@register.filter
def colour(side: int) -> str:
    return f"c{side % 8}"


@register.simple_tag
def dice(kept: str, left: str = "") -> SafeString:
    """Dice faces; those in `left` were not kept, and are drawn dim."""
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
    """A throw that the rules refuse, which may have any number of dice."""
    keep = step.keep if holds(step.throw or step.keep, step.keep) else ""
    return dice(keep[:MOST_DRAWN], without(step.throw, keep)[:MOST_DRAWN])


@register.simple_tag(takes_context=True)
def when(context: Any, moment: datetime | str, with_time: bool = False) -> str:
    if isinstance(moment, str):
        moment = datetime.fromisoformat(moment)
    return date_format(
        local_time(context["request"], moment), "DATETIME_FORMAT" if with_time else "DATE_FORMAT"
    )


@register.simple_tag(takes_context=True)
def day(context: Any, game: StoredGame) -> str:
    return date_format(day_of(context["request"], game))


@register.simple_tag
def qr_code(address: str, title: str) -> SafeString:
    code = segno.make_qr(address)
    return mark_safe(code.svg_inline(omitsize=True, light="#fff", svgclass="qr", title=title))


@register.simple_tag
def languages() -> list[tuple[str, str]]:
    """Each under its own name, whatever the page's language."""
    return list(settings.LANGUAGES)


@register.simple_tag
def inline_style() -> SafeString:
    return format_html("<style>{}</style>", mark_safe(base_style()))


@register.simple_tag
def script(name: str) -> str:
    """Where files are served as they lie, their sentences stay in English."""
    return static(name if settings.WHITENOISE_USE_FINDERS else in_language(name, get_language()))


@register.simple_tag
def htmx_settings() -> SafeString:
    return format_html('<meta name="htmx-config" content="{}">', json.dumps(HTMX_SETTINGS))
