"""The infinite board as sparse tiles, which suits chaos. `tile_stepper` advances them.

A tile is ROWS words, one for each row. Only the middle COLUMNS bits of a word are the tile's own: the
HALO bits at either end are room for its neighbours' cells while it steps. Tiles with nothing to show
are not kept.
"""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from pylife.engine import arrays, rasters
from pylife.engine.arrays import Bytes, Ints, Pixels, Words
from pylife.engine.cells import MAX_SPAN, Cells
from pylife.engine.colours import ColourScheme
from pylife.engine.geometry import NOWHERE, Box
from pylife.engine.hashlife.nodes import Nodes, Root
from pylife.engine.memory import BUDGET

HALO = 4
COLUMNS = 64 - 2 * HALO
ROWS = 64
OWN_BITS = (2**COLUMNS - 1) << HALO
REACH = Box(-MAX_SPAN // 2, -MAX_SPAN // 2, MAX_SPAN, MAX_SPAN)  # cells beyond it need the quadtree
KEY_PER_ROW = 2**32

_COPIES = 6  # of the tiles, that exist at once during a leap


def check_memory(tiles: int, layers: int) -> None:
    BUDGET.check(tiles * layers * ROWS * 8 * _COPIES)


def whole_tiles(box: Box) -> Box:
    """The cells of all the tiles that the box touches."""
    left, top = box.left - box.left % COLUMNS, box.top - box.top % ROWS
    return Box.between(left, top, box.right + -box.right % COLUMNS, box.bottom + -box.bottom % ROWS)


@dataclass(frozen=True, eq=False)
class Tiles:
    keys: Ints  # row * KEY_PER_ROW + column, counted in tiles, ascending
    words: Words  # [layer, tile, row]; layer 0 is the cells, and any others are their colours

    @staticmethod
    def of(cells: Cells) -> Tiles:
        xs, ys = cells.places_from((0, 0))
        columns = xs // COLUMNS
        first_keys, shifts = ys // ROWS * KEY_PER_ROW + columns, (xs - columns * COLUMNS).view(np.uint64)
        parts = []
        for across in range(3):  # a strip of 64 cells lies across as many as three tiles
            part = cells.words >> (np.uint64(across * COLUMNS) - shifts) if across else cells.words << shifts
            part &= np.uint64(OWN_BITS >> HALO)
            used = np.flatnonzero(part != 0)
            parts.append((first_keys[used] + across, ys[used] & ROWS - 1, part[used] << np.uint64(HALO)))
        wanted, rows, words = map(np.concatenate, zip(*parts, strict=True))
        keys = arrays.distinct(wanted)
        slots = np.searchsorted(keys, wanted)
        check_memory(len(keys), 1)
        tiles = np.zeros((1, len(keys), ROWS), np.uint64)
        np.add.at(tiles.reshape(-1), slots * ROWS + rows, words)  # strips never overlap, and numpy's OR is slower
        return Tiles(keys, tiles)

    @staticmethod
    def from_rows(rows: Words, box: Box) -> Tiles:
        """From a dense picture of whole tiles, indexed [y, x // 64]."""
        down, across = box.height // ROWS, box.width // COLUMNS
        # A word is read at every seventh byte, and so takes a byte of the next tile with it.
        octets = np.append(rows, np.uint64(0))
        strides = ROWS * rows.shape[1] * 8, COLUMNS // 8, rows.shape[1] * 8
        words = np.ndarray((down, across, ROWS), np.uint64, octets, strides=strides).reshape(1, -1, ROWS)
        keys = (np.arange(down)[:, None] + box.top // ROWS) * KEY_PER_ROW + np.arange(across) + box.left // COLUMNS
        return Tiles.tidied(keys.ravel(), words << np.uint64(HALO) & np.uint64(OWN_BITS))

    @staticmethod
    def tidied(keys: Ints, words: Words) -> Tiles:
        """From tiles in any order, some empty. The last layer of a coloured tile is its ghosts."""
        shown = words[0] | words[-1]
        kept = np.flatnonzero(shown.any(axis=1))
        kept = kept[np.argsort(keys[kept], kind="stable")]
        return Tiles(keys[kept], words[:, kept] & shown[kept])

    @cached_property
    def _places(self) -> tuple[Ints, Ints]:
        """The column and row of each tile."""
        rows = (self.keys + KEY_PER_ROW // 2) // KEY_PER_ROW
        return self.keys - rows * KEY_PER_ROW, rows

    @cached_property
    def population(self) -> int:
        return arrays.count_bits(self.words[0])

    @cached_property
    def bounds(self) -> Box:
        if not self.population:
            return NOWHERE
        columns, rows = self._places
        live = np.flatnonzero(self.words[0].any(axis=1))
        xs, ys = columns[live], rows[live]
        outermost = (xs == xs.min()) | (xs == xs.max()) | (ys == ys.min()) | (ys == ys.max())
        return self._cells_of(live[outermost]).bounds

    @cached_property
    def box(self) -> Box:
        """The smallest box around the tiles themselves."""
        left, top, across, down = Box.around(*self._places)
        return Box(left * COLUMNS, top * ROWS, across * COLUMNS, down * ROWS)

    def to_rows(self) -> Words:
        """Their `box` as a dense picture of words, indexed [y, x // 64]."""
        box, (columns, rows) = self.box, self._places
        octets = np.zeros((box.height // ROWS, ROWS, box.width // COLUMNS, COLUMNS // 8), np.uint8)
        own = self._own_bytes(np.arange(len(self.keys)), COLUMNS // 8)
        octets[rows - box.top // ROWS, :, columns - box.left // COLUMNS] = own
        return np.pad(octets.reshape(box.height, -1), [(0, 0), (0, -box.width // 8 % 8)]).view(np.uint64)

    @property
    def size(self) -> int:
        return self.keys.nbytes + self.words.nbytes

    def patches(self, most: int) -> Words:
        """Squares of 16 × 16 from all over, indexed [patch, row]."""
        tiles = self.words[0, :: 1 + len(self.keys) * 12 // most]
        columns = [tiles >> np.uint64(HALO + left) & np.uint64(0xFFFF) for left in (0, 20, 40)]
        return np.concatenate(columns).reshape(-1, 16)

    def cells(self, box: Box | None = None) -> Cells:
        return self._cells_of(np.arange(len(self.keys))) if box is None else self._cells_of(self._in(box)).inside(box)

    @property
    def contents(self) -> Cells:
        return self.cells()

    def same_cells(self, other: Tiles) -> bool:
        ours, theirs = self.without_colours(), other.without_colours()
        return np.array_equal(ours.keys, theirs.keys) and np.array_equal(ours.words, theirs.words)

    @property
    def is_coloured(self) -> bool:
        return len(self.words) > 1

    def with_colours(self, scheme: ColourScheme) -> Tiles:
        check_memory(len(self.keys), scheme.layers)
        words = np.zeros((scheme.layers, *self.words.shape[1:]), np.uint64)
        words[0] = self.words[0]
        return Tiles.tidied(self.keys, words)

    def without_colours(self) -> Tiles:
        return Tiles.tidied(self.keys, self.words[:1]) if self.is_coloured else self

    @property
    def suits_tiles(self) -> bool:
        return True

    def as_tiles(self) -> Tiles:
        return self

    def root_in(self, nodes: Nodes) -> Root:
        return nodes.plant(self.cells())

    def edited(self, cells: Cells, alive: bool) -> Tiles:
        change = Tiles.of(cells)
        keys = arrays.distinct(np.concatenate([self.keys, change.keys]))
        words = np.zeros((len(self.words), len(keys), ROWS), np.uint64)
        words[:, np.searchsorted(keys, self.keys)] = self.words
        slots = np.searchsorted(keys, change.keys)
        mask = change.words[0] & ~words[0, slots] if alive else change.words[0]
        words[:, slots] &= ~mask
        if alive:
            words[0, slots] |= mask
        return Tiles.tidied(keys, words)

    def density(self, blocks: Box, level: int) -> Bytes:
        slots = self._in(blocks.in_cells(level))
        if level <= 2 or not len(slots):
            counts = rasters.pooled(self._unpacked(slots), np.add, min(level, 2))
            return self._mosaic(rasters.shades(counts, 2 * min(level, 2)), slots, blocks)
        # Farther out it is enough to count each square of 8 × 8, which is a byte of eight words.
        octets = np.bitwise_count(self._own_bytes(slots, 8))
        sums = octets.view(np.uint64).reshape(len(slots), ROWS // 8, 8).sum(axis=2)  # no byte can overflow
        counts = sums.view(np.uint8).reshape(len(slots), ROWS // 8, 8)
        tile, down, across = np.nonzero(counts)
        columns, rows = (places[slots][tile] for places in self._places)
        shift = min(level - 3, 63)
        xs = ((columns * (COLUMNS // 8) + across) >> shift) - blocks.left
        ys = ((rows * (ROWS // 8) + down) >> shift) - blocks.top
        return rasters.scattered(xs, ys, counts[tile, down, across] * 4.0 ** -min(level, 200), blocks)

    def colour_codes(self, blocks: Box, level: int) -> Pixels:
        slots = self._in(blocks.in_cells(level))
        codes = np.moveaxis(rasters.codes_of(self.words[:, slots]), 0, -1).reshape(len(slots), ROWS, 64)
        return self._mosaic(rasters.pooled(codes[:, :, HALO:-HALO], np.maximum, level), slots, blocks)

    def _in(self, box: Box) -> Ints:
        """The tiles that touch the box."""
        box = box.overlap(REACH.grown(MAX_SPAN))
        if not box.area:
            return np.zeros(0, np.int64)
        columns, rows = self._places
        across = (columns >= box.left // COLUMNS) & (columns <= (box.right - 1) // COLUMNS)
        return np.flatnonzero(across & (rows >= box.top // ROWS) & (rows <= (box.bottom - 1) // ROWS))

    def _cells_of(self, slots: Ints) -> Cells:
        words = self.words[0, slots]
        tile, row = np.nonzero(words)
        columns, rows = (places[slots][tile] for places in self._places)
        return Cells.from_strips(columns * COLUMNS - HALO, rows * ROWS + row, words[tile, row])

    def _own_bytes(self, slots: Ints, count: int) -> Bytes:
        words: Words = self.words[0, slots] >> np.uint64(HALO)
        return words.view(np.uint8).reshape(len(slots), ROWS, 8)[:, :, :count]

    def _unpacked(self, slots: Ints) -> Bytes:
        octets = np.ascontiguousarray(self._own_bytes(slots, COLUMNS // 8))
        return np.unpackbits(octets, bitorder="little").reshape(len(slots), ROWS, COLUMNS)

    def _mosaic(self, pictures: Pixels, slots: Ints, blocks: Box) -> Pixels:
        columns, rows = self._places
        return rasters.mosaic(pictures, columns[slots], rows[slots], (0, 0), blocks)
