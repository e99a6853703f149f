"""The infinite board as a quadtree, which suits regular patterns and reaches any distance.

`Tree` and `Tiles` are the plane's two *forms*. They answer the same questions, so their users need not ask
which one they have.
"""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from pylife.engine.arrays import Bytes, Rows
from pylife.engine.cells import Cells
from pylife.engine.colours import ColourScheme
from pylife.engine.geometry import Box
from pylife.engine.hashlife.nodes import Nodes, Root, tree_of
from pylife.engine.hashlife.quadtree import Quadtree
from pylife.engine.plane.tiles import REACH, Tiles


@dataclass(frozen=True, eq=False)
class Tree:
    contents: Quadtree

    @staticmethod
    def of(cells: Cells) -> Tree:
        return Tree(tree_of(cells))

    @property
    def population(self) -> int:
        return self.contents.population

    @property
    def bounds(self) -> Box:
        return self.contents.bounds

    @property
    def size(self) -> int:
        return self.contents.size

    def cells(self, box: Box | None = None) -> Cells:
        return self.contents.cells(box)

    def patches(self, most: int) -> Rows:
        """Squares from all over, indexed [patch, row], with their cells in the middle of the words."""
        leaves = self.contents.leaves
        return leaves[:: 1 + len(leaves) // most].astype(np.uint32) << np.uint32(8)

    def density(self, blocks: Box, level: int) -> Bytes:
        return self.contents.density(blocks, level)

    @property
    def is_coloured(self) -> bool:
        return False

    def with_colours(self, scheme: ColourScheme) -> Form:
        """Only tiles keep colours, so a tree that does not suit them stays as it is."""
        return self.as_tiles().with_colours(scheme) if self.suits_tiles else self

    def without_colours(self) -> Tree:
        return self

    @property
    def suits_tiles(self) -> bool:
        """Whether tiles can hold it without becoming much larger than it is."""
        tree = self.contents
        return tree.occupied_leaves <= 10 * tree.distinct_squares + 20_000 and REACH.holds(tree.bounds)

    def as_tiles(self) -> Tiles:
        return Tiles.of(self.cells())

    def root_in(self, nodes: Nodes) -> Root:
        return nodes.thaw(self.contents)

    def edited(self, cells: Cells, alive: bool) -> Tree:
        return edited_as_tree(self, cells, alive)


Form = Tiles | Tree


def edited_as_tree(form: Form, cells: Cells, alive: bool) -> Tree:
    nodes = Nodes()
    return Tree(nodes.freeze(nodes.edited(nodes.trimmed(form.root_in(nodes)), nodes.plant(cells), alive)))
