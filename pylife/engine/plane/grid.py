"""The infinite board. It is held as tiles or as a quadtree, whichever `race` last found the faster."""

from __future__ import annotations

from dataclasses import dataclass, field, replace

import numpy as np

from pylife.engine.arrays import Bytes, Pixels
from pylife.engine.cells import Cells
from pylife.engine.geometry import INFINITE, Board, Box
from pylife.engine.grid import Grid, Interrupt, never
from pylife.engine.hashlife.nodes import Nodes, Root, tree_of
from pylife.engine.hashlife.quadtree import LEAF_SIDE, Quadtree
from pylife.engine.plane.scheduler import SHORT_LEAP, Form, Scheduler, Timings, as_tiles, suits_tiles
from pylife.engine.plane.tiles import HALO, KEY_PER_ROW, REACH, ROWS, Tiles
from pylife.rules.rule import Rule

_SAMPLE_SIZE = 256  # patches
_PATCH_INSIDE = np.uint64((2 ** (LEAF_SIDE - 4) - 1) << (2 + HALO))  # what two generations leave undisturbed


@dataclass(frozen=True, eq=False)
class Plane:
    form: Form
    timings: Timings = field(default_factory=Timings)

    @staticmethod
    def of(cells: Cells | Quadtree) -> Plane:
        if isinstance(cells, Quadtree):
            return Plane(cells)
        return Plane(Tiles.of(cells) if REACH.holds(cells.bounds) else tree_of(cells))

    @property
    def board(self) -> Board:
        return INFINITE

    @property
    def layers(self) -> int:
        return len(self.form.words) if isinstance(self.form, Tiles) else 1

    @property
    def population(self) -> int:
        return self.form.population

    @property
    def bounds(self) -> Box:
        return self.form.bounds

    @property
    def size(self) -> int:
        return self.form.size

    def cells(self, box: Box | None = None) -> Cells:
        return self.form.cells(box)

    def same_cells(self, other: Grid) -> bool:
        if not isinstance(other, Plane) or self.population != other.population:
            return False
        if isinstance(self.form, Tiles) and isinstance(other.form, Tiles):
            return self.form.same_cells(other.form)
        nodes = Nodes()
        return self.bounds == other.bounds and _root_of(self.form, nodes) == _root_of(other.form, nodes)

    def with_layers(self, layers: int) -> Plane:
        """Only tiles keep colours, so a tree that does not suit them stays as it is."""
        if isinstance(self.form, Quadtree) and (layers == 1 or not suits_tiles(self.form)):
            return self
        return replace(self, form=as_tiles(self.form).with_layers(layers))

    def edited(self, cells: Cells, alive: bool) -> Plane:
        if isinstance(self.form, Tiles) and REACH.holds(cells.bounds):
            return Plane(self.form.edited(cells, alive))
        nodes = Nodes()
        return Plane(nodes.freeze(nodes.edited(_root_of(self.form, nodes), nodes.plant(cells), alive)))

    def leap(self, rule: Rule, generation: int, count: int, interrupt: Interrupt = never) -> Plane:
        scheduler = Scheduler(rule, generation, count, self.timings, interrupt)
        return Plane(scheduler.run(self.form), scheduler.timings)

    @property
    def can_jump(self) -> bool:
        return True

    def can_colour(self, count: int) -> bool:
        return count <= SHORT_LEAP and suits_tiles(self.form)

    def may_jump(self, count: int) -> bool:
        return not suits_tiles(self.form) or (count > SHORT_LEAP and self.layers == 1)

    def is_surely_active(self, rule: Rule, generation: int) -> bool:
        """Step a sample of patches, set edge to edge. That is far cheaper than stepping a large pattern."""
        patches = self.form.patches(_SAMPLE_SIZE)
        words = np.zeros((1, -(-patches.size // ROWS), ROWS), np.uint64)
        words.reshape(-1)[: patches.size] = patches.ravel().astype(np.uint64) << np.uint64(HALO)
        before = Tiles(np.arange(words.shape[1]) * KEY_PER_ROW, words)
        after = as_tiles(Plane(before).leap(rule, generation, 2).form)
        _, ours, theirs = np.intersect1d(before.keys, after.keys, assume_unique=True, return_indices=True)
        changed = words[0].copy()
        changed[ours] ^= after.words[0, theirs]
        return bool((changed.reshape(-1, LEAF_SIDE)[:, 2:-2] & _PATCH_INSIDE).any())

    def density(self, blocks: Box, level: int) -> Bytes:
        return self.form.density(blocks, level)

    def colour_codes(self, blocks: Box, level: int) -> Pixels:
        return as_tiles(self.form).colour_codes(blocks, level)


def _root_of(form: Form, nodes: Nodes) -> Root:
    return nodes.trimmed(nodes.thaw(form) if isinstance(form, Quadtree) else nodes.plant(form.cells()))
