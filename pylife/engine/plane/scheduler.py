"""Choosing between the tiles and HashLife, by letting them race.

Tiles keep a steady pace. HashLife is slow until it has learnt a pattern, and then it may be faster by any
factor. So HashLife leads, in jumps that double, for as long as it is no more than an allowance of time
behind what the tiles would have done. When it falls further back, the tiles run for several times as long
as it lost, and then it may try again with what it has learnt. Each starts where the other stopped, so the
race decides only how long a run takes, never what comes of it.
"""

from __future__ import annotations

import math
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace

from pylife.engine.grid import Interrupt
from pylife.engine.hashlife.algorithm import HashLife
from pylife.engine.hashlife.nodes import Root
from pylife.engine.hashlife.quadtree import Quadtree
from pylife.engine.memory import BUDGET
from pylife.engine.plane.box_stepper import AdaptiveStepper
from pylife.engine.plane.tiles import REACH, Tiles
from pylife.errors import LifeError
from pylife.rules.rule import Rule

Form = Tiles | Quadtree

SHORT_LEAP = 1024  # generations; HashLife cannot learn enough in so few to repay a change of form
_FIRST_TILE_TURN = 0.01  # seconds
_SHARE_OF_TIME_LEFT = 1 / 5  # of what the tiles would still need, that HashLife may lose in a turn
_LONGEST_ALLOWANCE = 4.0  # seconds, until the tiles have run for longer than that
_TILE_TURN_PER_SECOND_LOST = 6
_PLANTING_COSTS = 100  # about as many generations of the tiles
_DEEPEST_RECURSION = 4000


@dataclass
class Timings:
    """What has been seen of a pattern so far. It is handed from leap to leap."""

    tile_cost: float = math.inf  # seconds a generation
    tile_turn: float = _FIRST_TILE_TURN  # seconds for which the tiles are still to lead
    tile_time: float = 0.0
    jump: int = 256  # a power of two


class _OvertakenError(Exception):
    pass


class _CacheFullError(Exception):
    pass


def suits_tiles(form: Form) -> bool:
    """Whether it can be laid out flat without becoming much larger than it is."""
    return isinstance(form, Tiles) or (
        form.occupied_leaves <= 10 * form.distinct_squares + 20_000 and REACH.holds(form.bounds)
    )


def as_tiles(form: Form) -> Tiles:
    return form if isinstance(form, Tiles) else Tiles.of(form.cells())


class Scheduler:
    def __init__(self, rule: Rule, generation: int, count: int, timings: Timings, interrupt: Interrupt) -> None:
        self.timings = replace(timings)
        self._rule, self._interrupt = rule, interrupt
        self._generation, self._goal = generation, generation + count
        self._is_short = count <= SHORT_LEAP
        self._last_collected: tuple[int, int] | None = None  # at which generation, and in a jump of how many

    def run(self, form: Form) -> Form:
        is_coloured = isinstance(form, Tiles) and len(form.words) > 1
        while self._generation < self._goal:
            if not suits_tiles(form):
                form = self._hashlife_turn(form, math.inf)
            elif self._is_short or is_coloured:
                form = self._tile_turn(as_tiles(form), only_tiles=True)
            elif self.timings.tile_turn > 0:
                form = self._tile_turn(as_tiles(form), only_tiles=False)
            else:
                form = self._hashlife_turn(form, self._allowance())
        return form

    def _allowance(self) -> float:
        time_left = min(self._goal - self._generation, 2**60) * self.timings.tile_cost
        return min(time_left * _SHARE_OF_TIME_LEFT, max(_LONGEST_ALLOWANCE, self.timings.tile_time))

    def _tile_turn(self, tiles: Tiles, only_tiles: bool) -> Tiles:
        timings, stepper = self.timings, AdaptiveStepper(tiles, self._rule, self._generation, self._interrupt)
        began, start = time.perf_counter(), self._generation
        while stepper.generation < self._goal:
            self._interrupt(stepper.generation)
            stepper.step_towards(self._goal)
            spent = time.perf_counter() - began
            if not only_tiles and spent > timings.tile_turn and stepper.awake:
                self._generation, timings.tile_cost = stepper.generation, spent / (stepper.generation - start)
                if self._allowance() > _PLANTING_COSTS * timings.tile_cost:
                    break
        if not only_tiles:
            timings.tile_turn -= spent
            timings.tile_time += spent
        self._generation = stepper.generation
        return stepper.tiles()

    def _hashlife_turn(self, form: Form, allowance: float) -> Quadtree:
        timings, behind = self.timings, 0.0
        with _hashlife_for(self._rule) as life:
            began = time.perf_counter()
            root = life.thaw(form) if isinstance(form, Quadtree) else life.plant(form.cells())
            while self._generation < self._goal:
                # Jumps that end a multiple of their length from the goal meet the same squares again.
                count = (self._goal - self._generation) % timings.jump or timings.jump
                tiles_would_take = min(count, 2**60) * timings.tile_cost
                try:
                    root = self._jump(life, root, count, deadline=began + tiles_would_take + allowance - behind)
                except _CacheFullError:
                    root = self._collected(life, root, count)
                    continue
                except _OvertakenError:
                    timings.tile_turn = allowance * _TILE_TURN_PER_SECOND_LOST
                    break
                self._generation += count
                timings.jump *= 2 if timings.jump <= self._goal - self._generation + count else 1
                now = time.perf_counter()
                behind, began = max(0.0, behind + now - began - tiles_would_take), now
            return life.freeze(root)

    def _jump(self, life: HashLife, root: Root, count: int, deadline: float) -> Root:
        def check() -> None:
            self._interrupt(self._generation)
            if life.size > BUDGET.size:
                raise _CacheFullError
            if time.perf_counter() > deadline:
                raise _OvertakenError

        life.check = check
        check()
        return life.jump(root, self._generation, count)

    def _collected(self, life: HashLife, root: Root, count: int) -> Root:
        """Keep only the present. A jump that filled the cache is tried again at a fraction of its length."""
        tree = life.freeze(root)
        life.clear()
        root = life.thaw(tree)
        # With no room to work in beside the pattern, it would only collect again and again.
        BUDGET.check(2 * life.size)
        if self._last_collected == (self._generation, 1):
            BUDGET.check(math.inf)
        self.timings.jump, self._last_collected = 1 << max(0, count.bit_length() - 3), (self._generation, count)
        return root


_idle: dict[Rule, HashLife] = {}


def forget() -> None:
    """Free what HashLife has learnt."""
    for rule in list(_idle):
        if life := _idle.pop(rule, None):
            life.clear()


@contextmanager
def _hashlife_for(rule: Rule) -> Iterator[HashLife]:
    """One that no other thread is using. The latest is kept, with all that it has learnt."""
    life = _idle.pop(rule, None) or HashLife(rule)
    forget()
    sys.setrecursionlimit(max(sys.getrecursionlimit(), _DEEPEST_RECURSION))
    try:
        yield life
    except RecursionError:
        raise LifeError("That is further than pylife can jump: the pattern’s tree would be too deep.") from None
    except (KeyboardInterrupt, MemoryError):
        life.clear()  # these strike anywhere, and may have left a table half written
        raise
    finally:
        _idle[rule] = life
