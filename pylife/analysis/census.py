"""Cutting a board into objects, and counting each kind."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from pylife.analysis.identify import Category, Finding, Identity, identify
from pylife.analysis.progress import ALL_DONE, silent, stage
from pylife.analysis.recognition import LONGEST_SIDE, Recognised, Shape, recognise
from pylife.analysis.separation import BYTES_PER_CELL, merged_labels
from pylife.engine import arrays
from pylife.engine.arrays import Ints
from pylife.engine.cells import MAX_SPAN, Cells, Point
from pylife.engine.geometry import NOWHERE, Box
from pylife.engine.grid import Interrupt
from pylife.engine.memory import BUDGET
from pylife.engine.world import World
from pylife.errors import LifeError

_MOST_CELLS = 2_000_000
# Generations for which cells are watched. The longer watches, which join a shuttle to its blocks, are only for
# what is still unknown.
_WATCHES = (4, 32, 160)
_MOST_WATCHING = 10_000_000  # cells times generations, in one watch; past that, what is unknown stays so
_NEARBY = 5  # cells are near one another if their squares of side 2^_NEARBY touch
_IN_TOW = 2  # the same for a spaceship, which must be this close to be pulling something along
_AROUND_A_TAP = 128  # cells
_MOST_CELLS_FOR_A_TAP = 100_000


class Thing(NamedTuple):
    finding: Finding
    shape: Shape
    corner: Point  # on a wrapped board, its cells may run on past the edge

    @property
    def cells(self) -> Cells:
        return Cells.of(self.shape).moved(*self.corner)


class Tally(NamedTuple):
    finding: Finding
    things: list[Thing]


def census(world: World, interrupt: Interrupt) -> list[Tally]:
    """The commonest first, and all that is unknown last."""
    kinds: defaultdict[object, list[Thing]] = defaultdict(list)
    for thing in _Survey(world, None, interrupt).things():
        finding = thing.finding
        # Without a code, objects are alike only if their shapes are. All that are unknown share the key None.
        kinds[finding.apgcode or (finding.period and (finding, thing.shape))].append(thing)
    tallies = [Tally(things[0].finding, things) for things in kinds.values()]
    return sorted(tallies, key=lambda t: (t.finding.kind is Category.UNKNOWN, -len(t.things), t.finding.name or "~"))


def thing_at(world: World, cell: Point, interrupt: Interrupt) -> Thing | None:
    """The object with a cell nearest to this one, within two cells."""
    board = world.board
    # What is near the tap may lie across a seam, so such a board is surveyed whole if that is affordable.
    is_whole = board.surface.joins_edges and world.population < _MOST_CELLS_FOR_A_TAP
    box = None if is_whole else Box(*cell, 1, 1).grown(_AROUND_A_TAP)
    left, top, _, _ = board.box or NOWHERE

    def distance(thing: Thing) -> int:
        tap, dx, dy = (cell[0] - left, cell[1] - top), thing.corner[0] - left, thing.corner[1] - top
        return min(board.surface.squared_distance((x + dx, y + dy), tap, board.size) for x, y in thing.shape)

    thing = min(_Survey(world, box, stage(interrupt, 0, ALL_DONE // 2)).things(), key=distance, default=None)
    if thing is None or distance(thing) > 8:
        return None
    if thing.finding.kind is Category.UNKNOWN:  # one object can afford a longer look than a census gives
        identity = identify(thing.cells, world.rule, world.generation, stage(interrupt, ALL_DONE // 2, ALL_DONE))
        return thing._replace(finding=identity.finding) if identity.is_true_on(world.board) else thing
    return thing


class _Survey:
    """Splits cells into objects. Cells are numbered, and those of one group share a label."""

    def __init__(self, world: World, box: Box | None, interrupt: Interrupt) -> None:
        if world.rule.has_birth_on_zero:
            raise LifeError("With birth on 0, empty space does not stay empty, so there are no separate objects.")
        if box is None and world.population > _MOST_CELLS:
            raise LifeError("A census takes at most 2 million live cells.")
        if box is None and max(world.bounds.width, world.bounds.height) > MAX_SPAN:
            raise LifeError("A census takes a pattern of at most 2^31 cells a side. Try an earlier generation.")
        cells = world.grid.cells(box)
        BUDGET.check(cells.population * BYTES_PER_CELL)
        self._world, self._interrupt = world, interrupt
        self._origin = (world.board.box or cells.bounds)[:2]
        self._xs, self._ys = cells.measured_from(self._origin).points()
        self._places = (self._ys << 32) + self._xs  # ascending, as the cells are in reading order
        self._labels = np.arange(len(self._xs))
        self._known: dict[int, Thing] = {}
        self._recognised: dict[Shape, Recognised | None] = {}

    def things(self) -> list[Thing]:
        watched = np.arange(len(self._xs))
        for done, watch in enumerate(_WATCHES):
            if not 0 < len(watched) * watch <= _MOST_WATCHING:
                break
            start, end = (ALL_DONE * count // len(_WATCHES) for count in (done, done + 1))
            self._watch(watched, watch, stage(self._interrupt, start, end))
            watched = self._near(self._unknown())
        things, unknown = list(self._known.values()), self._unknown()
        for members in _groups(unknown, self._labels[unknown], silent(self._interrupt)):
            things.append(self._thing(Finding(), *self._shape_of(members)))
        return things

    def _watch(self, watched: Ints, watch: int, interrupt: Interrupt) -> None:
        """Group the cells that affect one another within so many generations, and try each group."""
        world, halfway = self._world, ALL_DONE // 2
        generations = range(world.generation, world.generation + watch)
        cells = self._xs[watched], self._ys[watched], self._labels[watched]
        labels = merged_labels(*cells, world.board, world.rule, generations, stage(interrupt, 0, halfway))
        if watch == _WATCHES[0]:
            self._labels = labels.copy()
        # Merged groups are kept only if they are recognised. Otherwise one active patch would join all the ash.
        for members in _groups(watched, labels, stage(interrupt, halfway, ALL_DONE)):
            self._try(members)

    def _try(self, members: Ints) -> None:
        """Make an object of these cells if they are one, with any stray cells that are its sparks."""
        if len(members) > (LONGEST_SIDE + 1) ** 2 or all(
            label in self._known for label in self._labels[members].tolist()
        ):
            return
        world, (shape, (left, top)) = self._world, self._shape_of(members)
        if shape not in self._recognised:
            self._recognised[shape] = recognise(shape, world.rule, world.generation, silent(self._interrupt))
        if not (recognised := self._recognised[shape]):
            return
        (finding, reach), whole = recognised
        sparks = [self._cell_at(left + x, top + y) for x, y in whole - shape]
        if any(spark < 0 or self._labels[spark] in self._known for spark in sparks):
            return
        if Identity(finding, reach.moved(left, top).moved(*self._origin)).is_true_on(world.board):
            members = np.array([*members, *sparks])
            for label in self._labels[members].tolist():
                self._known.pop(label, None)
            # A new label, since a spark's old one may be shared with cells that stay behind.
            self._labels[members] = label = len(self._labels) + int(members.min())
            self._known[label] = self._thing(finding, whole, (left, top))

    def _unknown(self) -> Ints:
        return np.flatnonzero(~np.isin(self._labels, list(self._known)))

    def _near(self, cells: Ints) -> Ints:
        """The cells of all groups near these cells. Spaceships would only crash, so they count only if very near."""

        def within(level: int) -> Ints:
            squares = (self._ys >> level << 32) + (self._xs >> level)
            around = [(dy << 32) + dx for dy in (-1, 0, 1) for dx in (-1, 0, 1)]
            return self._labels[np.isin(squares, np.unique(squares[cells])[:, None] + around)]

        ships = [label for label, thing in self._known.items() if thing.finding.kind is Category.SPACESHIP]
        return np.flatnonzero(np.isin(self._labels, np.union1d(np.setdiff1d(within(_NEARBY), ships), within(_IN_TOW))))

    def _shape_of(self, members: Ints) -> tuple[Shape, Point]:
        board = self._world.board
        xs, ys = board.surface.in_one_piece(self._xs[members], self._ys[members], board.size)
        left, top = int(xs.min()), int(ys.min())
        return frozenset(zip((xs - left).tolist(), (ys - top).tolist(), strict=True)), (left, top)

    def _cell_at(self, x: int, y: int) -> int:
        """The number of the live cell there, or -1."""
        board = self._world.board
        x, y = board.surface.wrapped(x, y, board.size)
        place = (y << 32) + x
        cell = int(np.searchsorted(self._places, place))
        return cell if cell < len(self._places) and self._places[cell] == place else -1

    def _thing(self, finding: Finding, shape: Shape, corner: Point) -> Thing:
        return Thing(finding, shape, (corner[0] + self._origin[0], corner[1] + self._origin[1]))


def _groups(cells: Ints, labels: Ints, interrupt: Interrupt) -> Iterator[Ints]:
    order = np.argsort(labels, kind="stable")
    cells, starts = cells[order], arrays.group_starts(labels[order]).tolist()
    for done, (start, end) in enumerate(pairwise([*starts, len(cells)])):
        interrupt(ALL_DONE * done // len(starts))
        yield cells[start:end]
