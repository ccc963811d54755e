"""Each setting's name in plain words, its dice example and its usual values."""

from dataclasses import dataclass

from ..engine.dice import Dice
from ..engine.rules import ENDINGS, PRESETS, SETTINGS, Ending, Rules, Value, nearest_preset
from ..engine.wording import Joined, Text, joined, number, text


@dataclass(frozen=True, slots=True)
class Setting:
    name: str
    label: Text
    usual: tuple[Value, ...]
    example: Dice = ""
    hint: Text | None = None

    @property
    def typable(self) -> bool:
        return self.name not in ("dice", "ending") and not isinstance(self.usual[0], bool)


_YES_NO = (True, False)
_TIMES = text("×2 is twice that face's three of a kind.")

GROUPS: tuple[tuple[Text, tuple[Setting, ...]], ...] = (
    (
        text("Winning"),
        (
            Setting("target", text("Target"), (5000, 10_000, 20_000)),
            Setting("ending", text("When someone gets there"), ENDINGS),
        ),
    ),
    (
        text("Banking and zilches"),
        (
            Setting(
                "opening",
                text("Points to enter"),
                (0, 350, 400, 500, 600, 1000),
                hint=text("Needed in one turn before anything counts."),
            ),
            Setting("minimum_bank", text("Smallest bank"), (0, 300, 350)),
            Setting("zilch_penalty", text("Penalty for three zilches in a row"), (0, 500, 1000)),
            Setting("negative_totals", text("A total can go below 0"), _YES_NO),
        ),
    ),
    (
        text("Dice of a kind"),
        (
            Setting("three_ones", text("Three 1s"), (300, 1000), "111"),
            Setting(
                "four_of_a_kind", text("Four of a kind"), (0, "x2", "x4", 1000), "4444", _TIMES
            ),
            Setting("five_of_a_kind", text("Five of a kind"), (0, "x3", "x4", "x6", 2000), "44444"),
            Setting("six_of_a_kind", text("Six of a kind"), (0, "x4", "x8", 3000), "444444"),
            Setting("six_ones", text("Six 1s"), (0, 5000, "win"), "111111"),
        ),
    ),
    (
        text("Straights and pairs"),
        (
            Setting("straight", text("Straight"), (0, 1200, 1500, 2000, 2500, 3000), "123456"),
            Setting("low_straight", text("Low straight"), (0, 500, 1500), "12345"),
            Setting("high_straight", text("High straight"), (0, 750, 1500), "23456"),
            Setting("three_pairs", text("Three pairs"), (0, 500, 600, 750, 1000, 1500), "223366"),
            Setting("four_and_pair", text("Four and a pair as three pairs"), _YES_NO, "444466"),
            Setting("two_triplets", text("Two triplets"), (0, 1500, 2500), "222666"),
            Setting(
                "full_house",
                text("Full house"),
                (0, "+250", 1500),
                "33366",
                text("+250 comes on top of the three of a kind."),
            ),
            Setting(
                "no_score",
                text("Nothing scores"),
                (0, 500),
                "223466",
                text("Points for a throw of all the dice that would be a zilch."),
            ),
        ),
    ),
    (
        text("Twists"),
        (
            Setting("dice", text("Number of dice"), (5, 6)),
            Setting(
                "must_roll_hot_dice",
                text("Hot dice must be thrown"),
                _YES_NO,
                hint=text("No banking straight after every die has scored."),
            ),
            Setting(
                "toxic_twos",
                text("Toxic twos"),
                _YES_NO,
                "2222",
                text("Four or more 2s in one throw are a zilch."),
            ),
            Setting(
                "high_stakes",
                text("High stakes"),
                (0, 1000, "inherit"),
                hint=text("A bonus for scoring with just the dice that the last player left."),
            ),
        ),
    ),
)
BY_NAME = {setting.name: setting for _, settings in GROUPS for setting in settings}

PRESET_TITLES: dict[str, Text | str] = {
    "classic": text("Classic"),
    "farkle": "Farkle",
    "boxed": text("Boxed"),
    "zilch": "Zilch",
}
_VALUE_WORDS = {
    "win": text("Wins at once"),
    "inherit": text("The points just banked"),
}


def _ending_label(ending: Ending) -> Text:
    match ending:
        case Ending.ONE_MORE_TURN:
            return text("Everyone else gets one more turn")
        case Ending.FINISH_ROUND:
            return text("The round is played to its end")
        case Ending.FIRST_TO_TARGET:
            return text("They win at once")
        case Ending.EXACT:
            return text("They must land on it exactly")
        case Ending.WELFARE:
            return text("Exactly; an overshoot goes to the lowest")


def value_label(value: Value) -> Text | str:
    if isinstance(value, bool):
        return text("Yes") if value else text("No")
    if isinstance(value, int):
        return number(value) if value else text("Off")
    if value in ENDINGS:
        return _ending_label(Ending(value))
    return _VALUE_WORDS.get(value) or value.replace("x", "×")


def stated(rules: Rules, setting: str) -> Text:
    value = value_label(getattr(rules, setting))
    return text("{setting}: {value}", setting=BY_NAME[setting].label, value=value)


def differences(rules: Rules, other: Rules) -> list[Text]:
    """How `rules` differ from `other`."""
    return [stated(rules, s) for s in SETTINGS if getattr(rules, s) != getattr(other, s)]


def title(rules: Rules) -> Text | str:
    preset, changed = nearest_preset(rules)
    if changed:
        return text("{preset} with house rules", preset=PRESET_TITLES[preset])
    return PRESET_TITLES[preset]


def in_full(rules: Rules) -> Joined:
    """The preset, and any departures from it."""
    preset = nearest_preset(rules)[0]
    return joined(", ", [PRESET_TITLES[preset], *differences(rules, PRESETS[preset])])


def summary(rules: Rules) -> Joined:
    """The rules in a line: a preset's character, or how house rules depart from theirs."""
    preset, changed = nearest_preset(rules)
    if changed:
        return joined(" · ", differences(rules, PRESETS[preset]))
    parts = [
        text("{points} to enter", points=rules.opening) if rules.opening else text("No entry rule")
    ]
    if rules.minimum_bank:
        parts.append(text("bank from {points}", points=rules.minimum_bank))
    if rules.no_score:
        parts.append(text("a blank throw scores {points}", points=rules.no_score))
    elif rules.zilch_penalty:
        parts.append(text("three zilches cost {points}", points=rules.zilch_penalty))
    elif rules.two_triplets:
        parts.append(text("three 1s {points}", points=rules.three_ones))
        parts.append(text("two triplets {points}", points=rules.two_triplets))
    else:
        parts.append(text("straight {points}", points=rules.straight))
    equal = rules.ending is Ending.FINISH_ROUND
    parts.append(text("the last round is played out") if equal else text("one last turn each"))
    return joined(" · ", parts)
