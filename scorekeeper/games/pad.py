"""What the pad's template and script need from the server."""

from dataclasses import asdict
from typing import Any

from scorekeeper.engine.turn import Turn
from scorekeeper.games.rule_packs import rule_pack

PAD_KEYS: dict[str, Any] = {"keypad": (*"123456789", "00", "0")}


def unplayed_turn(turn: Turn) -> dict[str, Any]:
    """Describe a turn before its first step, for the pad on the correction page."""
    return {
        "pack": rule_pack(turn.rules),
        "name": turn.name,
        "opened": turn.opened,
        "room": turn.room,
        "pitPoints": turn.pit_points,
        "offer": turn.offer and asdict(turn.offer),
    }
