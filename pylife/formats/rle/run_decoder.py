"""Following the runs of an RLE body, and refusing those that pass a limit.

A *token* is a count, which may be left out, and a tag: `b`, `o` or `$`.
"""

import numpy as np

from pylife.engine.arrays import Bytes, Flags, Ints, Pixels
from pylife.engine.cells import MAX_CELLS, MAX_SPAN, check_population, check_span

DEAD_TAG, LIVE_TAG, NEXT_ROW_TAG, ZERO = b"bo$0"
TOO_MANY_DIGITS = 16


def are_digits(symbols: Bytes) -> Flags:
    return symbols - np.uint8(ZERO) < 10


class RunDecoder:
    def __init__(self) -> None:
        self._x = self._y = self._population = 0

    def draw(self, tokens: bytes) -> tuple[Ints, Ints, Ints]:
        """Where each run of live cells starts, where it has ended, and its row."""
        return self._draw(*_counted(tokens))

    def pass_over(self, tokens: bytes) -> None:
        """The same checks several times as fast, from totals alone unless a side may pass its limit."""
        counts, symbols = _counted(tokens)
        dead, rows = _total(counts, symbols, DEAD_TAG), _total(counts, symbols, NEXT_ROW_TAG)
        if self._x + dead + MAX_CELLS > MAX_SPAN or self._y + rows >= MAX_SPAN:
            self._draw(counts, symbols)
            return
        self._population += (alive := _total(counts, symbols, LIVE_TAG))
        check_population(self._population)
        self._y += rows
        if last_row := tokens.rfind(NEXT_ROW_TAG) + 1:
            self._x = sum(_total(counts[last_row:], symbols[last_row:], tag) for tag in (DEAD_TAG, LIVE_TAG))
        else:
            self._x += dead + alive

    def _draw(self, every_count: Pixels, symbols: Bytes) -> tuple[Ints, Ints, Ints]:
        places = np.flatnonzero(~are_digits(symbols))
        counts, tags = every_count.take(places).astype(np.int64), symbols.take(places)
        is_break = tags == NEXT_ROW_TAG
        rows = self._y + np.cumsum(counts * is_break)
        travelled = self._x + np.cumsum(counts * ~is_break)
        ends = travelled - np.maximum.accumulate(travelled * is_break)
        self._x, self._y = int(ends[-1]), int(rows[-1])
        live = np.flatnonzero((tags == LIVE_TAG) & (counts > 0))
        counts, ends, rows = counts[live], ends[live], rows[live]
        if len(live):
            self._population += int(counts.sum())
            check_population(self._population)
            check_span(int(ends.max()), int(rows[-1]) + 1)
        return ends - counts, ends, rows


def _total(counts: Pixels, symbols: Bytes, tag: int) -> int:
    wide_enough = np.uint64 if counts.itemsize > 2 else np.uint32  # for a chunk of text; the narrower is quicker
    return int((counts * (symbols == tag).view(np.uint8)).sum(dtype=wide_enough))


def _counted(tokens: bytes) -> tuple[Pixels, Bytes]:
    """The number before each symbol, or 1 if there is none; and the symbols.

    Digits are joined in twos, fours and eights, for only as long as there are longer numbers.
    """
    symbols = np.frombuffer(b"$" + tokens, np.uint8)
    digits = symbols[:-1] - np.uint8(ZERO)
    is_digit = digits < 10
    counts: Pixels = digits * is_digit.view(np.uint8)
    is_full = is_digit.copy()  # whether the last `width` symbols are all digits
    for width, kind in (1, np.uint8), (2, np.uint16), (4, np.uint32):
        is_longer = is_full[width:] & is_digit[:-width]
        if not is_longer.any():
            break
        counts = counts.astype(kind, copy=False)
        counts[width:] += counts[:-width] * is_longer.view(np.uint8) * kind(10**width)
        is_full[width:] = is_longer & is_full[:-width]
    else:  # a few may be longer still; from TOO_MANY_DIGITS on, the value is not worked out
        higher = np.flatnonzero(is_full[8:] & is_digit[:-8])
        whole = counts[higher].astype(np.int64) * 10**8 + counts[higher + 8]
        counts[higher + 8] = np.where(is_full[higher] | (whole > MAX_SPAN), MAX_SPAN + 1, whole)  # past every limit
    counts += (~is_digit).view(np.uint8)
    return counts, symbols[1:]
