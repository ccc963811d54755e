"""Reads and writes the steps of a turn as text, such as `124555>1555 13>1 bank`.

`124555>1555` is a throw and the dice kept from it. docs/formats.md has the whole notation.
"""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal

from scorekeeper.engine.dice import Dice, read_dice
from scorekeeper.engine.errors import Refusal
from scorekeeper.engine.settings.kinds import MAX_POINTS, first_steps
from scorekeeper.engine.wording import Text, quoted, text


@dataclass(frozen=True, slots=True)
class Step:
    kind: Literal["keep", "throw", "bank", "zilch", "later_zilch", "total", "skip", "stakes"]
    throw: Dice = ""  # empty where the throw was not recorded
    keep: Dice = ""
    points: int = 0

    def __str__(self) -> str:
        match self.kind:
            case "keep":
                return f"{self.throw}>{self.keep}"
            case "throw":
                return self.throw
            case "total":
                return f"total={self.points}"
        return self.kind


Steps = tuple[Step, ...]
BANK, ZILCH, SKIP, STAKES = Step("bank"), Step("zilch"), Step("skip"), Step("stakes")
LATER_ZILCH = Step("later_zilch")  # after unrecorded keeps, so not on the first throw
_WORDS = {str(step): step for step in (BANK, ZILCH, LATER_ZILCH, SKIP, STAKES)}


def read_steps(play: str) -> Steps:
    return tuple(map(read_step, play.split()))


def write_steps(steps: Iterable[Step]) -> str:
    return " ".join(map(str, steps))


def read_step(word: str) -> Step:
    if word in _WORDS:
        return _WORDS[word]
    if total := re.fullmatch(r"total=(-?[0-9]+(\.[0-9]+)?)", word):
        if total[2] or len(total[1]) > 12:
            raise bad_total(quoted(total[1]))
        return Step("total", points=int(total[1]))
    if re.fullmatch(r"[0-9]+", word):
        return Step("throw", throw=read_dice(word))
    if dice := re.fullmatch(r"([0-9]*)>([0-9]+)", word):
        return Step("keep", throw=dice[1] and read_dice(dice[1]), keep=read_dice(dice[2]))
    reason = text(
        "{word} isn’t part of a turn. Write dice such as 124555>1555, or bank, zilch, "
        "skip, stakes or total=650.",
        word=quoted(word),
    )
    raise Refusal("bad_notation", reason)


def bad_total(shown: int | Text, scale: int = 1) -> Refusal:
    reason = text(
        "A turn can’t score {points}. Use {steps} up to {most}.",
        points=shown,
        steps=first_steps(scale),
        most=MAX_POINTS // scale,
    )
    return Refusal("bad_total", reason)
