"""Stepping the plane through every generation: as tiles, or as one box while the pattern is dense.

Where nearly every tile is awake, gathering tiles and their halos is wasted work, and a bounded board around
the whole pattern is up to twice as quick.
"""

from pylife.engine.compiled import loader
from pylife.engine.geometry import MAX_SIDE, Box
from pylife.engine.grid import Interrupt
from pylife.engine.memory import BUDGET
from pylife.engine.plane.box_stepper import BoxStepper, fitted
from pylife.engine.plane.tile_stepper import TileStepper
from pylife.engine.plane.tiles import SIDE, Tiles
from pylife.rules.rule import Rule

_CELLS_PER_TILE = 4 * SIDE**2  # a box steps this many cells in the time that one tile takes
_SHORTEST_RUN = 32  # the fewest generations that repay a change to a box
_PATIENCE = 256  # generations between looks at whether a box would be quicker
_MOST_CELLS = 10**8  # a larger box is so far out of cache that tiles are quicker
_BYTES_PER_CELL = 3  # up to twenty copies of a box exist at once


class AdaptiveStepper:
    def __init__(self, tiles: Tiles, rule: Rule, generation: int, interrupt: Interrupt) -> None:
        self._rule, self._interrupt = rule, interrupt
        self._stepper: TileStepper | BoxStepper = TileStepper(tiles, rule, generation)
        self._next_look = generation
        # A box keeps no colours, and compiled tiles are quicker than it is.
        self._may_use_box = not tiles.is_coloured and not loader.loops

    @property
    def generation(self) -> int:
        return self._stepper.generation

    @property
    def awake(self) -> int:
        return self._stepper.awake

    @property
    def uses_box(self) -> bool:
        return isinstance(self._stepper, BoxStepper)

    def tiles(self) -> Tiles:
        return self._stepper.tiles()

    def step_towards(self, goal: int) -> None:
        """A few generations, or all the way if everything is asleep."""
        stepper = self._stepper
        stepper.step_towards(goal)
        if isinstance(stepper, BoxStepper):
            if not _box_is_quicker(stepper.box, stepper.awake):
                self._stepper = TileStepper(stepper.tiles(), self._rule, self.generation)
                self._next_look = self.generation + _PATIENCE
        elif self._next_look <= self.generation <= goal - _SHORTEST_RUN and self._may_use_box:
            self._next_look = self.generation + _PATIENCE
            tiles = stepper.tiles()
            if len(tiles.keys) and _box_is_quicker(fitted(tiles.box), stepper.awake):
                self._stepper = BoxStepper(tiles, self._rule, self.generation, self._interrupt)


def _box_is_quicker(box: Box, awake: int) -> bool:
    is_small_enough = box.width <= MAX_SIDE and box.area <= min(_MOST_CELLS, BUDGET.size // _BYTES_PER_CELL)
    return is_small_enough and box.area < awake * _CELLS_PER_TILE
