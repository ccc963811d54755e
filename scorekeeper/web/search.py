"""Searching and sorting words whatever their case and accents, in any alphabet.

The databases differ in which letters they can compare that way, so Python folds both the text and
the search, and a database only compares the results.
"""

import unicodedata
from collections.abc import Iterable
from functools import lru_cache

from django.http import HttpRequest
from django.utils.translation import get_language

from scorekeeper.engine.players import is_plain_text

MAX_SEARCH_LENGTH = 80
SPELLED_OUT = {"æ": "ae", "œ": "oe", "ð": "d", "þ": "th", "ı": "i", "’": "'"}
# The letters that have a place of their own in a language's alphabet, written so that they sort
# there. The characters {, | and } follow z.
OWN_LETTERS = {
    "sv": dict(zip("åäæöø", "{||}}", strict=True)),
    "nb": dict(zip("æäøöå", "{{||}", strict=True)),
    "es": {"ñ": "n{"},
    "pl": {letter: place + "{" for letter, place in zip("ąćęłńóśź", "acelnosz", strict=True)}
    | {"ż": "z|"},
}


def folded(words: str) -> str:
    """Take away case and accents, so that "Åsa Løkke" is "asa lokke"."""
    return "".join(map(_plain, unicodedata.normalize("NFKD", words).casefold()))


def alphabetical(names: Iterable[str]) -> list[str]:
    """Sort names as the reader's language does: Émile under E, and in Swedish Öberg after Z."""
    own = str.maketrans(OWN_LETTERS.get(get_language(), {}))
    return sorted(names, key=lambda name: (folded(name.lower().translate(own)), name))


@lru_cache(4096)
def _plain(letter: str) -> str:
    if unicodedata.combining(letter) or unicodedata.category(letter) == "Cf":
        return ""
    if not is_plain_text(letter):
        return "\N{REPLACEMENT CHARACTER}"  # a database would refuse it
    # Unicode does not take ø or ł apart, but names them as letters "WITH" a stroke.
    name, marked, _ = unicodedata.name(letter, "").partition(" WITH ")
    if marked and name.startswith("LATIN SMALL LETTER ") and name[-2] == " ":
        return name[-1].lower()
    return SPELLED_OUT.get(letter, letter)


def search_words(request: HttpRequest) -> list[str]:
    """List the folded words in the search box (templates/components/search.html)."""
    typed = request.GET.get("q", "")[:MAX_SEARCH_LENGTH]
    return folded(" ".join(typed.split())).split()[:MAX_SEARCH_LENGTH]


def has_words(name: str, words: list[str]) -> bool:
    """Tell whether a name has all of these `search_words`."""
    return all(word in folded(name) for word in words)
