"""Counting the live cells within a range. Pictures are flat, as in `kernels`.

Sums are kept in the narrowest type that holds a count. Running totals may wrap round in it, which their
differences do not mind.
"""

import re
from functools import lru_cache, reduce

import numpy as np

from pylife.engine.arrays import Bytes, Flags, Pixels
from pylife.rules.families import RangeRule
from pylife.rules.shapes import mask_of

_MOST_COMPARED = 8  # ranges of counts; past so many, a table is quicker


def live_neighbours(alive: Bytes, pitch: int, rule: RangeRule) -> Pixels:
    """For each cell that has a full neighbourhood. The cell itself is not counted."""
    side, margin = 2 * rule.radius + 1, rule.radius * (pitch + 1)
    cells = alive.astype(np.min_scalar_type(rule.neighbours + 1), copy=False)
    if rule.shape == "M":
        square = _sums(_sums(cells, side, 1), side, pitch)
        square -= cells[margin:-margin]
        return square
    stride, runs = _runs_in(rule.shape, rule.radius)
    totals = np.zeros(len(cells) + stride, cells.dtype)
    for first in range(stride):
        np.cumsum(cells[first::stride], dtype=cells.dtype, out=totals[first + stride :: stride])
    counts = np.zeros(len(cells) - 2 * margin, cells.dtype)
    for row, start, stop in runs:
        counts += totals[row * pitch + stop :][: len(counts)]
        counts -= totals[row * pitch + start :][: len(counts)]
    return counts


def _sums(cells: Pixels, count: int, stride: int) -> Pixels:
    """The sum of so many cells, `stride` apart, from each one on. It doubles the length of a sum each time."""
    if count == 1:
        return cells
    if count % 2:
        return _sums(cells[:-stride], count - 1, stride) + cells[(count - 1) * stride :]
    halves, distance = _sums(cells, count // 2, stride), count // 2 * stride
    return halves[:-distance] + halves[distance:]


@lru_cache(maxsize=8)
def _runs_in(shape: str, radius: int) -> tuple[int, list[tuple[int, int, int]]]:
    """The shape as runs within its rows: the stride of them all, then each one's row, start and stop."""
    stride, runs = 2 if shape in ("B", "D") else 1, []  # a chequerboard is every other cell
    for row, cells in enumerate(mask_of(shape, radius)):
        for first in range(stride):
            ends = first + stride * np.flatnonzero(np.diff(cells[first::stride], prepend=False, append=False))
            runs += [(row, start, stop) for start, stop in ends.reshape(-1, 2).tolist()]
    return stride, runs


def is_among(counts: Pixels, wanted: int) -> Flags:
    """Whether each count's bit is set in `wanted`."""
    ranges = _ranges_in(wanted)
    if len(ranges) > _MOST_COMPARED:
        return np.isin(counts, [count for each in ranges for count in each])
    # Below a range's start, the difference wraps round to more than its length.
    within = (counts - each.start < len(each) for each in ranges)
    return reduce(np.bitwise_or, within) if ranges else np.zeros(len(counts), np.bool_)


@lru_cache(maxsize=16)
def _ranges_in(bits: int) -> list[range]:
    return [range(*run.span()) for run in re.finditer("1+", f"{bits:b}"[::-1])]
