"""A quick look over a huge text, so that one past a limit is refused before its cells are read.

Reading 128 MiB takes seconds and gigabytes, and a survey keeps nothing. It must be shown only what the reader would
take for cells. It need not be shown all of them, because the readers check the limits too.
"""

from collections.abc import Callable, Iterable, Iterator
from string import digits

import numpy as np

from pylife.engine.cells import check_span
from pylife.engine.geometry import NOWHERE, Box
from pylife.formats.rle.run_decoder import NEXT_ROW_TAG, TOO_MANY_DIGITS, RunDecoder, are_digits
from pylife.formats.scanning import CHUNK, STRAY

_HUGE = 1 << 22  # characters; a shorter text is read, and so refused, soon enough


def is_due(text: str) -> bool:
    return len(text) >= _HUGE


def check_runs(body: Iterable[bytes]) -> None:
    """The body that `runs.decode` would get, in parts of any length, cut anywhere."""
    decoder, count = RunDecoder(), b""
    for chunk in _evened(body):
        tokens = (chunk := count + chunk).rstrip(digits.encode())
        count = chunk[len(tokens) :][:TOO_MANY_DIGITS]
        if tokens:
            decoder.pass_over(tokens)


def _evened(parts: Iterable[bytes]) -> Iterator[bytes]:
    """The same bytes, about a chunk's worth at a time."""
    waiting = bytearray()
    for part in parts:
        for start in range(0, len(part), CHUNK):
            waiting += part[start : start + CHUNK]
            if len(waiting) >= CHUNK // 2:
                yield bytes(waiting)
                waiting.clear()
    yield bytes(waiting)


def check_places(chunks: Callable[[], Iterable[str]], bounds_of: Callable[[str], Box]) -> None:
    """For cells that are placed by coordinates. `bounds_of` gives the box around some or all of those in a chunk."""
    bounds, reaches_far = NOWHERE, False
    for is_thorough in False, True:  # the first chunk and the far ones nearly always settle it
        for chunk in chunks():
            reaches_far |= (is_far := has_ten_digits(chunk))
            if is_far or is_thorough or not bounds.area:
                bounds = bounds.joined(bounds_of(chunk))
                check_span(bounds.width, bounds.height)
        if not reaches_far:
            return


def has_ten_digits(chunk: str) -> bool:
    """In a row. Shorter numbers cannot be 2^31 apart."""
    is_run = are_digits(np.frombuffer(chunk.encode("ascii", "replace"), np.uint8))
    for more in 1, 2, 4, 2:
        is_run = is_run[more:] & is_run[:-more]
    return bool(is_run.any())


def are_plain_rows(letters: bytes) -> bool:
    """Whether lines of a picture, spelled as runs, have no stray character, no space and no count at an end."""
    if STRAY in letters or b" " in letters or letters[-1:].isdigit():
        return False
    symbols = np.frombuffer(letters, np.uint8)
    return not are_digits(symbols[np.flatnonzero(symbols[1:] == NEXT_ROW_TAG)]).any()


def are_plain_points(lines: str) -> bool:
    """Whether each line is two whole numbers with one space between them."""
    letters = f"\n{lines}\n".encode("ascii", "replace")
    gaps, symbols = letters.translate(None, b"-" + digits.encode()), np.frombuffer(letters, np.uint8)
    is_digit, is_minus = are_digits(symbols), symbols == ord("-")
    is_gap = ~(is_digit | is_minus)
    is_misplaced = (is_gap[1:] & ~is_digit[:-1]) | (is_minus[1:] & ~is_gap[:-1])
    return gaps == b"\n" + b" \n" * (len(gaps) // 2) and not is_misplaced.any()
