"""The public Python API. `pylife` exports it, and docs/command-line-and-api.md describes it."""

from __future__ import annotations

import operator
import os
from pathlib import Path

import numpy as np
from numpy.typing import ArrayLike, NDArray

from pylife import library
from pylife.engine.cells import Cells
from pylife.engine.geometry import INFINITE, Board, Box
from pylife.engine.world import World
from pylife.errors import LifeError
from pylife.formats import rle
from pylife.formats.pattern import About, Pattern
from pylife.formats.reader import read_text
from pylife.formats.writer import WRITERS
from pylife.play.loading import Choices, Loaded, open_source, pattern_of, place
from pylife.rules.parsing import parse_rule
from pylife.rules.spelling import for_files
from pylife.storage.files import read_pattern

_LARGEST_ARRAY = 2**30


class Life:
    """A board at one generation. It never changes: `advance` returns another.

    Make one with `load`, `from_rle` or `from_array`.
    """

    def __init__(self, loaded: Loaded) -> None:
        self._world: World = loaded.world
        self._about: About = loaded.about
        self._notices = loaded.notices

    @property
    def generation(self) -> int:
        return self._world.generation

    @property
    def population(self) -> int:
        return self._world.population

    @property
    def fate(self) -> str:
        """`running`, `extinct`, `still` or `period-2`."""
        return str(self._world.fate)

    @property
    def rule(self) -> str:
        return for_files(self._world.rule)

    @property
    def board(self) -> str:
        """`192x128`, or `infinite`."""
        return str(self._world.board)

    @property
    def wrap(self) -> bool:
        return self._world.board.surface.joins_edges

    @property
    def notices(self) -> tuple[str, ...]:
        """What a reader should know about how the source was read."""
        return self._notices

    def advance(self, generations: int = 1) -> Life:
        """The board so many generations later, or sooner if it dies out or stops changing."""
        if operator.index(generations) < 0:
            raise LifeError("Life only runs forwards: the number of generations cannot be negative.")
        return Life(Loaded(self._world.advance(int(generations)), self._about, self._notices))

    def to_rle(self, *, exact: bool = False) -> str:
        """The live cells and the rule. `exact` adds the board, the position and the generation."""
        return rle.write(pattern_of(self._world, self._about, exact))

    def to_link(self) -> str:
        return WRITERS["link"](pattern_of(self._world, self._about))

    def to_array(self) -> NDArray[np.bool_]:
        """The whole of a bounded board, or the box around the live cells of the infinite one, indexed [y, x]."""
        box = self._world.board.box or self._world.bounds
        if box.area > _LARGEST_ARRAY:
            raise LifeError(f"The pattern is {box.width:,} × {box.height:,}, too big for an array.")
        return self._world.grid.cells().to_array(box)

    def __repr__(self) -> str:
        return f"<Life {self.rule} on {self.board}, generation {self.generation}, population {self.population}>"


def load(
    source: str | os.PathLike[str],
    *,
    rule: str | None = None,
    board: str | None = None,
    wrap: bool | None = None,
    seed: int | None = None,
) -> Life:
    """Open a file, a library name, a link, a pattern's own text or `random`."""
    choices = choices_from(rule, board, wrap, seed)
    if isinstance(source, str):
        return Life(open_source(source, INFINITE, choices))
    return Life(place(read_pattern(Path(source)), INFINITE, choices))


def from_rle(text: str, *, rule: str | None = None, board: str | None = None, wrap: bool | None = None) -> Life:
    """Read pattern text. Unlike `load`, it never takes the text for the name of a file."""
    return Life(place(read_text(text, library.pattern_named), INFINITE, choices_from(rule, board, wrap)))


def from_array(
    cells: ArrayLike, *, rule: str | None = None, board: str | None = None, wrap: bool | None = None
) -> Life:
    """Non-zero entries, indexed [y, x], are alive. The board is the array's size unless one is given."""
    try:
        picture = np.asarray(cells)
    except ValueError:
        raise LifeError("Expected a two-dimensional array, but the rows differ in length.") from None
    if picture.ndim != 2 or picture.dtype.kind not in "biuf":
        raise LifeError(f"Expected a two-dimensional array of numbers, not {picture.dtype} of shape {picture.shape}.")
    choices = choices_from(rule, board, wrap)
    height, width = picture.shape
    own = choices.board or Board((width, height))
    box = own.centred(Box(0, 0, width, height))
    return Life(place(Pattern(Cells.from_array(picture != 0, (box.left, box.top)), board=own), own, choices))


def choices_from(rule: str | None, board: str | None, wrap: bool | None, seed: int | None = None) -> Choices:
    if seed is not None and seed < 0:
        raise LifeError("The seed cannot be negative.")
    return Choices(
        None if rule is None else parse_rule(rule), None if board is None else Board.parse(board), wrap, seed
    )
