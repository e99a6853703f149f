"""From a source to a world: finding the pattern, and a board that holds all of it."""

import os
import re
from dataclasses import dataclass, replace
from enum import Enum, auto
from pathlib import Path
from typing import NamedTuple
from urllib.parse import unquote, urlsplit

import numpy as np

from pylife import library
from pylife.engine.cells import soup
from pylife.engine.geometry import INFINITE, MAX_SIDE, MEDIUM, NAMED_SIZES, Board, Box
from pylife.engine.hashlife.quadtree import listed_cells
from pylife.engine.surface import Surface
from pylife.engine.world import World
from pylife.errors import LifeError
from pylife.formats import apgcode
from pylife.formats.pattern import About, Pattern
from pylife.formats.reader import read_text
from pylife.rules.rule import LIFE, Rule
from pylife.storage.files import read_pattern
from pylife.text import compact, quoted

_SOUP_ON_THE_PLANE = Board(NAMED_SIZES["large"])


class BoardFrom(Enum):
    """Whose choice a loaded pattern's board was."""

    PATTERN = auto()
    CHOICES = auto()  # the user asked for it outright
    USUAL = auto()  # nobody's: it is the usual board, or the next that holds the pattern


class Loaded(NamedTuple):
    world: World
    about: About = About()
    notices: tuple[str, ...] = ()
    board_from: BoardFrom = BoardFrom.PATTERN
    file: Path | None = None


@dataclass(frozen=True)
class Choices:
    """What the user asked for outright. It overrides what the source says."""

    rule: Rule | None = None
    board: Board | None = None
    wrap: bool | None = None
    seed: int | None = None

    @property
    def names_board(self) -> bool:
        return self.board is not None or self.wrap is not None


NO_CHOICES = Choices()


def open_source(source: str, usual: Board, choices: Choices = NO_CHOICES) -> Loaded:
    """Open `random`, a file, a library name, a link or a pattern's own text."""
    if source == "random":
        board = _with_wrap(choices.board or (usual if usual.size else MEDIUM), choices.wrap)
        world = random_world(board, choices.rule or LIFE, np.random.default_rng(choices.seed))
        return Loaded(world, board_from=BoardFrom.CHOICES if choices.names_board else BoardFrom.PATTERN)
    # Not Path's methods, which raise on a link too long to be a file's name.
    if os.path.exists(source) and not (os.path.isdir(source) and library.find(source)):  # noqa: PTH110, PTH112
        return place(read_pattern(Path(source)), usual, choices)._replace(file=Path(source))
    if entry := library.find(source):
        loaded = place(entry.pattern, entry.best_board if usual.size else usual, choices)
        return loaded if choices.names_board else loaded._replace(board_from=BoardFrom.PATTERN)
    if not re.search(r"[\n$!#]|://|^x[spq][0-9]+_[0-9a-z]+$", source):
        raise LifeError(f"There is no file or library pattern called {quoted(source, 120)}.")
    return place(read_text(source, library.pattern_named), usual, choices)


def handed_over(link_or_file: str) -> Pattern:
    """What the system passes on when a link or a file is clicked or dropped."""
    file = file_in(link_or_file)
    return read_pattern(file) if file else read_text(link_or_file)


def file_in(link_or_file: str) -> Path | None:
    if link_or_file.startswith("file://"):
        return Path(unquote(urlsplit(link_or_file).path, errors="surrogateescape"))
    return None if link_or_file.lower().startswith("pylife:") else Path(link_or_file)


def under_players_rule(pattern: Pattern, rule: Rule) -> Pattern:
    """An apgcode that names no rule keeps the player's, if under that it does what it says."""
    if pattern.has_own_rule or not apgcode.fits(pattern, rule):
        return pattern
    return replace(pattern, rule=rule, notices=tuple(notice for notice in pattern.notices if notice != apgcode.MISFIT))


def random_world(board: Board, rule: Rule, random: np.random.Generator) -> World:
    box = board.box or _SOUP_ON_THE_PLANE.box
    assert box is not None
    return World.of(soup(box, random), board, rule)


def place(pattern: Pattern, usual: Board, choices: Choices = NO_CHOICES) -> Loaded:
    """Put the pattern on the chosen board, else its own, else the usual one or the next that holds it."""
    cells, rule, notices = pattern.cells, choices.rule or pattern.rule, list(pattern.notices)
    bounds = cells.bounds
    board = choices.board or pattern.board or usual
    if choices.board and pattern.board and board.size:
        board = replace(board, surface=pattern.board.surface)
    size = f"{compact(bounds.width)} × {compact(bounds.height)}"
    if not board.has_room_for(bounds):
        if choices.board:
            raise LifeError(f"The pattern is {size}, too big for the {board.title} board.")
        too_small, board = board, _smallest_board_for(bounds, board.surface)
        notices.append(f"It is too big for the {too_small.title} board, so it is on the {board.name} one.")
    if rule.has_birth_on_zero and board.size is None and not choices.board:
        board = wrapped_board_for(bounds)
    board = _with_wrap(board, choices.wrap)
    if rule.has_birth_on_zero and board.size:
        kind = "wrapped" if board.surface.joins_edges else "bounded"
        notices.append(f"Birth on 0 is taken literally, on a {kind} board: empty space comes alive.")
    if pattern.board is None or not board.holds(bounds):
        if pattern.board is not None and pattern.board.size:
            notices.append("It stood past the edge of the board, so it has been centred.")
        centred = board.centred(bounds)
        cells = listed_cells(cells).moved_to(centred.left, centred.top)
    board_from = BoardFrom.PATTERN if pattern.board else BoardFrom.USUAL
    world = World.of(cells, board, rule, pattern.generation)
    return Loaded(world, pattern.about, tuple(notices), BoardFrom.CHOICES if choices.names_board else board_from)


def wrapped_board_for(bounds: Box) -> Board:
    """A torus with room around the cells, for rules that the infinite board refuses."""
    roomy = bounds.grown(16)
    board = _smallest_board_for(roomy, Surface.TORUS)
    if board.size:
        return board
    if max(bounds.width, bounds.height) > MAX_SIDE:
        raise LifeError("A rule with birth on 0 needs a board with edges, and the pattern is too big for any.")
    return Board((min(roomy.width, MAX_SIDE), min(roomy.height, MAX_SIDE)), Surface.TORUS)


def _smallest_board_for(bounds: Box, surface: Surface) -> Board:
    boards = (Board(size, surface) for size in NAMED_SIZES.values())
    return next((board for board in boards if board.has_room_for(bounds)), INFINITE)


def _with_wrap(board: Board, wrap: bool | None) -> Board:
    return board if wrap is None else replace(board, surface=Surface.of(wrap))


def pattern_of(world: World, about: About, exact: bool = True) -> Pattern:
    """What to write. If not `exact` it leaves the board out, for pasting into other programs."""
    return Pattern(world.contents, world.rule, world.board if exact else None, world.generation, about)
