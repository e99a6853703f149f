"""The one way in for every pattern, whatever its format and whatever surrounds it.

A file is first unpacked, and read as a picture or decoded to text (`binary/`). Then, for a text:

1. What mail, web pages and the like did to the text is undone (`pasted/`).
2. Each format looks, outside comments, for its *sign*: the header or first cells by which it is recognised. The sign
   with the strongest `_Evidence` wins, and of equals the first.
3. Whatever stands before that sign on every line, such as `// `, is a *margin*, and is replaced by spaces.
4. The format reads from its sign until its cells end. If it finds none there, the next sign is tried.
5. A home-made pattern has no sign, so it is tried last (`homemade/`).

To read another format, write a module with `find` and `read`, and give it a row in `_FORMATS`.
"""

import re
from collections.abc import Callable, Iterator
from enum import Enum, auto
from itertools import islice
from typing import NamedTuple

from pylife.errors import LifeError
from pylife.formats import apgcode, homemade, life105, life106, link, macrocell, plaintext, rle, urls
from pylife.formats.binary import kinds
from pylife.formats.binary.decoding import text_of
from pylife.formats.decompression import gunzipped
from pylife.formats.pasted.margins import without_margin
from pylife.formats.pasted.one_line import with_lines_restored
from pylife.formats.pasted.wrappings import without_wrappings
from pylife.formats.pattern import Pattern, check_text_size
from pylife.formats.rle import headerless
from pylife.formats.scanning import CHUNK, chunk_spans
from pylife.formats.urls import FindNamed


class _Evidence(Enum):
    """What kind of sign a format has, the strongest first."""

    HEADER = auto()  # it names its format
    HEADER_IN_COMMENT = auto()  # a header that ended up on a comment's line, because line breaks were lost
    BARE_CELLS = auto()  # cells with no header
    CODE = auto()  # a single word, which may only be mentioned in passing


class _Format(NamedTuple):
    evidence: _Evidence
    find: Callable[[str], int | None]  # where its first sign is in a chunk of the text
    read: Callable[[str, int], Pattern | None]  # given the whole text and that place; None if no pattern starts there
    sees_comments: bool = False


_FORMATS = (
    _Format(_Evidence.HEADER, rle.find, rle.read),
    _Format(_Evidence.HEADER, macrocell.find, macrocell.read),
    _Format(_Evidence.HEADER, life105.find, life105.read),
    _Format(_Evidence.HEADER, life106.find, life106.read),
    _Format(_Evidence.HEADER, link.find, link.read),
    _Format(_Evidence.HEADER, urls.find_cells, urls.read_cells),
    _Format(_Evidence.HEADER_IN_COMMENT, rle.find_in_comment, rle.read, sees_comments=True),
    _Format(_Evidence.BARE_CELLS, headerless.find, rle.read_bare),
    _Format(_Evidence.BARE_CELLS, plaintext.find, plaintext.read),
    _Format(_Evidence.CODE, apgcode.find, apgcode.read),
)

# A line that starts with # or !, perhaps behind a margin. A format's sign that starts so must be excepted here.
_COMMENT = re.compile(r"(?m)^([^\w\n#!]{0,20}+(?:#(?![Ll]ife 1|P\b)|!))(.*)")
_MOST_SIGNS_TRIED = 20  # each may cost a pass over the text


def read_bytes(data: bytes, find_named: FindNamed | None = None) -> Pattern:
    check_text_size(len(data))
    if kinds.ZIP.match(data):
        from pylife.formats.binary import archive  # only now, as zipfile would slow every start

        return archive.read(data, lambda file: _read_file(file, find_named))
    return _read_file(data, find_named)


def _read_file(data: bytes, find_named: FindNamed | None) -> Pattern:
    if kinds.GZIP.match(data):
        data = gunzipped(data)
    if picture := kinds.PICTURE.match(data):
        from pylife.formats.binary import image  # likewise Pillow

        return image.read(data, str(picture.lastgroup))
    kinds.check_is_readable(data)
    return read_text(text_of(data), find_named)


def read_text(text: str, find_named: FindNamed | None = None) -> Pattern:
    """`find_named` gives the pattern for a link that holds only a name."""
    check_text_size(len(text))
    text = with_lines_restored(without_wrappings(text))
    if not text or text.isspace():
        raise LifeError("The text is empty: there is no pattern in it.")
    if text.lstrip().startswith("#MCell"):  # its cells look like RLE, but nearly all its rules have more states
        raise LifeError("pylife does not read MCell files. Golly can save them as RLE.")
    is_binary = "\0" in _COMMENT.sub("", text[:CHUNK]).rstrip("\0\n")
    for start, found in islice(_signs(text), _MOST_SIGNS_TRIED):
        if is_binary and found.evidence is not _Evidence.HEADER:
            break  # by chance, some of its bytes could spell cells
        if found.evidence is _Evidence.BARE_CELLS and homemade.has_row_at(text, start):
            break  # such as OOO, in a picture of O and -
        if pattern := found.read(without_margin(text, start), start):
            return pattern
    if is_binary:
        raise LifeError("No pattern found: this is not plain text. If it is text, save it as UTF-8.")
    if pattern := homemade.read(text) or urls.read_named(text[:CHUNK], find_named):
        return pattern
    raise LifeError("No pattern found in the text. A glider in RLE looks like bo$2bo$3o!")


def _signs(text: str) -> Iterator[tuple[int, _Format]]:
    """Where a pattern may start, and in which format, the likeliest first."""
    for start, chunk, uncommented in _chunks(text):
        for evidence in _Evidence:
            yield from _signs_of({evidence}, chunk, uncommented, start)
    # Last, look inside the comments: a # may only be a Markdown heading, a hashtag or a program's comment sign.
    yield from _signs_of({_Evidence.HEADER, _Evidence.BARE_CELLS}, text[:CHUNK], text[:CHUNK], 0)


def _signs_of(wanted: set[_Evidence], chunk: str, uncommented: str, start: int) -> list[tuple[int, _Format]]:
    formats = (each for each in _FORMATS if each.evidence in wanted)
    places = ((each.find(chunk if each.sees_comments else uncommented), each) for each in formats)
    signs = [(start + place, each) for place, each in places if place is not None]
    return sorted(signs, key=lambda sign: sign[0])


def _chunks(text: str) -> Iterator[tuple[int, str, str]]:
    """Each chunk's start, its text, and its text with spaces for the words of its comments."""
    open_comment = ""  # "#" while a very long comment continues from the chunk before
    for start, end in chunk_spans(text):
        chunk = text[start:end]
        marked = open_comment + chunk
        if "#" in marked or "!" in marked:
            uncommented = _COMMENT.sub(lambda comment: comment[1] + " " * len(comment[2]), marked)
            yield start, chunk, uncommented[len(open_comment) :]
            open_comment = "#" if _COMMENT.match(marked, marked.rfind("\n") + 1) else ""
        else:
            yield start, chunk, chunk
