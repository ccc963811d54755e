"""Charts of the totals and the chances by round. A page gets them as SVG; chart.typ prints them.

The curves differ by dash as well as colour and are labelled at their ends, so that a chart can be
read without colour.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from html import escape
from math import ceil, floor
from unicodedata import east_asian_width

from scorekeeper.engine.settings.kinds import STEP
from scorekeeper.engine.wording import Text, number, shortened, text
from scorekeeper.explain.looks import Looks
from scorekeeper.exports.sheet import Sheet
from scorekeeper.exports.xml_text import for_xml

DASHES = ((), (7, 3), (2, 2), (9, 3, 2, 3), (15, 3), (8, 2, 2, 2, 2, 2), (4, 5), (2, 2, 2, 7))
LEFT, TOP, BOTTOM, LABEL_WIDTH, LABEL_HEIGHT = 46, 12, 36, 98, 18
MAX_LABEL_LENGTH = 9
MAX_POINTS_DRAWN = 200
Rounds = Sequence[tuple[int, list[float]]]  # each with a value for every side


@dataclass(frozen=True, slots=True)
class Curve:
    name: str
    dashes: tuple[int, ...]
    points: list[tuple[int, float]]  # rounds and values


@dataclass(frozen=True, slots=True)
class Chart:
    title: Text
    curves: list[Curve]
    low: int
    high: int
    ticks: dict[int, str]
    goal: int | None = None

    @property
    def rounds(self) -> int:
        return max(self.curves[0].points[-1][0], 1)

    def round_ticks(self, most: int) -> range:
        return range(0, self.rounds + 1, _round_step(self.rounds / most))


def totals_chart(sheet: Sheet) -> Chart:
    series, rules = sheet.totals_by_round, sheet.game.rules
    target, last = None if rules.rounds else rules.scaled(rules.target), len(series[0]) - 1
    low, high = min(map(min, series)), max(target or rules.scaled(STEP), *map(max, series))
    step = _round_step((high - low) / 7)
    ticks = {total: number(total) for total in range(ceil(low / step) * step, high + 1, step)}
    drawn = [*range(0, last, ceil(max(last, 1) / MAX_POINTS_DRAWN)), last]
    rounds = [(count, [float(totals[count]) for totals in series]) for count in drawn]
    return Chart(text("Totals by round"), _curves(sheet, rounds), low, high, ticks, target)


def chances_chart(sheet: Sheet, rounds: Rounds) -> Chart:
    ticks = {tick: str(text("{number}%", number=tick)) for tick in range(0, 101, 25)}
    in_percent = [(count, [100 * chance for chance in chances]) for count, chances in rounds]
    return Chart(text("Chance to win"), _curves(sheet, in_percent), 0, 100, ticks)


def _curves(sheet: Sheet, rounds: Rounds) -> list[Curve]:
    return [
        Curve(side.name, DASHES[at % len(DASHES)], [(count, each[at]) for count, each in rounds])
        for at, side in enumerate(sheet.game.position.sides)
    ]


def chart_svg(sheet: Sheet, looks: Looks, width: int = 340) -> str:
    return _svg(totals_chart(sheet), looks, width)


def chances_svg(sheet: Sheet, rounds: Rounds, looks: Looks, width: int = 340) -> str:
    return _svg(chances_chart(sheet, rounds), looks, width)


def _svg(chart: Chart, looks: Looks, width: int) -> str:
    """Draw a chart. Its colours come from static/css/pages/chart.css."""
    height = max(230, len(chart.curves) * LABEL_HEIGHT + TOP + BOTTOM)
    right, base = width - LABEL_WIDTH, height - BOTTOM

    def x(round_number: int) -> float:
        return round(LEFT + (right - LEFT) * round_number / chart.rounds, 1)

    def y(value: float) -> float:
        return round(base - (base - TOP) * (value - chart.low) / (chart.high - chart.low), 1)

    parts = []
    for value, words in chart.ticks.items():
        parts.append(f'<path class="rule" d="M{LEFT} {y(value)}H{right}"/>')
        parts.append(_label(LEFT - 6, y(value) + 4, words, "end"))
    if chart.goal:
        parts.append(f'<path class="goal" d="M{LEFT} {y(chart.goal)}H{right}"/>')
    for round_number in chart.round_ticks(most=6):
        parts.append(_label(x(round_number), base + 16, str(round_number), "middle"))
    parts.append(_label((LEFT + right) / 2, height - 4, str(text("Round")), "middle"))
    label_heights = _spread_labels([y(curve.points[-1][1]) for curve in chart.curves], base)
    for curve, label_y in zip(chart.curves, label_heights, strict=True):
        look, (last, end) = looks.of(curve.name), curve.points[-1]
        parts.append(
            f'<g class="c{look.colour} side">'
            f'<path class="rule" d="M{x(last)} {y(end)}L{right + 12} {label_y}"/>'
            f'<polyline stroke-dasharray="{" ".join(map(str, curve.dashes)) or "none"}" '
            f'points="{" ".join(f"{x(count)},{y(value)}" for count, value in curve.points)}"/>'
            f'<circle cx="{x(last)}" cy="{y(end)}" r="2.5"/>'
            f'<g class="{"emoji" if look.emoji else "initial"}">'
            f'<circle cx="{right + 20}" cy="{label_y}" r="8"/>'
            f"{_label(right + 20, label_y + 3.5, look.sign(curve.name), 'middle')}</g>"
            f"{_label(right + 32, label_y + 4, short_name(curve.name), 'start')}</g>"
        )
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" class="chart" viewBox="0 0 {width} {height}" '
        f'role="img" aria-label="{escape(str(chart.title))}">{"".join(parts)}</svg>'
    )


def short_name(name: str, most: int = MAX_LABEL_LENGTH) -> str:
    """Shorten a name but keep its end, where similar names differ."""
    wide = sum(letter in "MWmw" or east_asian_width(letter) == "W" for letter in name)
    max_length = round(most / (1 + 0.6 * wide / len(name)))
    return name if len(name) <= max_length else shortened(name[:-2], max_length - 2) + name[-2:]


def _label(x: float, y: float, words: str, anchor: str) -> str:
    return f'<text x="{x}" y="{y}" text-anchor="{anchor}">{escape(for_xml(words))}</text>'


def _round_step(minimum: float) -> int:
    """Return the first of 1, 2, 5, 10, 20, ... that is at least `minimum`."""
    power = 10 ** (len(str(floor(minimum))) - 1)
    return int(next(power * factor for factor in (1, 2, 5, 10) if power * factor >= minimum))


def _spread_labels(wanted: list[float], lowest: float) -> list[float]:
    """Move labels apart until none overlaps, keeping their order."""
    order = sorted(range(len(wanted)), key=wanted.__getitem__)
    placed, limit = list(wanted), float(TOP - LABEL_HEIGHT)
    for index in order:
        placed[index] = limit = max(placed[index], limit + LABEL_HEIGHT)
    limit = lowest + LABEL_HEIGHT
    for index in reversed(order):
        placed[index] = limit = min(placed[index], limit - LABEL_HEIGHT)
    return placed
