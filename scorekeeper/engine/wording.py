"""Sentences that are translated only when shown, and the formatting of numbers and names.

For example, `str(text("{name} banks {points}", name="Åsa", points=1500))` is "Åsa banks 1 500".
"""

from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field
from gettext import NullTranslations
from typing import Protocol
from unicodedata import bidirectional

NO_BREAK_SPACE = "\u00a0"
ISOLATES = "\u2068\u2069"


class Catalog(Protocol):
    def gettext(self, message: str, /) -> str: ...
    def ngettext(self, singular: str, plural: str, count: int, /) -> str: ...


_catalog: Catalog = NullTranslations()


def translate_with(catalog: Catalog) -> None:
    """Translate every Text with `catalog`. Until this is called, they stay in English."""
    global _catalog
    _catalog = catalog


@dataclass(frozen=True, slots=True)
class Formats:
    """How numbers and dates are written for whoever is reading."""

    thousands: str
    write_day: Callable[[str], str]  # given a date such as 2026-12-31


PLAIN = Formats(NO_BREAK_SPACE, str)
_formats = ContextVar("formats", default=PLAIN)


@contextmanager
def using(formats: Formats) -> Iterator[None]:
    """Write numbers and dates so within this block, and in this thread only."""
    token = _formats.set(formats)
    try:
        yield
    finally:
        _formats.reset(token)


@dataclass(frozen=True, slots=True)
class Day:
    """A date in a sentence, which is formatted only when shown."""

    iso: str

    def __str__(self) -> str:
        return _formats.get().write_day(self.iso)


def number(value: int) -> str:
    """Format points for whoever is reading: 10 000, 10,000, −500. So do not keep the result."""
    return f"{value:,}".replace(",", _formats.get().thousands).replace("-", "−")


def signed(value: int) -> str:
    return f"+{number(value)}" if value > 0 else number(value)


def shortened(name: str, most: int) -> str:
    return name if len(name) <= most else f"{name[: most - 1].rstrip()}…"


def quoted(value: object) -> "Text":
    """Quote a user's input, made short and printable enough for a one-line message."""
    shown = "".join(c if c.isprintable() else "\ufffd" for c in str(value)[:41])
    words = f"{shown[:40]}…" if len(shown) > 40 else shown
    return text("“{words}”", words=words)


def _shown(value: object) -> object:
    if isinstance(value, int):
        return number(value)
    # Isolate a right-to-left name, or it would reverse "2 000 → 1 050".
    beyond_ascii = isinstance(value, str) and not value.isascii()
    if beyond_ascii and any(bidirectional(c) in ("R", "AL") for c in str(value)):
        return f"{ISOLATES[0]}{value}{ISOLATES[1]}"
    return value


@dataclass(frozen=True, slots=True)
class Text:
    template: str
    values: Mapping[str, object] = field(default_factory=dict)
    plural: tuple[str, int] | None = None

    def __str__(self) -> str:
        if self.plural:
            template = _catalog.ngettext(self.template, *self.plural)
        else:
            template = _catalog.gettext(self.template)
        return template.format_map({key: _shown(v) for key, v in self.values.items()})


@dataclass(frozen=True, slots=True)
class Joined:
    separator: str
    parts: tuple[object, ...]

    def __str__(self) -> str:
        return self.separator.join(map(str, self.parts))


def text(template: str, /, **values: object) -> Text:
    return Text(template, values)


def plural(one: str, many: str, n: int, /, **values: object) -> Text:
    return Text(one, {"n": n, **values}, (many, n))


def joined(separator: str, parts: Iterable[object]) -> Joined:
    return Joined(separator, tuple(parts))


def listed(names: Iterable[str]) -> Text | str:
    """Join one or more names: "Åsa, Bo and Cai"."""
    *most, last = names
    return text("{most} and {last}", most=", ".join(most), last=last) if most else last
