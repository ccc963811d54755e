"""A table's rules as plain values. A preset is only a set of them."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, fields, replace
from enum import StrEnum
from functools import lru_cache
from typing import Any

from .errors import Unreadable
from .wording import Text, quoted, text

STEP = 50
MOST_POINTS = 100_000
Value = int | str | bool


class Ending(StrEnum):
    """Match on it without a default, so that the type checker finds where a new one is missing."""

    ONE_MORE_TURN = "one_more_turn"
    FINISH_ROUND = "finish_round"
    FIRST_TO_TARGET = "first_to_target"
    EXACT = "exact"
    WELFARE = "welfare"

    @property
    def is_exact(self) -> bool:
        match self:
            case Ending.EXACT | Ending.WELFARE:
                return True
            case Ending.ONE_MORE_TURN | Ending.FINISH_ROUND | Ending.FIRST_TO_TARGET:
                return False

    @property
    def has_final_round(self) -> bool:
        match self:
            case Ending.ONE_MORE_TURN | Ending.FINISH_ROUND:
                return True
            case Ending.FIRST_TO_TARGET | Ending.EXACT | Ending.WELFARE:
                return False


ENDINGS = tuple(Ending)


@dataclass(frozen=True, slots=True)
class Rules:
    """The defaults are `classic`. A setting added later must default to the old behaviour."""

    dice: int = 6
    three_ones: int = 1000
    four_of_a_kind: int | str = "x2"
    five_of_a_kind: int | str = "x4"
    six_of_a_kind: int | str = "x8"
    six_ones: int | str = 0
    straight: int = 1500
    low_straight: int = 0
    high_straight: int = 0
    three_pairs: int = 1000
    four_and_pair: bool = False
    two_triplets: int = 0
    full_house: int | str = 0
    no_score: int = 0
    opening: int = 1000
    minimum_bank: int = 300
    zilch_penalty: int = 500
    negative_totals: bool = True
    must_roll_hot_dice: bool = False
    toxic_twos: bool = False
    high_stakes: int | str = 0
    target: int = 10_000
    ending: Ending = Ending.ONE_MORE_TURN

    def __post_init__(self) -> None:
        for setting, fault in faults(self.as_dict()).items():
            raise Unreadable(text("{setting}: {fault}", setting=setting, fault=fault), setting)
        object.__setattr__(self, "ending", Ending(self.ending))  # files give it as a word

    @property
    def exact(self) -> bool:
        return self.ending.is_exact

    def room(self, total: int) -> int | None:
        """The points from `total` up to an exact target."""
        return self.target - total if self.exact else None

    def loss(self, points: int, total: int) -> int:
        """What a penalty of `points` takes from a side on `total`."""
        return points if self.negative_totals else min(points, total)

    def hand_after(self, hand: int, kept: int) -> int:
        """The dice to throw next: all of them again after hot dice."""
        return hand - kept or self.dice

    def as_dict(self) -> dict[str, Value]:
        return {setting: getattr(self, setting) for setting in SETTINGS}


SETTINGS = tuple(field.name for field in fields(Rules))
SWITCHES = tuple(field.name for field in fields(Rules) if field.type is bool)
MULTIPLES = ("four_of_a_kind", "five_of_a_kind", "six_of_a_kind")


def is_points(value: object) -> bool:
    return type(value) is int and 0 <= value <= MOST_POINTS and value % STEP == 0


def faults(values: Mapping[str, Any]) -> dict[str, Text]:
    """What is wrong with each of a full set of values, so that a form can show all at once."""
    found = {name: fault for name in SETTINGS if (fault := _fault(name, values[name]))}
    for name in ("opening", "minimum_bank"):
        if not found.keys() & {name, "target"} and values[name] > values["target"]:
            found[name] = text(
                "{points} is more than the target, {target}.",
                points=values[name],
                target=values["target"],
            )
    return found


def _fault(setting: str, value: object) -> Text | None:
    if setting in SWITCHES:
        usable, wanted = type(value) is bool, text("true or false")
    elif setting == "dice":
        usable, wanted = type(value) is int and value in (5, 6), text("5 or 6")
    elif setting == "ending":
        usable = value in ENDINGS
        wanted = text("one of {choices}", choices=", ".join(ENDINGS))
    else:
        least = STEP if setting in ("three_ones", "target") else 0
        usable = is_points(value) and not (least and value == 0)
        wanted = text("a multiple of 50 from {least} to {most}", least=least, most=MOST_POINTS)
        if setting in _WORD_VALUES:
            pattern, example = _WORD_VALUES[setting]
            if isinstance(value, str) and re.fullmatch(pattern, value):
                usable = not value.startswith("+") or is_points(int(value))
            wanted = text("{points}, or {example}", points=wanted, example=example)
    if usable:
        return None
    return text("{value} will not do; use {wanted}.", value=quoted(value), wanted=wanted)


_WORD_VALUES = {
    **dict.fromkeys(MULTIPLES, (r"x[1-9][0-9]?", "x1 … x99")),
    "six_ones": ("win", "win"),
    "full_house": (r"\+[1-9][0-9]{0,5}", "+250"),
    "high_stakes": ("inherit", "inherit"),
}

_FARKLE = Rules(
    four_of_a_kind=0,
    five_of_a_kind=0,
    six_of_a_kind=0,
    straight=3000,
    three_pairs=1500,
    four_and_pair=True,
    opening=0,
    minimum_bank=0,
    zilch_penalty=0,
    ending=Ending.FINISH_ROUND,
)
PRESETS = {
    "classic": Rules(),
    "farkle": _FARKLE,
    "boxed": replace(
        _FARKLE,
        three_ones=300,
        four_of_a_kind=1000,
        five_of_a_kind=2000,
        six_of_a_kind=3000,
        straight=1500,
        two_triplets=2500,
        opening=500,
        ending=Ending.ONE_MORE_TURN,
    ),
    "zilch": Rules(three_pairs=1500, four_and_pair=True, no_score=500, opening=0),
}


def read_rules(stated: object) -> Rules:
    """Rules from a file's `rules` object: a preset, plus any settings."""
    if not isinstance(stated, dict):
        raise Unreadable(text("The rules must be an object of settings."))
    settings = dict(stated)
    preset = settings.pop("preset", "classic")
    if not isinstance(preset, str) or preset not in PRESETS:
        raise Unreadable(
            text(
                "There is no preset {name}; use one of {choices}.",
                name=quoted(preset),
                choices=", ".join(PRESETS),
            )
        )
    for name in settings:
        if name not in SETTINGS:
            raise Unreadable(text("There is no setting {name}.", name=quoted(name)))
    return replace(PRESETS[preset], **settings)


def nearest_preset(rules: Rules) -> tuple[str, dict[str, Value]]:
    """The preset that differs least from `rules`, and the settings that differ."""
    values = rules.as_dict()
    differences = {
        name: {key: value for key, value in values.items() if value != getattr(preset, key)}
        for name, preset in PRESETS.items()
    }
    return min(differences.items(), key=lambda item: len(item[1]))


@lru_cache(maxsize=256)  # every move asks
def rules_code(rules: Rules) -> str:
    """Rules in one word, for links and spreadsheet cells: `classic,target:5000`."""
    preset, changed = nearest_preset(rules)
    return ",".join([preset, *(f"{key}:{str(value).lower()}" for key, value in changed.items())])


def read_rules_code(code: str) -> Rules:
    preset, *changes = code.strip().split(",")
    stated: dict[str, Value] = {"preset": preset.lower()}
    for change in changes:
        setting, _, value = change.partition(":")
        # A link that lost its escaping turns the plus of "+250" into a space.
        stated[setting] = read_value(re.sub("^ ", "+", value))
    return read_rules(stated)


def read_value(typed: str) -> Value:
    """One setting's value as people type it. Whether it suits the setting is checked later."""
    word = re.sub(r"\s", "", typed).lower().replace("×", "x")
    if re.fullmatch(r"[0-9]{1,9}|[0-9]{1,3}[.,][0-9]{3}", word):
        return int(re.sub("[.,]", "", word))
    return {"true": True, "false": False}.get(word, word)
