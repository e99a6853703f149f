"""What is registered, on any system."""

import os
import subprocess
import sys
from pathlib import Path

from pylife.errors import LifeError
from pylife.text import printable

SCHEME = "pylife"
ENDINGS = ("rle", "cells", "lif", "life", "mc")
KIND_OF_FILE = "Game of Life pattern"
IS_EXECUTABLE = getattr(sys, "frozen", False)


def open_command() -> list[str]:
    """What the system is to run, before the link or the file. `open` takes all that follows it as data."""
    if IS_EXECUTABLE:
        return [sys.executable, "open"]
    python = Path(sys.executable).with_name("pythonw.exe") if sys.platform == "win32" else sys.executable
    return [str(python), "-P", "-m", "pylife", "open"]  # -P: import nothing from the folder of a downloaded file


def run_tool(*command: str) -> None:
    environment = dict(os.environ)
    if IS_EXECUTABLE:  # the system's programs must not load the executable's libraries
        environment["LD_LIBRARY_PATH"] = environment.get("LD_LIBRARY_PATH_ORIG", "")
    ended = subprocess.run(command, env=environment, stdin=subprocess.DEVNULL, capture_output=True, errors="replace")
    if ended.returncode:
        raise LifeError(f"{Path(command[0]).name} failed: {printable(ended.stderr) or 'it gave no reason'}")
