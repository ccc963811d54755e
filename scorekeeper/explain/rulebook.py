"""The rules of one game, written out from its settings, for the rules page and the PDF."""

from collections.abc import Iterator
from dataclasses import dataclass

from ..engine.dice import FACES, Dice
from ..engine.rules import MULTIPLES, Ending, Rules
from ..engine.scoring import SIX_ONES, scoring
from ..engine.wording import Text, number, text
from .settings import BY_NAME, value_label


@dataclass(frozen=True, slots=True)
class ScoringRow:
    dice: Dice
    name: Text
    points: Text | str
    remark: Text | None = None


def scoring_rows(rules: Rules) -> Iterator[ScoringRow]:
    table = scoring(rules)
    points = {(part.kind, part.dice): part.points for part in table.combinations}
    for face in "15":
        yield ScoringRow(face, text("Each {face}", face=face), number(points["single", face]))
    for face in FACES:
        three = number(points["three_of_a_kind", face * 3])
        yield ScoringRow(face * 3, text("Three {face}s", face=face), three)
    for name, setting in BY_NAME.items():
        value, dice = getattr(rules, name), setting.example
        remark = None
        if name == "six_ones" and value == "win" and rules.dice == len(SIX_ONES):
            yield ScoringRow(dice, setting.label, value_label(value))
        elif name == "no_score" and value:
            yield ScoringRow(dice[: rules.dice], setting.label, number(value), setting.hint)
        elif (name, dice) in points:
            if name in MULTIPLES and isinstance(value, str):
                remark = text("{times} the three of a kind", times=value_label(value))
            elif isinstance(value, str):
                remark = text("the three of a kind {extra}", extra=value)
            yield from _as_scored(rules, dice, setting.label, points[name, dice], remark)


def _as_scored(
    rules: Rules, dice: Dice, name: Text, stated: int, remark: Text | None
) -> Iterator[ScoringRow]:
    """Other combinations may make more of the same dice, and then that is what they score."""
    if keep := scoring(rules).keep(dice, dice):
        if keep.points != stated:
            remark = text(
                "{points} by itself, but these make {more}", points=stated, more=keep.breakdown
            )
        yield ScoringRow(dice, name, number(keep.points), remark)


def how_to_play(rules: Rules) -> Iterator[Text]:
    yield text("Take turns. Start by throwing all {count} dice.", count=rules.dice)
    yield text(
        "Keep at least one scoring die or combination. Then throw the rest for more, "
        "or bank the turn's points."
    )
    yield text("A throw where nothing scores is a zilch: the turn ends and its points are lost.")
    if rules.must_roll_hot_dice:
        yield text("Kept every die? That is hot dice: you must throw them all again.")
    else:
        yield text("Kept every die? That is hot dice: you may throw them all again, or bank.")
    if rules.opening:
        yield text("To enter the game, bank at least {points} in one turn.", points=rules.opening)
    if rules.minimum_bank:
        yield text("A bank is at least {points}. Below that, throw on.", points=rules.minimum_bank)
    if rules.zilch_penalty:
        yield text("Three zilches in a row cost {points}.", points=rules.zilch_penalty)
    if rules.toxic_twos:
        yield text("Four or more 2s in one throw are a zilch, whatever else it holds.")
    if rules.high_stakes:
        inherited = rules.high_stakes == "inherit"
        yield text(
            "After a bank, the next player may start with just the dice left over. "
            "If those score, the bonus is {bonus}.",
            bonus=text("the points just banked") if inherited else rules.high_stakes,
        )
    yield ending(rules)


def ending(rules: Rules) -> Text:
    target = rules.target
    match rules.ending:
        case Ending.ONE_MORE_TURN:
            return text(
                "When someone banks their way to {target}, every opponent gets one more turn. "
                "The highest total wins.",
                target=target,
            )
        case Ending.FINISH_ROUND:
            return text(
                "When someone banks their way to {target}, the round is played to its end. "
                "The highest total wins.",
                target=target,
            )
        case Ending.FIRST_TO_TARGET:
            return text("The first to bank their way to {target} wins.", target=target)
        case Ending.EXACT:
            return text(
                "Only exactly {target} wins. Going over ends the turn and loses its points.",
                target=target,
            )
        case Ending.WELFARE:
            return text(
                "Only exactly {target} wins. Going over gives the turn's points to the lowest "
                "opponent.",
                target=target,
            )


def rulings(rules: Rules) -> Iterator[Text]:
    """Answers to what tables argue about, where the settings make it matter."""
    yield text("Combinations count only within one throw. A 1, and then two more 1s, is 300.")
    yield text("You may leave scoring dice on the table, but never keep a die that does not score.")
    yield text("Kept dice are worth the most that they can be split into.")
    if rules.three_pairs or rules.two_triplets or rules.full_house:
        yield text("The pairs and triplets in a combination must show different faces.")
    if not rules.four_of_a_kind:
        yield text("Four of a kind is nothing special: a fourth 2, 3, 4 or 6 does not score.")
    if rules.opening:
        yield text("Exactly the points to enter are enough. Once in, you stay in.")
    if rules.zilch_penalty:
        yield text(
            "The zilch penalty holds even before you have entered. The count restarts after "
            "a penalty or a bank; a skipped turn leaves it."
        )
        if rules.negative_totals:
            yield text("The penalty can take a total below 0.")
        else:
            yield text("The penalty never takes a total below 0.")
    if rules.toxic_twos:
        yield text("Toxic twos are counted in one throw, not over the turn.")
    if rules.high_stakes:
        yield text(
            "The high-stakes bonus joins the turn's points, so a zilch loses it. There is no "
            "offer after a zilch, hot dice, a skip or a typed total."
        )
    if rules.exact:
        yield text(
            "A keep that lands on the target wins at once, and one that passes it ends the turn "
            "at once, whatever the smallest bank. Going over is not a zilch."
        )
    elif rules.ending.has_final_round:
        yield text(
            "The leader must be beaten: on equal totals, whoever got there first wins. "
            "Passing the leader starts no further round."
        )
    if rules.ending is Ending.WELFARE:
        yield text(
            "Among equally low opponents, the next one seated receives. A gift does not enter "
            "anyone. One that lands on the target wins; one that would pass it is lost."
        )
    yield text("Team-mates share a total and enter together; each counts their own zilches.")
