"""The public Python API. `pylife` exports it, and docs/command-line-and-api.md describes it."""

from __future__ import annotations

import operator
import os
import reprlib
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
from pylife.formats.reader import read_bytes, read_text
from pylife.formats.writer import WRITERS
from pylife.play.loading import Choices, Loaded, open_source, pattern_of, place
from pylife.rules.parsing import parse_rule
from pylife.rules.spelling import for_files
from pylife.storage.files import read_pattern
from pylife.text import printable

_LARGEST_ARRAY = 2**30
_LARGEST_EXACT_FLOAT = 2**53

BoardChoice = str | tuple[int, int]  # a name, `WIDTHxHEIGHT`, or (width, height)


class _WrongTypeError(LifeError, TypeError, AttributeError):
    """Programs may catch an argument of the wrong type as any of these."""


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

    def advance(self, generations: float = 1) -> Life:
        """The board a whole number of generations later, or sooner if it dies out or stops changing."""
        count = _whole_number(generations, "the number of generations")
        if count < 0:
            raise LifeError("Life only runs forwards: the number of generations cannot be negative.")
        return Life(Loaded(self._world.advance(count), self._about, self._notices))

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
    board: BoardChoice | None = None,
    wrap: bool | None = None,
    seed: int | None = None,
) -> Life:
    """Open a file, a library name, a link, a pattern's own text or `random`."""
    choices = choices_from(rule, board, wrap, seed)
    if isinstance(source, str):
        return Life(open_source(source, INFINITE, choices))
    if not isinstance(source, os.PathLike):
        raise _expected("the source to be a str or a path (from_rle takes bytes, and from_array an array)", source)
    return Life(place(read_pattern(Path(source)), INFINITE, choices))


def from_rle(
    text: str | bytes, *, rule: str | None = None, board: BoardChoice | None = None, wrap: bool | None = None
) -> Life:
    """Read pattern text. Unlike `load`, it never takes the text for the name of a file."""
    if isinstance(text, str):
        pattern = read_text(text, library.pattern_named)
    elif isinstance(text, bytes | bytearray):
        pattern = read_bytes(bytes(text), library.pattern_named)
    else:
        raise _expected("a pattern’s text, as str or bytes (load takes a path, and from_array an array)", text)
    return Life(place(pattern, INFINITE, choices_from(rule, board, wrap)))


def from_array(
    cells: ArrayLike, *, rule: str | None = None, board: BoardChoice | None = None, wrap: bool | None = None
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


def choices_from(rule: str | None, board: BoardChoice | None, wrap: bool | None, seed: int | None = None) -> Choices:
    seed = None if seed is None else _whole_number(seed, "the seed")
    if seed is not None and seed < 0:
        raise LifeError("The seed cannot be negative.")
    if not isinstance(rule, str | None):
        raise _expected("the rule to be a str such as “B3/S23”", rule)
    return Choices(None if rule is None else parse_rule(rule), None if board is None else _board(board), wrap, seed)


def _board(choice: object) -> Board:
    match choice:
        case str():
            return Board.parse(choice)
        case [width, height]:
            return Board((_whole_number(width, "the board’s width"), _whole_number(height, "the board’s height")))
    raise _expected("the board to be (width, height), or a str such as “large”, “80x50” or “infinite”", choice)


def _whole_number(value: object, meaning: str) -> int:
    if isinstance(value, float) and value.is_integer():
        if abs(value) > _LARGEST_EXACT_FLOAT:  # 1e30 is not 10**30
            raise _expected(f"{meaning} to be an int such as 10**30, since so large a float is not exact", value)
        return int(value)
    try:
        return operator.index(value)  # type: ignore[arg-type]
    except TypeError:
        raise _expected(f"{meaning} to be a whole number", value) from None


def _expected(wanted: str, given: object) -> LifeError:
    return _WrongTypeError(f"Expected {wanted}, but got {printable(reprlib.repr(given), 60)}.")
