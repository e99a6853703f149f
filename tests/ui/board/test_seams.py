import pytest

from pylife.engine.geometry import ENDLESS, Board, Box
from pylife.engine.surface import Join, Surface
from pylife.ui.board.seams import seam_arrows

SURFACES = [
    *(Surface(join) for join in Join if join is not Join.NONE),
    Surface(Join.TORUS, (3, 0)),
    Surface(Join.TORUS, (0, -7)),
    Surface(Join.KLEIN_TOP, (1, 0)),
    Surface(Join.KLEIN_SIDES, (0, 1)),
]


def cell_by(arrow, along, outwards):
    parts = zip(arrow.place, arrow.way, arrow.outwards, strict=True)
    return tuple(int((place + way * along + out * outwards) // 1) for place, way, out in parts)


@pytest.mark.parametrize("surface", SURFACES, ids=str)
def test_what_leaves_by_an_arrow_comes_in_by_a_like_one(surface):
    board = Board((24, 24), surface)
    arrows = list(seam_arrows(board, board.box, zoom=20))
    assert len(arrows) == 8
    for arrow in arrows:
        tail_and_head = [board.wrapped(*cell_by(arrow, along, 0.5)) for along in (-0.5, 0.5)]
        [other] = [each for each in arrows if [cell_by(each, along, -0.5) for along in (-0.5, 0.5)] == tail_and_head]
        assert (other.pair, other != arrow) == (arrow.pair, True)


def test_a_tube_has_a_few_arrows_on_its_two_edges_and_a_strip_none():
    seen = Box(10**9, -20, 100, 40)
    arrows = list(seam_arrows(Board((ENDLESS, 20), Surface.TORUS), seen, zoom=10))
    assert {arrow.place[1] for arrow in arrows} == {-10, 10}
    assert 4 <= len(arrows) <= 10
    assert not list(seam_arrows(Board((ENDLESS, 20)), seen, zoom=10))
