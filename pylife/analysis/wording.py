"""Findings in plain words."""

import re
from fractions import Fraction

from pylife.analysis.census import Tally
from pylife.analysis.identify import Category, Finding
from pylife.text import counted, listed


def headline(finding: Finding) -> str:
    words = finding.name or str(finding.kind)
    return words[0].upper() + words[1:]


def behaviour(finding: Finding) -> str:
    if finding.period is None or finding.dx is None or finding.dy is None:
        return "Left alone, it was not seen to come back to this shape."

    # With no name, the headline has already said what kind of object it is.
    if finding.kind is Category.STILL_LIFE:
        return "A still life: it never changes." if finding.name else "It never changes."
    every = counted(finding.period, "generation")
    if finding.kind is Category.OSCILLATOR:
        return f"An oscillator: it repeats every {every}." if finding.name else f"It repeats every {every}."
    moves = [
        f"{counted(abs(cells), 'cell')} {forwards if cells > 0 else backwards}"
        for cells, backwards, forwards in ((finding.dx, "left", "right"), (finding.dy, "up", "down"))
        if cells
    ]
    way = listed(moves, "and")
    return f"A spaceship: it moves {way} every {every}." if finding.name else f"It moves {way} every {every}."


def speed(finding: Finding) -> str:
    """`c/4 diagonal`, where c is a cell a generation. Empty if it does not move."""
    slow, fast = sorted(abs(cells or 0) for cells in (finding.dx, finding.dy))
    if not (fast and finding.period):
        return ""
    if 0 < slow < fast:
        return f"({fast},{slow})c/{finding.period} oblique"
    cells, generations = Fraction(fast, finding.period).as_integer_ratio()
    distance = f"{cells}c" if cells > 1 else "c"
    fraction = f"{distance}/{generations}" if generations > 1 else distance
    return f"{fraction} diagonal" if slow else f"{fraction} orthogonal"


def tally_in_words(tally: Tally) -> str:
    return count_in_words(tally.finding, len(tally.things))


def count_in_words(finding: Finding, count: int) -> str:
    """`8 blocks`, `1 loaf`."""
    nouns = {Category.UNKNOWN: "unknown object", Category.OSCILLATOR: f"period-{finding.period} oscillator"}
    noun = finding.name or nouns.get(finding.kind, str(finding.kind))
    return f"{count:,} {noun if count == 1 else _plural(noun)}"


def _plural(noun: str) -> str:
    if not noun[-1].isalpha():
        return f"of {noun}"
    for ending, plural in (("loaf$", "loaves"), ("(?<![aeou])y$", "ies"), ("(?:(?<=[sx])|(?<=[cs]h))$", "es")):
        if re.search(ending, noun):
            return re.sub(ending, plural, noun)
    return noun + "s"
