"""Template tags that any page may use: its scripts, its style, the languages and QR codes."""

import json

import segno
from django import template
from django.conf import settings
from django.templatetags.static import static
from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import get_language

from scorekeeper.web.inline_style import base_style
from scorekeeper.web.phrases import in_language
from scorekeeper.web.tokens import new_secret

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
register.simple_tag(new_secret, name="new_key")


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
