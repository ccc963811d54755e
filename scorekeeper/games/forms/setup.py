from collections.abc import Iterator, Sequence
from itertools import zip_longest
from typing import Any

from django import forms
from django.http import QueryDict

from ...engine.errors import Unreadable
from ...engine.players import MOST_PLAYERS, Seat, read_name, read_seats, seat_alternately
from ...engine.rules import SETTINGS, Rules, Value, faults, read_rules, read_value
from ...engine.wording import Text, text
from ...explain.settings import GROUPS, Setting, value_label

FEWEST_ROWS = 4


class RulesForm(forms.Form):
    """Each setting is a row of usual values, and a box for any other, which wins if filled."""

    def __init__(self, data: QueryDict | None, rules: Rules) -> None:
        super().__init__(data)
        self.rules = rules
        for name in SETTINGS:
            self.fields[name] = forms.CharField(required=False)
            self.fields[f"{name}_other"] = forms.CharField(required=False)

    def clean(self) -> None:
        values = self.rules.as_dict()
        for name in SETTINGS:
            if typed := self.cleaned_data.get(f"{name}_other") or self.cleaned_data.get(name):
                values[name] = read_value(typed)
        for name, fault in faults(values).items():
            self.add_error(name, str(fault))
        if not self.errors:
            self.rules = read_rules(values)

    def groups(self) -> Iterator[dict[str, Any]]:
        for index, (title, settings) in enumerate(GROUPS):
            rows = [self._row(setting) for setting in settings]
            unusual = any(row["errors"] or row["other"] for row in rows)
            yield {"title": title, "rows": rows, "open": unusual or not index}

    def _row(self, setting: Setting) -> dict[str, Any]:
        name, value = setting.name, getattr(self.rules, setting.name)
        other = "" if value in setting.usual else _word(value)
        chosen = _word(value)
        if self.is_bound:
            chosen, other = self.data.get(name, chosen), self.data.get(f"{name}_other", "")
        return {
            "setting": setting,
            "choices": [
                (_word(usual), value_label(usual), not other and _word(usual) == chosen)
                for usual in setting.usual
            ],
            "other": other,
            "errors": [*self.errors.get(name, ()), *self.errors.get(f"{name}_other", ())],
        }


def _word(value: Value) -> str:
    return str(value).lower()


class Seating:
    """The names typed on the setup page, kept as typed so that a mistake loses nothing."""

    def __init__(self, typed: Sequence[Seat], *, teams: bool) -> None:
        self.typed = [seat for seat in typed if seat.name.strip()][: 2 * MOST_PLAYERS]
        self.teams = teams
        self.row_errors: dict[int, Text] = {}
        self.error: Text | None = None

    @classmethod
    def posted(cls, data: QueryDict) -> "Seating":
        pairs = zip_longest(data.getlist("player"), data.getlist("team"), fillvalue="")
        return cls([Seat(*pair) for pair in pairs], teams="teams" in data)

    def seats(self) -> tuple[Seat, ...] | None:
        """In playing order, or None with the errors set."""
        for row, seat in enumerate(self.typed):
            try:
                read_name(seat.name, (earlier.name for earlier in self.typed[:row]))
            except Unreadable as error:
                self.row_errors[row] = error.reason
        if self.row_errors:
            return None
        try:
            if len(self.typed) < 2:
                raise Unreadable(text("Type at least two names."))
            stated = [{"name": s.name, "team": s.team.strip() * self.teams} for s in self.typed]
            seats = read_seats(stated)
            if self.teams and not seats[0].team:
                raise Unreadable(text("A team game needs at least two teams."))
        except Unreadable as error:
            self.error = error.reason
            return None
        return seat_alternately(seats)

    def rows(self) -> list[tuple[Seat, Text | None]]:
        count = max(FEWEST_ROWS, min(len(self.typed) + 1, MOST_PLAYERS))
        seats = [*self.typed, *[Seat("")] * (count - len(self.typed))]
        return [(seat, self.row_errors.get(row)) for row, seat in enumerate(seats)]
