"""Drives, and hidden files."""

import os
import stat
import subprocess
import sys
from contextlib import nullcontext
from pathlib import Path, PureWindowsPath
from types import SimpleNamespace

import pytest

from pylife.storage import folders


def names(items):
    return [item.name for item in items]


def test_the_disk_that_the_system_is_on_is_a_drive_that_opens():
    top = Path(Path.home().anchor)
    assert folders.Item(top, is_folder=True) in folders.drives()
    assert folders.contents(top)


def test_windows_drives_are_the_letters_that_answer(monkeypatch):
    with monkeypatch.context() as windows:
        windows.setattr(folders, "sys", SimpleNamespace(platform="win32"))
        windows.setattr(folders, "Path", PureWindowsPath)
        windows.setattr(os.path, "isdir", lambda root: root in ("C:\\", "E:\\"))
        drives = folders.drives()
    assert [(str(drive.path), drive.name) for drive in drives] == [("C:\\", "Drive C:"), ("E:\\", "Drive E:")]


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has letters")
def test_mounted_media_are_drives_and_mere_folders_are_not(monkeypatch, tmp_path):
    mounted = ["media/cdrom", "media/zoe/STICK", "run/media/zoe/CARD", "mnt/backup", "Volumes/Camera"]
    for folder in [*mounted, "media/zoe/left behind", "mnt/empty", "media/cdrom/pictures"]:
        (tmp_path / folder).mkdir(parents=True)
    monkeypatch.setattr(folders, "_MOUNTS", [f"{tmp_path}{pattern}" for pattern in folders._MOUNTS])
    monkeypatch.setattr(os.path, "ismount", lambda path: path == "/" or os.path.relpath(path, tmp_path) in mounted)
    assert names(folders.drives()) == ["This computer", "cdrom", "STICK", "CARD", "backup", "Camera"]


@pytest.mark.parametrize(
    ("field", "mark"), [("st_file_attributes", stat.FILE_ATTRIBUTE_HIDDEN), ("st_flags", stat.UF_HIDDEN)]
)
def test_a_file_that_the_system_marks_as_hidden_is_not_listed(monkeypatch, field, mark):
    class Entry(str):
        name = property(str)

        def stat(self, follow_symlinks):
            return SimpleNamespace(**{field: 0x20 | (mark if self == "desktop.ini" else 0)})

    with monkeypatch.context() as system:
        system.setattr(os, "scandir", lambda _: nullcontext(map(Entry, ["desktop.ini", "glider.rle", ".git"])))
        assert names(folders.contents(Path())) == ["glider.rle"]


@pytest.mark.skipif(sys.platform != "win32", reason="it needs Windows' attrib")
def test_a_really_hidden_file_is_not_listed(tmp_path):
    for name in "desktop.ini", "glider.rle":
        (tmp_path / name).touch()
    subprocess.run(["attrib", "+H", "desktop.ini"], cwd=tmp_path, check=True, timeout=60)
    assert names(folders.contents(tmp_path)) == ["glider.rle"]
