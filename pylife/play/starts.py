"""A board that Reset leads back to: whose credit it carries, and whether it is the player's own work."""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import NamedTuple

from pylife.engine.cells import Point
from pylife.engine.world import World
from pylife.formats.pattern import About

_EDITED = " (edited)"
_MOST_FOLLOWED = 20_000  # cells; a larger pattern keeps its credit until the board is empty


@dataclass(eq=False)
class Work:
    """One thing that the player has made, through all its edits. My boards keeps a file for each."""

    is_drawing: bool = True  # begun on an empty board or before the run, and so not to be replaced by edits in mid-run


class Start(NamedTuple):
    world: World
    about: About = About()
    work: Work | None = None  # none for a pattern or a soup that the player has not touched
    remains: frozenset[Point] | None = None  # the cells that `about` describes, if that is not all of them

    def edited(self, before: World, after: World, is_first: bool) -> Start:
        """The start that an edit makes. `before` has run from this one; `is_first` if it has not run at all."""
        if not after.population:
            return Start(after)
        has_run = before.generation > self.world.generation
        is_same_work = self.work and before.population and not (has_run and self.work.is_drawing)
        work = self.work if is_same_work else Work(is_drawing=is_first or not before.population)
        if self.about == About() or not before.population:
            return Start(after, work=work)
        remains = _remains(None if has_run else self.remains, before, after)
        return Start(after, About() if remains == frozenset() else _marked(self.about), work, remains)


def _remains(earlier: frozenset[Point] | None, before: World, after: World) -> frozenset[Point] | None:
    is_only_moved = before.population == after.population
    if is_only_moved or max(before.population, after.population) > _MOST_FOLLOWED:
        return None
    if max(before.bounds.joined(after.bounds)[2:]) > _MOST_FOLLOWED:
        return None
    return (frozenset(before.grid.cells()) if earlier is None else earlier).intersection(after.grid.cells())


def _marked(about: About) -> About:
    if about.name:
        return replace(about, name=about.name.removesuffix(_EDITED) + _EDITED)
    return replace(about, author=about.author.removesuffix(_EDITED) + _EDITED) if about.author else about
