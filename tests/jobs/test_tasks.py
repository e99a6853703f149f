import threading

import pytest

from pylife.errors import LifeError
from pylife.jobs.tasks import Task, TaskKind, Tasks
from pylife.jobs.threads import Jobs
from tests.support.waiting import PATIENCE, tick_until


class Desk:
    """A queue whose tasks each add a letter to a text."""

    def __init__(self):
        self.text, self.complaints = "", []
        self.tasks = Tasks(Jobs(self.complaints.append))

    def add(self, letter, kind=TaskKind.CHANGE, before=lambda interrupt: None, then=lambda: None):
        def work(text, interrupt):
            before(interrupt)
            return text + letter

        def done(text):
            self.text = text
            then()

        self.tasks.add(Task(kind, lambda: self.text, work, done, self.complaints.append))

    def finish(self):
        tick_until(self.tasks, lambda: not self.tasks)
        return self.text


@pytest.fixture
def desk():
    return Desk()


@pytest.fixture
def gate():
    event = threading.Event()
    yield event
    event.set()


def test_each_task_is_given_what_the_one_before_it_made(desk, gate):
    desk.add("a", before=lambda _: gate.wait(PATIENCE))
    desk.add("b")
    desk.add("c")
    gate.set()
    assert desk.finish() == "abc"


@pytest.mark.parametrize("kind", [TaskKind.RUN, TaskKind.JUMP, TaskKind.SEEK])
def test_a_change_cancels_other_work_without_waiting_for_it(desk, gate, kind):
    desk.add("x", kind, before=lambda _: gate.wait(PATIENCE))
    desk.add("a")
    assert desk.finish() == "a"
    gate.set()
    desk.add("b")
    assert desk.finish() == "ab"


def test_cancelled_work_stops_at_its_next_interrupt(desk):
    has_stopped = threading.Event()

    def endless(interrupt):
        try:
            while not has_stopped.wait(0.001):
                interrupt()
        finally:
            has_stopped.set()

    desk.add("x", TaskKind.JUMP, before=endless)
    desk.tasks.drop(TaskKind.JUMP)
    assert has_stopped.wait(PATIENCE)
    assert (desk.finish(), desk.complaints) == ("", [])


def test_a_drag_of_the_timeline_shows_the_seek_at_work_and_then_only_the_latest(desk):
    for letter in "abc":
        desk.add(letter, TaskKind.SEEK)
    assert desk.finish() == "ac"


def test_a_failure_is_reported_and_the_queue_goes_on(desk):
    def refuse(_):
        raise LifeError("No.")

    desk.add("x", before=refuse)
    desk.add("a")
    assert (desk.finish(), desk.complaints) == ("a", ["No."])


def test_the_next_task_sees_all_that_a_callback_does(desk):
    def ask_then_change():
        desk.add("c")
        desk.text += "!"

    desk.add("a", then=ask_then_change)
    desk.add("b")
    assert desk.finish() == "a!bc"


def test_a_task_that_takes_a_while_is_slow_and_shows_its_progress(desk, gate):
    desk.add("a", TaskKind.JUMP, before=lambda interrupt: (interrupt(500), gate.wait(PATIENCE)))
    assert desk.tasks.slow_task is None
    tick_until(desk.tasks, lambda: desk.tasks.slow_task and desk.tasks.generation_reached == 500)
    gate.set()
    assert (desk.finish(), desk.tasks.slow_task) == ("a", None)
