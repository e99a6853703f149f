"""Speeds, and turning elapsed time into generations."""

import math
from typing import NamedTuple

from pylife.engine.grid import Grid


class Speed(NamedTuple):
    """So many strides a second, each of 2^power generations."""

    per_second: float
    power: int = 0

    @property
    def label(self) -> str:
        if self.power:
            return f"{2**self.power:,} at a time" if self.power < 20 else f"2^{self.power} at a time"
        return "Flat out" if self == FLAT_OUT else f"{self.per_second:,.0f} per second"


FLAT_OUT = Speed(math.inf)
SPEEDS = (*map(Speed, (1, 2, 4, 8, 15, 30, 60, 120, 250, 500, 1000)), FLAT_OUT)
JUMPS = tuple(Speed(20, power) for power in range(12, 41))
USUAL_SPEED = Speed(15)

_LONGEST_BACKLOG = 0.1  # seconds; whatever is owed beyond it is forgiven, so a slow step never snowballs
_FRAME = 1 / 60
_LARGEST_BATCH = 1023  # generations; few enough that every grid steps through them, and so keeps its colours


def speeds_on(grid: Grid) -> tuple[Speed, ...]:
    return SPEEDS + JUMPS if grid.can_jump else SPEEDS


class Pace:
    """A fixed timestep. As time passes strides become due, and they are run in batches that take about a frame."""

    def __init__(self) -> None:
        self.speed = USUAL_SPEED
        self._owed = 0.0
        self._batch = 1

    def speed_on(self, grid: Grid) -> Speed:
        return FLAT_OUT if self.speed.power and not grid.can_jump else self.speed

    def restart(self) -> None:
        self._owed = 1.0  # so that Play answers at once, however slow the speed

    def earn(self, seconds: float, grid: Grid) -> None:
        rate = min(self.speed_on(grid).per_second, 1e9)
        self._owed = min(self._owed + seconds * rate, 1 + rate * _LONGEST_BACKLOG)

    def spend(self, grid: Grid) -> int:
        """How many generations to run now."""
        power = self.speed_on(grid).power
        strides = min(int(self._owed + 1e-9), 1 if power else self._batch)
        self._owed -= strides
        return strides << power

    def observe(self, count: int, seconds: float) -> None:
        """Fit the size of a batch to how long the last one took."""
        if seconds > 3 * _FRAME:
            self._batch = max(1, self._batch // 2)
        elif seconds < _FRAME and self._batch - 1 <= count <= _LARGEST_BATCH:
            self._batch = min(_LARGEST_BATCH, self._batch * 2)
