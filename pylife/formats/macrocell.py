"""Golly's macrocell format: a quadtree, one square a line. It is never expanded into cells."""

import re
from collections.abc import Iterator

import numpy as np

from pylife.engine.cells import Cells
from pylife.engine.geometry import INFINITE
from pylife.engine.nodes import PITCH, Nodes, Root, joined_bits, tree_of
from pylife.engine.quadtree import LEAF, TOP_OFFSET, Quadtree
from pylife.errors import LifeError
from pylife.formats import rle, rule_field
from pylife.formats.pattern import Pattern, broken, check_text_size
from pylife.text import quoted

MAX_DEPTH = 256

_PICTURE_LEVEL = 3  # the format's own leaves are 8 × 8
_START = re.compile(r"(?m)^[ \t]*\[M2\].*")
_LINE = re.compile(r"\S.*")
_PICTURE = re.compile(r"(?:[.*]{0,8}\$){0,7}[.*]{0,8}\$?")
_BRANCH = re.compile(r"([0-9]{1,18})" + r"[ \t]+([0-9]{1,18})" * 4)
_ROWS = [f"{bits:08b}"[::-1].replace("0", ".").replace("1", "*").rstrip(".") for bits in range(256)]
_BITS_OF_ROW = {row.ljust(length, "."): bits for bits, row in enumerate(_ROWS) for length in range(9)}


class _BadSquareError(Exception):
    """The cause, for the caller to give a place."""


def read(text: str) -> Pattern | None:
    start = _START.search(text)
    if start is None:
        return None
    comments = re.findall(r"(?m)^[ \t]*#(.*)", text)
    field = rule_field.read(next((comment[1:] for comment in comments if comment.startswith("R")), ""))
    generation = next((int(c[1:]) for c in comments if re.fullmatch(r"G *[0-9]{1,4000}\s*", c)), 0)
    squares = _Squares(field.has_marks)
    for line in _LINE.finditer(text, start.end()):
        try:
            if not line[0].startswith("#"):
                squares.add(line[0].rstrip())
        except _BadSquareError as error:
            raise broken(text, line.start(), str(error)) from None
    about = rle.read_about([comment for comment in comments if not comment.startswith(("R", "G"))])
    return Pattern(squares.tree(), field.rule, field.board or INFINITE, generation, about, field.notices)


class _Squares:
    """The squares so far, by their numbers in the file. One smaller than the engine's leaves is kept as its bits."""

    def __init__(self, has_marks: bool) -> None:
        self.has_marks = has_marks
        self.nodes = Nodes()
        self.values = [0]
        self.levels = [0]

    def add(self, line: str) -> None:
        if branch := _BRANCH.fullmatch(line):
            level, *quarters = map(int, branch.groups())
            value = self._joined(level, quarters)
        elif _PICTURE.fullmatch(line):
            level = _PICTURE_LEVEL
            value = sum(_BITS_OF_ROW[row] << y * PITCH for y, row in enumerate(line.split("$")))
        else:
            raise _BadSquareError(f"{quoted(line)} is neither an 8 × 8 picture nor a level and four quarters")
        self.values.append(value)
        self.levels.append(level)

    def _joined(self, level: int, quarters: list[int]) -> int:
        _check_depth(level)
        if level == 0:
            raise _BadSquareError("a square of level 0 has no quarters")
        nw, ne, sw, se = map(self._life_of, quarters) if level == 1 else (self._part(q, level - 1) for q in quarters)
        if level > LEAF:
            return self.nodes.branch[nw, ne, sw, se]
        bits = joined_bits(nw, ne, sw, se, 1 << level - 1)
        return self.nodes.leaf[bits] if level == LEAF else bits

    def _life_of(self, state: int) -> int:
        if state > 1 and not self.has_marks:
            raise _BadSquareError(f"it has a cell of state {state}; only History and Super rules have more states")
        return state & 1

    def _part(self, number: int, level: int) -> int:
        if number >= len(self.values):
            raise _BadSquareError(f"it uses square {number}, which has not been given yet")
        if number and self.levels[number] != level:
            raise _BadSquareError(f"square {number} is of level {self.levels[number]}, where one of {level} belongs")
        return self.values[number]

    def tree(self) -> Quadtree:
        value, level = self.values[-1], self.levels[-1]
        if level > LEAF:
            return self.nodes.freeze(Root(value, level))
        bits, half = self.nodes.bits[value] if level == LEAF else value, (1 << level) // 2
        cells = Cells.of((place % PITCH, place // PITCH) for place in range(bits.bit_length()) if bits >> place & 1)
        return tree_of(cells.moved(-half, TOP_OFFSET - half))


def _check_depth(level: int) -> None:
    if level > MAX_DEPTH:
        raise LifeError(f"The pattern passes the limit of {MAX_DEPTH} levels for a macrocell.")


def write(pattern: Pattern) -> str:
    tree = pattern.cells if isinstance(pattern.cells, Quadtree) else tree_of(pattern.cells)
    _check_depth(tree.level)
    lines = ["[M2] (pylife)", f"#R {rule_field.write(pattern.rule, pattern.board)}"]
    if pattern.generation:
        lines.append(f"#G {pattern.generation}")
    lines += rle.write_about(pattern.about)
    if tree.population:
        lines += _square_lines(tree)
    text = "\n".join([*lines, ""])
    check_text_size(len(text))
    return text


def _square_lines(tree: Quadtree) -> Iterator[str]:
    """Level by level from the bottom, so that each square comes after its quarters."""
    octets = tree.leaves.astype(np.uint16).view(np.uint8).reshape(-1, 2, 8, 2)  # [leaf, down, row, across]
    corners = np.ascontiguousarray(octets.transpose(0, 1, 3, 2)).view(np.uint64)
    pictures, corners_of_leaves = np.unique(corners, return_inverse=True)
    for picture in pictures[1:].tolist():
        yield "$".join(_ROWS[row] for row in picture.to_bytes(8, "little")).rstrip("$") + "$"
    below, written = 0, len(pictures) - 1  # how many squares came before the level below, and before this one
    for level, quarters in enumerate((corners_of_leaves.reshape(-1, 4), *tree.branches), LEAF):
        for nw, ne, sw, se in np.where(quarters, quarters + below, 0)[1:].tolist():
            yield f"{level} {nw} {ne} {sw} {se}"
        below, written = written, written + len(quarters) - 1
