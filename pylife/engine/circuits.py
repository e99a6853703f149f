"""One step of any rule as a straight line of bitwise operations, which judge 64 cells or more at once.

The circuit first counts neighbours with adders, in whichever way the step needs: the total, the sides
and the corners, or not at all. The rest is synthesised from the step's table. Life takes 19 gates.

Every rule that pylife reads is the same with x and y swapped, so an engine may lay the circuit's line of
three cells along either axis.
"""

from __future__ import annotations

import random
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import lru_cache

from pylife.engine.colours import ColourScheme
from pylife.engine.synthesis import AFTER, AND, BEFORE, CENTRE, ONES, OR, XOR, Builder, Gate, Wire
from pylife.rules.tables import EVERYTHING, Table

FIRST_OUTPUT = ONES.signal + 1


@dataclass(frozen=True)
class Circuit:
    """Gates over numbered slots: the four inputs, then one for each layer written, then scratch.

    Layer 0 is the next generation. The others are colour layers, which are changed in place.
    """

    gates: tuple[Gate, ...]
    layers: int
    scratch: int


def _count_total(builder: Builder) -> list[Wire]:
    pair = builder.half_adder(BEFORE, AFTER, wide=True)
    line_ones, line_twos = builder.add_third(pair, CENTRE, wide=True)
    ones, carry = builder.add_third(builder.half_adder(*line_ones.beside), pair[0])
    # Four wires of weight two are left: the carry, the pair's, and one from the line on either side.
    outer, inner = builder.half_adder(*line_twos.beside), builder.half_adder(pair[1], carry)
    twos, crossed = builder.half_adder(outer[0], inner[0])
    fours = builder.gate(OR, builder.gate(XOR, outer[1], inner[1]), crossed)
    eights = builder.gate(AND, outer[1], inner[1])
    # Two shortcuts for rules near Life. Like every gate, they are dropped if nothing uses them.
    lopsided = builder.gate(XOR, builder.gate(OR, *line_twos.beside), builder.gate(OR, pair[1], carry))
    builder.gate(AND, twos, lopsided)  # two or three neighbours
    builder.gate(OR, ones, CENTRE)
    return [eights, fours, twos, ones, CENTRE]


def _add_pairs(builder: Builder, a: Sequence[Wire], b: Sequence[Wire]) -> list[Wire]:
    """The fours, twos and ones of the sum of two half adders."""
    ones, carry = builder.half_adder(a[0], b[0])
    twos, fours = builder.half_adder(a[1], b[1])
    return [fours, builder.gate(OR, twos, carry), ones]


def _count_sides_and_corners(builder: Builder) -> list[Wire]:
    pair = builder.half_adder(BEFORE, AFTER, wide=True)
    corners = _add_pairs(builder, *zip(pair[0].beside, pair[1].beside, strict=True))
    sides = _add_pairs(builder, pair, builder.half_adder(*CENTRE.beside))
    return [corners[0], sides[0], *corners[1:], *sides[1:], CENTRE]


def _count_hexagon(builder: Builder) -> list[Wire]:
    first = builder.add_third(builder.half_adder(BEFORE, BEFORE.beside[0]), CENTRE.beside[0])
    second = builder.add_third(builder.half_adder(AFTER, AFTER.beside[1]), CENTRE.beside[1])
    ones, carry = builder.half_adder(first[0], second[0])
    twos, fours = builder.add_third(builder.half_adder(first[1], second[1]), carry)
    return [fours, twos, ones, CENTRE]


def _count_nothing(builder: Builder) -> list[Wire]:
    return [CENTRE, *BEFORE.beside, *AFTER.beside, BEFORE, AFTER, *CENTRE.beside]


_Counter = Callable[[Builder], list[Wire]]


@lru_cache(maxsize=4096)
def circuit_for(step: Table, scheme: ColourScheme | None = None, shaded: bool = False) -> Circuit:
    """The step alone; with a scheme, birth colours too; when `shaded`, every colour layer.

    Shades and ghosts describe only the latest step, so a run of steps needs them only from its last.
    """
    counter, order = _best_plan(step)
    layers = 1 if scheme is None else scheme.layers if shaded else 1 + len(scheme.birth_tables)
    builder = Builder(FIRST_OUTPUT + layers)
    outputs = [_synthesise(builder, step, counter, order)]
    if scheme is not None:
        classes = _count_sides_and_corners(builder)
        for layer, table in enumerate(scheme.birth_tables, 1):
            if_born = builder.synthesise(table, scheme.born, classes)
            kept = builder.gate(AND, builder.gate(XOR, if_born, Wire(FIRST_OUTPUT + layer)), CENTRE)
            outputs.append(builder.gate(XOR, if_born, kept))
        if shaded:
            outputs += [builder.synthesise(table, scheme.union, classes) for table in scheme.shade_tables]
            outputs.append(builder.synthesise(scheme.union ^ step, EVERYTHING, classes + _count_nothing(builder)))
    return _allocate(builder, outputs)


def _synthesise(builder: Builder, step: Table, counter: _Counter, order: int) -> Wire:
    splits = counter(builder)
    if order:
        random.Random(order).shuffle(splits)
    return builder.synthesise(step, EVERYTHING, splits)


@lru_cache(maxsize=4096)
def _best_plan(step: Table) -> tuple[_Counter, int]:
    """The simplest way of counting that decides the step, and the best of a few orders of splitting."""

    def decides(counter: _Counter) -> bool:
        builder = Builder(FIRST_OUTPUT)
        return builder.depends_only_on(step, EVERYTHING, counter(builder))

    counter = next(filter(decides, (_count_total, _count_sides_and_corners, _count_hexagon, _count_nothing)))

    def size(order: int) -> int:
        builder = Builder(FIRST_OUTPUT)
        output = _synthesise(builder, step, counter, order)
        return len(_needed(builder.gates, [output]))

    # A try costs little with five wires to split on, and milliseconds with more.
    return counter, min(range(12 if counter is _count_total else 3), key=size)


def _needed(gates: list[Gate], outputs: list[Wire]) -> list[Gate]:
    wanted = {wire.signal for wire in outputs}
    for gate in reversed(gates):
        if gate.output in wanted:
            wanted |= {gate.left.signal, gate.right.signal}
    return [gate for gate in gates if gate.output in wanted]


def _allocate(builder: Builder, outputs: list[Wire]) -> Circuit:
    """Give each signal a slot, reusing slots so that the working set stays in cache."""
    slots = {signal: signal for signal in range(builder.inputs)}
    for layer, wire in enumerate(outputs):
        if wire.signal in slots or builder.gates[wire.signal - builder.inputs].wide:
            outputs[layer] = wire = builder.gate(OR, wire, wire)  # a layer needs a gate of its own
        slots[wire.signal] = FIRST_OUTPUT + layer
    gates = _needed(builder.gates, outputs)
    last_use = {wire.signal: gate for gate in gates for wire in (gate.left, gate.right)}
    free: list[int] = []
    next_slot = builder.inputs
    placed = []
    for gate in gates:
        left, right = (Wire(slots[wire.signal], wire.shift) for wire in (gate.left, gate.right))
        ended = {slots[wire.signal] for wire in (gate.left, gate.right) if last_use[wire.signal] is gate}
        ended = {slot for slot in ended if slot >= builder.inputs}
        # Writing over an operand is quickest, but not over one that is read shifted.
        shifted = {wire.signal for wire in (left, right) if wire.shift}
        free += ended - shifted
        if gate.output not in slots:
            slots[gate.output] = free.pop() if free else next_slot
            next_slot = max(next_slot, slots[gate.output] + 1)
        free += ended & shifted
        placed.append(Gate(gate.operation, left, right, slots[gate.output], gate.wide))
    return Circuit(tuple(placed), len(outputs), next_slot - builder.inputs)
