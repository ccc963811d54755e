"""The settings that decide what a turn may bank, and what it can cost."""

from dataclasses import dataclass

from scorekeeper.engine.settings.declaration import (
    MODELLED,
    Group,
    Inapplicable,
    LeftOut,
    RulebookText,
    Setting,
)
from scorekeeper.engine.settings.keeps import KeepSettings
from scorekeeper.engine.settings.kinds import Points
from scorekeeper.engine.wording import text

LAST_BANK, ALL = "last_bank", "all"
_THE_LAST_BANK, _EVERYTHING = text("The last bank"), text("Everything")
_THE_COUNT = text("The zilch count restarts after a penalty or a bank; a skipped turn leaves it.")
_ONCE = text("A bank is cancelled only once: the next time, the one before it goes.")
_THE_BONUS = text(
    "The high-stakes bonus joins the turn's points, so a zilch loses it. There is no offer after "
    "a zilch, hot dice, a skip or a typed total."
)
_WHO_IS_BUMPED = text(
    "Only a bank bumps, and it hits everyone on that total. Nobody is bumped on 0 or less, or at "
    "a target that ends the game."
)


@dataclass(frozen=True, slots=True)
class TurnSettings(KeepSettings):
    opening: int = Setting(
        1000,
        text("Points to enter"),
        Group.BANKING,
        Points(),
        (0, 350, 400, 500, 600, 1000),
        odds=MODELLED,
        on=RulebookText(
            text("To enter the game, bank at least {points} in one turn."),
            (text("Exactly the points to enter are enough. Once in, you stay in."),),
        ),
        hint=text("Needed in one turn before anything counts."),
        known_as=text("entry rule, opening, getting on the board, threshold, Greed"),
    ).as_field()
    minimum_bank: int = Setting(
        300,
        text("Smallest bank"),
        Group.BANKING,
        Points(),
        (0, 300, 350),
        odds=MODELLED,
        on=RulebookText(text("A bank is at least {points}. Below that, throw on.")),
        known_as=text("minimum, least to stop"),
    ).as_field()
    bank_step: int = Setting(
        50,
        text("A bank may end in 50"),
        Group.BANKING,
        usual=(50, 100),
        odds=MODELLED,
        by_value={
            50: RulebookText(label=text("Yes")),
            100: RulebookText(
                text("No bank may end in 50. On such points, throw on."), (), text("No")
            ),
        },
        known_as=text("round hundreds, no fifties, multiple of 100"),
    ).as_field()
    zilch_penalty: int | str = Setting(
        500,
        text("Penalty for three zilches in a row"),
        Group.ZILCHES,
        Points(),
        (0, 500, 1000, LAST_BANK, ALL),
        odds=LeftOut(lambda rules: isinstance(rules.zilch_penalty, str), text("cancelled banks")),
        on=RulebookText(text("Three zilches in a row cost {points}."), (_THE_COUNT,)),
        by_value={
            LAST_BANK: RulebookText(
                text("A third zilch in a row cancels your last bank."),
                (_THE_COUNT, _ONCE),
                _THE_LAST_BANK,
            ),
            ALL: RulebookText(
                text("A third zilch in a row takes your total back to 0."),
                (_THE_COUNT,),
                _EVERYTHING,
            ),
        },
        known_as=text("three farkles, zonks, busts, strikes, barre, crosses"),
    ).as_field()
    blank_penalty: int = Setting(
        0,
        text("Penalty for nothing on the first throw"),
        Group.ZILCHES,
        Points(),
        (0, 500, 1000),
        odds=MODELLED,
        on=RulebookText(
            text("A zilch on a turn's first throw, with all the dice, costs {points}."),
            (text("A zilch on the first throw also counts toward three in a row."),),
        ),
        known_as=text("blank throw, train wreck, first roll"),
        inapplicable=(
            Inapplicable(
                lambda rules: rules.no_score and not rules.toxic_twos,
                text("A throw of all the dice always scores here."),
            ),
        ),
    ).as_field()
    penalty_before_opening: bool = Setting(
        True,
        text("Penalties before entering"),
        Group.ZILCHES,
        odds=MODELLED,
        on=RulebookText(rulings=(text("Penalties hold even before you have entered."),)),
        off=RulebookText(text("Until you have entered, zilches cost nothing and do not count.")),
        inapplicable=(
            Inapplicable(lambda rules: not rules.opening, text("Everyone is in from the start.")),
            Inapplicable(
                lambda rules: not (rules.zilch_penalty or rules.blank_penalty),
                text("There is no penalty."),
            ),
        ),
    ).as_field()
    negative_totals: bool = Setting(
        True,
        text("A total can go below 0"),
        Group.ZILCHES,
        odds=MODELLED,
        on=RulebookText(rulings=(text("A loss can take a total below 0."),)),
        off=RulebookText(rulings=(text("No loss takes a total below 0."),)),
        known_as=text("negative, minus"),
    ).as_field()
    must_roll_hot_dice: bool = Setting(
        False,
        text("Hot dice must be thrown"),
        Group.BANKING,
        odds=MODELLED,
        on=RulebookText(text("Kept every die? That is hot dice: you must throw them all again.")),
        off=RulebookText(
            text("Kept every die? That is hot dice: you may throw them all again, or bank.")
        ),
        hint=text("No banking straight after every die has scored."),
        known_as=text("confirm, rollover, full hand"),
    ).as_field()
    toxic_twos: bool = Setting(
        False,
        text("Toxic twos"),
        Group.TWISTS,
        odds=MODELLED,
        on=RulebookText(
            text("Four or more 2s in one throw are a zilch, whatever else it holds."),
            (text("Toxic twos are counted in one throw, not over the turn."),),
        ),
        example="2222",
        hint=text("Four or more 2s in one throw are a zilch."),
    ).as_field()
    high_stakes: int | str = Setting(
        0,
        text("High stakes"),
        Group.TWISTS,
        Points(),
        (0, 1000, "inherit"),
        odds=LeftOut(lambda rules: rules.high_stakes, text("high stakes")),
        on=RulebookText(
            text(
                "After a bank, the next player may start with just the dice left over. "
                "If those score, the bonus is {points}."
            ),
            (_THE_BONUS,),
        ),
        by_value={
            "inherit": RulebookText(
                text(
                    "After a bank, the next player may start with just the dice left over. "
                    "If those score, the bonus is the points just banked."
                ),
                (_THE_BONUS,),
                text("The points just banked"),
            )
        },
        hint=text("A bonus for scoring with just the dice that the last player left."),
        known_as=text("piggyback, piggybacking, Amish, inherit, take over the dice"),
    ).as_field()
    bump: bool | str = Setting(
        False,
        text("Landing on a rival's total costs them"),
        Group.TWISTS,
        usual=(False, LAST_BANK, ALL),
        odds=LeftOut(lambda rules: rules.bump, text("bumps")),
        off=RulebookText(label=text("Nothing")),
        by_value={
            LAST_BANK: RulebookText(
                text("Bank your way onto a rival's total, and their last bank is cancelled."),
                (_WHO_IS_BUMPED, _ONCE),
                _THE_LAST_BANK,
            ),
            ALL: RulebookText(
                text("Bank your way onto a rival's total, and they go back to 0."),
                (_WHO_IS_BUMPED,),
                _EVERYTHING,
            ),
        },
        known_as=text("bump, knock out, send back, same score, barre"),
    ).as_field()
