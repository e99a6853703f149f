import subprocess
import sys

import numpy as np
import pytest

import pylife


def test_arrays_go_in_and_out_unchanged():
    cells = np.random.default_rng(0).random((7, 70)) < 0.3
    cells[0] = cells[:, 0] = False
    life = pylife.from_array(cells, wrap=True)
    assert (life.board, life.wrap, life.population) == ("70x7", True, cells.sum())
    assert np.array_equal(life.to_array(), cells)
    assert np.array_equal(pylife.from_rle(life.to_rle(exact=True)).to_array(), cells)


@pytest.mark.parametrize(("board", "corner"), [("small", (14, 22)), ("medium", (31, 48)), ("4x3", (0, 0))])
def test_a_loaded_pattern_is_centred(board, corner):
    assert tuple(np.argwhere(pylife.load("glider", board=board).to_array()).min(axis=0)) == corner


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: pylife.from_array([1, 0]), "two-dimensional"),
        (lambda: pylife.from_array([["o"]]), "numbers"),
        (lambda: pylife.load("random").advance(-1), "negative"),
        (lambda: pylife.load("pulsar", board="12x40"), "too big"),
        (lambda: pylife.load("no-such-thing"), "no file or library pattern"),
    ],
)
def test_bad_input_names_the_cause(call, cause):
    with pytest.raises(pylife.LifeError, match=cause):
        call()


def test_the_api_and_the_headless_commands_never_import_pygame():
    code = "import sys, pylife.cli.main as m; m.main(['run', 'random']); sys.exit('pygame' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], capture_output=True).returncode == 0
