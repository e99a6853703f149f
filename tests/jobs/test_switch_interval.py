import sys
from types import SimpleNamespace

from pylife.jobs import threads


def test_on_windows_a_thread_keeps_the_lock_for_a_whole_millisecond(monkeypatch):
    """CPython there waits for `microseconds / 1000`, rounded down."""
    before = sys.getswitchinterval()
    monkeypatch.setattr(threads, "sys", SimpleNamespace(platform="win32", setswitchinterval=sys.setswitchinterval))
    try:
        threads.prepare_for_threads()
        assert round(sys.getswitchinterval() * 1e6) // 1000 == 1
    finally:
        sys.setswitchinterval(before)
