"""The steps in making a picture of a grid that every engine shares."""

from collections.abc import Sequence
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

from pylife.engine import arrays
from pylife.engine.arrays import Bytes, Pixels
from pylife.engine.geometry import Box

_Scalar = TypeVar("_Scalar", bound=np.generic)


def shades(counts: NDArray[Any], log_capacity: int) -> Bytes:
    """Counts out of 2^log_capacity as 0 to 255, rounded up so that no cell vanishes."""
    if log_capacity == 0:
        return counts.astype(np.uint8, copy=False) * np.uint8(255)
    shaded: Bytes = np.ceil(counts.astype(np.float32) * np.float32(255 / 2**log_capacity)).astype(np.uint8)
    return shaded


def codes_of(layers: Sequence[Bytes], level: int) -> Pixels:
    """The greatest colour code in each square of side 2^level, from a picture of each layer."""
    codes: Pixels = layers[0].astype(np.uint8 if len(layers) <= 8 else np.uint16)
    for layer in reversed(layers[1:]):
        codes += codes
        codes |= layer
    return arrays.halved(arrays.halved(codes, np.maximum, 0, level), np.maximum, 1, level)


def framed(picture: NDArray[_Scalar], covers: Box, frame: Box) -> NDArray[_Scalar]:
    """A picture of one box as a picture of another, with zeros where it says nothing."""
    if covers == frame:
        return picture
    result = np.zeros((frame.height, frame.width), picture.dtype)
    shared = covers.overlap(frame)
    if shared.area:
        result[shared.within(frame)] = picture[shared.within(covers)]
    return result
