from .clubs import Club, ClubRules, Member, Night, NightTable, Result, Season, Sitting
from .games import (
    SECRET_PATTERN,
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
    "Club",
    "ClubRules",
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
    "new_secret",
    "stamp",
]
