"""A pattern of any size, as few enough cells for a thumbnail."""

from pylife.engine.cells import Cells
from pylife.engine.hashlife.quadtree import Quadtree
from pylife.engine.plane.grid import Plane
from pylife.render.pictures import level_to_fit, states_in

_SIDE = 256


def miniature(cells: Cells | Quadtree) -> Cells:
    level = level_to_fit(cells.bounds, _SIDE, _SIDE)
    if not level or not cells.population:
        return cells if isinstance(cells, Cells) else cells.cells()
    blocks = cells.bounds.in_blocks(level)
    if isinstance(cells, Cells) and cells.states is not None:
        return Cells.from_states(states_in(cells, blocks, level))
    return Cells.from_array(Plane.of(cells).density(blocks, level) > 0)
