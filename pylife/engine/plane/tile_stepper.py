"""Advancing tiles, in rounds of HALO generations.

A round gathers each tile that is awake, with HALO cells of its neighbours on every side, into one flat
array, and steps that. Errors creep in from the edges one cell a generation, so they only ever spoil the halo.

A cell is *active* if it is not as it was two generations ago (under a rule of several steps, `Rule.even_cycle`
ago). A tile with no active cell within HALO cells of it would come out of the next round just as it went in,
so it *sleeps*, and is not stepped: still lifes and blinkers cost nothing.
"""

import os
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from functools import cache, partial
from queue import Empty, SimpleQueue

import numpy as np

from pylife.engine.arrays import CACHE_LINE, Ints, Words, aligned_words, count_bits, distinct
from pylife.engine.circuit import kernel
from pylife.engine.circuit.circuits import Circuit, transposed_circuit_for
from pylife.engine.circuit.kernel import Call, constant
from pylife.engine.colours import scheme_for
from pylife.engine.plane.tiles import COLUMNS, HALO, KEY_PER_ROW, OWN_BITS, ROWS, Tiles, check_memory
from pylife.rules.rule import Rule

_PADDED = ROWS + 2 * HALO
_PIECES = ROWS // HALO  # tiles are gathered in pieces of HALO rows, so that one call brings the rows above and below
_BATCH = 128  # tiles stepped at a time, so that they and their scratch stay in cache
# numpy lets other threads run while it works, but only long calls repay the handing over.
_SHARED_BATCH = 768
_CORES = min(4, os.cpu_count() or 1)
_MOST_PROGRAMS = 2048

_AROUND = np.array([down * KEY_PER_ROW + across for down in (-1, 0, 1) for across in (-1, 0, 1)])
_EDGE = 2**HALO - 1
_FACING = np.array([_EDGE << HALO, OWN_BITS, _EDGE << COLUMNS], np.uint64)  # a row's west end, all of it, its east end
_PIECE_FROM = np.array([0, *[3] * _PIECES, 6]) + np.arange(3)[:, None]  # [west, middle or east; piece] -> neighbour
_PIECE_WITHIN = np.array([_PIECES - 1, *range(_PIECES), 0])
_WIDTH, _OWN = constant(COLUMNS), constant(OWN_BITS)


@cache
def _threads_of(process: int) -> ThreadPoolExecutor:
    """A forked process inherits its parent's pool but none of the threads, so it needs a pool of its own."""
    return ThreadPoolExecutor(_CORES)


class _Workspace:
    """The buffers in which a batch steps, and the calls bound to them."""

    def __init__(self) -> None:
        words = max(_BATCH, _SHARED_BATCH) * _PADDED + 2 * CACHE_LINE
        self._buffers: defaultdict[object, Words] = defaultdict(partial(aligned_words, words))
        self._scratch: defaultdict[int, Words] = defaultdict(partial(aligned_words, words))
        self._programs: dict[tuple[Circuit, int, int], list[Call]] = {}

    def tiles(self, name: object, count: int) -> Words:
        return self._buffers[name][CACHE_LINE : CACHE_LINE + count * _PADDED].reshape(count, _PADDED)

    def step(self, circuit: Circuit, side: int, count: int) -> None:
        """From buffer `side` (0 or 1) into the other. Layer n of the colours is in buffer n + 1."""
        count = count if count < 8 else -(-count // 4) * 4  # fewer sizes, so fewer bindings
        key = circuit, side, count
        if key not in self._programs:
            if len(self._programs) > _MOST_PROGRAMS:
                self._programs.clear()
            layers = [self.tiles(name, count).ravel() for name in (1 - side, *range(2, circuit.layers + 1))]
            self._programs[key] = kernel.bind(circuit, self._buffers[side], CACHE_LINE, layers, self._scratch)
        kernel.run(self._programs[key])


_idle_workspaces: SimpleQueue[_Workspace] = SimpleQueue()


class TileStepper:
    """Slot 0 is an empty tile, which stands for every neighbour that does not exist."""

    def __init__(self, tiles: Tiles, rule: Rule, generation: int, is_counting: bool = False) -> None:
        """While `is_counting`, no tile sleeps and `peak` is the greatest population so far."""
        self.generation = generation
        self.peak = 0
        self._is_counting = is_counting
        self._rule = rule
        self._scheme = scheme_for(rule.union) if tiles.is_coloured else None
        self._sleep_period = rule.even_cycle if HALO % rule.even_cycle == 0 and not is_counting else None
        self._count = 1
        self._keys = np.full(1, np.iinfo(np.int64).max)
        self._words = np.zeros((len(tiles.words), 1, ROWS), np.uint64)
        self._neighbours = np.zeros((1, 9), np.int64)
        self._pieces = np.zeros((3, 1, _PIECES + 2), np.int64)
        self._add(tiles.keys)
        self._words[:, 1 : self._count] = tiles.words
        self._awake = self._near_live_cells()
        self._is_sleep_safe = False

    @property
    def awake(self) -> int:
        return len(self._awake)

    def tiles(self) -> Tiles:
        return Tiles.tidied(self._keys[: self._count], self._words[:, : self._count])

    def step_towards(self, goal: int) -> None:
        """One round, or all the way if everything is asleep."""
        # Shades and ghosts come from the last step alone, which every tile takes.
        is_last = self._scheme is not None and goal - self.generation == 1
        held_back = 1 if self._scheme is not None and not is_last else 0
        remaining = goal - self.generation - held_back
        steps = remaining % HALO or HALO
        if self._is_sleep_safe and steps < HALO:
            self._awake = self._near_live_cells()
        if len(self._awake):
            self._round(steps, is_last)
            self.generation += steps
        else:
            self.generation += remaining

    def _round(self, steps: int, shaded: bool) -> None:
        rule, awake = self._rule, self._awake
        # A word is a row here, so the kernel's "across", from word to word, is y.
        circuits = [
            transposed_circuit_for(rule.step_at(self.generation + n), self._scheme, shaded) for n in range(steps)
        ]
        self._is_sleep_safe = self._sleep_period is not None and self._sleep_period <= steps
        stepped = np.empty((circuits[0].layers, len(awake), ROWS), np.uint64)
        active = np.empty((len(awake), 3), np.uint64)
        is_shared = len(awake) >= 2 * _SHARED_BATCH and _CORES > 1
        batch = -(-len(awake) // -(-len(awake) // (_SHARED_BATCH if is_shared else _BATCH)))

        def step(start: int) -> list[int]:
            part = slice(start, start + batch)
            try:
                workspace = _idle_workspaces.get_nowait()
            except Empty:
                workspace = _Workspace()
            populations = self._step_batch(workspace, awake[part], circuits, stepped[:, part], active[part])
            _idle_workspaces.put(workspace)
            return populations

        counted = (_threads_of(os.getpid()).map if is_shared else map)(step, range(0, len(awake), batch))
        self.peak = max([self.peak, *map(sum, zip(*counted, strict=True))])
        self._words[: len(stepped), awake] = stepped
        self._awake = self._woken_by(awake, active) if self._is_sleep_safe else self._near_live_cells()

    def _step_batch(
        self, workspace: _Workspace, slots: Ints, circuits: list[Circuit], stepped: Words, active: Words
    ) -> list[int]:
        """Fills in `stepped` and `active`. While counting, it returns the population after each step."""
        count, populations = len(slots), []
        cells, spare = workspace.tiles(0, count), workspace.tiles("spare", count)
        west, middle, east = self._pieces.take(slots, axis=1)

        def gather(layer: int, pieces: Ints, into: Words) -> Words:
            self._words[layer].reshape(-1, HALO).take(pieces.ravel(), 0, into.reshape(-1, HALO), "clip")
            return into

        gather(0, middle, cells)
        cells |= np.right_shift(gather(0, west, spare), _WIDTH, spare)
        cells |= np.left_shift(gather(0, east, spare), _WIDTH, spare)
        for layer in range(1, len(stepped)):
            gather(layer, middle, workspace.tiles(layer + 1, count))
        for done, circuit in enumerate(circuits):
            if len(circuits) - done == self._sleep_period:
                spare[:] = workspace.tiles(done % 2, count)
            workspace.step(circuit, done % 2, count)
            if self._is_counting:
                populations.append(count_bits(workspace.tiles(1 - done % 2, count)[:, HALO:-HALO] & _OWN))
        cells = workspace.tiles(len(circuits) % 2, count)
        cells &= _OWN
        for layer, output in enumerate(stepped):
            output[:] = (workspace.tiles(layer + 1, count) if layer else cells)[:, HALO:-HALO]
        spare ^= cells
        active[:] = _by_band(spare[:, HALO:-HALO])
        return populations

    def _near_live_cells(self) -> Ints:
        """The tiles to step when nothing is known to repeat: all with anything in them or beside them, ghosts too."""
        words = self._words[:, 1 : self._count]
        cells = _by_band(words[0] | words[-1] if self._scheme else words[0])
        return self._woken_by(np.arange(1, self._count), cells)

    def _woken_by(self, slots: Ints, active: Words) -> Ints:
        """The tiles within HALO cells of an active cell. Any that do not exist yet are added."""
        reaches = (active[:, :, None] & _FACING).reshape(-1, 9) != 0
        woken = self._neighbours[slots][reaches]
        if not woken.all():
            self._add(distinct((self._keys[slots, None] + _AROUND)[reaches][woken == 0]))
            woken = self._neighbours[slots][reaches]
        return np.flatnonzero(np.bincount(woken) > 0)

    def _add(self, keys: Ints) -> None:
        new = np.arange(self._count, self._count + len(keys))
        self._count += len(keys)
        if self._count > len(self._keys):
            check_memory(self._count, len(self._words))
            room = self._count * 5 // 4 + 32 - len(self._keys)
            self._keys, self._neighbours = _lengthened(self._keys, 0, room), _lengthened(self._neighbours, 0, room)
            self._words, self._pieces = _lengthened(self._words, 1, room), _lengthened(self._pieces, 1, room)
        self._keys[new] = keys
        order = np.argsort(self._keys[: self._count], kind="stable")
        wanted = keys[:, None] + _AROUND
        found = order[np.searchsorted(self._keys[order], wanted)]
        found[self._keys[found] != wanted] = 0
        self._neighbours[new] = found
        self._neighbours[found, np.arange(8, -1, -1)] = new[:, None]
        touched = np.flatnonzero(np.bincount(found.ravel()))
        self._pieces[:, touched] = (self._neighbours[touched][:, _PIECE_FROM] * _PIECES + _PIECE_WITHIN).swapaxes(0, 1)


def _by_band(tiles: Words) -> Words:
    """For each tile, its rows combined: those near the top, all of them, and those near the bottom."""
    bands: Words = np.bitwise_or.reduceat(tiles, [0, HALO, ROWS - HALO], axis=1)
    bands[:, 1] |= bands[:, 0] | bands[:, 2]
    return bands


def _lengthened(array: np.ndarray, axis: int, more: int) -> np.ndarray:
    shape = [more if dimension == axis else size for dimension, size in enumerate(array.shape)]
    return np.concatenate([array, np.zeros(shape, array.dtype)], axis)
