"""A circuit bound to numpy buffers, so that running it allocates nothing and looks nothing up."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from pylife.engine.arrays import ALL_BITS, Words
from pylife.engine.circuits import FIRST_OUTPUT, Circuit
from pylife.engine.synthesis import AND, ONES, OR, XOR, Wire

Call = tuple[np.ufunc, Any, Any, Words]

_UFUNCS = {AND: np.bitwise_and, OR: np.bitwise_or, XOR: np.bitwise_xor}


def constant(value: int | np.uint64) -> Words:
    """As an operand, an array of no dimensions is quicker than a scalar, which is converted on every call."""
    return np.array(value, np.uint64)


def bind(
    circuit: Circuit,
    line: Sequence[Words],
    layers: Sequence[Words],
    scratch: Sequence[Words],
    *,
    pitch: int,
    margin: int,
) -> list[Call]:
    """The calls that write one step into `layers`.

    `line` is the cells before, at and after each cell. The cell beside a cell is `pitch` words away.
    `line` and `scratch` reach `margin` words past both ends of `layers`.
    """
    size = len(layers[0])
    slots = [*line, constant(ALL_BITS), *layers[: circuit.layers], *scratch]

    def view(wire: Wire, wide: bool) -> Words:
        words = slots[wire.signal]
        if wire == ONES or 0 <= wire.signal - FIRST_OUTPUT < circuit.layers:
            return words
        start = margin + wire.shift * pitch
        return words[: size + 2 * margin] if wide else words[start : start + size]

    return [
        (_UFUNCS[operation], view(left, wide), view(right, wide), view(Wire(output), wide))
        for operation, left, right, output, wide in circuit.gates
    ]


def run(calls: list[Call]) -> None:
    for ufunc, left, right, output in calls:
        ufunc(left, right, output)
