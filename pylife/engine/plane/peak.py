"""The greatest population of a run."""

from pylife.engine.grid import Interrupt
from pylife.engine.world import World


def peak_population(start: World, last_generation: int, interrupt: Interrupt) -> int:
    return start.grid.peak_population(start.rule, start.generation, last_generation - start.generation, interrupt)
