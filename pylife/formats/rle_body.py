"""Where an RLE's cells end in a text, and what their letters mean."""

import re
import string
from collections.abc import Iterator
from typing import NamedTuple

from pylife.engine.cells import Cells
from pylife.formats import bare_rle, rule_field, runs
from pylife.formats.pattern import broken, stray
from pylife.formats.scanning import CLOSER, PIECE, blanked, line_end, line_start, pieces, reach

_STATES = string.ascii_uppercase[:24]
_TWO_STATE = re.compile(r"[0-9bo$.Axy \t\n\f\v]*+")
_CAPITALS = re.compile(r"[0-9BO$ \t\n\f\v]*+")
_MULTI_STATE = re.compile(r"(?:[0-9bo$.A-Xxy \t\n\f\v]++|[p-w](?=\s*+(?:[A-X]|\Z)))*+")
_TO_TWO_STATES = bytes.maketrans(f".xy{_STATES}".encode(), b"boo" + b"ob" * 12)
_COMMENT_LINE = re.compile(r"(?m)^[ \t]*+#.*")


class Body(NamedTuple):
    cells: Cells
    end: int
    notices: tuple[str, ...]


def read(text: str, start: int, has_marks: bool, expects_cells: bool) -> Body:
    alphabet = _MULTI_STATE if has_marks else _two_state_alphabet(text, start)
    letters, end = _letters(text, start, alphabet)
    notices: tuple[str, ...] = ()
    if text.startswith("!", end):
        letters = letters.rstrip(string.digits.encode())  # some programs write "2!" for two last empty rows
    else:
        letters, end = _letters(text, start, alphabet, _end_without_mark(text, start, end))
        if letters[-1:].isdigit():
            raise broken(text, end, "it stops in the middle of a count, so it has been cut short")
        if expects_cells and not letters:
            raise broken(text, end, "no cells follow the header")
        notices += ("The pattern has no final “!”, so it may have been cut short.",)
    if b"." in letters and b"b" in letters and b"..." in letters:
        raise broken(text, max(start, text.find("...", start)), "“...” stands where some of its cells were left out")
    if has_marks:
        if re.search(rb"F(?<![p-y]F)", letters):
            notices += (rule_field.BOUNDARY_CELLS,)
        letters = re.sub(rb"[p-w]|[xy](?=[A-X])", b"", letters)  # a prefix adds 24, which keeps odd states odd
    letters = letters.lower() if alphabet is _CAPITALS else letters.translate(_TO_TWO_STATES)
    return Body(runs.decode(letters), end, notices)


def _two_state_alphabet(text: str, start: int) -> re.Pattern[str]:
    sample = text[start : start + 1000]
    is_in_capitals = "O" in sample[: reach(_CAPITALS, sample)] and reach(_CAPITALS, sample) > reach(_TWO_STATE, sample)
    return _CAPITALS if is_in_capitals else _TWO_STATE


def _letters(text: str, start: int, alphabet: re.Pattern[str], end: int | None = None) -> tuple[bytes, int]:
    """The letters as far as they go, without spaces and comments, and where they stop."""
    parts, stop = [], start
    for first, piece in _uncommented_pieces(text, start, end):
        length = reach(alphabet, piece)
        parts.append(piece[:length].encode().translate(None, string.whitespace.encode()))
        stop = first + length
        if length < len(piece):
            break
    return b"".join(parts), stop


def _uncommented_pieces(text: str, start: int, end: int | None) -> Iterator[tuple[int, str]]:
    for first, last in pieces(text, start, end):
        piece = text[first:last]
        yield first, _COMMENT_LINE.sub(blanked, piece) if "#" in piece else piece


def _end_without_mark(text: str, start: int, stop: int) -> int:
    """Where the cells end when something other than `!` stops them: before that line, if the rest is not cells."""
    if stop == len(text):
        return stop
    start_of_line = max(start, line_start(text, stop))
    line = text[start_of_line : line_end(text, stop)][-PIECE:].strip()
    rest = text[stop : stop + PIECE]
    if re.match(rf"{CLOSER}(?![0-9bo$]*+[$!])", rest) and bare_rle.find(rest) is None:
        return stop
    more_cells = bare_rle.find(rest) is not None or re.search(r"(?m)^[ \t]*+[0-9bo$]++!", rest)
    is_first_line = not text[start:start_of_line].strip()
    is_mostly_cells = 2 * len(re.findall("[0-9bo$]", line)) >= len(line.strip("! "))
    is_damaged_line = is_mostly_cells and re.search(r"[$!]|[0-9][bo]|[bo][0-9]", line)
    if is_first_line or is_damaged_line or more_cells or re.search(r"[0-9.A-X]\$[0-9.A-X]|[0-9][A-X]!", line):
        raise stray(text, stop, "; only History and Super rules have more states" * (text[stop] in _STATES))
    return start_of_line
