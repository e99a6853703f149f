"""The cells that a stroke covers."""

from enum import Enum, auto
from typing import NamedTuple

import numpy as np

from pylife.engine.arrays import Ints
from pylife.engine.cells import Cells, Point
from pylife.engine.turns import Turn
from pylife.play.honeycomb import turned_places


class Symmetry(Enum):
    NONE = auto()
    MIRROR = auto()  # left and right
    KALEIDOSCOPE = auto()  # all eight turns and reflections, or twelve among hexagons


class Brush(NamedTuple):
    radius: int = 0  # cells around the one that is touched
    symmetry: Symmetry = Symmetry.NONE
    centre: Point = (0, 0)  # of the symmetry, in half cells; x and y are both even or both odd
    is_hexagonal: bool = False  # then the centre is the middle of a cell

    def line(self, start: Point, end: Point) -> Cells:
        """With no gaps, however fast the pointer moved."""
        dx, dy, (left, top) = end[0] - start[0], end[1] - start[1], (self.centre[0] // 2, self.centre[1] // 2)
        count = max(abs(dx), abs(dy), 1)
        steps = np.arange(count + 1)[:, None]
        across, down = np.mgrid[-self.radius : self.radius + 1, -self.radius : self.radius + 1]
        is_round = across**2 + down**2 - self.is_hexagonal * across * down <= self.radius * (self.radius + 1)
        xs = (start[0] - left + (2 * dx * steps + count) // (2 * count) + across[is_round]).ravel()
        ys = (start[1] - top + (2 * dy * steps + count) // (2 * count) + down[is_round]).ravel()
        return Cells.from_points(
            *(self._among_hexagons if self.is_hexagonal else self._among_squares)(xs, ys), (left, top)
        )

    def _among_squares(self, xs: Ints, ys: Ints) -> tuple[Ints, Ints]:
        back = self.centre[0] % 2 - 1  # the reflection of x is `back - x`, whether the axis is on a cell or between two
        if self.symmetry is not Symmetry.NONE:
            xs, ys = np.concatenate([xs, back - xs]), np.concatenate([ys, ys])
        if self.symmetry is Symmetry.KALEIDOSCOPE:
            xs, ys = np.concatenate([xs, xs, ys, back - ys]), np.concatenate([ys, back - ys, xs, xs])
        return xs, ys

    def _among_hexagons(self, xs: Ints, ys: Ints) -> tuple[Ints, Ints]:
        if self.symmetry is not Symmetry.NONE:
            xs, ys = np.concatenate([(xs, ys), turned_places(Turn.MIRROR, xs, ys)], axis=1)
        copies = [(xs, ys)]
        for _ in range(5 if self.symmetry is Symmetry.KALEIDOSCOPE else 0):
            copies.append(turned_places(Turn.CLOCKWISE, *copies[-1]))
        xs, ys = np.concatenate(copies, axis=1)
        return xs, ys
