"""A world: cells on a board, under a rule, at a generation."""

from __future__ import annotations

from dataclasses import dataclass, replace

from pylife.engine.bounded.grid import BoundedGrid
from pylife.engine.cells import Cells
from pylife.engine.colours import ColourScheme, scheme_for
from pylife.engine.fate import Fate, Verdict, find_verdict, is_extinct, settled_fate
from pylife.engine.geometry import Board, Box
from pylife.engine.grid import Grid, Interrupt, never
from pylife.engine.hashlife.quadtree import Quadtree
from pylife.engine.plane.grid import Plane
from pylife.errors import LifeError
from pylife.rules.rule import LIFE, Rule

_FIRST_LEAP = 64
_COLOURS_SETTLE_IN = 2  # generations; by then every cell that comes and goes has been born again


@dataclass(frozen=True, eq=False)
class World:
    grid: Grid
    rule: Rule = LIFE
    generation: int = 0
    verdict: Verdict | None = None  # set once the board has settled, which is before its fate is declared

    def __post_init__(self) -> None:
        if self.rule.has_birth_on_zero and self.board.size is None:
            raise LifeError("A rule with birth on 0 would fill the infinite board at once: use a wrapped board.")

    @staticmethod
    def of(cells: Cells | Quadtree, board: Board, rule: Rule = LIFE, generation: int = 0) -> World:
        """Cells off the board are left out, so callers check that it holds them."""
        if board.box is None:
            return World(Plane.of(cells), rule, generation)
        cells = cells.cells(board.box) if isinstance(cells, Quadtree) else cells
        return World(BoundedGrid.empty(board.box, board.surface).edited(cells, alive=True), rule, generation)

    @property
    def board(self) -> Board:
        return self.grid.board

    @property
    def population(self) -> int:
        return self.grid.population

    @property
    def bounds(self) -> Box:
        return self.grid.bounds

    @property
    def fate(self) -> Fate:
        if self.verdict and self.generation >= self.verdict.generation:
            return self.verdict.fate
        return Fate.EXTINCT if is_extinct(self.grid, self.rule) else Fate.RUNNING

    @property
    def scheme(self) -> ColourScheme:
        return scheme_for(self.rule.union)

    @property
    def is_coloured(self) -> bool:
        return self.grid.is_coloured

    @property
    def contents(self) -> Cells | Quadtree:
        """The live cells, as a tree if that is how they are held: there may be too many to list."""
        return self.grid.contents

    def measured(self) -> World:
        """The same world, with its population and bounds cached, so that drawing it need not wait for them."""
        _ = self.population, self.bounds
        return self

    def is_alive(self, x: int, y: int) -> bool:
        return bool(self.grid.cells(Box(x, y, 1, 1)))

    def edited(self, cells: Cells, alive: bool) -> World:
        return World(self.grid.edited(cells, alive) if cells else self.grid, self.rule, self.generation)

    def coloured(self, wanted: bool) -> World:
        if wanted == self.is_coloured:
            return self
        return replace(self, grid=self.grid.with_colours(self.scheme) if wanted else self.grid.without_colours())

    def under(self, rule: Rule) -> World:
        """The same cells under another rule. Colours start afresh if their meaning has changed."""
        if rule.union == self.rule.union:
            return World(self.grid, rule, self.generation)
        return World(self.grid.without_colours(), rule, self.generation).coloured(self.is_coloured)

    def on(self, board: Board) -> World:
        """The same cells in the same places on another board, less any that fall outside it."""
        if board == self.board:
            return self
        if board.size == self.board.size:
            return World(self.grid.with_surface(board.surface), self.rule, self.generation)
        return World.of(self.grid.cells(board.box), board, self.rule, self.generation).coloured(self.is_coloured)

    def like(self, other: World) -> World:
        """These cells on the other's board and under its rule."""
        # The order matters: a world with birth on 0 on the infinite board cannot be made, even in passing.
        return self.on(other.board).under(other.rule) if other.board.size else self.under(other.rule).on(other.board)

    def advance(self, generations: int, interrupt: Interrupt = never, *, until_settled: bool = False) -> World:
        """The world so many generations later, or where it halts. `until_settled` halts at period 2 as well."""
        # Leaps double, so that a run that halts early wastes no more than it needed. On the plane there is no
        # need, as what has settled costs nothing there, unless HashLife has a long cycle of steps to learn.
        is_cautious = self.board.size is not None or len(self.rule.steps) > _FIRST_LEAP
        world, goal, leap = self, self.generation + generations, _FIRST_LEAP if is_cautious else generations
        while world.verdict is None and world.generation < goal and not world.fate.halts:
            count = min(leap, goal - world.generation)
            later = world.leapt(count, interrupt)
            fate = settled_fate(later.grid, self.rule, later.generation, interrupt)
            if fate is Fate.RUNNING:
                world, leap = later, later.generation - self.generation
            else:
                verdict = find_verdict(world.grid, self.rule, world.generation, fate, interrupt)
                world = replace(world, verdict=verdict)
        if world.verdict is None:
            return world
        if world.verdict.fate.halts or until_settled:
            goal = min(goal, max(world.verdict.generation, world.generation))
        # Soon after the board has settled even its colours repeat, whatever the step, so pairs can be skipped.
        repeats_from = max(world.generation, world.verdict.settled_at) + _COLOURS_SETTLE_IN
        if goal > repeats_from + 2:
            # The last generation is really stepped, since ghosts depend on which step of the rule that is.
            skipped = (goal - repeats_from - 1) // 2 * 2
            world = replace(world.leapt(repeats_from - world.generation, interrupt), generation=repeats_from + skipped)
        return world.leapt(goal - world.generation, interrupt)

    def peak_population(self, last_generation: int, interrupt: Interrupt) -> int:
        """The greatest population from now up to that generation."""
        return self.grid.peak_population(self.rule, self.generation, last_generation - self.generation, interrupt)

    def leapt(self, count: int, interrupt: Interrupt = never) -> World:
        """So many generations later, without checking whether it halts."""
        if not count:
            return self
        grid = self.grid.leap(self.rule, self.generation, count, interrupt)
        return World(grid, self.rule, self.generation + count, self.verdict)
