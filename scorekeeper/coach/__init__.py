"""Odds and advice for any rules. Imports only the engine; loads numpy, so import it late."""

from importlib.util import find_spec

from ..engine.errors import Unreadable
from ..engine.wording import text

CAN_SOLVE = find_spec("numpy") is not None  # it has no wheel for some small machines


def check_can_solve() -> None:
    if not CAN_SOLVE:
        raise Unreadable(text("This machine lacks {library}, which odds need.", library="numpy"))
