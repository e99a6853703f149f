"""Which of a board's edges are joined, and all that follows from that.

Places here count from the board's top-left corner. `Board` asks the same questions in its own coordinates.
The infinite board has no size, and is flat. `bounded/lanes.py` makes the same joins in packed words, and a
test holds it to `wrapped` on every surface.
"""

from __future__ import annotations

from enum import Enum
from typing import TypeVar

import numpy as np

from pylife.engine.arrays import Ints

Size = tuple[int, int]  # width and height
Coordinate = TypeVar("Coordinate", int, Ints)


class Surface(Enum):
    """Past an edge that is not joined, every cell is dead."""

    FLAT = False, False
    TORUS = True, True

    def __init__(self, joins_left_to_right: bool, joins_top_to_bottom: bool) -> None:
        self.joins_left_to_right = joins_left_to_right
        self.joins_top_to_bottom = joins_top_to_bottom

    @staticmethod
    def of(wrap: bool) -> Surface:
        """What the "Wrap edges" switch, `--wrap` and the API's `wrap` mean."""
        return Surface.TORUS if wrap else Surface.FLAT

    @property
    def joins_edges(self) -> bool:
        return self.joins_left_to_right or self.joins_top_to_bottom

    def wrapped(self, x: Coordinate, y: Coordinate, size: Size | None) -> tuple[Coordinate, Coordinate]:
        """Where a place past a joined edge really is. One past a dead edge stays where it is, off the board."""
        across, down = self._circumferences(size)
        return x % across if across else x, y % down if down else y

    def in_one_piece(self, xs: Ints, ys: Ints, size: Size | None) -> tuple[Ints, Ints]:
        """An object that lies across a seam, put back together so that it runs on past the edge."""
        across, down = self._circumferences(size)
        return _cut_at_widest_gap(xs, across) if across else xs, _cut_at_widest_gap(ys, down) if down else ys

    def squared_distance(self, one: tuple[int, int], other: tuple[int, int], size: Size | None) -> int:
        """By the shortest way, which may cross a seam."""
        across, down = self._circumferences(size)
        dx, dy = one[0] - other[0], one[1] - other[1]
        dx = min(dx % across, -dx % across) if across else dx
        dy = min(dy % down, -dy % down) if down else dy
        return dx * dx + dy * dy

    def meets_itself(self, width: int, height: int, size: Size | None) -> bool:
        """Whether an object this large could affect itself across a seam. Two dead cells between are enough."""
        across, down = self._circumferences(size)
        return (across is not None and width + 2 > across) or (down is not None and height + 2 > down)

    def _circumferences(self, size: Size | None) -> tuple[int | None, int | None]:
        """How far it is round the board along x and along y, or None where the edges are not joined."""
        if size is None:
            return None, None
        return size[0] if self.joins_left_to_right else None, size[1] if self.joins_top_to_bottom else None


def _cut_at_widest_gap(places: Ints, circumference: int) -> Ints:
    """Places round a ring, laid out in a line that starts after the widest gap between them."""
    distinct = np.unique(places)
    first = distinct[np.diff(distinct, prepend=distinct[-1] - circumference).argmax()]
    return np.where(places < first, places + circumference, places)
