"""Golly as an independent judge."""

import os
import re
import shutil
import subprocess
import tempfile
from pathlib import Path

import pytest

needs_golly = pytest.mark.skipif(
    not shutil.which("bgolly") and not os.environ.get("PYLIFE_NO_SKIPS"), reason="needs bgolly, from the golly package"
)


INSTALLED = Path("/usr/share/golly")  # by Debian's package, with its Patterns and Rules


def golly(text, generations, ending=".rle", algorithm="QuickLife"):
    """The live cells, moved to the origin, after Golly has run this file."""
    return set(states_in(golly_rle(text.encode(), generations, ending, algorithm)))


def golly_rle(data, generations, ending=".rle", algorithm="QuickLife", rules=INSTALLED / "Rules"):
    """The body of the RLE that Golly writes after it has run this file."""
    with tempfile.TemporaryDirectory() as folder:
        source, result = Path(folder, "in" + ending), Path(folder, "out.rle")
        source.write_bytes(data)
        options = ["-q", "-q", "-a", algorithm, "-s", f"{rules}/", "-m", str(generations), "-o", result]
        subprocess.run(["bgolly", *options, source], check=True, capture_output=True, timeout=60)
        return "".join(line for line in result.read_text().splitlines() if not line.startswith(("#", "x ")))


def states_in(body):
    """The state of each cell that has one, by its place."""
    cells, x, y = {}, 0, 0
    for count, prefix, letter in re.findall(r"([0-9]*)([p-y]?)([bo.$A-X])", body):
        run = int(count or 1)
        if letter not in "b.$":
            state = 1 if letter == "o" else ord(letter) - ord("@") + (24 * (ord(prefix) - ord("o")) if prefix else 0)
            cells.update(((x + offset, y), state) for offset in range(run))
        x, y = (0, y + run) if letter == "$" else (x + run, y)
    return cells
