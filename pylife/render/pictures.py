"""Pictures of boards and patterns, for the window and for files."""

from enum import StrEnum
from typing import NamedTuple

import numpy as np

from pylife.engine.arrays import Bytes, Flags, Pixels
from pylife.engine.cells import Cells
from pylife.engine.colours import Colour
from pylife.engine.geometry import Board, Box
from pylife.engine.world import World
from pylife.render.palette import colour_palette, density_palette
from pylife.render.theme import Theme

_FARTHEST_COLOUR = 1  # the level beyond which a pixel is so many cells that only their density means anything


class View(StrEnum):
    COLOUR = "colour"
    PLAIN = "plain"
    TRAILS = "trails"
    AGE = "age"

    @property
    def needs_past(self) -> bool:
        return self in (View.TRAILS, View.AGE)

    @staticmethod
    def usual_on(board: Board) -> "View":
        return View.COLOUR if board.size else View.PLAIN


class Layer(NamedTuple):
    """A picture of indices into a palette."""

    indices: Pixels
    palette: Bytes


def plain_layer(world: World, blocks: Box, level: int, theme: Theme) -> Layer:
    return Layer(world.grid.density(blocks, level), density_palette(theme))


def colour_layer(world: World, blocks: Box, level: int, theme: Theme, shows_ghosts: bool) -> Layer:
    if level > _FARTHEST_COLOUR:
        return plain_layer(world, blocks, level, theme)
    palette = colour_palette(world.scheme, shows_ghosts, theme.has_safe_palette)
    if world.is_coloured:
        return Layer(world.grid.colour_codes(blocks, level), palette)
    # With no past, every cell counts as drawn.
    return Layer(np.sign(world.grid.density(blocks, level)), palette[[0, world.scheme.code(Colour(0, 0))]])


def level_to_fit(box: Box, width: int, height: int) -> int:
    """The finest level at which the box is about so many blocks across and down, or fewer."""
    return (max(1, -(-box.width // width), -(-box.height // height)) - 1).bit_length()


def thumbnail(cells: Cells, box: Box, width: int, height: int, largest_cell: int) -> Flags:
    """The lit pixels, indexed [y, x], of a picture no larger than asked. No cell vanishes."""
    cells, bounds = cells.moved(-box.left, -box.top), Box(0, 0, box.width or 1, box.height or 1)
    level = level_to_fit(bounds, width, height)
    picture = cells.occupied(bounds.in_blocks(level), level)
    size = max(1, min(largest_cell, width // picture.shape[1], height // picture.shape[0]))
    lit = np.zeros((size, size), np.bool_)
    lit[: size - (size > 2), : size - (size > 2)] = True
    return np.kron(picture, lit).astype(np.bool_)
