"""The network that reads the top face from a close-up of one die."""

import math

import numpy as np
from PIL import Image

from scorekeeper.vision.finder import Spot
from scorekeeper.vision.network import Floats, Layer, Network

# The classes are the six faces and these two. Three more outputs correct the spot's x, y and size.
NO_DIE, COVERED, CLASSES = 0, 7, 8
FACES = Network(
    "faces",
    (
        Layer(32, stride=2, kernel=4),
        Layer(32, residual=True),
        Layer(64, stride=2),
        Layer(64, residual=True),
        Layer(96, stride=2),
        Layer(96, residual=True),
        Layer(96, residual=True),
        Layer(128, stride=2),
        Layer(128, padding=0),
        Layer(CLASSES + 3, kernel=1, padding=0),
    ),
)
SIDE = 48
# A close-up's width, in die edges. The die's sides help to tell which face is its top.
SPAN = 2.0


def close_up(picture: Image.Image, spot: Spot, stretch: float = 1) -> Floats:
    wide, high = spot.edge * SPAN / 2 * stretch, spot.edge * SPAN / 2 / stretch
    left, top = math.floor(spot.x - wide), math.floor(spot.y - high)
    # Cropping first lets the close-up reach past the picture's edge.
    part = picture.crop((left, top, math.ceil(spot.x + wide), math.ceil(spot.y + high)))
    box = (spot.x - wide - left, spot.y - high - top, spot.x + wide - left, spot.y + high - top)
    return np.asarray(part.resize((SIDE, SIDE), Image.Resampling.BICUBIC, box), np.float32)


def normalized(close_ups: Floats) -> Floats:
    """Normalise each close-up by the mean colour and the contrast of its middle."""
    quarter = SIDE // 4
    middle = close_ups[:, quarter:-quarter, quarter:-quarter]
    mean = middle.mean(axis=(1, 2), keepdims=True)
    deviation = (middle - mean).std(axis=(1, 2, 3), keepdims=True)
    result: Floats = np.clip((close_ups - mean) / (deviation + 6), -4, 4)
    return result
