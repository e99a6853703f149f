"""What the board looks like from where the camera is: pictures in cells or blocks, not yet in pixels."""

import math
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from pylife.analysis.explain import explain
from pylife.engine.arrays import Bytes
from pylife.engine.geometry import Box
from pylife.engine.rasters import framed
from pylife.engine.world import World
from pylife.render.palette import trail_palette
from pylife.render.pictures import Layer, View, colour_layer, plain_layer
from pylife.render.theme import RGB, blend
from pylife.render.trails import Trails
from pylife.ui.session import Session
from pylife.ui.toolkit.rect import Rect
from pylife.ui.tools.drags import Move, Stroke
from pylife.ui.tools.tool import Floating

_CALM_PICTURE_LASTS = 1 / 3  # seconds
_MOST_OUTLINES = 300


class BoardPicture(NamedTuple):
    rect: Rect  # where the layers go, which reaches a little past the stage
    layers: list[Layer]  # in all but the first, 0 is clear


class Outline(NamedTuple):
    rect: Rect
    colour: RGB
    thickness: float


class BoardView:
    def __init__(self, session: Session) -> None:
        self._session = session
        self._trails = Trails()
        self._shown, self._shown_at = session.world, -math.inf
        self._latest: tuple[object, Layer] | None = None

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
        layers = [self._cells(self._world_to_show(), blocks, level)]
        for lit, colour in self._overlays(blocks, level):
            layers.append(Layer(np.sign(lit), np.array([session.board_theme.board, colour], np.uint8)))
        return BoardPicture(camera.rect_of(blocks.in_cells(level)), layers)

    def outlines(self) -> Iterator[Outline]:
        session, hand, theme = self._session, self._session.hand, self._session.board_theme
        rect_of = session.camera.rect_of
        if floating := self._floating():
            yield Outline(rect_of(floating.place).inset(-2, -2), theme.mark, 1.5)
        elif hand.selection:
            yield Outline(rect_of(hand.selection), theme.mark, 2)
        if hand.explained and not session.panel:
            for cell, is_alive in explain(session.world, hand.explained).neighbours.items():
                yield Outline(
                    rect_of(Box(*cell, 1, 1)).inset(1.5, 1.5), *((theme.warning, 2) if is_alive else (theme.quiet, 1))
                )
            yield Outline(rect_of(Box(*hand.explained, 1, 1)), theme.mark, 2.5)
        if hand.highlight and len(hand.highlight.boxes) <= _MOST_OUTLINES:
            for box in hand.highlight.boxes:
                yield Outline(rect_of(box).inset(-4, -4), theme.warning, 1.5)

    def _world_to_show(self) -> World:
        session = self._session
        is_calm = session.settings.limits_flashing and (session.game.is_playing or session.is_scrubbing)
        if (
            not is_calm
            or session.now >= self._shown_at + _CALM_PICTURE_LASTS
            or self._shown.board != session.world.board
        ):
            self._shown_at = self._shown_at if self._shown is session.world else session.now
            self._shown = session.world
        return self._shown

    def _cells(self, world: World, blocks: Box, level: int) -> Layer:
        """The latest is kept, since most frames of a long jump show the same board."""
        session, theme = self._session, self._session.board_theme
        key = world, blocks, level, session.view, theme, session.settings.shows_ghosts
        if self._latest is None or self._latest[0] != key:
            if session.view is View.TRAILS:
                layer = Layer(self._trails.picture(world, blocks, level), trail_palette(theme))
            elif session.view is View.COLOUR:
                layer = colour_layer(world, blocks, level, theme, session.settings.shows_ghosts)
            else:
                layer = plain_layer(world, blocks, level, theme)
            self._latest = key, layer
        return self._latest[1]

    def _floating(self) -> Floating | None:
        hand = self._session.hand
        return hand.drag.floating if isinstance(hand.drag, Move) else hand.stamp

    def _overlays(self, blocks: Box, level: int) -> Iterator[tuple[Bytes, RGB]]:
        hand, theme = self._session.hand, self._session.board_theme
        if isinstance(hand.drag, Stroke) and level < 16:
            yield hand.drag.cells.occupied(blocks, level).view(np.uint8), theme.mark if hand.drag.alive else theme.line
        if isinstance(hand.drag, Move):
            left_behind = hand.drag.floating._replace(place=hand.drag.floating.source)
            yield _picture_of(left_behind, blocks, level), blend(theme.board, theme.line, 0.7)
        if floating := self._floating():
            yield _picture_of(floating, blocks, level), theme.mark
        if hand.highlight:
            yield hand.highlight.grid.density(blocks, level), theme.mark


def _picture_of(floating: Floating, blocks: Box, level: int) -> Bytes:
    """Above level 0 it may be a block out, which is about a pixel."""
    grid, source, place = floating
    dx, dy = place.left - source.left >> level, place.top - source.top >> level
    part = source.in_blocks(level).overlap(blocks.moved(-dx, -dy))
    if not part.area:
        return np.zeros((blocks.height, blocks.width), np.uint8)
    return framed(grid.density(part, level), part.moved(dx, dy), blocks)
