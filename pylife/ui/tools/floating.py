"""What the stamp and a selection share: cells that float over the board, and the commands that turn them."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

import numpy as np

from pylife.engine.arrays import Bytes
from pylife.engine.geometry import Box
from pylife.engine.grid import Grid
from pylife.engine.rasters import framed
from pylife.engine.turns import Turn
from pylife.render.theme import Theme
from pylife.ui.toolkit.commands import Command, Commands, by_id
from pylife.ui.toolkit.marks import Mark, Outline, Pips, Tint

Picture = Callable[[Box, int], Bytes]  # as `Grid.density`


class Floating(NamedTuple):
    """The `source` box of a grid, shown over the board at `place`."""

    grid: Grid
    source: Box
    place: Box
    has_states: bool = False  # that mean what the board's do, and so are shown in their colours

    def marks(self, theme: Theme, beneath: Picture) -> list[Mark]:
        """Over a cell that is `beneath`, its own shrinks to a pip, so that nothing is hidden."""
        clear = without(self.picture, beneath)
        return [
            Tint(clear, theme.mark, self.has_states),
            Pips(without(self.picture, clear), theme.mark),
            Outline(self.place, theme.mark, 1.5, margin=2),
        ]

    def picture(self, blocks: Box, level: int) -> Bytes:
        """Above level 0 it may be a block out, which is about a pixel."""
        dx, dy = self.place.left - self.source.left >> level, self.place.top - self.source.top >> level
        part = self.source.in_blocks(level).overlap(blocks.moved(-dx, -dy))
        if not part.area:
            return np.zeros((blocks.height, blocks.width), np.uint8)
        picture = self.grid.states if self.has_states else self.grid.density
        return framed(picture(part, level), part.moved(dx, dy), blocks)


def without(picture: Picture, other: Picture) -> Picture:
    def rest(blocks: Box, level: int) -> Bytes:
        shown = picture(blocks, level)
        return shown * (other(blocks, level) == 0) if shown.any() else shown

    return rest


def turn_commands(turn: Callable[[Turn], None], is_enabled: bool) -> Commands:
    return by_id(
        Command("turn", "Turn", partial(turn, Turn.CLOCKWISE), "turn", is_enabled=is_enabled, keys=("q",)),
        Command("mirror", "Mirror", partial(turn, Turn.MIRROR), "mirror", is_enabled=is_enabled, keys=("w",)),
        Command("flip", "Flip", partial(turn, Turn.FLIP), "flip", is_enabled=is_enabled, keys=("shift+w",)),
    )
