"""A checked set of rules, the presets, and reading and writing rules as JSON or as a code."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any

from scorekeeper.engine.dice import FACES
from scorekeeper.engine.errors import Unreadable
from scorekeeper.engine.scoring import scoring
from scorekeeper.engine.settings import SETTINGS, Settings
from scorekeeper.engine.settings.endings import Ending
from scorekeeper.engine.settings.keeps import POINT_SCALES
from scorekeeper.engine.settings.kinds import WIN, Value
from scorekeeper.engine.settings.turns import LAST_BANK
from scorekeeper.engine.wording import Text, quoted, text


@dataclass(frozen=True, slots=True)
class Rules(Settings):
    """Settings that have been checked. Making one with a bad value raises Unreadable."""

    def __post_init__(self) -> None:
        stated = {name: getattr(self, name) for name in SETTINGS}
        for name, fault in _faults_in_values(stated).items():
            raise _setting_error(name, stated[name], fault)
        for name, value in _normalized(stated).items():
            object.__setattr__(self, name, value)
        if self.own_scores and (unplayable := scoring(self).fault()):
            raise _setting_error("own_scores", self.own_scores, unplayable)

    @property
    def cancels_banks(self) -> bool:
        return LAST_BANK in (self.zilch_penalty, self.bump)

    def room(self, total: int) -> int | None:
        """Return the points from `total` up to the target if it is exact, and otherwise None."""
        return self.target - total if self.exact else None

    def pit_points(self, total: int) -> int:
        """Return the points from `total` up to the end of the pit that it is in, or else 0."""
        return next((end - total for start, end in self.pits if start <= total < end), 0)

    def reached(self, total: int) -> bool:
        """Return whether `total` has reached a target that ends the game."""
        return total >= self.target and not self.rounds

    def loss(self, points: int, total: int) -> int:
        """Return what a loss of `points` really takes from a side on `total`."""
        return points if self.negative_totals else min(points, total)

    def fits_bank_step(self, points: int) -> bool:
        return points % self.bank_step == 0

    def hand_after(self, hand: int, kept: int) -> int:
        """Return how many dice are thrown next: all of them again after hot dice."""
        return hand - kept or self.dice

    def as_dict(self) -> dict[str, Any]:
        return {name: one.kind.as_json(getattr(self, name)) for name, one in SETTINGS.items()}


def faults(values: Mapping[str, Any]) -> dict[str, Text]:
    """Return the error for each bad value in a full set, so that a form can show all at once.

    The errors are in the table's points, as the form is.
    """
    scale = values["point_scale"]
    if found := _faults_in_values(values, scale if scale in POINT_SCALES else 1):
        return found
    unplayable = values["own_scores"] and scoring(Settings(**_normalized(values))).fault()
    return {"own_scores": unplayable} if unplayable else {}


def _faults_in_values(values: Mapping[str, Any], scale: int = 1) -> dict[str, Text]:
    checked = {
        name: one.kind.fault(values[name], one.usual, scale) for name, one in SETTINGS.items()
    }
    found = {name: fault for name, fault in checked.items() if fault}
    for name in ("opening", "minimum_bank"):
        if not found.keys() & {name, "target"} and values[name] > values["target"]:
            found[name] = text(
                "{points} is more than the target, {target}.",
                points=values[name] // scale,
                target=values["target"] // scale,
            )
    return found


def _normalized(values: Mapping[str, Any]) -> dict[str, Any]:
    return {name: one.kind.normalized(values[name], one.usual) for name, one in SETTINGS.items()}


def _setting_error(name: str, value: object, fault: Text) -> Unreadable:
    """Add what a form shows beside `fault`, and a file cannot: the setting, its value and words."""
    setting = SETTINGS[name]
    if words := ", ".join(setting.kind.words(setting.usual)):
        fault = text("{fault} (or {words})", fault=fault, words=words)
    if isinstance(value, Mapping | list | tuple):
        return Unreadable(text("{setting}: {fault}", setting=name, fault=fault), name)
    values = {"setting": name, "value": quoted(value), "fault": fault}
    return Unreadable(text("{setting} can’t be {value}. {fault}", **values), name)


ANY_FIVE_WIN = tuple((face * 5, WIN) for face in FACES)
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
_BOXED = replace(
    _FARKLE,
    three_ones=300,
    four_of_a_kind=1000,
    five_of_a_kind=2000,
    six_of_a_kind=3000,
    straight=1500,
    two_triplets=2500,
    opening=500,
    ending=Ending.ONE_MORE_TURN,
)
_SIMPLEST = replace(
    _FARKLE, straight=0, three_pairs=0, four_and_pair=False, ending=Ending.FIRST_TO_TARGET
)
_FIVE_DICE = replace(_SIMPLEST, dice=5)
_DOUBLING = replace(
    _SIMPLEST, four_of_a_kind="x2", five_of_a_kind="x4", six_of_a_kind="x8", straight=1500
)
# The game as one place plays it. Each has a target of its own, whoever plays.
REGIONAL_PRESETS = {
    "zehntausend": replace(_FIVE_DICE, confirm_sets=True),
    "cinq_mille": replace(
        _FIVE_DICE,
        opening=750,
        low_straight=750,
        high_straight=750,
        must_roll_hot_dice=True,
        own_scores=(("11111", WIN),),
        ending=Ending.EXACT,
        target=5000,
    ),
    "dix_mille": replace(
        _FIVE_DICE,
        four_of_a_kind="x2",
        five_of_a_kind="x4",
        low_straight=500,
        high_straight=1000,
        opening=500,
        must_roll_hot_dice=True,
        zilch_penalty=LAST_BANK,
        bump=LAST_BANK,
        ending=Ending.EXACT_ONE_MORE_TURN,
        overshoot_is_zilch=True,
    ),
    "diez_mil": replace(_FIVE_DICE, low_straight=500, high_straight=500, five_of_a_kind=10_000),
    "tysiac": replace(
        _FIVE_DICE,
        point_scale=10,
        four_of_a_kind="x2",
        low_straight=1500,
        high_straight=1500,
        own_scores=ANY_FIVE_WIN,
    ),
    "kostky": replace(_DOUBLING, three_pairs=1000, minimum_bank=400, bank_dice_left=2),
    "tavern": replace(_DOUBLING, low_straight=500, high_straight=750, target=4000),
}
PRESETS = {
    "classic": Rules(),
    "family": Rules(opening=500, minimum_bank=0, zilch_penalty=0),
    "farkle": _FARKLE,
    "boxed": _BOXED,
    "zilch": Rules(three_pairs=1500, four_and_pair=True, no_score=500, opening=0),
    "ten_rounds": replace(_BOXED, rounds=10, opening=0, ties="shared"),
    **REGIONAL_PRESETS,
}


def read_rules(stated: object) -> Rules:
    """Read a game file's `rules` object: a preset, plus any settings."""
    if not isinstance(stated, dict):
        raise Unreadable(text("The rules must be an object of settings."))
    settings = dict(stated)
    preset = settings.pop("preset", "classic")
    if not isinstance(preset, str) or preset.lower() not in PRESETS:
        reason = text(
            "There are no rules called {name}. Use one of these: {choices}.",
            name=quoted(preset),
            choices=", ".join(PRESETS),
        )
        raise Unreadable(reason)
    for name in settings:
        if name not in SETTINGS:
            raise Unreadable(text("There’s no setting called {name}.", name=quoted(name)))
    return replace(PRESETS[preset.lower()], **settings)


def differing(rules: Rules, other: Rules) -> dict[str, Value]:
    """Return the settings in which `rules` differ from `other`, with their values in `rules`."""
    values = {name: getattr(rules, name) for name in SETTINGS}
    return {name: value for name, value in values.items() if value != getattr(other, name)}


def nearest_preset(rules: Rules) -> tuple[str, dict[str, Value]]:
    """Return the preset that differs least from `rules`, and the settings that differ.

    A regional preset has to be more than twice as near as the others. Otherwise a family's own
    rules could be named after a game that they have never heard of.
    """
    differences = ((name, differing(rules, preset)) for name, preset in PRESETS.items())
    return min(differences, key=lambda one: len(one[1]) * (2 if one[0] in REGIONAL_PRESETS else 1))


@lru_cache(maxsize=256)  # called for every entry
def rules_code(rules: Rules) -> str:
    """Write rules as one word, for links and spreadsheet cells: `classic,target:5000`."""
    preset, changed = nearest_preset(rules)
    words = (f"{name}:{SETTINGS[name].kind.write(value)}" for name, value in changed.items())
    return ",".join([preset, *words])


def read_rules_code(code: str) -> Rules:
    preset, *changes = code.strip().split(",")
    stated: dict[str, object] = {"preset": preset}
    for change in changes:
        name, _, value = change.partition(":")
        # A link that lost its escaping turns the plus of "+250" into a space.
        stated[name] = name in SETTINGS and SETTINGS[name].kind.read(re.sub("^ ", "+", value))
    return read_rules(stated)
