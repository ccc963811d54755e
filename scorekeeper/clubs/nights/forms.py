"""The forms for a game night's plan, and for the totals of a table without a phone."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from django import forms
from django.http import QueryDict

from scorekeeper.clubs.forms import read_day, read_id, read_member, read_names, read_ranking
from scorekeeper.clubs.models import Member
from scorekeeper.clubs.roster import Roster
from scorekeeper.engine.errors import Unreadable
from scorekeeper.engine.players import MAX_PLAYERS, name_key
from scorekeeper.engine.rules import read_rules_code
from scorekeeper.engine.settings.kinds import STEP
from scorekeeper.engine.wording import Text, quoted, text
from scorekeeper.explain.records import RankBy
from scorekeeper.formats.cells import read_number
from scorekeeper.formats.club_file import (
    MAX_GAMES_PER_NIGHT,
    MAX_PLAYERS_PER_NIGHT,
    MAX_TYPED_TOTAL,
)
from scorekeeper.web.fields import ReadField, SecretField, TextsField, invalid, refusals_as_faults

MIN_AT_A_NIGHT = 4
TABLE_SIZES = range(2, MAX_PLAYERS + 1)
GAMES = range(1, MAX_GAMES_PER_NIGHT + 1)


def _read_count(what: Text, allowed: range, typed: str) -> int:
    if (count := read_id(typed.strip())) not in allowed:
        limits = {"least": allowed[0], "most": allowed[-1]}
        raise Unreadable(text("{what}: choose from {least} to {most}.", what=what, **limits))
    return count


class PlanForm(forms.Form):
    day = ReadField(read_day)
    rules = ReadField(lambda code: read_rules_code(code).as_dict())
    table_size = ReadField(partial(_read_count, text("Players to a table"), TABLE_SIZES))
    games = ReadField(partial(_read_count, text("Games"), GAMES))
    rank_by = ReadField(lambda typed: read_ranking(typed) or RankBy.POINTS)

    def plan(self) -> dict[str, Any]:
        return {name: self.cleaned_data[name] for name in PlanForm.base_fields}


class NightForm(PlanForm):
    member = TextsField()
    names = ReadField(read_names)
    key = SecretField()

    def __init__(self, data: QueryDict, roster: Roster) -> None:
        super().__init__(data)
        self.roster = roster

    def clean_member(self) -> list[Member]:
        with refusals_as_faults():
            return [read_member(self.roster, one) for one in self.cleaned_data["member"] or ()]

    def clean(self) -> None:
        if self.errors:
            return
        ticked = {member.key for member in self.cleaned_data["member"]}
        count = len(ticked | set(map(name_key, self.cleaned_data["names"])))
        limits = {"fewest": MIN_AT_A_NIGHT, "most": MAX_PLAYERS_PER_NIGHT, "count": count}
        if not MIN_AT_A_NIGHT <= count <= MAX_PLAYERS_PER_NIGHT:
            raise invalid(text("A night takes {fewest} to {most} players, not {count}.", **limits))


class TotalsForm(forms.Form):
    """A final total for each player of a table. A blank is for someone who did not play."""

    def __init__(self, data: QueryDict, players: Sequence[Member]) -> None:
        super().__init__(data)
        self.players = players
        for player in players:
            self.fields[f"total-{player.pk}"] = ReadField(partial(_read_total, player.name))

    def clean(self) -> None:
        if not (self.errors or self.totals()):
            raise invalid(text("Type the players’ final totals."))

    def totals(self) -> list[tuple[int, int]]:
        typed = ((one.pk, self.cleaned_data[f"total-{one.pk}"]) for one in self.players)
        return [(member, total) for member, total in typed if total is not None]


def _read_total(name: str, typed: str) -> int | None:
    if not typed.strip():
        return None
    if (total := read_number(typed)) is None or total % STEP or abs(total) > MAX_TYPED_TOTAL:
        words = {"name": name, "typed": quoted(typed), "most": MAX_TYPED_TOTAL}
        raise Unreadable(text("{name}: {typed} is not a multiple of 50, up to {most}.", **words))
    return total
