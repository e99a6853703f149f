"""The tools that a finger can hold, and what they have in hand."""

from __future__ import annotations

from dataclasses import dataclass
from enum import Enum
from typing import NamedTuple, Protocol

from pylife.engine.cells import Cells, Point
from pylife.engine.geometry import Box
from pylife.engine.grid import Grid
from pylife.engine.world import World


class Tool(Enum):
    TAP = "Tap"
    DRAW = "Draw"
    SELECT = "Select"
    EXPLAIN = "Explain"


class Drag(Protocol):
    """A use of a tool that is under way. Until it is finished, the board is as it was."""

    def extend_to(self, cell: Point) -> None: ...

    def finish(self) -> None: ...

    def abandon(self) -> None: ...


class Floating(NamedTuple):
    """A box of a grid, shown over the board in another place."""

    grid: Grid
    source: Box
    place: Box


class Overlap(NamedTuple):
    """A selection that has landed on other cells. It leaves them where they are when it moves on."""

    own: Grid
    beneath: World
    together: World


class Highlight(NamedTuple):
    grid: Grid
    boxes: list[Box]


@dataclass
class Hand:
    tool: Tool = Tool.TAP
    drag: Drag | None = None
    selection: Box | None = None
    overlap: Overlap | None = None
    stamp: Floating | None = None
    explained: Point | None = None
    highlight: Highlight | None = None

    def let_go(self) -> None:
        self.drag = self.selection = self.overlap = self.stamp = self.explained = self.highlight = None

    def overlap_in(self, world: World) -> Overlap | None:
        return self.overlap if self.overlap and self.overlap.together is world else None


def line_between(start: Point, end: Point) -> Cells:
    """With no gaps, however fast the pointer moved."""
    (x, y), dx, dy = start, end[0] - start[0], end[1] - start[1]
    steps = max(abs(dx), abs(dy), 1)
    return Cells.of(
        (x + (2 * dx * step + steps) // (2 * steps), y + (2 * dy * step + steps) // (2 * steps))
        for step in range(steps + 1)
    )
