"""The infinite board, through the automatic choice of engine, with the checks for halting on."""

import math
import statistics
import time

import numpy as np

from benchmarks.golly import race
from benchmarks.report import Row
from benchmarks.worlds import from_golly, golly_file
from pylife.engine.cells import soup
from pylife.engine.geometry import INFINITE, Box
from pylife.engine.plane.scheduler import forget
from pylife.engine.world import World
from pylife.play.loading import open_source

_SOUP_RACES = 5  # the median is reported: a busy machine can slow a run this short by half
_REGULAR = {
    "acorn.lif": 20,
    "lidka-predecessor.rle": 20,
    "ark1.rle": 20,
    "p90-rake-factory.rle": 20,
    "twinprimes.rle": 16,
    "Turing-Machine-3-state.rle": 16,
}


def rows():
    for side, generations, target in (1024, 1000, 1), (4096, 400, 1.5), (1024, 5000, -math.inf):
        world = World.of(soup(Box(0, 0, side, side), np.random.default_rng(1)), INFINITE)
        what = f"{side}² soup on the plane, {generations:,} generations"
        races = [race(what, world, generations, at_least=target) for _ in range(_SOUP_RACES)]
        yield sorted(races, key=lambda row: row.golly / row.value)[_SOUP_RACES // 2]
    slowdowns = []
    for name, power in _REGULAR.items():
        forget()
        row = race(f"{name} to 2^{power}", from_golly(name), 2**power, "HashLife", golly_file(name))
        slowdowns.append(row.value / row.golly)
        yield row
    yield Row("time against Golly's HashLife, geometric mean", statistics.geometric_mean(slowdowns), "×", at_most=4)
    forget()
    gun, began = open_source("gosper-glider-gun", INFINITE).world, time.perf_counter()
    assert gun.advance(2**40).population == 183_251_938_004
    yield Row("Gosper gun to 2^40", time.perf_counter() - began, "s", at_most=1)
