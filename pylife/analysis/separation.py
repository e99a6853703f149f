"""Which cells belong together, judged by what they do and not by how near they are.

Every cell carries a label, and a newborn takes its parents'. Where a neighbourhood holds several labels,
each label's cells are also judged as if they were alone. If that gives another result, the groups interact,
and their labels are merged. So a pulsar, whose arms do not touch, is one object, and a traffic light, whose
blinkers nearly do, is four.
"""

import numpy as np

from pylife.engine.arrays import Flags, Ints
from pylife.engine.geometry import Board
from pylife.engine.grid import Interrupt
from pylife.rules.rule import Rule
from pylife.rules.tables import Table

_DXS, _DYS = np.tile([-1, 0, 1], 3), np.repeat([-1, 0, 1], 3)  # a neighbourhood, in reading order
_BITS = 1 << np.arange(9, dtype=np.int16)
_NONE = -1
_PITCH, _SHIFT = 2**31 + 2**20, 2**19  # for a place as one number; cells stray only a little below zero


def merged_labels(
    xs: Ints, ys: Ints, labels: Ints, board: Board, rule: Rule, generations: range, interrupt: Interrupt
) -> Ints:
    """The labels after these generations. Places count from the board's corner, or from the cells' own."""
    leader, live, most = np.arange(labels.max() + 1), labels, 4 * len(labels) + 5000
    for generation in generations:
        interrupt()
        if not 0 < len(live) <= most:
            break
        is_alive_after = _lookup(rule.step_at(generation))
        xs, ys, around = _neighbourhoods(xs, ys, leader[live], board)
        lives = is_alive_after[(around != _NONE) @ _BITS]
        live = around.max(axis=1)
        mixed = np.flatnonzero(((around != live[:, None]) & (around != _NONE)).any(axis=1))
        live[mixed] = _merge(leader, around[mixed], lives[mixed], is_alive_after, interrupt)
        xs, ys, live = xs[lives], ys[lives], live[lives]
    return leader[labels]


def _lookup(step: Table) -> Flags:
    return np.unpackbits(np.frombuffer(step.to_bytes(64, "little"), np.uint8), bitorder="little").view(np.bool_)


def _neighbourhoods(xs: Ints, ys: Ints, labels: Ints, board: Board) -> tuple[Ints, Ints, Ints]:
    """Every place beside a live cell, and the nine labels around each."""
    xs, ys = board.surface.wrapped(xs[:, None] - _DXS, ys[:, None] - _DYS, board.size)
    places, rows = np.unique((ys + _SHIFT) * _PITCH + xs + _SHIFT, return_inverse=True)
    around = np.full((len(places), 9), _NONE)
    around[rows.reshape(-1, 9), np.arange(9)] = labels[:, None]
    xs, ys = places % _PITCH - _SHIFT, places // _PITCH - _SHIFT
    if board.size is None:
        return xs, ys, around
    inside = (xs >= 0) & (xs < board.size[0]) & (ys >= 0) & (ys < board.size[1])
    return xs[inside], ys[inside], around[inside]


def _merge(leader: Ints, around: Ints, lives: Flags, is_alive_after: Flags, interrupt: Interrupt) -> Ints:
    """Merge the labels that interact, in the union-find array `leader`. Returns the label that each place takes."""
    is_cell = around != _NONE
    while True:
        interrupt()
        labels = np.where(is_cell, leader[around], len(leader))
        alone = np.stack([(labels == labels[:, [place]]) @ _BITS for place in range(9)], axis=1)
        gives_life = is_alive_after[alone] & is_cell & (alone & -alone == _BITS)  # each label counted once
        clashes = gives_life.sum(axis=1) != lives
        if not clashes.any():
            parents: Ints = labels[np.arange(len(labels)), gives_life.argmax(axis=1)]
            return parents
        rows, places = np.nonzero(is_cell & clashes[:, None])
        np.minimum.at(leader, labels[rows, places], labels.min(axis=1)[rows])
        while not np.array_equal(leaders := leader[leader], leader):
            leader[:] = leaders
