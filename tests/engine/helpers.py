"""What the tests of several engines share."""

import numpy as np

from pylife.engine.cells import Cells
from pylife.engine.geometry import INFINITE
from pylife.engine.hashlife.compiled import new_hashlife
from pylife.engine.world import World
from pylife.rules.rule import LIFE


def on_plane(cells, rule=LIFE, generation=0):
    return World.of(Cells.of(cells), INFINITE, rule, generation)


def by_hashlife(cells, rule, generation, count):
    life = new_hashlife(rule)
    return life.freeze(life.jump(life.plant(cells), generation, count))


def shown_by(world, box):
    """The colours in the box, in the terms of `oracle.colours`."""
    scheme = world.scheme
    meanings = {
        scheme.code(colour, ghost): (
            [*scheme.births, None][colour.birth],
            [None, *scheme.survivals][colour.shade],
            ghost,
        )
        for colour in scheme.colours
        for ghost in (False, True)
    }
    codes = world.grid.colour_codes(box, 0)
    return {(box.left + x, box.top + y): meanings[codes[y, x]] for y, x in np.argwhere(codes).tolist()}
