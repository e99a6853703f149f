"""How an RLE file is laid out, and where its cells stand."""

import pytest
from hypothesis import given

from pylife.engine.cells import Cells
from pylife.formats.pattern import Pattern
from pylife.formats.reader import read_text
from pylife.formats.writer import WRITERS
from tests.support import oracle, strategies


@given(strategies.points)
def test_rle_lines_are_short_and_never_split_a_count(points):
    lines = WRITERS["rle"](Pattern(Cells.of(points))).splitlines()[1:]
    assert all(len(line) <= 70 and not line[-1].isdigit() for line in lines)


@pytest.mark.parametrize(
    ("header", "corner"), [("x = 3, y = 3", (-1, -1)), ("x = 0, y = 0", (-5, -4)), ("x = 11, y = 3", (-5, -4))]
)
def test_rle_stands_on_its_board_as_in_golly(header, corner):
    pattern = read_text(f"{header}, rule = B3/S23:P10,8\nbo$2bo$3o!")
    assert set(pattern.cells) == oracle.moved(oracle.GLIDER, *corner)
