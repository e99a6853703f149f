"""What the board looks like from where the camera is: pictures in cells or blocks, not yet in pixels."""

import math
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from pylife.engine.geometry import Board, Box
from pylife.engine.world import World
from pylife.play.game import Game
from pylife.render.palette import trail_palette
from pylife.render.pictures import Layer, View, colour_layer, plain_layer
from pylife.render.theme import Theme
from pylife.render.trails import Trails
from pylife.storage.settings import Settings
from pylife.ui.board.camera import Camera
from pylife.ui.board.glide import Glide
from pylife.ui.toolkit.marks import Mark, Tint
from pylife.ui.toolkit.motion import Motion
from pylife.ui.toolkit.rect import Rect
from pylife.ui.toolkit.widgets import Widget

_CALM_PICTURE_LASTS = 1 / 3  # seconds, when flashing is limited


class BoardPicture(NamedTuple):
    rect: Rect  # where the layers go, which reaches a little past the stage
    layers: list[Layer]  # in all but the first, 0 is clear


class BoardView:
    def __init__(self, game: Game, camera: Camera, settings: Settings, motion: Motion) -> None:
        self._glide, self._motion = Glide(camera, motion), motion
        self._game, self._settings = game, settings
        self._trails = Trails()
        self._shown, self._shown_for = game.world, math.inf
        self._latest: tuple[object, Layer] | None = None

    @property
    def camera(self) -> Camera:
        return self._glide.seen

    @property
    def board(self) -> Board:
        return self._game.world.board

    @property
    def theme(self) -> Theme:
        return self._settings.theme_on(self.board)

    def tick(self, seconds: float) -> None:
        self._shown_for += seconds

    def update(self) -> None:
        """Move on to the present world, unless that would flash faster than the player allows."""
        self._glide.update()
        world = self._game.world
        is_calm = self._settings.limits_flashing and self._game.is_moving and self._shown.board == world.board
        if world is not self._shown and not (is_calm and self._shown_for < _CALM_PICTURE_LASTS):
            self._shown, self._shown_for = world, 0.0

    def picture(self, stage: Rect, pixels_per_point: float, marks: list[Mark]) -> BoardPicture | None:
        """None if the board is out of sight."""
        camera = self.camera
        # Every block gets at least one pixel, so that no live cell vanishes.
        level = max(0, math.ceil(-math.log2(camera.zoom * pixels_per_point)))
        visible, board = camera.cells_in(stage), self.board.box
        visible = visible.overlap(board) if board else visible
        if not visible.area:
            return None
        blocks = visible.in_blocks(level)
        tints = [
            Layer(np.sign(mark.picture(blocks, level)), np.array([self.theme.board, mark.colour], np.uint8))
            for mark in marks
            if isinstance(mark, Tint)
        ]
        return BoardPicture(camera.rect_of(blocks.in_cells(level)), [self._cells(self._shown, blocks, level), *tints])

    def _cells(self, world: World, blocks: Box, level: int) -> Layer:
        """The latest is kept, since most frames of a long jump show the same board."""
        view, theme, shows_ghosts = self._settings.view_on(self.board), self.theme, self._settings.shows_ghosts
        key = world, blocks, level, view, theme, shows_ghosts
        if self._latest is None or self._latest[0] != key:
            if view is View.TRAILS:
                layer = Layer(self._trails.picture(world, blocks, level), trail_palette(theme))
            elif view is View.COLOUR:
                layer = colour_layer(world, blocks, level, theme, shows_ghosts)
            else:
                layer = plain_layer(world, blocks, level, theme)
            self._latest = key, layer
        return self._latest[1]


@dataclass
class Stage(Widget):
    """Where the board is painted. A touch here is a gesture, unless another widget lies over it."""

    view: BoardView
    marks: list[Mark]
