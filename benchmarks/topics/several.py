"""Listing the patterns of a long text and of a large zip."""

import io
import time
import zipfile

from benchmarks.report import Row
from pylife.formats.reader import list_bytes

_POST = "Look at this!\n\n#N Glider\nx = 3, y = 3, rule = B3/S23\nbo$2bo$3o!\n\n"
_COUNT = 5000


def rows():
    with zipfile.ZipFile(packed := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for number in range(_COUNT):
            archive.writestr(f"{number}.rle", _POST)
    for name, data in ("thread", _POST.encode() * _COUNT), ("zip", packed.getvalue()):
        began = time.process_time()
        count = sum(1 for _ in list_bytes(data))
        yield Row(f"Listing a {name} of {count:,} patterns", time.process_time() - began, "s", at_most=2)
