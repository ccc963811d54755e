"""Every setting, declared once. The checks, the form, the rulebook and the odds all read this.

The declarations are in keeps.py, turns.py and endings.py. `Settings` has a field for each.
"""

from dataclasses import fields

from scorekeeper.engine.settings.declaration import Setting
from scorekeeper.engine.settings.endings import Settings

SETTINGS: dict[str, Setting] = {field.name: field.metadata["setting"] for field in fields(Settings)}

__all__ = ["SETTINGS", "Settings"]
