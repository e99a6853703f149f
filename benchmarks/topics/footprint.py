"""What the real process costs, with its children: time to start, processor time at rest, and memory."""

import statistics
import time

import psutil

from benchmarks.report import Row
from pylife.play.pace import SPEEDS
from tests.support.desktop_rig import PYLIFE, open_desktop, wait_for

FLAT_OUT = ["bracketright"] * len(SPEEDS)


def rows():
    yield Row("launch to first frame, median of 5", statistics.median(first_frame() for _ in range(5)), "s", at_most=1)
    with open_desktop() as desktop:
        window = desktop.launch(*PYLIFE, "diehard")
        yield Row("processor, paused", percent_of_a_core(window), "%", at_most=0.2)
        window.key(*FLAT_OUT, "space")
        wait_for(lambda: "x = 0," in window.copied_by(lambda: window.key("ctrl+c")), "Diehard to die")
        yield Row("processor, halted", percent_of_a_core(window), "%", at_most=0.2)
    with open_desktop() as desktop:
        window = desktop.launch(*PYLIFE, "random", "--board", "large")
        window.key(*FLAT_OUT, "space")
        yield Row("peak memory, a soup flat out on the large board", peak_megabytes(window), "MB", at_most=150)


def first_frame(command=PYLIFE):
    """Seen from outside, so it includes the few hundredths of a second that looking takes."""
    with open_desktop() as desktop:
        began = time.perf_counter()
        desktop.launch(*command)
        return time.perf_counter() - began


def family(window):
    parent = psutil.Process(window.process.pid)
    return [parent, *parent.children(recursive=True)]


def percent_of_a_core(window, seconds=20):
    def used():
        return sum(sum(process.cpu_times()[:4]) for process in family(window))  # user and system, own and reaped

    time.sleep(12)  # until the loop's alertness after input, and any message, have gone
    before = used()
    time.sleep(seconds)
    return 100 * (used() - before) / seconds


def peak_megabytes(window, seconds=5):
    peak = 0
    for _ in range(seconds * 20):
        time.sleep(0.05)
        peak = max(peak, sum(process.memory_info().rss for process in family(window)))
    return peak / 1e6
