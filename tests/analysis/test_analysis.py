"""Identify and Census. Codes are as Catagolue publishes them."""

import json

import numpy as np
import pytest

from pylife.analysis import wording
from pylife.analysis.census import census, thing_at
from pylife.analysis.identify import identify_board
from pylife.cli.main import main
from pylife.engine.cells import Cells
from pylife.engine.geometry import INFINITE, MEDIUM, Board
from pylife.engine.grid import never
from pylife.engine.surface import Surface
from pylife.engine.world import World
from pylife.play.loading import Choices, open_source, random_world
from pylife.rules.parsing import parse_rule
from pylife.rules.rule import LIFE
from tests.support import oracle


def world_of(source, board=INFINITE, rule=None):
    return open_source(source, board, Choices(rule and parse_rule(rule), board)).world


def listed(world):
    return [wording.tally_in_words(tally) for tally in census(world, never)]


@pytest.mark.parametrize(
    ("source", "finding"),
    [
        ("2o$2o!", ("still life", 1, 0, 0, "xs4_33", "block")),
        ("bo$obo$obo$bo!", ("still life", 1, 0, 0, "xs6_696", "beehive")),
        ("3o!", ("oscillator", 2, 0, 0, "xp2_7", "blinker")),
        ("bo$2bo$3o!", ("spaceship", 4, 1, 1, "xq4_153", "glider")),
        ("3o$o$bo!", ("spaceship", 4, -1, -1, "xq4_153", "glider")),
        ("bo2bo$o$o3bo$4o!", ("spaceship", 4, -2, 0, "xq4_6frc", "LWSS")),
        ("pulsar", ("oscillator", 3, 0, 0, "xp3_co9nas0san9oczgoldlo0oldlogz1047210127401", "pulsar")),
        ("pentadecathlon", ("oscillator", 15, 0, 0, "xp15_4r4z4r4", "pentadecathlon")),
        ("acorn", ("unknown", None, None, None, None, None)),
        ("10o!", ("unknown", None, None, None, None, None)),  # it only becomes a pentadecathlon
        ("gosper-glider-gun", ("unknown", None, None, None, None, None)),
    ],
)
def test_identify(source, finding):
    assert identify_board(world_of(source), never) == finding


def test_the_period_is_the_objects_and_not_the_rules():
    assert identify_board(world_of("3o!", rule="3/23 + 36/23 + 38/23"), never)[:2] == ("oscillator", 2)
    assert identify_board(world_of("2o$2o!", rule="3/23 + 3/2"), never).kind == "unknown"


def test_edges_are_taken_into_account():
    torus = Board((12, 12), Surface.TORUS)
    across_the_corner = World.of(Cells.of(torus.wrapped(x + 5, y + 5) for x, y in oracle.GLIDER), torus)
    assert identify_board(across_the_corner, never).name == "glider"
    assert listed(across_the_corner) == ["1 glider"]
    doomed_blinker = World.of(Cells.of([(x, -33) for x in range(3)]), MEDIUM)
    assert identify_board(doomed_blinker, never).kind == "unknown"
    assert listed(doomed_blinker) == ["1 unknown object"]


def test_the_r_pentominos_ash():
    ash = ["8 blocks", "6 gliders", "4 beehives", "4 blinkers", "1 boat", "1 loaf", "1 ship"]
    for generation in (1103, 1104, 10**6 + 1):
        assert listed(world_of("r-pentomino").advance(generation)) == ash


@pytest.mark.parametrize(
    ("source", "period", "objects"),
    [
        ("pulsar", 3, ["1 pulsar"]),
        ("2b3o2$o5bo$o5bo$o5bo2$2b3o!", 2, ["4 blinkers"]),
        ("2ob2o$2ob2o!", 1, ["2 blocks"]),
        ("2o$o2bo$2b2o!", 1, ["1 aircraft carrier"]),
        ("beacon", 2, ["1 beacon"]),
        ("toad", 2, ["1 toad"]),
        ("pentadecathlon", 15, ["1 pentadecathlon"]),
        ("heavyweight-spaceship", 4, ["1 HWSS"]),
        ("queen-bee-shuttle", 30, ["1 queen bee shuttle"]),
    ],
)
def test_objects_are_the_same_in_every_phase(source, period, objects):
    for phase in range(period):
        assert listed(world_of(source).leapt(phase)) == objects, phase


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("generation", [150, 4000])
def test_a_census_accounts_for_every_cell_and_claims_only_what_is_so(seed, generation):
    board = Board((60, 50), Surface.of(bool(seed % 2)))
    world = random_world(board, LIFE, np.random.default_rng(seed)).advance(generation)
    things = [thing for tally in census(world, never) for thing in tally.things]
    assert sorted(board.wrapped(*cell) for thing in things for cell in thing.cells) == sorted(world.grid.cells())
    for finding, shape, _ in things:
        if finding.period:
            assert oracle.history(shape, finding.period)[-1] == oracle.moved(shape, finding.dx, finding.dy)
    assert any(thing.finding.period for thing in things)


def test_a_tapped_object():
    world = World.of(Cells.of(oracle.GLIDER | oracle.moved(oracle.picture("oo oo"), 8, 0)), MEDIUM)
    assert [thing_at(world, cell, never).finding.name for cell in [(1, 1), (10, 2)]] == ["glider", "block"]
    assert thing_at(world, (20, 20), never) is None


def test_the_command(capsys):
    assert main(["identify", "glider"]) == 0
    assert "c/4 diagonal" in capsys.readouterr().out
    assert main(["identify", "r-pentomino", "--generations", "1103", "--census", "--json"]) == 0
    answer = json.loads(capsys.readouterr().out)
    block = {"kind": "still life", "period": 1, "dx": 0, "dy": 0, "apgcode": "xs4_33", "name": "block", "count": 8}
    assert (answer["kind"], answer["objects"][0]) == ("unknown", block)
