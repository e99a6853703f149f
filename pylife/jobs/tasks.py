"""The queue through which everything happens to the world: one task at a time, in order, off the frame loop."""

from collections import deque
from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum, auto
from typing import Any

from pylife.engine.grid import Interrupt
from pylife.jobs.threads import Job, Jobs

_PATIENCE = 0.003  # seconds that a frame waits for a change, so that a quick one shows at once
_NOTICEABLE = 0.25


class Kind(Enum):
    """All but a change give way to whatever is asked for next."""

    CHANGE = auto()
    RUN = auto()
    JUMP = auto()
    SEEK = auto()


@dataclass
class Task:
    kind: Kind
    work: Callable[[Interrupt], Any]
    done: Callable[[Any], object]
    failed: Callable[[str], None]
    goal: int | None = None  # the generation that it is making for


class Tasks:
    def __init__(self, jobs: Jobs) -> None:
        self._jobs = jobs
        self._waiting: deque[Task] = deque()  # the first is the one at work
        self._job: Job | None = None
        self._age = 0.0

    def __bool__(self) -> bool:
        return bool(self._waiting)

    def has(self, *kinds: Kind) -> bool:
        return any(task.kind in kinds for task in self._waiting)

    @property
    def slow_task(self) -> Task | None:
        return self._waiting[0] if self._waiting and self._age > _NOTICEABLE else None

    @property
    def generation_reached(self) -> int:
        return self._job.generation if self._job else 0

    def add(self, task: Task) -> None:
        # A drag asks for a new generation every frame. If each cancelled the last, none would ever be shown.
        is_dragging = task.kind is Kind.SEEK and self and self._waiting[0].kind is Kind.SEEK and not self.slow_task
        self.drop(Kind.RUN, Kind.JUMP, Kind.SEEK, spare_first=bool(is_dragging))
        self._waiting.append(task)
        self._start_next()

    def drop(self, *kinds: Kind, spare_first: bool = False) -> None:
        first = self._waiting[0] if self._waiting else None
        self._waiting = deque(
            task for task in self._waiting if task.kind not in kinds or (spare_first and task is first)
        )
        if self._job and not (self._waiting and self._waiting[0] is first):
            self._job.cancel()
            self._job = None
            self._start_next()

    def tick(self, seconds: float) -> bool:
        """Deliver what has been done, by any job. True if there is anything new to show."""
        is_fresh_change = self and self._waiting[0].kind is not Kind.RUN and not self._age
        self._age += seconds
        return self._jobs.deliver(_PATIENCE if is_fresh_change else 0) or self.slow_task is not None

    def _start_next(self) -> None:
        if self._job or not self._waiting:
            return

        def ending(callback: Callable[[Any], object]) -> Callable[[Any], None]:
            def end(outcome: Any) -> None:
                # The next task must see what this one did, and the callback may add to the queue.
                self._waiting[0].kind = Kind.CHANGE
                callback(outcome)
                self._waiting.popleft()
                self._job = None
                self._start_next()

            return end

        task, self._age = self._waiting[0], 0.0
        self._job = self._jobs.start(task.work, ending(task.done), ending(task.failed))
