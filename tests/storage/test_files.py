"""Saving while another program holds the file."""

import errno
import sys
from pathlib import Path

import pytest

from pylife.errors import LifeError
from pylife.storage import files

on_windows = pytest.mark.skipif(sys.platform != "win32", reason="only Windows refuses this")


@pytest.fixture
def saved(tmp_path):
    (path := tmp_path / "board.rle").write_bytes(b"old")
    return path


def hold(monkeypatch, seconds):
    """Refuses to replace any file until that much time has been slept. Returns the sleeps."""
    slept, replace = [], Path.replace

    def refusing(draft, target):
        if sum(slept) < seconds:
            raise PermissionError(errno.EACCES, "Access is denied")
        return replace(draft, target)

    monkeypatch.setattr(files.time, "sleep", slept.append)
    monkeypatch.setattr(Path, "replace", refusing)
    return slept


@pytest.mark.parametrize("seconds", [0, 0.05, 0.9])
def test_a_save_waits_for_a_file_that_is_held(monkeypatch, saved, seconds):
    slept = hold(monkeypatch, seconds)
    files.write_atomically(saved, b"new")
    assert (saved.read_bytes(), list(saved.parent.iterdir())) == (b"new", [saved])
    assert sum(slept) <= 2 * seconds


def test_a_save_gives_up_after_a_second_and_loses_nothing(monkeypatch, saved):
    slept = hold(monkeypatch, 60)
    with pytest.raises(LifeError, match="permission denied"):
        files.write_atomically(saved, b"new")
    assert (saved.read_bytes(), list(saved.parent.iterdir())) == (b"old", [saved])
    assert sum(slept) == pytest.approx(1)


@on_windows
def test_a_file_that_is_really_open_is_saved_once_it_is_closed(monkeypatch, saved):
    with saved.open("rb") as held:
        monkeypatch.setattr(files.time, "sleep", lambda _: None)
        with pytest.raises(LifeError, match="another program has it open"):
            files.write_atomically(saved, b"new")
        monkeypatch.setattr(files.time, "sleep", lambda _: held.close())
        files.write_atomically(saved, b"new")
    assert (saved.read_bytes(), list(saved.parent.iterdir())) == (b"new", [saved])
