"""A seeded scene: dice and clutter on a table, as a phone's camera would see them."""

from __future__ import annotations

import io
import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray
from PIL import Image, ImageFilter

from scorekeeper.vision.faces import COVERED, NO_DIE
from scorekeeper.vision.training import rays, solids, tables
from scorekeeper.vision.training.solids import spread

SIZE = 224
STEEPEST = math.radians(64)


@dataclass(frozen=True)
class Scene:
    jpeg: bytes
    # A row per thing: the x and y of its top's middle, its edge in pixels, and its class.
    marks: NDArray[np.float32]

    def picture(self) -> Image.Image:
        return Image.open(io.BytesIO(self.jpeg)).convert("RGB")


def scene(seed: Sequence[int]) -> Scene:
    """A small scene to train on, crowded with dice of every make."""
    rng = np.random.default_rng(seed)
    close = rng.random() < 0.05
    edge = spread(rng, 50, 150) if close else spread(rng, 17, 46)
    tilt = STEEPEST * rng.random() ** 0.8
    # Seen from the side, only an upright picture tells which face is the top.
    upright = tilt > 0.75 or (tilt > 0.5 and rng.random() < 0.7)
    roll = rng.normal(0, 0.2) if upright else rng.uniform(0, math.tau)
    view = solids.view(rng, edge, tilt, roll, SIZE / edge * spread(rng, 2.2, 8) + 2)
    count = 0 if rng.random() < 0.12 else int(rng.integers(3, 13))
    makes = [solids.die(rng) for _ in range(max(count, 1) if rng.random() < 0.8 else 1)]
    dice = [
        solids.thrown(rng, makes[n % len(makes)], int(rng.integers(1, 7))) for n in range(count)
    ]
    return staged(rng, view, SIZE, edge, dice)


def throw(seed: Sequence[int], size: int = 720) -> Scene:
    """A whole picture of one throw of like dice, to measure on."""
    rng = np.random.default_rng(seed)
    edge = size / spread(rng, 8, 22)
    view = solids.view(rng, edge, rng.uniform(0, 0.7), 0, size / edge * 1.5)
    make = solids.die(rng)
    dice = [solids.thrown(rng, make, int(top)) for top in rng.integers(1, 7, rng.integers(1, 7))]
    return staged(rng, view, size, edge, dice, hands=False)


def staged(
    rng: Generator, view: np.void, size: int, edge: float, dice: list[np.void], hands: bool = True
) -> Scene:
    untidy = rng.random() < 0.6 or not dice
    things = [solids.clutter(rng) for _ in range(rng.integers(1, 6) * untidy)]
    standing = scattered(rng, view, size, [*dice, *things])
    marked = len(standing)
    if hands and rng.random() < 0.1:
        x, y = on_table(view, *rng.uniform(-size / 2, size / 2, 2))
        standing += solids.hand(rng, x, y, rng.uniform(0, math.tau), rng.uniform(0.6, 1.8))
    stage = np.array(standing, solids.SOLID)
    pixels = tables.table(rng, size, edge, int(spread(rng, 1, 40)) * untidy)
    rays.cast(stage, view, pixels, tables.table(rng, 64, 20, 8) if things else pixels)
    marks = [mark(stage, index, view, size) for index in range(marked)]
    return Scene(photographed(rng, pixels, edge), np.array(marks, np.float32).reshape(-1, 4))


def on_table(view: np.void, x: float, y: float) -> tuple[float, float]:
    """Where a die stands whose top is seen at a point, measured from the picture's middle."""
    way = np.array(rays.ray(view, x, y))
    east, north, _ = view["eye"] + way * (view["eye"][2] - 1) / max(-way[2], 0.1)
    return east, north


def scattered(rng: Generator, view: np.void, size: int, things: list[np.void]) -> list[np.void]:
    """As many of the things as find room, some side by side or corner to corner."""
    standing: list[np.void] = []
    sociable = rng.uniform(0, 0.6)
    for thing in things:
        for _ in range(6):
            x, y = on_table(view, *rng.uniform(-0.44 * size, 0.44 * size, 2))
            yaw = rng.uniform(0, math.tau)
            if standing and rng.random() < sociable:
                last = standing[-1]
                bearing, far = rng.uniform(0, math.tau), rng.uniform(1.1, 1.5)
                if rng.random() < 0.5:
                    yaw = math.atan2(last["sin"], last["cos"]) + rng.normal(0, 0.04)
                    bearing = yaw + rng.integers(4) * math.pi / 2
                    far = last["half"][0] + thing["half"][0] + rng.uniform(0, 0.1)
                x, y = last["centre"][:2] + far * np.array([math.cos(bearing), math.sin(bearing)])
            moved = solids.placed(thing, x, y, yaw)
            if all(_apart(moved, other) and _apart(other, moved) for other in standing):
                standing.append(moved)
                break
    return standing


def _apart(one: np.void, other: np.void) -> bool:
    x, y, _ = rays.local(one, tuple(other["centre"]))
    return bool(rays.gap(one, (x, y, 0.0)) >= other["half"][1] * 0.98)


def mark(stage: rays.Solids, index: int, view: np.void, size: int) -> tuple[float, ...]:
    solid = stage[index]
    east, north, up = solid["centre"]
    x, y, scale = rays.projected(view, (east, north, up + solid["half"][2]))
    hidden = rays.hidden_pips(stage, index, view, size, size)
    edge_on = rays.ray(view, x, y)[2] > -0.3
    if not solid["faces"][0] or hidden > 7:
        face = NO_DIE
    else:
        face = COVERED if hidden or edge_on else solid["faces"][4]
    return x + size / 2, y + size / 2, scale * min(solid["half"][1], 1) * 2, face


def photographed(rng: Generator, pixels: rays.Pixels, edge: float) -> bytes:
    """Uneven and coloured light, glare, a soft lens, a noisy sensor, sharpening and JPEG."""
    size = len(pixels)
    light = 1 + tables.noise(rng, size, size * rng.uniform(0.4, 1.5)) * rng.uniform(0, 0.2)
    if rng.random() < 0.2:
        shadow = tables.noise(rng, size, size * 0.6) * spread(rng, 2, 30)
        light = light * (1 - np.clip(shadow, 0, 1) * rng.uniform(0.2, 0.6))
    warmth = rng.normal(0.04, 0.12)
    cast = np.exp([warmth, rng.normal(0, 0.04), -warmth * 1.3]).astype(np.float32)
    exposure = spread(rng, 0.4, 0.8) if rng.random() < 0.15 else rng.uniform(0.8, 1.2)
    exposure *= min(1.5, (0.45 / float(pixels.mean())) ** 0.35)
    pixels = np.clip(pixels * light[..., None] * (cast * exposure), 0, 1) ** spread(rng, 0.75, 1.5)
    if rng.random() < 0.25:
        veil = np.clip(tables.noise(rng, size, size * 0.5), 0, 1)[..., None]
        pixels += (1 - pixels) * veil * rng.uniform(0.1, 0.45)
    picture = Image.fromarray((pixels * 255).astype(np.uint8))
    if rng.random() < 0.6:
        blur = edge * spread(rng, 0.008, 0.05)
        picture = picture.filter(ImageFilter.GaussianBlur(tuple(blur * rng.uniform(0.5, 1, 2))))
    grain = rng.standard_normal((size, size, rng.choice([1, 3])), np.float32) * spread(rng, 0.5, 7)
    picture = Image.fromarray(np.clip(np.asarray(picture) + grain, 0, 255).astype(np.uint8))
    if rng.random() < 0.35:
        picture = picture.filter(ImageFilter.UnsharpMask(rng.uniform(0.7, 2), 100, 0))
    jpeg = io.BytesIO()
    picture.save(
        jpeg, "JPEG", quality=int(rng.integers(50, 96)), subsampling=int(rng.choice([0, 2]))
    )
    return jpeg.getvalue()
