import math
from itertools import product

import pytest

from pylife.engine.geometry import INFINITE, NOWHERE, Board, Box
from pylife.ui.board.camera import Camera
from pylife.ui.toolkit.rect import Rect

VIEW = Rect(0, 0, 900, 600)
SPOTS = list(product(range(0, 901, 75), range(0, 601, 75)))


def hexagonal_camera(box, board=INFINITE):
    camera = Camera()
    camera.is_hexagonal = True
    camera.frame(VIEW, board, box)
    camera.fit(box)
    return camera


def middle_of(camera, cell):
    return camera.rect_of(Box(*cell, 1, 1)).centre


@pytest.mark.parametrize("place", [0, -(2**100)])
def test_a_hexagon_touches_its_six_neighbours(place):
    camera = hexagonal_camera(Box(place - 5, place - 5, 11, 11))
    x, y = middle_of(camera, (place, place))
    ways = [(math.cos(turn * math.pi / 3), math.sin(turn * math.pi / 3)) for turn in range(6)]

    def around(distance):
        spots = [(x + dx * distance * camera.zoom, y + dy * distance * camera.zoom) for dx, dy in ways]
        return [(across - place, down - place) for across, down in map(camera.cell_at, spots)]

    assert around(0.49) == [(0, 0)] * 6
    assert around(0.51) == [(1, 0), (1, 1), (0, 1), (-1, 0), (-1, -1), (0, -1)]


def test_the_hexagon_under_a_finger_stays_there_through_a_zoom_and_a_pan():
    camera = hexagonal_camera(Box(0, 0, 40, 40))
    cell = camera.cell_at((700, 100))
    x, y = middle_of(camera, cell)
    camera.zoom_about((x, y), 3)
    camera.pan(-130, 210)
    assert middle_of(camera, cell) == pytest.approx((x - 130, y + 210))
    assert all(camera.cells_in(VIEW).holds(Box(*camera.cell_at(spot), 1, 1)) for spot in SPOTS)


@pytest.mark.parametrize("size", [(60, 10), (10, 60)])
def test_fit_shows_every_corner_of_a_board_of_hexagons(size):
    board = Board(size)
    camera, box = hexagonal_camera(board.around(NOWHERE), board), board.box
    corners = product((box.left, box.right - 1), (box.top, box.bottom - 1))
    middles = [middle_of(camera, corner) for corner in corners]
    assert all(map(VIEW.contains, middles))
    assert not all(map(VIEW.inset(45, 45).contains, middles))


def test_only_the_leaning_box_itself_can_be_gripped():
    camera, box = hexagonal_camera(Box(0, 0, 30, 30)), Box(10, 5, 4, 20)
    near = {cell for cell in Box(0, 0, 30, 30).points() if camera.is_near(box, middle_of(camera, cell), 0)}
    assert near == set(box.points())
