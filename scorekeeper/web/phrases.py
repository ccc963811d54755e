"""The scripts' sentences in the reader's language, from the same catalogue as the server's."""

import json
import re
from collections.abc import Iterator

from django.utils import translation

_STRING = r'\s*("(?:[^"\\]|\\.)*")'
_MARKED = re.compile(rf"\btext\({_STRING}|\bplural\({_STRING},{_STRING}")


def marked_in(script: str) -> Iterator[str | tuple[str, str]]:
    """What a script passes to `text` and `plural`."""
    for single, one, many in _MARKED.findall(script):
        yield json.loads(single) if single else (json.loads(one), json.loads(many))


def translated(script: str, language: str) -> str:
    """Each sentence is put in the English one's place, so that a phone gets only its own."""

    def in_its_place(call: re.Match[str]) -> str:
        phrase = next(marked_in(call[0]))
        if isinstance(phrase, str):
            return f"text({_as_string(translation.gettext(phrase))}"
        one, many = (_as_string(translation.ngettext(*phrase, count)) for count in (1, 2))
        return f"plural({one},{many}"

    with translation.override(language):
        return _MARKED.sub(in_its_place, script)


def _as_string(words: str) -> str:
    return json.dumps(words, ensure_ascii=False)


def in_language(script: str, language: str) -> str:
    """The name of a script's translation."""
    return f"{script.removesuffix('.js')}.{language}.js"
