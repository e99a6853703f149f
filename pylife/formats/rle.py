"""Run-length encoding, with Golly's extensions."""

import re
from dataclasses import replace

from pylife.engine.cells import Cells
from pylife.engine.geometry import INFINITE, Board, Box
from pylife.errors import LifeError
from pylife.formats import rle_body, rule_field
from pylife.formats.pattern import About, Pattern
from pylife.formats.runs import encode

_HEADER = re.compile(
    r"(?i)x\s{0,9}=\s{0,9}(?P<width>-?[0-9]{1,99})[\s,]{1,9}y\s{0,9}=\s{0,9}(?P<height>-?[0-9]{1,99})"
    r"(?:[\s,]{0,9}rule\s{0,9}=\s{0,9}|(?P<no_rule>[ ,]*))"
)
# In a paste that was flattened to one line, the cells follow the rule after a space.
_END_OF_RULE = re.compile(r"(?<![+|*(, ]) +(?=[0-9A-Xp-y ]{0,99}[bo.$!][^/ ]{0,9}(?![0-9a-z-]*/))(?!of )|\n|$")
_COMMENT = re.compile(r"(?m)^[ \t]*#(.*)")
_NUMBER = r"\s*(-?[0-9]{1,4000})"


def read(text: str) -> Pattern | None:
    """The first RLE in the text, or None if there is none."""
    headers = _find_headers(text)
    if not headers:
        start = rle_body.find_headerless(text)
        return None if start is None else _read(text, text[:start], None, start, Box(0, 0, 0, 0))
    header, *others = headers
    start, rule = header.end(), None
    if header["no_rule"] is None:
        end = _END_OF_RULE.search(text, start)
        assert end is not None  # the end of the text always matches
        start, rule = end.start(), text[start : end.start()].rstrip(", \t")
    declared = Box(0, 0, int(header["width"]), int(header["height"]))
    pattern = _read(text, text[: header.start()], rule, start, declared)
    if others:
        return replace(pattern, notices=(*pattern.notices, "The text holds more patterns: this is the first."))
    return pattern


def _find_headers(text: str) -> list[re.Match[str]]:
    """The first two. One inside a comment counts only if cells follow it, as when lines were run together."""
    headers: list[re.Match[str]] = []
    in_comments = []
    position = 0
    while len(headers) < 2 and (equals := text.find("=", position)) >= 0:
        header = _HEADER.search(text, max(position, equals - 10), equals + 300)
        position = header.end() if header else equals + 200
        if header is None:
            continue
        line_start = text.rfind("\n", max(0, header.start() - 10_000), header.start()) + 1
        if not text[line_start : line_start + 200].lstrip().startswith(("#", "!")):
            headers.append(header)
        elif text[line_start] != "!" and re.match(r"[^\n]*[0-9bo][bo$]\S*[o$!]", text[position : position + 300]):
            in_comments.append(header)
    return headers or in_comments[:1]


def _read(text: str, preamble: str, rule: str | None, start: int, declared: Box) -> Pattern:
    comments = [comment.rstrip() for comment in _COMMENT.findall(preamble)]
    rule = rule or next((comment[1:] for comment in comments if comment.startswith("r ")), "")
    field = rule_field.read(rule)
    body = rle_body.read(text, start, field.has_marks, expects_cells=declared.width > 0 < declared.height)
    extended = " ".join(comment for comment in comments if comment.startswith("CXRLE"))
    position, generation = (
        re.search(f"Pos *={_NUMBER} *,{_NUMBER}", extended),
        re.search(f"Gen *={_NUMBER}", extended),
    )
    cells, board = body.cells, field.board
    if position:
        # With no suffix, a position is a place on the infinite plane.
        cells, board = cells.moved(int(position[1]), int(position[2])), board or INFINITE
    elif board:
        cells = _placed_as_golly_does(cells, declared, board)
    if generation and int(generation[1]) < 0:
        raise LifeError("The pattern’s generation is negative.")
    about = read_about([comment for comment in comments if not comment.startswith(("CXRLE", "r "))] + body.remarks)
    notices = field.notices + body.notices
    return Pattern(cells, field.rule, board, int(generation[1]) if generation else 0, about, notices)


def _placed_as_golly_does(cells: Cells, declared: Box, board: Board) -> Cells:
    assert board.box is not None
    if 0 < declared.width <= board.box.width and 0 < declared.height <= board.box.height:
        return cells.moved(-(declared.width // 2), -(declared.height // 2))
    return cells.moved(board.box.left, board.box.top)


def read_about(comments: list[str]) -> About:
    """From the lines that began with `#`, less that mark."""
    name, author, remarks = "", "", []
    for comment in comments:
        tag, rest = comment[:1], comment[1:].strip()
        if tag == "N" and not name:
            name = rest
        elif tag == "O" and not author:
            author = rest
        else:
            remarks.append(rest if tag in "CcDNO" else comment.strip())
    return About.of(name, author, remarks)


def write_about(about: About) -> list[str]:
    credit = [f"#{tag} {text}" for tag, text in (("N", about.name), ("O", about.author)) if text]
    return credit + [f"#C {comment}".rstrip() for comment in about.comments]


def write(pattern: Pattern) -> str:
    """With a board the text is exact. Without, it has only what any other program needs."""
    bounds = pattern.cells.bounds
    lines = write_about(pattern.about)
    # Golly looks for #CXRLE on the first line only.
    if pattern.board:
        lines.insert(0, f"#CXRLE Pos={bounds.left},{bounds.top} Gen={pattern.generation}")
    elif len(pattern.rule.steps) > 1:
        lines.insert(0, f"#CXRLE Gen={pattern.generation}")
    header = f"x = {bounds.width}, y = {bounds.height}, rule = {rule_field.write(pattern.rule, pattern.board)}"
    return "\n".join([*lines, header, encode(pattern.listed_cells()), ""])
