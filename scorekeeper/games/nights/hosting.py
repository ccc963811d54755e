"""What the host does with a night's games. Each names its game, so a repeat does nothing."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from random import Random
from typing import Any

from ...engine.actions import FinishRound
from ...engine.errors import ScorekeeperError, Unreadable
from ...engine.history import History
from ...engine.players import Seat
from ...engine.rules import read_rules, rules_code
from ...engine.wording import text
from .. import services
from ..clubs import results
from ..clubs.changes import changing
from ..models import Club, Night, NightTable, Sitting, StoredGame
from . import draw
from .evening import Evening


def night_has_changed() -> Unreadable:
    return Unreadable(text("The night has changed meanwhile. Reload the page."))


@contextmanager
def hosting(club: Club, night: int) -> Iterator[Evening]:
    """The night as it is now. What is changed in its seatings or its row is saved."""
    with changing(club):
        evening = Evening(club.nights.get(pk=night))
        yield evening
        row = evening.night
        row.present, row.seatings = evening.present, evening.seatings
        row.save()
        tables = range(row.tables.count(), max(map(len, row.seatings), default=0))
        NightTable.objects.bulk_create(NightTable(night=row, number=n + 1) for n in tables)


def open_night(club: Club, key: str, present: Sequence[int], **plan: Any) -> Night:
    """With its first game drawn."""
    tables = draw.drawn(present, plan["table_size"], [], plan["games"], Random())
    with changing(club):
        if key and (opened := club.nights.filter(key=key).first()):
            return opened
        night = club.nights.create(key=key, present=list(present), **plan)
        with hosting(club, night.pk) as evening:
            evening.seatings.append(tables)
    return night


def replan(club: Club, night: int, **plan: Any) -> None:
    """It holds for the games that have not started."""
    with hosting(club, night) as evening:
        row = evening.night
        if plan["games"] < row.started:
            raise Unreadable(text("Game {n} has started already.", n=row.started))
        for name, value in plan.items():
            setattr(row, name, value)
        del evening.seatings[row.games :]
        if row.sittings.exclude(day=row.day).update(day=row.day):
            results.count(results.locked(night=row), evening.roster)


def seat(club: Club, night: int, number: int, *, by_standing: bool) -> None:
    """Draws the next game, or draws it again. The search comes first, so no writer waits for it."""
    before = Evening(club.nights.get(pk=night))
    row, present = before.night, before.present
    _check_is_next(row, number)
    if len(present) < 2:
        raise Unreadable(text("Fewer than two players are here."))
    earlier = before.seatings[: row.started]
    order = before.in_order_of_standing() if by_standing else []
    if by_standing:
        tables = draw.in_order(order, row.table_size)
    else:
        tables = draw.drawn(present, row.table_size, earlier, row.games - row.started, Random())
    with hosting(club, night) as evening:
        _check_is_next(evening.night, number)
        if evening.present != present:
            raise Unreadable(text("Someone has just come or gone. Try again."))
        evening.seatings[number - 1 :] = [draw.with_starters(tables, earlier)]
        evening.night.seated_by = order


def _check_is_next(night: Night, number: int) -> None:
    if number <= night.started:
        raise Unreadable(text("Game {n} has started already.", n=number))
    if number > min(night.started + 1, night.games):
        raise night_has_changed()


def discard_draw(club: Club, night: int, number: int) -> None:
    with hosting(club, night) as evening:
        _check_is_next(evening.night, number)
        del evening.seatings[max(number - 1, 1) :]


def start(club: Club, night: int, number: int) -> None:
    with hosting(club, night) as evening:
        if number <= evening.night.started:
            return
        if number != evening.latest:
            raise night_has_changed()
        if not any(tables := evening.seatings[-1]):
            raise Unreadable(text("Fewer than two players are here."))
        evening.night.started = number
        for table in (table for table, seats in enumerate(tables, start=1) if seats):
            _start_table(evening, number, table)


def start_again(club: Club, night: int, number: int, table: int) -> None:
    """For a table whose game has been deleted."""
    with hosting(club, night) as evening:
        if not evening.night.sittings.filter(number=number, table=table).exists():
            _start_table(evening, number, table)


def _start_table(evening: Evening, number: int, table: int) -> None:
    people = [evening.roster[member] for member in evening.seatings[number - 1][table - 1]]
    if len(people) < 2:
        raise Unreadable(text("Table {n} has only one player. Change a seat first.", n=table))
    seats = [Seat(person.name) for person in people]
    game = services.unsaved(History.start(read_rules(evening.night.rules), seats))
    game.save()
    sitting = _new_sitting(evening.night, number, table)
    sitting.game, sitting.people = game, [(person.name, person.pk) for person in people]
    sitting.save()


def _new_sitting(night: Night, number: int, table: int) -> Sitting:
    place = {"night": night, "number": number, "table": table}
    return Sitting(
        club=night.club, day=night.day, rules=rules_code(read_rules(night.rules)), **place
    )


def ring_the_gong(club: Club, night: int, number: int) -> None:
    """A table that is in its last round plays on as it would have."""

    def gong(history: History) -> list[FinishRound]:
        return [] if history.game.position.final_round else [FinishRound(gong=True)]

    for table in Evening(club.nights.get(pk=night)).unfinished:
        if table.number == number and table.sitting and (game := table.sitting.game):
            with suppress(ScorekeeperError, StoredGame.DoesNotExist):  # it has just ended
                services.enter(game, game.revision, "", gong, services.whatever_happened)
    with hosting(club, night) as evening:
        if number == evening.night.started:
            evening.night.gong = number


def type_in(
    club: Club, night: int, number: int, table: int, totals: Sequence[tuple[int, int]]
) -> None:
    """With no totals, the table's own game counts again."""
    with hosting(club, night) as evening:
        if not 0 < number <= evening.night.started:
            raise night_has_changed()
        found = results.locked(night=night, number=number, table=table)
        sitting = found[0] if found else _new_sitting(evening.night, number, table)
        sitting.typed = list(totals) or None
        if sitting.typed or sitting.game:
            results.count([sitting], evening.roster)
        elif found:
            sitting.delete()


def delete(club: Club, night: int) -> None:
    """Its games stay in the club."""
    with changing(club):
        club.nights.filter(pk=night).delete()
