"""Tiles that sleep, wake, and are shared between threads."""

import multiprocessing
import sys

import numpy as np
import pytest

from pylife.engine.cells import soup
from pylife.engine.geometry import INFINITE, Board, Box
from pylife.engine.plane import adaptive_stepper, tile_stepper
from pylife.engine.world import World
from pylife.rules.parsing import parse_rule
from tests.support.waiting import PATIENCE

pytestmark = pytest.mark.usefixtures("either_loops")


@pytest.fixture
def only_tiles(monkeypatch):
    monkeypatch.setattr(adaptive_stepper, "_MOST_CELLS", 0)


@pytest.mark.parametrize(
    "rule", ["B3/S23", "B36/S23", "37/23 + 38/23", "3 * 3/23 + 36/23", "2 * 3/23 + 3/238", "B2-a/S12"]
)
def test_sleeping_tiles_wake_in_time(rule, only_tiles):
    world = World.of(soup(Box(-90, -70, 150, 130), np.random.default_rng(2)), INFINITE, parse_rule(rule))
    assert world.leapt(333).leapt(566).grid.cells() == world.on(Board((2000, 2000))).leapt(899).grid.cells()


def test_tiles_shared_between_threads_come_out_the_same(monkeypatch, only_tiles):
    world = World.of(soup(Box(0, 0, 500, 400), np.random.default_rng(3)), INFINITE)
    alone = world.leapt(50).grid.cells()
    monkeypatch.setattr(tile_stepper, "_SHARED_FROM", 8)
    monkeypatch.setattr(tile_stepper, "_CORES", 2)
    assert world.leapt(50).grid.cells() == alone


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux forks safely")
@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
def test_a_forked_process_can_share_tiles_between_threads_too(monkeypatch, only_tiles):
    monkeypatch.setattr(tile_stepper, "_SHARED_FROM", 8)
    monkeypatch.setattr(tile_stepper, "_CORES", 2)
    world = World.of(soup(Box(0, 0, 500, 400), np.random.default_rng(3)), INFINITE)
    here = world.leapt(50)
    with multiprocessing.get_context("fork").Pool(1) as pool:
        there = pool.apply_async(world.leapt, [50]).get(PATIENCE)
    assert there.grid.cells() == here.grid.cells()
