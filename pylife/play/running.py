"""Advancing a world on behalf of a window, in whichever process suits it."""

from pylife.engine.grid import Interrupt
from pylife.engine.plane import Plane
from pylife.engine.world import World
from pylife.play.timeline import MOST_BYTES
from pylife.play.worker import WORKER

_SHORTEST_STRETCH = 256  # generations
_MOST_STRETCHES = 512


def advanced(world: World, count: int, interrupt: Interrupt) -> World:
    if count and isinstance(world.grid, Plane) and world.grid.may_use_hashlife(count):
        return WORKER.advance(world, count, interrupt)
    return world.advance(count, interrupt).measured()


def stretches(world: World, count: int, interrupt: Interrupt) -> list[World]:
    """The world so many generations later, after some from along the way for the timeline."""
    if world.board.size is None:
        return [advanced(world, count, interrupt)]  # cutting a jump up would throw away HashLife's lead
    affordable = max(1, min(_MOST_STRETCHES, MOST_BYTES // (4 * world.grid.size)))
    goal, stretch = world.generation + count, max(_SHORTEST_STRETCH, -(-count // affordable))
    worlds = [advanced(world, min(stretch, count), interrupt)]
    while worlds[-1].generation < goal and not worlds[-1].fate.halts:
        worlds.append(advanced(worlds[-1], min(stretch, goal - worlds[-1].generation), interrupt))
    return worlds
