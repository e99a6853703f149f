"""The greatest population of a run. Every generation must be seen, so HashLife is of no help."""

from pylife.engine.grid import Interrupt
from pylife.engine.plane.grid import Plane
from pylife.engine.plane.scheduler import as_tiles, suits_tiles
from pylife.engine.plane.tile_stepper import TileStepper
from pylife.engine.world import World

_STRETCH = 512  # generations between sweeps of the empty tiles that spaceships leave behind


def peak_population(start: World, last_generation: int, interrupt: Interrupt) -> int:
    grid, generation, peak = start.grid.with_layers(1), start.generation, start.population
    while generation < last_generation:
        if isinstance(grid, Plane) and suits_tiles(grid.form):
            stepper = TileStepper(as_tiles(grid.form), start.rule, generation, is_counting=True)
            generation = min(generation + _STRETCH, last_generation)
            while stepper.generation < generation:
                interrupt(stepper.generation)
                stepper.step_towards(generation)
            grid, peak = Plane(stepper.tiles()), max(peak, stepper.peak)
        else:
            grid = grid.leap(start.rule, generation, 1, interrupt)
            generation, peak = generation + 1, max(peak, grid.population)
    return peak
