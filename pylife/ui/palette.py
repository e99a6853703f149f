"""From the numbers in a board's picture to colours."""

from functools import lru_cache

import numpy as np

from pylife.engine.arrays import Bytes
from pylife.ui.theme import Theme, blend

_FAINTEST = 0.42  # how bright a lone cell is in a pixel that stands for very many


@lru_cache(maxsize=4)
def density_palette(theme: Theme) -> Bytes:
    shades = [_FAINTEST + (1 - _FAINTEST) * (density / 255) ** 0.5 for density in range(1, 256)]
    return np.array([theme.board, *(blend(theme.board, theme.cell, shade) for shade in shades)], np.uint8)
