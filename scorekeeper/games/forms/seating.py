"""The form for the players of a new game."""

from collections.abc import Sequence
from itertools import zip_longest
from typing import Any

from django import forms
from django.http import QueryDict

from scorekeeper.engine.errors import Unreadable
from scorekeeper.engine.players import (
    MAX_PLAYERS,
    Seat,
    filling_teams,
    read_name,
    read_seats,
    seat_alternately,
)
from scorekeeper.engine.wording import text
from scorekeeper.web.fields import (
    PressedField,
    SecretField,
    TextsField,
    invalid,
    refusals_as_faults,
)

MIN_ROWS = 4


class SeatingForm(forms.Form):
    """Checks names and teams. `checkedSeats` in pages/seats.js does the same on the phone."""

    player = TextsField()
    team = TextsField()
    teams = PressedField()
    secret = SecretField()
    club = SecretField()

    def __init__(
        self,
        data: QueryDict | None = None,
        *,
        seats: Sequence[Seat] = (),
        teams: bool = False,
        club: str = "",
    ) -> None:
        super().__init__(data)
        self.typed = seats if data is None else typed_seats(data)
        self.in_teams = teams if data is None else "teams" in data
        self.in_club = club if data is None else data.get("club", "")  # its running secret
        self.row_faults: dict[int, str] = {}

    def clean(self) -> dict[str, Any]:
        for row, seat in enumerate(self.typed):
            try:
                read_name(seat.name, (earlier.name for earlier in self.typed[:row]))
            except Unreadable as error:
                self.row_faults[row] = str(error)
                self.add_error("player", str(error))
        if self.row_faults:
            return self.cleaned_data
        if not self.typed:
            raise invalid(text("Type the players’ names."))
        without_teams = [Seat(seat.name) for seat in self.typed]
        with refusals_as_faults():
            seats = filling_teams(self.typed) if self.in_teams else without_teams
            stated = [seat.as_dict() for seat in seats]
            return self.cleaned_data | {"seats": seat_alternately(read_seats(stated))}

    def rows(self) -> list[tuple[Seat, str | None]]:
        count = max(MIN_ROWS, min(len(self.typed) + 1, MAX_PLAYERS))
        seats = [*self.typed, *[Seat("")] * (count - len(self.typed))]
        return [(seat, self.row_faults.get(row)) for row, seat in enumerate(seats)]


def typed_seats(data: QueryDict) -> list[Seat]:
    """Read the seats exactly as they were typed, so that a form with a mistake loses nothing."""
    pairs = zip_longest(data.getlist("player"), data.getlist("team"), fillvalue="")
    return [Seat(name, team) for name, team in pairs if name.strip()][: 2 * MAX_PLAYERS]
