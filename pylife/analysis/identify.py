"""What kind of object some cells are, found by running them until they come back. Nothing is guessed."""

from __future__ import annotations

from enum import StrEnum
from functools import cache, reduce
from typing import NamedTuple

from pylife import library
from pylife.analysis.progress import ALL_DONE, silent, stage
from pylife.engine.cells import Cells
from pylife.engine.geometry import NOWHERE, Board, Box
from pylife.engine.grid import Grid, Interrupt, never
from pylife.engine.hashlife.quadtree import Quadtree
from pylife.engine.plane.grid import Plane
from pylife.engine.plane.scheduler import forget
from pylife.engine.turns import orientations
from pylife.engine.world import World
from pylife.errors import LifeError
from pylife.formats import apgcode
from pylife.rules.rule import BitRule, Rule
from pylife.rules.tables import is_isotropic

LONGEST_PERIOD = 4096
_MOST_CELLS_FOR_A_CODE = 50_000  # in all phases together
_MOST_CELLS_ACROSS_A_SEAM = 1_000_000  # each must be listed, to put the object together
_FORGET_EVERY = 256  # generations
_MOST_WORK = 2**32  # bytes of grid, in all generations together; so a large pattern is watched for fewer
_HASHLIFE_COSTS = 50  # a byte of a tree takes about as long to step as this many of any other grid


class Category(StrEnum):
    STILL_LIFE = "still life"
    OSCILLATOR = "oscillator"
    SPACESHIP = "spaceship"
    UNKNOWN = "unknown"


class Finding(NamedTuple):
    kind: Category = Category.UNKNOWN
    period: int | None = None
    dx: int | None = None
    dy: int | None = None
    apgcode: str | None = None
    name: str | None = None


class Identity(NamedTuple):
    finding: Finding = Finding()
    reach: Box = NOWHERE  # around all its phases

    def is_true_on(self, board: Board) -> bool:
        """Whether the board's edges leave it alone. A spaceship is one until it meets them."""
        if board.surface.meets_itself(self.reach.width, self.reach.height, board.size):
            return False
        return self.finding.kind is Category.SPACESHIP or not board.cuts_off(self.reach)


def identify_board(world: World, interrupt: Interrupt, box: Box | None = None) -> Finding:
    """All the live cells, or those in the box, taken as one object."""
    board = world.board
    cells = world.grid.cells(box) if box else world.contents
    if box is None and board.box and board.surface.joins_edges and 0 < cells.population <= _MOST_CELLS_ACROSS_A_SEAM:
        xs, ys = world.grid.cells().measured_from(board.box[:2]).points()
        cells = Cells.from_points(*board.surface.in_one_piece(xs, ys, board.size))
    edges_may_matter = box is None and board.size is not None
    halfway = ALL_DONE // 2 if edges_may_matter else ALL_DONE
    alone = identify(cells, world.rule, world.generation, stage(interrupt, 0, halfway))
    if alone.finding.period and alone.is_true_on(board):
        return alone.finding
    if not edges_may_matter:
        return Finding()
    # It may repeat only because of the edges. Then it is an object of this board only, with no code or name.
    rest = stage(interrupt, halfway, ALL_DONE)
    cycle = _cycle(world.grid.without_colours(), world.rule, world.generation, LONGEST_PERIOD, rest)
    return cycle.identity.finding if cycle else Finding()


def identify(
    cells: Cells | Quadtree, rule: Rule, generation: int, interrupt: Interrupt = never, longest: int = LONGEST_PERIOD
) -> Identity:
    """The cells by themselves, on the infinite plane."""
    if len(set(rule.steps)) == 1:
        rule = BitRule.of(rule.steps[0])
    if rule.has_birth_on_zero:
        return Identity()
    corner, start = (0, 0), cells
    if isinstance(cells, Cells):  # however far away they are, they step fastest near the origin
        corner, start = cells.bounds[:2], cells.moved_to(0, 0)
    try:
        cycle = _cycle(Plane.of(start), rule, generation, longest, interrupt)
    except LifeError:
        cycle = None  # it is too large to follow within the memory budget
    finally:
        if isinstance(cells, Quadtree):
            forget()
    if cycle is None:
        return Identity()
    code = _code(cycle, rule)
    name = _names(rule, cycle.identity.finding.period).get(code) if code else None
    return Identity(cycle.identity.finding._replace(apgcode=code, name=name), cycle.identity.reach.moved(*corner))


class _Cycle(NamedTuple):
    identity: Identity
    phases: list[Cells]  # none, if there would be too many cells to keep


def _cycle(start: Grid, rule: Rule, generation: int, longest: int, interrupt: Interrupt) -> _Cycle | None:
    """Run until the start comes back. Brent's method, with `landmark`, notices a cycle that leaves it out."""
    grid = landmark = start
    phases, boxes, cells_seen, work = [], [], 0, 0
    for age in range(1, longest + 1):
        has_spread = max(grid.bounds[2:]) > 2 * max(start.bounds[2:]) + 128
        if has_spread or work > _MOST_WORK or not 0 < grid.population <= 20 * start.population + 1000:
            break
        interrupt(max(ALL_DONE * (age - 1) // longest, ALL_DONE * work // _MOST_WORK))
        boxes.append(grid.bounds)
        if (cells_seen := cells_seen + grid.population) <= _MOST_CELLS_FOR_A_CODE:
            phases.append(grid)
        grid = grid.leap(rule, generation + age - 1, 1, silent(interrupt))
        needs_hashlife = grid.may_jump(1)
        work += grid.size * (_HASHLIFE_COSTS if needs_hashlife else 1)
        if needs_hashlife and age % _FORGET_EVERY == 0:
            forget()  # single steps fill HashLife's tables, and little in them is ever asked for again
        if _is_alike(grid, start) and _holds_at_every_step(start, rule, generation, age, silent(interrupt)):
            dx, dy = grid.bounds.left - start.bounds.left, grid.bounds.top - start.bounds.top
            kept = [phase.cells() for phase in phases] if len(phases) == age else []
            kind = Category.SPACESHIP if dx or dy else Category.OSCILLATOR if age > 1 else Category.STILL_LIFE
            return _Cycle(Identity(Finding(kind, age, dx, dy), reduce(Box.joined, boxes)), kept)
        if age % len(rule.steps) == 0:
            if _is_alike(grid, landmark):
                break  # it has fallen into a cycle that does not lead back
            landmark = grid if (age // len(rule.steps)).bit_count() == 1 else landmark
    return None


def _holds_at_every_step(start: Grid, rule: Rule, generation: int, period: int, interrupt: Interrupt) -> bool:
    """Whether what has come back once always will. Next time round, a phase may meet another step of the rule."""
    if period % len(rule.steps) == 0:
        return True
    phase = start
    for now in range(generation, generation + period):
        following = phase.leap(rule, now, 1, interrupt)
        others = (turn for turn in rule.turns_met(now, period) if rule.step_at(turn) != rule.step_at(now))
        if not all(phase.leap(rule, turn, 1, interrupt).same_cells(following) for turn in others):
            return False
        phase = following
    return True


def _is_alike(one: Grid, other: Grid) -> bool:
    """The same cells, which on the infinite plane may be in another place."""
    if one.board.size or one.bounds == other.bounds:
        return one.same_cells(other)
    if (one.population, one.bounds[2:]) != (other.population, other.bounds[2:]):
        return False
    return one.cells().moved_to(0, 0) == other.cells().moved_to(0, 0)


def _code(cycle: _Cycle, rule: Rule) -> str | None:
    """A code stands for every phase and orientation, so a rule that tells them apart has none."""
    finding, reach = cycle.identity
    if not cycle.phases or len(rule.steps) > 1 or not is_isotropic(rule.steps[0]) or max(reach[2:]) > 1000:
        return None
    codes = (apgcode.encode(turned) for phase in cycle.phases for turned in orientations(phase))
    prefixes = {Category.STILL_LIFE: f"xs{cycle.phases[0].population}", Category.OSCILLATOR: f"xp{finding.period}"}
    return f"{prefixes.get(finding.kind, f'xq{finding.period}')}_{min(codes, key=lambda code: (len(code), code))}"


@cache
def _names(rule: Rule, period: int) -> dict[str, str]:
    """The library's names by code. An object keeps its name under another rule only if it behaves the same."""
    names: dict[str, str] = {}
    for entry in library.entries():
        if entry.claims.get("period") == period and "gains" not in entry.claims:
            cycle = _cycle(Plane.of(entry.cells), rule, 0, period, never)
            if cycle and (code := _code(cycle, rule)):
                names[code] = _in_a_sentence(entry)
    return names


def _in_a_sentence(entry: library.Entry) -> str:
    """Its name with a small first letter, unless it starts with a person's name or an abbreviation."""
    first = entry.name.split()[0]
    is_proper = first.endswith(("’s", "'s")) or first in entry.by or first[1:] != first[1:].lower() or first[1] == "-"
    return entry.name if is_proper else entry.name[0].lower() + entry.name[1:]
