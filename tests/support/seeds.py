"""How many of their seeds the seeded tests play. `pytest --seeds PERCENT` sets it."""

from math import ceil

percent = 100.0  # outside pytest, as in the benchmark


def seeds(full_count):
    """The first seeds of a test that has `full_count` of them at 100%. There is at least one."""
    return range(ceil(full_count * percent / 100))
