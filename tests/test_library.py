"""Every claim in the library is run: small things by the plain stepper, long runs by the engine."""

import re
from itertools import pairwise

import pytest

from pylife import library
from pylife.engine.geometry import INFINITE
from pylife.engine.world import World
from tests.support import oracle

# Each kind of entry, by the claims that it makes.
REPEATERS = [{"period"}, {"period", "moves"}]
GUNS = [{"period", "gains"}]
PUFFERS = [{"period", "gains", "after"}, {"period", "accelerates", "after"}]
METHUSELAHS = [{"lifespan", "final"}]
REPLICATORS = [{"after", "copies"}]
SPREADERS = [{"after", "population"}]


def each(kinds):
    entries = [entry for entry in library.entries() if set(entry.claims) in kinds]
    return pytest.mark.parametrize("entry", entries, ids=lambda entry: entry.name)


def history(entry, generations):
    births, survivals = ({int(total) for total in half} for half in re.findall("[BS]([0-8]*)", entry.rule))
    return oracle.history(set(entry.cells), generations, [oracle.by_totals(births, survivals)])


def worlds_at(entry, generations):
    world = World.of(entry.cells, INFINITE, entry.pattern.rule)
    return [world := world.advance(generation - world.generation) for generation in generations]


def differences(numbers):
    return [later - earlier for earlier, later in pairwise(numbers)]


def test_the_library_is_full_and_every_entry_is_checked_below():
    entries = library.entries()
    assert len(entries) >= 60
    assert len({entry.group for entry in entries}) == 7
    for entry in entries:
        assert set(entry.claims) in REPEATERS + GUNS + PUFFERS + METHUSELAHS + REPLICATORS + SPREADERS, entry.name
        assert all(library.find(name) is entry for name in [entry.name, *entry.also])
        assert entry.best_board.has_room_for(entry.cells.bounds.grown(4)), entry.name
        assert (entry.rule == "B3/S23") == (entry.group != "Other rules")


@each(REPEATERS)
def test_it_first_repeats_at_its_period(entry):
    start, *between, last = history(entry, entry.claims["period"])
    assert last == oracle.moved(start, *entry.claims.get("moves", (0, 0)))
    assert start not in between
    assert (entry.group == "Still lifes") == (entry.claims == {"period": 1})
    assert entry.claims.get("moves") != [0, 0]


@each(GUNS)
def test_a_gun_stays_as_it_was_and_adds_gliders(entry):
    period = entry.claims["period"]
    worlds = worlds_at(entry, range(2 * period, 6 * period, period))
    assert differences(world.population for world in worlds) == [entry.claims["gains"]] * 3
    guns = {world.grid.cells(entry.cells.bounds) for world in worlds}
    assert len(guns) == 1
    assert guns.pop().population > entry.cells.population / 2


@each(PUFFERS)
def test_growth_becomes_regular(entry):
    after, period = entry.claims["after"], entry.claims["period"]
    gains = differences(world.population for world in worlds_at(entry, range(after, after + 4 * period, period)))
    assert min(gains) > 0
    if "accelerates" in entry.claims:
        assert differences(gains) == [entry.claims["accelerates"]] * 2
    else:
        assert gains == [entry.claims["gains"]] * 3


@each(METHUSELAHS)
def test_it_settles_at_its_lifespan_and_no_sooner(entry):
    lifespan, cycle = entry.claims["lifespan"], 12  # ash repeats in this time, and a glider moves clear of itself
    boards = [set(world.grid.cells()) for world in worlds_at(entry, range(lifespan - 1, lifespan + 3 * cycle))]
    before, *after = [(len(now), len(now ^ later)) for now, later in zip(boards, boards[cycle:], strict=False)]
    assert len(boards[1]) == entry.claims["final"]
    assert after[cycle:] == after[:-cycle]
    assert before != after[cycle - 1]
    assert f"{lifespan:,}" in entry.about


@each(REPLICATORS)
def test_a_replicator_becomes_copies_of_itself(entry):
    start, *_, last = history(entry, entry.claims["after"])
    x, y = min(start)
    copies = [copy for cx, cy in last if (copy := oracle.moved(start, cx - x, cy - y)) <= last]
    assert len(copies) == entry.claims["copies"]
    assert set().union(*copies) == last


@each(SPREADERS)
def test_it_spreads(entry):
    assert len(history(entry, entry.claims["after"])[-1]) == entry.claims["population"] > 20 * entry.cells.population


@pytest.mark.parametrize(
    ("query", "name"),
    [("r-pentomino", "R-pentomino"), ("KOKS_GALAXY", "Kok’s galaxy"), ("eater1", "Eater"), ("2x2-bar", "2×2 bar")],
)
def test_a_name_is_found_however_it_is_typed(query, name):
    assert library.find(query).name == name


def test_a_search_needs_every_word_and_looks_at_more_than_names():
    def found(query):
        return {entry.name for entry in library.entries() if entry.matches(query)}

    assert found("gosper GUN") == {"Gosper glider gun", "New gun"}
    assert found("middleweight") == {"MWSS"}
    assert found("b36/s23") == {"HighLife replicator", "HighLife bomber"}
    assert len(found("")) == len(library.entries())
