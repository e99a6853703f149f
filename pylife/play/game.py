"""The game in progress: what a player can do to the world. Each thing is a task, and each can be undone."""

import time
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import TypeVar

from pylife.engine.cells import Cells
from pylife.engine.fate import Fate
from pylife.engine.grid import Interrupt
from pylife.engine.surface import Surface
from pylife.engine.world import World
from pylife.formats.pattern import About
from pylife.jobs.tasks import Kind, Task, Tasks
from pylife.jobs.threads import Jobs
from pylife.play.history import History, State
from pylife.play.loading import Loaded
from pylife.play.pace import Pace
from pylife.play.running import advanced, stretch_for, stretches
from pylife.play.timeline import Timeline

T = TypeVar("T")
Then = Callable[[], object]


def _nothing() -> None:
    pass


class Game:
    def __init__(self, loaded: Loaded, jobs: Jobs, complain: Callable[[str], None]) -> None:
        self.history = History(State.fresh(loaded))
        self.tasks = Tasks(jobs)
        self.pace = Pace()
        self.is_playing = False
        self.is_held = False  # while a stroke is drawn, the run waits for it
        self.keeps_colours = False
        self._complain = complain
        self._under_way: Kind | None = None  # a whole run, or a whole drag of the timeline, is one thing to undo

    @property
    def state(self) -> State:
        return self.history.present

    @property
    def world(self) -> World:
        return self.state.world

    @property
    def about(self) -> About:
        return self.state.about

    @property
    def is_busy(self) -> bool:
        return self.tasks.has(Kind.CHANGE, Kind.JUMP, Kind.SEEK)

    # Time

    def play(self) -> None:
        self.is_playing, self._under_way = True, None
        self.pace.restart()

    def pause(self) -> None:
        self.is_playing = False
        self.tasks.drop(Kind.RUN, Kind.JUMP)

    def cancel(self) -> None:
        """Give up everything that is not yet done."""
        self.is_playing = False
        self.tasks.drop(*Kind)

    def step(self) -> None:
        self.pause()
        self._queue(lambda interrupt: self._later(1, interrupt), self._become)

    def back(self) -> None:
        self.pause()
        self._queue(lambda interrupt: self._earlier(self.world.generation - 1, interrupt), self._become)

    def seek(self, generation: int) -> None:
        """To a generation on the timeline."""
        self.pause()
        self._queue(lambda stop: self._earlier(generation, stop), lambda then: self._become(then, Kind.SEEK), Kind.SEEK)

    def go_to(self, generation: int, then: Then = _nothing) -> None:
        def work(interrupt: Interrupt) -> State:
            count = generation - self.world.generation
            return self._later(count, interrupt, is_charted=True) if count > 0 else self._earlier(generation, interrupt)

        self.pause()
        self._queue(work, lambda state: self._become(state, then=then), Kind.JUMP, goal=generation)

    def tick(self, seconds: float) -> bool:
        """Let this much time pass. True if there is anything new to show."""
        has_changed = self.tasks.tick(seconds)
        if self.is_playing and not self.is_held:
            self.pace.earn(seconds, self.world.board)
            if not self.tasks and self.world.fate.halts:
                self.pause()
                return True
            if not self.tasks and (count := self.pace.spend(self.world.board)):
                self._run(count)
        return has_changed

    def _run(self, count: int) -> None:
        if self.world.fate is Fate.PERIOD_2 and not self.pace.speed_on(self.world.board).power:
            count |= 1  # an even number would make blinkers look frozen

        def timed(interrupt: Interrupt) -> State:
            began = time.perf_counter()
            state = self._later(count, interrupt)
            self.pace.observe(count, time.perf_counter() - began)
            return state

        self._queue(timed, lambda state: self._become(state, Kind.RUN), Kind.RUN)

    def _later(self, count: int, interrupt: Interrupt, is_charted: bool = False) -> State:
        state = self.state
        world, timeline = state.world, state.timeline
        if world.fate.halts:
            return state
        stretch = stretch_for(world, count, is_charted)
        start = world.coloured(self.keeps_colours and world.grid.can_colour(stretch))
        if start.is_coloured != world.is_coloured:
            timeline = timeline.edited(start)
        worlds = stretches(start, count, stretch, interrupt)
        # This future replaces any other, with the edits that were made in it.
        starts = state.starts[:1] if world.generation < state.starts[-1].generation else state.starts
        return state._replace(world=worlds[-1], starts=starts, timeline=timeline.continued(world.generation, worlds))

    def _earlier(self, generation: int, interrupt: Interrupt) -> State:
        state = self.state
        generation = max(state.timeline.first, min(generation, state.timeline.last))
        if generation == state.world.generation:
            return state
        start = state.timeline.before(generation)
        return state._replace(world=advanced(start, generation - start.generation, interrupt))

    # Changes

    def reset(self, then: Then = _nothing) -> None:
        """Back to the last edit, or from there to the pattern as it was loaded."""

        def work(_: Interrupt) -> State:
            state, starts = self.state, self.state.starts_behind
            if starts[-1] is state.world:
                return state
            return state._replace(world=starts[-1], starts=starts, timeline=state.timeline.edited(starts[-1]))

        self.pause()
        self._queue(work, lambda state: self._become(state, then=then))

    def load(self, find: Callable[[World], Loaded], then: Callable[[Loaded], object]) -> None:
        """Start afresh, paused. If `find` fails, everything goes on as it was."""
        was_playing = self.is_playing
        self.pause()

        def work(_: Interrupt) -> Loaded:
            loaded = find(self.world)
            loaded.world.measured()
            return loaded

        def done(loaded: Loaded) -> None:
            self._become(State.fresh(loaded))
            then(loaded)

        def failed(message: str) -> None:
            self.is_playing |= was_playing
            self._complain(message)

        self.in_turn(work, done, failed)

    def edit(self, change: Callable[[World], World], then: Then = _nothing) -> None:
        def work(_: Interrupt) -> State:
            state, world = self.state, change(self.world).measured()
            starts = [start for start in state.starts[:1] if start.generation < world.generation]
            return state._replace(world=world, starts=(*starts, world), timeline=state.timeline.edited(world))

        self._queue(work, lambda state: self._become(state, then=then))

    def paint(self, cells: Cells, alive: bool) -> None:
        self.edit(lambda world: world.edited(cells, alive))

    def toggle(self, x: int, y: int) -> None:
        self.edit(lambda world: world.edited(Cells.of([(x, y)]), not world.is_alive(x, y)))

    def change_setting(self, change: Callable[[World], World], then: Then = _nothing) -> None:
        """Change the rule or the board. A new timeline begins, and Reset keeps the change where no cell is lost."""

        def work(_: Interrupt) -> State:
            state, world = self.state, change(self.world).measured()
            if (world.rule.terms, world.board) == (state.world.rule.terms, state.world.board):
                return state
            starts = (start for start in state.starts if world.board.holds(start.bounds))
            kept = tuple(world if start is state.world else start.like(world) for start in starts)
            return state._replace(world=world, starts=kept or (world,), timeline=Timeline.starting_at(world))

        self._queue(work, lambda state: self._become(state, then=then))

    def set_wrap(self, wrap: bool) -> None:
        self.change_setting(lambda world: world.on(replace(world.board, surface=Surface.of(wrap))))

    def undo(self, then: Then = _nothing) -> None:
        self._travel(self.history.undo, then)

    def redo(self, then: Then = _nothing) -> None:
        self._travel(self.history.redo, then)

    def in_turn(
        self, work: Callable[[Interrupt], T], done: Callable[[T], object], failed: Callable[[str], None] | None = None
    ) -> None:
        """Do some other work, after the changes asked for so far and before any asked for later."""
        self.tasks.add(Task(Kind.CHANGE, work, done, failed or self._complain))

    def begin_with(self, loaded: Loaded, start: World) -> None:
        """In place of the board that the window opened with, which Undo does not bring back."""
        self.history.present = State.fresh(loaded)._replace(starts=(start,))

    def put_behind(self, boards: Sequence[Loaded]) -> None:
        """Make these, oldest first, what Undo leads back to, before anything that has been done."""
        self.history.prepend([State.fresh(board) for board in boards])

    def _travel(self, move: Callable[[], None], then: Then) -> None:
        def done(_: None) -> None:
            move()
            self._under_way = None
            then()

        self.pause()
        self._queue(lambda _: None, done)

    def _become(self, state: State, part_of: Kind | None = None, then: Then = _nothing) -> None:
        if part_of and part_of is self._under_way:
            self.history.present = state
        elif state is not self.state:
            self.history.move_on(state)
            self._under_way = part_of
        then()

    def _queue(
        self,
        work: Callable[[Interrupt], T],
        done: Callable[[T], object],
        kind: Kind = Kind.CHANGE,
        goal: int | None = None,
    ) -> None:
        def failed(message: str) -> None:
            self.is_playing &= kind is Kind.CHANGE
            self._complain(message)

        self.tasks.add(Task(kind, work, done, failed, goal))
