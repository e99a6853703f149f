"""A pattern in hand, and the changes that can be made to it before it is placed."""

from __future__ import annotations

from typing import NamedTuple

from pylife.analysis.identify import identify
from pylife.engine.cells import Cells, Point
from pylife.engine.geometry import INFINITE, Board, Box
from pylife.engine.grid import Grid
from pylife.engine.plane.grid import Plane
from pylife.engine.turns import Turn
from pylife.engine.world import World
from pylife.errors import LifeError
from pylife.render.miniatures import miniature
from pylife.rules.rule import Rule
from pylife.text import compact

_MOST_WATCHED, _LONGEST_PERIOD = 500, 64  # cells and generations, for finding which way it travels


class Stamp(NamedTuple):
    grid: Grid  # with the cells' corner at (0, 0)
    picture: Cells
    heading: Point | None  # which way it travels, if it is a spaceship
    age: int  # generations that it has been advanced

    @staticmethod
    def of(cells: Cells, world: World, age: int = 0) -> Stamp:
        if not cells:
            raise LifeError("That would leave no live cells to stamp.")
        if not world.board.has_room_for(cells.bounds):
            size = f"{compact(cells.bounds.width)} × {compact(cells.bounds.height)}"
            raise LifeError(f"The stamp would be {size}, too big for the {world.board.title} board.")
        cells, heading = cells.moved_to(0, 0), None
        if cells.population <= _MOST_WATCHED:
            finding = identify(cells, world.rule, world.generation, longest=_LONGEST_PERIOD).finding
            heading = (finding.dx or 0, finding.dy or 0) if finding.dx or finding.dy else None
        return Stamp(Plane.of(cells), miniature(cells), heading, age)

    def box_around(self, middle: Point, board: Board) -> Box:
        _, _, width, height = self.grid.bounds
        return board.pushed_inside(Box(middle[0] - width // 2, middle[1] - height // 2, width, height))

    def turned(self, world: World, how: Turn) -> Stamp:
        box = self.grid.bounds
        return Stamp.of(how.of_cells(self.grid.cells(), box, how.of_box(box)), world, self.age)

    def advanced(self, world: World) -> Stamp:
        """By a generation, since how two gliders meet depends on their phases."""
        return Stamp.of(_stepped(self.grid.cells(), world.rule, world.generation + self.age), world, self.age + 1)

    def placed(self, world: World, middle: Point) -> World:
        box = self.box_around(middle, world.board)
        if not world.board.holds(box):
            raise LifeError("The stamp does not fit on this board.")
        return world.edited(self.grid.cells().moved_to(box.left, box.top), alive=True)


def _stepped(cells: Cells, rule: Rule, generation: int) -> Cells:
    """Under birth on 0 all of empty space comes alive, and the stamp takes only what is beside its own cells."""
    board = Board(cells.bounds.grown(1)[2:]) if rule.has_birth_on_zero else INFINITE
    return World.of(cells.moved_to(*board.centred(cells.bounds)[:2]), board, rule, generation).leapt(1).grid.cells()
