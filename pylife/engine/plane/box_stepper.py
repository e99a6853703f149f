"""Stepping the plane a generation at a time: as tiles, or as one box while they are crowded.

Where nearly every tile is awake, gathering them and their halos is wasted work. A bounded board around
the whole pattern is then up to twice as quick. Nothing travels more than a cell a generation, so its edges
cannot matter for as many generations as they are cells away, and it is fitted afresh when they come near.
"""

import numpy as np

from pylife.engine.arrays import count_bits
from pylife.engine.bounded.grid import BoundedGrid
from pylife.engine.geometry import MAX_SIDE, Box
from pylife.engine.grid import Interrupt
from pylife.engine.memory import BUDGET
from pylife.engine.plane.tile_stepper import TileStepper
from pylife.engine.plane.tiles import COLUMNS, HALO, ROWS, Tiles, whole_tiles
from pylife.rules.rule import Rule

_CELLS_PER_TILE = 3 * ROWS * COLUMNS  # of a box, that step in the time of one tile
_SHORTEST_RUN = 32  # generations that repay a change of form
_PATIENCE = 256  # generations between looks at whether a box would pay
# Cells between the pattern and the edge: when it is fitted, give or take 16, and when it must be fitted again.
# Each must allow a whole round, or no step would be taken.
_ROOM, _LEAST_ROOM = 40, 2 * HALO
_MOST_CELLS = 10**8  # a larger box is so far out of cache that tiles are quicker
_BYTES_PER_CELL = 3  # up to twenty copies of a box exist at once


class AdaptiveStepper:
    def __init__(self, tiles: Tiles, rule: Rule, generation: int, interrupt: Interrupt) -> None:
        self._rule, self._interrupt = rule, interrupt
        self._stepper: TileStepper | _BoxStepper = TileStepper(tiles, rule, generation)
        self._next_look = generation
        self._is_coloured = len(tiles.words) > 1

    @property
    def generation(self) -> int:
        return self._stepper.generation

    @property
    def awake(self) -> int:
        return self._stepper.awake

    def tiles(self) -> Tiles:
        return self._stepper.tiles()

    def step_towards(self, goal: int) -> None:
        """A few generations, or all the way if everything is asleep."""
        stepper = self._stepper
        stepper.step_towards(goal)
        if isinstance(stepper, _BoxStepper):
            if not _pays(stepper.box, stepper.awake):
                self._stepper = TileStepper(stepper.tiles(), self._rule, self.generation)
                self._next_look = self.generation + _PATIENCE
        elif self._next_look <= self.generation <= goal - _SHORTEST_RUN and not self._is_coloured:
            self._next_look = self.generation + _PATIENCE
            tiles = stepper.tiles()
            if len(tiles.keys) and _pays(_fitted(tiles.box), stepper.awake):
                self._stepper = _BoxStepper(tiles, self._rule, self.generation, self._interrupt)


class _BoxStepper:
    def __init__(self, tiles: Tiles, rule: Rule, generation: int, interrupt: Interrupt) -> None:
        self.generation = generation
        self.awake = len(tiles.keys)  # about as many as would be, if it were tiles
        self._rule, self._interrupt = rule, interrupt
        self._grid = BoundedGrid.from_rows(tiles.to_rows(), tiles.box)

    @property
    def box(self) -> Box:
        return self._grid.box

    def tiles(self) -> Tiles:
        box = whole_tiles(self.box)
        return Tiles.from_rows(self._grid.to_rows(box), box)

    def step_towards(self, goal: int) -> None:
        before, bounds = self._grid, self._grid.bounds
        if _room(bounds, before.box) < _LEAST_ROOM:
            before = before.reframed(_fitted(bounds))
        # Whole rounds, so that what would sleep in a tile is seen not to change here.
        count = min(goal - self.generation, _room(bounds, before.box) // HALO * HALO)
        self._grid = before.leap(self._rule, self.generation, count, self._interrupt)
        self.generation += count
        self.awake = _tiles_changed(before, self._grid) if self._grid.bounds.area else 0


def _pays(box: Box, awake: int) -> bool:
    is_small_enough = box.width <= MAX_SIDE and box.area <= min(_MOST_CELLS, BUDGET.size // _BYTES_PER_CELL)
    return is_small_enough and box.area < awake * _CELLS_PER_TILE


def _fitted(bounds: Box) -> Box:
    """Its height is rounded to the nearest 64, as the lanes would pad it to a multiple anyway."""
    height = (bounds.height + 2 * _ROOM + 32) // 64 * 64
    return Box(bounds.left - _ROOM, bounds.top - (height - bounds.height) // 2, bounds.width + 2 * _ROOM, height)


def _room(bounds: Box, box: Box) -> int:
    return min(bounds.left - box.left, bounds.top - box.top, box.right - bounds.right, box.bottom - bounds.bottom)


def _tiles_changed(before: BoundedGrid, after: BoundedGrid) -> int:
    """Counted in stretches of a lane that have the area of a tile."""
    changed = before.words[0] ^ after.words[0]
    starts = np.arange(0, before.box.width, -(-ROWS * COLUMNS // len(changed)))
    return count_bits(np.bitwise_or.reduceat(np.bitwise_or.reduce(changed), starts))
