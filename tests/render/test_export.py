"""pylife's own pictures, which reopen as their boards."""

import io

import pytest
from PIL import Image

import pylife
from pylife.cli.main import main
from pylife.engine.cells import Cells
from pylife.engine.geometry import INFINITE
from pylife.engine.grid import never
from pylife.engine.world import World
from pylife.errors import LifeError
from pylife.formats.reader import read_bytes
from pylife.render import export
from pylife.render.pictures import View
from tests.support import oracle

A_PIXEL_EACH = export.PictureStyle(View.PLAIN, cell=1)


@pytest.mark.parametrize(("ending", "generation"), [("png", 7), ("gif", 0)])
@pytest.mark.parametrize("source", ["glider", "pulsar", "block"])
@pytest.mark.parametrize("board", ["30x20", "infinite"])
def test_a_picture_reopens_as_the_board_that_was_asked_for(tmp_path, ending, generation, source, board):
    path, rule = tmp_path / f"a.{ending}", "B3/S238"
    assert main(["render", source, "--board", board, "--rule", rule, "--generations", "7", "--output", str(path)]) == 0
    expected = pylife.load(source, board=board, rule=rule).advance(generation).to_rle(exact=True)
    assert "#N " in expected
    assert pylife.load(path).to_rle(exact=True) == expected


def test_the_link_is_read_from_a_picture_past_the_limit_on_pixels():
    data = export.png(World.of(Cells.of([(0, 0), (6000, 6000)]), INFINITE), A_PIXEL_EACH)
    assert set(read_bytes(data).cells) == {(0, 0), (6000, 6000)}


@pytest.mark.parametrize("limit", ["_LONGEST_LINK", "_MOST_LINKED_CELLS"])
def test_a_board_too_large_for_a_link_still_gives_its_picture(monkeypatch, limit):
    monkeypatch.setattr(export, limit, 4)
    cells = oracle.GLIDER | {(9, 9)}
    world = World.of(Cells.of(cells), INFINITE)
    for data in export.png(world, A_PIXEL_EACH), export.gif(world, A_PIXEL_EACH, never, 1):
        assert b"pylife://" not in data
        assert set(read_bytes(data).cells) == cells


def test_a_board_that_no_link_can_hold_still_gives_its_picture():
    world = World.of(Cells.of([(0, 0)]), INFINITE).edited(Cells.of([(2**300, 0)]), alive=True)
    assert Image.open(io.BytesIO(export.png(world, export.PictureStyle(View.PLAIN)))).width > 1


def test_a_long_film_of_a_still_life_stays_within_a_gifs_longest_delay(tmp_path):
    path = tmp_path / "b.gif"
    assert main(["render", "block", "--board", "8x8", "--generations", "3000", "--output", str(path)]) == 0
    assert pylife.load(path).population == 4


def test_one_frame_too_wide_for_a_gif_is_refused():
    with pytest.raises(LifeError, match="70,001 × 1 pixels"):
        export.gif(World.of(Cells.of([(0, 0), (70_000, 0)]), INFINITE), A_PIXEL_EACH, never, 1)
