"""Every setting, declared once. The checks, the form, the rulebook and the odds all read this.

The declarations are in keeps.py, turns.py and endings.py. `Settings` has a field for each.
"""

from dataclasses import fields, replace

from scorekeeper.engine.settings.declaration import Setting
from scorekeeper.engine.settings.endings import Settings

SETTINGS: dict[str, Setting] = {field.name: field.metadata["setting"] for field in fields(Settings)}
_IN_TENTHS = {name: replace(one, **one.in_tenths) for name, one in SETTINGS.items()}


def worded_for(rules: Settings) -> dict[str, Setting]:
    """Give the declarations with words that suit the `point_scale` of these rules."""
    return SETTINGS if rules.point_scale == 1 else _IN_TENTHS


__all__ = ["SETTINGS", "Settings", "worded_for"]
