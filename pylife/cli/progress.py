"""Showing how far a long run has come, when someone is watching."""

import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager

from pylife.engine.grid import Interrupt, never
from pylife.text import compact

_FIRST_AFTER, _EVERY = 1.0, 0.2  # seconds


@contextmanager
def progress_to(goal: int) -> Iterator[Interrupt]:
    """One line on a terminal, written over and at last wiped. In a pipe or a log there is none."""
    due, line = time.monotonic() + _FIRST_AFTER, ""

    def show(generation: int | None = None, /) -> None:
        nonlocal due, line
        if generation is not None and time.monotonic() > due:
            due = time.monotonic() + _EVERY
            line = f"generation {compact(min(generation, goal))} of {compact(goal)}; Ctrl+C stops".ljust(len(line))
            print("\r" + line, end="", file=sys.stderr, flush=True)

    try:
        yield show if sys.stderr and sys.stderr.isatty() else never
    finally:
        if line:
            print("\r" + " " * (len(line) + 2), end="\r", file=sys.stderr, flush=True)
