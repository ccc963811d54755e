"""The settings that decide what a turn may bank, and what it can cost."""

from dataclasses import dataclass

from scorekeeper.engine.dice import MAX_DICE
from scorekeeper.engine.settings.declaration import (
    MODELLED,
    Group,
    Inapplicable,
    LeftOut,
    RulebookText,
    Setting,
)
from scorekeeper.engine.settings.keeps import KeepSettings
from scorekeeper.engine.settings.kinds import Count, Pits, Points, Ranges
from scorekeeper.engine.wording import text

LAST_BANK, ALL = "last_bank", "all"
_THE_LAST_BANK, _EVERYTHING = text("The last points banked"), text("Everything")
_THE_COUNT = text(
    "Zilches are counted from 0 again after you bank or pay the penalty. Skipping a"
    " turn changes nothing."
)
_ONCE = text(
    "The same points can’t be cancelled twice. Next time, you lose the ones you banked before them."
)
_THE_BONUS = text(
    "The high-stakes bonus is part of your turn, so a zilch loses it too. There are"
    " no dice to take over after a zilch, hot dice, a skip or typed points."
)
_NOT_IF_TYPED = text("If you type a turn’s points, the app can’t check its dice.")
_WHO_IS_BUMPED = text(
    "You only bump by banking, and you bump everyone on that total. Nobody is "
    "bumped on 0 or less, or on a target that ends the game."
)


@dataclass(frozen=True, slots=True)
class TurnSettings(KeepSettings):
    opening: int = Setting(
        1000,
        text("Points to get on the board"),
        Group.BANKING,
        Points(),
        (0, 350, 400, 500, 600, 1000),
        odds=MODELLED,
        on=RulebookText(
            text(
                "The first time you bank, you need {points} in one turn. That gets you on the "
                "board."
            ),
            (text("Getting on the board takes {points} or more. Once you’re on, you stay on."),),
            brief=text("{points} to get on the board"),
        ),
        off=RulebookText(brief=text("Everyone starts on the board")),
        hint=text("You need this many in one turn before you can start scoring."),
        known_as=text(
            "get in, start, head start, enter, entry, opening, first score, threshold, Greed"
        ),
    ).as_field()
    minimum_bank: int = Setting(
        300,
        text("Points before you can stop"),
        Group.BANKING,
        Points(),
        (0, 300, 350),
        odds=MODELLED,
        on=RulebookText(
            text("You need {points} before you can stop."),
            brief=text("{points} before you can stop"),
        ),
        off=RulebookText(brief=text("Stop whenever you like")),
        known_as=text("minimum, smallest bank, least to stop, stick, save"),
    ).as_field()
    bank_step: int = Setting(
        50,
        text("You can bank points that end in 50"),
        Group.BANKING,
        usual=(50, 100),
        odds=MODELLED,
        by_value={
            50: RulebookText(label=text("Yes")),
            100: RulebookText(
                text("You can only bank whole hundreds. On 350 or 450, throw again."),
                (),
                text("No"),
                text("Bank whole hundreds only"),
            ),
        },
        known_as=text("round hundreds, whole hundreds, no fifties, multiple of 100, French"),
        in_tenths={
            "label": text("You can bank points that end in 5"),
            "by_value": {
                50: RulebookText(label=text("Yes")),
                100: RulebookText(
                    text("You can only bank whole tens. On 35 or 45, throw again."),
                    (),
                    text("No"),
                    text("Bank whole tens only"),
                ),
            },
        },
    ).as_field()
    confirm_sets: bool = Setting(
        False,
        text("You have to throw again after three of a kind"),
        Group.BANKING,
        odds=MODELLED,
        on=RulebookText(
            text("If you keep three or more of a kind, you have to throw again before you bank."),
            (_NOT_IF_TYPED,),
            brief=text("Throw again after three of a kind"),
        ),
        known_as=text("confirm a triple, confirm sets, must roll, Zehntausend, German"),
    ).as_field()
    bank_dice_left: int = Setting(
        0,
        text("Most dice left when you bank"),
        Group.BANKING,
        Count(MAX_DICE - 1),
        (0, 1, 2, 3),
        odds=MODELLED,
        on=RulebookText(
            text("You can only bank with {points} or fewer dice left."),
            (text("After hot dice, no dice count as left."), _NOT_IF_TYPED),
            brief=text("Dice left when you bank: {points} at most"),
        ),
        off=RulebookText(label=text("Any number")),
        hint=text("With more dice left than this, you have to throw again."),
        known_as=text("dice left, remaining dice, must roll, Kostky, Czech"),
    ).as_field()
    pits: Pits = Setting(  # noqa: RUF009 (it makes a field)
        (),
        text("Pits"),
        Group.BANKING,
        Ranges(),
        ((), ((2000, 3000),), ((2000, 3000), (6000, 7000))),
        odds=LeftOut(lambda rules: rules.pits, text("later pits")),
        on=RulebookText(
            text(
                "These totals are pits: {points}. In a pit, you can only bank a turn that gets you"
                " all the way to its end."
            ),
            (
                text(
                    "You’re in a pit on its first number, and out of it on its second. Losing"
                    " points can put you in one."
                ),
            ),
        ),
        off=RulebookText(label=text("Off")),
        hint=text("Between these totals, you can only bank a turn that gets you out."),
        known_as=text("hole, ditch, barrel, barrier, stuck, Tysiąc, Polish"),
    ).as_field()
    zilch_penalty: int | str = Setting(
        500,
        text("Penalty for three zilches in a row"),
        Group.ZILCHES,
        Points(),
        (0, 500, 1000, LAST_BANK, ALL),
        odds=LeftOut(lambda rules: isinstance(rules.zilch_penalty, str), text("cancelled points")),
        on=RulebookText(
            text("Three zilches in a row cost you {points}."),
            (_THE_COUNT,),
            brief=text("Three zilches cost {points}"),
        ),
        off=RulebookText(brief=text("No penalty for three zilches")),
        by_value={
            LAST_BANK: RulebookText(
                text("Three zilches in a row cancel the last points you banked."),
                (_THE_COUNT, _ONCE),
                _THE_LAST_BANK,
                text("Three zilches cancel your last bank"),
            ),
            ALL: RulebookText(
                text("Three zilches in a row send you back to 0."),
                (_THE_COUNT,),
                _EVERYTHING,
                text("Three zilches send you back to 0"),
            ),
        },
        known_as=text(
            "three farkles, zonks, busts, strikes, crosses, lose points, cancel, cross out,"
            " wipe out, back to zero, French, barre"
        ),
    ).as_field()
    blank_penalty: int = Setting(
        0,
        text("Penalty for a zilch on the first throw"),
        Group.ZILCHES,
        Points(),
        (0, 500, 1000),
        odds=MODELLED,
        on=RulebookText(
            text("A zilch on your first throw, with all the dice, costs you {points}."),
            (text("A zilch on the first throw also counts as one of three in a row."),),
            brief=text("A zilch on the first throw costs {points}"),
        ),
        known_as=text("blank throw, nothing, train wreck, first roll, lose points"),
        inapplicable=(
            Inapplicable(
                lambda rules: rules.no_score and not rules.toxic_twos,
                text("In this game, a throw of all the dice always scores."),
            ),
        ),
    ).as_field()
    penalty_before_opening: bool = Setting(
        True,
        text("Penalties before you’re on the board"),
        Group.ZILCHES,
        odds=MODELLED,
        on=RulebookText(rulings=(text("Penalties count even before you’re on the board."),)),
        off=RulebookText(
            text("Until you’re on the board, zilches don’t count against you."),
            brief=text("No penalties until you’re on the board"),
        ),
        inapplicable=(
            Inapplicable(
                lambda rules: not rules.opening, text("Everyone is on the board from the start.")
            ),
            Inapplicable(
                lambda rules: not (rules.zilch_penalty or rules.blank_penalty),
                text("You play without that penalty."),
            ),
        ),
    ).as_field()
    negative_totals: bool = Setting(
        True,
        text("A total can go below 0"),
        Group.ZILCHES,
        odds=MODELLED,
        on=RulebookText(rulings=(text("Your total can go below 0."),)),
        off=RulebookText(
            rulings=(text("Nobody’s total can go below 0."),), brief=text("Totals never go below 0")
        ),
        known_as=text("negative, minus, below zero"),
    ).as_field()
    must_roll_hot_dice: bool = Setting(
        False,
        text("You have to throw hot dice again"),
        Group.BANKING,
        odds=MODELLED,
        on=RulebookText(
            text(
                "If you have kept every die, that’s hot dice! You have to throw them all again,"
                " and your points keep adding up."
            )
        ),
        off=RulebookText(
            text(
                "If you have kept every die, that’s hot dice! You can bank, or throw them all "
                "again and keep adding up."
            )
        ),
        hint=text("When every die has scored, you can’t stop there."),
        known_as=text("confirm, must roll, rollover, full hand, all six score, French"),
    ).as_field()
    toxic_twos: bool = Setting(
        False,
        text("Toxic twos"),
        Group.TWISTS,
        odds=MODELLED,
        on=RulebookText(
            text("Four or more 2s in one throw are a zilch, even if other dice score."),
            (text("Toxic twos have to come in the same throw."),),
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
                "When someone banks, the next player can start with just the dice they left. If"
                " those score, there’s a bonus of {points}."
            ),
            (_THE_BONUS,),
        ),
        by_value={
            "inherit": RulebookText(
                text(
                    "When someone banks, the next player can start with just the dice they left. If"
                    " those score, the points just banked are the bonus."
                ),
                (_THE_BONUS,),
                text("The points just banked"),
            )
        },
        hint=text("Take over the dice that the last player left, and get a bonus if they score."),
        known_as=text(
            "piggyback, piggybacking, Amish, inherit, take over the dice, leftover dice, "
            "carry on, build on, steal, head start"
        ),
    ).as_field()
    stakes_need_opening: bool = Setting(
        False,
        text("High stakes only once you’re on the board"),
        Group.TWISTS,
        odds=MODELLED,
        on=RulebookText(rulings=(text("You can’t take high stakes until you’re on the board."),)),
        known_as=text("piggyback, take over the dice, get in first"),
        inapplicable=(
            Inapplicable(
                lambda rules: not rules.high_stakes, text("You play without high stakes.")
            ),
            Inapplicable(
                lambda rules: not rules.opening, text("Everyone is on the board from the start.")
            ),
        ),
    ).as_field()
    bump: bool | str = Setting(
        False,
        text("What someone loses if you land on their total"),
        Group.TWISTS,
        usual=(False, LAST_BANK, ALL),
        odds=LeftOut(lambda rules: rules.bump, text("bumps")),
        off=RulebookText(label=text("Nothing")),
        by_value={
            LAST_BANK: RulebookText(
                text(
                    "If you bank and land on someone else’s total, you bump them: the last points "
                    "they banked are cancelled."
                ),
                (_WHO_IS_BUMPED, _ONCE),
                _THE_LAST_BANK,
                text("Landing on someone cancels their last bank"),
            ),
            ALL: RulebookText(
                text("If you bank and land on someone else’s total, you bump them back to 0."),
                (_WHO_IS_BUMPED,),
                _EVERYTHING,
                text("Landing on someone sends them back to 0"),
            ),
        },
        known_as=text(
            "bump, knock out, send back, same score, cancel, cross out, wipe out, back to "
            "zero, French, barre"
        ),
    ).as_field()
    final_round_bump: bool = Setting(
        True,
        text("You can bump in the final round"),
        Group.TWISTS,
        odds=MODELLED,
        off=RulebookText(
            rulings=(text("Nobody is bumped in the final round."),),
            brief=text("No bumps in the final round"),
        ),
        known_as=text("bump, knock out, last round, safe"),
        inapplicable=(Inapplicable(lambda rules: not rules.bump, text("You play without bumps.")),),
    ).as_field()
