"""Stepping cells that are held in one Python integer, as HashLife does at its leaves."""

from collections.abc import Callable
from functools import lru_cache
from typing import Any

from pylife.engine.circuits import FIRST_OUTPUT, circuit_for
from pylife.engine.synthesis import AFTER, AND, BEFORE, CENTRE, ONES, OR, XOR, Wire
from pylife.rules.tables import Table

Stepper = Callable[[int], int]

_SYMBOLS = {AND: "&", OR: "|", XOR: "^"}


@lru_cache(maxsize=4096)
def stepper_for(step: Table, pitch: int) -> Stepper:
    """The step's circuit as a function, for rows of `pitch` bits.

    It is 2.5 times as fast as a loop over the gates. Its source is made of slot numbers and three operators,
    so nothing that a user wrote can reach it.
    """
    lines = [f"s{BEFORE.signal} = s{CENTRE.signal} << 1", f"s{AFTER.signal} = s{CENTRE.signal} >> 1"]
    shifted: set[Wire] = set()

    def name_of(wire: Wire) -> str:
        if not wire.shift:
            return f"s{wire.signal}"
        name, shift = (f"above{wire.signal}", "<<") if wire.shift < 0 else (f"below{wire.signal}", ">>")
        if wire not in shifted:
            shifted.add(wire)
            lines.append(f"{name} = s{wire.signal} {shift} {pitch}")
        return name

    for operation, left, right, output, _ in circuit_for(step).gates:
        lines.append(f"s{output} = {name_of(left)} {_SYMBOLS[operation]} {name_of(right)}")
        shifted -= set(Wire(output).beside)
    names: dict[str, Any] = {f"s{ONES.signal}": -1, "__builtins__": {}}
    exec(f"def step(s{CENTRE.signal}): {'; '.join(lines)}; return s{FIRST_OUTPUT}", names)
    stepper: Stepper = names["step"]
    return stepper
