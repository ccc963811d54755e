"""The kinds of value that a setting takes, and how each is checked, normalised and written."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

from scorekeeper.engine.dice import Dice, spaced
from scorekeeper.engine.wording import Text, quoted, text

STEP = 50
MAX_POINTS = 100_000
MAX_OWN_SCORES = 60
MAX_PITS = 4
WIN = "win"
TIMES = r"x[1-9][0-9]?"
PLUS = r"\+[1-9][0-9]{0,5}"
_NONE = "none"
_EXAMPLES = {TIMES: "x2", PLUS: "+250"}
_NUMBER = r"[0-9]{1,3}[\s.,'’][0-9]{3}|[0-9]{1,9}"
# The end must not be followed by a dash, so that "200-300 600-700" is not read with 300 600.
_PIT = re.compile(rf"({_NUMBER}) ?[-–—] ?({_NUMBER})(?! ?[-–—]|[0-9])")

OwnScores = tuple[tuple[Dice, int | str], ...]
Pits = tuple[tuple[int, int], ...]
Value = int | str | bool | OwnScores | Pits


def is_points(value: object) -> bool:
    return type(value) is int and 0 <= value <= MAX_POINTS and value % STEP == 0


def first_steps(scale: int) -> str:
    """Show how points go at a table, for a message: "50, 100, 150…" or "5, 10, 15…"."""
    return ", ".join(str(count * STEP // scale) for count in (1, 2, 3)) + "…"


def is_among(value: object, values: tuple[Value, ...]) -> bool:
    """Test membership by type as well as value, since in Python 0 == False and 6.0 == 6."""
    return any(
        value == one and (type(value) is type(one) or isinstance(one, str)) for one in values
    )


def read_value(typed: str) -> int | str | bool:
    """Read a value as people type it. Whether it suits its setting is checked later."""
    word = re.sub(r"[\s'’]", "", typed).lower().replace("×", "x")
    if re.fullmatch(r"\+?[0-9]{1,3}[.,][0-9]{3}", word):
        word = re.sub("[.,]", "", word)
    if re.fullmatch(r"[0-9]{1,9}", word):
        return int(word)
    return {"true": True, "false": False}.get(word, word)


class Kind:
    """The base kind, which accepts only the setting's usual values.

    A value always has full-size points. `scale` is the `point_scale` of the table that a fault is
    shown to, or that reads or types the value.
    """

    typable = False
    has_points = False

    def fault(self, value: Any, usual: tuple[Value, ...], scale: int = 1) -> Text | None:
        if is_among(value, usual):
            return None
        return text("Use one of these: {choices}.", choices=", ".join(map(self.write, usual)))

    def words(self, usual: tuple[Value, ...]) -> list[str]:
        """List the words that a file may use, and that `fault` does not mention."""
        return []

    def normalized(self, stated: Any, usual: tuple[Value, ...]) -> Any:
        """Return the value as `Rules` holds it: hashable, and the same however it was written."""
        return next((one for one in usual if one == stated), stated)

    def as_json(self, value: Any) -> Any:
        """Return the value as JSON holds it."""
        return value

    def write(self, value: Any) -> str:
        """Return the value as text, for a rules code or a form."""
        return str(value).lower()

    def read(self, written: str) -> Any:
        return read_value(written)

    def scaled(self, value: Any, scale: int) -> Any:
        """Return the value in a table's points."""
        return self.with_points(value, lambda points: points // scale)

    def read_typed(self, typed: str, scale: int) -> Any:
        """Read a value that was typed in a table's points."""
        return self.with_points(self.read(typed), lambda points: points * scale)

    def with_points(self, value: Any, change: Callable[[int], int]) -> Any:
        """Return the value with `change` applied to every number of points in it."""
        return value


@dataclass(frozen=True)
class Points(Kind):
    """Accepts any points, the usual values, and text that matches one of `forms`."""

    minimum: int = 0
    forms: tuple[str, ...] = ()
    typable = True
    has_points = True

    def fault(self, value: Any, usual: tuple[Value, ...], scale: int = 1) -> Text | None:
        if is_among(value, usual) or (is_points(value) and value >= self.minimum):
            return None
        formed = isinstance(value, str) and any(re.fullmatch(form, value) for form in self.forms)
        if formed and (not value.startswith("+") or is_points(int(value))):
            return None
        if type(value) is int and value > MAX_POINTS:
            return text("The most you can use is {most}.", most=MAX_POINTS // scale)
        steps = first_steps(scale)
        if examples := ", ".join(self.scaled(_EXAMPLES[form], scale) for form in self.forms):
            return text("Use {steps} or something like {examples}", steps=steps, examples=examples)
        return text("Use {steps}", steps=steps)

    def with_points(self, value: Any, change: Callable[[int], int]) -> Any:
        if isinstance(value, str) and re.fullmatch(PLUS, value):
            return f"+{change(int(value))}"
        return change(value) if type(value) is int else value

    def words(self, usual: tuple[Value, ...]) -> list[str]:
        return [word for word in map(self.write, usual) if re.fullmatch("[a-z_]+", word)]


@dataclass(frozen=True)
class Count(Kind):
    maximum: int
    typable = True

    def fault(self, value: Any, usual: tuple[Value, ...], scale: int = 1) -> Text | None:
        if type(value) is int and 0 <= value <= self.maximum:
            return None
        return text("Use a whole number from 0 to {most}.", most=self.maximum)


class Combinations(Kind):
    """Dice and their worth: `{"13456": 500}` in JSON, and `13456=500/11111=win` in a code."""

    def fault(self, value: Any, usual: tuple[Value, ...], scale: int = 1) -> Text | None:
        if not isinstance(value, Mapping | tuple):
            return text("Give dice with their points, such as “13456”: 500.")
        if len(value) > MAX_OWN_SCORES:
            return text("You can have up to {most} scores of your own.", most=MAX_OWN_SCORES)
        seen = set()
        for dice, worth in _pairs(value):
            if not isinstance(dice, str) or not re.fullmatch("[1-6]{1,6}", dice):
                return text("Use one to six dice, such as 13456, not {dice}.", dice=quoted(dice))
            if fault := Points().fault(worth, (WIN,), scale):
                return text("{what}: {detail}", what=spaced(dice), detail=fault)
            if (key := "".join(sorted(dice))) in seen:
                return text("{dice} is there twice.", dice=spaced(key))
            seen.add(key)
        return None

    def normalized(self, stated: Any, usual: tuple[Value, ...]) -> OwnScores:
        return tuple(sorted(("".join(sorted(dice)), worth) for dice, worth in _pairs(stated)))

    def as_json(self, value: OwnScores) -> dict[Dice, int | str]:
        return dict(value)

    def write(self, value: OwnScores) -> str:
        return "/".join(f"{dice}={worth}" for dice, worth in value) or _NONE

    def read(self, written: str) -> tuple[tuple[str, object], ...]:
        pairs = (one.partition("=") for one in written.split("/") if one not in ("", _NONE))
        return tuple((dice.strip(), read_value(worth)) for dice, _, worth in pairs)

    def with_points(self, value: OwnScores, change: Callable[[int], int]) -> OwnScores:
        return tuple((dice, Points().with_points(worth, change)) for dice, worth in value)


class Ranges(Kind):
    """Pits: `[[2000, 3000], [6000, 7000]]` in JSON, and `2000-3000/6000-7000` in a code."""

    typable = True
    has_points = True

    def fault(self, value: Any, usual: tuple[Value, ...], scale: int = 1) -> Text | None:
        if not _is_sequence(value) or not all(_is_sequence(pit) and len(pit) == 2 for pit in value):
            example = self.write(self.scaled(((2000, 3000), (6000, 7000)), scale))
            return text("Give each pit a start and an end, such as {example}.", example=example)
        if len(value) > MAX_PITS:
            return text("You can have up to {most} pits.", most=MAX_PITS)
        for total in (total for pit in value for total in pit):
            if fault := Points().fault(total, (), scale):
                return fault
        if any(start >= end for start, end in value):
            return text("A pit has to end higher than it starts.")
        if any(end > start for (_, end), (start, _) in pairwise(value)):
            return text("Put the lowest pit first, and don’t let pits overlap.")
        return None

    def normalized(self, stated: Any, usual: tuple[Value, ...]) -> Pits:
        return tuple((start, end) for start, end in stated)

    def as_json(self, value: Pits) -> list[list[int]]:
        return [list(pit) for pit in value]

    def write(self, value: Pits) -> str:
        return "/".join(f"{start}-{end}" for start, end in value) or _NONE

    def read(self, written: str) -> Any:
        """Read pits in any order, with anything but digits between. Other text stays as it is."""
        words = " ".join(written.split())
        if words in ("", "0", _NONE):
            return ()
        pits = tuple(sorted((read_value(a), read_value(b)) for a, b in _PIT.findall(words)))
        return pits if pits and not re.search("[0-9]", _PIT.sub("", words)) else written

    def with_points(self, value: Any, change: Callable[[int], int]) -> Any:
        if isinstance(value, str):
            return value
        return tuple((change(start), change(end)) for start, end in value)


def _is_sequence(value: object) -> bool:
    return isinstance(value, list | tuple)


def _pairs(stated: Any) -> list[tuple[Any, Any]]:
    return list(stated.items() if isinstance(stated, Mapping) else stated)
