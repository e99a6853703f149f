import threading

import pyperclip
import pytest

from pylife.desktop import clipboard
from pylife.errors import LifeError


def failing_with(error):
    def fail(*_):
        raise error

    return fail


def test_a_missing_clipboard_says_what_to_install(monkeypatch):
    for function in ("paste", "copy"):
        monkeypatch.setattr(pyperclip, function, failing_with(pyperclip.PyperclipException()))
    with pytest.raises(LifeError, match="xclip"):
        clipboard.Clipboard(has_display=False).read()
    with pytest.raises(LifeError, match="xclip"):
        clipboard.Clipboard(has_display=False).write("o!")


def test_a_frozen_owner_is_given_up_on(monkeypatch):
    release = threading.Event()
    monkeypatch.setattr(pyperclip, "paste", release.wait)
    monkeypatch.setattr(clipboard, "DEADLINE", 0.01)
    with pytest.raises(LifeError, match="did not answer"):
        clipboard.Clipboard(has_display=True).read()
    release.set()


def test_a_picture_is_named_and_latin_1_text_is_read(monkeypatch):
    monkeypatch.setattr(pyperclip, "paste", lambda: b"\x89PNG\r\n\x1a\n\0\0".decode())
    with pytest.raises(LifeError, match="picture"):
        clipboard.Clipboard(has_display=True).read()
    monkeypatch.setattr(pyperclip, "paste", lambda: b"#C caf\xe9\n3o!".decode())
    assert clipboard.Clipboard(has_display=True).read().endswith("\n3o!")
