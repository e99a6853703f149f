"""A quick look over a huge text, so that one past a limit is refused before its cells are read.

Reading 128 MiB takes seconds and gigabytes. A survey keeps nothing, and stops where the text is anything but bare
cells and comments. It need not see everything, because the readers check the limits too.
"""

import re
from collections.abc import Callable, Iterable, Iterator
from string import digits
from typing import NamedTuple

import numpy as np

from pylife.engine.cells import check_span
from pylife.engine.geometry import NOWHERE, Box
from pylife.formats.pen import TOO_MANY_DIGITS, ZERO, Pen
from pylife.formats.scanning import STRAY, pieces

_HUGE = 1 << 22  # characters; a shorter text is read, and so refused, soon enough


class Bare(NamedTuple):
    """What a format's cells may be made of, with nothing to end them."""

    alphabet: bytes
    comment: str  # an expression

    def pieces(self, text: str, start: int) -> Iterator[tuple[str, bytes]]:
        """Each without its comments, and its translation, up to the first line with a stray character."""
        for first, last in pieces(text, start):
            piece = re.sub(self.comment, "", text[first:last])
            letters = piece.encode("ascii", "replace").translate(self.alphabet)
            if STRAY in letters:
                end = piece.rfind("\n", 0, letters.index(STRAY)) + 1
                yield piece[:end], letters[:end]
                return
            yield piece, letters


def check_runs(text: str, body: Iterable[bytes]) -> None:
    """`body` is the text's cells as `runs.decode` would get them, but cut into parts anywhere."""
    if len(text) < _HUGE:
        return
    pen, count = Pen(), b""
    for part in body:
        tokens = (joined := count + part).rstrip(digits.encode())
        count = joined[len(tokens) :][:TOO_MANY_DIGITS]
        if tokens:
            pen.pass_over(tokens)


def check_rows(text: str, start: int, bare: Bare) -> None:
    """For a picture, whose alphabet turns it into runs and spaces."""
    check_runs(text, (letters.replace(b" ", b"") for _, letters in bare.pieces(text, start)))


def check_places(text: str, start: int, bare: Bare, bounds_of: Callable[[str], Box]) -> None:
    """For cells that are placed by coordinates. `bounds_of` gives the box around some or all of those in a piece."""
    if len(text) < _HUGE:
        return
    bounds, reaches_far = NOWHERE, False
    for is_thorough in False, True:  # the first piece and the far ones nearly always settle it
        for piece, letters in bare.pieces(text, start):
            reaches_far |= (is_far := _has_ten_digits(letters))
            if is_far or is_thorough or not bounds.area:
                bounds = bounds.joined(bounds_of(piece))
                check_span(bounds.width, bounds.height)
        if not reaches_far:
            return


def _has_ten_digits(letters: bytes) -> bool:
    """In a row. Shorter numbers cannot be 2^31 apart."""
    is_run = np.frombuffer(letters, np.uint8) - np.uint8(ZERO) < 10
    for more in 1, 2, 4, 2:
        is_run = is_run[more:] & is_run[:-more]
    return bool(is_run.any())
