"""The solids in a scene, and the camera and light around them. A die's edge is the unit."""

import colorsys
import math

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

Colour = NDArray[np.float64]

# Records, because the compiled ray caster takes no other kind of object.
SOLID = np.dtype(
    [
        ("centre", "f8", 3),
        ("half", "f8", 3),
        ("cos", "f8"),
        ("sin", "f8"),
        ("rounding", "f8"),  # radius of the edges
        ("ball", "f8"),  # radius of a ball that cuts the corners off
        ("drum", "f8"),  # radius of an upright cylinder that cuts it round
        ("body", "f8", 3),
        ("vein", "f8", 3),
        ("veining", "f8"),
        ("grain", "f8", 3),  # the veins' frequency along each axis
        ("swirl", "f8"),
        ("speckle", "f8"),
        ("clear", "f8"),
        ("gloss", "f8"),
        ("polish", "f8"),
        ("printed", "f8"),  # the scale of the print on it, or 0
        ("faces", "i8", 6),  # +x, -x, +y, -y, top, bottom; 0 is blank
        ("turned", "i8", 6),
        ("pip", "f8", (7, 3)),  # colour by face
        ("radius", "f8", 7),
        ("spacing", "f8"),
        ("six", "f8", 2),  # a six's spacing across and along its rows
        ("sunk", "f8"),
        ("wear", "f8"),
    ]
)
VIEW = np.dtype(
    [
        ("eye", "f8", 3),
        ("right", "f8", 3),
        ("down", "f8", 3),
        ("ahead", "f8", 3),
        ("focal", "f8"),
        ("light", "f8", 3),
        ("lamp", "f8"),
        ("ambient", "f8"),
        ("softness", "f8"),
        ("window", "f8", 3),  # a broad light, seen only as glare
        ("glare", "f8"),
        ("mirror", "f8"),
        ("fill", "f8"),  # how evenly a solid's sides are lit
        ("room", "f8", 3),  # lays out the bright things that edges and pips reflect
    ]
)


def log_uniform(rng: Generator, low: float, high: float) -> float:
    return math.exp(rng.uniform(math.log(low), math.log(high)))


def hsv(hue: float, saturation: float, value: float) -> Colour:
    return np.array(colorsys.hsv_to_rgb(hue % 1, saturation, value))


def any_colour(rng: Generator) -> Colour:
    return hsv(rng.random(), rng.random() ** 1.6, rng.uniform(0.06, 1))


def brightness(colour: Colour) -> float:
    return float(colour @ (0.3, 0.55, 0.15))


def direction(tilt: float, bearing: float) -> NDArray[np.float64]:
    level = math.sin(tilt)
    return np.array([level * math.cos(bearing), level * math.sin(bearing), math.cos(tilt)])


def view(rng: Generator, edge: float, tilt: float, roll: float, distance: float) -> np.void:
    """Make a random light, and a camera aimed at the origin, where a die is `edge` pixels wide."""
    seen: np.void = np.zeros(1, VIEW)[0]
    back = direction(tilt, -math.pi / 2)
    right = np.array([1.0, 0, 0])
    down = np.cross(-back, right)
    seen["eye"], seen["ahead"], seen["focal"] = back * distance, -back, edge * distance
    seen["right"] = right * math.cos(roll) + down * math.sin(roll)
    seen["down"] = down * math.cos(roll) - right * math.sin(roll)
    seen["light"] = direction(rng.uniform(0, 1.25), rng.uniform(0, math.tau))
    seen["ambient"] = rng.uniform(0.08, 0.9)
    seen["lamp"] = (1 - seen["ambient"]) / max(seen["light"][2], 0.6)
    seen["softness"] = log_uniform(rng, 0.04, 0.9)
    seen["window"] = direction(tilt + rng.normal(0, 0.3), math.pi / 2 + rng.normal(0, 0.5))
    seen["glare"] = log_uniform(rng, 0.02, 0.35) * (rng.random() < 0.6)
    seen["mirror"] = rng.uniform(0, 0.3) * (rng.random() < 0.25)
    seen["fill"] = rng.uniform(0.3, 0.95) * (rng.random() < 0.35)
    seen["room"] = rng.normal(0, 4, 3) * (rng.random() < 0.5)
    return seen


def block(rng: Generator, half: tuple[float, float, float], rounding: float) -> np.void:
    solid: np.void = np.zeros(1, SOLID)[0]
    solid["half"], solid["rounding"] = half, min(rounding, *half)
    solid["ball"] = solid["drum"] = 1e3
    solid["centre"][2] = half[2]
    solid["body"] = solid["vein"] = any_colour(rng)
    solid["gloss"], solid["polish"] = rng.uniform(0, 1.2), log_uniform(rng, 8, 200)
    return solid


def placed(solid: np.void, x: float, y: float, yaw: float) -> np.void:
    moved = solid.copy()
    moved["centre"][:2] = x, y
    moved["cos"], moved["sin"] = math.cos(yaw), math.sin(yaw)
    return moved


def die(rng: Generator) -> np.void:
    """Make a random die, whose faces are blank until it is thrown."""
    half = rng.uniform(0.46, 0.54)
    solid = block(rng, (half, half, half), log_uniform(rng, 0.02, 0.2))
    if rng.random() < 0.55:
        solid["ball"] = half * rng.uniform(1.33, 1.62)
        solid["rounding"] = rng.uniform(0.02, 0.1)
    _colour_body(rng, solid)
    _add_pips(rng, solid)
    return solid


def _colour_body(rng: Generator, solid: np.void) -> None:
    make = rng.choice(
        ["white", "red", "yellow", "any", "black", "wood"], p=[0.32, 0.17, 0.08, 0.27, 0.08, 0.08]
    )
    hue, saturation, value = {
        "white": (rng.uniform(0.07, 0.17), rng.uniform(0, 0.6) ** 2, rng.uniform(0.75, 1)),
        "red": (rng.normal(0, 0.02), rng.uniform(0.65, 0.97), rng.uniform(0.3, 0.95)),
        "yellow": (rng.uniform(0.07, 0.17), rng.uniform(0.55, 0.95), rng.uniform(0.7, 1)),
        "any": (rng.random(), rng.uniform(0.3, 1), rng.uniform(0.25, 1)),
        "black": (rng.random(), rng.uniform(0, 0.3), rng.uniform(0.05, 0.3)),
        "wood": (rng.uniform(0.05, 0.11), rng.uniform(0.25, 0.7), rng.uniform(0.35, 0.95)),
    }[make]
    solid["body"] = hsv(hue, saturation, value)
    solid["vein"] = solid["body"] * rng.uniform(0.55, 0.85)
    solid["veining"], solid["swirl"] = rng.uniform(0, 0.15), rng.uniform(1, 4)
    solid["grain"] = rng.normal(0, log_uniform(rng, 3, 16), 3)
    solid["speckle"] = rng.uniform(0, 0.5) * (make != "white" and rng.random() < 0.2)
    if make == "wood":
        solid["veining"], solid["swirl"] = rng.uniform(0.3, 1), rng.uniform(0.2, 1.2)
        solid["grain"] = rng.normal(0, 22, 3)
        solid["gloss"] *= 0.3
    elif make != "white" and rng.random() < 0.3:
        pearl = solid["body"] + (1 - solid["body"]) * rng.uniform(0.15, 0.55)
        solid["vein"] = [pearl, solid["body"] * 0.35, any_colour(rng)][rng.integers(3)]
        solid["veining"] = rng.uniform(0.4, 1)
    elif make != "white" and rng.random() < 0.25:
        solid["clear"] = rng.uniform(0.3, 0.9)


def _add_pips(rng: Generator, solid: np.void) -> None:
    light = brightness(solid["body"] + (solid["vein"] - solid["body"]) * solid["veining"] / 2)
    dark_pips = light > 0.78 or (light > 0.3 and rng.random() < (light - 0.2) * 1.5)
    if dark_pips:
        solid["pip"] = hsv(rng.random(), rng.random() ** 2, light * rng.uniform(0.02, 0.42))
    elif light < 0.5 and rng.random() < 0.3:
        gold = rng.uniform(min(1, 0.5 + light), 1)
        solid["pip"] = hsv(rng.uniform(0.08, 0.16), rng.uniform(0.3, 0.7), gold)
    else:
        solid["pip"] = rng.uniform(min(1, 0.6 + light * 0.65), 1)
    flat = min(0.5 - solid["rounding"] * 0.6, solid["ball"] * 0.55)
    solid["spacing"] = spacing = rng.uniform(0.185, min(0.3, flat - 0.1))
    along = spacing * rng.uniform(1, 1.15)
    solid["six"] = spacing * rng.uniform(0.8, 1), along
    solid["radius"] = min(along * rng.uniform(0.25, 0.5), 0.125)
    if rng.random() < 0.25:
        solid["radius"][1] *= rng.uniform(1.2, 2.2)
    if light > 0.6 and rng.random() < 0.25:
        red = hsv(rng.normal(0, 0.015), rng.uniform(0.7, 1), rng.uniform(0.5, 0.9))
        if rng.random() < 0.4:
            solid["pip"] = [hsv(rng.random(), 0.9, rng.uniform(0.2, 0.55)) for _ in range(7)]
        solid["pip"][[1, 4] if rng.random() < 0.5 else [1]] = red
    solid["sunk"] = rng.uniform(0, 0.9)
    solid["wear"] = rng.uniform(0, 0.55) * (rng.random() < 0.25)


def thrown(rng: Generator, solid: np.void, top: int) -> np.void:
    showing = solid.copy()
    one, other = rng.permutation([n for n in (1, 2, 3) if n not in (top, 7 - top)])
    one, other = (n if rng.random() < 0.5 else 7 - n for n in (one, other))
    showing["faces"] = one, 7 - one, other, 7 - other, top, 7 - top
    showing["turned"] = rng.integers(2, size=6)
    return showing


def clutter(rng: Generator) -> np.void:
    """Make something that is no die: a counter, button, bead, pen, key, brick or box."""
    size = log_uniform(rng, 0.2, 0.9)
    kind = rng.choice(["disc", "bead", "stick", "cube", "key", "box"])
    if kind == "disc":
        solid = block(rng, (size, size, log_uniform(rng, 0.03, 0.25)), 0.04)
        solid["drum"] = size
        if rng.random() < 0.4:
            solid["faces"][4] = rng.choice([1, 2, 4])
            solid["spacing"], solid["radius"] = size * 0.25, size * rng.uniform(0.07, 0.14)
            return solid
    elif kind == "bead":
        solid = block(rng, (size * rng.uniform(1, 1.6), size, size), size)
    elif kind == "stick":
        solid = block(rng, (rng.uniform(1, 6), size / 2, size / 2), rng.uniform(0.03, 0.5))
    elif kind == "cube":
        solid = block(rng, (size, size, size), size * rng.uniform(0.04, 0.4))
    elif kind == "key":
        solid = block(rng, (size * rng.uniform(1, 1.5), size, 0.1), 0.1)
    else:
        solid = block(rng, (rng.uniform(0.7, 2), rng.uniform(0.5, 1.2), size / 2), size / 4)
    if rng.random() < 0.3:
        solid["body"] = rng.uniform(0.75, 1)
    if rng.random() < 0.55:
        solid["printed"] = log_uniform(rng, 10, 50)
    return solid


def hand(rng: Generator, x: float, y: float, yaw: float, height: float) -> list[np.void]:
    """Make four fingers with nails, a thumb and the back of a hand, which lies behind (x, y)."""
    skin = hsv(rng.uniform(0.02, 0.08), rng.uniform(0.22, 0.55), rng.uniform(0.3, 0.95))
    fan = rng.uniform(0, 0.15)
    # Each part's half size, its place along and across the hand, its lift, turn and colour.
    parts = [((2.8, 2.3, 0.7), -6.2, 0.0, 0.2, 0.0, skin), ((2, 0.6, 0.55), -4, 3, 0, 0.6, skin)]
    for finger in (-1.5, -0.5, 0.5, 1.5):
        turn, reach, across = fan * finger, -2 - abs(finger) * 0.4, finger * (1.05 + fan * 2)
        tip = reach + 1.65 * math.cos(turn), across + 1.65 * math.sin(turn)
        parts.append(((2.3, 0.52, 0.48), reach, across, 0, turn, skin))
        parts.append(((0.42, 0.32, 0.14), *tip, 0.36, turn, skin * 0.75 + 0.22))
    solids = []
    for half, along, across, lift, turn, colour in parts:
        solid = block(rng, half, 1)
        solid["body"], solid["vein"], solid["gloss"] = colour, colour * 0.8, 0.1
        solid["veining"], solid["grain"], solid["swirl"] = 0.4, (7, 1, 1), 2
        solid["centre"][2] = height + lift
        east = x + along * math.cos(yaw) - across * math.sin(yaw)
        north = y + along * math.sin(yaw) + across * math.cos(yaw)
        solids.append(placed(solid, east, north, yaw + turn))
    return solids
