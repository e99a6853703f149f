"""The public Python API. `pylife` exports it, and docs/command-line-and-api.md describes it."""

from __future__ import annotations

import operator
import os
import reprlib
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from pylife.engine.cells import Cells
from pylife.engine.geometry import INFINITE, Board, Box
from pylife.engine.world import World
from pylife.errors import LifeError
from pylife.formats import rle
from pylife.formats.options import Options
from pylife.formats.pattern import About, Pattern
from pylife.formats.reader import read_bytes, read_text
from pylife.formats.writer import WRITERS
from pylife.play.loading import Choices, Loaded, open_source, pattern_of, place
from pylife.rules.families import carried_states
from pylife.rules.rule import LIFE
from pylife.rules.spelling import for_files
from pylife.storage.files import looking_beside, read_pattern
from pylife.storage.lookups import options_for
from pylife.text import printable

_LARGEST_ARRAY = 2**30
_LARGEST_EXACT_FLOAT = 2**53

BoardChoice = str | tuple[int, int]  # a name, `WIDTHxHEIGHT`, or (width, height)
PathChoice = str | os.PathLike[str]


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
        """The cells and the rule. `exact` adds the board, the position and the generation."""
        return rle.write(pattern_of(self._world, self._about, exact))

    def to_link(self) -> str:
        return WRITERS["link"](pattern_of(self._world, self._about))

    def to_array(self) -> NDArray[np.bool_]:
        """The cells that `population` counts, indexed [y, x]: from edge to edge, or as far as there are any."""
        box = self._frame()
        return counted_cells(self._world).to_array(box)

    def states(self) -> NDArray[np.uint8]:
        """The state of each cell of `to_array`."""
        box = self._frame()
        return self._world.grid.cells().to_states(box)

    def _frame(self) -> Box:
        box = self._world.board.around(self._world.bounds)
        if box.area > _LARGEST_ARRAY:
            raise LifeError(f"The pattern is {box.width:,} × {box.height:,}, too big for an array.")
        return box

    def __repr__(self) -> str:
        return f"<Life {self.rule} on {self.board}, generation {self.generation}, population {self.population}>"


def load(
    source: str | os.PathLike[str],
    *,
    rule: str | None = None,
    board: BoardChoice | None = None,
    wrap: bool | None = None,
    seed: int | None = None,
    history: bool = False,
    rules: PathChoice | None = None,
) -> Life:
    """Open a file, a library name, a link, a pattern's own text or `random`."""
    if not isinstance(source, str | os.PathLike):
        raise _expected("the source to be a str or a path (from_rle takes bytes, and from_array an array)", source)
    choices, options = choices_from(rule, board, wrap, seed, history=history, rules=rules, source=source)
    if isinstance(source, str):
        return Life(open_source(source, INFINITE, choices, options))
    return Life(place(read_pattern(Path(source), options), INFINITE, choices))


def from_rle(
    text: str | bytes,
    *,
    rule: str | None = None,
    board: BoardChoice | None = None,
    wrap: bool | None = None,
    history: bool = False,
    rules: PathChoice | None = None,
) -> Life:
    """Read pattern text. Unlike `load`, it never takes the text for the name of a file."""
    choices, options = choices_from(rule, board, wrap, history=history, rules=rules)
    if isinstance(text, str):
        pattern = read_text(text, options)
    elif isinstance(text, bytes | bytearray):
        pattern = read_bytes(bytes(text), options)
    else:
        raise _expected("a pattern’s text, as str or bytes (load takes a path, and from_array an array)", text)
    return Life(place(pattern, INFINITE, choices))


def from_array(
    cells: ArrayLike,
    *,
    rule: str | None = None,
    board: BoardChoice | None = None,
    wrap: bool | None = None,
    rules: PathChoice | None = None,
) -> Life:
    """Non-zero entries, indexed [y, x], are alive; under a rule of more than two states, entries are states.

    The board is the array's size unless one is given.
    """
    try:
        picture = np.asarray(cells)
    except ValueError:
        raise LifeError("Expected a two-dimensional array, but the rows differ in length.") from None
    if picture.ndim != 2 or picture.dtype.kind not in "biuf":
        raise LifeError(f"Expected a two-dimensional array of numbers, not {picture.dtype} of shape {picture.shape}.")
    choices, _ = choices_from(rule, board, wrap, rules=rules)
    height, width = picture.shape
    own = choices.board or Board((width, height))
    box = own.centred(Box(0, 0, width, height))
    chosen = choices.rule_over(LIFE)
    listed = Cells.from_array(picture != 0) if chosen.states == 2 else _cells_in_states(picture, chosen.states)
    return Life(place(Pattern(listed.moved(box.left, box.top), chosen, own), own, choices))


def _cells_in_states(picture: NDArray[Any], states: int) -> Cells:
    is_state = np.isin(picture, range(states))
    if not is_state.all():
        raise _expected(f"every entry to be a state from 0 to {states - 1}", picture[~is_state][0].item())
    return Cells.from_states(picture.astype(np.uint8))


def counted_cells(world: World) -> Cells:
    """Those that make up its population: under History the live ones, and otherwise all."""
    cells = world.grid.cells()
    return cells.translated(carried_states(world.rule, LIFE)) if world.rule.has_marks else cells


def choices_from(
    rule: str | None,
    board: BoardChoice | None,
    wrap: bool | None,
    seed: int | None = None,
    *,
    history: bool = False,
    rules: PathChoice | None = None,
    source: PathChoice = "",
) -> tuple[Choices, Options]:
    """What to do with a source, and how to read it. Marks are kept only if History is asked for in one way or other."""
    seed = None if seed is None else _whole_number(seed, "the seed")
    if seed is not None and seed < 0:
        raise LifeError("The seed cannot be negative.")
    if not isinstance(rule, str | None):
        raise _expected("the rule to be a str such as “B3/S23”", rule)
    if not isinstance(rules, str | os.PathLike | None):
        raise _expected("rules to be the path of a folder", rules)
    options = options_for(None if rules is None else Path(rules))
    is_file = os.path.isfile(source)  # noqa: PTH113 - it never raises, however long a link is
    nearest = looking_beside(Path(source), options) if is_file else options
    chosen = None if rule is None else nearest.parse_rule(rule)
    choices = Choices(chosen, None if board is None else _board(board), wrap, seed, history)
    return choices, replace(options, keeps_marks=history or (chosen is not None and chosen.has_marks))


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
