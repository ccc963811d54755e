"""The forms for a game night's plan, and for the totals of a table without a phone."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from django import forms
from django.http import QueryDict

from scorekeeper.clubs.forms import read_day, read_id, read_member, read_ranking
from scorekeeper.clubs.members import admitted_as
from scorekeeper.clubs.models import Member
from scorekeeper.clubs.name_lists import listed_twice, read_names
from scorekeeper.clubs.roster import Roster
from scorekeeper.engine.errors import Unreadable
from scorekeeper.engine.players import MAX_PLAYERS, read_name
from scorekeeper.engine.rules import Rules, read_rules_code
from scorekeeper.engine.settings.kinds import STEP, first_steps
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
    table_size = ReadField(partial(_read_count, text("Players per table"), TABLE_SIZES))
    games = ReadField(partial(_read_count, text("Number of games"), GAMES))
    rank_by = ReadField(lambda typed: read_ranking(typed) or RankBy.POINTS)

    def plan(self) -> dict[str, Any]:
        return {name: self.cleaned_data[name] for name in PlanForm.base_fields}


class WhoCameForm(forms.Form):
    """Who came: the members who are ticked, and the names that are typed."""

    member = TextsField()
    names = ReadField(read_names)

    def __init__(self, data: QueryDict, roster: Roster) -> None:
        super().__init__(data)
        self.roster = roster

    def clean_member(self) -> list[Member]:
        with refusals_as_faults():
            ticked = (read_member(self.roster, one) for one in self.cleaned_data["member"] or ())
            return list(dict.fromkeys(ticked))

    def clean(self) -> None:
        if self.errors:
            return
        listed = set(self.cleaned_data["member"])
        for member in (admitted_as(self.roster, name) for name in self.cleaned_data["names"]):
            if member and member in listed:
                raise invalid(listed_twice(member.name))
            listed.update([member] if member else [])

    def count(self) -> int:
        return len(self.cleaned_data["member"]) + len(self.cleaned_data["names"])


class NightForm(PlanForm, WhoCameForm):
    key = SecretField()

    def clean(self) -> None:
        super().clean()
        if not (self.errors or MIN_AT_A_NIGHT <= self.count() <= MAX_PLAYERS_PER_NIGHT):
            limits = {"fewest": MIN_AT_A_NIGHT, "most": MAX_PLAYERS_PER_NIGHT}
            reason = text(
                "A game night needs {fewest} to {most} players, not {count}.",
                count=self.count(),
                **limits,
            )
            raise invalid(reason)


class TotalsForm(forms.Form):
    """A final total for each player of a table. A blank is for someone who did not play.

    One more player can be added each time that it is saved: a member, or a new name. Totals are
    kept as the table saw them, which is how standings add them up.
    """

    other_name = ReadField(lambda typed: typed.strip() and read_name(typed))

    def __init__(
        self, data: QueryDict, players: Sequence[Member], roster: Roster, rules: Rules
    ) -> None:
        super().__init__(data)
        self.players = players
        for player in players:
            self.fields[f"total-{player.pk}"] = ReadField(partial(_read_total, rules, player.name))
        self.fields["other"] = ReadField(lambda typed: typed and read_member(roster, typed))
        self.fields["other_total"] = ReadField(partial(_read_total, rules, text("Someone else")))

    def clean(self) -> None:
        if self.errors:
            return
        sent = self.cleaned_data
        if bool(sent["other"]) + bool(sent["other_name"]) != (sent["other_total"] is not None):
            raise invalid(text("For someone else, give one name and their total."))
        if not self.totals() and sent["other_total"] is None:
            raise invalid(text("Type the players’ final totals."))

    def totals(self) -> list[tuple[int, int]]:
        typed = ((one.pk, self.cleaned_data[f"total-{one.pk}"]) for one in self.players)
        return [(member, total) for member, total in typed if total is not None]


def _read_total(rules: Rules, name: str | Text, typed: str) -> int | None:
    if not typed.strip():
        return None
    total, most = read_number(typed), rules.scaled(MAX_TYPED_TOTAL)
    if total is None or total % rules.scaled(STEP) or abs(total) > most:
        steps = first_steps(rules.point_scale)
        words = {"name": name, "typed": quoted(typed), "steps": steps, "most": most}
        raise Unreadable(text("{name} can’t have {typed}. Use {steps} up to {most}.", **words))
    return total
