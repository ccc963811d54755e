"""The referee's form: a throw or a whole turn, the claimed score, and the thrower's situation."""

from dataclasses import replace
from itertools import zip_longest
from typing import Any

from django import forms
from django.http import QueryDict

from scorekeeper.engine.dice import Dice, read_typed_dice
from scorekeeper.engine.errors import ScorekeeperError, Unreadable
from scorekeeper.engine.notation import STAKES, Step, read_steps
from scorekeeper.engine.rules import Rules
from scorekeeper.engine.turn import MAX_THROWS, Offer
from scorekeeper.engine.wording import quoted, text
from scorekeeper.explain.situation import Situation
from scorekeeper.formats.cells import read_number, read_score
from scorekeeper.web.fields import PressedField, ReadField, TextsField, invalid

# The fields that describe the thrower when there is no game to ask.
SITUATION = (
    *("entering", "total", "offer", "bonus"),
    *("wins_at", "loses_below", "third_zilch", "so_far", "hand"),
)
# The fields that hold points. They are typed and linked in the table's points.
POINTS = ("claim", "total", "bonus", "wins_at", "loses_below", "third_zilch", "so_far")


def _dice(typed: str) -> str:
    return typed.strip() and read_typed_dice(typed)


def _claim(typed: str) -> int | None:
    claim = 0 if read_score(typed) == "zilch" else read_number(typed)
    if typed.strip() and (claim is None or claim < 0):
        raise Unreadable(text("{claim} isn’t a number of points.", claim=quoted(typed)))
    return claim


def _number(typed: str) -> int | None:
    if typed.strip() and read_number(typed) is None:
        raise Unreadable(text("{typed} is not a whole number.", typed=quoted(typed)))
    return read_number(typed)


def _amount(typed: str) -> int:
    return max(_number(typed) or 0, 0)


class RefereeForm(forms.Form):
    claim = ReadField(_claim)
    dice = ReadField(_dice)
    throw = TextsField()
    keep = TextsField()
    turn = ReadField(read_steps)
    stakes = ReadField(_number)  # the dice of a high-stakes offer that was taken
    entering = PressedField()
    total = ReadField(_number)
    offer = ReadField(_number)
    bonus = ReadField(_number)
    wins_at = ReadField(_number)
    loses_below = ReadField(_amount)
    third_zilch = ReadField(_amount)
    so_far = ReadField(_amount)
    hand = ReadField(_amount)

    def __init__(self, data: QueryDict, rules: Rules) -> None:
        super().__init__(data)
        self.rules = rules

    def typed_rows(self) -> list[tuple[str, str]]:
        rows = zip_longest(self["throw"].value() or (), self["keep"].value() or (), fillvalue="")
        return [row for row in rows if "".join(row).strip()][:MAX_THROWS]

    def rows(self) -> list[tuple[str, str]]:
        steps = self.cleaned_data.get("turn", ())
        noted = [(step.throw, step.keep) for step in steps if step.throw or step.keep]
        return [*(self.typed_rows() or noted[:MAX_THROWS]), ("", "")]

    def is_whole_turn(self) -> bool:
        return bool(self.typed_rows()) or "turn" in self.data

    def clean(self) -> dict[str, Any]:
        steps = []
        for number, row in enumerate(self.typed_rows(), start=1):
            try:
                throw, keep = map(_dice, row)
            except ScorekeeperError as error:
                where = text("Throw {n}", n=number)
                raise invalid(text("{what}: {detail}", what=where, detail=error.reason)) from None
            steps.append(Step("keep" if keep else "throw", throw, keep))
        steps = steps or list(self.cleaned_data.get("turn", ()))
        if steps and steps[0] != STAKES and self.cleaned_data.get("stakes"):
            steps.insert(0, STAKES)
        typed = {name: self.cleaned_data.get(name) for name in POINTS}
        full_size = {name: one * self.rules.point_scale for name, one in typed.items() if one}
        return self.cleaned_data | full_size | {"steps": tuple(steps)}

    def stated(self) -> dict[str, str]:
        """Return the fields that were sent about the thrower."""
        sent = {name: self.data.get(name, "") for name in SITUATION}
        sent["entering"] = "on" if "entering" in self.data else ""
        return {name: value for name, value in sent.items() if value}

    def asked(self) -> list[str]:
        """Return the fields about the thrower that the page has a control for."""
        rules = self.rules
        asked = {
            "entering": rules.opening,
            "total": rules.exact or rules.pits,
            "stakes": rules.high_stakes,
            "bonus": rules.high_stakes == "inherit",
        }
        return [name for name, matters in asked.items() if matters and self.is_whole_turn()]

    def situation(self) -> Situation:
        rules, sent = self.rules, self.cleaned_data
        dice = sent["stakes"] or sent["offer"] or 0
        if dice and rules.high_stakes == "inherit" and not sent["bonus"]:
            raise Unreadable(text("Type what the last player banked. That’s the bonus."))
        if sent["total"] is not None and rules.exact and sent["total"] >= rules.target:
            total = rules.scaled(sent["total"])
            raise Unreadable(text("With {total}, the game is already won.", total=total))
        situation = Situation(
            rules,
            opened=not sent["entering"],
            total=sent["total"],
            offer=Offer.from_last_bank(
                rules, sent["bonus"] or 1, dice, opened=not sent["entering"]
            ),
            wins_at=sent["wins_at"],
            loses_below=sent["loses_below"],
            third_zilch=sent["third_zilch"],
        )
        if not 0 < sent["hand"] <= rules.dice:
            return situation
        return replace(situation, moments=(situation.turn_with(sent["hand"], sent["so_far"]),))


def as_fields(situation: Situation, throw: Dice) -> dict[str, str]:
    """Return the field values that `RefereeForm.situation` reads back, to judge `throw` alike."""
    offer, before = situation.offer, situation.before(throw)
    values = (
        None if situation.opened else "on",
        situation.total,
        *((offer.dice, offer.bonus) if offer else (None, None)),
        situation.wins_at,
        situation.loses_below or None,
        situation.third_zilch or None,
        *((before.points + before.bonus or None, before.hand) if throw else (None, None)),
    )
    stated = {name: v for name, v in zip(SITUATION, values, strict=True) if v is not None}
    scaled = situation.rules.scaled
    return {name: str(scaled(int(v)) if name in POINTS else v) for name, v in stated.items()}
