"""Slow work steps aside, to a process where it cannot hold up a move: see server/lanes.py."""

from enum import StrEnum

from django.http import HttpRequest

# The server sets this in a request that it could hand on, and looks for it in the answer.
STEP_ASIDE = "scorekeeper.step_aside"
# And this in one that it has handed on.
IN_A_LANE = "scorekeeper.in_a_lane"
MOST_ENTRIES_IN_PASSING = 1000


class Lane(StrEnum):
    """One each, so that a restore does not keep everyone's PDFs waiting."""

    FILES = "files"
    SHEETS = "sheets"
    ODDS = "odds"
    PICTURES = "pictures"


class SteppingAside(Exception):
    def __init__(self, lane: Lane) -> None:
        self.lane = lane


def step_aside(request: HttpRequest, lane: Lane) -> None:
    """The view starts over there, so what it did must bear repeating. With no lanes it goes on."""
    if STEP_ASIDE in request.META:
        raise SteppingAside(lane)


def step_aside_if_long(request: HttpRequest, entries: int) -> None:
    if entries > MOST_ENTRIES_IN_PASSING:
        step_aside(request, Lane.SHEETS)
