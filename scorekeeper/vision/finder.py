"""Finds the places in a picture that may be the top of a die."""

from __future__ import annotations

import math
from dataclasses import dataclass

import numpy as np
from PIL import Image, ImageChops, ImageFilter

from scorekeeper.vision.network import Floats, Layer, Network

# Each cell of the output has a score, the offset to the top face's middle, and the die's size.
FINDER = Network(
    "finder",
    (
        Layer(16, stride=2, kernel=4),
        Layer(24, stride=2, kernel=4),
        Layer(24, residual=True),
        Layer(48, stride=2, kernel=4),
        Layer(48, residual=True),
        Layer(48, residual=True),
        Layer(48, residual=True),
        Layer(4, kernel=1, padding=0),
    ),
)
CELL = 8
# The network finds only dice of these sizes, in pixels, so it is run on ever halved pictures.
MIN_EDGE, USUAL_EDGE, MAX_EDGE = 11, 18, 28
MAX_PIXELS, MIN_SIDE = 400_000, 40
MIN_SCORE = 0.12


@dataclass(frozen=True)
class Spot:
    """The middle of a top face and the length of the die's edge, in pixels."""

    x: float
    y: float
    edge: float
    score: float = 1

    def distance(self, other: Spot) -> float:
        """Return the distance in edges of the larger die."""
        return math.hypot(self.x - other.x, self.y - other.y) / max(self.edge, other.edge)


def contrast(picture: Image.Image) -> Floats:
    """Compare each pixel with its surroundings, which makes dim and bright parts alike."""
    blur = ImageFilter.BoxBlur(10)
    mean = picture.filter(blur)
    variation = ImageChops.difference(picture, mean).convert("L").filter(blur)
    difference: Floats = np.subtract(np.asarray(picture), np.asarray(mean), dtype=np.float32)
    difference /= np.asarray(variation, np.float32)[..., None] + 6
    return difference


def spots(picture: Image.Image, max_count: int, max_scale: float = 1.5) -> list[Spot]:
    """Find the likeliest places, best first. The picture is scaled by `max_scale` at most."""
    found: list[Spot] = []
    scale = min(max_scale, math.sqrt(MAX_PIXELS / (picture.width * picture.height)))
    level = picture
    while min(picture.size) * scale >= MIN_SIDE:
        width, height = (round(side * scale / CELL) * CELL for side in picture.size)
        level = level.resize((width, height), Image.Resampling.BILINEAR)
        cells = FINDER(contrast(level)[None])[0]
        found += spots_from_cells(cells, picture.width / width, picture.height / height)
        scale /= 2
    return distinct(found, max_count)


def spots_from_cells(cells: Floats, x_scale: float, y_scale: float) -> list[Spot]:
    """Read the spots out of the network's output, scaled back to the original picture."""
    rows, columns = np.nonzero(cells[..., 0] > math.log(MIN_SCORE / (1 - MIN_SCORE)))
    return [
        Spot(
            (column + 0.5 + dx) * CELL * x_scale,
            (row + 0.5 + dy) * CELL * y_scale,
            USUAL_EDGE * math.exp(size) * x_scale,
            1 / (1 + math.exp(-score)),
        )
        for row, column, (score, dx, dy, size) in zip(
            rows.tolist(), columns.tolist(), cells[rows, columns].tolist(), strict=True
        )
    ]


def distinct(found: list[Spot], max_count: int) -> list[Spot]:
    """Drop the spots that overlap a better one of about the same size."""
    kept: list[Spot] = []
    for spot in sorted(found, key=lambda spot: -spot.score):
        if len(kept) == max_count:
            break
        if not any(spot.distance(k) < 0.4 and 0.55 < spot.edge / k.edge < 1.8 for k in kept):
            kept.append(spot)
    return kept
