"""A rule: a cycle of steps, kept in the shape in which it was written."""

from __future__ import annotations

import math
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from pylife.rules.tables import TOTALS, Table, step_of, union


class Term(NamedTuple):
    """A step, or a group of terms, done several times."""

    times: int
    body: Table | tuple[Term, ...]


def length_of(terms: tuple[Term, ...]) -> int:
    """How many steps the terms stand for, without expanding them."""
    return sum(times * (1 if isinstance(body, int) else length_of(body)) for times, body in terms)


def _expanded(terms: tuple[Term, ...]) -> list[Table]:
    steps: list[Table] = []
    for times, body in terms:
        steps += ([body] if isinstance(body, int) else _expanded(body)) * times
    return steps


@dataclass(frozen=True, eq=False)
class Rule:
    """Two rules are equal when they take the same steps, however they were written."""

    terms: tuple[Term, ...]

    @staticmethod
    def of(*steps: Table) -> Rule:
        return Rule(tuple(Term(1, step) for step in steps))

    @cached_property
    def steps(self) -> tuple[Table, ...]:
        return tuple(_expanded(self.terms))

    def step_at(self, generation: int) -> Table:
        """The step that turns this generation into the next."""
        return self.steps[generation % len(self.steps)]

    def steps_from(self, generation: int, count: int) -> tuple[Table, ...]:
        if len(self.steps) == 1:
            return self.steps * count
        return tuple(map(self.step_at, range(generation, generation + count)))

    @cached_property
    def union(self) -> Table:
        """The neighbourhoods that any of the steps makes alive."""
        return union(self.steps)

    @property
    def has_birth_on_zero(self) -> bool:
        return bool(self.union & 1)

    @property
    def even_cycle(self) -> int:
        """The smallest even number of generations that is a whole number of the rule's cycles."""
        return math.lcm(len(self.steps), 2)

    @cached_property
    def distinct_turns(self) -> tuple[int, ...]:
        """One generation for each pairing of a step with an odd or an even generation that ever occurs."""
        return tuple({(self.step_at(turn), turn % 2): turn for turn in range(self.even_cycle)}.values())

    def turns_met(self, generation: int, every: int) -> tuple[int, ...]:
        """One generation for each distinct step that falls on this generation, or a multiple of `every` later."""
        stride = math.gcd(every, len(self.steps))
        key = generation % stride, stride
        if key not in self._turns_met:
            turns = range(generation % stride, len(self.steps), stride)
            self._turns_met[key] = tuple({self.steps[turn]: turn for turn in turns}.values())
        return self._turns_met[key]

    @cached_property
    def _turns_met(self) -> dict[tuple[int, int], tuple[int, ...]]:
        return {}

    @cached_property
    def _hash(self) -> int:
        return hash(self.steps)

    def __hash__(self) -> int:
        return self._hash

    def __eq__(self, other: object) -> bool:
        return self is other or (isinstance(other, Rule) and self.steps == other.steps)


LIFE = Rule.of(step_of(births=TOTALS[3], survivals=TOTALS[2] | TOTALS[3]))
