"""Life 1.05: blocks of `.` and `*` rows, each placed by a `#P x y` line."""

import re
from collections.abc import Iterator
from functools import reduce

from pylife.engine.cells import Cells, Point, check_population, check_span
from pylife.engine.geometry import NOWHERE, Box
from pylife.formats import comments, rule_field, survey
from pylife.formats.pattern import Pattern, broken, stray
from pylife.formats.rle import runs
from pylife.formats.scanning import CHUNK, Line, alphabet, chunks_of_lines, lines_from, place_of, reach

# Older files have the blocks without the first line.
_SIGN = re.compile(r"(?m)#(?:(?i:Life 1\.05)[ \t]*+$|P(?:[ \t]++-?[0-9]++){0,2}[ \t]*+\n[ \t]*+[.*]++[ \t]*+$)")
_BLOCK = re.compile(r"#P(?:\s*+([-+]?[0-9]{1,99})\s++([-+]?[0-9]{1,99}))?")
_ROW = re.compile(r"[ \t]*+(?:[0-9]*+[.*Oo])*+")
_MORE_ROWS = re.compile(r"(?m)^[ \t]*+(?:#P|\.*+\*[.*]*+[ \t]*+$)")
_LINES = re.compile(rf"(?:(?:[ \t]*+#.*+|{_ROW.pattern}[ \t]*+)(?:\n|\Z))*+")
_FIRST_CELL = re.compile(r"#P(?<![^\n]#P) ++(-?[0-9]{1,99}) ++(-?[0-9]{1,99})\n((?:\.++\n)*+)(\.*+)[*Oo]")
_COMMENT = re.compile(r"#(?<![^\n \t]#).*")  # a "#" straight after a cell is a fault
_TO_RUNS = alphabet(".*Oo\n \t", "booo$  ")


def find(text: str) -> int | None:
    return place_of(_SIGN, text)


def read(text: str, start: int) -> Pattern | None:
    if survey.is_due(text):
        _survey(text, start)
    blocks: list[tuple[Point, bytearray]] = [((0, 0), bytearray())]
    end = start
    for line in lines_from(text, start):
        content = line.content
        if re.match(r"#P(?![a-z])", content):
            blocks.append((_corner(text, line), bytearray()))
        elif _ROW.fullmatch(content):
            blocks[-1][1].extend(content.encode().translate(_TO_RUNS) + b"$" * bool(content))
        elif re.match(r"x ?=", content):
            return None  # RLE under an old file's comments
        elif not content.startswith("#"):
            is_nearly_a_row = re.match(r"\S?[.*]", content) and not re.search(r"[A-Za-z]{3}|^\*/", content)
            if is_nearly_a_row or _MORE_ROWS.search(text, line.end, line.end + CHUNK):
                raise stray(text, reach(_ROW, text, line.start))
            break
        end = line.end
    if not any(rows for _, rows in blocks) and end < len(text.rstrip()):
        return None
    notes = comments.read(comments.between(text, 0, end))
    return notes.pattern(_joined(blocks), rule_field.read(notes.rule))


def _corner(text: str, line: Line) -> Point:
    block = _BLOCK.fullmatch(line.text.strip())
    if block is None:
        raise broken(text, line.start, "#P is followed by two whole numbers, x and y")
    return int(block[1] or 0), int(block[2] or 0)


def _joined(blocks: list[tuple[Point, bytearray]]) -> Cells:
    parts, population = [], 0
    for corner, rows in blocks:
        parts.append(runs.decode(bytes(rows)).moved(*corner))
        check_population(population := population + parts[-1].population)
    bounds = reduce(Box.joined, (part.bounds for part in parts), NOWHERE)
    check_span(bounds.width, bounds.height)
    return Cells.union(parts)


def _survey(text: str, start: int) -> None:
    if any(survey.has_ten_digits(chunk.text) for chunk in chunks_of_lines(text, start)):
        survey.check_places(lambda: (lines for lines, _ in _sound_lines(text, start)), _bounds_of_first_cells)
    survey.check_runs(letters.replace(b" ", b"") + b"$" for _, letters in _sound_lines(text, start))


def _sound_lines(text: str, start: int) -> Iterator[tuple[str, bytes]]:
    """Many lines at a time, and the runs that spell them, for as long as they are rows and comments."""
    for _, lines in chunks_of_lines(text, start):
        letters = _spelled(lines)
        if not survey.are_plain_rows(letters) and (length := reach(_LINES, lines)) < len(lines):
            yield lines[:length], _spelled(lines[:length])
            return
        yield lines, letters


def _spelled(lines: str) -> bytes:
    return _COMMENT.sub("", lines).encode("ascii", "replace").translate(_TO_RUNS)


def _bounds_of_first_cells(lines: str) -> Box:
    found = _FIRST_CELL.findall(lines)
    xs = [int(x) + len(dots) for x, _, _, dots in found]
    ys = [int(y) + empty_rows.count("\n") for _, y, empty_rows, _ in found]
    return Box.between(min(xs), min(ys), max(xs) + 1, max(ys) + 1) if found else NOWHERE
