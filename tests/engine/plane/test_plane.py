"""The infinite board: both engines and the race between them, against the plain stepper."""

import itertools

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import pylife
from pylife.engine.cells import Cells, soup
from pylife.engine.geometry import INFINITE, Board, Box
from pylife.engine.grid import never
from pylife.engine.hashlife.algorithm import HashLife
from pylife.engine.memory import BUDGET
from pylife.engine.plane import adaptive_stepper, scheduler, tile_stepper
from pylife.engine.plane.grid import Plane
from pylife.engine.plane.peak import peak_population
from pylife.engine.plane.tiles import Tiles
from pylife.engine.plane.tree import Tree
from pylife.engine.world import World
from pylife.errors import LifeError
from pylife.play.loading import open_source
from pylife.rules.parsing import parse_rule
from tests.engine.helpers import by_hashlife, on_plane
from tests.support import oracle
from tests.support.golly import golly, needs_golly
from tests.support.strategies import blobs, quiet_cycles


@pytest.fixture
def only_tiles(monkeypatch):
    monkeypatch.setattr(adaptive_stepper, "_MOST_CELLS", 0)


@given(blobs(), quiet_cycles, st.integers(0, 7), st.integers(1, 21))
def test_all_three_engines_agree_with_the_plain_stepper(cells, steps, start, count):
    rule, expected = parse_rule(oracle.spelled(steps)), oracle.history(cells, count, steps, start=start)
    world = on_plane(cells, rule, start)
    assert set(world.leapt(count).grid.cells()) == expected[-1]
    assert set(by_hashlife(Cells.of(cells), rule, start, count).cells()) == expected[-1]
    assert set(world.on(Board((2100, 2100))).leapt(count).grid.cells()) == expected[-1]
    assert peak_population(world, start + count, never) == max(map(len, expected))


@pytest.mark.parametrize(
    "rule", ["B3/S23", "B36/S23", "37/23 + 38/23", "3 * 3/23 + 36/23", "2 * 3/23 + 3/238", "B2-a/S12"]
)
def test_sleeping_tiles_wake_in_time(rule, only_tiles):
    world = World.of(soup(Box(-90, -70, 150, 130), np.random.default_rng(2)), INFINITE, parse_rule(rule))
    assert world.leapt(333).leapt(566).grid.cells() == world.on(Board((2000, 2000))).leapt(899).grid.cells()


def test_tiles_shared_between_threads_come_out_the_same(monkeypatch, only_tiles):
    world = World.of(soup(Box(0, 0, 500, 400), np.random.default_rng(3)), INFINITE)
    alone = world.leapt(50).grid.cells()
    monkeypatch.setattr(tile_stepper, "_SHARED_BATCH", 8)
    monkeypatch.setattr(tile_stepper, "_CORES", 2)
    assert world.leapt(50).grid.cells() == alone


@pytest.mark.parametrize("rule", ["B3/S23", "2 * 3/23 + 3/238"])
def test_the_engine_can_switch_back_and_forth_in_mid_run(monkeypatch, rule):
    monkeypatch.setattr(scheduler, "_TILE_TURN_PER_SECOND_LOST", 0.2)
    for name in ("_BATCH", "_CHECK_EVERY"):
        monkeypatch.setattr(f"pylife.engine.hashlife.algorithm.{name}", 4)
    scheduler.forget()
    world = World.of(soup(Box(-60, -60, 120, 120), np.random.default_rng(4)), INFINITE, parse_rule(rule))
    # Under this clock every look costs a millisecond, and HashLife looks far more often than the tiles.
    clock = itertools.count(0, 0.001).__next__
    leap, forms = scheduler.Scheduler(world.rule, 0, 2000, scheduler.Timings(), never, clock), [world.grid.form]
    while not leap.is_done:
        forms.append(leap.take_turn(forms[-1]))
    assert sum(type(before) is not type(after) for before, after in itertools.pairwise(forms)) >= 3
    assert forms[-1].cells() == world.on(Board((2300, 2300))).leapt(2000).grid.cells()


def test_collecting_the_cache_changes_nothing(monkeypatch):
    acorn, far = open_source("acorn", INFINITE).world, 2**50  # where only HashLife can go
    scheduler.forget()
    collections, clear = [], HashLife.clear
    monkeypatch.setattr(HashLife, "clear", lambda life: collections.append(life) or clear(life))
    BUDGET.size = 2_000_000
    later = World.of(acorn.grid.cells().moved(far, -far), INFINITE).advance(5206)
    assert len(collections) > 2
    assert later.grid.cells() == acorn.advance(1000).advance(1000).leapt(1000).leapt(2206).grid.cells().moved(far, -far)
    assert later.population == 633


@pytest.mark.parametrize("place", [0, 2**50])
def test_a_pattern_that_outgrows_the_budget_is_refused(place):
    world = World.of(soup(Box(place, 0, 30, 30), np.random.default_rng(5)), INFINITE, parse_rule("B2/S"))
    scheduler.forget()
    BUDGET.size = 300_000
    with pytest.raises(LifeError, match="outgrown the memory budget"):
        world.advance(10**6)


@pytest.mark.parametrize(
    ("name", "generation", "population"),
    [("r-pentomino", 1103, 116), ("acorn", 5206, 633), ("gosper-glider-gun", 2**40, 183_251_938_004)],
)
def test_published_figures(name, generation, population):
    life = pylife.load(name).advance(generation)
    assert (life.generation, life.population, life.fate) == (generation, population, "running")


@pytest.mark.parametrize("jump", [130, 131, 4096, 2**40, 10**90])
@pytest.mark.parametrize("place", [0, -(2**70)])
def test_diehard_stops_at_130_inside_any_jump(jump, place):
    cells = open_source("diehard", INFINITE).world.grid.cells().moved(place, place)
    world = World.of(cells, INFINITE).advance(jump)
    assert (world.generation, world.fate) == (130, "extinct")


@settings(max_examples=40)
@given(
    blobs(),
    st.lists(
        st.sampled_from([oracle.LIFE, oracle.by_totals({3}, {3}), oracle.by_totals({4}, {2, 3})]),
        min_size=1,
        max_size=3,
    ),
    st.sampled_from([0, 2**40]),
)
def test_fates_are_those_of_the_plain_stepper(cells, steps, place):
    world = on_plane(oracle.moved(cells, place, 0), parse_rule(oracle.spelled(steps))).advance(40, until_settled=True)
    assert (world.fate, world.generation) == oracle.first_fate(oracle.history(cells, 40, steps), steps)


def test_a_glider_is_exactly_where_it_should_be_after_a_googol():
    world = on_plane(oracle.GLIDER).advance(4 * 10**100)
    assert set(world.grid.cells()) == oracle.moved(oracle.GLIDER, 10**100, 10**100)
    edited = world.edited(Cells.of([(-5, 7)]), alive=True)
    assert (edited.population, edited.bounds[:2], edited.is_alive(-5, 7)) == (6, (-5, 7), True)


@needs_golly
def test_a_long_jump_agrees_with_golly():
    life = pylife.load("random", board="40x40", seed=8)
    cells = {(x, y) for y, x in np.argwhere(life.to_array()).tolist()}
    assert oracle.at_origin(set(on_plane(cells).advance(50_000).grid.cells())) == golly(life.to_rle(), 50_000)


@given(blobs(), blobs(), st.booleans(), st.sampled_from([Tiles.of, Tree.of]))
def test_edits_bounds_and_boxes_are_those_of_a_set(cells, change, alive, form):
    plane, expected = (
        Plane(form(Cells.of(cells))).edited(Cells.of(change), alive),
        cells | change if alive else cells - change,
    )
    assert (set(plane.cells()), plane.population) == (expected, len(expected))
    assert plane.bounds == Cells.of(expected).bounds
    assert set(plane.cells(Box(-2, -60, 60, 62))) == {(x, y) for x, y in expected if -2 <= x < 58 and -60 <= y < 2}
    assert plane.same_cells(Plane(Tree.of(Cells.of(expected))))


@given(blobs(), st.integers(0, 13), st.sampled_from([Tiles.of, Tree.of]))
def test_a_picture_lights_exactly_the_blocks_with_cells(cells, level, form):
    grid, blocks = form(Cells.of(cells)), Box(-70, -70, 140, 130)
    up = 1 if level and isinstance(grid, Tree) else 0  # a tree's squares are one cell lower than the blocks
    expected = {(x >> level, y - up >> level) for x, y in cells}
    lit = {(x - 70, y - 70) for y, x in np.argwhere(grid.density(blocks, level)).tolist()}
    assert lit == {(x, y) for x, y in expected if blocks.holds(Box(x, y, 1, 1))}
    assert not grid.density(blocks.moved(2**80, 0), level).any()


@given(blobs(), quiet_cycles, st.integers(1, 30))
def test_colours_on_the_plane_are_those_on_a_board(cells, steps, count):
    world, box = on_plane(cells, parse_rule(oracle.spelled(steps))).coloured(True), Box(-150, -150, 260, 260)
    bounded = world.on(Board((400, 400)))
    for _ in range(2):  # the second leap starts with ghosts
        world, bounded = world.leapt(count), bounded.leapt(count)
        assert np.array_equal(world.grid.colour_codes(box, 0), bounded.grid.colour_codes(box, 0))


@pytest.mark.parametrize("count", [1, 2, 9])
def test_ghosts_fade_where_nothing_lives_any_more(count):
    world = on_plane({(10, 10), (11, 10)}, parse_rule("3/23 + 2/")).coloured(True).leapt(1)
    assert world.grid.colour_codes(Box(0, 0, 20, 20), 0).any()
    assert not world.leapt(count).grid.colour_codes(Box(0, 0, 20, 20), 0).any()


def test_birth_on_zero_is_refused_or_given_a_wrapped_board():
    with pytest.raises(LifeError, match="birth on 0"):
        pylife.load("glider", rule="B03/S23", board="infinite")
    assert pylife.load("glider", rule="B03/S23").wrap
