"""Forms that add to a game's log."""

from itertools import count
from typing import Any
from zlib import crc32

from django import forms
from django.http import QueryDict

from ...engine.actions import Action, ComeBack, Join, Leave, Rename, read_note
from ...engine.players import name_key, read_name
from ...engine.position import Position
from ..sync import read_key
from .fields import PressedField, ReadField, refusals_as_faults


class EntryForm(forms.Form):
    revision = forms.IntegerField(min_value=0, max_value=10**9)  # the one that the form showed
    key = ReadField(read_key)

    def entry_key(self) -> str:
        """The same for a form sent twice, and another if anything in it was changed between."""
        assert isinstance(self.data, QueryDict)
        sent = sorted(item for item in self.data.lists() if item[0] != "csrfmiddlewaretoken")
        return f"{self.cleaned_data['key'][:22]}-{crc32(ascii(sent).encode()):x}"


class CorrectionForm(EntryForm):
    note = ReadField(read_note)


class PlayersForm(EntryForm):
    """One form for the whole page: any of its buttons also saves every name that was edited."""

    join = PressedField()
    name = forms.CharField(required=False)
    team = forms.CharField(required=False)
    after = forms.IntegerField(required=False)  # a player, so the seat stays theirs; or else first
    leave = forms.IntegerField(required=False)
    come_back = forms.IntegerField(required=False)
    sure = forms.IntegerField(required=False)  # who leaves, although that ends the game

    def __init__(self, data: QueryDict | None, position: Position) -> None:
        super().__init__(data)
        self.position = position

    def typed_name(self, player: int) -> str | None:
        """None unless its box was edited: another phone may have renamed the player meanwhile."""
        typed = self.data.get(f"name-{player}")
        return None if typed in (None, self.data.get(f"was-{player}")) else typed

    def clean(self) -> dict[str, Any]:
        current = [player.name for player in self.position.players]
        typed = {p: name for p in range(len(current)) if (name := self.typed_name(p)) is not None}
        names = [typed.get(player, name) for player, name in enumerate(current)]
        for player, name in typed.items():
            self.fields[f"name-{player}"] = forms.CharField(required=False)
            self._check(f"name-{player}", name, [*names[:player], *names[player + 1 :]])
        if self.cleaned_data["join"]:
            self._check("name", self.cleaned_data.get("name", ""), names)
        changed = {
            player: name.strip() for player, name in typed.items() if name != current[player]
        }
        return self.cleaned_data | {"renames": [] if self.errors else _in_order(changed, current)}

    def _check(self, field: str, name: str, taken: list[str]) -> None:
        try:
            with refusals_as_faults():
                read_name(name, taken)
        except forms.ValidationError as fault:
            self.add_error(field, fault)

    def actions(self, position: Position) -> list[Action]:
        sent = self.cleaned_data
        actions: list[Action] = list(sent["renames"])
        if sent["join"]:
            seating, after = position.seating, sent["after"]
            seat = seating.index(after) + 1 if after in seating else 0
            actions.append(Join(sent["name"], seat, sent["team"]))
        for field, kind in (("leave", Leave), ("sure", Leave), ("come_back", ComeBack)):
            if sent[field] is not None:
                actions.append(kind(sent[field]))
        return actions


def _in_order(changed: dict[int, str], current: list[str]) -> list[Rename]:
    """A name can be taken only once it is free. Where names go round, one first steps aside."""
    names, renames = list(current), []

    def is_free(name: str, player: int) -> bool:
        return name_key(name) not in (name_key(n) for p, n in enumerate(names) if p != player)

    while changed:
        player = next((p for p, name in changed.items() if is_free(name, p)), None)
        if player is None:
            player = next(p for p in changed if names[p] == current[p])
            spare = (f"{names[player][:30]} ({number})" for number in count(1))
            names[player] = next(name for name in spare if is_free(name, player))
        else:
            names[player] = changed.pop(player)
        renames.append(Rename(player, names[player]))
    return renames
