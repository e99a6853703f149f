"""Progress. Identify and Census tell their interrupt a percentage, where a run tells it a generation."""

from pylife.engine.grid import Interrupt

ALL_DONE = 100


def stage(interrupt: Interrupt, start: int, end: int) -> Interrupt:
    """The interrupt for a part of the work, which takes the whole from `start` to `end` percent."""

    def report(percent: int | None = None, /) -> None:
        interrupt(None if percent is None else start + (end - start) * percent // ALL_DONE)

    return report


def silent(interrupt: Interrupt) -> Interrupt:
    """The interrupt for work that may be cancelled, but whose own count says nothing about the whole."""

    def look(_: int | None = None, /) -> None:
        interrupt()

    return look
