"""From a text file's bytes to its text."""

from codecs import BOM_UTF8

from pylife.errors import LifeError
from pylife.formats.binary.kinds import RTF, SAVE_AS_TEXT
from pylife.formats.scanning import CHUNK


def text_of(data: bytes) -> str:
    try:
        text = data.decode(_encoding_of(data), errors="replace")
    except UnicodeDecodeError:
        raise LifeError("The file is UTF-16 text that is damaged or has been cut short.") from None
    return _without_formatting(text) if RTF.match(data) else text


def _encoding_of(data: bytes) -> str:
    """Judged by the first chunk that is not ASCII: a guess at a whole huge file would hold the interpreter's lock."""
    if data.startswith(BOM_UTF8):  # even if a later byte is damaged
        return "utf-8-sig"
    start = next((at for at in range(0, len(data), CHUNK) if not data[at : at + CHUNK].isascii()), None)
    if start is None:
        return "ascii"
    from ftfy import guess_bytes  # only now, as it takes a tenth of a second

    # An ASCII byte at an even place is inside no character of UTF-8 or UTF-16.
    end = next((at for at in range(start + CHUNK, len(data), 2) if data[at] < 0x80), len(data))
    return guess_bytes(data[start:end])[1].removesuffix("-variants")  # ftfy's own UTF-8 is slow on a long text


def _without_formatting(rtf: str) -> str:
    from striprtf.striprtf import rtf_to_text

    try:
        return str(rtf_to_text(rtf, errors="replace"))  # type: ignore[no-untyped-call]
    except (ValueError, TypeError, LookupError, OverflowError):
        raise LifeError(f"The RTF document is damaged. {SAVE_AS_TEXT}") from None
