"""Advancing a world on behalf of a window, in whichever process suits it."""

from pylife.engine.grid import Interrupt
from pylife.engine.world import World
from pylife.jobs.worker import WORKER
from pylife.play.timeline import MOST_BYTES

_SHORTEST_STRETCH = 256  # generations
_MOST_STRETCHES = 512
_POINTS_TO_CHART = 64
_LONGEST_CHARTED_JUMP = 8192  # on the plane, where cutting a longer one up would throw away HashLife's lead


def advanced(world: World, count: int, interrupt: Interrupt) -> World:
    if count and world.grid.may_jump(count):
        return WORKER.advance(world, count, interrupt)
    return world.advance(count, interrupt).measured()


def stretch_for(world: World, count: int, is_charted: bool) -> int:
    """The generations between the checkpoints of a leap. One that `is_charted` gets enough to draw a graph."""
    is_cut = is_charted and count <= _LONGEST_CHARTED_JUMP
    if world.grid.can_jump and (not is_cut or world.grid.may_jump(1)):
        return count
    affordable = max(1, min(_MOST_STRETCHES, MOST_BYTES // (4 * world.grid.size + 1)))
    return max(-(-count // _POINTS_TO_CHART) if is_cut else _SHORTEST_STRETCH, -(-count // affordable))


def stretches(world: World, count: int, stretch: int, interrupt: Interrupt) -> list[World]:
    """The world so many generations later, after some from along the way for the timeline."""
    goal = world.generation + count
    worlds = [advanced(world, min(stretch, count), interrupt)]
    while worlds[-1].generation < goal and not worlds[-1].fate.halts:
        worlds.append(advanced(worlds[-1], min(stretch, goal - worlds[-1].generation), interrupt))
    return worlds
