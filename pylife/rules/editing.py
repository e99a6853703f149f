"""Changing one step of a rule while keeping the shape in which it was written."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from pylife.rules.parsing import RuleError, parse_rule
from pylife.rules.rule import BitRule, Term
from pylife.rules.spelling import can_be_spelled, for_people
from pylife.rules.tables import Table


class WrittenStep(NamedTuple):
    path: tuple[int, ...]  # its index among the terms, and among those of each group that it is in
    times: int
    step: Table


def written_steps(rule: BitRule) -> list[WrittenStep]:
    def walk(terms: tuple[Term, ...], path: tuple[int, ...]) -> Iterator[WrittenStep]:
        for index, (times, body) in enumerate(terms):
            if isinstance(body, int):
                yield WrittenStep((*path, index), times, body)
            else:
                yield from walk(body, (*path, index))

    return list(walk(rule.terms, ()))


def with_replaced(rule: BitRule, path: tuple[int, ...], *replacement: Term) -> BitRule:
    """The rule with these terms, or none, in place of one step. Raises RuleError if it could not be read back."""

    def replace(terms: tuple[Term, ...], index: int, *rest: int) -> tuple[Term, ...]:
        times, body = terms[index]
        if isinstance(body, int):
            return terms[:index] + replacement + terms[index + 1 :]
        group = replace(body, *rest)
        return terms[:index] + ((Term(times, group),) if group else ()) + terms[index + 1 :]

    edited = BitRule(replace(rule.terms, *path))
    if not all(can_be_spelled(written.step) for written in written_steps(edited)):
        # Side counts and a hexagon divide the neighbourhoods differently, and no notation mixes the two.
        raise RuleError("These switches are for a square grid, and this step is hexagonal. Change its text instead.")
    return parse_rule(for_people(edited))


def with_each_step(rule: BitRule, change: Callable[[Table], Table]) -> BitRule:
    """The rule with the same change made to every step. Raises RuleError as `with_replaced` does."""
    for path, times, step in written_steps(rule):
        rule = with_replaced(rule, path, Term(times, change(step)))
    return rule
