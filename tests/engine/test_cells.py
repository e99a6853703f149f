import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from pylife.engine.cells import Cells
from pylife.engine.geometry import Box
from tests.support import oracle
from tests.support.strategies import points

boxes = st.builds(Box, st.integers(-80, 80), st.integers(-8, 8), st.integers(0, 140), st.integers(0, 12))


@given(points, st.sampled_from([0, -3, 2**70]))
def test_cells_are_the_set_they_were_made_from(members, offset):
    cells, members = Cells.of(members).moved(offset, -offset), oracle.moved(members, offset, -offset)
    assert set(cells) == members
    assert cells.population == len(members)
    if members:
        xs, ys = zip(*members, strict=True)
        assert cells.bounds == Box.between(min(xs), min(ys), max(xs) + 1, max(ys) + 1)


@given(points, boxes)
def test_a_box_cuts_out_the_cells_inside_it(members, box):
    inside = {(x, y) for x, y in members if box.left <= x < box.right and box.top <= y < box.bottom}
    assert set(Cells.of(members).inside(box)) == inside
    ys, xs = np.nonzero(Cells.of(members).to_array(box))
    assert oracle.moved(set(zip(xs.tolist(), ys.tolist(), strict=True)), box.left, box.top) == inside


@given(points, points)
def test_union_and_equality_are_those_of_sets(first, second):
    assert Cells.union([Cells.of(first), Cells.of(second)]) == Cells.of(first | second)
    assert (Cells.of(first) == Cells.of(second)) == (first == second)
