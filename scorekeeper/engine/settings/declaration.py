"""The parts of a setting's declaration."""

from collections.abc import Callable, Mapping
from dataclasses import KW_ONLY, dataclass, field
from enum import Enum, auto
from typing import Any, Final, Literal

from scorekeeper.engine.dice import MAX_DICE, Dice
from scorekeeper.engine.settings.kinds import Kind, Value
from scorekeeper.engine.wording import Text, text

# A test on a whole `Settings`. That class is built from these declarations, so it cannot be named.
Condition = Callable[[Any], object]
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
class RulebookText:
    """The rulebook's text for a value. Each sentence may hold `{points}` and `{target}`."""

    sentence: Text | None = None
    rulings: tuple[Text, ...] = ()
    label: Text | None = None  # shown instead of the value itself
    brief: Text | None = None  # for a summary, instead of the setting's label and its value


@dataclass(frozen=True, slots=True)
class Inapplicable:
    """When other settings leave a setting without effect, and the explanation to show."""

    when: Condition
    why: Text


@dataclass(frozen=True, slots=True)
class LeftOut:
    """When the odds do not model a setting, and what to call it in the warning to players."""

    when: Condition
    name: Text


@dataclass(frozen=True, slots=True)
class Setting:
    """One setting's declaration. By default its values are yes and no.

    `odds` has no default, so that whoever adds a setting must say whether the odds model it.
    """

    default: Value
    label: Text
    group: Group
    kind: Kind = field(default_factory=Kind)
    usual: tuple[Value, ...] = (True, False)  # the values that the form offers as buttons
    _: KW_ONLY
    odds: Literal["modelled"] | LeftOut
    on: RulebookText = RulebookText()
    off: RulebookText = RulebookText()  # for 0 and false
    by_value: Mapping[Value, RulebookText] = field(default_factory=dict)  # overrides those two
    example: Dice = ""  # for a scoring setting, the dice that the rulebook shows
    hint: Text | None = None
    known_as: Text | None = None  # other names, for the form's search box
    inapplicable: tuple[Inapplicable, ...] = ()
    # Other settings that the form changes when this one is given a value.
    proposes: Mapping[Value, Mapping[str, Value]] = field(default_factory=dict)
    # The fields whose words are different where people see a tenth of the points.
    in_tenths: Mapping[str, Any] = field(default_factory=dict)

    def rulebook_text(self, value: Value) -> RulebookText:
        return self.by_value.get(value) or (self.on if value else self.off)

    def why_inapplicable(self, settings: object) -> Text | None:
        return next((case.why for case in self.inapplicable if case.when(settings)), None)

    def as_field(self) -> Any:
        """Make the dataclass field for this setting, with the declaration in its metadata."""
        return field(default=self.default, metadata={"setting": self})


NEEDS_SIX_DICE = Inapplicable(
    lambda rules: rules.dice < MAX_DICE, text("You need six dice for that.")
)
