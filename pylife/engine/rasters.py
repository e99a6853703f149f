"""The steps in making a picture of a grid that every engine shares."""

from collections.abc import Sequence
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

from pylife.engine import arrays
from pylife.engine.arrays import Bytes, Ints, Pixels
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
    return pooled(codes, np.maximum, level)


def pooled(pictures: Pixels, combine: np.ufunc, level: int) -> Pixels:
    """Each square of side 2^level as one pixel."""
    return arrays.halved(arrays.halved(pictures, combine, 0, level), combine, 1, level)


def mosaic(
    pictures: NDArray[_Scalar], columns: Ints, rows: Ints, origin: tuple[int, int], frame: Box
) -> NDArray[_Scalar]:
    """Equal pictures laid out in a grid whose place (0, 0) is at `origin`. All of them touch the frame."""
    if not len(pictures):
        return np.zeros((frame.height, frame.width), pictures.dtype)
    _, height, width = pictures.shape
    places = Box.between(int(columns.min()), int(rows.min()), int(columns.max()) + 1, int(rows.max()) + 1)
    whole = np.zeros((places.height, height, places.width, width), pictures.dtype)
    whole[rows - places.top, :, columns - places.left] = pictures
    covers = Box(places.left * width, places.top * height, places.width * width, places.height * height)
    return framed(whole.reshape(covers.height, covers.width), covers.moved(*origin), frame)


def scattered(xs: Ints, ys: Ints, fullness: NDArray[np.float64], frame: Box) -> Bytes:
    """Shades from fractions of a pixel, which add up where they meet. Places count from the frame's corner."""
    inside = (xs >= 0) & (xs < frame.width) & (ys >= 0) & (ys < frame.height)
    places = (ys * frame.width + xs)[inside]
    sums = np.zeros(frame.area, np.float32)
    np.add.at(sums, places, fullness[inside].astype(np.float32))
    picture = np.zeros(frame.area, np.uint8)
    picture[places] = np.clip(np.ceil(sums[places] * 255), 1, 255)
    return picture.reshape(frame.height, frame.width)


def framed(picture: NDArray[_Scalar], covers: Box, frame: Box) -> NDArray[_Scalar]:
    """A picture of one box as a picture of another, with zeros where it says nothing."""
    if covers == frame:
        return picture
    result = np.zeros((frame.height, frame.width), picture.dtype)
    shared = covers.overlap(frame)
    if shared.area:
        result[shared.within(frame)] = picture[shared.within(covers)]
    return result
