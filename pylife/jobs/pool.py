"""An executor with a process for each core.

The standard library's would run the caller's script again in every worker, which breaks a script that has no
`if __name__` guard; and it cannot end a worker that is busy. These workers are fresh interpreters, which hear and
answer through their standard streams. Each ends as soon as its input closes, so none outlives this process.
"""

import atexit
import os
import pickle
import subprocess
import sys
import threading
from collections.abc import Callable
from concurrent.futures import Executor, Future
from contextlib import suppress
from functools import partial
from queue import SimpleQueue
from typing import Any, TypeVar

from pylife.errors import LifeError

T = TypeVar("T")

WORKER_FLAG = "--pool-worker"  # how the executable is told to be a worker
_NICENESS = 10  # so that the window, and everything else on the machine, comes first


def usable_cores() -> int:
    if sys.platform == "linux":
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


class ProcessPool(Executor):
    """A worker starts when there is work for it. Shutting down abandons whatever is unfinished."""

    def __init__(self, workers: int) -> None:
        self._most_workers = workers
        self._processes: list[subprocess.Popen[bytes]] = []
        self._work: SimpleQueue[tuple[Future[Any], bytes] | None] = SimpleQueue()
        atexit.register(self.shutdown)

    def submit(self, fn: Callable[..., T], /, *args: Any, **kwargs: Any) -> Future[T]:
        future: Future[T] = Future()
        self._work.put((future, pickle.dumps(partial(fn, *args, **kwargs))))
        if len(self._processes) < self._most_workers:
            self._processes.append(process := _started())
            threading.Thread(target=self._feed, args=(process,), daemon=True).start()
        return future

    def shutdown(self, wait: bool = True, *, cancel_futures: bool = False) -> None:
        atexit.unregister(self.shutdown)
        for process in self._processes:
            process.kill()
            self._work.put(None)
        for process in self._processes:
            process.wait()

    def _feed(self, process: subprocess.Popen[bytes]) -> None:
        with suppress(OSError), process:  # which closes its pipes
            while work := self._work.get():
                future, request = work
                if future.set_running_or_notify_cancel():
                    result, error = _answer_of(process, request)
                    future.set_exception(error) if error else future.set_result(result)


def _answer_of(process: subprocess.Popen[bytes], request: bytes) -> tuple[object, Exception | None]:
    assert process.stdin
    assert process.stdout
    try:
        process.stdin.write(request)
        process.stdin.flush()
        answer: tuple[object, Exception | None] = pickle.load(process.stdout)
    except (EOFError, OSError, pickle.UnpicklingError):
        return None, LifeError("A worker process was ended by the system, perhaps for want of memory.")
    return answer


def _started() -> subprocess.Popen[bytes]:
    arguments = [WORKER_FLAG] if getattr(sys, "frozen", False) else ["-P", "-c", f"import {__name__} as p; p.serve()"]
    environment = os.environ | {"PYTHONPATH": os.pathsep.join(map(str, sys.path)), "OPENBLAS_NUM_THREADS": "1"}
    flags = 0
    if sys.platform == "win32":
        flags = subprocess.CREATE_NO_WINDOW | subprocess.BELOW_NORMAL_PRIORITY_CLASS
    try:
        # With a session or a console of its own, it never hears the Ctrl+C that is meant for this process.
        return subprocess.Popen(
            [sys.executable, *arguments],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            env=environment,
            start_new_session=True,
            creationflags=flags,
        )
    except OSError as error:
        raise LifeError(f"Cannot start a worker process: {error.strerror}.") from None


def serve() -> None:
    """The life of a worker."""
    if sys.platform != "win32":
        os.nice(_NICENESS)
    requests: SimpleQueue[Callable[[], object]] = SimpleQueue()
    incoming, outgoing = (os.fdopen(os.dup(stream), mode) for stream, mode in ((0, "rb"), (1, "wb")))
    for stream in 0, 1:  # so that nothing else can read or print there
        os.dup2(os.open(os.devnull, os.O_RDWR), stream)

    def listen() -> None:
        try:
            while True:
                requests.put(pickle.load(incoming))
        finally:
            os._exit(0)

    threading.Thread(target=listen, daemon=True).start()
    while True:
        work = requests.get()
        try:
            answer: tuple[object, Exception | None] = work(), None
        except Exception as error:  # raised again by whoever asks for the result
            answer = None, error
        outgoing.write(pickle.dumps(answer))
        outgoing.flush()
