"""Odds and advice for any rules. docs/odds.md explains the methods.

The submodules load numpy, which is slow to import and may be missing, so import them inside the
function that needs them.
"""

from importlib.util import find_spec

from scorekeeper.engine.errors import Unreadable
from scorekeeper.engine.game import Game
from scorekeeper.engine.rules import Rules
from scorekeeper.engine.settings import SETTINGS
from scorekeeper.engine.settings.declaration import LeftOut
from scorekeeper.engine.wording import Text, listed, text

CAN_SOLVE = find_spec("numpy") is not None  # it has no wheel for some small machines


def check_can_solve() -> None:
    if not CAN_SOLVE:
        raise Unreadable(
            text("Odds need {library}, which isn’t installed on this server.", library="numpy")
        )


def left_out(rules: Rules) -> dict[str, Text]:
    """Map each setting in force that the odds do not model to what players call it.

    Mean points ignore these settings, and the chances to win count them only roughly.
    """
    return {
        name: setting.odds.name
        for name, setting in SETTINGS.items()
        if isinstance(setting.odds, LeftOut) and setting.odds.when(rules)
    }


def chances_caption(rules: Rules) -> Text:
    """Return the caption for the chances to win, with a warning if they are rough."""
    if rough := dict.fromkeys(map(str, left_out(rules).values())):
        return text("Rough chance to win, because of {rules}", rules=listed(rough))
    return text("Chance to win")


def pits_note(rules: Rules) -> Text | None:
    """Return what to say about pits where there is no caption that names what is left out.

    The coach is seen to mind the thrower's pit, so players would take it to mind the others too.
    """
    return text("Later pits are left out.") if "pits" in left_out(rules) else None


def chance_history(game: Game) -> list[tuple[int, list[float]]]:
    """Return round numbers, each with every side's chance to win. Without numpy, return none."""
    if not CAN_SOLVE:
        return []
    from scorekeeper.coach.winning.review import chances_by_round

    return list(chances_by_round(game))
