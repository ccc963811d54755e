"""Lays out the settings for the House rules form: the common ones first, the rest in groups."""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any, assert_never

from scorekeeper.engine.dice import Dice, read_typed_dice
from scorekeeper.engine.errors import ScorekeeperError, Unreadable
from scorekeeper.engine.rules import Rules, nearest_preset
from scorekeeper.engine.scoring import scoring
from scorekeeper.engine.settings import SETTINGS, worded_for
from scorekeeper.engine.settings.declaration import Group
from scorekeeper.engine.settings.kinds import WIN, Points, Value, is_among, read_value
from scorekeeper.engine.wording import Text, number, text
from scorekeeper.explain.rulebook import blank_throw
from scorekeeper.explain.settings import cautions, value_label, worth_label
from scorekeeper.explain.teaching import INSTANT_WINS, Suggestion, extra_dice, lesson, other_scale

# The settings on which most tables differ. "Four or more of a kind" is shown between the two
# groups.
ASKED_FIRST = (("target", "opening", "zilch_penalty"), ("three_pairs", "straight"))


def _title(group: Group) -> Text:
    match group:
        case Group.WINNING:
            return text("Winning")
        case Group.BANKING:
            return text("Banking")
        case Group.ZILCHES:
            return text("Zilches")
        case Group.OF_A_KIND:
            return text("Dice of a kind")
        case Group.STRAIGHTS:
            return text("Straights and pairs")
        case Group.TWISTS:
            return text("Twists")
        case Group.OWN:
            return text("Teach by example")
        case unknown:
            assert_never(unknown)


@dataclass(frozen=True)
class Questions:
    """What the templates in templates/rules/ show of a `RulesForm`."""

    rules: Rules
    sent: Mapping[str, Any] | None  # None before the form is submitted
    errors: Mapping[str, Any]  # by field

    @cached_property
    def rows(self) -> dict[str, dict[str, Any]]:
        return {name: self._row(name) for name in SETTINGS}

    def first(self) -> list[list[dict[str, Any]]]:
        return [[self.rows[name] for name in some] for some in ASKED_FIRST]

    def groups(self) -> list[dict[str, Any]]:
        changed, groups = nearest_preset(self.rules)[1], []
        for group in (Group.OWN, *(group for group in Group if group is not Group.OWN)):
            names = [name for name, setting in SETTINGS.items() if setting.group is group]
            rows = [self.rows[n] for n in names if not any(n in some for some in ASKED_FIRST)]
            is_open = any(row["errors"] or row["name"] in changed for row in rows)
            groups.append({"kind": group, "title": _title(group), "rows": rows, "open": is_open})
        return groups

    def extra_dice(self) -> list[dict[str, Any]]:
        return list(map(self._button, extra_dice(self.rules)))

    def instant_wins(self) -> list[dict[str, Any]]:
        return list(map(self._button, INSTANT_WINS))

    def own_scores(self) -> list[dict[str, Any]]:
        """List the own scores as submitted, so that one that spoils the rules can be removed."""
        sent = SETTINGS["own_scores"].kind.read(self._typed("own_scores")[0])
        return [
            self._button(Suggestion(text("Remove"), own={dice: None}))
            | {"dice": dice, "worth": worth_label(Points().scaled(worth, self.rules.point_scale))}
            for dice, worth in sent
            if not SETTINGS["own_scores"].kind.fault({dice: worth}, ())
        ]

    def cautions(self) -> list[Text]:
        return [] if self.errors else list(cautions(self.rules))

    def lesson(self) -> dict[str, Any]:
        sent = self.sent or {}
        typed = sent.get("taught_worth_other", "").strip() or sent.get("taught_worth", "")
        if not sent.get("taught_dice", "").strip() or self.errors:
            return {}
        try:
            said, found = self._taught(read_typed_dice(sent["taught_dice"]), typed)
        except ScorekeeperError as error:
            return {"fault": error}
        return {"said": said, "buttons": list(map(self._button, found))}

    def _taught(self, dice: Dice, typed: str) -> tuple[Text, list[Suggestion]]:
        rules, scale = self.rules, self.rules.point_scale
        worth = Points().read_typed(typed, scale) if typed else None
        fault = worth is not None and Points().fault(worth, (WIN,), scale)
        rescaled = other_scale(rules, dice, read_value(typed))
        if fault and not rescaled:
            raise Unreadable(fault)
        said, found = lesson(rules, dice, None if fault else worth)
        return said, [rescaled, *found] if rescaled else found

    def _typed(self, name: str) -> tuple[str, str]:
        """Return the usual value that is selected, and the text in the "Other" box."""
        setting, value = SETTINGS[name], getattr(self.rules, name)
        written = setting.kind.write(value)
        if self.sent is not None:
            return self.sent.get(name, written), self.sent.get(f"{name}_other", "")
        is_other = setting.kind.typable and value not in setting.usual
        return written, self._for_the_box(name, value) if is_other else ""

    def _for_the_box(self, name: str, value: Value) -> str:
        kind = SETTINGS[name].kind
        return kind.write(kind.scaled(value, self.rules.point_scale))

    def _row(self, name: str) -> dict[str, Any]:
        setting = worded_for(self.rules)[name]
        chosen, other = self._typed(name)
        choices = [
            {
                "value": (written := setting.kind.write(usual)),
                "label": value_label(name, usual, self.rules),
                "checked": not other and written == chosen,
                "proposes": usual in setting.proposes
                and json.dumps({"values": setting.proposes[usual]}),
            }
            for usual in setting.usual
        ]
        in_english = [words.template for words in (setting.label, setting.known_as) if words]
        return {
            "name": name,
            "setting": setting,
            "in_english": " ".join([*in_english, name.replace("_", " ")]),
            "choices": choices,
            "chosen": chosen,
            "other": other,
            "worth": self._worth(name) if setting.example and not self.errors else "",
            "inapplicable": "" if self.errors else setting.why_inapplicable(self.rules) or "",
            "errors": [*self.errors.get(name, ()), *self.errors.get(f"{name}_other", ())],
        }

    def _worth(self, name: str) -> Text | str:
        """Return what the setting's example scores as a throw, under all the settings together."""
        rules = self.rules
        dice = blank_throw(rules) if name == "no_score" else SETTINGS[name].example
        if not dice or len(dice) > rules.dice:
            return ""
        if not (keeps := scoring(rules).keeps(dice)):
            return text("zilch")
        return text("wins") if keeps[0].wins else number(keeps[0].scaled_points)

    def _button(self, suggestion: Suggestion) -> dict[str, Any]:
        """Describe a suggestion's button. static/js/pages/settings.js fills in its `sets`."""
        fields = {}
        for name, value in suggestion.values.items():
            if is_among(value, SETTINGS[name].usual):
                fields[name] = SETTINGS[name].kind.write(value)
            else:
                fields[f"{name}_other"] = self._for_the_box(name, value)
        sets = json.dumps({"values": fields, "own": suggestion.own})
        return {"words": suggestion.words, "example": suggestion.example, "sets": sets}
