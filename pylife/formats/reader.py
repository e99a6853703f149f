"""The one way in for every pattern text, whatever its format."""

import gzip
import io

from pylife.errors import LifeError
from pylife.formats import link, macrocell, rle
from pylife.formats.pattern import MAX_TEXT, Pattern, check_text_size


def read_bytes(data: bytes) -> Pattern:
    check_text_size(len(data))
    if data.startswith(b"\x1f\x8b"):
        data = gzip.GzipFile(fileobj=io.BytesIO(data)).read(MAX_TEXT + 1)
    return read_text(data.decode("utf-8-sig", errors="replace"))


def read_text(text: str) -> Pattern:
    check_text_size(len(text))
    text = text.replace("\r\n", "\n").replace("\r", "\n").replace("\ufeff", "").replace("\xa0", " ")
    if not text or text.isspace():
        raise LifeError("The text is empty: there is no pattern in it.")
    if packed := link.unpack(text):
        text = packed.decode(errors="replace")
    if pattern := macrocell.read(text) or rle.read(text):
        return pattern
    raise LifeError("No pattern found in the text. A glider in RLE looks like bo$2bo$3o!")
