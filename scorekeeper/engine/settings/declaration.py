"""What is declared of a setting."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import Any, Final, Literal

from scorekeeper.engine.dice import MAX_DICE, Dice
from scorekeeper.engine.settings.kinds import Kind, Value
from scorekeeper.engine.wording import Text, text

# A test on a whole `Settings`. That class is built from these declarations, so it cannot be named.
Condition = Callable[[Any], object]
YES_NO = (True, False)
MODELLED: Final = "modelled"  # the odds take the setting fully into account


class Group(Enum):
    WINNING = auto()
    BANKING = auto()
    ZILCHES = auto()
    OF_A_KIND = auto()
    STRAIGHTS = auto()
    TWISTS = auto()
    OWN = auto()


@dataclass(frozen=True, slots=True)
class Says:
    """What the rulebook says of a value. Each sentence may hold `{points}` and `{target}`."""

    sentence: Text | None = None
    rulings: tuple[Text, ...] = ()
    label: Text | None = None  # of a value that is a word


@dataclass(frozen=True, slots=True)
class Inapplicable:
    """When a setting can never apply, and why."""

    when: Condition
    why: Text


@dataclass(frozen=True, slots=True)
class LeftOut:
    """When the odds do not model a setting, and what to call it in the warning to players."""

    when: Condition
    name: Text


@dataclass(frozen=True, slots=True)
class Setting:
    label: Text
    group: Group
    kind: Kind
    usual: tuple[Value, ...]
    odds: Literal["modelled"] | LeftOut
    on: Says = Says()  # any value but 0, false and those in `by_value`
    by_value: Mapping[Value, Says] = field(default_factory=dict)
    example: Dice = ""  # a setting that scores is told in the rulebook by what this is worth
    hint: Text | None = None
    known_as: Text | None = None  # what people search for
    moot: tuple[Inapplicable, ...] = ()
    proposes: Mapping[Value, Mapping[str, Value]] = field(default_factory=dict)

    def says(self, value: Value) -> Says:
        return self.by_value.get(value) or (self.on if value else Says())

    def why_moot(self, settings: object) -> Text | None:
        return next((moot.why for moot in self.moot if moot.when(settings)), None)


def setting(default: Value, declared: Setting) -> Any:
    return field(default=default, metadata={"is": declared})


NEEDS_SIX_DICE = Inapplicable(lambda rules: rules.dice < MAX_DICE, text("It needs six dice."))
