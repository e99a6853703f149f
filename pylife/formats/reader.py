"""The one way in for every pattern text, whatever its format and whatever surrounds it.

The text is unwrapped. Then each format looks for its own sign, outside comments, and the best sign wins: one that
declares a format before cells that stand bare, those before a mere code, and otherwise the first. What stands before
that sign on each line is a margin, and is blanked. The format reads on from there until its cells end.
"""

import re
from collections.abc import Callable, Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from pylife.errors import LifeError
from pylife.formats import apgcode, life105, life106, link, macrocell, plaintext, rle, urls
from pylife.formats.decompression import GZIP_MARK, gunzipped
from pylife.formats.pasted.margins import without_margin
from pylife.formats.pasted.one_line import with_lines_restored
from pylife.formats.pasted.wrappings import without_wrappings
from pylife.formats.pattern import Pattern, check_text_size
from pylife.formats.rle import headerless
from pylife.formats.scanning import CHUNK, chunk_spans
from pylife.formats.urls import FindNamed


class _Format(NamedTuple):
    find: Callable[[str], int | None]  # where its sign is in a chunk of the text
    read: Callable[[str, int], Pattern | None]  # None if the sign proves to be an accident


_DECLARED = (
    _Format(rle.find, rle.read),
    _Format(macrocell.find, macrocell.read),
    _Format(life105.find, life105.read),
    _Format(life106.find, life106.read),
    _Format(link.find, link.read),
    _Format(urls.find_cells, urls.read_cells),
)
_RUN_ON = (_Format(rle.find_in_comment, rle.read),)
_BARE = (_Format(headerless.find, rle.read_bare), _Format(plaintext.find, plaintext.read))
_CODES = (_Format(apgcode.find, apgcode.read),)

_COMMENT = re.compile(r"(?m)^([^\w\n#!]{0,20}+(?:#(?![Ll]ife 1|P\b)|!))(.*)")
_MOST_ACCIDENTS = 20  # each may cost a pass over the text


def read_bytes(data: bytes, find_named: FindNamed | None = None) -> Pattern:
    check_text_size(len(data))
    if data.startswith(GZIP_MARK):
        data = gunzipped(data)
    return read_text(data.decode("utf-8-sig", errors="replace"), find_named)


def read_text(text: str, find_named: FindNamed | None = None) -> Pattern:
    """`find_named` gives the pattern for a link that holds only a name."""
    check_text_size(len(text))
    text = with_lines_restored(without_wrappings(text))
    if not text or text.isspace():
        raise LifeError("The text is empty: there is no pattern in it.")
    if text.lstrip().startswith("#MCell"):  # its cells look like RLE, but nearly all its rules have more states
        raise LifeError("pylife does not read MCell files. Golly can save them as RLE.")
    for start, found in islice(_signs(text), _MOST_ACCIDENTS):
        if pattern := found.read(without_margin(text, start), start):
            return pattern
    if "\0" in text[:CHUNK]:
        raise LifeError("No pattern found: this is not plain text. Unzip it, or save it as UTF-8.")
    if pattern := urls.read_named(text[:CHUNK], find_named):
        return pattern
    raise LifeError("No pattern found in the text. A glider in RLE looks like bo$2bo$3o!")


def _signs(text: str) -> Iterator[tuple[int, _Format]]:
    """Where a pattern may start, and in which format, the likeliest first."""
    for start, chunk, uncommented in _chunks(text):
        yield from _signs_of(_DECLARED, uncommented, start)
        yield from _signs_of(_RUN_ON, chunk, start)
        yield from _signs_of(_BARE, uncommented, start)
        yield from _signs_of(_CODES, uncommented, start)
    # With no pattern outside the comments, they may be a heading, a hashtag or a program's comments around one.
    yield from _signs_of(_DECLARED + _BARE, text[:CHUNK], 0)


def _signs_of(formats: Sequence[_Format], chunk: str, start: int) -> list[tuple[int, _Format]]:
    signs = [(start + place, each) for each in formats if (place := each.find(chunk)) is not None]
    return sorted(signs, key=lambda sign: sign[0])


def _chunks(text: str) -> Iterator[tuple[int, str, str]]:
    """Each chunk's start, its text, and its text with only the first marks of its comments left."""
    open_comment = ""  # a mark for a comment so long that it runs on from the chunk before
    for start, end in chunk_spans(text):
        chunk = text[start:end]
        marked = open_comment + chunk
        if "#" in marked or "!" in marked:
            uncommented = _COMMENT.sub(lambda comment: comment[1] + " " * len(comment[2]), marked)
            yield start, chunk, uncommented[len(open_comment) :]
            open_comment = "#" if _COMMENT.match(marked, marked.rfind("\n") + 1) else ""
        else:
            yield start, chunk, chunk
