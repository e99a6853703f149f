"""The game in progress.

Only one job ever works on the world. Changes queue up and are made in order, off the frame loop; the run
goes on only while none is waiting, and any change, or Pause, cancels the part of the run in flight.
"""

from collections import deque
from collections.abc import Callable
from dataclasses import replace
from typing import Any, NamedTuple, TypeVar

from pylife.engine.cells import Cells
from pylife.engine.fate import Fate
from pylife.engine.geometry import Board
from pylife.engine.grid import Interrupt
from pylife.engine.world import World
from pylife.play.jobs import Job, Jobs
from pylife.play.loading import Loaded
from pylife.play.pace import Pace
from pylife.rules.rule import Rule

T = TypeVar("T")

_PATIENCE = 0.003  # seconds that a frame waits for a change, so that a quick one shows at once
_NOTICEABLE = 0.2


class _Task(NamedTuple):
    work: Callable[[Interrupt], Any]
    done: Callable[[Any], None]
    failed: Callable[[str], None]


class Game:
    def __init__(self, loaded: Loaded, jobs: Jobs, complain: Callable[[str], None]) -> None:
        self.world, self.about = loaded.world, loaded.about
        self.pace = Pace()
        self.is_playing = False
        self.is_held = False  # while a stroke is drawn, the run waits for it
        self.keeps_colours = False
        self._starts = [self.world]  # as loaded, then as last edited in mid-run
        self._jobs = jobs
        self._complain = complain
        self._tasks: deque[_Task] = deque()
        self._task_job: Job | None = None
        self._run_job: Job | None = None
        self._busy_for = 0.0

    @property
    def is_busy(self) -> bool:
        return bool(self._tasks)

    @property
    def is_slow_to_change(self) -> bool:
        return self._busy_for > _NOTICEABLE

    def play(self) -> None:
        self.is_playing = True
        self.pace.restart()

    def pause(self) -> None:
        self.is_playing = False
        self._cancel_run()

    def step(self) -> None:
        self.pause()
        self._queue(lambda interrupt: self._advance(self.world, 1, interrupt), self._advanced)

    def reset(self) -> None:
        """Back to the last edit, or from there to the pattern as it was loaded."""
        self.pause()

        def back(_: None) -> None:
            if len(self._starts) > 1 and self.world.generation == self._starts[-1].generation:
                self._starts.pop()
            self.world = self._starts[-1]

        self._queue(lambda _: None, back)

    def load(self, find: Callable[[World], Loaded], then: Callable[[Loaded], None]) -> None:
        """Start afresh, paused. If `find` fails, everything goes on as it was."""
        was_playing = self.is_playing
        self.pause()

        def done(loaded: Loaded) -> None:
            self.world, self.about, self._starts = loaded.world, loaded.about, [loaded.world]
            then(loaded)

        def failed(message: str) -> None:
            self.is_playing |= was_playing
            self._complain(message)

        self._queue(lambda _: find(self.world), done, failed)

    def edit(self, change: Callable[[World], World]) -> None:
        def done(world: World) -> None:
            self.world = world
            self._starts = [start for start in self._starts[:1] if start.generation < world.generation] + [world]

        self._queue(lambda _: change(self.world), done)

    def paint(self, cells: Cells, alive: bool) -> None:
        self.edit(lambda world: world.edited(cells, alive))

    def toggle(self, x: int, y: int) -> None:
        self.edit(lambda world: world.edited(Cells.of([(x, y)]), not world.is_alive(x, y)))

    def set_board(self, board: Board, then: Callable[[], None] = lambda: None) -> None:
        """Cells that fall outside are lost, so ask the player first."""

        def work(_: Interrupt) -> tuple[World, list[World]]:
            world = self.world.on(board)
            kept = [start.on(board) for start in self._starts if board.holds(start.bounds)]
            return world, kept or [world]

        def done(result: tuple[World, list[World]]) -> None:
            self.world, self._starts = result
            then()

        self._queue(work, done)

    def set_rule(self, rule: Rule) -> None:
        def done(worlds: list[World]) -> None:
            self.world, *self._starts = worlds

        self._queue(lambda _: [world.under(rule) for world in (self.world, *self._starts)], done)

    def set_wrap(self, wrap: bool) -> None:
        self.set_board(replace(self.world.board, wrap=wrap))

    def tick(self, seconds: float) -> bool:
        """Let this much time pass. True if there is anything new to show."""
        was_slow = self.is_slow_to_change
        changed = self._jobs.deliver(_PATIENCE if self._task_job and not self._busy_for else 0)
        self._busy_for = self._busy_for + seconds if self._tasks else 0.0
        changed |= was_slow != self.is_slow_to_change
        if self.is_playing and not self.is_held:
            self.pace.earn(seconds)
            if not self._tasks and self._run_job is None:
                changed |= self._run()
        return changed

    def _run(self) -> bool:
        world = self.world
        if world.fate.halts:
            self.pause()
            return True
        count = self.pace.spend()
        if world.fate is Fate.PERIOD_2 and count:
            count |= 1  # an even number would make blinkers look frozen

        def done(later: World) -> None:
            self.pace.observe(count, job.seconds)
            self._run_job = None
            self._advanced(later)

        def failed(message: str) -> None:
            self.pause()
            self._complain(message)

        if count:
            job = self._run_job = self._jobs.start(
                lambda interrupt: self._advance(world, count, interrupt), done, failed
            )
        return False

    def _advance(self, world: World, count: int, interrupt: Interrupt) -> World:
        return world.coloured(self.keeps_colours).advance(count, interrupt)

    def _advanced(self, world: World) -> None:
        self.world = world

    def _cancel_run(self) -> None:
        if self._run_job:
            self._run_job.cancel()
            self._run_job = None

    def _queue(
        self,
        work: Callable[[Interrupt], T],
        done: Callable[[T], None],
        failed: Callable[[str], None] | None = None,
    ) -> None:
        self._cancel_run()
        self._tasks.append(_Task(work, done, failed or self._complain))
        self._start_next_task()

    def _start_next_task(self) -> None:
        if self._task_job or not self._tasks:
            return

        def ending(callback: Callable[[Any], None]) -> Callable[[Any], None]:
            def end(outcome: Any) -> None:
                callback(outcome)
                self._tasks.popleft()
                self._task_job = None
                self._start_next_task()

            return end

        work, done, failed = self._tasks[0]
        self._task_job = self._jobs.start(work, ending(done), ending(failed))
