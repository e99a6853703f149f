"""For every cell of a box: how many neighbours it has, and what will become of it."""

from enum import IntEnum
from itertools import product
from typing import NamedTuple

import numpy as np

from pylife.analysis.explain import counted_neighbours
from pylife.engine.arrays import Bytes
from pylife.engine.geometry import Box
from pylife.engine.world import World


class Prospect(IntEnum):
    """Bit 0 is whether the cell is alive, and bit 1 whether it will be."""

    STAYS_DEAD, DIES, IS_BORN, STAYS = range(4)


class Reading(NamedTuple):
    """Both are indexed [y, x]."""

    counts: Bytes
    prospects: Bytes


def read(world: World, box: Box) -> Reading:
    """The box lies on the board."""
    alive, step = _with_border(world, box), world.rule.step_at(world.generation)
    neighbourhoods = np.zeros((box.height, box.width), np.uint16)
    for bit, (y, x) in enumerate(product(range(3), repeat=2)):
        neighbourhoods |= alive[y : y + box.height, x : x + box.width].astype(np.uint16) << bit
    lives = np.array([step >> neighbourhood & 1 for neighbourhood in range(512)], np.uint8)[neighbourhoods]
    return Reading(
        np.bitwise_count(neighbourhoods & counted_neighbours(step)), alive[1:-1, 1:-1] | lives << np.uint8(1)
    )


def _with_border(world: World, box: Box) -> Bytes:
    """Each side of the border is fetched by itself, since it may lie across a joined edge."""
    columns = (box.left - 1, 1), (box.left, box.width), (box.right, 1)
    rows = (box.top - 1, 1), (box.top, box.height), (box.bottom, 1)

    def part(left: int, top: int, width: int, height: int) -> Bytes:
        return np.sign(world.grid.density(Box(*world.board.wrapped(left, top), width, height), 0))

    return np.block([[part(left, top, width, height) for left, width in columns] for top, height in rows])
