"""Random boards and rules. Rules are in the oracle's terms, and `rule_of` gives the engine the same one."""

import random

from hypothesis import strategies as st

from pylife.engine.geometry import Board
from pylife.engine.surface import Surface
from pylife.rules.rule import BitRule
from tests.support import oracle

SIDES = st.sampled_from([1, 2, 3, 5, 8])
AROUND_A_WORD = st.sampled_from([1, 2, 6, 62, 63, 64, 65, 127, 128, 129, 191])

points = st.sets(st.tuples(st.integers(-70, 70), st.integers(-6, 6)), max_size=60)
classes = st.sets(st.sampled_from(oracle.CLASSES))
steps = st.tuples(classes, classes)
cycles = st.lists(steps, min_size=1, max_size=4)

# "Quiet" steps have no birth on 0, so they can run on the plane.
_quiet_classes = st.sets(st.sampled_from([c for c in oracle.CLASSES if c[0] > 0]), max_size=12)
quiet_cycles = st.lists(st.just(oracle.LIFE) | st.tuples(_quiet_classes, _quiet_classes), min_size=1, max_size=5)

# Around the corners of tiles and of leaves, on both sides of the origin.
_PLACES = st.sampled_from([0, -1, 15, 55, 56, 63, 64, -56, -64, -113, 1000])
_HENSEL_LETTERS = ["", "ce", "aceikn", "aceijknqry", "aceijknqrtwyz", "aceijknqry", "aceikn", "ce", ""]
_dice = st.integers(0, 2**32).map(random.Random)


def rule_of(cycle):
    return BitRule.of(*map(oracle.table_of, cycle))


@st.composite
def tables(draw):
    """Any table, nearly always lopsided: changed by turning or mirroring it."""
    dice, family = draw(_dice), draw(st.sampled_from(["near Life", "of a few cells", "sparse", "even"]))
    if family == "near Life":  # these leave still lifes, oscillators and spaceships
        return oracle.table_of(oracle.LIFE) ^ sum(1 << number for number in dice.sample(range(512), 12))
    if family == "of a few cells":  # these have the shortest circuits, and move at the speed of light
        watched, answers = dice.sample(oracle.SQUARE, dice.randint(1, 3)), dice.randrange(1, 256)
        return oracle.table_where(lambda live: answers >> sum(1 << n for n, at in enumerate(watched) if at in live) & 1)
    return oracle.table_where(lambda _: dice.random() < (0.12 if family == "sparse" else 0.5))


quiet_tables = tables().map(lambda table: table & ~1)
table_cycles = st.lists(tables(), min_size=1, max_size=2)
quiet_table_cycles = st.lists(quiet_tables, min_size=1, max_size=2)


@st.composite
def blobs(draw):
    """One or two small patches of random cells on the plane."""
    dice, cells = draw(_dice), set()
    for x, y in draw(st.lists(st.tuples(_PLACES, _PLACES), min_size=1, max_size=2)):
        cells |= {(x + dx, y + dy) for dx in range(-3, 4) for dy in range(-3, 4) if dice.random() < 0.4}
    return cells


@st.composite
def soups(draw, long_side=AROUND_A_WORD):
    """A small bounded board, and random cells on it."""
    size = draw(st.permutations([draw(long_side), draw(SIDES)]))
    board = Board(tuple(size), draw(st.sampled_from([Surface.FLAT, Surface.TORUS])))
    dice, density = draw(_dice), draw(st.sampled_from([0.15, 0.35, 0.6]))
    box = board.box
    cells = {(x, y) for x in range(box.left, box.right) for y in range(box.top, box.bottom) if dice.random() < density}
    return board, cells


def random_half(dice, lowest, family):
    """The birth or survival half of a rule as text, from a total of `lowest` up."""
    if family in "VH":
        return "".join(str(total) for total in range(lowest, 5 if family == "V" else 7) if dice.random() < 0.5)
    if family == "sides":
        return "".join(f"{t}{'abcde'[s]}" for t, s in sorted(oracle.CLASSES)[lowest:] if dice.random() < 0.4)
    totals = [total for total in range(lowest, 9) if dice.random() < 0.7]
    return "".join(f"{t}{''.join(c for c in _HENSEL_LETTERS[t] if dice.random() < 0.5)}" for t in totals)
