"""Where an RLE's cells end in a text, and what their letters mean."""

import re
import string
from collections.abc import Iterator
from typing import NamedTuple

from pylife.engine.cells import Cells
from pylife.formats import rule_field
from pylife.formats.pattern import broken, stray
from pylife.formats.rle import headerless, runs
from pylife.formats.scanning import CHUNK, CLOSER, STRAY, alphabet, blanked, chunk_spans, line_end, line_start

_STATES = string.ascii_uppercase[:24]
# LifeViewer's [[ scripts ]] are comments too. This starts with \n because that is far quicker to search for than ^.
_COMMENT_LINE = re.compile(r"\n[ \t]*+(?:#|\[\[).*")
# States past 24 have a prefix, p to y, that adds a multiple of 24. Odd states stay odd (alive), so it is ignored.
_PREFIX = re.compile(r"[p-y](?=\s*+[A-X])|[p-w](?=\s*+\Z)")
_SIGNS = f"{string.whitespace}$"
_TWO_STATE = alphabet(_SIGNS + "b.oAxy", _SIGNS + "bboooo")
_CAPITALS = alphabet(_SIGNS + "BO", _SIGNS + "bo")
_MULTI_STATE = alphabet(_SIGNS + "b.oxy" + _STATES, _SIGNS + "bbooo" + "ob" * 12)


class Body(NamedTuple):
    cells: Cells
    end: int
    notices: tuple[str, ...]


def read_body(text: str, start: int, has_marks: bool, expects_cells: bool) -> Body:
    """`has_marks` allows the states of History and Super rules. `expects_cells` refuses a text that ends with none."""
    is_in_capitals = re.match(r"[0-9B$\s]*+O", text[start : start + CHUNK])
    table = _MULTI_STATE if has_marks else _CAPITALS if is_in_capitals else _TWO_STATE
    letters, end = _letters(text, start, len(text), table)
    notices: tuple[str, ...] = ()
    if text.startswith("!", end):
        letters = letters.rstrip(string.digits.encode())  # some programs write "2!" for two last empty rows
    else:
        letters, end = _letters(text, start, _end_without_mark(text, start, end), table)
        if letters[-1:].isdigit():
            raise broken(text, end, "it stops in the middle of a count, so it has been cut short")
        if expects_cells and not letters:
            raise broken(text, end, "no cells follow the header")
        notices += ("The pattern has no final “!”, so it may have been cut short.",)
    if has_marks and any(re.search("F(?<![p-y]F)", chunk) for _, chunk in _uncommented_chunks(text, start, end)):
        notices += (rule_field.BOUNDARY_CELLS,)
    return Body(runs.decode(letters), end, notices)


def _letters(text: str, start: int, end: int, table: bytes) -> tuple[bytearray, int]:
    """The cells, spelled in two states with no spaces or comments, and the place in the text where they stop."""
    body = bytearray()
    for first, chunk in _uncommented_chunks(text, start, end):
        has_prefixes = table is _MULTI_STATE and any(letter in chunk for letter in "pqrstuvwxy")
        symbols = (_PREFIX.sub(" ", chunk) if has_prefixes else chunk).encode("ascii", "replace")
        letters = symbols.translate(table, string.whitespace.encode())
        length = len(chunk)
        if STRAY in letters:
            letters = letters.partition(STRAY)[0]
            length = symbols.translate(table).index(STRAY)
        if "." in chunk and "b" in chunk[:length] and (dots := chunk.find("...", 0, length - 1)) >= 0:
            raise broken(text, first + dots, "“...” stands where some of its cells were left out")
        body += letters
        if length < len(chunk):
            return body, first + length
    return body, max(start, end)


def _uncommented_chunks(text: str, start: int, end: int) -> Iterator[tuple[int, str]]:
    for first, last in chunk_spans(text, start, end):
        chunk = text[first:last]
        yield first, _COMMENT_LINE.sub(blanked, "\n" + chunk)[1:] if "#" in chunk or "[" in chunk else chunk


def _end_without_mark(text: str, start: int, stop: int) -> int:
    """Where cells with no final `!` end, given the first character that is not one of theirs.

    They end there if it is a closer, or before its line if that is words. If it is a damaged line, it is refused.
    """
    if stop == len(text):
        return stop
    start_of_line = max(start, line_start(text, stop))
    line = text[start_of_line : line_end(text, stop)][-CHUNK:].strip()
    rest = text[stop : stop + CHUNK]
    if re.match(rf"{CLOSER}(?![0-9bo$]*+[$!])", rest) and headerless.find(rest) is None:
        return stop
    more_cells = headerless.find(rest) is not None or re.search(r"(?m)^[ \t]*+[0-9bo$]++!", rest)
    is_first_line = not text[start:start_of_line].strip()
    is_mostly_cells = 2 * len(re.findall("[0-9bo$]", line)) >= len(line.strip("! "))
    is_damaged_line = is_mostly_cells and re.search(r"[$!]|[0-9][bo]|[bo][0-9]", line)
    if is_first_line or is_damaged_line or more_cells or re.search(r"[0-9.A-X]\$[0-9.A-X]|[0-9][A-X]!", line):
        hint = "; only History and Super rules have more states" if text[stop] in _STATES else ""
        raise stray(text, stop, hint)
    return start_of_line
