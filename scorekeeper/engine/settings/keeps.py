"""The settings that decide what dice are worth."""

from dataclasses import dataclass

from scorekeeper.engine.dice import FACES
from scorekeeper.engine.settings.declaration import (
    MODELLED,
    NEEDS_SIX_DICE,
    Group,
    Inapplicable,
    LeftOut,
    RulebookText,
    Setting,
)
from scorekeeper.engine.settings.kinds import PLUS, TIMES, WIN, Combinations, OwnScores, Points
from scorekeeper.engine.wording import text

POINT_SCALES = (1, 10)
_MULTIPLE = Points(forms=(TIMES, PLUS))
_NOTHING_EXTRA = text("Nothing extra")
_DIFFERENT_FACES = RulebookText(
    rulings=(text("Each pair or triplet in a combination must be a different number."),)
)


@dataclass(frozen=True, slots=True)
class KeepSettings:
    dice: int = Setting(
        6,
        text("Number of dice"),
        Group.TWISTS,
        usual=(5, 6),
        odds=MODELLED,
        on=RulebookText(brief=text("{points} dice")),
        known_as=text("five dice, six dice, how many dice, Greed, 5000"),
    ).as_field()
    point_scale: int = Setting(
        1,
        text("What a 1 is worth"),
        Group.TWISTS,
        usual=POINT_SCALES,
        odds=MODELLED,
        by_value={
            1: RulebookText(label=text("100 points")),
            10: RulebookText(label=text("10 points"), brief=text("A 1 is worth 10")),
        },
        hint=text("With 10, every other score and the target lose a zero too."),
        known_as=text("small points, tenths, divide by ten, drop a zero, play to 1000, Polish"),
    ).as_field()
    three_ones: int = Setting(
        1000,
        text("Three 1s"),
        Group.OF_A_KIND,
        Points(minimum=50),
        (300, 1000),
        odds=MODELLED,
        example="111",
        known_as=text("three ones, aces, triple, three of a kind"),
    ).as_field()
    four_of_a_kind: int | str = Setting(
        "x2",
        text("Four of a kind"),
        Group.OF_A_KIND,
        _MULTIPLE,
        (0, "x2", "x4", "+100", "+1000", 1000),
        odds=MODELLED,
        off=RulebookText(
            rulings=(
                text("Four of a kind gets nothing extra: it’s three of a kind and a spare die."),
            ),
            label=_NOTHING_EXTRA,
        ),
        example="4444",
        hint=text("×2 doubles what three of them score. +100 adds 100 to it."),
        in_tenths={"hint": text("×2 doubles what three of them score. +10 adds 10 to it.")},
        known_as=text("double, doubling, extra die, four the same, quads, Greed"),
    ).as_field()
    five_of_a_kind: int | str = Setting(
        "x4",
        text("Five of a kind"),
        Group.OF_A_KIND,
        _MULTIPLE,
        (0, "x3", "x4", "x6", "+200", "+2000", 2000),
        odds=MODELLED,
        off=RulebookText(label=_NOTHING_EXTRA),
        example="44444",
        inapplicable=(
            Inapplicable(
                lambda rules: all(face * 5 in dict(rules.own_scores) for face in FACES),
                text("You have your own score for that."),
            ),
        ),
    ).as_field()
    six_of_a_kind: int | str = Setting(
        "x8",
        text("Six of a kind"),
        Group.OF_A_KIND,
        _MULTIPLE,
        (0, "x4", "x8", "+300", "+3000", 3000),
        odds=MODELLED,
        off=RulebookText(label=_NOTHING_EXTRA),
        example="444444",
        inapplicable=(NEEDS_SIX_DICE,),
    ).as_field()
    six_ones: int | str = Setting(
        0,
        text("Six 1s"),
        Group.OF_A_KIND,
        Points(),
        (0, 5000, WIN),
        odds=LeftOut(lambda rules: rules.six_ones == WIN, text("instant wins")),
        by_value={WIN: RulebookText(label=text("Wins the game"))},
        example="111111",
        known_as=text("six ones, instant win"),
        inapplicable=(
            NEEDS_SIX_DICE,
            Inapplicable(
                lambda rules: "111111" in dict(rules.own_scores),
                text("You have your own score for that."),
            ),
        ),
    ).as_field()
    straight: int = Setting(
        1500,
        text("Straight"),
        Group.STRAIGHTS,
        Points(),
        (0, 1200, 1500, 2000, 2500, 3000),
        odds=MODELLED,
        example="123456",
        known_as=text("run, sequence, ladder, 1 to 6, one of each"),
        inapplicable=(NEEDS_SIX_DICE,),
    ).as_field()
    low_straight: int = Setting(
        0,
        text("Low straight"),
        Group.STRAIGHTS,
        Points(),
        (0, 500, 1500),
        odds=MODELLED,
        example="12345",
        known_as=text("small straight, short run"),
    ).as_field()
    high_straight: int = Setting(
        0,
        text("High straight"),
        Group.STRAIGHTS,
        Points(),
        (0, 750, 1500),
        odds=MODELLED,
        example="23456",
        known_as=text("large straight, short run"),
    ).as_field()
    three_pairs: int = Setting(
        1000,
        text("Three pairs"),
        Group.STRAIGHTS,
        Points(),
        (0, 500, 600, 750, 1000, 1500),
        odds=MODELLED,
        on=_DIFFERENT_FACES,
        example="223366",
        inapplicable=(NEEDS_SIX_DICE,),
    ).as_field()
    four_and_pair: int | bool = Setting(
        False,
        text("Four and a pair"),
        Group.STRAIGHTS,
        Points(),
        (False, True, 1500),
        odds=MODELLED,
        on=_DIFFERENT_FACES,
        off=RulebookText(label=text("Off")),
        by_value={True: RulebookText(label=text("Same as three pairs"))},
        example="444466",
        inapplicable=(
            NEEDS_SIX_DICE,
            Inapplicable(
                lambda rules: rules.four_and_pair is True and not rules.three_pairs,
                text("Three pairs don’t score in this game."),
            ),
        ),
    ).as_field()
    two_triplets: int = Setting(
        0,
        text("Two triplets"),
        Group.STRAIGHTS,
        Points(),
        (0, 1500, 2500),
        odds=MODELLED,
        on=_DIFFERENT_FACES,
        example="222666",
        inapplicable=(NEEDS_SIX_DICE,),
    ).as_field()
    full_house: int | str = Setting(
        0,
        text("Full house"),
        Group.STRAIGHTS,
        Points(forms=(PLUS,)),
        (0, "+250", 1500),
        odds=MODELLED,
        on=_DIFFERENT_FACES,
        example="33366",
        hint=text("+250 adds 250 to what the three of a kind scores."),
        in_tenths={"hint": text("+25 adds 25 to what the three of a kind scores.")},
    ).as_field()
    no_score: int = Setting(
        0,
        text("No scoring dice"),
        Group.STRAIGHTS,
        Points(),
        (0, 500),
        odds=MODELLED,
        example="223466",
        known_as=text("nothing scores, no score, blank throw, consolation"),
        hint=text(
            "You throw all the dice and none of them score. You get this instead of a zilch."
        ),
    ).as_field()
    own_scores: OwnScores = Setting(  # noqa: RUF009 (it makes a field)
        (),
        text("Your own scores"),
        Group.OWN,
        Combinations(),
        ((),),
        odds=LeftOut(lambda rules: WIN in dict(rules.own_scores).values(), text("instant wins")),
        known_as=text(
            "custom combination, special, made up, five 1s win, any five of a kind wins, "
            "instant win"
        ),
    ).as_field()
    keep_all: bool = Setting(
        False,
        text("Keep every die that scores"),
        Group.TWISTS,
        odds=MODELLED,
        on=RulebookText(text("You have to keep every die that scores.")),
        off=RulebookText(
            rulings=(
                text(
                    "You don’t have to keep every die that scores, but you can never keep one that "
                    "doesn’t."
                ),
            )
        ),
        known_as=text("keep all, forced keep, set aside"),
    ).as_field()

    def scaled(self, points: int) -> int:
        """Return points as the table sees and types them. The engine's own are all full-size."""
        return points // self.point_scale
