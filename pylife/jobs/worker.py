"""A second process for HashLife.

In numpy, HashLife fills dicts with millions of entries. In a thread, each time one of them grew,
the window would stand still for a few hundred milliseconds.
"""

import ctypes
import multiprocessing
import platform
import signal
import threading
import time
from contextlib import suppress
from multiprocessing.connection import Connection
from multiprocessing.process import BaseProcess

from pylife.engine.grid import CancelledError, Interrupt
from pylife.engine.memory import BUDGET
from pylife.engine.plane.scheduler import forget
from pylife.engine.world import World
from pylife.errors import LifeError

_LOOK_EVERY = 0.02  # seconds between looks for a cancellation, and reports of progress
_KEEPS_FOR = 15.0  # seconds with nothing to do, after which what HashLife has learnt is freed


class Worker:
    """It starts when first needed, and ends when this process does, however that happens."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._process: BaseProcess | None = None

    def advance(self, world: World, count: int, interrupt: Interrupt) -> World:
        """As `World.advance`. It waits, so it is for job threads."""
        with self._lock:
            interrupt()
            try:
                if self._process is None or not self._process.is_alive():
                    self._start()
                self._requests.send((world, count, BUDGET.size))
                answer = self._await_answer(interrupt)
            except (EOFError, OSError):
                self._process = None
                raise LifeError("The jump was ended by the system, perhaps for want of memory.") from None
        if isinstance(answer, Exception):
            raise answer
        return answer

    def _start(self) -> None:
        context = multiprocessing.get_context("spawn")
        # One way each: a two-way pipe would be a pair of sockets.
        their_requests, self._requests = context.Pipe(duplex=False)
        self._answers, their_answers = context.Pipe(duplex=False)
        with their_requests, their_answers:
            self._process = context.Process(
                target=_serve, args=(their_requests, their_answers, _KEEPS_FOR), daemon=True
            )
            self._process.start()

    def _await_answer(self, interrupt: Interrupt) -> World | Exception:
        """Every request gets one answer, which is collected even after a cancellation, to keep the two in step."""
        generation, is_cancelled = 0, False
        while True:
            if self._answers.poll(_LOOK_EVERY):
                message: int | World | Exception = self._answers.recv()
                if not isinstance(message, int):
                    return message
                generation = message
            try:
                interrupt(generation)
            except CancelledError:
                if not is_cancelled:
                    self._requests.send(None)
                is_cancelled = True


def _serve(requests: Connection, answers: Connection, keeps_for: float) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is for the window
    next_look = 0.0
    given_up: object = None  # the outline of the world whose jump was last cancelled or refused

    def interrupt(generation: int | None = None, /) -> None:
        nonlocal next_look
        if time.perf_counter() > next_look:
            next_look = time.perf_counter() + _LOOK_EVERY
            if requests.poll():  # a cancellation, or the end of the window
                raise CancelledError
            answers.send(generation or 0)

    def answer(world: World, count: int, budget: int) -> None:
        nonlocal given_up
        outline = world.generation, world.population, world.bounds
        if given_up not in (None, outline):
            _free_memory()  # the player has left that jump for something else
        BUDGET.size = budget
        outcome = _advanced_or_error(world, count, interrupt)
        given_up = outline if isinstance(outcome, Exception) else None
        answers.send(outcome)

    with suppress(EOFError, OSError):
        while True:
            if not requests.poll(keeps_for):
                _free_memory()
            if request := requests.recv():
                answer(*request)
                del request  # its world may be large


def _free_memory() -> None:
    forget()
    if platform.libc_ver()[0] == "glibc":  # it would keep all that lies below anything still in use
        ctypes.CDLL(None).malloc_trim(0)


def _advanced_or_error(world: World, count: int, interrupt: Interrupt) -> World | Exception:
    try:
        return world.advance(count, interrupt).measured()
    except Exception as error:  # raised again in the window's process
        return error.with_traceback(None)  # whose frames would keep HashLife's tables alive


WORKER = Worker()
