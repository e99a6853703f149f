"""Pictures as files."""

import io

from PIL import Image

from pylife.engine.geometry import Box
from pylife.engine.world import World
from pylife.errors import LifeError
from pylife.text import compact
from pylife.ui.pictures import View, colour_layer, level_to_fit, plain_layer
from pylife.ui.theme import DARK

_USUAL_SIDE = 1000  # pixels
_LARGEST_USUAL_CELL = 16
_LARGEST_SIDE = 4096  # past it, and with no cell size asked for, a pixel stands for several cells
_MOST_PIXELS = 2**28


def png(world: World, view: View, cell: int | None = None, shows_ghosts: bool = True) -> bytes:
    """The whole of a bounded board, or the live cells of the infinite one, with nothing added."""
    file = io.BytesIO()
    _image(world, _extent(world), view, cell, shows_ghosts).save(file, "PNG")
    return file.getvalue()


def _extent(world: World) -> Box:
    return world.board.box or (world.bounds if world.population else Box(0, 0, 1, 1))


def _image(world: World, box: Box, view: View, cell: int | None, shows_ghosts: bool) -> Image.Image:
    level = 0 if cell else level_to_fit(box, _LARGEST_SIDE, _LARGEST_SIDE)
    blocks = box.in_blocks(level)
    cell = cell or max(1, min(_LARGEST_USUAL_CELL, _USUAL_SIDE // max(blocks.width, blocks.height)))
    size = blocks.width * cell, blocks.height * cell
    if size[0] * size[1] > _MOST_PIXELS:
        raise LifeError(f"The picture would be {compact(size[0])} × {compact(size[1])} pixels, which is too large.")
    if view is View.COLOUR:
        indices, palette = colour_layer(world, blocks, level, DARK, shows_ghosts)
    else:
        indices, palette = plain_layer(world, blocks, level, DARK)
    return Image.fromarray(palette[indices]).resize(size, Image.Resampling.NEAREST)
