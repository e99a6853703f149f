"""What the tools that draw share: a stroke of cells, all put in one state."""

from collections.abc import Iterable

import numpy as np

from pylife.engine.arrays import Bytes
from pylife.engine.cells import Cells, Point
from pylife.engine.geometry import Box
from pylife.play.brush import Brush
from pylife.play.game import Feed, Game
from pylife.render.palette import state_palette
from pylife.render.theme import Theme
from pylife.ui.board.camera import Camera
from pylife.ui.toolkit.marks import Mark, Tint
from pylife.ui.toolkit.messages import Messages
from pylife.ui.tools.tool import Drag

_FARTHEST_FOR_DRAWING = 1 / 4  # points to a cell
_LONGEST_LINE = 50_000  # cells; a longer one means that the view jumped, not the pointer
_FARTHEST_SHOWN = 16  # the level from which a stroke is too small to see


def can_draw(camera: Camera, messages: Messages) -> bool:
    if camera.zoom < _FARTHEST_FOR_DRAWING:
        messages.say("The cells are too small to draw on from here. Zoom in first.")
    return camera.zoom >= _FARTHEST_FOR_DRAWING


class Stroke(Drag):
    """Going back over it changes nothing. A running world runs on, and is fed the whole stroke at every step."""

    def __init__(self, game: Game, start: Point, brush: Brush, state: int) -> None:
        self._game, self._end, self._brush, self._state = game, start, brush, state
        self._lines = [brush.line(start, start)]
        game.feed = Feed(lambda: self._cells().in_state(state or 1), alive=state != 0)

    def extend_to(self, cell: Point) -> None:
        if max(abs(cell[0] - self._end[0]), abs(cell[1] - self._end[1])) < _LONGEST_LINE:
            self._lines.append(self._brush.line(self._end, cell))
            self._end = cell

    def finish(self) -> None:
        self._game.end_feed(is_kept=True)

    def abandon(self) -> None:
        self._game.end_feed(is_kept=False)

    def marks(self, theme: Theme) -> Iterable[Mark]:
        rule = self._game.world.rule
        if not self._state or rule.states == 2:
            return [Tint(self._picture, theme.mark if self._state else theme.line)]
        return [Tint(self._picture, tuple(state_palette(rule, theme)[self._state].tolist()))]

    def _cells(self) -> Cells:
        cells, board = Cells.union(self._lines), self._game.world.board.box
        self._lines = [cells]
        return cells.inside(board) if board else cells

    def _picture(self, blocks: Box, level: int) -> Bytes:
        if level >= _FARTHEST_SHOWN:
            return np.zeros((blocks.height, blocks.width), np.uint8)
        return self._cells().occupied(blocks, level).view(np.uint8)
