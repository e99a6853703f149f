"""The window on the infinite board: frames during jumps, how soon Pause answers, and large patterns."""

import time

import numpy as np

from benchmarks.filming import film
from benchmarks.report import Row
from benchmarks.worlds import from_golly, golly_file
from pylife.engine.cells import soup
from pylife.engine.geometry import INFINITE, Box
from pylife.engine.world import World
from pylife.play.pace import JUMPS, Speed
from tests.support.desktop_rig import PYLIFE, open_desktop

_GALAXY = "metapixel-galaxy.mc.gz"
_TURING = "Turing-Machine-3-state.rle"


def rows():
    worlds = {
        "a 1024² soup": World.of(soup(Box(0, 0, 1024, 1024), np.random.default_rng(1)), INFINITE),
        "the Turing machine": from_golly(_TURING),
        "the metapixel galaxy": from_golly(_GALAXY),
    }
    for name, world in worlds.items():
        seen = film(world, JUMPS[-1])
        yield Row(f"2^40 jump of {name}: 99th percentile frame", seen.slow_frame, "ms", at_most=33)
        yield Row(f"2^40 jump of {name}: Pause answers in", seen.pause, "ms", at_most=100)
    seen = film(worlds["the Turing machine"], Speed(60))
    yield Row("the Turing machine: generations", seen.generations_per_second, "/s", at_least=59)
    with open_desktop() as desktop:
        began = time.perf_counter()
        desktop.launch(*PYLIFE, str(golly_file(_GALAXY)))
        yield Row("launch to the metapixel galaxy on screen", time.perf_counter() - began, "s", at_most=2)
