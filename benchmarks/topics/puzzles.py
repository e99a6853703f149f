"""Inventing puzzles. It is done by trial and error, so the slowest is what matters."""

import time
from datetime import date, timedelta

from benchmarks.report import Row
from pylife.learn.invention import LEVELS, another_id, daily_id, invented


def rows():
    year = [daily_id(date(2027, 1, 1) + timedelta(days)) for days in range(365)]
    yield Row("Today's puzzle: the slowest of a year", max(map(_milliseconds, year)), "ms", at_most=1000)
    for level in LEVELS:
        slowest = max(_milliseconds(another_id(level, number)) for number in range(100))
        yield Row(f"Another {level} puzzle: the slowest of 100", slowest, "ms", at_most=1000)


def _milliseconds(id):
    began = time.perf_counter()
    invented(id)
    return 1000 * (time.perf_counter() - began)
