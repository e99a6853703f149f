"""Golly as an independent judge."""

import os
import shutil
import subprocess
import tempfile
from pathlib import Path

import pytest

needs_golly = pytest.mark.skipif(
    not shutil.which("bgolly") and not os.environ.get("PYLIFE_NO_SKIPS"), reason="needs bgolly, from the golly package"
)


def golly(text, generations, ending=".rle", algorithm="QuickLife"):
    """The live cells, moved to the origin, after Golly has run this file."""
    with tempfile.TemporaryDirectory() as folder:
        source, result = Path(folder, "in" + ending), Path(folder, "out.rle")
        source.write_text(text, encoding="utf-8")
        command = ["bgolly", "-q", "-q", "-a", algorithm, "-m", str(generations), "-o", result, source]
        subprocess.run(command, check=True, capture_output=True, timeout=60)
        lines = [line for line in result.read_text().splitlines() if not line.startswith(("#", "x"))]
    cells, x, y, count = set(), 0, 0, ""
    for symbol in "".join(lines):
        if symbol.isdigit():
            count += symbol
            continue
        run, count = int(count or 1), ""
        if symbol == "o":
            cells |= {(x + offset, y) for offset in range(run)}
        x, y = (0, y + run) if symbol == "$" else (x + run, y)
    return cells
