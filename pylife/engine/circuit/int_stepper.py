"""Stepping cells that are held in one Python integer, as HashLife does at its leaves."""

from collections.abc import Callable
from functools import lru_cache
from typing import Any

from pylife.engine.circuit.circuits import circuit_for
from pylife.engine.circuit.synthesis import AND, HERE, ONES, OR, XOR, Wire
from pylife.rules.tables import Table

IntStepper = Callable[[int], int]

_SYMBOLS = {AND: "&", OR: "|", XOR: "^"}


@lru_cache(maxsize=4096)
def stepper_for(step: Table, pitch: int) -> IntStepper:
    """The step's circuit as a function, for rows of `pitch` bits.

    It is 2.5 times as fast as a loop over the gates. Its source is made of numbers and operators,
    so nothing that a user wrote can reach it.
    """
    circuit, lines = circuit_for(step), []
    shifted: dict[Wire, str] = {}

    def name_of(wire: Wire) -> str:
        distance = wire.down * pitch + wire.across
        if distance and wire not in shifted:
            shifted[wire] = f"shifted{len(shifted)}"
            lines.append(f"{shifted[wire]} = s{wire.signal} {'>>' if distance > 0 else '<<'} {abs(distance)}")
        return shifted.get(wire, f"s{wire.signal}")

    for operation, left, right, output in circuit.gates:
        lines.append(f"s{output} = {name_of(left)} {_SYMBOLS[operation]} {name_of(right)}")
    names: dict[str, Any] = {f"s{ONES.signal}": -1, "__builtins__": {}}
    exec(f"def step(s{HERE.signal}): {'; '.join(lines)}; return s{circuit.outputs[0]}", names)
    stepper: IntStepper = names["step"]
    return stepper
