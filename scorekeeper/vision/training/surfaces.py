"""The surfaces that dice lie on: wood, cloth, stone and print, with marks a little like dice."""

import math
import string
from functools import cache
from typing import Any

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray
from PIL import Image, ImageDraw, ImageFont

from scorekeeper.vision.training.solids import any_colour, hsv, log_uniform

Field = NDArray[np.floating[Any]]


def noise(rng: Generator, size: int, wide: float, high: float | None = None) -> Field:
    """Make smooth noise around 0, in blotches of about so many pixels."""
    rows, columns = int(size / (high or wide)) + 2, int(size / wide) + 2
    coarse = Image.fromarray(rng.standard_normal((rows, columns), np.float32))
    return np.asarray(coarse.resize((size, size), Image.Resampling.BICUBIC))


def _plain(rng: Generator, size: int) -> Field:
    return 0.5 + noise(rng, size, log_uniform(rng, 20, 200)) * log_uniform(rng, 0.01, 0.15)


def _wood(rng: Generator, size: int) -> Field:
    rows = np.arange(size, dtype=np.float32)[:, None] / log_uniform(rng, 1, 9)
    rings = np.sin(rows + noise(rng, size, 120, 40) * rng.uniform(0.5, 4))
    return 0.5 + rings * rng.uniform(0, 0.3) + noise(rng, size, 30, 1.5) * rng.uniform(0.03, 0.25)


def _pile(rng: Generator, size: int) -> Field:
    tuft = log_uniform(rng, 1.2, 9)
    return 0.5 + noise(rng, size, tuft, tuft * rng.uniform(1, 2)) * log_uniform(rng, 0.1, 0.7)


def _weave(rng: Generator, size: int) -> Field:
    """From fine threads to checks, stripes and polka dots."""
    steps = np.arange(size, dtype=np.float32) / log_uniform(rng, 0.5, 7)
    warp = np.sin(steps)[:, None]
    weft = np.sin(steps * rng.choice([1, 1, rng.uniform(0, 1.5)]))[None, :]
    pattern = warp * weft if rng.random() < 0.3 else (warp + weft) / 2 - rng.uniform(0, 0.6)
    rough = noise(rng, size, log_uniform(rng, 1.5, 10)) * log_uniform(rng, 0.02, 0.5)
    return np.asarray(0.5 + (pattern + rough) * log_uniform(rng, 0.3, 5), np.float32)


def _stone(rng: Generator, size: int) -> Field:
    blotch = log_uniform(rng, 6, 60)
    layers = noise(rng, size, blotch) + noise(rng, size, blotch / 3) * 0.5
    pattern = np.abs(layers) if rng.random() < 0.5 else layers - rng.random()
    return pattern * log_uniform(rng, 0.3, 4)


def _artwork(rng: Generator, size: int) -> Field:
    """Detail at every scale, as in a printed picture."""
    roughness = rng.uniform(0.1, 0.7)
    layers = [
        noise(rng, size, 2.5**n, 2.5**n * rng.uniform(1, 2)) * 2.5 ** (n * roughness)
        for n in range(1, 5)
    ]
    total: Field = np.sum(layers, axis=0)
    return 0.5 + total / float(total.std()) * rng.uniform(0.15, 0.5)


MATERIALS = {_plain: 0.24, _wood: 0.2, _pile: 0.18, _weave: 0.17, _stone: 0.07, _artwork: 0.14}


@cache
def _font(size: int) -> ImageFont.FreeTypeFont | ImageFont.ImageFont:
    return ImageFont.load_default(size)


def _ink(rng: Generator) -> tuple[int, ...]:
    kind = rng.random()
    grey = rng.uniform(0, 0.2) if kind < 0.25 else rng.uniform(0.8, 1)
    return tuple(int(part * 255) for part in ((grey,) * 3 if kind < 0.45 else any_colour(rng)))


def _letters(rng: Generator) -> str:
    return "".join(rng.choice(list(string.printable[:94]), rng.integers(1, 12)))


def _scribble(rng: Generator, pen: ImageDraw.ImageDraw, size: int, edge: float) -> None:
    """Draw one flat thing, or a patch of them, at about a die's size."""
    x, y = rng.uniform(0, size, 2)
    reach, ink, paper = edge * log_uniform(rng, 0.2, 1.2), _ink(rng), _ink(rng)
    box = (x - reach, y - reach, x + reach * rng.uniform(0.5, 2), y + reach)
    letters = _letters(rng)
    kind = rng.choice(["cable", "ring", "shape", "words", "keys", "dots", "socket", "dust"])
    if kind == "cable":
        turns = rng.uniform(0, math.tau) + np.cumsum(np.full(30, rng.normal(0, 0.1)))
        path = np.cumsum([np.cos(turns), np.sin(turns)], axis=1).T * edge / 3 + (x, y)
        pen.line(path.ravel().tolist(), ink, int(reach * rng.uniform(0, 0.6)) + 1, "curve")
    elif kind == "ring":
        pen.ellipse(box, paper if rng.random() < 0.6 else None, ink, int(reach * rng.random()))
    elif kind == "shape":
        corners = int(rng.integers(3, 8))
        pen.regular_polygon((x, y, reach * 2), corners, rng.uniform(0, 90), paper, ink, 2)
    elif kind == "words":
        pen.text((x, y), letters, ink, _font(int(reach) + 6), "mm")
    elif kind == "keys":
        for index, letter in enumerate(letters):
            left, top = x + index % 4 * reach * 1.7, y + index // 4 * reach * 1.7
            pen.rounded_rectangle((left, top, left + reach * 1.5, top + reach * 1.5), 4, paper)
            middle = left + reach * 0.75, top + reach * 0.75
            pen.text(middle, letter, ink, _font(int(reach * rng.uniform(0.2, 0.8)) + 4), "mm")
    elif kind == "dots":
        for row, column in np.ndindex(int(rng.integers(1, 5)), int(rng.integers(1, 7))):
            pen.circle((x + column * reach * 0.7, y + row * reach * 0.7), reach * 0.2, ink)
    elif kind == "socket":
        pen.circle((x, y), reach, paper, ink)
        for side in (-0.45, 0.45) if rng.random() < 0.6 else (0,):
            pen.circle((x + side * reach, y), reach * 0.14, ink)
    else:
        for dx, dy in rng.normal(0, reach * 2, (rng.integers(1, 25), 2)):
            pen.circle((x + dx, y + dy), edge * log_uniform(rng, 0.02, 0.13), ink)


def _surface(rng: Generator, size: int) -> Image.Image:
    material = list(MATERIALS)[rng.choice(len(MATERIALS), p=list(MATERIALS.values()))]
    shade = Image.fromarray((np.clip(material(rng, size), 0, 1) * 255).astype(np.uint8))
    if material is _wood and rng.random() < 0.8:
        light = hsv(rng.uniform(0.02, 0.12), rng.uniform(0.1, 0.8), rng.uniform(0.3, 1))
    elif rng.random() < 0.3:
        light = hsv(rng.random(), rng.uniform(0, 0.12), rng.uniform(0.6, 1))
    else:
        light = any_colour(rng)
    dark = any_colour(rng) if rng.random() < 0.25 else light * rng.uniform(0.15, 0.95)
    between = any_colour(rng) if material is _artwork and rng.random() < 0.5 else (dark + light) / 2
    palette = np.concatenate([np.linspace(dark, between, 128), np.linspace(between, light, 128)])
    shade.putpalette((palette * 255).astype(np.uint8).tobytes())
    return shade.convert("RGB")


def _patch(rng: Generator, picture: Image.Image, edge: float) -> None:
    """Add a label, tile or mat of another material, perhaps with signs on it."""
    side = min(picture.width, int(edge * log_uniform(rng, 0.8, 5)))
    patch, mask = _surface(rng, side), Image.new("L", (side, side))
    if rng.random() < 0.4:
        patch.paste(_ink(rng), (0, 0, side, side))
    for x, y in rng.uniform(0.25, 0.75, (rng.integers(4), 2)) * side:
        signs = _letters(rng)[: rng.integers(1, 4)]
        ImageDraw.Draw(patch).text(
            (x, y), signs, _ink(rng), _font(int(side * log_uniform(rng, 0.15, 0.5)) + 4), "mm"
        )
    corners = int(rng.choice([4, 4, 5, 6, 20]))
    ImageDraw.Draw(mask).regular_polygon((side / 2,) * 3, corners, rng.uniform(0, 90), 255)
    left, top = rng.integers(picture.width - side + 1, size=2).tolist()
    picture.paste(patch, (left, top), mask)


def background(rng: Generator, size: int, edge: float, things: int) -> Field:
    """Draw a square surface on which a die would be `edge` pixels wide."""
    whole = int(size * 1.42)
    picture = _surface(rng, whole)
    for _ in range(rng.integers(things // 2 + 1)):
        _patch(rng, picture, edge)
    pen = ImageDraw.Draw(picture)
    for _ in range(things):
        _scribble(rng, pen, whole, edge)
    turn = rng.uniform(0, math.tau)
    cos, sin = math.cos(turn), math.sin(turn)
    left, top = (whole - size * (cos + sin)) / 2, (whole - size * (cos - sin)) / 2
    turned = cos, sin, left, -sin, cos, top
    picture = picture.transform(
        (size, size), Image.Transform.AFFINE, turned, Image.Resampling.BILINEAR
    )
    return np.asarray(picture, np.float32) / 255
