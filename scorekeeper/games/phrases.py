"""The scripts' sentences in the reader's language, from the same catalogue as the server's."""

import json
import re
from collections.abc import Iterator
from functools import cache
from zlib import crc32

from django.conf import settings
from django.utils import translation

_STRING = r'\s*("(?:[^"\\]|\\.)*")'
_MARKED = re.compile(rf"\btext\({_STRING}|\bplural\({_STRING},{_STRING}")


def marked_in(script: str) -> Iterator[str | tuple[str, str]]:
    """What a script passes to `text` and `plural`."""
    for single, one, many in _MARKED.findall(script):
        yield json.loads(single) if single else (json.loads(one), json.loads(many))


@cache
def phrases_script(language: str) -> str:
    phrases = {}
    with translation.override(language):
        for path in sorted((settings.ASSETS_DIR / "static/js").rglob("*.js")):
            for phrase in marked_in(path.read_text("utf-8")):
                if isinstance(phrase, str):
                    phrases[phrase] = translation.gettext(phrase)
                else:
                    for count, form in enumerate(phrase, start=1):
                        phrases[form] = translation.ngettext(*phrase, count)
    translated = {english: own for english, own in phrases.items() if own != english}
    data = json.dumps(translated, ensure_ascii=False, separators=(",", ":"))
    return f"window.phrases = {data};\n"


@cache
def phrases_version(language: str) -> str:
    return f"{crc32(phrases_script(language).encode()):x}"
