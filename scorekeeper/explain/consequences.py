"""Describes what a correction would change, for the players to read before they confirm it."""

from collections import Counter
from collections.abc import Iterator

from scorekeeper.engine.game import Game
from scorekeeper.engine.record import Change, Line
from scorekeeper.engine.wording import Text, joined, plural, text
from scorekeeper.explain.narration import result, table_change

MAX_TURNS_NAMED = 5
Pairs = list[tuple[Line | None, Line]]  # each turn before (None if new) and after


def consequences(before: Game, after: Game) -> list[Text]:
    earlier = {line.record.origin: line for line in before.lines()}
    lines = [(earlier.get(line.record.origin), line) for line in after.lines()]
    struck = [*_struck_out(lines), *_struck_changes(before, after)]
    found = [*_totals(before, after), *struck, *_state(before, after)]
    return [*_moved(lines), *(found or [text("Nobody’s total changes.")])]


def _moved(lines: Pairs) -> Iterator[Text]:
    moved = [(old, new) for old, new in lines if old and old.player != new.player]
    if moved and moved[0][0].number < moved[0][1].number:
        yield plural(
            "The turn after it goes to the next player.",
            "The {n} turns after it each go to the next player.",
            len(moved),
        )
    elif moved:
        yield plural(
            "The turn after it goes to the player before.",
            "The {n} turns after it each go to the player before.",
            len(moved),
        )


def _totals(before: Game, after: Game) -> Iterator[Text]:
    old_penalties, new_penalties = _penalties(before), _penalties(after)
    old_bumps, new_bumps = _bumps(before), _bumps(after)
    banked = _sides_that_banked(before) | _sides_that_banked(after)
    sides = zip(before.position.sides, after.position.sides, strict=True)
    for index, (old, new) in enumerate(sides):
        causes = []
        extra = new_penalties[index] - old_penalties[index]
        if extra < 0:
            causes.append(
                plural("{n} zilch penalty is dropped", "{n} zilch penalties are dropped", -extra)
            )
        elif extra:
            causes.append(plural("one more zilch penalty", "{n} more zilch penalties", extra))
        if more := new_bumps[index] - old_bumps[index]:
            causes.append(text("now bumped") if more > 0 else text("no longer bumped"))
        # Without an opening, a side is on the board from the start, which is nothing to lose.
        if old.opened != new.opened and index in banked:
            causes.append(
                text("now on the board") if new.opened else text("no longer on the board")
            )
        was, now = before.rules.scaled(old.total), after.rules.scaled(new.total)
        if was != now or causes:
            change = text("{name} {old} → {new}", name=new.name, old=was, new=now)
            if causes:
                change = text("{what}: {detail}", what=change, detail=joined(", ", causes))
            yield text("{sentence}.", sentence=change)


def _sides_that_banked(game: Game) -> set[int]:
    players = game.position.players
    return {players[line.player].side for line in game.lines() if line.result == "bank"}


def _penalties(game: Game) -> Counter[int]:
    players = game.position.players
    return Counter(players[line.player].side for line in game.lines() if line.settlement.third)


def _bumps(game: Game) -> Counter[int]:
    return Counter(bump.side for line in game.lines() for bump in line.settlement.bumps)


def _struck_changes(before: Game, after: Game) -> list[Text]:
    old, new = ([e for e in game.events() if isinstance(e, Change)] for game in (before, after))
    newly = (now for was, now in zip(old, new, strict=True) if now.struck and not was.struck)
    return [table_change(change, after.position) for change in newly][:MAX_TURNS_NAMED]


def _struck_out(lines: Pairs) -> Iterator[Text]:
    newly = [
        text(
            "{name}’s turn in round {round} no longer counts. {reason}",
            round=new.round,
            name=new.after.players[new.player].name,
            reason=new.struck.reason,
        )
        for old, new in lines
        if new.struck and not (old and old.struck)
    ]
    yield from newly[:MAX_TURNS_NAMED]
    if (more := len(newly) - MAX_TURNS_NAMED) > 0:
        yield plural("{n} more turn no longer counts.", "{n} more turns no longer count.", more)
    if restored := sum(bool(old and old.struck and not new.struck) for old, new in lines):
        yield plural("{n} turn counts again.", "{n} turns count again.", restored)


def _state(before: Game, after: Game) -> Iterator[Text]:
    old, new = before.position, after.position
    if new.outcome:
        if not old.outcome or old.outcome.winners != new.outcome.winners:
            yield text("{sentence}.", sentence=result(new))
        return
    if old.outcome:
        yield text("The game isn’t over after all.")
    if new.final_round and not old.final_round:
        yield text("It’s now the final round.")
    elif old.final_round and not new.final_round:
        yield text("It’s no longer the final round.")
    if old.outcome or old.thrower != new.thrower:
        yield text("{name} throws next.", name=after.name(new.thrower))
