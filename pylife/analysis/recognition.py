"""Recognising one small piece of a board, quickly enough for a census of thousands."""

from typing import NamedTuple

from pylife.analysis.identify import Identity, identify
from pylife.engine.cells import Cells, Point
from pylife.engine.circuit.int_stepper import stepper_for
from pylife.engine.grid import Interrupt
from pylife.engine.plane.grid import Plane
from pylife.rules.rule import Rule

Shape = frozenset[Point]  # with its top-left corner at (0, 0)

_LONGEST_PERIOD = 256
_LONGEST_SIDE = 200
_PITCH = 256


class Recognised(NamedTuple):
    identity: Identity
    whole: Shape  # the piece, and any sparks of it that lie apart; these may be above it or to its left


def recognise(shape: Shape, rule: Rule, generation: int, interrupt: Interrupt) -> Recognised | None:
    """The object that the shape is part of. Running it brings back any sparks that were cut off from it."""
    if not (guess := _guess_cycle(shape, rule, generation)):
        return None
    settles, period = guess
    age = -(-settles // period) * period
    later = Plane.of(Cells.of(shape)).leap(rule, generation, age).cells()
    finding, reach = identify(later, rule, generation + age, interrupt, longest=period)
    if finding.period is None or finding.dx is None or finding.dy is None:
        return None
    dx, dy = -finding.dx * age // finding.period, -finding.dy * age // finding.period
    whole = frozenset(later.moved(dx, dy))
    return Recognised(Identity(finding, reach.moved(dx, dy)), whole) if shape <= whole else None


def _guess_cycle(shape: Shape, rule: Rule, generation: int) -> tuple[int, int] | None:
    """When it starts to repeat, and its period. Only a guess, since a pattern wider than _PITCH wraps round."""
    if max(map(max, shape)) > _LONGEST_SIDE:
        return None
    bits, seen = sum(1 << y * _PITCH + x for x, y in shape), dict[tuple[int, int], int]()
    for age in range(2 * _LONGEST_PERIOD):
        if not 0 < bits.bit_count() <= 20 * len(shape) + 100 or bits.bit_length() > 2 * _LONGEST_SIDE * _PITCH:
            break
        bits >>= (bits & -bits).bit_length() - 1  # the same number wherever it stands
        first = seen.setdefault((bits, age % len(rule.steps)), age)
        if first < age:
            return (first, age - first) if first <= age - first + 4 else None
        bits = stepper_for(rule.step_at(generation + age), _PITCH)(bits << _PITCH + 1)
    return None
