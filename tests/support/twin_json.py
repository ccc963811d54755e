"""Puts the Python engine's values in the form in which the JavaScript engine reports its own."""

from dataclasses import is_dataclass

from scorekeeper.engine.wording import Joined, Text


def plain(value):
    """Convert `value` to JSON types, with every field but the rules."""
    if value is None or type(value) in (int, float, str, bool):
        return value
    if isinstance(value, Text | Joined):
        return str(value)
    if is_dataclass(value):
        return {name: plain(getattr(value, name)) for name in value.__slots__ if name != "rules"}
    if isinstance(value, dict):
        return {name: plain(inner) for name, inner in value.items()}
    return [plain(inner) for inner in value]
