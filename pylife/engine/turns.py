"""Turning and flipping cells, within a box."""

from enum import Enum, auto

from pylife.engine.cells import Cells, check_span
from pylife.engine.geometry import Box
from pylife.errors import LifeError

_MOST_CELLS = 20_000_000  # turning lists every cell's place, which takes time and memory


class Turn(Enum):
    CLOCKWISE = auto()
    MIRROR = auto()  # left for right
    FLIP = auto()  # top for bottom

    def of_box(self, box: Box) -> Box:
        """The box turned about its middle, rounded so that four turns bring it back to where it was."""
        if self is not Turn.CLOCKWISE:
            return box
        shift = abs(box.width - box.height) // 2 * (1 if box.width > box.height else -1)
        return Box(box.left + shift, box.top - shift, box.height, box.width)

    def of_cells(self, cells: Cells, source: Box, place: Box) -> Cells:
        check_span(source.width, source.height)
        if cells.population > _MOST_CELLS:
            raise LifeError("That is too many cells to turn: the most is 20 million.")
        xs, ys = cells.measured_from(source[:2]).points()
        backs, ups = source.width - 1 - xs, source.height - 1 - ys
        turned = {Turn.CLOCKWISE: (ups, xs), Turn.MIRROR: (backs, ys), Turn.FLIP: (xs, ups)}[self]
        return Cells.from_points(*turned, place[:2], cells.states)


def orientations(cells: Cells) -> list[Cells]:
    """The cells in all eight turns and reflections, in no particular place."""
    (xs, ys), signs = cells.points(), ((1, 1), (1, -1), (-1, 1), (-1, -1))
    return [Cells.from_points(a * p, b * q, states=cells.states) for p, q in ((xs, ys), (ys, xs)) for a, b in signs]
