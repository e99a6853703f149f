"""The autosave file. docs/formats-and-links.md describes it, and tests/frozen has a sample of each version."""

import json
import time
from contextlib import suppress
from pathlib import Path
from typing import Any

from pylife.storage.files import DRAFTS, failure, write_atomically
from pylife.storage.folders import unused_path

VERSION = 1
_ABANDONED_AFTER = 3600  # seconds; a younger draft may be another window's


class NewerError(ValueError):
    pass


class Store:
    def __init__(self, folder: Path) -> None:
        self.path = folder / "autosave.json"

    def read(self) -> dict[str, Any] | None:
        """None if nothing has been saved. Raises OSError, NewerError, or ValueError if the file is damaged."""
        try:
            saved = json.loads(self.path.read_bytes())
        except (FileNotFoundError, NotADirectoryError):
            return None
        if not isinstance(saved, dict) or type(saved.get("version")) is not int or saved["version"] < 1:
            raise ValueError("it has no version")
        if saved["version"] > VERSION:
            raise NewerError
        return saved

    def write(self, saved: dict[str, Any]) -> None:
        try:
            self.path.parent.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise failure("write", self.path, error) from None
        write_atomically(self.path, json.dumps({"version": VERSION, **saved}, indent=1).encode())

    def set_aside(self) -> Path:
        try:
            return self.path.rename(unused_path(self.path.parent, "autosave-set-aside", ".json"))
        except OSError as error:
            raise failure("move", self.path, error) from None

    def sweep(self) -> None:
        """Remove what writes left behind when they were killed."""
        with suppress(OSError):
            for draft in self.path.parent.glob(DRAFTS):
                if time.time() - draft.stat().st_mtime > _ABANDONED_AFTER:
                    draft.unlink()
