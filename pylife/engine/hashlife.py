"""Gosper's HashLife: the future of a square's centre is worked out once, and remembered.

A square of level k decides its central half for 2^(k-2) generations. That future is made in two stages from
the futures of smaller squares: nine that overlap, then four made of their results. Each memo here is for one
level, one number of generations and one place in the rule's cycle, so any jump under any rule is one descent.
A memo is a dict that fills itself, so a square met before costs one lookup and no call.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from pylife.engine.leaves import stepper_for
from pylife.engine.nodes import PITCH, Nodes, Quarters, Root
from pylife.engine.quadtree import LEAF, LEAF_SIDE
from pylife.rules.rule import Rule

_CHECK_EVERY = 64  # new entries in a memo
# Measured sizes in bytes, with the slack that dicts keep.
_BYTES_PER_ENTRY, _BYTES_PER_SQUARE, _BYTES_PER_MEMO = 150, 220, 4000

_TO_CORNER = LEAF_SIDE // 2 * (PITCH + 1)
_TO_SOUTH = LEAF_SIDE * PITCH
_LEAF_CELLS = sum((2**LEAF_SIDE - 1) << row * PITCH for row in range(LEAF_SIDE))


class _Memo(dict[Quarters, int]):
    """From the quarters of a square to its centre, `count` generations later."""

    __slots__ = "count", "level", "life", "parts", "phase"

    def __init__(self, life: HashLife, level: int, count: int, phase: int) -> None:
        super().__init__({(0, 0, 0, 0): 0})
        self.life, self.level, self.count, self.phase = life, level, count, phase
        self.parts: Any = None  # what it is computed from; found when first needed, as most memos never are


class _LeafMemo(_Memo):
    __slots__ = ()

    def __missing__(self, quarters: Quarters) -> int:
        life, (nw, ne, sw, se) = self.life, quarters
        if not len(self) % _CHECK_EVERY:
            life.grow()
        if self.parts is None:
            self.parts = [stepper_for(life.rule.step_at(self.phase + done)) for done in range(self.count)]
        bits = life.bits
        cells = bits[nw] | bits[ne] << LEAF_SIDE | (bits[sw] | bits[se] << LEAF_SIDE) << _TO_SOUTH
        for step in self.parts:
            cells = step(cells)
        centre = self[quarters] = life.leaf[cells >> _TO_CORNER & _LEAF_CELLS]
        return centre


class _CentreMemo(_Memo):
    __slots__ = ()

    def __missing__(self, quarters: Quarters) -> int:
        life, (nw, ne, sw, se) = self.life, quarters
        if not len(self) % _CHECK_EVERY:
            life.grow()
        of = life.quarters
        centre = self[quarters] = life.branch[of[nw][3], of[ne][2], of[sw][1], of[se][0]]
        return centre


class _BranchMemo(_Memo):
    __slots__ = ()

    def __missing__(self, quarters: Quarters) -> int:
        life, (nw, ne, sw, se) = self.life, quarters
        if not len(self) % _CHECK_EVERY:
            life.grow()
        if self.parts is None:
            below, later = self.level - 1, min(self.count, 1 << (self.level - 3))
            sooner = self.count - later
            self.parts = life.memo(below, sooner, self.phase), life.memo(below, later, self.phase + sooner)
        first, second = self.parts
        of = life.quarters
        # The sixteen grandchildren:  a b c d / e f g h / i j k l / m n o p
        _, b, e, f = north_west = of[nw]
        c, _, g, h = north_east = of[ne]
        i, j, _, n = south_west = of[sw]
        k, l, o, _ = south_east = of[se]  # noqa: E741
        north, south = first[b, c, f, g], first[j, k, n, o]
        west, middle, east = first[e, f, i, j], first[f, g, j, k], first[g, h, k, l]
        centre = self[quarters] = life.branch[
            second[first[north_west], north, west, middle],
            second[north, first[north_east], middle, east],
            second[west, middle, first[south_west], south],
            second[middle, east, south, first[south_east]],
        ]
        return centre


class HashLife(Nodes):
    def __init__(self, rule: Rule) -> None:
        super().__init__()
        self.rule = rule
        self.check: Callable[[], None] = lambda: None  # called as the memos grow; it ends a jump by raising
        self._memos: dict[tuple[int, int, int], _Memo] = {}
        self._entries = 0

    @property
    def size(self) -> int:
        """About how many bytes it holds."""
        squares = len(self.leaf) + len(self.branch)
        return self._entries * _BYTES_PER_ENTRY + squares * _BYTES_PER_SQUARE + len(self._memos) * _BYTES_PER_MEMO

    def grow(self) -> None:
        self.check()
        self._entries += _CHECK_EVERY

    def memo(self, level: int, count: int, generation: int) -> _Memo:
        key = level, count, generation % len(self.rule.steps) if count else 0
        if key not in self._memos:
            self.check()
            kind = _LeafMemo if level == LEAF + 1 else _BranchMemo if count else _CentreMemo
            self._memos[key] = kind(self, *key)
        return self._memos[key]

    def jump(self, root: Root, generation: int, count: int) -> Root:
        # The answer is the central half, so that must hold all that the cells can reach at a cell a generation.
        root = self.widened(self.widened(self.trimmed(root)))
        while 1 << (root.level - 3) < count:
            root = self.widened(root)
        return Root(self.memo(root.level, count, generation)[self.quarters[root.square]], root.level - 1)

    def clear(self) -> None:
        """Forget everything, now. The memos refer back to this object, so they would wait for the collector."""
        super().clear()
        for memo in self._memos.values():
            memo.clear()
        self._memos, self._entries = {}, 0
