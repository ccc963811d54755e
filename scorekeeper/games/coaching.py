"""Puts the coach's advice and chances into words, for the pad, the referee and the story."""

from typing import TYPE_CHECKING, Any, NamedTuple

from scorekeeper.coach import chances_caption, left_out, pits_note
from scorekeeper.engine.dice import every_throw, holds, spaced, without
from scorekeeper.engine.game import Game
from scorekeeper.engine.rules import Rules
from scorekeeper.engine.scoring import Keep, scoring
from scorekeeper.engine.turn import Turn
from scorekeeper.engine.wording import NO_BREAK_SPACE, Text, joined, number, text
from scorekeeper.explain.narration import short
from scorekeeper.games.template_tags import percent
from scorekeeper.web.regions import active_region

if TYPE_CHECKING:
    from scorekeeper.coach.advice import Advice, PointsCoach
    from scorekeeper.coach.winning.review import Decision, ReviewedTurn
    from scorekeeper.coach.winning.turn_solver import KeepOption

_TO_WIN = text("Chance to win")


class Tip(NamedTuple):
    """Advice in a few words, and the figures behind it, which the pad shows after a tap."""

    words: object
    figures: object = ""


def board_chances(game: Game) -> dict[str, Any]:
    """Return each side's chance with its name.

    A page shows the old chances until new ones arrive, and names keep them with the right sides.
    """
    from scorekeeper.coach.winning.turn_solver import chances_in

    sides = zip(game.position.sides, chances_in(game), strict=True)
    about: object = chances_caption(game.rules)
    if len(left_out(game.rules)) > 2:  # the board has no room to name them
        about = _in_a_row(text("Rough chance to win"), pits_note(game.rules))
    return {
        "chances": [(side.name, _whole_percent(chance)) for side, chance in sides],
        "about": str(about),
    }


def _in_a_row(*parts: object) -> object:
    return joined(" · ", filter(None, parts))


def _whole_percent(chance: float) -> str:
    if 0 < min(chance, 1 - chance) < 0.01:
        return f"<{percent(0.01, 0)}" if chance < 0.5 else f">{percent(0.99, 0)}"
    return percent(chance, 0)


def _keeps_for(turn: Turn) -> set[Keep]:
    return {keep for throw in every_throw(turn.hand) for keep in scoring(turn.rules).keeps(throw)}


def advice_to_win(game: Game) -> dict[str, Any]:
    """Advise on the turn as it stands, and on each keep that the next throw could offer.

    A keep maps to its rank, the advice in words, whether to bank after it, and the figures.
    """
    from scorekeeper.coach.solver import hand_left, zilch_chances
    from scorekeeper.coach.winning.turn_solver import turn_solver_for

    turn, zilch = game.turn.without_waiting_throw(), zilch_chances(game.rules)
    solver = turn_solver_for(game.position, turn)
    if turn.throws:
        now = _tip_to_win(solver.choice(turn), zilch)
    elif stakes := solver.stakes(turn):
        taken, fresh = stakes.chance, solver.fresh().chance
        now = _stakes_tip(_TO_WIN, *_percents(taken, fresh), take=taken > fresh)
    else:
        chance = percent(solver.expectation(turn).chance)
        now = _throwing_tip(_TO_WIN, chance, zilch[turn.hand], has_thrown=False)
    keeps = sorted(_keeps_for(turn), key=lambda keep: keep.dice)
    kinds = {k: (hand_left(game.rules, turn.hand, k), k.points, k.wins) for k in keeps}
    alike = {kind: keep for keep, kind in kinds.items()}
    choices = {kind: solver.keeping(turn, keep) for kind, keep in alike.items()}
    said = {
        kind: _for_keep(rank, _tip_to_win(choices[kind], zilch), banks=choices[kind].should_bank)
        for rank, kind in enumerate(sorted(choices, key=lambda kind: choices[kind].merit))
    }
    return _for_pad(now, {keep.dice: said[kind] for keep, kind in kinds.items()})


def _for_keep(rank: int, tip: Tip, *, banks: bool) -> tuple[int, str, bool, str]:
    return rank, str(tip.words), banks, str(tip.figures)


def _for_pad(now: Tip, keeps: dict[str, Any]) -> dict[str, Any]:
    return {"now": str(now.words), "figures": str(now.figures), "keeps": keeps}


def _tip_to_win(choice: "KeepOption", zilch: dict[int, float]) -> Tip:
    stop, roll, turn = choice.stop, choice.roll, choice.turn
    if choice.is_sure:
        return Tip(text("Bank it and win!"))
    if not roll:
        words = text("This goes over the target") if turn.result == "over" else text("Bank it")
        return Tip(words, _labelled(_TO_WIN, percent(choice.best.chance)))
    if not stop:
        return _throwing_tip(_TO_WIN, percent(roll.chance), zilch[turn.hand], has_thrown=True)
    values = _percents(stop.chance, roll.chance)
    return _choosing_tip(_TO_WIN, *values, zilch[turn.hand], banks=choice.should_bank)


def _throwing_tip(goal: Text, value: str, zilch: float, *, has_thrown: bool) -> Tip:
    words = text("Throw again") if has_thrown else text("Throw the dice")
    return Tip(words, _with_risk(_labelled(goal, value), zilch))


def _choosing_tip(goal: Text, stop: str, throw: str, zilch: float, *, banks: bool) -> Tip:
    words = text("Best to stop here") if banks else text("Best to throw again")
    if stop == throw:
        words = text("Stop or throw: it’s about even")
    return Tip(words, _with_risk(_labelled(goal, _stop_or_throw(stop, throw)), zilch))


def _stakes_tip(goal: Text, taken: str, fresh: str, *, take: bool) -> Tip:
    words = text("Best to go for high stakes") if take else text("Best to throw all the dice")
    figures = text("{taken} with high stakes, {fresh} without", taken=taken, fresh=fresh)
    if taken == fresh:
        figures = text("{value} either way", value=taken)
    return Tip(words, _labelled(goal, figures))


def _stop_or_throw(stop: str, throw: str) -> Text:
    if stop == throw:
        return text("{value} either way", value=stop)
    return text("{stop} if you stop, {throw} if you throw", stop=stop, throw=throw)


def _labelled(goal: Text, figures: object) -> Text:
    return text("{what}: {detail}", what=goal, detail=figures)


def _percents(one: float, other: float) -> tuple[str, str]:
    """Format two chances with enough decimals to differ, or the same twice if they print alike."""
    near_an_end = min(one, other, 1 - one, 1 - other) < 0.1
    for decimals in (1,) if near_an_end else (0, 1):
        if percent(one, decimals) != percent(other, decimals):
            return percent(one, decimals), percent(other, decimals)
    return percent(one), percent(one)


def _with_risk(words: Text, zilch: float) -> object:
    risk = str(text("{chance} zilch risk", chance=percent(zilch)))
    return _in_a_row(words, risk.replace(" ", NO_BREAK_SPACE))


def advice_for_points(game: Game) -> dict[str, Any]:
    """Like `advice_to_win`, but for the most points, for someone who plays alone."""
    from scorekeeper.coach.advice import coach_for

    coach, turn = coach_for(game.position), game.turn.without_waiting_throw()
    goal = text("Average points") if coach.goal == "points" else text("Chance to get on the board")

    def tip(advice: "Advice", *, has_thrown: bool) -> Tip:
        if advice.ends in ("win", "land"):
            return Tip(text("This finishes the game"))
        if advice.roll is None:
            return Tip(text("This goes over the target") if advice.ends else text("Bank it"))
        throw = _value(coach, advice.roll)
        if advice.bank is None:
            return _throwing_tip(goal, throw, advice.zilch, has_thrown=has_thrown)
        stop = _value(coach, advice.bank)
        return _choosing_tip(goal, stop, throw, advice.zilch, banks=advice.should_bank)

    now = tip(coach.now(turn), has_thrown=bool(turn.throws))
    if stakes := coach.stakes(turn):
        taken, fresh = stakes
        now = _stakes_tip(goal, _value(coach, taken), _value(coach, fresh), take=taken > fresh)
    ranked = sorted(_keeps_for(turn), key=lambda keep: (coach.merit(turn, keep), keep.dice))
    keeps = {}
    for rank, keep in enumerate(ranked):
        advice = coach.after_keep(turn, keep)
        keeps[keep.dice] = _for_keep(rank, tip(advice, has_thrown=True), banks=advice.should_bank)
    if not turn.steps:  # alone, there is no caption to say this, so each turn begins with it
        now = Tip(_in_a_row(now.words, pits_note(game.rules)), now.figures)
    return _for_pad(now, keeps)


def _value(coach: "PointsCoach", value: float) -> str:
    return _average(value, coach.rules) if coach.goal == "points" else percent(value)


def _average(points: float, rules: Rules) -> str:
    """Format an average in the table's points. A decimal keeps the digit that the scale drops."""
    rounded = round(points)
    whole, tenths = divmod(abs(rounded), rules.point_scale)
    sign, decimals = "−" if rounded < 0 else "", f"{active_region().decimal}{tenths}"
    return f"{sign}{number(whole)}{decimals if tenths else ''}"


def points_in_words(coach: "PointsCoach", advice: "Advice") -> object:
    if advice.roll is None:
        ends = {
            "win": text("this wins"),
            "land": text("this hits the target"),
            "over": text("this goes over the target"),
        }
        return ends[advice.ends] if advice.ends else text("bank")
    throw = _value(coach, advice.roll)
    if advice.bank is None:
        return _with_risk(text("{value} if you throw", value=throw), advice.zilch)
    return _with_risk(_stop_or_throw(_value(coach, advice.bank), throw), advice.zilch)


def what_was_better(decision: "Decision") -> Text:
    if not (decision.made.keep and decision.best.keep):
        least = percent(decision.best.best.chance)
        return text("Throw again, with any dice: at least {chance} to win", chance=least)
    kept, best = decision.made.keep.dice, decision.best.keep.dice
    banks = decision.best.should_bank
    then = text("bank") if banks else text("throw again")
    if best == kept:
        better = text("Bank") if banks else text("Throw again")
    elif holds(kept, best):
        better = text("Keep just the {dice}, and {then}", dice=spaced(best), then=then)
    elif holds(best, kept):
        added = spaced(without(best, kept))
        better = text("Keep the {dice} too, and {then}", dice=added, then=then)
    else:
        better = text("Keep the {dice} instead, and {then}", dice=spaced(best), then=then)
    chance, other = _percents(decision.best.best.chance, decision.chosen.chance)
    if chance == other:
        return text("{what}: {chance} to win either way", what=better, chance=chance)
    return text(
        "{what}: {chance} to win instead of {other}", what=better, chance=chance, other=other
    )


def turning_point(turn: "ReviewedTurn") -> Text:
    line = turn.line
    name, points = short(line.turn.name), line.turn.rules.scaled(line.turn.points)
    if line.result == "bank":
        what = text("{name} banks {points}", name=name, points=points)
    elif line.result == "over":
        what = text("{name} goes over", name=name)
    elif points:
        what = text("{name} zilches with {points} at stake", name=name, points=points)
    else:
        what = text("{name} zilches", name=name)
    words = {"round": line.round, "what": what, "old": _whole_percent(turn.before)}
    if turn.after == 1:
        return text(
            "Round {round}: {what} and wins. Before that turn, their chance was {old}.", **words
        )
    new = _whole_percent(turn.after)
    return text(
        "Round {round}: {what}. Their chance to win goes from {old} to {new}.", new=new, **words
    )
