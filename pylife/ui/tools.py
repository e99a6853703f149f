"""The tools that a finger can hold, and the strokes that it draws."""

from enum import Enum

from pylife.engine.cells import Cells, Point


class Tool(Enum):
    TAP = "Tap"
    DRAW = "Draw"


class Stroke:
    """Cells all set, or all cleared, so going back over them changes nothing."""

    def __init__(self, start: Point, alive: bool) -> None:
        self.alive = alive
        self._end = start
        self._pieces = [Cells.of([start])]

    @property
    def cells(self) -> Cells:
        self._pieces = [Cells.union(self._pieces)]
        return self._pieces[0]

    def extend_to(self, end: Point) -> None:
        """In a straight line with no gaps, however fast the pointer moved."""
        (x, y), self._end = self._end, end
        dx, dy = end[0] - x, end[1] - y
        steps = max(abs(dx), abs(dy))
        line = (
            (x + (2 * dx * step + steps) // (2 * steps), y + (2 * dy * step + steps) // (2 * steps))
            for step in range(1, steps + 1)
        )
        self._pieces.append(Cells.of(line))
