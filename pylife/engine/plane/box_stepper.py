"""Stepping the plane as a bounded board, fitted around the whole pattern with a margin.

Nothing travels more than a cell a generation, so the box's edges cannot matter for as many generations as
they are cells away. The box is fitted afresh when the pattern comes near them.
"""

import numpy as np

from pylife.engine.arrays import count_bits
from pylife.engine.bounded.grid import BoundedGrid
from pylife.engine.geometry import Box
from pylife.engine.grid import Interrupt
from pylife.engine.plane.tiles import HALO, SIDE, Tiles, whole_tiles
from pylife.rules.rule import Rule

# The margin in cells: that of a new box (give or take 16), and the least before it is fitted again.
# Each must allow a whole round of HALO generations, or no step would be taken.
_ROOM = 40
_LEAST_ROOM = 2 * HALO


class BoxStepper:
    def __init__(self, tiles: Tiles, rule: Rule, generation: int, interrupt: Interrupt) -> None:
        self.generation = generation
        self.awake = len(tiles.keys)  # an estimate of how many tiles would be awake
        self._rule, self._interrupt = rule, interrupt
        box = tiles.box._replace(height=tiles.box.height + -tiles.box.height % 64)
        self._grid = BoundedGrid.from_rows(np.pad(tiles.to_rows(), [(0, box.height - tiles.box.height), (0, 0)]), box)

    @property
    def box(self) -> Box:
        return self._grid.box

    def tiles(self) -> Tiles:
        box = whole_tiles(self.box)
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


def _room(bounds: Box, box: Box) -> int:
    return min(bounds.left - box.left, bounds.top - box.top, box.right - bounds.right, box.bottom - bounds.bottom)


def _tiles_changed(before: BoundedGrid, after: BoundedGrid) -> int:
    """About how many tiles differ: it counts stretches of a lane that have the area of a tile."""
    changed = before.words[0] ^ after.words[0]
    starts = np.arange(0, before.box.width, -(-SIDE**2 // len(changed)))
    return count_bits(np.bitwise_or.reduceat(np.bitwise_or.reduce(changed), starts))
