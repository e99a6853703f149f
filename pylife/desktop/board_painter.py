"""The board in pixels: its picture enlarged, then gaps, rounded corners and grid lines laid over it."""

from functools import lru_cache
from itertools import pairwise

import numpy as np
import pygame

from pylife.desktop.canvas import Canvas
from pylife.desktop.cell_painter import (
    Lattice,
    paint_ghosts,
    paint_glowing,
    paint_grid,
    paint_lens,
    paint_squares,
    paint_turnover,
)
from pylife.engine.arrays import Ints
from pylife.engine.cells import Point
from pylife.engine.geometry import Box
from pylife.render.pictures import Layer
from pylife.render.theme import DARK, RGB, Theme, blend
from pylife.ui.board.camera import Camera
from pylife.ui.board.view import BoardPicture, Stage
from pylife.ui.toolkit.marks import Arrow, Axis, Dots, Mark, Outline, Rings
from pylife.ui.toolkit.rect import Rect

_GAPS_FROM = 4.5  # pixels to a cell
_GRID_FROM, _GRID_FULL = 3.0, 16.0  # points to a cell


def paint_board(canvas: Canvas, stage: Stage) -> None:
    view = stage.view
    theme, camera, board = view.theme, view.camera, view.board
    canvas.clip_to(stage.rect)
    if board.box:
        _fill_around(canvas, canvas.pixels(camera.rect_of(board.box)), blend(theme.board, theme.window, 0.7))
        edge = blend(theme.line, theme.accent, 0.45) if board.surface.joins_edges else theme.line
        canvas.frame(camera.rect_of(board.box), edge)
    if picture := view.picture(stage.rect, canvas.scale, stage.marks):
        _paint_picture(canvas, picture, theme, camera.zoom)
    for mark in stage.marks:
        _paint_mark(canvas, camera, mark)


def _fill_around(canvas: Canvas, board: pygame.Rect, colour: RGB) -> None:
    """The board's picture will cover the rest, but for a pixel of rounding."""
    (width, height), hole = canvas.surface.size, board.inflate(-2, -2).clip(canvas.surface.get_rect())
    hole = hole or pygame.Rect(0, 0, 0, 0)
    for top, bottom in (0, hole.top), (hole.bottom, height):
        canvas.fill(pygame.Rect(0, top, width, bottom - top), colour)
    for left, right in (0, hole.left), (hole.right, width):
        canvas.fill(pygame.Rect(left, hole.top, right - left, hole.height), colour)


def _paint_picture(canvas: Canvas, picture: BoardPicture, theme: Theme, zoom: float) -> None:
    columns, rows = _edges(picture, canvas.scale)
    area = pygame.Rect(columns[0], rows[0], columns[-1] - columns[0], rows[-1] - rows[0]).clip(
        canvas.surface.get_clip()
    )
    if not area:
        return
    cells, turnover, lattice = picture.cells, picture.turnover, Lattice(canvas.surface, columns, rows)
    settled = cells._replace(indices=cells.indices * ~turnover.born) if turnover else cells
    strength = min(1.0, max(0.0, (zoom - _GRID_FROM) / (_GRID_FULL - _GRID_FROM)))
    grid = blend(theme.board, theme.grid, round(strength, 1))
    if picture.glowing is not None:  # a glow is put on each cell anyway, so the cell comes with it
        paint_grid(lattice, theme.board, grid)
        paint_glowing(lattice, picture.glowing, settled, cells)
        for tint in picture.tints:
            paint_squares(lattice, tint.indices != 0, tint)
    else:
        _enlarge(canvas.surface, [settled, *picture.tints], columns, rows, area)
        if zoom * canvas.scale >= _GAPS_FROM:
            _separate(canvas.surface, columns, rows, theme.board, grid)
    if picture.ghosts is not None:
        paint_ghosts(lattice, picture.ghosts, theme)
    if turnover:
        # What a tool shows stays on top.
        is_clear = ~np.any([tint.indices for tint in picture.tints], axis=0)
        paint_turnover(lattice, turnover._replace(born=turnover.born & is_clear, died=turnover.died & is_clear), cells)
    if picture.reading:
        paint_lens(lattice, picture.reading, theme)


def _paint_mark(canvas: Canvas, camera: Camera, mark: Mark) -> None:
    match mark:
        case Outline():
            canvas.frame(camera.rect_of(mark.box).inset(-mark.margin, -mark.margin), mark.colour, mark.thickness)
        case Rings():
            for cell in mark.cells:
                canvas.ring(_square_on(cell, camera, 0.96), mark.colour, camera.zoom * 0.22, 1 + camera.zoom / 18)
        case Dots():
            for cell in mark.cells:
                dot = _square_on(cell, camera, 0.32).moved(-0.3 * camera.zoom, -0.3 * camera.zoom)
                canvas.plate(dot, mark.colour, camera.zoom, DARK.window)
        case Arrow():
            rect, way = camera.rect_of(mark.box), pygame.Vector2(mark.heading).normalize()
            clearance = abs(way.x) * rect.width / 2 + abs(way.y) * rect.height / 2 + 8
            x, y = rect.centre[0] + way.x * clearance, rect.centre[1] + way.y * clearance
            if camera.view.contains((x, y)):
                canvas.arrow((x, y), mark.heading, 44, mark.colour)
        case Axis():
            (x, odd_x), (y, odd_y) = (divmod(each, 2) for each in mark.centre)
            middle = (
                pygame.Vector2(camera.spot_of(x, y)) + pygame.Vector2(odd_x, odd_y) * camera.zoom / 2
            ) * canvas.scale
            reach = pygame.Vector2(mark.way) * max(canvas.surface.size)
            pygame.draw.line(canvas.surface, mark.colour, middle - reach, middle + reach, max(1, round(canvas.scale)))


def _square_on(cell: Point, camera: Camera, side: float) -> Rect:
    return Rect.around(camera.rect_of(Box(*cell, 1, 1)).centre, side * camera.zoom, side * camera.zoom)


def _edges(picture: BoardPicture, scale: float) -> tuple[Ints, Ints]:
    """The pixel at which each column, and each row, of the picture starts, and where the last ends."""
    height, width = picture.cells.indices.shape
    rect = picture.rect
    columns = np.linspace(rect.left * scale, rect.right * scale, width + 1)
    rows = np.linspace(rect.top * scale, rect.bottom * scale, height + 1)
    # Just over a half, so that a rounding error cannot merge two edges that lie on whole or half pixels.
    return np.floor(columns + 0.501).astype(np.int64), np.floor(rows + 0.501).astype(np.int64)


def _enlarge(surface: pygame.Surface, layers: list[Layer], columns: Ints, rows: Ints, area: pygame.Rect) -> None:
    xs = np.searchsorted(columns, np.arange(area.left, area.right), side="right") - 1
    ys = np.searchsorted(rows, np.arange(area.top, area.bottom), side="right") - 1
    for depth, (indices, palette) in enumerate(layers):
        if indices.dtype == np.uint8:
            image = pygame.image.frombuffer(indices.take(xs, axis=1).take(ys, axis=0).data, area.size, "P")
            image.set_palette(palette.tolist())
            image.set_colorkey(0 if depth else None)
        else:
            colours = np.pad(palette, ((0, 0), (0, 1))).view(np.uint32).ravel().take(indices)
            image = pygame.image.frombuffer(colours.take(xs, axis=1).take(ys, axis=0).data, area.size, "RGBX")
        surface.blit(image, area)


def _separate(surface: pygame.Surface, columns: Ints, rows: Ints, background: RGB, grid: RGB) -> None:
    """Cells come in two widths and two heights, so a row's mask is made once for each height."""
    strips: dict[int, pygame.Surface] = {}
    left, size = int(columns[0]), int((columns[-1] - columns[0]) / (len(columns) - 1))
    for top, bottom in pairwise(rows.tolist()):
        height = bottom - top
        if height not in strips:
            strips[height] = pygame.Surface((int(columns[-1]) - left, height), pygame.SRCALPHA)
            masks = [
                (_mask(end - start, height, size, background, grid), (start - left, 0))
                for start, end in pairwise(columns.tolist())
            ]
            strips[height].fblits(masks, pygame.BLEND_RGBA_MAX)
        surface.blit(strips[height], (left, top))


@lru_cache(maxsize=64)
def _mask(width: int, height: int, size: int, background: RGB, grid: RGB) -> pygame.Surface:
    """Opaque but for a rounded hole, through which the cell shows."""
    line = 1 + size // 36
    inset, radius = size // 16, size * 0.2
    xs, ys = (
        np.maximum(np.abs(np.arange(side) + 0.5 - (side + line) / 2) - ((side - line) / 2 - inset - radius), 0)
        for side in (width, height)
    )
    outside = np.clip(np.hypot(xs[:, None], ys) - radius + 0.5, 0, 1)
    mask = pygame.Surface((width, height), pygame.SRCALPHA)
    mask.fill(background)
    pygame.surfarray.pixels_alpha(mask)[:] = np.rint(outside * 255)
    mask.fill(grid, (0, 0, width, line))
    mask.fill(grid, (0, 0, line, height))
    return mask
