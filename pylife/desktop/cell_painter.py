"""What is painted cell by cell, close up: the glow, cells that grow and fade, hollow ghosts, and the lens."""

from collections.abc import Callable
from functools import lru_cache, partial
from itertools import pairwise
from typing import NamedTuple

import numpy as np
import pygame

from pylife.analysis.lens import Prospect, Reading
from pylife.desktop.canvas import Canvas, rounded
from pylife.engine.arrays import Bytes, Flags, Ints, Pixels
from pylife.render.pictures import Layer
from pylife.render.theme import RGB, Theme, blend
from pylife.ui.board.view import Turnover
from pylife.ui.toolkit.rect import Rect
from pylife.ui.toolkit.typography import Font

_GLOW = 0.45  # of a cell's brightness, at its edge
_GLOW_REACH = 0.45  # cells; less than a half, so that the middle of a dead neighbour stays dark


class Lattice(NamedTuple):
    """Where the cells of a picture are, in pixels."""

    surface: pygame.Surface
    columns: Ints  # where each starts, and where the last ends
    rows: Ints

    @property
    def pitch(self) -> int:
        return int((self.columns[-1] - self.columns[0]) / (len(self.columns) - 1))

    @property
    def side(self) -> int:
        """Of a cell, without the grid line and the gap around it."""
        return self.pitch - 1 - self.pitch // 36 - 2 * (self.pitch // 16)

    def stamp(self, where: Flags, codes: Pixels, sprite: Callable[[int], pygame.Surface], blend_mode: int = 0) -> None:
        """Put on the middle of each of these cells the sprite for its code. All are squares of one size."""
        ys, xs = np.divmod(np.flatnonzero(where), where.shape[1])
        if len(xs):
            chosen = codes[ys, xs].tolist()
            sprites = {code: sprite(code) for code in set(chosen)}
            spare = 2 + self.pitch // 36 - sprites[chosen[0]].width
            lefts, tops = ((edges[:-1] + edges[1:] + spare) // 2 for edges in (self.columns, self.rows))
            corners = zip(lefts[xs].tolist(), tops[ys].tolist(), strict=True)
            self.surface.fblits(zip(map(sprites.__getitem__, chosen), corners, strict=True), blend_mode)


def paint_grid(lattice: Lattice, background: RGB, grid: RGB) -> None:
    surface, (left, *_, right), line = lattice.surface, lattice.columns.tolist(), 1 + lattice.pitch // 36
    strip = pygame.Surface((right - left, lattice.pitch + 1))
    strip.fill(background)
    strip.fill(grid, (0, 0, strip.width, line))
    for start in lattice.columns.tolist():
        strip.fill(grid, (start - left, 0, line, strip.height))
    for top, bottom in pairwise(lattice.rows.tolist()):
        surface.blit(strip, (left, top), (0, 0, strip.width, bottom - top))


def paint_squares(lattice: Lattice, where: Flags, layer: Layer) -> None:
    lattice.stamp(where, layer.indices, lambda code: _square(_colour(layer, code), lattice.side, 1))


def paint_glowing(lattice: Lattice, glowing: Flags, settled: Layer, now: Layer) -> None:
    """The settled cells, and every glow. A cell that is still growing may have a glow already."""
    is_whole = settled.indices != 0

    def glow(side: int, code: int) -> pygame.Surface:
        return _glow(_colour(now, code), lattice.pitch, side)

    paint_squares(lattice, is_whole & ~glowing, settled)
    for where, side in (glowing & is_whole, lattice.side), (glowing & ~is_whole, 0):
        lattice.stamp(where, now.indices, partial(glow, side), pygame.BLEND_RGB_MAX)


def paint_turnover(lattice: Lattice, turnover: Turnover, now: Layer) -> None:
    born, died, before, progress = turnover
    side = lattice.side

    def square(layer: Layer, share: float, opacity: float, code: int) -> pygame.Surface:
        return _square(_colour(layer, code), max(1, round(side * share)), round(opacity * 8) / 8)

    lattice.stamp(died, before.indices, partial(square, before, 1 - 0.5 * progress, 1 - progress))
    lattice.stamp(born, now.indices, partial(square, now, 0.25 + 0.75 * progress, 1))


def paint_ghosts(lattice: Lattice, ghosts: Flags, theme: Theme) -> None:
    hole = _square(theme.board, lattice.side - 2 * max(1, lattice.side // 7), 1)
    lattice.stamp(ghosts, ghosts.view(np.uint8), lambda _: hole)


def paint_lens(lattice: Lattice, reading: Reading, theme: Theme) -> None:
    codes: Bytes = reading.prospects << np.uint8(4) | reading.counts
    lattice.stamp(codes != 0, codes, lambda code: _lens_mark(Prospect(code >> 4), code & 15, lattice.side + 2, theme))


def _colour(layer: Layer, code: int) -> RGB:
    red, green, blue = layer.palette[code].tolist()
    return red, green, blue


@lru_cache(maxsize=2048)
def _square(colour: RGB, side: int, opacity: float) -> pygame.Surface:
    image = rounded((side, side), colour, round(side * 0.22))
    image.fill((255, 255, 255, round(255 * opacity)), special_flags=pygame.BLEND_RGBA_MULT)
    return image


@lru_cache(maxsize=512)
def _glow(colour: RGB, pitch: int, side: int) -> pygame.Surface:
    """Around a cell of this side, or around nothing."""
    reach = max(2, int(pitch * _GLOW_REACH))
    size = pitch + 2 * reach - (pitch - side) % 2  # so that the cell can be just in the middle
    places = np.arange(size) - (size - 1) / 2
    beyond = np.maximum(np.abs(places) - pitch * 0.25, 0)
    falloff = np.clip(1 - (np.hypot(beyond[:, None], beyond) - pitch * 0.2) / (reach + pitch * 0.05), 0, 1) ** 2
    image = pygame.surfarray.make_surface((falloff[..., None] * _GLOW * colour).astype(np.uint8)).convert()
    image.blit(_square(colour, side, 1), ((size - side) // 2,) * 2)
    return image


@lru_cache(maxsize=256)
def _lens_mark(prospect: Prospect, count: int, side: int, theme: Theme) -> pygame.Surface:
    """Shape tells the four apart, as well as colour."""
    canvas, rect = Canvas(pygame.Surface((side, side)), 1), Rect(0, 0, side, side)
    plate, ink = {
        Prospect.STAYS_DEAD: (theme.board, blend(theme.board, theme.quiet, 0.7)),
        Prospect.DIES: (theme.dying, (255, 255, 255)),
        Prospect.IS_BORN: (theme.accent, theme.accent),
        Prospect.STAYS: (theme.accent, theme.on_accent),
    }[prospect]
    canvas.surface.fill(theme.board)
    canvas.plate(rect.inset(1, 1), plate, side * 0.2)
    if prospect is Prospect.IS_BORN:
        canvas.plate(rect.inset(1 + side // 14, 1 + side // 14), theme.board, side * 0.15)
    if prospect is Prospect.DIES:
        canvas.icon("close", (side * 0.78, side * 0.22), side * 0.28, blend(plate, ink, 0.7))
    is_quiet = prospect is Prospect.STAYS_DEAD
    canvas.text(rect, str(count), Font(round(side * (0.42 if is_quiet else 0.55)), not is_quiet), ink, align=0.5)
    return canvas.surface
