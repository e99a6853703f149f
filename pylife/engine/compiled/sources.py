"""The loops' source as one text, and its fingerprint. The build hook runs this too, so it imports nothing of pylife."""

import re
import zlib
from pathlib import Path

MODULE = "_built"


def joined(folder: Path) -> str:
    """One module makes one small library, in which calls from file to file cost nothing."""
    texts = ((folder / f"{name}.py").read_text("utf-8") for name in ("gates", "interning", "tiles", "hashlife"))
    return re.sub(r"(?m)^from pylife\..*", "", "\n".join(texts))


def fingerprint(source: str) -> int:
    return zlib.crc32(source.encode())
