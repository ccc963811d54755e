"""The settings that decide what dice are worth."""

from dataclasses import dataclass

from scorekeeper.engine.settings.declaration import (
    MODELLED,
    NEEDS_SIX_DICE,
    YES_NO,
    Group,
    Inapplicable,
    LeftOut,
    Says,
    Setting,
    setting,
)
from scorekeeper.engine.settings.kinds import (
    PLUS,
    TIMES,
    WIN,
    Combinations,
    Kind,
    OwnScores,
    Points,
)
from scorekeeper.engine.wording import text

_MULTIPLE = Points(forms=(TIMES, PLUS))
_DIFFERENT_FACES = Says(
    rulings=(text("The pairs and triplets in a combination must show different faces."),)
)


@dataclass(frozen=True, slots=True)
class KeepSettings:
    dice: int = setting(
        6,
        Setting(
            text("Number of dice"),
            Group.TWISTS,
            Kind(),
            (5, 6),
            odds=MODELLED,
            known_as=text("five dice, Greed, 5000"),
        ),
    )
    three_ones: int = setting(
        1000,
        Setting(
            text("Three 1s"),
            Group.OF_A_KIND,
            Points(least=50),
            (300, 1000),
            odds=MODELLED,
            example="111",
            known_as=text("three ones, aces, triple"),
        ),
    )
    four_of_a_kind: int | str = setting(
        "x2",
        Setting(
            text("Four of a kind"),
            Group.OF_A_KIND,
            _MULTIPLE,
            (0, "x2", "x4", "+100", "+1000", 1000),
            odds=MODELLED,
            by_value={
                0: Says(
                    rulings=(text("Four of a kind is nothing special: it is three, and one over."),)
                )
            },
            example="4444",
            hint=text("×2 is twice that face's three of a kind; +100 comes on top of it."),
            known_as=text("doubling, extra die, Greed"),
        ),
    )
    five_of_a_kind: int | str = setting(
        "x4",
        Setting(
            text("Five of a kind"),
            Group.OF_A_KIND,
            _MULTIPLE,
            (0, "x3", "x4", "x6", "+200", "+2000", 2000),
            odds=MODELLED,
            example="44444",
        ),
    )
    six_of_a_kind: int | str = setting(
        "x8",
        Setting(
            text("Six of a kind"),
            Group.OF_A_KIND,
            _MULTIPLE,
            (0, "x4", "x8", "+300", "+3000", 3000),
            odds=MODELLED,
            example="444444",
            moot=(NEEDS_SIX_DICE,),
        ),
    )
    six_ones: int | str = setting(
        0,
        Setting(
            text("Six 1s"),
            Group.OF_A_KIND,
            Points(),
            (0, 5000, WIN),
            odds=LeftOut(lambda rules: rules.six_ones == WIN, text("instant wins")),
            by_value={WIN: Says(label=text("Wins at once"))},
            example="111111",
            known_as=text("six ones, instant win"),
            moot=(
                NEEDS_SIX_DICE,
                Inapplicable(
                    lambda rules: "111111" in dict(rules.own_scores),
                    text("A score of your own replaces it."),
                ),
            ),
        ),
    )
    straight: int = setting(
        1500,
        Setting(
            text("Straight"),
            Group.STRAIGHTS,
            Points(),
            (0, 1200, 1500, 2000, 2500, 3000),
            odds=MODELLED,
            example="123456",
            known_as=text("run, sequence, ladder"),
            moot=(NEEDS_SIX_DICE,),
        ),
    )
    low_straight: int = setting(
        0,
        Setting(
            text("Low straight"),
            Group.STRAIGHTS,
            Points(),
            (0, 500, 1500),
            odds=MODELLED,
            example="12345",
            known_as=text("small straight, short run"),
        ),
    )
    high_straight: int = setting(
        0,
        Setting(
            text("High straight"),
            Group.STRAIGHTS,
            Points(),
            (0, 750, 1500),
            odds=MODELLED,
            example="23456",
            known_as=text("large straight, short run"),
        ),
    )
    three_pairs: int = setting(
        1000,
        Setting(
            text("Three pairs"),
            Group.STRAIGHTS,
            Points(),
            (0, 500, 600, 750, 1000, 1500),
            odds=MODELLED,
            on=_DIFFERENT_FACES,
            example="223366",
            moot=(NEEDS_SIX_DICE,),
        ),
    )
    four_and_pair: int | bool = setting(
        False,
        Setting(
            text("Four and a pair"),
            Group.STRAIGHTS,
            Points(),
            (False, True, 1500),
            odds=MODELLED,
            on=_DIFFERENT_FACES,
            by_value={False: Says(label=text("Off")), True: Says(label=text("As three pairs"))},
            example="444466",
            moot=(
                NEEDS_SIX_DICE,
                Inapplicable(
                    lambda rules: rules.four_and_pair is True and not rules.three_pairs,
                    text("Three pairs score nothing."),
                ),
            ),
        ),
    )
    two_triplets: int = setting(
        0,
        Setting(
            text("Two triplets"),
            Group.STRAIGHTS,
            Points(),
            (0, 1500, 2500),
            odds=MODELLED,
            on=_DIFFERENT_FACES,
            example="222666",
            moot=(NEEDS_SIX_DICE,),
        ),
    )
    full_house: int | str = setting(
        0,
        Setting(
            text("Full house"),
            Group.STRAIGHTS,
            Points(forms=(PLUS,)),
            (0, "+250", 1500),
            odds=MODELLED,
            on=_DIFFERENT_FACES,
            example="33366",
            hint=text("+250 comes on top of the three of a kind."),
        ),
    )
    no_score: int = setting(
        0,
        Setting(
            text("Nothing scores"),
            Group.STRAIGHTS,
            Points(),
            (0, 500),
            odds=MODELLED,
            example="223466",
            hint=text("Points for a throw of all the dice that would be a zilch."),
        ),
    )
    own_scores: OwnScores = setting(
        (),
        Setting(
            text("Own scores"),
            Group.OWN,
            Combinations(),
            ((),),
            odds=LeftOut(
                lambda rules: WIN in dict(rules.own_scores).values(), text("instant wins")
            ),
            known_as=text("custom combination, five 1s win, any five alike win, instant win"),
        ),
    )
    keep_all: bool = setting(
        False,
        Setting(
            text("Every scoring die must be kept"),
            Group.TWISTS,
            Kind(),
            YES_NO,
            odds=MODELLED,
            on=Says(text("Every die that scores must be kept.")),
            by_value={
                False: Says(
                    rulings=(
                        text(
                            "You may leave scoring dice on the table, but never keep a die that "
                            "does not score."
                        ),
                    )
                )
            },
            known_as=text("keep all, forced keep, set aside"),
        ),
    )
