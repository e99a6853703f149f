"""Building a small circuit of AND, OR and XOR gates that computes a table.

Every wire's value is itself a table, so the builder can see when a wire that it already has will do, or
will do for the neighbourhoods that matter. When none does it splits the problem on one wire and recurses.
"""

from __future__ import annotations

import operator
from collections.abc import Callable, Sequence
from itertools import combinations
from typing import NamedTuple

from pylife.rules.tables import EVERYTHING, Table, with_count

Operation = Callable[[int, int], int]
AND: Operation = operator.and_
OR: Operation = operator.or_
XOR: Operation = operator.xor


class Wire(NamedTuple):
    """A signal, read at this cell or (shift -1 or 1) at the one beside it."""

    signal: int
    shift: int = 0

    @property
    def beside(self) -> tuple[Wire, Wire]:
        return Wire(self.signal, -1), Wire(self.signal, 1)


class Gate(NamedTuple):
    """A `wide` gate looks along one line of three cells only, so the cells beside it can share its result."""

    operation: Operation
    left: Wire
    right: Wire
    output: int
    wide: bool = False


# A line of three cells through the centre, and a constant.
BEFORE, CENTRE, AFTER, ONES = (Wire(signal) for signal in range(4))

_INPUT_TABLES = {
    Wire(row, shift): with_count(1, 1 << (3 * row + 1 + shift)) for row in range(3) for shift in (0, -1, 1)
} | {ONES: EVERYTHING}


class Builder:
    def __init__(self, inputs: int) -> None:
        """Signals are numbered in order. Inputs after the first four have values that no table gives."""
        self.inputs = inputs
        self.gates: list[Gate] = []
        self.tables = dict(_INPUT_TABLES)

    def gate(self, operation: Operation, left: Wire, right: Wire, wide: bool = False) -> Wire:
        output = self.inputs + len(self.gates)
        self.gates.append(Gate(operation, left, right, output, wide))
        if left in self.tables and right in self.tables:
            self.tables[Wire(output)] = operation(self.tables[left], self.tables[right])
        if wide:
            for wire, a, b in zip(Wire(output).beside, left.beside, right.beside, strict=True):
                self.tables[wire] = operation(self.tables[a], self.tables[b])
        return Wire(output)

    def half_adder(self, a: Wire, b: Wire, wide: bool = False) -> tuple[Wire, Wire]:
        return self.gate(XOR, a, b, wide), self.gate(AND, a, b, wide)

    def add_third(self, pair: tuple[Wire, Wire], third: Wire, wide: bool = False) -> tuple[Wire, Wire]:
        """The sum and carry of a half adder's inputs and one more."""
        ones, carry = self.half_adder(pair[0], third, wide)
        return ones, self.gate(OR, pair[1], carry, wide)

    def depends_only_on(self, target: Table, care: Table, wires: Sequence[Wire]) -> bool:
        if target & care in (0, care):
            return True
        if not wires:
            return False
        high = self.tables[wires[0]]
        return all(self.depends_only_on(target, care & half, wires[1:]) for half in (high, ~high))

    def synthesise(self, target: Table, care: Table, splits: Sequence[Wire]) -> Wire:
        """A wire that agrees with `target` on the neighbourhoods in `care`; `splits` must determine it."""
        target &= care
        if found := self._at_hand(target, care):
            return found
        split, *rest = splits
        high, low = care & self.tables[split], care & ~self.tables[split]
        if self.depends_only_on(target, care, rest):
            return self.synthesise(target, care, rest)
        if not target & low:
            return self.gate(AND, split, self.synthesise(target, high, rest))
        if target & high == high:
            return self.gate(OR, split, self.synthesise(target, low, rest))
        # Get it right where the split is low, then correct it where the split is high.
        base = self.synthesise(target, low, rest)
        wrong = (target ^ self.tables[base]) & high
        if not wrong:
            return base
        if correction := self._at_hand(wrong, care):
            return self.gate(XOR, base, correction)
        if self.depends_only_on(wrong, high, rest):
            difference = self.synthesise(wrong, high, rest)
        else:  # the base is made from a wire that tells apart what the splits do not
            difference = self.gate(XOR, base, self.synthesise(target, high, rest))
        return self.gate(XOR, base, self.gate(AND, split, difference))

    def _at_hand(self, target: Table, care: Table) -> Wire | None:
        """A wire that is the target already, or becomes it with one gate."""
        wires: dict[Table, Wire] = {}
        for wire, table in self.tables.items():
            wires.setdefault(table & care, wire)
        if target in wires:
            return wires[target]
        if not target:
            return self.gate(XOR, CENTRE, CENTRE)
        for table, wire in wires.items():
            if table ^ target in wires:
                return self.gate(XOR, wire, wires[table ^ target])
        for operation in (AND, OR):
            candidates = [table for table in wires if operation(table, target) == target]
            for left, right in combinations(candidates, 2):
                if operation(left, right) == target:
                    return self.gate(operation, wires[left], wires[right])
        return None
