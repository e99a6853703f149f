import random

from hypothesis import strategies as st

from pylife.engine.geometry import Board
from pylife.engine.surface import Surface
from tests.support import oracle

SIDES = st.sampled_from([1, 2, 3, 5, 8])
AROUND_A_WORD = st.sampled_from([1, 2, 6, 62, 63, 64, 65, 127, 128, 129, 191])

points = st.sets(st.tuples(st.integers(-70, 70), st.integers(-6, 6)), max_size=60)
classes = st.sets(st.sampled_from(oracle.CLASSES))
steps = st.tuples(classes, classes)
cycles = st.lists(steps, min_size=1, max_size=4)


@st.composite
def soups(draw, long_side=AROUND_A_WORD):
    """A small bounded board, and random cells on it."""
    size = draw(st.permutations([draw(long_side), draw(SIDES)]))
    board = Board(tuple(size), draw(st.sampled_from(Surface)))
    dice, density = random.Random(draw(st.integers(0, 2**32))), draw(st.sampled_from([0.15, 0.35, 0.6]))
    box = board.box
    cells = {(x, y) for x in range(box.left, box.right) for y in range(box.top, box.bottom) if dice.random() < density}
    return board, cells
