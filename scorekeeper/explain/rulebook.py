"""The rules of one game, written out from its settings, for the rules page and the PDF."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

from scorekeeper.engine.dice import FACES, Dice, throws_of, without
from scorekeeper.engine.rules import Rules
from scorekeeper.engine.scoring import SINGLES, Combination, Keep, scoring
from scorekeeper.engine.settings import SETTINGS, worded_for
from scorekeeper.engine.settings.declaration import Group, RulebookText
from scorekeeper.engine.wording import Joined, Text, joined, number, plural, text
from scorekeeper.explain.claims import score_of
from scorekeeper.explain.settings import filled_in, split_own_scores, value_label, worth_label


@dataclass(frozen=True, slots=True)
class Example:
    """A throw that shows a rule, the dice kept from it, and a caption. A zilch keeps none."""

    throw: Dice
    kept: Dice
    words: Text

    @property
    def left(self) -> Dice:
        return without(self.throw, self.kept)


@dataclass(frozen=True, slots=True)
class Rule:
    """A step in how to play. As a string it is its words."""

    title: Text
    words: Joined
    examples: tuple[Example, ...] = ()

    def __str__(self) -> str:
        return str(self.words)


@dataclass(frozen=True, slots=True)
class ScoringRow:
    dice: Dice
    name: Text
    points: Text | str
    remark: Text | None = None


def scoring_rows(rules: Rules) -> Iterator[ScoringRow]:
    scores, own = scoring(rules), dict(rules.own_scores)
    points = {part.dice: part.points for part in scores.combinations if part.kind != "single"}
    for face in FACES:
        if keep := scores.keep(face, face):
            yield _as_scored(rules, face, text("Each {face}", face=face), keep.points)
    for face in FACES:
        name = text("Three {face}s", face=face)
        yield _as_scored(rules, face * 3, name, points.get(face * 3, 0))
    for setting, declared in SETTINGS.items():
        if setting == "no_score" and rules.no_score and (blank := blank_throw(rules)):
            worth = number(rules.scaled(rules.no_score))
            yield ScoringRow(blank, declared.label, worth, declared.hint)
        elif setting == "six_ones" and declared.example in set(scores.winning) - set(own):
            yield ScoringRow(declared.example, declared.label, text("Wins the game"))
        elif declared.example and (part := _example(rules, setting)):
            remark = _how_it_is_worked_out(rules, setting)
            yield _as_scored(rules, part.dice, declared.label, part.points, remark)
    any_five_wins, others = split_own_scores(rules)
    if any_five_wins:
        five = SETTINGS["five_of_a_kind"]
        yield _as_scored(rules, five.example, five.label, rules.target)
    for dice, _ in others:
        if dice not in (dice[0], dice[0] * 3) and len(dice) <= rules.dice:
            is_five = dice == dice[0] * 5
            name = text("Five {face}s", face=dice[0]) if is_five else text("Your own score")
            yield _as_scored(rules, dice, name, points.get(dice, 0))


def blank_throw(rules: Rules) -> Dice | None:
    """Find a throw of all the dice in which no combination scores."""
    scores = scoring(rules)
    for throw in (SETTINGS["no_score"].example[: rules.dice], *throws_of(rules.dice)):
        kinds = {keep.parts[0].kind for keep in scores.keeps(throw)}
        if kinds <= {"no_score"} and not scores.is_toxic(throw):
            return throw
    return None


def _example(rules: Rules, setting: str) -> Combination | None:
    """Find the setting's example combination, or another if `own_scores` has replaced it."""
    scores = scoring(rules)
    parts = [p for p in scores.combinations if p.kind == setting and not scores.is_toxic(p.dice)]
    return min(parts, key=lambda part: part.dice != SETTINGS[setting].example, default=None)


def _how_it_is_worked_out(rules: Rules, setting: str) -> Text | None:
    value = getattr(rules, setting)
    if not isinstance(value, str) or value[0] not in "x+":
        return None
    label = value_label(setting, value, rules)
    if value[0] == "x":
        return text("three of a kind {times}", times=label)
    return text("three of a kind {extra}", extra=label)


def _as_scored(
    rules: Rules, dice: Dice, name: Text, stated: int, remark: Text | None = None
) -> ScoringRow:
    """Make a row with what `dice` really score, which other combinations may put above `stated`."""
    if not (keep := scoring(rules).keep(dice, dice)):
        return ScoringRow(dice, name, worth_label(0))
    if keep.wins:
        return ScoringRow(dice, name, text("Wins the game"))
    if keep.points != stated:
        remark = text(
            "usually {points}, but these dice score more as {more}",
            points=rules.scaled(stated),
            more=keep.breakdown,
        )
    return ScoringRow(dice, name, number(keep.scaled_points), remark)


def how_to_play(rules: Rules) -> Iterator[Rule]:
    """Teach the game step by step, beginning with the goal."""
    said = {
        name: filled_in(words.sentence, name, rules)
        for name, words in _in_force(rules)
        if words.sentence
    }

    def of_group(group: Group) -> list[Text]:
        """Take the sentences of `group` that no earlier step has taken."""
        return [said.pop(name) for name in list(said) if SETTINGS[name].group is group]

    def rule(title: Text, sentences: list[Text], example: Example | None = None) -> Rule:
        return Rule(title, joined(" ", sentences), (example,) if example else ())

    first, second, zilch = _example_turn(rules)
    hot_dice, keep_all = said.pop("must_roll_hot_dice"), said.pop("keep_all", None)
    opening, pits = said.pop("opening", None), said.pop("pits", None)
    luck = text("You get points by throwing dice, and stopping before your luck runs out.")
    yield rule(text("The goal"), [_goal(rules), luck])
    throw = text(
        "On your turn, throw all {count} dice. Keep at least one that scores, and put it to one "
        "side.",
        count=rules.dice,
    )
    yield rule(text("Throw and keep"), [throw, *filter(None, [keep_all])], first)
    choose = text(
        "Now choose. Stop and bank, and the points are added to your total. Or throw the dice "
        "that are left, and try for more."
    )
    yield rule(text("Bank or throw again"), [choose, *of_group(Group.BANKING)], second)
    nothing = text(
        "If nothing in a throw scores, that’s a zilch. Your turn is over, and you miss out on its "
        "points."
    )
    yield rule(text("Zilch!"), [nothing, *of_group(Group.ZILCHES)], zilch)
    yield rule(text("Hot dice!"), [hot_dice], _hot_dice(rules))
    if opening:
        yield rule(text("Getting on the board"), [opening], _onto_the_board(rules))
    if pits:
        yield rule(SETTINGS["pits"].label, [pits])
    yield rule(text("Who wins"), of_group(Group.WINNING))
    for name, sentence in said.items():
        title = text("Bumping") if name == "bump" else SETTINGS[name].label
        yield rule(title, [sentence], _toxic_twos(rules) if name == "toxic_twos" else None)


def _goal(rules: Rules) -> Text:
    if rules.rounds:
        return plural(
            "Have the most points after {n} round.",
            "Have the most points after {n} rounds.",
            rules.rounds,
        )
    if rules.exact:
        return text(
            "Race the others to exactly {target} points.", target=rules.scaled(rules.target)
        )
    return text("Race the others to {target} points.", target=rules.scaled(rules.target))


def _example_turn(rules: Rules) -> tuple[Example | None, Example | None, Example | None]:
    """Find a first throw, a second that adds to it, and a zilch instead of that second."""
    found = _find(rules, "155524"[: rules.dice], lambda throw, keep: keep.dice != throw)
    if not found:
        return None, None, None
    throw, keep = found
    first, hand = Example(throw, keep.dice, score_of(keep)), rules.dice - len(keep.dice)
    second = None
    if more := _find(rules, "13462"[:hand], lambda throw, keep: True):
        points = more[1].scaled_points
        total = keep.scaled_points + points
        words = text("Another {points}, so {total} in all.", points=points, total=total)
        second = Example(more[0], more[1].dice, words)
    blanks = (dice for dice in ("23466"[:hand], *throws_of(hand)) if not scoring(rules).keeps(dice))
    blank = next(blanks, None)
    return first, second, Example(blank, "", text("Zilch: nothing scores.")) if blank else None


def _hot_dice(rules: Rules) -> Example | None:
    found = _find(rules, "444115"[: rules.dice], lambda throw, keep: keep.dice == throw)
    return Example(found[0], found[0], score_of(found[1])) if found else None


def _onto_the_board(rules: Rules) -> Example | None:
    found = _find(rules, "111246"[: rules.dice], lambda throw, keep: keep.points >= rules.opening)
    if not found:
        return None
    throw, keep = found
    return Example(throw, keep.dice, text("{points} points. You’re on!", points=keep.scaled_points))


def _toxic_twos(rules: Rules) -> Example:
    return Example("122225"[: rules.dice], "", text("Zilch!"))


def _find(
    rules: Rules, preferred: str, suits: Callable[[Dice, Keep], bool]
) -> tuple[Dice, Keep] | None:
    """Find a throw whose best keep suits: `preferred`, or else another of as many dice."""
    for throw in ("".join(sorted(preferred)), *throws_of(len(preferred))):
        for keep in scoring(rules).keeps(throw)[:1]:
            if not keep.wins and suits(throw, keep):
                return throw, keep
    return None


def rulings(rules: Rules) -> Iterator[Text]:
    """Yield answers to what players argue about, where the settings make it matter."""
    together = text("Dice only go together if they come in the same throw.")
    if not dict(rules.own_scores).keys() & {"1", "11", "111"}:
        together = text(
            "Dice only go together if they come in the same throw. A 1, and then two more 1s, "
            "is {points}.",
            points=rules.scaled(3 * SINGLES["1"]),
        )
    yield together
    yield text("Your dice always get their best score.")
    ruled = (
        filled_in(one, name, rules) for name, words in _in_force(rules) for one in words.rulings
    )
    yield from {ruling.template: ruling for ruling in ruled}.values()
    yield text(
        "A team shares one total and gets on the board together. Each player counts their own "
        "zilches."
    )


def _in_force(rules: Rules) -> Iterator[tuple[str, RulebookText]]:
    has_penalties = rules.zilch_penalty or rules.blank_penalty
    for name, setting in worded_for(rules).items():
        if not setting.why_inapplicable(rules) and (has_penalties or name != "negative_totals"):
            yield name, setting.rulebook_text(getattr(rules, name))
