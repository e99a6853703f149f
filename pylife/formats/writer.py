"""The one way out, to a format chosen by name or by a file's ending."""

from collections.abc import Callable
from pathlib import PurePath

from pylife.errors import LifeError
from pylife.formats import link, rle
from pylife.formats.pattern import Pattern
from pylife.text import listed, quoted


def _write_link(pattern: Pattern) -> str:
    return link.pack(rle.write(pattern))


WRITERS: dict[str, Callable[[Pattern], str]] = {"rle": rle.write, "link": _write_link}
ENDINGS = {".rle": "rle", ".link": "link"}


def format_of(path: PurePath) -> str:
    if path.suffix.lower() not in ENDINGS:
        raise LifeError(f"Cannot tell a format from the name {quoted(path.name)}: end it in {listed(list(ENDINGS))}.")
    return ENDINGS[path.suffix.lower()]
