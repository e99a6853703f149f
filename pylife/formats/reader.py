"""The one way in for every pattern, whatever its format and whatever surrounds it.

A file is first unpacked, and read as a picture or decoded to text (`binary/`). Then, for a text:

1. What mail, web pages and the like did to the text is undone (`pasted/`), and rule files in it are set apart.
2. Each format looks, outside comments, for its *sign*: the header or first cells by which it is recognised. The sign
   with the strongest `_Evidence` wins, and of equals the first.
3. Whatever stands before that sign on every line, such as `// `, is a *margin*, and is replaced by spaces.
4. The format reads from its sign until its cells end. If it finds none there, the next sign is tried.
5. A home-made pattern has no sign, so it is tried last (`homemade/`).

To read another format, write a module with `find` and `read`, and give it a row in `_FORMATS`.
"""

import re
from collections.abc import Callable, Iterator
from dataclasses import replace
from enum import Enum, auto
from functools import partial
from itertools import islice
from typing import NamedTuple

from pylife.engine.cells import EMPTY
from pylife.errors import LifeError
from pylife.formats import apgcode, homemade, life105, life106, link, macrocell, mcell, plaintext, rle, rule_field, urls
from pylife.formats.binary import kinds
from pylife.formats.binary.decoding import text_of
from pylife.formats.decompression import gunzipped
from pylife.formats.options import PLAIN, Options
from pylife.formats.pasted.margins import without_margin
from pylife.formats.pasted.one_line import with_lines_restored
from pylife.formats.pasted.wrappings import without_wrappings
from pylife.formats.pattern import MARKS_LEFT_OUT, Pattern, TooManyMarksError, check_text_size
from pylife.formats.rle import headerless
from pylife.formats.scanning import CHUNK, chunk_spans
from pylife.rules.families import TreeRule
from pylife.rules.files import parse_rule_file, rule_files_in
from pylife.text import quoted


class _Evidence(Enum):
    """What kind of sign a format has, the strongest first."""

    HEADER = auto()  # it names its format
    HEADER_IN_COMMENT = auto()  # a header that ended up on a comment's line, because line breaks were lost
    BARE_CELLS = auto()  # cells with no header
    CODE = auto()  # a single word, which may only be mentioned in passing


class _Format(NamedTuple):
    evidence: _Evidence
    find: Callable[[str], int | None]  # where its first sign is in a chunk of the text
    read: Callable[[str, int, Options], Pattern | None]  # given the whole text and that place; None if none is there
    sees_comments: bool = False


_FORMATS = (
    _Format(_Evidence.HEADER, rle.find, rle.read),
    _Format(_Evidence.HEADER, macrocell.find, macrocell.read),
    _Format(_Evidence.HEADER, life105.find, life105.read),
    _Format(_Evidence.HEADER, life106.find, life106.read),
    _Format(_Evidence.HEADER, mcell.find, mcell.read),
    _Format(_Evidence.HEADER, link.find, link.read),
    _Format(_Evidence.HEADER, urls.find_cells, urls.read_cells),
    _Format(_Evidence.HEADER_IN_COMMENT, rle.find_in_comment, rle.read, sees_comments=True),
    _Format(_Evidence.BARE_CELLS, headerless.find, rle.read_bare),
    _Format(_Evidence.BARE_CELLS, plaintext.find, plaintext.read),
    _Format(_Evidence.CODE, apgcode.find, apgcode.read),
)

# A line that starts with # or !, perhaps behind a margin. A format's sign that starts so must be excepted here.
_COMMENT = re.compile(r"(?m)^([^\w\n#!]{0,20}+(?:#(?![Ll]ife 1|P\b|MCell)|!))(.*)")
_MOST_SIGNS_TRIED = 20  # each may cost a pass over the text


def read_bytes(data: bytes, options: Options = PLAIN) -> Pattern:
    check_text_size(len(data))
    if kinds.ZIP.match(data):
        from pylife.formats.binary import archive  # only now, as zipfile would slow every start

        return archive.read(data, _read_file, options)
    return _read_file(data, options)


def _read_file(data: bytes, options: Options) -> Pattern:
    if kinds.GZIP.match(data):
        data = gunzipped(data)
    if picture := kinds.PICTURE.match(data):
        from pylife.formats.binary import image  # likewise Pillow

        return image.read(data, str(picture.lastgroup), options)
    kinds.check_is_readable(data)
    return read_text(text_of(data), options)


def read_text(text: str, options: Options = PLAIN) -> Pattern:
    check_text_size(len(text))
    text = with_lines_restored(without_wrappings(text))
    if not text or text.isspace():
        raise LifeError("The text is empty: there is no pattern in it.")
    rule_files, text = rule_files_in(text)
    options = options.looking_first(partial(_pasted_rule, rule_files))
    is_binary = "\0" in _COMMENT.sub("", text[:CHUNK]).rstrip("\0\n")
    for start, found in islice(_signs(text), _MOST_SIGNS_TRIED):
        if is_binary and found.evidence is not _Evidence.HEADER:
            break  # by chance, some of its bytes could spell cells
        if found.evidence is _Evidence.BARE_CELLS and homemade.has_row_at(text, start):
            break  # such as OOO, in a picture of O and -
        if pattern := _read_as(found, without_margin(text, start), start, options):
            return pattern
    if is_binary:
        raise LifeError("No pattern found: this is not plain text. If it is text, save it as UTF-8.")
    if rule_files:
        return _empty_board_under(next(iter(rule_files)), options)
    if pattern := homemade.read(text, options) or urls.read_named(text[:CHUNK], options):
        return pattern
    raise LifeError("No pattern found in the text. A glider in RLE looks like bo$2bo$3o!")


def _read_as(found: _Format, text: str, start: int, options: Options) -> Pattern | None:
    try:
        return found.read(text, start, options)
    except TooManyMarksError:
        pattern = found.read(text, start, replace(options, keeps_marks=False))
    if pattern is None:
        return None
    notices = (notice for notice in pattern.notices if notice != rule_field.BOUNDARY_CELLS)
    return replace(pattern, notices=(*notices, MARKS_LEFT_OUT))


def _pasted_rule(rule_files: dict[str, str], name: str) -> TreeRule | None:
    return next((parse_rule_file(text) for each, text in rule_files.items() if each.lower() == name.lower()), None)


def _empty_board_under(name: str, options: Options) -> Pattern:
    rule = options.parse_rule(name)
    notice = f"That is the rule file of {quoted(name)} with no pattern, so the board is empty."
    unused = "" if isinstance(rule, TreeRule) else " pylife has its own rule of that name, and runs that instead."
    return Pattern(EMPTY, rule, notices=(notice + unused,))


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
