"""Where an RLE's cells begin and end in a text, and what their letters mean."""

import re
import string
from typing import NamedTuple

from pylife.engine.cells import Cells
from pylife.formats import runs
from pylife.formats.pattern import broken
from pylife.text import quoted

_STATES = string.ascii_uppercase[:24]
_TWO_STATE = re.compile(r"[0-9bo$.Axy\s]*")
_CAPITALS = re.compile(r"[0-9BO$\s]*")
_MULTI_STATE = re.compile(r"(?:[0-9bo$.A-Xxy\s]++|[p-w]\s*+[A-X])*+")
_TO_TWO_STATES = bytes.maketrans(f".xy{_STATES}".encode(), b"boo" + b"ob" * 12)
_COMMENT_LINE = re.compile(r"(?m)^[ \t]*#.*")
# Prose has runs of these letters ("boo"), but not beside counts and row ends.
_LOOKS_LIKE_CELLS = re.compile(r"[boA.][0-9]*\$|\$[0-9]*[bo]|[0-9][bo][0-9bo]|[bo][0-9]+[bo]|[0-9]o!")
_HEADERLESS = re.compile(r"(?<![^\s`'\"(\[\]:>])[0-9bo$.A]++(?=[\s!`'\"\[<)]|$)")
_MOST_REMARKS = 100_000  # characters kept from after the cells


class Body(NamedTuple):
    cells: Cells
    remarks: list[str]
    notices: tuple[str, ...]


def find_headerless(text: str) -> int | None:
    """Where a body with no header begins: at the first word, outside comments, that can be nothing else."""
    first_of_stretch = end_of_last = -1
    for word in _HEADERLESS.finditer(text):
        line_start = text.rfind("\n", max(0, word.start() - 2000), word.start()) + 1
        if text.startswith(("#", "!"), line_start):
            continue
        # A body can be broken anywhere, so its first lines may not look like cells by themselves.
        if end_of_last < 0 or text[end_of_last : word.start()].strip(" \t") != "\n":
            first_of_stretch = word.start()
        end_of_last = word.end() if word.start() == first_of_stretch or text.startswith("\n", word.end()) else -1
        sample = text[word.start() : min(word.end() + 1, word.start() + 10_000)]
        is_whole_text = word.end() - word.start() + 3 > len(text.strip()) and re.fullmatch(r"[0-9]*o!", sample)
        if (
            _LOOKS_LIKE_CELLS.search(sample) and re.search("[oA]", sample) and re.search("[$!\n]", sample)
        ) or is_whole_text:
            return first_of_stretch
    return None


def read(text: str, start: int, has_marks: bool, expects_cells: bool) -> Body:
    if text.find("#", start) >= 0:
        visible = text[:start] + _COMMENT_LINE.sub(lambda comment: " " * len(comment[0]), text[start:])
    else:
        visible = text
    alphabet = _MULTI_STATE if has_marks else max(_TWO_STATE, _CAPITALS, key=lambda a: _reach(a, visible, start))
    end = _reach(alphabet, visible, start)
    notices: tuple[str, ...] = ()
    if not visible.startswith("!", end):
        end = _end_without_mark(visible, start, end)
        notices += ("The pattern has no final “!”, so it may have been cut short.",)
    letters = (
        visible[start:end].encode("ascii", "ignore").translate(None, string.whitespace.encode() + b"\x1c\x1d\x1e\x1f")
    )
    if letters[-1:].isdigit():
        if notices:
            raise broken(text, end, "it stops in the middle of a count, so it has been cut short")
        letters = letters.rstrip(string.digits.encode())  # some programs write "2!" for two last empty rows
    if not letters and notices and expects_cells:
        raise broken(text, end, "no cells follow the header")
    if has_marks and re.search(rb"(?<![p-y])F", letters):
        notices += ("Its boundary cells (state 6) would kill their neighbours in Golly; here they are only dead.",)
    if alphabet is _CAPITALS:
        letters = letters.lower()
    elif has_marks:
        letters = re.sub(rb"[p-y](?=[A-X])", b"", letters)  # a prefix adds 24, which keeps odd states odd
    after = text[end : end + _MOST_REMARKS]
    remarks = [comment.strip()[1:] for comment in _COMMENT_LINE.findall(re.split(r"\n\s*\n|(?m:^#N)", after)[0])]
    return Body(runs.decode(letters.translate(_TO_TWO_STATES)), remarks, notices)


def _reach(alphabet: re.Pattern[str], text: str, start: int) -> int:
    match = alphabet.match(text, start)
    return match.end() if match else start


def _end_without_mark(text: str, start: int, stray: int) -> int:
    """Where the cells end when something other than `!` stops them: before that line, if the rest is not cells."""
    if stray == len(text):
        return stray
    line_start = max(start, text.rfind("\n", 0, stray) + 1)
    if text.startswith(("`", "[/", "</", '"', "'"), stray) and not _LOOKS_LIKE_CELLS.search(text, stray):
        return stray
    rest_of_line = text[line_start : stray + 80].partition("\n")[0]
    is_first_line = not text[start:line_start].strip()
    is_mostly_cells = 2 * len(re.findall("[0-9bo$]", rest_of_line)) >= len(rest_of_line.strip("! "))
    if is_first_line or is_mostly_cells or _LOOKS_LIKE_CELLS.search(text, line_start):
        symbol = text[stray]
        hint = "; only History and Super rules have more states" if symbol in _STATES else ""
        name = quoted(symbol) if symbol.isprintable() else f"the character U+{ord(symbol):04X}"
        raise broken(text, stray, f"{name} does not belong among the cells{hint}")
    return line_start
