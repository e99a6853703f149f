"""What lies beyond a board's edges."""

from __future__ import annotations

from enum import Enum, auto


class Surface(Enum):
    FLAT = auto()  # nothing is joined: every cell outside the board is dead
    TORUS = auto()  # each edge is joined to the opposite one

    @staticmethod
    def of(wrap: bool) -> Surface:
        """What the "Wrap edges" switch, `--wrap` and the API's `wrap` mean."""
        return Surface.TORUS if wrap else Surface.FLAT

    @property
    def joins_edges(self) -> bool:
        return self is not Surface.FLAT
