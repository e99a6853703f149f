"""The Draw tool: a tap flips a cell, and a drag draws or erases."""

from collections.abc import Iterable

import numpy as np

from pylife.engine.arrays import Bytes
from pylife.engine.cells import Cells, Point
from pylife.engine.geometry import Box
from pylife.play.game import Game
from pylife.render.theme import Theme
from pylife.ui.board.camera import Camera
from pylife.ui.toolkit.marks import Mark, Tint
from pylife.ui.toolkit.messages import Messages
from pylife.ui.toolkit.pointer import Pointer
from pylife.ui.toolkit.rect import Spot
from pylife.ui.tools.tool import Drag, Tool

_FARTHEST_FOR_DRAWING = 1 / 4  # points to a cell
_LONGEST_LINE = 50_000  # cells; a longer one means that the view jumped, not the pointer
_FARTHEST_SHOWN = 16  # the level from which a stroke is too small to see


class DrawTool(Tool):
    id, label, icon, key = "draw", "Draw", "draw", "d"
    hint = "Drag to draw, or from a live cell to erase. Two fingers move the board."

    def __init__(self, game: Game, camera: Camera, messages: Messages) -> None:
        self._game, self._camera, self._messages = game, camera, messages

    def tap(self, cell: Point) -> None:
        if self._game.world.board.holds(Box(*cell, 1, 1)) and self._is_close_enough():
            self._game.toggle(*cell)

    def takes_drag(self, pointer: Pointer, spot: Spot) -> bool:
        return True

    def start_drag(self, cell: Point, spot: Spot) -> Drag | None:
        return _Stroke(self._game, cell) if self._is_close_enough() else None

    def _is_close_enough(self) -> bool:
        if self._camera.zoom < _FARTHEST_FOR_DRAWING:
            self._messages.say("The cells are too small to draw on from here. Zoom in first.")
        return self._camera.zoom >= _FARTHEST_FOR_DRAWING


class _Stroke(Drag):
    """Its cells are all set, or all cleared, so going back over them changes nothing."""

    def __init__(self, game: Game, start: Point) -> None:
        self._game, self._end = game, start
        self._alive = not game.world.is_alive(*start)
        self._lines = [Cells.of([start])]

    def extend_to(self, cell: Point) -> None:
        if max(abs(cell[0] - self._end[0]), abs(cell[1] - self._end[1])) < _LONGEST_LINE:
            self._lines.append(_line_between(self._end, cell))
            self._end = cell

    def finish(self) -> None:
        board = self._game.world.board.box
        if cells := self._cells().inside(board) if board else self._cells():
            self._game.paint(cells, self._alive)

    def marks(self, theme: Theme) -> Iterable[Mark]:
        return [Tint(self._picture, theme.mark if self._alive else theme.line)]

    def _cells(self) -> Cells:
        self._lines = [Cells.union(self._lines)]
        return self._lines[0]

    def _picture(self, blocks: Box, level: int) -> Bytes:
        if level >= _FARTHEST_SHOWN:
            return np.zeros((blocks.height, blocks.width), np.uint8)
        return self._cells().occupied(blocks, level).view(np.uint8)


def _line_between(start: Point, end: Point) -> Cells:
    """With no gaps, however fast the pointer moved."""
    (x, y), dx, dy = start, end[0] - start[0], end[1] - start[1]
    steps = max(abs(dx), abs(dy), 1)
    return Cells.of(
        (x + (2 * dx * step + steps) // (2 * steps), y + (2 * dy * step + steps) // (2 * steps))
        for step in range(steps + 1)
    )
