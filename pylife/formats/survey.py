"""A quick look over a huge text, so that one past a limit is refused before its cells are read.

Reading 128 MiB takes seconds and gigabytes, and a survey keeps nothing. It must be shown only what the reader would
take for cells. It need not be shown all of them, because the readers check the limits too.
"""

from collections.abc import Callable, Iterable, Iterator
from string import digits

import numpy as np

from pylife.engine.cells import check_span
from pylife.engine.geometry import NOWHERE, Box
from pylife.formats.rle.run_decoder import NEXT_ROW, TOO_MANY_DIGITS, Pen, are_digits
from pylife.formats.scanning import PIECE, STRAY

_HUGE = 1 << 22  # characters; a shorter text is read, and so refused, soon enough


def is_due(text: str) -> bool:
    return len(text) >= _HUGE


def check_runs(body: Iterable[bytes]) -> None:
    """The body that `runs.decode` would get, in parts of any length, cut anywhere."""
    pen, count = Pen(), b""
    for piece in _evened(body):
        tokens = (piece := count + piece).rstrip(digits.encode())
        count = piece[len(tokens) :][:TOO_MANY_DIGITS]
        if tokens:
            pen.pass_over(tokens)


def _evened(parts: Iterable[bytes]) -> Iterator[bytes]:
    """The same bytes, about a piece's worth at a time."""
    waiting = bytearray()
    for part in parts:
        for start in range(0, len(part), PIECE):
            waiting += part[start : start + PIECE]
            if len(waiting) >= PIECE // 2:
                yield bytes(waiting)
                waiting.clear()
    yield bytes(waiting)


def check_places(pieces: Callable[[], Iterable[str]], bounds_of: Callable[[str], Box]) -> None:
    """For cells that are placed by coordinates. `bounds_of` gives the box around some or all of those in a piece."""
    bounds, reaches_far = NOWHERE, False
    for is_thorough in False, True:  # the first piece and the far ones nearly always settle it
        for piece in pieces():
            reaches_far |= (is_far := has_ten_digits(piece))
            if is_far or is_thorough or not bounds.area:
                bounds = bounds.joined(bounds_of(piece))
                check_span(bounds.width, bounds.height)
        if not reaches_far:
            return


def has_ten_digits(piece: str) -> bool:
    """In a row. Shorter numbers cannot be 2^31 apart."""
    is_run = are_digits(np.frombuffer(piece.encode("ascii", "replace"), np.uint8))
    for more in 1, 2, 4, 2:
        is_run = is_run[more:] & is_run[:-more]
    return bool(is_run.any())


def are_plain_rows(letters: bytes) -> bool:
    """Whether lines of a picture, spelled as runs, have no stray character, no space and no count at an end."""
    if STRAY in letters or b" " in letters or letters[-1:].isdigit():
        return False
    symbols = np.frombuffer(letters, np.uint8)
    return not are_digits(symbols[np.flatnonzero(symbols[1:] == NEXT_ROW)]).any()


def are_plain_points(lines: str) -> bool:
    """Whether each line is two whole numbers with one space between them."""
    letters = f"\n{lines}\n".encode("ascii", "replace")
    gaps, symbols = letters.translate(None, b"-" + digits.encode()), np.frombuffer(letters, np.uint8)
    is_digit, is_minus = are_digits(symbols), symbols == ord("-")
    is_gap = ~(is_digit | is_minus)
    is_misplaced = (is_gap[1:] & ~is_digit[:-1]) | (is_minus[1:] & ~is_gap[:-1])
    return gaps == b"\n" + b" \n" * (len(gaps) // 2) and not is_misplaced.any()
