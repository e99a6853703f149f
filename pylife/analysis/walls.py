"""History, as analysis sees it. Marks change nothing, so only the live cells and the walls are kept."""

import numpy as np

from pylife.analysis.seams import with_copies
from pylife.engine.cells import EMPTY, Cells
from pylife.engine.grid import Grid, Interrupt
from pylife.engine.world import World, grid_of
from pylife.rules.families import MAX_STATES, History, Mark, RangeRule
from pylife.rules.rule import BitRule, Rule

_STATES = np.arange(MAX_STATES, dtype=np.uint8)
_ONLY_LIFE, _ONLY_WALLS = _STATES % 2, _STATES * (_STATES == Mark.WALL)


def live_cells_in(marked: Cells) -> Cells:
    return marked.translated(_ONLY_LIFE)


def walls_in(marked: Cells) -> Cells:
    return marked.translated(_ONLY_WALLS)


def unmarked(world: World) -> tuple[World, Cells]:
    """The live cells under History's base rule, and the walls, with those seen across seams. Other worlds have none."""
    if not isinstance(world.rule, History):
        return world, EMPTY
    return world.with_marks(False), with_copies(walls_in(world.grid.cells()), world.board)


def stepped_among(walls: Cells, grid: Grid, rule: Rule, generation: int, interrupt: Interrupt) -> Grid:
    """The next generation of a grid that holds only the live cells."""
    near = walls.inside(grid.board.around(grid.bounds.grown(rule.reach + 1))) if walls else walls
    if not near:
        return grid.leap(rule, generation, 1, interrupt)
    assert isinstance(rule, BitRule | RangeRule)
    marked = grid_of(Cells.union([grid.cells(), near]), grid.board, History(rule))
    return grid_of(live_cells_in(marked.leap(History(rule), generation, 1, interrupt).cells()), grid.board, rule)
