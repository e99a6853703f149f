"""Stepping the plane as a bounded board, fitted around the whole pattern with a margin.

Nothing travels more than a cell a generation, so the box's edges cannot matter for as many generations as
they are cells away. The box is fitted afresh when the pattern comes near them.
"""

import numpy as np

from pylife.engine.arrays import count_bits
from pylife.engine.bounded.grid import BoundedGrid
from pylife.engine.geometry import MAX_SIDE, Box
from pylife.engine.grid import Interrupt
from pylife.engine.memory import BUDGET
from pylife.engine.plane.tiles import HALO, SIDE, Tiles, whole_tiles
from pylife.rules.rule import BitRule

# The margin in cells: that of a new box (give or take 16), and the least before it is fitted again.
# Each must allow a whole round of HALO generations, or no step would be taken.
_ROOM = 40
_LEAST_ROOM = 2 * HALO
_CELLS_PER_TILE = 5 * SIDE**2  # a box steps this many cells in the time that one tile takes
_MOST_CELLS = 10**8  # a larger box is so far out of cache that tiles are quicker
_BYTES_PER_CELL = 3  # up to twenty copies of a box exist at once


class BoxStepper:
    FEWEST_AWAKE = 1

    def __init__(self, tiles: Tiles, rule: BitRule, generation: int, interrupt: Interrupt) -> None:
        self.generation = generation
        self.awake = len(tiles.keys)  # an estimate of how many tiles would be awake
        self._rule, self._interrupt = rule, interrupt
        box = tiles.box._replace(height=tiles.box.height + -tiles.box.height % 64)
        self._grid = BoundedGrid.from_rows(tiles.to_rows(box.height), box)

    @staticmethod
    def suits(tiles: Tiles, awake: int) -> bool:
        return bool(len(tiles.keys)) and _is_quicker(fitted(tiles.box), awake)

    @property
    def is_worthwhile(self) -> bool:
        return _is_quicker(self._grid.box, self.awake)

    def tiles(self) -> Tiles:
        box = whole_tiles(self._grid.box)
        return Tiles.from_rows(self._grid.to_rows(box), box)

    def step_towards(self, goal: int) -> None:
        before, bounds = self._grid, self._grid.bounds
        if _room(bounds, before.box) < _LEAST_ROOM:
            before = before.reframed(fitted(bounds))
        # Whole rounds, so that still lifes and blinkers come back to the same phase, and count as asleep.
        count = min(goal - self.generation, _room(bounds, before.box) // HALO * HALO)
        self._grid = before.leap(self._rule, self.generation, count, self._interrupt)
        self.generation += count
        self.awake = _tiles_changed(before, self._grid) if self._grid.bounds.area else 0


def fitted(bounds: Box) -> Box:
    """A box around the bounds. Its height is a multiple of 64, as the lanes would pad it to one anyway."""
    height = (bounds.height + 2 * _ROOM + 32) // 64 * 64
    return Box(bounds.left - _ROOM, bounds.top - (height - bounds.height) // 2, bounds.width + 2 * _ROOM, height)


def _is_quicker(box: Box, awake: int) -> bool:
    is_small_enough = box.width <= MAX_SIDE and box.area <= min(_MOST_CELLS, BUDGET.size // _BYTES_PER_CELL)
    return is_small_enough and box.area < awake * _CELLS_PER_TILE


def _room(bounds: Box, box: Box) -> int:
    return min(bounds.left - box.left, bounds.top - box.top, box.right - bounds.right, box.bottom - bounds.bottom)


def _tiles_changed(before: BoundedGrid, after: BoundedGrid) -> int:
    """About how many tiles differ: it counts stretches of a lane that have the area of a tile."""
    changed = before.words[0] ^ after.words[0]
    starts = np.arange(0, before.box.width, -(-(SIDE**2) // len(changed)))
    return count_bits(np.bitwise_or.reduceat(np.bitwise_or.reduce(changed), starts))
