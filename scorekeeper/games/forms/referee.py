"""A throw or a whole turn, and what is claimed for it."""

from itertools import zip_longest
from typing import Any

from django import forms

from ...engine.dice import read_typed_dice
from ...engine.errors import Unreadable
from ...engine.notation import Step, read_steps
from ...engine.wording import quoted, text
from ...sheets.cells import read_number, read_score
from .fields import PressedField, ReadField, TextsField, refusals_as_faults

MOST_ROWS = 30


def _dice(typed: str) -> str:
    return typed.strip() and read_typed_dice(typed)


def _claim(typed: str) -> int | None:
    claim = 0 if read_score(typed) == "zilch" else read_number(typed)
    if typed.strip() and (claim is None or claim < 0):
        raise Unreadable(text("The claim {claim} is not a number of points.", claim=quoted(typed)))
    return claim


class RefereeForm(forms.Form):
    claim = ReadField(_claim)
    dice = ReadField(_dice)
    throw = TextsField()
    keep = TextsField()
    turn = ReadField(read_steps)
    entering = PressedField()

    def typed_rows(self) -> list[tuple[str, str]]:
        rows = zip_longest(self["throw"].value() or (), self["keep"].value() or (), fillvalue="")
        return [row for row in rows if "".join(row).strip()][:MOST_ROWS]

    def rows(self) -> list[tuple[str, str]]:
        return [*self.typed_rows(), ("", "")]

    def is_whole_turn(self) -> bool:
        return bool(self.typed_rows()) or "turn" in self.data

    def clean(self) -> dict[str, Any]:
        with refusals_as_faults():
            rows = [(_dice(throw), _dice(keep)) for throw, keep in self.typed_rows()]
        steps = tuple(Step("keep" if keep else "throw", throw, keep) for throw, keep in rows)
        return self.cleaned_data | {"steps": steps or self.cleaned_data.get("turn", ())}
