"""The one way out, to a format chosen by name or by a file's ending."""

import gzip
from collections.abc import Callable
from pathlib import PurePath

from pylife.errors import LifeError
from pylife.formats import life106, link, macrocell, plaintext, rle
from pylife.formats.pattern import Pattern
from pylife.text import listed, quoted

WRITERS: dict[str, Callable[[Pattern], str]] = {
    "rle": rle.write,
    "cells": plaintext.write,
    "life106": life106.write,
    "mc": macrocell.write,
    "link": link.write,
}
ENDINGS = {
    ".rle": "rle",
    ".cells": "cells",
    ".lif": "life106",
    ".life": "life106",
    ".mc": "mc",
    ".mc.gz": "mc",
    ".link": "link",
}


def format_of(path: PurePath) -> str:
    for ending, format_name in ENDINGS.items():
        if path.name.lower().endswith(ending):
            return format_name
    raise LifeError(f"Cannot tell a format from the name {quoted(path.name)}: end it in {listed(list(ENDINGS))}.")


def file_bytes(pattern: Pattern, format_name: str, path: PurePath | None = None) -> bytes:
    """What to put in a file or on standard output: with a final newline, and gzipped if the path ends in .gz."""
    data = WRITERS[format_name](pattern).removesuffix("\n").encode() + b"\n"
    return gzip.compress(data, compresslevel=6, mtime=0) if path and path.suffix.lower() == ".gz" else data
