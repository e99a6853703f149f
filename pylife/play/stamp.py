"""A pattern in hand, and the changes that can be made to it before it is placed."""

from __future__ import annotations

from typing import NamedTuple

from pylife.analysis.identify import identify
from pylife.engine.cells import Cells, Point
from pylife.engine.geometry import INFINITE, Board, Box
from pylife.engine.grid import Grid, as_run
from pylife.engine.turns import Turn
from pylife.engine.world import World, grid_of
from pylife.errors import LifeError
from pylife.play.honeycomb import turned_cells
from pylife.render.miniatures import miniature
from pylife.rules.families import History, Mark, TwoStateRule, carried_states
from pylife.rules.rule import Rule
from pylife.text import compact

_MOST_WATCHED, _LONGEST_PERIOD = 500, 64  # cells and generations, for finding which way it travels
_NOTHING_LEFT = "That would leave no live cells to stamp."


class Stamp(NamedTuple):
    cells: Cells  # with their corner at (0, 0)
    rule: Rule  # which says what their states mean; the board's may be another
    grid: Grid  # for showing them
    picture: Cells
    heading: Point | None  # which way it travels, if it is a spaceship
    age: int  # generations that it has been advanced

    @staticmethod
    def of(cells: Cells, rule: Rule, world: World, age: int = 0) -> Stamp:
        if not cells:
            raise LifeError(_NOTHING_LEFT)
        if not world.board.has_room_for(cells.bounds):
            size = f"{compact(cells.bounds.width)} × {compact(cells.bounds.height)}"
            raise LifeError(f"The stamp would be {size}, too big for the {world.board.title} board.")
        cells = cells.moved_to(0, 0)
        stamp = Stamp(cells, rule, grid_of(cells, INFINITE, rule), miniature(cells), None, age)
        return stamp._replace(heading=_heading(*stamp.landing_on(world), world))

    def landing_on(self, world: World) -> tuple[Cells, Rule]:
        """The cells as they would be placed, and the rule that the board would then have: marks switch History on."""
        rule = world.rule
        base = rule.base if isinstance(rule, History) else rule
        if self.rule.has_marks and isinstance(base, TwoStateRule):
            highest = int(self.cells.each_state.max())
            rule = History(base, is_super=highest >= len(Mark)) if highest >= rule.states else rule
        return self.cells.translated(carried_states(self.rule, rule)), rule

    def box_around(self, middle: Point, board: Board) -> Box:
        _, _, width, height = self.cells.bounds
        return board.pushed_inside(Box(middle[0] - width // 2, middle[1] - height // 2, width, height))

    def turned(self, world: World, how: Turn) -> Stamp:
        cells, box = self.cells, self.cells.bounds
        turned = turned_cells(how, cells, box) if world.rule.is_hexagonal else how.of_cells(cells, box, how.of_box(box))
        return Stamp.of(turned, self.rule, world, self.age)

    def advanced(self, world: World) -> Stamp:
        """By a generation, since how two gliders meet depends on their phases."""
        cells, rule = self.landing_on(world)
        # Where all of empty space comes alive, the stamp takes only what is beside its own cells.
        is_literal = rule.has_birth_on_zero and not world.board.is_endless
        board = Board(cells.bounds.grown(rule.reach)[2:]) if is_literal else INFINITE
        alone = World.of(cells.moved_to(*board.centred(cells.bounds)[:2]), board, rule, world.generation + self.age)
        later = alone.leapt(1)
        if self.cells.states is None:  # it should not gather a trail while it is in hand
            later = later.with_marks(False)
        return Stamp.of(later.grid.cells(), later.rule, world, self.age + 1)

    def placed(self, world: World, middle: Point) -> World:
        box, (cells, rule) = self.box_around(middle, world.board), self.landing_on(world)
        if not world.board.holds(box):
            raise LifeError("The stamp does not fit on this board.")
        if not cells:
            raise LifeError(_NOTHING_LEFT)
        return (world if rule is world.rule else world.under(rule)).edited(cells.moved(box.left, box.top), alive=True)


def _heading(cells: Cells, rule: Rule, world: World) -> Point | None:
    if not 0 < cells.population <= _MOST_WATCHED or as_run(rule, world.board).has_birth_on_zero:
        return None
    finding = identify(cells, rule, world.generation, longest=_LONGEST_PERIOD).finding
    return (finding.dx or 0, finding.dy or 0) if finding.dx or finding.dy else None
