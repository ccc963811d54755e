"""Small convolutional networks, run with NumPy alone."""

from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

Floats = NDArray[np.float32]
WEIGHTS = Path(__file__).with_name("weights")


@dataclass(frozen=True)
class Layer:
    channels: int
    stride: int = 1
    kernel: int = 3
    padding: int = 1
    residual: bool = False  # its input is added to its output


@dataclass(frozen=True)
class Network:
    """A stack of convolutions, with a ReLU after each but the last."""

    name: str
    layers: tuple[Layer, ...]

    def __call__(self, pictures: Floats) -> Floats:
        """Run the network. Its input and output are picture × row × column × channel."""
        weights = _weights(self.name)
        activations = pictures
        for index, layer in enumerate(self.layers):
            result = _convolved(activations, layer, weights[f"kernel{index}"])
            result += weights[f"bias{index}"]
            if layer.residual:
                result += activations
            is_last = index == len(self.layers) - 1
            activations = result if is_last else np.maximum(result, 0, out=result)
        return activations


@cache
def _weights(name: str) -> dict[str, Floats]:
    with np.load(WEIGHTS / f"{name}.npz", allow_pickle=False) as stored:
        return {key: stored[key].astype(np.float32) for key in stored}


def _convolved(activations: Floats, layer: Layer, kernel: Floats) -> Floats:
    margin = (layer.padding, layer.padding)
    padded = np.pad(activations, ((0, 0), margin, margin, (0, 0)))
    windows = sliding_window_view(padded, (layer.kernel, layer.kernel), axis=(1, 2))
    windows = windows[:, :: layer.stride, :: layer.stride].transpose(0, 1, 2, 4, 5, 3)
    product: Floats = windows.reshape(-1, len(kernel)) @ kernel
    return product.reshape(*windows.shape[:3], layer.channels)


def softmax(scores: Floats) -> Floats:
    odds: Floats = np.exp(scores - scores.max(axis=-1, keepdims=True))
    odds /= odds.sum(axis=-1, keepdims=True)
    return odds
