"""What the board looks like from where the camera is: pictures in cells or blocks, not yet in pixels."""

import math
from typing import NamedTuple

import numpy as np

from pylife.engine.geometry import Box
from pylife.ui.palette import trail_palette
from pylife.ui.pictures import Layer, View, colour_layer, plain_layer
from pylife.ui.session import Session
from pylife.ui.shapes import Rect
from pylife.ui.trails import Trails


class BoardPicture(NamedTuple):
    rect: Rect  # where the layers go, which reaches a little past the stage
    layers: list[Layer]  # in all but the first, 0 is clear


class BoardView:
    def __init__(self, session: Session) -> None:
        self._session = session
        self._trails = Trails()

    def picture(self, stage: Rect, pixels_per_point: float) -> BoardPicture | None:
        """None if the board is out of sight."""
        session, camera = self._session, self._session.camera
        # Every block gets at least one pixel, so that no live cell vanishes.
        level = max(0, math.ceil(-math.log2(camera.zoom * pixels_per_point)))
        visible, board = camera.cells_in(stage), session.world.board.box
        visible = visible.overlap(board) if board else visible
        if not visible.area:
            return None
        blocks = visible.in_blocks(level)
        layers = [self._cells(blocks, level)]
        if stroke := session.stroke:
            theme = session.theme
            palette = np.array([theme.board, theme.text if stroke.alive else theme.line], np.uint8)
            if level < 16:
                layers.append(Layer(stroke.cells.occupied(blocks, level).view(np.uint8), palette))
        return BoardPicture(camera.rect_of(blocks.in_cells(level)), layers)

    def _cells(self, blocks: Box, level: int) -> Layer:
        session, world = self._session, self._session.world
        if session.view is View.TRAILS:
            return Layer(self._trails.picture(world, blocks, level), trail_palette(session.theme))
        if session.view is View.COLOUR:
            return colour_layer(world, blocks, level, session.theme, session.settings.shows_ghosts)
        return plain_layer(world, blocks, level, session.theme)
