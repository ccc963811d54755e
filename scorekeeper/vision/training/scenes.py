"""Seeded scenes: dice and clutter on a surface, as a phone's camera would see them."""

import io
import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray
from PIL import Image, ImageFilter

from scorekeeper.vision.faces import COVERED, NO_DIE
from scorekeeper.vision.training import rays, solids, surfaces
from scorekeeper.vision.training.solids import log_uniform

SIZE = 224
MAX_TILT = math.radians(64)


@dataclass(frozen=True)
class Scene:
    jpeg: bytes
    # A row per thing: the x and y of its top's middle, its edge in pixels, and its class.
    labels: NDArray[np.float32]

    def picture(self) -> Image.Image:
        return Image.open(io.BytesIO(self.jpeg)).convert("RGB")


def scene(seed: Sequence[int]) -> Scene:
    """Render a small scene to train on, crowded with dice of every make."""
    rng = np.random.default_rng(seed)
    close = rng.random() < 0.05
    edge = log_uniform(rng, 50, 150) if close else log_uniform(rng, 17, 46)
    tilt = MAX_TILT * rng.random() ** 0.8
    # Seen from the side, only an upright picture tells which face is the top.
    upright = tilt > 0.75 or (tilt > 0.5 and rng.random() < 0.7)
    roll = rng.normal(0, 0.2) if upright else rng.uniform(0, math.tau)
    view = solids.view(rng, edge, tilt, roll, SIZE / edge * log_uniform(rng, 2.2, 8) + 2)
    count = 0 if rng.random() < 0.12 else int(rng.integers(3, 13))
    makes = [solids.die(rng) for _ in range(max(count, 1) if rng.random() < 0.8 else 1)]
    dice = [
        solids.thrown(rng, makes[n % len(makes)], int(rng.integers(1, 7))) for n in range(count)
    ]
    return render(rng, view, SIZE, edge, dice)


def throw(seed: Sequence[int], size: int = 720) -> Scene:
    """Render a whole picture of one throw of matching dice, to measure on."""
    rng = np.random.default_rng(seed)
    edge = size / log_uniform(rng, 8, 22)
    view = solids.view(rng, edge, rng.uniform(0, 0.7), 0, size / edge * 1.5)
    make = solids.die(rng)
    dice = [solids.thrown(rng, make, int(top)) for top in rng.integers(1, 7, rng.integers(1, 7))]
    return render(rng, view, size, edge, dice, hands=False)


def render(
    rng: Generator, view: np.void, size: int, edge: float, dice: list[np.void], hands: bool = True
) -> Scene:
    untidy = rng.random() < 0.6 or not dice
    things = [solids.clutter(rng) for _ in range(rng.integers(1, 6) * untidy)]
    standing = scattered(rng, view, size, [*dice, *things])
    marked = len(standing)
    if hands and rng.random() < 0.1:
        x, y = on_surface(view, *rng.uniform(-size / 2, size / 2, 2))
        standing += solids.hand(rng, x, y, rng.uniform(0, math.tau), rng.uniform(0.6, 1.8))
    stage = np.array(standing, solids.SOLID)
    pixels = surfaces.background(rng, size, edge, int(log_uniform(rng, 1, 40)) * untidy)
    rays.cast(stage, view, pixels, surfaces.background(rng, 64, 20, 8) if things else pixels)
    labels = [label(stage, index, view, size) for index in range(marked)]
    return Scene(photographed(rng, pixels, edge), np.array(labels, np.float32).reshape(-1, 4))


def on_surface(view: np.void, x: float, y: float) -> tuple[float, float]:
    """Find where a die stands whose top is seen at a point, measured from the picture's middle."""
    direction = np.array(rays.ray(view, x, y))
    east, north, _ = view["eye"] + direction * (view["eye"][2] - 1) / max(-direction[2], 0.1)
    return east, north


def scattered(rng: Generator, view: np.void, size: int, things: list[np.void]) -> list[np.void]:
    """Place as many of the things as find room, some side by side or corner to corner."""
    standing: list[np.void] = []
    touching_chance = rng.uniform(0, 0.6)
    for thing in things:
        for _ in range(6):
            x, y = on_surface(view, *rng.uniform(-0.44 * size, 0.44 * size, 2))
            yaw = rng.uniform(0, math.tau)
            if standing and rng.random() < touching_chance:
                last = standing[-1]
                bearing, distance = rng.uniform(0, math.tau), rng.uniform(1.1, 1.5)
                if rng.random() < 0.5:
                    yaw = math.atan2(last["sin"], last["cos"]) + rng.normal(0, 0.04)
                    bearing = yaw + rng.integers(4) * math.pi / 2
                    distance = last["half"][0] + thing["half"][0] + rng.uniform(0, 0.1)
                towards = np.array([math.cos(bearing), math.sin(bearing)])
                x, y = last["centre"][:2] + distance * towards
            moved = solids.placed(thing, x, y, yaw)
            if all(_apart(moved, other) and _apart(other, moved) for other in standing):
                standing.append(moved)
                break
    return standing


def _apart(one: np.void, other: np.void) -> bool:
    x, y, _ = rays.local(one, tuple(other["centre"]))
    return bool(rays.surface_distance(one, (x, y, 0.0)) >= other["half"][1] * 0.98)


def label(stage: rays.Solids, index: int, view: np.void, size: int) -> tuple[float, ...]:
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
    """Add uneven and coloured light, glare, a soft lens, a noisy sensor, sharpening and JPEG."""
    size = len(pixels)
    light = 1 + surfaces.noise(rng, size, size * rng.uniform(0.4, 1.5)) * rng.uniform(0, 0.2)
    if rng.random() < 0.2:
        shadow = surfaces.noise(rng, size, size * 0.6) * log_uniform(rng, 2, 30)
        light = light * (1 - np.clip(shadow, 0, 1) * rng.uniform(0.2, 0.6))
    warmth = rng.normal(0.04, 0.12)
    cast = np.exp([warmth, rng.normal(0, 0.04), -warmth * 1.3]).astype(np.float32)
    exposure = log_uniform(rng, 0.4, 0.8) if rng.random() < 0.15 else rng.uniform(0.8, 1.2)
    exposure *= min(1.5, (0.45 / float(pixels.mean())) ** 0.35)
    gamma = log_uniform(rng, 0.75, 1.5)
    pixels = np.clip(pixels * light[..., None] * (cast * exposure), 0, 1) ** gamma
    if rng.random() < 0.25:
        veil = np.clip(surfaces.noise(rng, size, size * 0.5), 0, 1)[..., None]
        pixels += (1 - pixels) * veil * rng.uniform(0.1, 0.45)
    picture = Image.fromarray((pixels * 255).astype(np.uint8))
    if rng.random() < 0.6:
        blur = edge * log_uniform(rng, 0.008, 0.05)
        picture = picture.filter(ImageFilter.GaussianBlur(tuple(blur * rng.uniform(0.5, 1, 2))))
    grain = rng.standard_normal((size, size, rng.choice([1, 3])), np.float32)
    grain *= log_uniform(rng, 0.5, 7)
    picture = Image.fromarray(np.clip(np.asarray(picture) + grain, 0, 255).astype(np.uint8))
    if rng.random() < 0.35:
        picture = picture.filter(ImageFilter.UnsharpMask(rng.uniform(0.7, 2), 100, 0))
    jpeg = io.BytesIO()
    picture.save(
        jpeg, "JPEG", quality=int(rng.integers(50, 96)), subsampling=int(rng.choice([0, 2]))
    )
    return jpeg.getvalue()
