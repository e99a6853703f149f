"""Waiting for background work, with no window."""

import time

PATIENCE = 60  # seconds; only a failure waits this long


def tick_until(ticking, condition):
    deadline = time.monotonic() + PATIENCE
    while not condition():
        assert time.monotonic() < deadline, "gave up waiting"
        time.sleep(0.0005)
        ticking.tick(1 / 60)


def finish(game):
    tick_until(game, lambda: not game.tasks)
