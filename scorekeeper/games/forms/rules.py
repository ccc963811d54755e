"""The forms for choosing house rules, and for saving them under a name."""

from dataclasses import replace
from functools import cached_property

from django import forms
from django.http import QueryDict

from scorekeeper.engine.players import name_key, read_name
from scorekeeper.engine.rules import Rules, faults, read_rules, read_rules_code, rules_code
from scorekeeper.engine.settings import SETTINGS
from scorekeeper.engine.settings.keeps import POINT_SCALES
from scorekeeper.engine.wording import quoted, text
from scorekeeper.games.choices import RulesChoice
from scorekeeper.games.forms.questions import Questions
from scorekeeper.web.fields import PressedField, ReadField


class RulesForm(forms.Form):
    """Each setting has two fields: its usual values, and an "Other" box that wins if filled.

    The box is in the table's points, and the usual values are sent full-size.
    """

    def __init__(self, data: QueryDict | None, rules: Rules) -> None:
        super().__init__(data)
        self.rules = rules
        for name in SETTINGS:
            self.fields[name] = forms.CharField(required=False)
            self.fields[f"{name}_other"] = forms.CharField(required=False)

    @classmethod
    def sent(cls, data: QueryDict) -> "RulesForm":
        """Bind the form. Settings missing from `data` come from the code in its `rules` field."""
        return cls(data, read_rules_code(data.get("rules", "classic")))

    def clean(self) -> None:
        # The scale is taken first, since even a form with errors is read and drawn in it.
        for scale in POINT_SCALES:
            if self.cleaned_data.get("point_scale") == str(scale):
                self.rules = replace(self.rules, point_scale=scale)
        values = self.rules.as_dict()
        for name, setting in SETTINGS.items():
            if typed := self.cleaned_data.get(f"{name}_other"):
                values[name] = setting.kind.read_typed(typed, self.rules.point_scale)
            elif chosen := self.cleaned_data.get(name):
                values[name] = setting.kind.read(chosen)
        for name, fault in faults(values).items():
            self.add_error(name, str(fault))
        if not self.errors:
            self.rules = read_rules(values)

    def has_new_scale(self) -> bool:
        """Tell whether the page that sent the form has its values labelled in another scale."""
        return self.data.get("drawn_scale") != str(self.rules.point_scale)

    def code(self) -> str:
        return rules_code(self.rules)

    @cached_property
    def questions(self) -> Questions:
        errors = self.errors  # first, because validating the form sets `rules`
        return Questions(self.rules, self.data if self.is_bound else None, errors)


class SavingForm(forms.Form):
    rules_name = ReadField(read_name)
    replace = PressedField()
    in_use = False

    @property
    def name(self) -> str:
        return str(self.cleaned_data["rules_name"])

    def choice_among(self, saved: list[RulesChoice], rules: Rules, *, teams: bool) -> RulesChoice:
        """Return the rules to save. Add an error if the name is taken and `replace` is not set."""
        old = {name_key(str(one.name)): one for one in saved}.get(name_key(self.name))
        choice = RulesChoice(old.name if old else self.name, rules, teams=teams, saved=True)
        self.in_use = old not in (None, choice) and not self.cleaned_data["replace"]
        if self.in_use:
            question = text("You already have other rules called {name}.", name=quoted(choice.name))
            self.add_error("rules_name", str(question))
        return choice
