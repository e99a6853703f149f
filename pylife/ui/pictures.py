"""Small pictures of patterns."""

import numpy as np

from pylife.engine.arrays import Flags
from pylife.engine.cells import Cells


def thumbnail(cells: Cells, width: int, height: int, largest_cell: int) -> Flags:
    """The lit pixels, indexed [y, x], of a picture no larger than asked. No cell vanishes."""
    cells = cells.moved_to(0, 0)
    bounds = cells.bounds.joined(cells.bounds._replace(width=1, height=1))
    level = (max(-(-bounds.width // width), -(-bounds.height // height)) - 1).bit_length()
    picture = cells.occupied(bounds.in_blocks(level), level)
    size = max(1, min(largest_cell, width // picture.shape[1], height // picture.shape[0]))
    lit = np.zeros((size, size), np.bool_)
    lit[: size - (size > 2), : size - (size > 2)] = True
    return np.kron(picture, lit).astype(np.bool_)
