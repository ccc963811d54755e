"""The rules that a club can choose from: those that it has saved, and the presets."""

from scorekeeper.clubs.models import Club
from scorekeeper.games.choices import RulesChoice, preset_choices, saved_choice


def club_choices(club: Club) -> list[RulesChoice]:
    saved = [saved_choice(row.name, row.rules, row.teams) for row in club.saved_rules.all()]
    return [*saved, *preset_choices()]
