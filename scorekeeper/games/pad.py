"""What the pad's script is given in place of rules: a table of throws, and numbers to compare."""

import json
from functools import lru_cache
from typing import Any

from django.utils.html import json_script
from django.utils.translation import get_language

from ..engine.dice import every_throw
from ..engine.rules import Rules
from ..engine.scoring import Combination, Keep, scoring
from ..engine.turn import Turn

TOTAL_CHIPS = range(300, 1001, 50)
KEYPAD = (*"12345", "50", *"67890", "00")
FIRST_SYMBOL = 0x28


class CompactJSON(json.JSONEncoder):
    def __init__(self, **options: Any) -> None:
        super().__init__(separators=(",", ":"), ensure_ascii=False)


def pad_context(rules: Rules) -> dict[str, Any]:
    return {
        "keep_table": _keep_table_script(rules, get_language()),
        "total_chips": TOTAL_CHIPS,
        "keypad": KEYPAD,
    }


@lru_cache(maxsize=32)
def _keep_table_script(rules: Rules, language: str) -> str:
    return json_script(keep_table(rules), "keep-table", encoder=CompactJSON)


def keep_table(rules: Rules) -> dict[str, Any]:
    """Every throw's keeps, packed small because each first visit downloads it.

    `throws` has a word per throw in the order of `every_throw`, and a character per keep, whose
    code less FIRST_SYMBOL indexes `keeps`. A keep is [dice, points, wins, ...indexes of `parts`].
    """
    keeps: dict[Keep, int] = {}
    parts: dict[str, int] = {}

    def symbol(keep: Keep) -> str:
        return chr(FIRST_SYMBOL + keeps.setdefault(keep, len(keeps)))

    def part_index(part: Combination) -> int:
        return parts.setdefault(str(part), len(parts))

    throws = ["".join(map(symbol, scoring(rules).keeps(t))) for t in every_throw(rules.dice)]
    return {
        "dice": rules.dice,
        "throws": " ".join(throws),
        "keeps": [[k.dice, k.points, int(k.wins), *map(part_index, k.parts)] for k in keeps],
        "parts": list(parts),
    }


def turn_numbers(turn: Turn) -> dict[str, Any]:
    offer = turn.open_offer
    return {
        "hand": turn.hand,
        "points": turn.points,
        "bonus": turn.bonus,
        "threshold": turn.threshold,
        "opened": turn.opened,
        "room": turn.room,
        "mustRoll": turn.rules.must_roll_hot_dice,
        "offer": offer and {"hand": offer.dice, "bonus": offer.bonus},
        "waiting": turn.waiting,
        "begun": bool(turn.without_waiting_throw().steps),
    }
