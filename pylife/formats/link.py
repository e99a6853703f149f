"""pylife links: `pylife://board#VERSION.PAYLOAD.CHECK`.

In version 1 the payload is an exact pattern file, compressed with zlib and written in URL-safe base64
with no padding. The check is the CRC-32 of the payload's characters, as eight hexadecimal digits.
"""

import base64
import binascii
import re
import zlib

from pylife.errors import LifeError
from pylife.formats.pattern import MAX_TEXT, check_text_size

VERSION = 1
_START = re.compile(r"(?i:pylife:/*(?:board)?/?(?:#|%23)?)|(?:#|%23)(?=[0-9]{1,3}\.eN)")
# Mail and chat may break a long link over lines.
_FRAGMENT = re.compile(r"([0-9]{1,3})\.(?:([A-Za-z0-9_\s-]*+)\.((?:\s*+[0-9a-f]){8})(?![A-Za-z0-9]))?")


def pack(file_text: str) -> str:
    compressed = zlib.compress(file_text.encode(), 9 if len(file_text) < 2**20 else 7)  # both begin "eN"
    payload = base64.urlsafe_b64encode(compressed).rstrip(b"=")
    return f"pylife://board#{VERSION}.{payload.decode()}.{zlib.crc32(payload):08x}"


def unpack(text: str) -> bytes | None:
    """The file inside the first link in the text, or None if it has no link."""
    marks = (text.find(mark) for mark in ("pylife:/", ".eN"))
    start = _START.search(text, max(0, min((at for at in marks if at >= 0), default=len(text)) - 6))
    if start is None:
        return None
    fragment = _FRAGMENT.match(text, start.end())
    if fragment and int(fragment[1]) > VERSION:
        raise LifeError(f"The link is of format {fragment[1]}, from a newer pylife. Update pylife to open it.")
    if not fragment or fragment[2] is None:
        raise LifeError("The link is damaged: it has been cut short or altered. Copy the whole of it again.")
    payload, check = ("".join(part.split()) for part in (fragment[2], fragment[3]))
    if int(fragment[1]) == VERSION and zlib.crc32(payload.encode()) == int(check, 16):
        inflater = zlib.decompressobj()
        try:
            data = inflater.decompress(base64.urlsafe_b64decode(payload + "=="), MAX_TEXT + 1)
        except (binascii.Error, zlib.error):
            data = b""
        check_text_size(len(data))
        if data and inflater.eof:
            return data
    raise LifeError("The link is damaged: part of it has been lost or altered. Copy the whole of it again.")
