from .camera import Evidence, TableCamera
from .clubs import Club, ClubRules, Member, Night, NightTable, Result, Season, Sitting
from .games import (
    SECRET_PATTERN,
    STAMPED,
    ImportProgress,
    KnownGame,
    SavedRules,
    StoredEntry,
    StoredGame,
    new_secret,
    stamp,
)

__all__ = [
    "SECRET_PATTERN",
    "STAMPED",
    "Club",
    "ClubRules",
    "Evidence",
    "ImportProgress",
    "KnownGame",
    "Member",
    "Night",
    "NightTable",
    "Result",
    "SavedRules",
    "Season",
    "Sitting",
    "StoredEntry",
    "StoredGame",
    "TableCamera",
    "new_secret",
    "stamp",
]
