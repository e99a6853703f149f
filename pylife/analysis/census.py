"""Cutting a board into objects, and counting each kind."""

from __future__ import annotations

import math
from collections import defaultdict
from typing import NamedTuple

import numpy as np

from pylife.analysis import recognition
from pylife.analysis.identify import LONGEST_PERIOD, Category, Finding, Form, Identity, identify
from pylife.analysis.pieces import Cutter
from pylife.analysis.progress import ALL_DONE, groups, silent, stage
from pylife.analysis.recognition import LONGEST_SIDE, Recognised, Shape, recognise
from pylife.analysis.seams import in_one_piece
from pylife.analysis.separation import BYTES_PER_CELL, merged_labels
from pylife.analysis.walls import unmarked
from pylife.engine.arrays import Ints
from pylife.engine.cells import MAX_SPAN, Cells, Point
from pylife.engine.geometry import Box
from pylife.engine.grid import Interrupt, as_run
from pylife.engine.memory import BUDGET
from pylife.engine.world import World
from pylife.errors import LifeError
from pylife.rules.rule import BitRule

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
    states: bytes = b""  # in reading order, unless all are 1
    form: Form | None = None

    @staticmethod
    def of(cells: Cells, identity: Identity) -> Thing:
        states = b"" if cells.states is None else cells.states.tobytes()
        return Thing(identity.finding, frozenset(cells.moved_to(0, 0)), cells.bounds[:2], states, identity.form)

    @property
    def cells(self) -> Cells:
        cells = Cells.of(self.shape).moved(*self.corner)
        return cells.with_states(np.frombuffer(self.states, np.uint8)) if self.states else cells


class Tally(NamedTuple):
    finding: Finding
    things: list[Thing]


def census(world: World, interrupt: Interrupt) -> list[Tally]:
    """The commonest first, and all that is unknown last."""
    world, walls = unmarked(world)
    kinds: defaultdict[object, list[Thing]] = defaultdict(list)
    for thing in _things(world, _surveyed(world, None), interrupt):
        if walls and walls.inside(_range_of(thing, world)):
            thing = _judged_again(thing, world, walls, silent(interrupt), recognition.LONGEST_PERIOD)
        finding = thing.finding
        # With no code or form, objects are alike only if their shapes are. All that are unknown share the key None.
        kinds[finding.apgcode or thing.form or (finding.period and (finding, thing.shape, thing.states))].append(thing)
    tallies = [Tally(things[0].finding, things) for things in kinds.values()]
    return sorted(tallies, key=lambda t: (t.finding.kind is Category.UNKNOWN, -len(t.things), t.finding.name or "~"))


def thing_at(world: World, cell: Point, interrupt: Interrupt) -> Thing | None:
    """The object with a cell nearest to this one, within two cells."""
    world, walls = unmarked(world)
    board, tap = world.board, Box(*cell, 1, 1)
    offsets = sorted(Box(-2, -2, 5, 5).points(), key=lambda offset: -math.hypot(*offset))
    distances = {board.wrapped(cell[0] + dx, cell[1] + dy): dx * dx + dy * dy for dx, dy in offsets}

    def distance(thing: Thing) -> float:
        left, top = thing.corner
        return min(distances.get(board.wrapped(left + x, top + y), math.inf) for x, y in thing.shape)

    cells = _surveyed(world, box := _around_a_tap(world, tap))
    things = _things(world, cells, stage(interrupt, 0, ALL_DONE // 2), tap.grown(2))
    thing = min(things, key=distance, default=None)
    if thing is None or distance(thing) == math.inf:
        return None
    if box and not isinstance(world.rule, BitRule) and not box.holds(thing.cells.bounds.grown(2 * world.rule.reach)):
        return thing._replace(finding=Finding())  # it may be only the end of something, such as a long wire
    if walls or thing.finding.kind is Category.UNKNOWN:  # one object can afford a longer look than a census gives
        return _judged_again(thing, world, walls, stage(interrupt, ALL_DONE // 2, ALL_DONE), LONGEST_PERIOD)
    return thing


def _around_a_tap(world: World, tap: Box) -> Box | None:
    """None for the whole board, since what is near the tap may lie across a seam, or be part of a long wire."""
    board, box = world.board, tap.grown(_AROUND_A_TAP * world.rule.reach)
    if not (board.surface.is_plain or board.holds(box)):
        return None
    is_affordable = world.population < _MOST_CELLS_FOR_A_TAP
    return None if is_affordable and (board.surface.joins_edges or not isinstance(world.rule, BitRule)) else box


def _surveyed(world: World, box: Box | None) -> Cells:
    """The cells in the box, or all of them, if they can be cut into objects."""
    if as_run(world.rule, world.board).has_birth_on_zero:
        raise LifeError("With birth on 0, empty space does not stay empty, so there are no separate objects.")
    if box is None and world.population > _MOST_CELLS:
        raise LifeError("A census takes at most 2 million live cells.")
    if box is None and max(world.bounds.width, world.bounds.height) > MAX_SPAN:
        raise LifeError("A census takes a pattern of at most 2^31 cells a side. Try an earlier generation.")
    cells = world.grid.cells(box)
    BUDGET.check(cells.population * BYTES_PER_CELL)
    return cells


def _things(world: World, cells: Cells, interrupt: Interrupt, wanted: Box | None = None) -> list[Thing]:
    """All of them, or at least those that reach into the box."""
    if isinstance(world.rule, BitRule):
        return _Survey(world, world.rule, cells, interrupt).things()
    return [Thing.of(*piece) for piece in Cutter(world, cells, interrupt).pieces(wanted)] if cells else []


def _range_of(thing: Thing, world: World) -> Box:
    """Where a wall might matter to it."""
    return thing.cells.bounds.grown((thing.finding.period or _WATCHES[0]) * world.rule.reach + 1)


def _judged_again(thing: Thing, world: World, walls: Cells, interrupt: Interrupt, longest: int) -> Thing:
    identity = identify(thing.cells, world.rule, world.generation, interrupt, longest, walls)
    identity = identity if identity.is_true_in(world) else Identity()
    return thing._replace(finding=identity.finding, form=identity.form)


class _Survey:
    """Splits cells into objects, under a rule of one bit a cell. Those of one group share a label."""

    def __init__(self, world: World, rule: BitRule, cells: Cells, interrupt: Interrupt) -> None:
        self._world, self._rule, self._interrupt = world, rule, interrupt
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
        for members in groups(unknown, self._labels[unknown], silent(self._interrupt)):
            things.append(self._thing(Identity(), *self._shape_of(members)))
        return things

    def _watch(self, watched: Ints, watch: int, interrupt: Interrupt) -> None:
        """Group the cells that affect one another within so many generations, and try each group."""
        world, halfway = self._world, ALL_DONE // 2
        generations = range(world.generation, world.generation + watch)
        cells = self._xs[watched], self._ys[watched], self._labels[watched]
        labels = merged_labels(
            *cells, world.board, self._rule.against_background, generations, stage(interrupt, 0, halfway)
        )
        if watch == _WATCHES[0]:
            self._labels = labels.copy()
        # Merged groups are kept only if they are recognised. Otherwise one active patch would join all the ash.
        for members in groups(watched, labels, stage(interrupt, halfway, ALL_DONE)):
            self._try(members)

    def _try(self, members: Ints) -> None:
        """Make an object of these cells if they are one, with any stray cells that are its sparks."""
        if len(members) > (LONGEST_SIDE + 1) ** 2 or all(
            label in self._known for label in self._labels[members].tolist()
        ):
            return
        world, (shape, (left, top)) = self._world, self._shape_of(members)
        if shape not in self._recognised:
            self._recognised[shape] = recognise(shape, self._rule, world.generation, silent(self._interrupt))
        if not (recognised := self._recognised[shape]):
            return
        identity, whole = recognised
        sparks = [self._cell_at(left + x, top + y) for x, y in whole - shape]
        if any(spark < 0 or self._labels[spark] in self._known for spark in sparks):
            return
        if identity.moved(left + self._origin[0], top + self._origin[1]).is_true_in(world):
            members = np.array([*members, *sparks])
            for label in self._labels[members].tolist():
                self._known.pop(label, None)
            # A new label, since a spark's old one may be shared with cells that stay behind.
            self._labels[members] = label = len(self._labels) + int(members.min())
            self._known[label] = self._thing(identity, whole, (left, top))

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
        xs, ys = in_one_piece(self._xs[members], self._ys[members], self._world.board)
        left, top = int(xs.min()), int(ys.min())
        return frozenset(zip((xs - left).tolist(), (ys - top).tolist(), strict=True)), (left, top)

    def _cell_at(self, x: int, y: int) -> int:
        """The number of the live cell there, or -1."""
        board = self._world.board
        x, y = board.surface.wrapped(x, y, board.size)
        place = (y << 32) + x
        cell = int(np.searchsorted(self._places, place))
        return cell if cell < len(self._places) and self._places[cell] == place else -1

    def _thing(self, identity: Identity, shape: Shape, corner: Point) -> Thing:
        corner = corner[0] + self._origin[0], corner[1] + self._origin[1]
        return Thing(identity.finding, shape, corner, form=identity.form)
