"""Quadtrees that can be built on. A square is a number, and equal squares of a level get the same one.

Number 0 is the empty square of every level. A leaf's cells are one integer, with PITCH bits to a row, which
leaves room to set four leaves side by side with three shifts.
"""

from __future__ import annotations

from collections.abc import Hashable
from typing import Generic, NamedTuple, TypeVar

import numpy as np

from pylife.engine.cells import Cells
from pylife.engine.quadtree import LEAF, LEAF_SIDE, TOP_OFFSET, Quadtree

PITCH = 2 * LEAF_SIDE
_LEAF_BYTES = LEAF_SIDE * PITCH // 8

Quarters = tuple[int, int, int, int]  # NW, NE, SW, SE
_Value = TypeVar("_Value", bound=Hashable)


class Root(NamedTuple):
    """A square centred on the origin. It is always above the leaves."""

    square: int
    level: int


class Numbering(dict[_Value, int], Generic[_Value]):
    """Looking a value up gives it a number, if it has none."""

    __slots__ = ("values_by_number",)

    def __init__(self, empty: _Value) -> None:
        super().__init__({empty: 0})
        self.values_by_number = [empty]

    def __missing__(self, value: _Value) -> int:
        number = self[value] = len(self.values_by_number)
        self.values_by_number.append(value)
        return number


def joined_bits(nw: int, ne: int, sw: int, se: int, side: int) -> int:
    """Four squares of cells, each of this side, as one."""
    return nw | ne << side | (sw | se << side) << side * PITCH


class Nodes:
    def __init__(self) -> None:
        Nodes.clear(self)

    def clear(self) -> None:
        self.leaf = Numbering(0)
        self.branch: Numbering[Quarters] = Numbering((0, 0, 0, 0))
        self.bits = self.leaf.values_by_number
        self.quarters = self.branch.values_by_number

    def thaw(self, tree: Quadtree) -> Root:
        data = tree.leaves.tobytes()
        starts = range(0, len(data), _LEAF_BYTES)
        squares = [self.leaf[int.from_bytes(data[start : start + _LEAF_BYTES], "little")] for start in starts]
        for quarters in tree.branches:
            squares = [self.branch[nw, ne, sw, se] for nw, ne, sw, se in np.array(squares)[quarters].tolist()]
        return Root(squares[-1], tree.level)

    def freeze(self, root: Root) -> Quadtree:
        """Only what the root reaches."""
        root = self.trimmed(root)
        squares, branches = [0, root.square], []
        for _ in range(root.level - LEAF):
            distinct, numbers = np.unique([self.quarters[square] for square in squares], return_inverse=True)
            branches.append(numbers.reshape(-1, 4).astype(np.int32))
            squares = distinct.tolist()
        data = b"".join(self.bits[leaf].to_bytes(_LEAF_BYTES, "little") for leaf in squares)
        return Quadtree(np.frombuffer(data, np.uint32).reshape(-1, LEAF_SIDE), tuple(reversed(branches)))

    def plant(self, cells: Cells) -> Root:
        if not cells:
            return Root(0, LEAF + 1)
        blocks = cells.bounds.moved(0, -TOP_OFFSET).in_blocks(LEAF)
        cells = cells.measured_from((blocks.left << LEAF, (blocks.top << LEAF) + TOP_OFFSET))
        rows = cells.words.view(np.uint16)
        used = np.flatnonzero(rows)
        xs, ys = (cells.xs[used >> 2] >> LEAF) + (used & 3), cells.ys[used >> 2]
        places, slots = np.unique((ys >> LEAF) * blocks.width + xs, return_inverse=True)
        leaves = np.zeros((len(places), LEAF_SIDE), np.uint32)
        leaves[slots, ys % LEAF_SIDE] = rows[used]
        squares = {
            (blocks.left + place % blocks.width, blocks.top + place // blocks.width): self.leaf[
                int.from_bytes(leaf, "little")
            ]
            for place, leaf in zip(places.tolist(), leaves.view(f"V{_LEAF_BYTES}").ravel().tolist(), strict=True)
        }
        level = LEAF
        while not squares.keys() <= {(-1, -1), (0, -1), (-1, 0), (0, 0)}:
            parents = {(x >> 1, y >> 1) for x, y in squares}
            squares = {(x, y): self._gathered(squares, 2 * x, 2 * y) for x, y in parents}
            level += 1
        return Root(self._gathered(squares, -1, -1), level + 1)

    def _gathered(self, squares: dict[tuple[int, int], int], x: int, y: int) -> int:
        at = squares.get
        return self.branch[at((x, y), 0), at((x + 1, y), 0), at((x, y + 1), 0), at((x + 1, y + 1), 0)]

    def widened(self, root: Root) -> Root:
        nw, ne, sw, se = self.quarters[root.square]
        branch = self.branch
        quarters = branch[0, 0, 0, nw], branch[0, 0, ne, 0], branch[0, sw, 0, 0], branch[se, 0, 0, 0]
        return Root(branch[quarters], root.level + 1)

    def trimmed(self, root: Root) -> Root:
        """The smallest root with the same cells."""
        while root.level > LEAF + 1:
            nw, ne, sw, se = (self.quarters[quarter] for quarter in self.quarters[root.square])
            middle = Root(self.branch[nw[3], ne[2], sw[1], se[0]], root.level - 1)
            if self.widened(middle) != root:
                break
            root = middle
        return root

    def edited(self, root: Root, change: Root, alive: bool) -> Root:
        while root.level != change.level:
            root, change = (self.widened(root), change) if root.level < change.level else (root, self.widened(change))
        done: dict[tuple[int, int, int], int] = {}

        def edit(square: int, mask: int, level: int) -> int:
            if not (square and mask):
                return square or (mask if alive else 0)
            if level == LEAF:
                cells, chosen = self.bits[square], self.bits[mask]
                return self.leaf[cells | chosen if alive else cells & ~chosen]
            if (square, mask, level) not in done:
                pairs = zip(self.quarters[square], self.quarters[mask], strict=True)
                nw, ne, sw, se = (edit(ours, theirs, level - 1) for ours, theirs in pairs)
                done[square, mask, level] = self.branch[nw, ne, sw, se]
            return done[square, mask, level]

        return Root(edit(root.square, change.square, root.level), root.level)


def tree_of(cells: Cells) -> Quadtree:
    nodes = Nodes()
    return nodes.freeze(nodes.plant(cells))
