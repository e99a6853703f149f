"""A board that Reset leads back to: whose credit it carries, and whether it is the player's own work."""

from __future__ import annotations

from dataclasses import replace
from typing import NamedTuple

from pylife.engine.cells import Point
from pylife.engine.world import World
from pylife.formats.pattern import About
from pylife.play.refitting import loses_states

_EDITED = " (edited)"
_MOST_FOLLOWED = 20_000  # cells; a larger pattern keeps its credit until the board is empty


class Work:
    """One thing that the player has made, through all its edits. My boards keeps a file for each."""


class Start(NamedTuple):
    world: World
    about: About = About()
    work: Work | None = None  # none for a pattern or a soup that the player has not touched
    remains: frozenset[Point] | None = None  # the cells of the credited pattern that edits have left; None for all
    is_drawing: bool = True  # as against a run that was only poked, which the next poke may replace in My boards

    def edited(self, before: World, after: World, is_in_passing: bool) -> Start:
        """The start that an edit of `before` makes. An edit `is_in_passing` if the run did not stop for it."""
        if after.is_empty:
            return Start(after)
        has_run = before.generation > self.world.generation
        is_same_work = self.work and not before.is_empty and not (has_run and self.is_drawing)
        work = self.work if is_same_work else Work()
        is_one_cell = abs(after.population - before.population) == 1
        is_poke = has_run and not before.is_empty and (is_in_passing or is_one_cell)
        if self.about == About() or before.is_empty:
            return Start(after, work=work, is_drawing=not is_poke)
        remains = _remains(None if has_run else self.remains, before, after)
        return Start(after, About() if remains == frozenset() else _marked(self.about), work, remains, not is_poke)

    def carried_to(self, world: World) -> Start:
        """As `world`, under another rule or on another board. My boards keeps a work that loses states as it was."""
        is_another_work = self.work and loses_states(self.world, world.rule)
        return self._replace(world=world, work=Work() if is_another_work else self.work)


def _remains(earlier: frozenset[Point] | None, before: World, after: World) -> frozenset[Point] | None:
    is_only_moved = before.population == after.population
    if is_only_moved or max(before.population, after.population) > _MOST_FOLLOWED:
        return None
    if max(before.bounds.joined(after.bounds)[2:]) > _MOST_FOLLOWED:
        return None
    old, new = before.grid.cells(), after.grid.cells()
    if max(old.population, new.population) > _MOST_FOLLOWED:  # with their marks
        return None
    return (frozenset(old) if earlier is None else earlier).intersection(new)


def _marked(about: About) -> About:
    if about.name:
        return replace(about, name=about.name.removesuffix(_EDITED) + _EDITED)
    return replace(about, author=about.author.removesuffix(_EDITED) + _EDITED) if about.author else about
