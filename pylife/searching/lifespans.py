"""How long the longest-lived soups lasted, to the generation."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from pylife.engine.arrays import Flags
from pylife.engine.grid import Interrupt
from pylife.rules.rule import Rule
from pylife.searching.ash import LONGEST_PERIOD
from pylife.searching.batch import repeating_from
from pylife.searching.dish import Dish
from pylife.searching.harvest import Survivor
from pylife.searching.soups import Soups

_MOST_LISTED = 10


class Lifespan(NamedTuple):
    soup: int
    generations: int


def longest_lived(soups: Soups, survivors: Sequence[Survivor], interrupt: Interrupt) -> list[Lifespan]:
    """The longest first. Ash that takes very long to repeat as a whole is not followed."""
    lifespans = [
        Lifespan(each.soup, lifespan_of(soups.pictures(range(each.soup, each.soup + 1)), soups.rule, each, interrupt))
        for each in survivors
        if each.period <= 4 * LONGEST_PERIOD
    ]
    return sorted(lifespans, key=lambda each: (-each.generations, each.soup))[:_MOST_LISTED]


def lifespan_of(picture: Flags, rule: Rule, survivor: Survivor, interrupt: Interrupt) -> int:
    """The generation from which its population repeats for ever, as a methuselah's age is counted."""
    dish, populations = Dish.of(picture, rule), []
    dish.advance(survivor.restless_at)
    while dish.generation <= survivor.settled_by + survivor.period:
        interrupt()
        populations.append(dish.populations()[0])
        dish.advance(1)
    return survivor.restless_at + repeating_from(np.array(populations), survivor.period)
