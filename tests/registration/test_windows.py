"""Registering on Windows, against a registry in memory."""

import ctypes
import runpy
import sys
from contextlib import nullcontext
from types import SimpleNamespace
from unittest.mock import Mock

import pytest

from pylife import registration

CLASSES = "Software\\Classes\\"


class Registry:
    """Values by key and name. HKEY_CLASSES_ROOT shows the user's classes over the machine's."""

    HKEY_CURRENT_USER, HKEY_CLASSES_ROOT, REG_SZ, KEY_SET_VALUE = range(4)

    def __init__(self):
        self.user, self.machine = {}, {}

    def QueryValue(self, root, key):  # noqa: N802
        values, key = (self.machine | self.user, CLASSES + key) if root == self.HKEY_CLASSES_ROOT else (self.user, key)
        if (key, "") not in values:
            raise FileNotFoundError
        return values[key, ""]

    def CreateKey(self, root, key, access=None):  # noqa: N802
        assert root == self.HKEY_CURRENT_USER
        return nullcontext(key)

    OpenKey = CreateKey

    def SetValueEx(self, key, name, reserved, kind, value):  # noqa: N802
        self.user[key, name] = value

    def DeleteValue(self, key, name):  # noqa: N802
        del self.user[key, name]

    def DeleteKey(self, root, key):  # noqa: N802
        self.user = {place: value for place, value in self.user.items() if place[0] != key}

    def opener_of(self, ending):
        return self.QueryValue(self.HKEY_CLASSES_ROOT, ending)


@pytest.fixture
def registry(monkeypatch):
    registry = Registry()
    with monkeypatch.context() as windows:
        windows.setitem(sys.modules, "winreg", registry)
        windows.setattr(sys, "platform", "win32")
        module = runpy.run_path(registration.__path__[0] + "/windows.py")
    monkeypatch.setattr(registration, "_system", SimpleNamespace(**module))
    monkeypatch.setattr(ctypes, "windll", Mock(), raising=False)
    return registry


@pytest.mark.parametrize("holder", ["user", "machine"])
def test_an_ending_that_another_program_holds_stays_its_own_and_is_named(registry, holder):
    getattr(registry, holder)[CLASSES + ".rle", ""] = "rlefile"
    before = dict(registry.user)
    for _ in range(2):
        assert "Another program keeps .rle files" in registration.set_registered(True)
        assert (registry.opener_of(".rle"), registry.opener_of(".cells")) == ("rlefile", "pylife.pattern")
        assert registration.is_registered()
    registration.set_registered(False)
    assert registry.user == before


def test_free_endings_are_taken(registry):
    assert registration.set_registered(True) == "pylife now opens pylife:// links and pattern files."
    assert registry.opener_of(".rle") == "pylife.pattern"
