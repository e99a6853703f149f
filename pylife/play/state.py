"""One moment of a game, and the moments that follow from it. Every function here is pure, so it can run in a thread."""

from __future__ import annotations

from typing import NamedTuple

from pylife.engine.grid import Interrupt
from pylife.engine.world import World
from pylife.formats.pattern import About
from pylife.play.loading import Loaded
from pylife.play.running import advanced, checkpoint_spacing, checkpoints_along
from pylife.play.timeline import Timeline


class State(NamedTuple):
    world: World
    about: About
    starts: tuple[World, ...]  # where Reset goes: as loaded, then as last edited in mid-run
    timeline: Timeline
    notices: tuple[str, ...]

    @staticmethod
    def fresh(loaded: Loaded) -> State:
        world, about, notices = loaded
        return State(world, about, (world,), Timeline.starting_at(world), notices)

    @property
    def starts_behind(self) -> tuple[World, ...]:
        """The starts that Reset may go back to. An edit made later than the present generation is not one."""
        return self.starts[:1] if self.world.generation <= self.starts[-1].generation else self.starts

    @property
    def worlds(self) -> set[World]:
        return {self.world, *self.starts, *(point.world for point in self.timeline.checkpoints)}

    def later(self, count: int, keeps_colours: bool, interrupt: Interrupt, is_charted: bool = False) -> State:
        """So many generations on. `is_charted` keeps enough checkpoints on the way to draw the population graph."""
        world, timeline = self.world, self.timeline
        if world.fate.halts:
            return self
        spacing = checkpoint_spacing(world, count, is_charted)
        start = world.coloured(keeps_colours and world.grid.can_colour(spacing))
        if start.is_coloured != world.is_coloured:
            timeline = timeline.edited(start)
        worlds = checkpoints_along(start, count, spacing, interrupt)
        # Running on from the past replaces the old future, and with it any edit that was made there.
        starts = self.starts[:1] if world.generation < self.starts[-1].generation else self.starts
        return self._replace(world=worlds[-1], starts=starts, timeline=timeline.continued(world.generation, worlds))

    def at(self, generation: int, interrupt: Interrupt) -> State:
        """At this generation of the timeline, or at the nearer end of the timeline."""
        generation = max(self.timeline.first, min(generation, self.timeline.last))
        if generation == self.world.generation:
            return self
        start = self.timeline.before(generation)
        return self._replace(world=advanced(start, generation - start.generation, interrupt))

    def reset(self) -> State:
        """Back at the last edit, or from there at the pattern as it was loaded."""
        starts = self.starts_behind
        if starts[-1] is self.world:
            return self
        return self._replace(world=starts[-1], starts=starts, timeline=self.timeline.edited(starts[-1]))

    def edited(self, world: World) -> State:
        """With other cells at this generation. Reset now leads here."""
        starts = [start for start in self.starts[:1] if start.generation < world.generation]
        return self._replace(world=world.measured(), starts=(*starts, world), timeline=self.timeline.edited(world))

    def with_setting(self, world: World) -> State:
        """With another rule or board. A new timeline begins, and the starts take the change if they lose no cell."""
        if (world.rule.terms, world.board) == (self.world.rule.terms, self.world.board):
            return self
        starts = (start for start in self.starts if world.board.holds(start.bounds))
        kept = tuple(world if start is self.world else start.like(world) for start in starts)
        return self._replace(world=world.measured(), starts=kept or (world,), timeline=Timeline.starting_at(world))
