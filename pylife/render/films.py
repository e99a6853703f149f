"""A few generations of a pattern, to play in its thumbnail."""

from functools import reduce
from typing import NamedTuple

from pylife.engine.cells import Cells
from pylife.engine.geometry import INFINITE, Box
from pylife.engine.world import World
from pylife.library import Entry

_LONGEST = 60  # generations


class Film(NamedTuple):
    frames: list[Cells]
    box: Box


def film_of(entry: Entry) -> Film:
    """A spaceship flies on the spot. Whatever grows is cut off a little way from where it began."""
    period, (dx, dy) = entry.claims.get("period", _LONGEST), entry.claims.get("moves", (0, 0))
    is_gun = "gains" in entry.claims and "after" not in entry.claims
    world = World.of(entry.cells, INFINITE, entry.pattern.rule)
    world = world.leapt(period) if is_gun else world  # so that its gliders are already on their way
    count = min(period, 2 * _LONGEST) if "after" not in entry.claims else _LONGEST
    frames = []
    for age in range(count):
        frames.append(world.grid.cells().moved(-(dx * age // period), -(dy * age // period)))
        world = world.leapt(1)
    start = entry.cells.bounds
    return Film(frames, reduce(Box.joined, (frame.bounds for frame in frames)).overlap(start.grown(8)).joined(start))
