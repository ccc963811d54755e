"""The settings that decide how a game ends."""

from dataclasses import dataclass
from enum import StrEnum

from scorekeeper.engine.settings.declaration import (
    MODELLED,
    Group,
    Inapplicable,
    LeftOut,
    RulebookText,
    Setting,
)
from scorekeeper.engine.settings.kinds import Count, Points
from scorekeeper.engine.settings.turns import TurnSettings
from scorekeeper.engine.wording import text

MAX_ROUNDS = 200


class Ending(StrEnum):
    """How a game ends. Match on it without a default, so that mypy finds a missing case."""

    ONE_MORE_TURN = "one_more_turn"
    UNTIL_UNBEATEN = "until_unbeaten"
    FINISH_ROUND = "finish_round"
    FIRST_TO_TARGET = "first_to_target"
    EXACT = "exact"
    EXACT_ONE_MORE_TURN = "exact_one_more_turn"
    EXACT_FINISH_ROUND = "exact_finish_round"
    WELFARE = "welfare"

    @property
    def is_exact(self) -> bool:
        match self:
            case Ending.EXACT | Ending.WELFARE:
                return True
            case Ending.EXACT_ONE_MORE_TURN | Ending.EXACT_FINISH_ROUND:
                return True
            case Ending.ONE_MORE_TURN | Ending.UNTIL_UNBEATEN:
                return False
            case Ending.FINISH_ROUND | Ending.FIRST_TO_TARGET:
                return False

    @property
    def final_round(self) -> "FinalRound | None":
        """The kind of final round, or None if reaching the target wins at once."""
        match self:
            case Ending.ONE_MORE_TURN | Ending.UNTIL_UNBEATEN | Ending.EXACT_ONE_MORE_TURN:
                return FinalRound.OPPONENTS
            case Ending.FINISH_ROUND | Ending.EXACT_FINISH_ROUND:
                return FinalRound.LATER_SEATS
            case Ending.FIRST_TO_TARGET | Ending.EXACT | Ending.WELFARE:
                return None


class FinalRound(StrEnum):
    """Who throws in the final round."""

    OPPONENTS = "opponents"
    LATER_SEATS = "later_seats"


_NO_FURTHER_ROUND = text("Passing the leader in the final round starts no further round.")
_BY_ITSELF = text(
    "A keep that lands on the target or passes it ends the turn at once, whatever the smallest "
    "bank."
)
_LANDED = text("Whoever has landed on the target throws no more.")


def _in_words(ending: Ending) -> RulebookText:
    match ending:
        case Ending.ONE_MORE_TURN:
            return RulebookText(
                text(
                    "When someone banks their way to {target}, every opponent gets one more turn. "
                    "The highest total wins."
                ),
                (_NO_FURTHER_ROUND,),
                text("Everyone else gets one more turn"),
            )
        case Ending.UNTIL_UNBEATEN:
            return RulebookText(
                text(
                    "When someone banks their way to {target}, every opponent gets one more turn, "
                    "and so again whenever the leader is beaten. The highest total wins."
                ),
                (text("To draw level with the leader starts no further round."),),
                text("One more turn, again whenever the leader is beaten"),
            )
        case Ending.FINISH_ROUND:
            return RulebookText(
                text(
                    "When someone banks their way to {target}, the round is played to its end. "
                    "The highest total wins."
                ),
                (_NO_FURTHER_ROUND,),
                text("The round is played to its end"),
            )
        case Ending.FIRST_TO_TARGET:
            return RulebookText(
                text("The first to bank their way to {target} wins."), (), text("They win at once")
            )
        case Ending.EXACT:
            return RulebookText(
                text("Only exactly {target} wins. Going over ends the turn and loses its points."),
                (_BY_ITSELF,),
                text("They must land on it exactly"),
            )
        case Ending.EXACT_ONE_MORE_TURN:
            return RulebookText(
                text(
                    "When someone lands on exactly {target}, every opponent gets one more turn. "
                    "Going over ends the turn and loses its points."
                ),
                (_BY_ITSELF, _LANDED),
                text("Exactly; everyone else gets one more turn"),
            )
        case Ending.EXACT_FINISH_ROUND:
            return RulebookText(
                text(
                    "When someone lands on exactly {target}, the round is played to its end. "
                    "Going over ends the turn and loses its points."
                ),
                (_BY_ITSELF, _LANDED),
                text("Exactly; the round is played to its end"),
            )
        case Ending.WELFARE:
            gifts = text(
                "Among equally low opponents, the next one seated receives. A gift does not enter "
                "anyone. One that lands on the target wins; one that would pass it is lost."
            )
            return RulebookText(
                text(
                    "Only exactly {target} wins. Going over gives the turn's points to the lowest "
                    "opponent."
                ),
                (_BY_ITSELF, gifts),
                text("Exactly; an overshoot goes to the lowest"),
            )


_A_GAME_OF_ROUNDS = Inapplicable(lambda rules: rules.rounds, text("The rounds end this game."))


@dataclass(frozen=True, slots=True)
class Settings(TurnSettings):
    """All the settings, with `classic` as defaults. A new one must default to the old behaviour."""

    target: int = Setting(
        10_000,
        text("Target"),
        Group.WINNING,
        Points(minimum=50),
        (5000, 10_000, 20_000),
        odds=MODELLED,
        known_as=text("goal, points to win"),
        inapplicable=(_A_GAME_OF_ROUNDS,),
    ).as_field()
    ending: Ending = Setting(  # noqa: RUF009 (it makes a field)
        Ending.ONE_MORE_TURN,
        text("When someone gets there"),
        Group.WINNING,
        usual=tuple(Ending),
        odds=LeftOut(lambda rules: rules.exact and rules.ending is Ending.WELFARE, text("gifts")),
        by_value={ending: _in_words(ending) for ending in Ending},
        known_as=text("ending, final round, last chance, exact, welfare"),
        inapplicable=(_A_GAME_OF_ROUNDS,),
        # Propose shared ties, since otherwise nobody could catch the first side to land.
        proposes={e: {"ties": "shared"} for e in Ending if e.is_exact and e.final_round},
    ).as_field()
    overshoot_is_zilch: bool = Setting(
        False,
        text("Going over counts as a zilch"),
        Group.WINNING,
        odds=MODELLED,
        on=RulebookText(text("Going over counts toward three zilches in a row.")),
        off=RulebookText(rulings=(text("Going over is not a zilch."),)),
        known_as=text("overshoot, bust"),
        inapplicable=(
            Inapplicable(lambda rules: not rules.exact, text("The target is not exact.")),
            Inapplicable(lambda rules: not rules.zilch_penalty, text("There is no penalty.")),
        ),
    ).as_field()
    rounds: int = Setting(
        0,
        text("A fixed number of rounds"),
        Group.WINNING,
        Count(MAX_ROUNDS),
        (0, 6, 10),
        odds=MODELLED,
        on=RulebookText(
            text("The game ends after round {points}. The highest total wins."),
            (text("A latecomer gets the rounds that remain."),),
        ),
        known_as=text("ten rounds, tournament, party"),
    ).as_field()
    ties: str = Setting(
        "first",
        text("Equal totals at the end"),
        Group.WINNING,
        usual=("first", "last", "shared"),
        odds=MODELLED,
        by_value={
            "first": RulebookText(
                rulings=(text("On equal totals, whoever got there first wins."),),
                label=text("The first there wins"),
            ),
            "last": RulebookText(
                text("On equal totals, whoever got there last wins."),
                label=text("The last there wins"),
            ),
            "shared": RulebookText(
                text("Equal totals share the win."), label=text("They share the win")
            ),
        },
        known_as=text("tie, draw"),
    ).as_field()

    @property
    def exact(self) -> bool:
        return self.ending.is_exact and not self.rounds
