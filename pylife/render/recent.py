"""Where cells have lately been, as far as the window has seen."""

import numpy as np

from pylife.engine.arrays import Bytes
from pylife.engine.geometry import NOWHERE, Box
from pylife.engine.rasters import framed
from pylife.engine.world import World

_FADE = 6  # out of 254, for each new generation shown


class Trails:
    def __init__(self) -> None:
        self._heat: Bytes = np.zeros((0, 0), np.uint8)
        self._blocks, self._level = NOWHERE, 0
        self._world: World | None = None

    def picture(self, world: World, blocks: Box, level: int) -> Bytes:
        """255 where cells live, and less the longer ago they did."""
        last, heat = self._world, framed(self._heat, self._blocks, blocks)
        has_advanced = last is not None and world.generation > last.generation
        if level != self._level or not (has_advanced or world is last):
            heat = np.zeros_like(heat)
        elif has_advanced:
            heat = np.maximum(heat, _FADE) - np.uint8(_FADE)
        self._heat = np.maximum(heat, np.sign(world.grid.density(blocks, level)) * np.uint8(255))
        self._world, self._blocks, self._level = world, blocks, level
        return self._heat
