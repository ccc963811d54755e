"""Puts the coach's advice and chances into words, for the pad, the referee and the story."""

from typing import TYPE_CHECKING, Any

from scorekeeper.coach import chances_caption, left_out
from scorekeeper.engine.dice import every_throw, holds, spaced, without
from scorekeeper.engine.game import Game
from scorekeeper.engine.scoring import Keep, scoring
from scorekeeper.engine.turn import Turn
from scorekeeper.engine.wording import NO_BREAK_SPACE, Text, joined, number, text
from scorekeeper.explain.narration import short
from scorekeeper.games.template_tags import percent

if TYPE_CHECKING:
    from scorekeeper.coach.advice import Advice, PointsCoach
    from scorekeeper.coach.winning.review import Decision, ReviewedTurn
    from scorekeeper.coach.winning.turn_solver import KeepOption


def board_chances(game: Game) -> dict[str, Any]:
    """Return each side's chance with its name.

    A page shows the old chances until new ones arrive, and names keep them with the right sides.
    """
    from scorekeeper.coach.winning.turn_solver import chances_in

    sides = zip(game.position.sides, chances_in(game), strict=True)
    about = chances_caption(game.rules)
    if len(left_out(game.rules)) > 2:  # the board has no room to name them
        about = text("Chance to win, only rough under these rules")
    return {
        "chances": [(side.name, _whole_percent(chance)) for side, chance in sides],
        "about": str(about),
    }


def _whole_percent(chance: float) -> str:
    if 0 < min(chance, 1 - chance) < 0.01:
        return f"<{percent(0.01, 0)}" if chance < 0.5 else f">{percent(0.99, 0)}"
    return percent(chance, 0)


def _keeps_for(turn: Turn) -> set[Keep]:
    return {keep for throw in every_throw(turn.hand) for keep in scoring(turn.rules).keeps(throw)}


def advice_to_win(game: Game) -> dict[str, Any]:
    """Advise on the turn as it stands, and on each keep that the next throw could offer.

    A keep maps to its rank, the advice in words, and whether to bank after it.
    """
    from scorekeeper.coach.solver import zilch_chances
    from scorekeeper.coach.winning.turn_solver import turn_solver_for

    turn, zilch = game.turn.without_waiting_throw(), zilch_chances(game.rules)
    solver = turn_solver_for(game.position, turn)
    if turn.throws:
        now = _choice_in_words(solver.choice(turn), zilch)
    elif stakes := solver.stakes(turn):
        taken, fresh = stakes.chance, solver.fresh().chance
        best = text("Take the stakes") if taken > fresh else text("Start afresh")
        now = _against(best, text("Stakes or not"), max(taken, fresh), min(taken, fresh))
    else:
        now = _with_risk(_to_win(text("Roll"), solver.expectation(turn).chance), zilch[turn.hand])
    keeps = sorted(_keeps_for(turn), key=lambda keep: keep.dice)
    alike = {(len(keep.dice), keep.points, keep.wins): keep for keep in keeps}
    choices = {kind: solver.keeping(turn, keep) for kind, keep in alike.items()}
    said = {
        kind: (rank, str(_choice_in_words(choices[kind], zilch)), choices[kind].should_bank)
        for rank, kind in enumerate(sorted(choices, key=lambda kind: choices[kind].merit))
    }
    return {"now": str(now), "keeps": {k.dice: said[len(k.dice), k.points, k.wins] for k in keeps}}


def _choice_in_words(choice: "KeepOption", zilch: dict[int, float]) -> object:
    stop, roll, turn = choice.stop, choice.roll, choice.turn
    if choice.is_sure:
        return text("Bank: this wins")
    if not roll:
        ending = text("This goes over") if turn.result == "over" else text("Bank")
        return _to_win(ending, choice.best.chance)
    best = text("Bank") if choice.should_bank else text("Roll")
    if not stop:
        return _with_risk(_to_win(best, roll.chance), zilch[turn.hand])
    other = roll if choice.should_bank else stop
    words = _against(best, text("Bank or roll"), choice.best.chance, other.chance)
    return _with_risk(words, zilch[turn.hand])


def _to_win(what: Text, chance: float) -> Text:
    return text("{what}: {chance} to win", what=what, chance=percent(chance))


def _against(best: Text, either: Text, chance: float, other: float) -> Text:
    if figures := _distinct_percents(chance, other):
        return text("{what}: {chance} to win, against {other}", what=best, **figures)
    return text("{what}: {chance} to win either way", what=either, chance=percent(chance))


def _distinct_percents(chance: float, other: float) -> dict[str, str] | None:
    """Format two chances with enough decimals to differ, or return None if they print alike."""
    near_an_end = min(other, 1 - chance) < 0.1
    for decimals in (1,) if near_an_end else (0, 1):
        if chance > other and percent(chance, decimals) != percent(other, decimals):
            return {"chance": percent(chance, decimals), "other": percent(other, decimals)}
    return None


def _with_risk(words: Text, zilch: float) -> object:
    risk = str(text("zilch {chance}", chance=percent(zilch)))
    return joined(" · ", [words, risk.replace(" ", NO_BREAK_SPACE)])


def advice_for_points(game: Game) -> dict[str, Any]:
    """Like `advice_to_win`, but for the most points, for someone who plays alone."""
    from scorekeeper.coach.advice import coach_for

    coach, turn = coach_for(game.position), game.turn.without_waiting_throw()
    goal = text("Mean points") if coach.goal == "points" else text("Chance to enter")
    now = points_in_words(coach, coach.now(turn))
    if stakes := coach.stakes(turn):
        taken, fresh = (_value(coach, value) for value in stakes)
        now = text("stakes {taken}, afresh {fresh}", taken=taken, fresh=fresh)
    ranked = sorted(_keeps_for(turn), key=lambda keep: (coach.merit(turn, keep), keep.dice))
    keeps = {}
    for rank, keep in enumerate(ranked):
        advice = coach.after_keep(turn, keep)
        words = text("{what}: {detail}", what=goal, detail=points_in_words(coach, advice))
        if advice.ends in ("win", "land"):
            words = text("This finishes the game")
        keeps[keep.dice] = rank, str(words), advice.should_bank
    return {"now": str(text("{what}: {detail}", what=goal, detail=now)), "keeps": keeps}


def _value(coach: "PointsCoach", value: float) -> str:
    return number(round(value)) if coach.goal == "points" else percent(value)


def points_in_words(coach: "PointsCoach", advice: "Advice") -> object:
    if advice.roll is None:
        ends = {
            "win": text("this wins"),
            "land": text("this lands on the target"),
            "over": text("this goes over"),
        }
        return ends[advice.ends] if advice.ends else text("bank")
    roll = _value(coach, advice.roll)
    verdict = text("roll {roll}", roll=roll)
    if advice.bank is not None:
        if (bank := _value(coach, advice.bank)) == roll:
            verdict = text("bank or roll, {roll} either way", roll=roll)
        elif advice.should_bank:
            verdict = text("bank {bank} beats roll {roll}", bank=bank, roll=roll)
        else:
            verdict = text("roll {roll} beats bank {bank}", bank=bank, roll=roll)
    return _with_risk(verdict, advice.zilch)


def what_was_better(decision: "Decision") -> Text:
    if not (decision.made.keep and decision.best.keep):
        least = percent(decision.best.best.chance)
        return text("Roll on, with any dice: at least {chance} to win", chance=least)
    kept, best = decision.made.keep.dice, decision.best.keep.dice
    banks = decision.best.should_bank
    then = text("bank") if banks else text("roll on")
    if best == kept:
        better = text("Bank") if banks else text("Roll on")
    elif holds(kept, best):
        better = text("Keep just the {dice}, and {then}", dice=spaced(best), then=then)
    elif holds(best, kept):
        added = spaced(without(best, kept))
        better = text("Keep the {dice} too, and {then}", dice=added, then=then)
    else:
        better = text("Keep the {dice} instead, and {then}", dice=spaced(best), then=then)
    return _against(better, better, decision.best.best.chance, decision.chosen.chance)


def turning_point(turn: "ReviewedTurn") -> Text:
    line = turn.line
    name, points = short(line.turn.name), line.turn.points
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
        return text("Round {round}: {what} and wins, from a chance of {old}.", **words)
    new = _whole_percent(turn.after)
    return text("Round {round}: {what}, and goes from {old} to {new}.", new=new, **words)
