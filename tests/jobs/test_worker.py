"""The worker process lets go of what HashLife has learnt. Here its loop runs in a thread, so that tests can look."""

import multiprocessing
import threading
import time

import pytest

from pylife.engine.cells import Cells
from pylife.engine.geometry import INFINITE, MEDIUM
from pylife.engine.grid import CancelledError
from pylife.engine.memory import BUDGET
from pylife.engine.plane import scheduler
from pylife.engine.world import World
from pylife.jobs import worker
from pylife.rules.parsing import parse_rule
from tests.support import oracle
from tests.support.waiting import PATIENCE

# So far away that only HashLife can run it, and it never ends.
EXPLOSION = World.of(Cells.of(oracle.GLIDER).moved(2**50, 0), INFINITE, parse_rule("B2/S23"))


@pytest.fixture
def serve(monkeypatch):
    monkeypatch.setattr("signal.signal", lambda *_: None)  # only the main thread may call it
    their_requests, requests = multiprocessing.Pipe(duplex=False)
    answers, their_answers = multiprocessing.Pipe(duplex=False)

    def next_message():
        assert answers.poll(PATIENCE)
        return answers.recv()

    def ask(world, count, cancel=False):
        requests.send((world, count, BUDGET.size))
        while isinstance(message := next_message(), int):
            if cancel and message > 0:
                requests.send(None)
        return message

    def start(keeps_for):
        threading.Thread(target=worker._serve, args=(their_requests, their_answers, keeps_for), daemon=True).start()
        return ask

    scheduler.forget()
    with requests:
        yield start


def test_a_cancelled_jump_is_remembered_only_until_another_world_comes(serve):
    ask = serve(keeps_for=PATIENCE)
    assert isinstance(ask(EXPLOSION, 10**12, cancel=True), CancelledError)
    learnt = scheduler._idle[EXPLOSION.rule]
    assert isinstance(ask(EXPLOSION, 10**12, cancel=True), CancelledError)
    assert scheduler._idle[EXPLOSION.rule] is learnt
    assert ask(World.of(Cells.of(oracle.GLIDER), MEDIUM), 4).population == 5
    assert not scheduler._idle


def test_an_idle_worker_forgets_and_still_answers(serve):
    ask = serve(keeps_for=0.01)
    first = ask(EXPLOSION, 20)
    deadline = time.monotonic() + PATIENCE
    while scheduler._idle:
        assert time.monotonic() < deadline, "it never forgot"
        time.sleep(0.01)
    assert ask(EXPLOSION, 20).grid.cells() == first.grid.cells()
