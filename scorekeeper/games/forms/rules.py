"""House rules, and saving them under a name."""

from collections.abc import Iterator
from typing import Any

from django import forms
from django.http import QueryDict

from ...engine.players import name_key, read_name
from ...engine.rules import (
    SETTINGS,
    Rules,
    Value,
    faults,
    read_rules,
    read_rules_code,
    read_value,
    rules_code,
)
from ...engine.scoring import scoring
from ...engine.wording import Text, number, quoted, text
from ...explain.settings import GROUPS, Setting, value_label
from ..choices import RulesChoice
from .fields import PressedField, ReadField


class RulesForm(forms.Form):
    """Each setting is a row of usual values, and a box for any other, which wins if filled."""

    def __init__(self, data: QueryDict | None, rules: Rules) -> None:
        super().__init__(data)
        self.rules = rules
        for name in SETTINGS:
            self.fields[name] = forms.CharField(required=False)
            self.fields[f"{name}_other"] = forms.CharField(required=False)

    @classmethod
    def sent(cls, data: QueryDict) -> "RulesForm":
        """What it leaves out is as in the rules that it started from."""
        return cls(data, read_rules_code(data.get("rules", "classic")))

    def clean(self) -> None:
        values = self.rules.as_dict()
        for name in SETTINGS:
            if typed := self.cleaned_data.get(f"{name}_other") or self.cleaned_data.get(name):
                values[name] = read_value(typed)
        for name, fault in faults(values).items():
            self.add_error(name, str(fault))
        if not self.errors:
            self.rules = read_rules(values)

    def code(self) -> str:
        return rules_code(self.rules)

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
            "worth": self._worth(setting) if setting.example and not self.errors else "",
            "errors": [*self.errors.get(name, ()), *self.errors.get(f"{name}_other", ())],
        }

    def _worth(self, setting: Setting) -> Text | str:
        """What the example scores as a throw, under all the settings together."""
        dice = setting.example[: self.rules.dice] if setting.name == "no_score" else setting.example
        if len(dice) > self.rules.dice:
            return text("needs six dice")
        if not (keeps := scoring(self.rules).keeps(dice)):
            return text("zilch")
        return text("wins") if keeps[0].wins else number(keeps[0].points)


def _word(value: Value) -> str:
    return str(value).lower()


class SavingForm(forms.Form):
    rules_name = ReadField(read_name)
    replace = PressedField()
    in_use = False

    @property
    def name(self) -> str:
        return str(self.cleaned_data["rules_name"])

    def choice_among(self, choices: list[RulesChoice], rules: Rules, *, teams: bool) -> RulesChoice:
        """Other rules of the same name are replaced only when that is asked for."""
        saved = {name_key(str(old.name)): old for old in choices if old.saved}
        old = saved.get(name_key(self.name))
        choice = RulesChoice(old.name if old else self.name, rules, teams=teams, saved=True)
        self.in_use = old not in (None, choice) and not self.cleaned_data["replace"]
        if self.in_use:
            question = text("{name} is saved already, with other rules.", name=quoted(choice.name))
            self.add_error("rules_name", str(question))
        return choice
