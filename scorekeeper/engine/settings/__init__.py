"""Every setting, declared once: its default, kind, usual values, label and rulebook sentences."""

from dataclasses import fields

from scorekeeper.engine.settings.declaration import Setting
from scorekeeper.engine.settings.endings import Settings

SETTINGS: dict[str, Setting] = {field.name: field.metadata["is"] for field in fields(Settings)}

__all__ = ["SETTINGS", "Settings"]
