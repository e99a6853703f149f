"""The one way out, to a format chosen by name or by a file's ending."""

import gzip
from collections.abc import Callable
from pathlib import PurePath

from pylife.engine.cells import MAX_SPAN
from pylife.engine.quadtree import Quadtree
from pylife.errors import LifeError
from pylife.formats import link, macrocell, rle
from pylife.formats.pattern import Pattern
from pylife.text import listed, quoted

_MOST_LISTED_IN_A_LINK = 100_000  # live cells of a tree; past this its repeats make macrocell far shorter


def _write_link(pattern: Pattern) -> str:
    cells = pattern.cells
    is_big = cells.population > _MOST_LISTED_IN_A_LINK and isinstance(cells, Quadtree)
    is_wide = max(cells.bounds.width, cells.bounds.height) > MAX_SPAN
    return link.pack(macrocell.write(pattern) if is_big or is_wide else rle.write(pattern))


WRITERS: dict[str, Callable[[Pattern], str]] = {"rle": rle.write, "mc": macrocell.write, "link": _write_link}
ENDINGS = {".rle": "rle", ".mc": "mc", ".mc.gz": "mc", ".link": "link"}


def format_of(path: PurePath) -> str:
    for ending, format_name in ENDINGS.items():
        if path.name.lower().endswith(ending):
            return format_name
    raise LifeError(f"Cannot tell a format from the name {quoted(path.name)}: end it in {listed(list(ENDINGS))}.")


def file_bytes(pattern: Pattern, format_name: str, path: PurePath | None = None) -> bytes:
    """What to put in a file or on standard output: with a final newline, and gzipped if the path ends in .gz."""
    data = WRITERS[format_name](pattern).removesuffix("\n").encode() + b"\n"
    return gzip.compress(data, compresslevel=6, mtime=0) if path and path.suffix.lower() == ".gz" else data
