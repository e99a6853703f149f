"""Speeds, and turning elapsed time into generations."""

import math
from typing import NamedTuple


class Speed(NamedTuple):
    per_second: float

    @property
    def label(self) -> str:
        return "Flat out" if self == FLAT_OUT else f"{self.per_second:,.0f} per second"


FLAT_OUT = Speed(math.inf)
SPEEDS = (*map(Speed, (1, 2, 4, 8, 15, 30, 60, 120, 250, 500, 1000)), FLAT_OUT)
USUAL_SPEED = Speed(15)

_LONGEST_BACKLOG = 0.1  # seconds; whatever is owed beyond it is forgiven, so a slow step never snowballs
_FRAME = 1 / 60
_LARGEST_BATCH = 2048


class Pace:
    """A fixed timestep: time earns generations, and they are spent in batches that take about a frame."""

    def __init__(self) -> None:
        self.speed = USUAL_SPEED
        self._owed = 0.0
        self._batch = 1

    def restart(self) -> None:
        self._owed = 1.0  # so that Play answers at once, however slow the speed

    def earn(self, seconds: float) -> None:
        rate = min(self.speed.per_second, 1e9)
        self._owed = min(self._owed + seconds * rate, 1 + rate * _LONGEST_BACKLOG)

    def spend(self) -> int:
        count = min(int(self._owed + 1e-9), self._batch)
        self._owed -= count
        return count

    def observe(self, count: int, seconds: float) -> None:
        if seconds > 3 * _FRAME:
            self._batch = max(1, self._batch // 2)
        elif seconds < _FRAME and count >= self._batch - 1:
            self._batch = min(_LARGEST_BATCH, self._batch * 2)
