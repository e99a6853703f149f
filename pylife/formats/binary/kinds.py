"""Telling a file's kind by its first bytes, so that one that pylife cannot read is refused by its right name."""

import re

from pylife.errors import LifeError

GZIP = re.compile(rb"\x1f\x8b")
ZIP = re.compile(rb"PK(?:\x03\x04|\x05\x06)")
PICTURE = re.compile(rb"(?s)(?P<PNG>\x89PNG)|(?P<GIF>GIF8[79]a)|(?P<BMP>BM.{13}\x00\x00\x00)")
RTF = re.compile(rb"\{\\rtf")

SAVE_AS_TEXT = "Copy the pattern and paste it, or save it as plain text."
_SAVE_AS_PNG = "Save it as a PNG."
_UNPACK = "Unpack it first."
_UNREAD = (
    (rb"\xff\xd8\xff", "a JPEG picture", _SAVE_AS_PNG),
    (rb"RIFF....WEBP", "a WebP picture", _SAVE_AS_PNG),
    (rb"....ftyp(?:hei|mif)", "a HEIC picture", _SAVE_AS_PNG),
    (rb"....ftypavi", "an AVIF picture", _SAVE_AS_PNG),
    (rb"II\*\x00|MM\x00\*", "a TIFF picture", _SAVE_AS_PNG),
    (rb"(?:<\?xml[^>]*+>\s*+)?<svg", "an SVG drawing", _SAVE_AS_PNG),
    (rb"%PDF-", "a PDF document", SAVE_AS_TEXT),
    (rb"\xd0\xcf\x11\xe0", "a Word or Excel document", SAVE_AS_TEXT),
    (rb"7z\xbc\xaf", "a 7z archive", _UNPACK),
    (rb"Rar!\x1a", "a RAR archive", _UNPACK),
    (rb".{257}ustar[\x00 ]", "a tar archive", _UNPACK),
    (rb"BZh[1-9]1AY", "a bzip2 archive", _UNPACK),
    (rb"\xfd7zXZ", "an xz archive", _UNPACK),
    (rb"\x28\xb5\x2f\xfd", "a Zstandard archive", _UNPACK),
    (ZIP.pattern + b"|" + GZIP.pattern, "an archive inside another", _UNPACK),
)


def unread(kind: str, advice: str) -> LifeError:
    return LifeError(f"This is {kind}, which pylife does not read. {advice}")


def check_is_readable(data: bytes) -> None:
    for mark, kind, advice in _UNREAD:
        if re.match(mark, data, re.DOTALL):
            raise unread(kind, advice)
