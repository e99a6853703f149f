"""What kind of object some cells are, found by running them until they come back. Nothing is guessed."""

from __future__ import annotations

from enum import StrEnum
from functools import cache, reduce
from typing import NamedTuple

from pylife import library
from pylife.engine.cells import Cells
from pylife.engine.geometry import NOWHERE, Board, Box
from pylife.engine.grid import Grid, Interrupt, never
from pylife.engine.plane.grid import Plane
from pylife.engine.turns import orientations
from pylife.engine.world import World
from pylife.formats import apgcode
from pylife.rules.rule import Rule
from pylife.rules.tables import is_isotropic

LONGEST_PERIOD = 4096
_MOST_CELLS_FOR_A_CODE = 50_000  # in all phases together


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
    cells, board = world.grid.cells(box), world.board
    if box is None and board.box and board.surface.joins_edges and cells:  # with no seam, spare listing each cell
        xs, ys = cells.measured_from(board.box[:2]).points()
        cells = Cells.from_points(*board.surface.in_one_piece(xs, ys, board.size))
    alone = identify(cells, world.rule, world.generation, interrupt)
    if alone.finding.period and alone.is_true_on(board):
        return alone.finding
    if box or not board.size:
        return Finding()
    # It may repeat only because of the edges. Then it is an object of this board only, with no code or name.
    cycle = _cycle(world.grid.without_colours(), world.rule, world.generation, LONGEST_PERIOD, interrupt)
    return cycle.identity.finding if cycle else Finding()


def identify(
    cells: Cells, rule: Rule, generation: int, interrupt: Interrupt = never, longest: int = LONGEST_PERIOD
) -> Identity:
    """The cells by themselves, on the infinite plane."""
    if len(set(rule.steps)) == 1:
        rule = Rule.of(rule.steps[0])
    corner = cells.bounds[:2]
    cycle = (
        None if rule.has_birth_on_zero else _cycle(Plane.of(cells.moved_to(0, 0)), rule, generation, longest, interrupt)
    )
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
    phases, boxes, cells_seen = [], [], 0
    for age in range(1, longest + 1):
        has_spread = max(grid.bounds[2:]) > 2 * max(start.bounds[2:]) + 128
        if has_spread or not 0 < grid.population <= 20 * start.population + 1000:
            break
        boxes.append(grid.bounds)
        if (cells_seen := cells_seen + grid.population) <= _MOST_CELLS_FOR_A_CODE:
            phases.append(grid)
        grid = grid.leap(rule, generation + age - 1, 1, interrupt)
        if age % len(rule.steps):
            continue
        if _is_alike(grid, start):
            dx, dy = grid.bounds.left - start.bounds.left, grid.bounds.top - start.bounds.top
            kept = [phase.cells() for phase in phases] if len(phases) == age else []
            repeats = _repeats(kept, dx, dy)
            period, dx, dy = age // repeats, dx // repeats, dy // repeats
            kind = Category.SPACESHIP if dx or dy else Category.OSCILLATOR if period > 1 else Category.STILL_LIFE
            return _Cycle(Identity(Finding(kind, period, dx, dy), reduce(Box.joined, boxes)), kept[:period])
        if _is_alike(grid, landmark):
            break  # it has fallen into a cycle that does not lead back
        landmark = grid if (age // len(rule.steps)).bit_count() == 1 else landmark
    return None


def _is_alike(one: Grid, other: Grid) -> bool:
    """The same cells, which on the infinite plane may be in another place."""
    if one.board.size:
        return one.same_cells(other)
    if (one.population, one.bounds[2:]) != (other.population, other.bounds[2:]):
        return False
    return one.cells().moved_to(0, 0) == other.cells().moved_to(0, 0)


def _repeats(phases: list[Cells], dx: int, dy: int) -> int:
    """How often the phases repeat among themselves, as they may within the cycle of a rule of several steps."""
    for times in range(len(phases), 1, -1):
        if not (len(phases) % times or dx % times or dy % times):
            pairs = zip(phases, phases[len(phases) // times :], strict=False)
            if all(early.moved(dx // times, dy // times) == late for early, late in pairs):
                return times
    return 1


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
