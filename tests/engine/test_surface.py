import pytest
from hypothesis import given
from hypothesis import strategies as st

from pylife.engine.cells import Cells
from pylife.engine.geometry import INFINITE, Board, Box
from pylife.engine.surface import Surface
from pylife.engine.world import World
from tests.support import oracle
from tests.support.strategies import rule_of, soups

SIZE = 10, 6


@given(soups(), st.sampled_from(oracle.SQUARE))
def test_a_step_sees_past_each_edge_what_the_surface_says_is_there(soup, offset):
    (board, cells), (dx, dy) = soup, offset
    copies_a_neighbour = rule_of([oracle.table_where(lambda live: offset in live)])
    places = [(x, y) for x in range(board.box.left, board.box.right) for y in range(board.box.top, board.box.bottom)]
    later = World.of(Cells.of(cells), board, copies_a_neighbour).leapt(1)
    assert set(later.grid.cells()) == {(x, y) for x, y in places if board.wrapped(x + dx, y + dy) in cells}


@pytest.mark.parametrize(("surface", "wrapped"), [(Surface.FLAT, (-1, 7)), (Surface.TORUS, (9, 1))])
def test_places_near_the_edges(surface, wrapped):
    assert surface.wrapped(-1, 7, SIZE) == wrapped


def test_only_a_dead_edge_cuts_cells_off():
    flat, torus = Board(SIZE), Board(SIZE, Surface.TORUS)
    assert not flat.cuts_off(flat.box)
    for box in Box(-6, 0, 2, 1), Box(4, 0, 2, 1), Box(0, -4, 1, 2), Box(0, 2, 1, 2):
        assert [board.cuts_off(box) for board in (flat, torus, INFINITE)] == [True, False, False]
